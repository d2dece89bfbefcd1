// Package reference makes the pages of the API reference: the versions, each
// version's index and changes, a page for each type, and operations by tag.
//
// A type's page holds only its own fields. The browser opens the fields of a
// named type in place by fetching that type's page, so no schema is expanded here.
package reference

import (
	"html/template"
	"strings"
	"sync"
	"sync/atomic"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
	"almanac/internal/site/theme"
	"almanac/internal/site/version"
)

const script = "api.js"

// builder holds what the pages share. Most of it is the same in every version,
// and is rendered once.
type builder struct {
	*page.Renderer
	history  *api.History
	latest   *api.API
	versions map[*api.API]*versionParts
	types    map[*api.Type]*typeParts

	goPackages func() map[string][]*api.Type // of the newest version, by the name that code uses

	plain      par.Memo[string, string]
	timelines  par.Memo[*typeEvent, template.HTML]
	stories    par.Memo[*api.FieldHistory, story]
	histories  par.Memo[historyKey, template.HTML]
	noteItems  par.Memo[*graph.Note, template.HTML]
	parts      par.Memo[partKey, template.HTML]
	diffs      par.Memo[[2]string, template.HTML]
	events     par.Memo[*api.TypeHistory, []typeEvent]
	signatures par.Memo[string, template.HTML]
}

