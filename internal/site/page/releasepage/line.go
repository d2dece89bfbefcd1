package releasepage

import (
	"html/template"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Line is the data of line.html.
type Line struct {
	Head           page.Head
	Standing       *Standing   // its support, and the vulnerabilities of its newest release; nil if neither is known
	Actions        []page.Link // the upgrade report and the API of the line
	Table          template.HTML
	Pages          []page.MenuItem
	Panels         []page.Panel
	Previous, Next page.Link
}

// linePages returns the pages of the i-th line.
func linePages(r *page.Renderer, i int) []page.Page {
	line := r.Graph.Lines[i]
	var pages []page.Page
	for _, part := range page.Split(route.Line(line), line.Releases, func(*graph.Release) int { return 500 }) {
		pages = append(pages, page.Page{URL: part.URL, Origin: "the line " + line.Version.String(), Template: "line.html",
			Build: func() (page.Meta, any) { return linePage(r, i, part) }})
	}
	return pages
}

func linePage(r *page.Renderer, i int, part page.Part[*graph.Release]) (page.Meta, any) {
	lines := r.Graph.Lines
	line, newest := lines[i], Newest(lines[i])
	name := r.LineLink(line).Text
	lead := english.Count(len(line.Releases), "release", "releases") + " of " + r.Config.Title + " " + line.Version.String() + ". The newest is " + newest.Version.String()
	if newest.Pending {
		lead += ", which is not out yet"
	} else if newest.Date != "" {
		lead += ", of " + page.Date(newest.Date)
	}
	data := &Line{Head: page.Head{Crumbs: []page.Link{releasesLink(r)}, Title: name, Lead: lead + "."}, Table: Table(r, part.Items), Pages: part.Pages(r)}
	if i+1 < len(lines) {
		data.Previous = r.LineLink(lines[i+1])
		data.Actions = append(data.Actions, UpgradeLink(r, lines[i+1], line))
	}
	if i > 0 {
		data.Next = r.LineLink(lines[i-1])
		data.Actions = append(data.Actions, UpgradeLink(r, line, lines[i-1]))
	}
	if a := lineAPI(line); a != nil {
		data.Actions = append(data.Actions, page.Link{Text: "API reference", URL: r.Href(route.API(a))})
	}
	if part.Number == 1 {
		data.Standing = standing(r, newest)
		page.AddPanel(&data.Panels, page.Panel{Title: "Vulnerabilities addressed", Body: r.Chips(r.ThingLinks(CVEs(line.Releases...)))})
	}
	return page.Meta{Title: part.Title(name + " releases"), Description: data.Head.Lead, Section: route.Releases, Feed: route.Feed}, data
}

// Table renders releases with their dates and counts.
func Table(r *page.Renderer, releases []*graph.Release) template.HTML {
	columns := []page.Column{{Text: "Release"}, {Text: "Date"}, {Text: "Notes", Class: "number"}, {Text: "Need action", Class: "number"}, {Text: "CVEs fixed", Class: "number"}}
	return page.Tabulate(r, columns, releases, func(release *graph.Release) []page.Cell {
		return []page.Cell{{Links: []page.Link{r.ReleaseLink(release)}, Badges: Badges(r.Graph, release)}, {Text: page.Date(release.Date)},
			{Text: english.Number(len(release.Notes) + len(release.Brought))}, page.Counted(len(NeedAction(release))), page.Counted(len(CVEs(release)))}
	})
}

// UpgradeLink returns a link to the upgrade report for two adjacent lines.
func UpgradeLink(r *page.Renderer, from, to *graph.Line) page.Link {
	return page.Link{Text: "Upgrade " + from.Version.String() + " → " + to.Version.String(), URL: r.Href(route.UpgradeBetween(from, to))}
}

// NeedAction returns the notes of a release that need action.
func NeedAction(release *graph.Release) []*graph.Note {
	return slices.DeleteFunc(slices.Concat(release.Notes, release.Brought), func(n *graph.Note) bool { return !n.ActionRequired })
}

// CVEs returns the vulnerabilities that releases fix, each once.
func CVEs(releases ...*graph.Release) []*graph.Thing {
	var cves []*graph.Thing
	seen := map[*graph.Thing]bool{}
	for _, release := range releases {
		for _, t := range release.CVEs {
			if !seen[t] {
				seen[t], cves = true, append(cves, t)
			}
		}
	}
	return cves
}

func releasesLink(r *page.Renderer) page.Link {
	return page.Link{Text: "Releases", URL: r.Href(route.Releases)}
}

// lineAPI returns the API version that a line's first final release has, even before that is out.
func lineAPI(line *graph.Line) *api.API {
	for _, release := range slices.Backward(line.Releases) {
		if !release.Version.IsPre() {
			return release.API
		}
	}
	return line.Releases[0].API
}
