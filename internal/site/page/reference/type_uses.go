package reference

import (
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Uses is the data of api-uses.html.
type Uses struct {
	First   template.HTML // of api-use.html
	Rest    template.HTML // folded
	More    string        // "82 more"
	Partial bool          // only the nearest kinds are listed
}

// Use is the data of api-use.html: a kind, another type or an operation that has this type in it.
type Use struct {
	User    page.Link     // the kind, type or operation
	Package string        // its package
	Paths   template.HTML // links to the fields that lead from it to the type
}

func (p *typePages) usesSection(t *api.Type) Section {
	users := p.uses[t.API]()[t]
	rows := users.uses
	if len(rows) == 0 {
		return Section{}
	}
	row := func(u use) Use { return p.useRow(u, t.API) }
	const shown = 10
	section := Section{ID: "api--uses", Title: "Used by", Count: english.Number(len(rows))}
	data := Uses{Partial: users.partial}
	if data.Partial {
		section.Count += "+"
	}
	if len(rows) > shown+2 {
		data.Rest, data.More = page.Each(p.Renderer, "api-use.html", rows[shown:], row), english.Number(len(rows)-shown)+" more"
		rows = rows[:shown]
	}
	data.First = page.Each(p.Renderer, "api-use.html", rows, row)
	section.Body = p.HTML("api-uses.html", &data)
	return section
}

// useRow shows one operation, or one type with its paths. A path leads to the
// field at its end, on the page of the type that has that field.
func (p *typePages) useRow(u use, a *api.API) Use {
	if op := u.op; op != nil {
		return Use{User: page.Link{Text: op.Method + " " + op.Path, URL: p.Href(route.Operation(a, op))}}
	}
	paths := u.paths
	if slices.Contains(paths, nil) {
		paths = slices.DeleteFunc(slices.Clone(paths), func(s *step) bool { return s == nil })
	}
	links := page.Each(p.Renderer, "link.html", paths, func(s *step) page.Link { return page.Link{Text: s.String(), URL: p.fieldURL(s.field)} })
	return Use{User: p.typeLink(u.from), Package: strings.TrimPrefix(u.from.Package, "schemas"), Paths: links}
}