// versionParts is what is worked out once for a version.
type versionParts struct {
	index   int // in History.Versions
	link    page.Link
	changes string // the URL
	tags    []tag
	uses    func() map[*api.Type][]use
	moved   func() map[movedKey][]*api.Field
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

// Pages returns every page under /api/.
func Pages(r *page.Renderer) []page.Page {
	h := r.Graph.API
	if h == nil || len(h.Versions) == 0 {
		return nil
	}
	b := &builder{Renderer: r, history: h, latest: h.Latest(), versions: map[*api.API]*versionParts{}, types: map[*api.Type]*typeParts{}}
	b.goPackages = sync.OnceValue(func() map[string][]*api.Type { return byImportName(h.Versions[0]) })
	pages := []page.Page{{URL: route.APIIndex, Origin: "the API's versions", Template: "api-versions.html", Build: b.versionsPage}}
	if only := h.Versions[0]; len(h.Versions) == 1 {
		// With nothing to choose from, the reader gets the index at once.
		pages[0].Template, pages[0].Unlisted = "api-index.html", true
		pages[0].Build = func() (page.Meta, any) { return b.onlyIndexPage(only) }
	}
	for i, a := range h.Versions {
		b.versions[a] = &versionParts{
			index: i, link: page.Link{Text: a.Version.String(), URL: r.Href(route.API(a))}, changes: r.Href(route.APIChanges(a)),
			tags: byTag(a), uses: sync.OnceValue(func() map[*api.Type][]use { return findUses(a) }),
			moved: sync.OnceValue(func() map[movedKey][]*api.Field { return findMoved(a) }),
		}
		pages = append(pages, b.indexPages(a)...)
		pages = append(pages, b.changesPages(a)...)
		pages = append(pages, b.tagPages(a)...)
		parts := make([]typeParts, len(a.Types))
		for j, t := range a.Types {
			url := route.Type(t)
			parts[j].url, b.types[t] = r.Href(url), &parts[j]
			pages = append(pages, page.Page{URL: url, Origin: origin(t), Template: "api-type.html", Build: func() (page.Meta, any) { return b.typePage(t) }})
		}
	}
	return append(pages, b.latestPages()...)
}

func origin(t *api.Type) string { return t.ID + " (" + t.Pos.String() + ")" }

// RedirectPage is the data of api-redirect.html.
type RedirectPage struct {
	Title  string
	Target page.Link
}

// latestPages lead from /api/latest/ to the newest version that has each page.
// Where the version is itself called latest, they are only for what it lacks.
func (b *builder) latestPages() (pages []page.Page) {
	add := func(a *api.API, url, title, origin string) {
		if a.Version == version.Latest {
			return
		}
		pages = append(pages, page.Page{URL: route.Latest(a, url), Origin: origin, Template: "api-redirect.html", Unlisted: true, Build: func() (page.Meta, any) {
			target := page.Link{Text: title + " in " + a.Version.String(), URL: b.Href(url)}
			meta := page.Meta{Title: title, Description: "Leads to " + target.Text + ", the newest version.", Section: route.APIIndex, Canonical: url, Redirect: true}
			return meta, &RedirectPage{Title: title, Target: target}
		}})
	}
	add(b.latest, route.API(b.latest), "The API", "the newest API")
	add(b.latest, route.APIChanges(b.latest), "API changes", "the newest API")
	for _, th := range b.history.Types {
		t := b.current(th)
		add(t.API, route.Type(t), title(t), origin(t))
	}
	seen := map[string]bool{}
	for _, a := range append([]*api.API{b.latest}, b.history.Versions...) {
		for _, tag := range b.versions[a].tags {
			if !seen[tag.key] {
				seen[tag.key] = true
				add(a, route.Operations(a, tag.Name), tag.Name, "the tag "+tag.Name)
			}
		}
	}
	return pages
}

// current returns a type in the newest version that has it; in a pre-release only if no other does.
func (b *builder) current(th *api.TypeHistory) *api.Type {
	for _, t := range th.Versions {
		if !t.API.Version.IsPre() {
			return t
		}
	}
	return th.Newest()
}

func title(t *api.Type) string {
	if t.Form == api.GoPackage {
		return t.Package
	}
	return t.Name
}

func (b *builder) typeLink(t *api.Type) page.Link {
	return page.Link{Text: title(t), URL: b.types[t].url}
}

func (b *builder) typeLinkHTML(t *api.Type) template.HTML {
	return b.types[t].link.get(func() template.HTML { return b.HTML("link.html", b.typeLink(t)) })
}

func (b *builder) fieldURL(f *api.Field) string {
	return b.types[f.Owner].url + "#" + route.Anchor(f.Path)
}

func (b *builder) crumbs(a *api.API, more ...page.Link) []page.Link {
	return append([]page.Link{{Text: "API", URL: b.Href(route.APIIndex)}, b.versions[a].link}, more...)
}

// schemaHTML spells a schema's type, with links to the named types of version a.
func (b *builder) schemaHTML(s *api.Schema, a *api.API) template.HTML {
	return template.HTML(s.Spell(func(leaf *api.Schema) string {
		if t := a.Type(leaf.Ref); t != nil {
			return string(b.typeLinkHTML(t))
		}
		if leaf.Format != "" {
			return escape(leaf.Type + " (" + leaf.Format + ")")
		}
		return escape(leaf.Type)
	}))
}

// summary returns the first sentence of a description as plain text.
func (b *builder) summary(description string) string {
	const limit = 160
	return b.plain.Get(description, func() string {
		first, _, _ := strings.Cut(description, "\n\n")
		text := markdown.Plain(page.Shorten(first, 3*limit))
		for at := 0; ; {
			i := strings.Index(text[at:], ". ")
			if i < 0 {
				return page.Shorten(text, limit)
			}
			if at += i + 1; !isAbbreviation(text[strings.LastIndexAny(text[:at], " (")+1 : at]) {
				return page.Shorten(text[:at], limit)
			}
		}
	})
}

// isAbbreviation reports whether a word's full stop, as an initial's, ends no sentence.
func isAbbreviation(word string) bool {
	return word == "e.g." || word == "i.e." || word == "vs." || len(word) == 2 && 'A' <= word[0] && word[0] <= 'Z'
}

// join is page.Each for parts that are rendered already.
func join[T any](items []T, part func(T) template.HTML) template.HTML {
	buf := theme.Buffer()
	defer theme.Release(buf)
	for _, item := range items {
		buf.WriteString(string(part(item)))
	}
	return template.HTML(buf.String())
}

// same is for page.Each, where the items are their own data.
func same[T any](item T) T { return item }

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", "\x00", "\uFFFD")

// escape makes text safe as an element's content, not as an attribute.
func escape(text string) string { return escaper.Replace(text) }
