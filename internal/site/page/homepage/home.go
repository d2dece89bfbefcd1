// Package homepage makes the home page and the 404 page.
package homepage

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/page/chart"
	"almanac/internal/site/page/releasepage"
	"almanac/internal/site/page/thingpage"
	"almanac/internal/site/page/writtenpage"
	"almanac/internal/site/route"
)

// Home is the data of home.html.
type Home struct {
	Title, Lead  string
	Search, Hint string
	Examples     []page.Link
	Questions    []Entry
	Intro        template.HTML // the written page at the site's root, if there is one
	Panels       []page.Panel
	Browse       []Entry
}

// Entry is a link with a word on what is there.
type Entry struct {
	Link page.Link
	Text string
}

// How much of each list the home page shows.
const (
	shownLines   = 5
	chartedLines = 8
	shownNotes   = 4
	shownCVEs    = 4
)

// Pages returns the home page and the 404 page.
func Pages(r *page.Renderer) []page.Page {
	return []page.Page{
		{URL: route.Home, Origin: "the home page", Template: "home.html", Build: func() (page.Meta, any) { return home(r) }},
		{URL: route.NotFound, Origin: "the 404 page", Template: "404.html", Unlisted: true, Build: func() (page.Meta, any) { return notFound(r) }},
	}
}

func home(r *page.Renderer) (page.Meta, any) {
	g := r.Graph
	data := &Home{Title: r.Config.Title, Lead: cmp.Or(r.Config.Description, lead(g)), Search: r.Href(route.Search), Hint: hint(g),
		Examples: examples(r), Questions: questions(r), Browse: browse(r)}
	meta := page.Meta{Title: data.Title, Description: data.Lead}
	if len(g.Releases) > 0 {
		meta.Feed = route.Feed
	}
	if len(r.Written) > 0 && r.Written[0].URL == route.Home {
		data.Intro = writtenpage.Body(r, r.Written[0])
	}
	var newest []*graph.Release
	for _, line := range g.Lines[:min(len(g.Lines), shownLines)] {
		newest = append(newest, releasepage.Newest(line))
	}
	page.AddPanel(&data.Panels, page.Panel{Title: "Latest releases", Body: releasepage.Table(r, newest)})
	page.AddPanel(&data.Panels, needsAction(r))
	cves := graph.NewestFirst(g.Things[graph.CVE])
	page.AddPanel(&data.Panels, page.Panel{Title: "Recent vulnerabilities", Body: thingpage.CVETable(r, cves[:min(len(cves), shownCVEs)])})
	page.AddPanel(&data.Panels, page.Panel{Title: "Release lines", Body: r.HTML("chart.html", chart.Lines(g.Lines[:min(len(g.Lines), chartedLines)]))})
	page.AddPanel(&data.Panels, page.Panel{Title: "API versions", Body: r.Chips(apiVersions(r))})
	return meta, data
}

func lead(g *graph.Graph) string {
	switch releases, api := len(g.Releases) > 0, len(g.API.Versions) > 0; {
	case releases && api:
		return "Every release, every change and the history of every API field, linked to each other."
	case releases:
		return "Every release and every change, with a link to each."
	case api:
		return "The API reference, with the history of every part."
	}
	return "Documentation"
}

func hint(g *graph.Graph) string {
	var sorts []string
	if len(g.Releases) > 0 {
		sorts = append(sorts, "notes", "versions")
	}
	if len(g.Things[graph.PR]) > 0 {
		sorts = append(sorts, "PRs")
	}
	if len(g.API.Versions) > 0 {
		sorts = append(sorts, "the API")
	}
	return strings.TrimSpace("Search " + strings.Join(sorts, ", "))
}

// maxExample is the longest name that still shares a line with another on a phone.
const maxExample = 24

// examples picks a recent thing of several sorts, to show what has a page.
func examples(r *page.Renderer) []page.Link {
	latest := releasepage.Latest(r.Graph)
	if latest == nil {
		return nil
	}
	links := []page.Link{r.ReleaseLink(latest)}
	notes := r.Graph.Notes[:min(len(r.Graph.Notes), 2000)]
	for _, kind := range graph.Kinds {
		typ := kind.Type
		if i := slices.IndexFunc(notes, func(n *graph.Note) bool { return n.Of(typ) != nil && len(n.Of(typ)[0].Name) <= maxExample }); i >= 0 && kind.Example {
			links = append(links, r.ThingLink(notes[i].Of(typ)[0]))
		}
	}
	return links
}

func questions(r *page.Renderer) []Entry {
	g := r.Graph
	var entries []Entry
	ask := func(can bool, question, url, answer string) {
		if can {
			entries = append(entries, Entry{page.Link{Text: question, URL: r.Href(url)}, answer})
		}
	}
	ask(page.HasUpgrade(g), "What breaks if I upgrade?", route.Upgrade, "Pick two versions, and get what needs action first.")
	ask(len(g.Releases) > 0, "Which releases have this fix?", route.Search, "Search by its symptom or its number, and see the first release of each line that lists it.")
	ask(len(g.API.Versions) > 1, "Since when is this in the API?", route.APIIndex, "The reference says when each part arrived, and how it has changed.")
	ask(len(g.API.Versions) == 1, "What is in the API?", route.APIIndex, "The reference has a link to each part.")
	return entries
}

// needsAction shows the newest release that has notes that need action.
func needsAction(r *page.Renderer) page.Panel {
	for _, line := range r.Graph.Lines[:min(len(r.Graph.Lines), shownLines)] {
		for _, release := range line.Releases {
			if notes := releasepage.NeedAction(release); len(notes) > 0 && !release.Version.IsPre() && !release.Pending {
				panel := page.Panel{Title: "Needs action in " + release.Version.String(), Body: r.Changes(notes[:min(len(notes), shownNotes)])}
				if len(notes) > shownNotes {
					panel.Body += r.Chips([]page.Link{{Text: "All " + english.Number(len(notes)) + " that need action", URL: r.ReleaseLink(release).URL + "?kind=action"}})
				}
				return panel
			}
		}
	}
	return page.Panel{}
}

func apiVersions(r *page.Renderer) []page.Link {
	var links []page.Link
	for _, a := range r.Graph.API.Versions[:min(len(r.Graph.API.Versions), 40)] {
		links = append(links, page.Link{Text: a.Version.String(), URL: r.Href(route.API(a))})
	}
	return links
}

func browse(r *page.Renderer) []Entry {
	g := r.Graph
	var entries []Entry
	add := func(count int, link page.Link) {
		if count > 0 {
			entries = append(entries, Entry{link, english.Number(count)})
		}
	}
	add(len(g.Releases), page.Link{Text: "Releases", URL: r.Href(route.Releases)})
	add(len(g.API.Versions), page.Link{Text: "API versions", URL: r.Href(route.APIIndex)})
	for _, kind := range graph.Kinds {
		typ := kind.Type
		if typ != graph.PR || r.Routes.PRPages {
			add(len(g.Things[typ]), r.IndexLink(typ))
		}
	}
	for _, p := range r.Written {
		if p.Parent == nil && p.URL != route.Home {
			entries = append(entries, Entry{Link: writtenpage.Link(r, p)})
		}
	}
	return entries
}
