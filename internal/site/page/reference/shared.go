package reference

import (
	"cmp"
	"html/template"
	"strconv"
	"sync/atomic"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format/golist"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
)

// shared is what every family of pages knows: the versions, and the URL of each type.
type shared struct {
	*page.Renderer
	history   *api.History
	latest    *api.API
	versions  map[*api.API]*versionParts
	types     map[*api.Type]*typeParts
	reach     string // says which versions are loaded
	beyond    string // says that releases go on past the newest of them, or is empty
	summaries par.Memo[string, string]
}

// versionParts is what is worked out once for a version.
type versionParts struct {
	index   int // in History.Versions
	link    page.Link
	changes string // the URL
	tags    []tag
}

// typeParts is what is worked out once for a type in one version.
type typeParts struct {
	url    string
	link   lazy // of link.html
	nested lazy // of api-nested.html, below a field of this type
	picked lazy // of api-picker-item.html, on the pages of other versions
}

// lazy is a part that is rendered when it is first needed.
type lazy struct{ html atomic.Pointer[template.HTML] }

func (l *lazy) get(render func() template.HTML) template.HTML {
	if l.html.Load() == nil {
		l.html.Store(new(render()))
	}
	return *l.html.Load()
}

func newShared(r *page.Renderer) *shared {
	h := r.Graph.API
	s := &shared{Renderer: r, history: h, latest: h.Latest(), versions: map[*api.API]*versionParts{}, types: map[*api.Type]*typeParts{}}
	s.reach, s.beyond = reachOf(r.Graph)
	for i, a := range h.Versions {
		s.versions[a] = &versionParts{
			index: i, link: page.Link{Text: a.Version.String(), URL: r.Href(route.API(a))}, changes: r.Href(route.APIChanges(a)), tags: byTag(a),
		}
		parts := make([]typeParts, len(a.Types))
		for j, t := range a.Types {
			parts[j].url, s.types[t] = r.Href(route.Type(t)), &parts[j]
		}
	}
	return s
}

// current returns a type in the newest version that has it; in a pre-release only if no other does.
func (s *shared) current(th *api.TypeHistory) *api.Type {
	for _, t := range th.Versions {
		if !t.API.Version.IsPre() {
			return t
		}
	}
	return th.Newest()
}

// next returns the version after a, or nil.
func (s *shared) next(a *api.API) *api.API {
	if i := s.versions[a].index; i > 0 {
		return s.history.Versions[i-1]
	}
	return nil
}

func origin(t *api.Type) string { return t.ID + " (" + t.Pos.String() + ")" }

// qualified returns a name that tells a type from its siblings: "apps/v1 Deployment".
func qualified(t *api.Type) string {
	if t.Group == "" {
		return t.Title()
	}
	return t.Package + " " + t.Name
}

func (s *shared) typeLink(t *api.Type) page.Link {
	return page.Link{Text: t.Title(), URL: s.types[t].url}
}

func (s *shared) typeLinkHTML(t *api.Type) template.HTML {
	return s.types[t].link.get(func() template.HTML { return s.HTML("link.html", s.typeLink(t)) })
}

func (s *shared) fieldURL(f *api.Field) string {
	return s.types[f.Owner].url + "#" + route.Anchor(f.Path)
}

// elsewhere links to an anchor on the page that has in full what this one leaves out.
func (s *shared) elsewhere(text string, home *api.Type, anchor string) page.Link {
	return page.Link{Text: text + " in " + s.versions[home.API].link.Text, URL: s.types[home].url + "#" + anchor}
}

func (s *shared) crumbs(a *api.API, more ...page.Link) []page.Link {
	return append([]page.Link{{Text: "API", URL: s.Href(route.APIIndex)}, s.versions[a].link}, more...)
}

// schemaHTML spells a schema's type, with links to the named types of version a.
func (s *shared) schemaHTML(schema *api.Schema, a *api.API) template.HTML {
	return template.HTML(schema.Spell(func(leaf *api.Schema) string {
		if t := a.Type(leaf.Ref); t != nil {
			return string(s.typeLinkHTML(t))
		}
		if leaf.Format != "" {
			return escape(leaf.Type + " (" + leaf.Format + ")")
		}
		return escape(leaf.Type)
	}))
}

func (s *shared) links(links []page.Link) template.HTML {
	return page.Each(s.Renderer, "link.html", links, same)
}

func (s *shared) thingLinks(things []*graph.Thing) template.HTML {
	return page.Each(s.Renderer, "link.html", things, s.ThingLink)
}

func (s *shared) prLink(number int) page.Link {
	key := strconv.Itoa(number)
	if t := s.Graph.Thing(graph.PR, key); t != nil && (s.Routes.PRPages || len(t.Notes) > 0) {
		return s.ThingLink(t)
	}
	return page.Link{Text: "#" + key, URL: s.Routes.Repo.Number(key, false)}
}

func (s *shared) proposalLink(issue int) page.Link {
	number := strconv.Itoa(issue)
	return page.Link{Text: "proposal " + number, URL: cmp.Or(s.Routes.Repo.Number(number, true), golist.ProposalURL(number))}
}
