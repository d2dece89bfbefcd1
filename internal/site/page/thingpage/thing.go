// Package thingpage makes a page for each thing that notes link to (PRs, SIGs,
// authors, KEPs, gates, flags, metrics, CVEs and dependencies) and a list of each sort.
package thingpage

import (
	"html/template"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/xslices"
)

// Thing is the data of thing.html, sig.html and pr.html.
type Thing struct {
	Head    page.Head
	Actions []page.Link // buttons under the heading, such as the feed
	Remarks []string    // where its sources disagree
	Facts   []page.Fact
	Panels  []page.Panel
	Pages   []page.MenuItem
}

// Pages returns the pages of all things, and their lists.
func Pages(r *page.Renderer) []page.Page {
	var pages []page.Page
	if r.Routes.PRPages {
		pages = citedPages(r)
	}
	for _, kind := range graph.Kinds {
		typ, things := kind.Type, r.Graph.Things[kind.Type]
		if len(things) == 0 || typ == graph.PR && !r.Routes.PRPages {
			continue
		}
		pages = append(pages, indexPages(r, typ)...)
		for _, t := range things {
			switch typ {
			case graph.PR:
				pages = append(pages, page.Page{URL: r.Routes.Thing(t), Origin: t.Name, Template: "pr.html", Build: func() (page.Meta, any) { return prPage(r, t) }})
			case graph.SIG:
				pages = append(pages, sigPages(r, t)...)
			default:
				pages = append(pages, thingPages(r, t)...)
			}
			for _, alias := range t.Aliases {
				pages = append(pages, aliasPage(r, t, alias))
			}
		}
	}
	return pages
}

func thingPages(r *page.Renderer, t *graph.Thing) []page.Page {
	var pages []page.Page
	notes := page.Distinct(t.Notes)
	for _, part := range page.Split(r.Routes.Thing(t), notes, r.NoteSize) {
		pages = append(pages, page.Page{URL: part.URL, Origin: origin(t), Template: "thing.html", Build: func() (page.Meta, any) {
			data := &Thing{Head: head(r, t), Pages: part.Pages(r)}
			meta := page.Meta{Description: viewOf(t.Type).detail(r, t, data), Section: route.Index(t.Type), Feed: feed(t)}
			if meta.Title = part.Title(title(t)); part.Number > 1 {
				data.Panels = nil
			}
			page.AddPanel(&data.Panels, page.Panel{Title: "Release notes", Remark: english.Count(len(notes), "change", "changes") + ", newest first", Body: r.Changes(part.Items)})
			page.AddFact(&data.Facts, "Also named in", releaseLinks(r, t.Prose[:min(len(t.Prose), 30)])...)
			if len(notes) == 0 && t.Type != graph.Dependency {
				data.Panels = append(data.Panels, page.Panel{Title: "Release notes", Remark: "No note names it."})
			}
			return meta, data
		}})
	}
	return pages
}

// aliasPage leads from another name of a thing to its page.
func aliasPage(r *page.Renderer, t *graph.Thing, alias string) page.Page {
	return page.Page{URL: route.Named(t.Type, alias), Origin: "another name of " + origin(t), Template: "moved.html", Unlisted: true, Build: func() (page.Meta, any) {
		return page.Meta{Title: title(t), Description: alias + " is " + t.Name + ".", Canonical: r.Routes.Thing(t), Redirect: true}, r.ThingLink(t)
	}}
}

func origin(t *graph.Thing) string { return "the " + t.Type.Kind().One + " " + t.Name }

func title(t *graph.Thing) string {
	switch {
	case t.KEP != nil && t.KEP.Title != "":
		return t.Name + ": " + t.KEP.Title
	case t.Type.Kind().Common:
		return t.Name + " " + t.Type.Kind().One
	}
	return t.Name
}

func head(r *page.Renderer, t *graph.Thing) page.Head {
	return page.Head{Crumbs: []page.Link{r.IndexLink(t.Type)}, Title: t.Name, Code: t.Type.Kind().Code}
}

func feed(t *graph.Thing) string {
	switch t.Type {
	case graph.SIG, graph.Area:
		return route.ThingFeed(t)
	case graph.CVE:
		return route.CVEFeed()
	}
	return ""
}

func feedButton(r *page.Renderer, url string) []page.Link {
	return []page.Link{{Text: "Feed", URL: r.Href(url)}}
}

func releaseLinks(r *page.Renderer, releases []*graph.Release) []page.Link {
	return xslices.Map(releases, r.ReleaseLink)
}

// related adds a fact for each type of thing that the structured sources tie to t.
func related(r *page.Renderer, t *graph.Thing, data *Thing, types ...graph.ThingType) {
	for _, typ := range types {
		page.AddFact(&data.Facts, typ.Kind().Title, r.ThingLinks(t.RelatedOf(typ))...)
	}
}

func fieldLink(r *page.Renderer, f *api.Field) page.Link {
	return page.Link{Text: f.Owner.Name + "." + f.Path, URL: r.Href(route.Field(f))}
}

// fieldTable lists API fields. For a PR, it says what each link rests on.
func fieldTable(r *page.Renderer, t *graph.Thing) template.HTML {
	columns := []page.Column{{Text: "Field"}, {Text: "Package", Class: "wide"}, {Text: "Evidence"}}
	return page.Tabulate(r, columns, t.Fields, func(h *api.FieldHistory) []page.Cell {
		cells := []page.Cell{page.Linked(fieldLink(r, h.Newest)), {Text: h.Newest.Owner.Package}, {}}
		if links := r.Graph.FieldLinks[h]; t.Type == graph.PR && links != nil && links.Origin != nil {
			cells[2].Badges = []page.Badge{{Text: string(links.Origin.Evidence)}}
		}
		return cells
	})
}

// span says over which releases notes, newest first, are spread.
func span(notes []*graph.Note) string {
	if len(notes) == 0 {
		return "in no release note"
	}
	newest, oldest := notes[0].Release, notes[len(notes)-1].Release
	if newest == oldest {
		return "in " + page.ReleaseName(newest)
	}
	return "from " + page.ReleaseName(oldest) + " to " + page.ReleaseName(newest)
}
