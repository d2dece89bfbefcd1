package reference

import (
	"cmp"
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
)

// About is the data of api-about.html: what a type says of itself.
type About struct {
	Warning     string        // a kind's own words on its deprecation
	Instead     page.Link     // the kind to use in its place
	Description template.HTML // rendered Markdown
	Limits      template.HTML // of api-limits.html
	Facts       template.HTML // of api-fact.html
}

// Fact is the data of api-fact.html.
type Fact struct {
	Name  string        // "Scope"
	Code  string        // a value that is an identifier
	Value template.HTML // or any other
}

func (p *typePages) about(t *api.Type) template.HTML {
	data := About{Description: p.describe(t.Description, t.Links, t.API)}
	var facts []Fact
	code := func(name, value string) {
		if value != "" {
			facts = append(facts, Fact{Name: name, Code: value})
		}
	}
	html := func(name string, value template.HTML) {
		if value != "" {
			facts = append(facts, Fact{Name: name, Value: value})
		}
	}
	if k := t.Kind; k != nil {
		code("API version", t.APIVersion())
		html("Scope", template.HTML(escape(k.Scope)))
		code("Resource", k.Plural)
		code("Short names", strings.Join(k.ShortNames, ", "))
		data.Warning, data.Instead = p.warning(t)
		if plan := t.History.Schedule(); plan != nil && !plan.DeprecatedIn.IsZero() {
			html("Deprecated from", template.HTML(escape(plan.DeprecatedIn.String())))
		}
	}
	if t.Schema != nil {
		if t.Form == api.Value {
			html("Type", "<code>"+p.schemaHTML(t.Schema, t.API)+"</code>")
		}
		data.Limits = p.limits(t.Schema, t.API, t.Markers)
	} else {
		data.Limits = p.limits(&api.Schema{}, t.API, t.Markers)
	}
	if a := t.Since(); a != nil {
		html("Added", p.HTML("link.html", page.Link{Text: strings.TrimPrefix(a.When(), "in "), URL: p.versions[a].changes}))
	} else if versions := p.history.Versions; len(versions) > 1 {
		html("Added", template.HTML(escape(versions[len(versions)-1].Version.String())+" or earlier"))
	}
	html("All versions", p.siblings(t))
	if links := p.Graph.TypeLinks[t.History]; links != nil {
		html("Gated by", p.stories.gates(links.Gates, t.API))
		html("Mentions", p.thingLinks(links.Mentioned))
		html("KEPs", p.thingLinks(links.KEPs))
	}
	if t.SourceURL != "" {
		html("Source", p.HTML("link.html", page.Link{Text: t.SourceURL[strings.LastIndexByte(t.SourceURL, '/')+1:], URL: t.SourceURL}))
	}
	code("Former names", strings.Join(t.Aliases, ", "))
	data.Facts = page.Each(p.Renderer, "api-fact.html", facts, same)
	return p.HTML("api-about.html", &data)
}

// Sibling is the data of api-sibling.html: a type in one version of its group.
type Sibling struct {
	Link    page.Link // the group's version, and the type's page
	Remark  string    // "default", "last in v1.31"
	Current bool      // it is the page's own
}

func (p *typePages) siblings(t *api.Type) template.HTML {
	siblings := p.history.Siblings(t)
	for _, th := range p.history.Named(t.Name) {
		// The kind may have moved here from another group.
		if old := th.Newest(); t.Kind != nil && old.Kind != nil && old.Group != t.Group && th.In(p.latest) == nil {
			if use := p.history.Replacement(old, p.latest); use != nil && use.Group == t.Group {
				siblings = append(siblings, cmp.Or(th.In(t.API), old))
			}
		}
	}
	if len(siblings) < 2 {
		return ""
	}
	return page.Each(p.Renderer, "api-sibling.html", siblings, func(s *api.Type) Sibling {
		data := Sibling{Link: page.Link{Text: s.GroupVer, URL: p.types[s].url}, Current: s == t}
		if s.Group != t.Group {
			data.Link.Text = s.Package
		}
		switch {
		case p.statedRemoval(s) != nil && (s.API != t.API || !p.serves(s)):
			data.Remark = "removed in " + p.statedRemoval(s).In.Line().String()
		case p.versions[s.API].index > p.versions[t.API].index && p.next(s.API).Gap:
			data.Remark = "removed " + p.next(s.API).When()
		case p.versions[s.API].index > p.versions[t.API].index:
			data.Remark = "last in " + s.API.Version.String()
		case s.API != t.API:
			data.Remark = "in " + s.API.Version.String()
		case s.Kind != nil && !s.Kind.Served:
			data.Remark = "not served"
		case s.Kind != nil && s.Deprecated:
			data.Remark = "deprecated"
		case s.Kind != nil && s == siblings[0]:
			data.Remark = "default"
		}
		return data
	})
}

// warning says that a kind is on its way out, and what to use.
func (p *typePages) warning(t *api.Type) (text string, instead page.Link) {
	switch {
	case !t.Kind.Served:
		text = qualified(t) + " is defined, but not served. " + t.Kind.DeprecationWarning
	case !p.serves(t):
		text = qualified(t) + " is still in the schema, but a maintainer states that it is not served from " + p.statedRemoval(t).In.Line().String() + " on."
	case t.Deprecated:
		text = cmp.Or(t.Kind.DeprecationWarning, qualified(t)+" is deprecated.")
	}
	if text = strings.TrimSpace(text + " " + p.plannedRemoval(t)); text == "" {
		return "", instead
	}
	if use := p.history.Replacement(t, t.API); use != nil && !use.Deprecated && (t.Deprecated || !p.serves(t) || api.ComparePreference(use, t) < 0) {
		instead = page.Link{Text: "Use " + qualified(use), URL: p.types[use].url}
	}
	return text, instead
}
