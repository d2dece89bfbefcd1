package thingpage

import (
	"html/template"
	"slices"

	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Index is the data of things.html.
type Index struct {
	Head    page.Head
	Filter  bool        // the list is long enough to filter, and short enough for a browser to load all its pages
	Actions []page.Link // buttons under the heading, such as the feed
	Remark  string      // where the sources of the list end
	List    template.HTML
	Pages   []page.MenuItem
}

const (
	shortList     = 15
	filteredPages = 8
)

func indexPages(r *page.Renderer, typ graph.ThingType) []page.Page {
	things, noun, list := r.Graph.Things[typ], typ.Kind(), viewOf(typ)
	switch typ {
	case graph.PR, graph.KEP:
		things = slices.Clone(things)
		slices.Reverse(things)
	case graph.CVE:
		things = graph.NewestFirst(things)
	}
	var pages []page.Page
	for _, part := range page.Split(route.Index(typ), things, func(t *graph.Thing) int { return list.rowSize + 2*len(t.Name) + len(r.Routes.Base) }) {
		pages = append(pages, page.Page{URL: part.URL, Origin: "the list of " + noun.Many, Template: "things.html", Build: func() (page.Meta, any) {
			lead := english.Count(len(things), noun.One, noun.Many) + " in " + r.Config.Title + "."
			meta := page.Meta{Title: part.Title(noun.Title), Description: lead, Section: route.Index(typ), Script: "list.js"}
			data := &Index{Head: page.Head{Title: noun.Title, Lead: lead}, Filter: part.Of <= filteredPages && len(things) > shortList, List: list.list(r, part.Items), Pages: part.Pages(r)}
			if list.reach != nil {
				data.Remark = list.reach(r)
			}
			if typ == graph.CVE {
				meta.Feed = route.CVEFeed()
				data.Actions = feedButton(r, meta.Feed)
			}
			return meta, data
		}})
	}
	return pages
}

func chips(r *page.Renderer, things []*graph.Thing) template.HTML {
	return r.Chips(r.ThingLinks(things))
}

func prTable(r *page.Renderer, prs []*graph.Thing) template.HTML {
	columns := []page.Column{{Text: "PR", Class: "nowrap"}, {Text: "Note"}, {Text: "Release", Class: "wide nowrap"}}
	return page.Tabulate(r, columns, prs, func(t *graph.Thing) []page.Cell {
		cells := []page.Cell{page.Linked(r.ThingLink(t)), {}, {}}
		if notes := page.Distinct(t.Notes); len(notes) > 0 {
			cells[1].Text, cells[2].Text = r.Summary(notes[0], 120), page.ReleaseName(notes[0].Release)
		}
		return cells
	})
}

func sigTable(r *page.Renderer, sigs []*graph.Thing) template.HTML {
	columns := []page.Column{{Text: "Name"}, {Text: "Own changes", Class: "number"}, {Text: "Also labelled", Class: "number wide"}, {Text: "KEPs", Class: "number"}}
	return page.Tabulate(r, columns, sigs, func(t *graph.Thing) []page.Cell {
		ranks, keps := ranked(t, page.Distinct(t.Notes)), 0
		for _, k := range t.RelatedOf(graph.KEP) {
			if k.OwningSIG() == t {
				keps++
			}
		}
		return []page.Cell{page.Linked(r.ThingLink(t)), page.Counted(len(ranks[rankAction]) + len(ranks[rankOwn])), page.Counted(len(ranks[rankLabelled])), page.Counted(keps)}
	})
}

func kepTable(r *page.Renderer, keps []*graph.Thing, owners bool) template.HTML {
	columns := []page.Column{{Text: "KEP", Class: "nowrap"}, {Text: "Title"}, {Text: "Owner", Class: "wide"}, {Text: "Stage", Class: "wide"}}
	return page.Tabulate(r, columns, keps, func(t *graph.Thing) []page.Cell {
		cells := []page.Cell{page.Linked(r.ThingLink(t)), {}, {}, {}}
		if t.KEP != nil {
			badges := kepBadges(t)
			cells[1].Text, cells[3].Badges = markdown.Shorten(t.KEP.Title, 120), badges[:min(len(badges), 1)]
		}
		if owner := t.OwningSIG(); owner != nil && owners {
			cells[2].Text = owner.Name
		}
		return cells
	})
}

func dependencyTable(r *page.Renderer, modules []*graph.Thing) template.HTML {
	columns := []page.Column{{Text: "Module"}, {Text: "Version"}, {Text: "Since", Class: "wide"}}
	return page.Tabulate(r, columns, modules, func(t *graph.Thing) []page.Cell {
		cells := []page.Cell{page.Linked(r.ThingLink(t)), {}, {}}
		if len(t.Moves) > 0 {
			if cells[1].Text, cells[2].Text = t.Moves[0].To, page.ReleaseName(t.Moves[0].Release); cells[1].Text == "" {
				cells[1].Text = "removed"
			}
		}
		return cells
	})
}
