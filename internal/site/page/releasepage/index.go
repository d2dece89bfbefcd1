// Package releasepage makes the list of release lines, a page for each line and a page for each release.
package releasepage

import (
	"html/template"
	"slices"

	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/page/chart"
	"almanac/internal/site/route"
)

// Index is the data of releases.html.
type Index struct {
	Head       page.Head
	Unreleased page.Link
	Chart      *chart.Chart
	Table      template.HTML
	Pages      []page.MenuItem
	Feed       string
}

// chartedLines is how many of the newest lines the chart has room for.
const chartedLines = 40

// Pages returns the pages of all lines and releases.
func Pages(r *page.Renderer) []page.Page {
	g := r.Graph
	if len(g.Releases) == 0 {
		return nil
	}
	var pages []page.Page
	for _, part := range page.Split(route.Releases, g.Lines, func(*graph.Line) int { return 400 }) {
		pages = append(pages, page.Page{URL: part.URL, Origin: "the list of releases", Template: "releases.html",
			Build: func() (page.Meta, any) { return index(r, part) }})
	}
	for i := range g.Lines {
		pages = append(pages, linePages(r, i)...)
	}
	for _, release := range g.Releases {
		pages = append(pages, page.Page{URL: route.Release(release), Origin: release.Pos.String(), Template: "release.html",
			Build: func() (page.Meta, any) { return releasePage(r, release) }})
	}
	if latest := Latest(g); latest != nil {
		pages = append(pages, page.Page{URL: route.LatestRelease, Origin: "the latest release", Template: "moved.html", Unlisted: true, Build: func() (page.Meta, any) {
			return page.Meta{Title: "Latest release", Description: "The latest release of " + r.Config.Title + ".", Canonical: route.Release(latest), Redirect: true}, r.ReleaseLink(latest)
		}})
	}
	return pages
}

func index(r *page.Renderer, part page.Part[*graph.Line]) (page.Meta, any) {
	g := r.Graph
	releases := 0
	for _, line := range g.Lines {
		releases += len(line.Releases)
	}
	lead := english.Count(releases, "release", "releases") + " of " + r.Config.Title + " in " + english.Count(len(g.Lines), "line", "lines") + "."
	data := &Index{Head: page.Head{Title: "Releases", Lead: lead}, Pages: part.Pages(r), Feed: r.Href(route.Feed)}
	if part.Number == 1 {
		data.Chart = chart.Lines(g.Lines[:min(len(g.Lines), chartedLines)])
		if first := g.Releases[0]; first.Line == nil {
			data.Unreleased = page.Link{Text: english.Count(len(first.Notes), "unreleased note", "unreleased notes"), URL: r.ReleaseLink(first).URL}
		}
	}
	columns := []page.Column{{Text: "Line"}, {Text: "Newest"}, {Text: "Date"}, {Text: "First", Class: "wide"}, {Text: "First date", Class: "wide"}, {Text: "End of life"}, {Text: "Releases", Class: "number"}}
	data.Table = page.Tabulate(r, columns, part.Items, func(line *graph.Line) []page.Cell {
		newest, first := Newest(line), First(line)
		return []page.Cell{page.Linked(r.LineLink(line)), {Links: []page.Link{r.ReleaseLink(newest)}, Badges: notOut(newest)}, {Text: page.Date(newest.Date)},
			page.Linked(r.ReleaseLink(first)), {Text: page.Date(first.Date)}, {HTML: r.SupportDate(line)}, page.Counted(len(line.Releases))}
	})
	return page.Meta{Title: part.Title("Releases"), Description: lead, Section: route.Releases, Feed: route.Feed}, data
}

func isUsable(release *graph.Release) bool {
	return release.Line != nil && !release.Version.IsPre() && !release.Yanked && !release.Pending
}

// Newest returns the newest final release of a line that was not yanked or, failing that, its newest that is out.
func Newest(line *graph.Line) *graph.Release {
	i := slices.IndexFunc(line.Releases, isUsable)
	if i < 0 {
		i = slices.IndexFunc(line.Releases, (*graph.Release).Released)
	}
	return line.Releases[max(0, i)]
}

// First returns the first final release of a line or, failing that, its newest.
func First(line *graph.Line) *graph.Release {
	for _, release := range slices.Backward(line.Releases) {
		if !release.Version.IsPre() && !release.Pending {
			return release
		}
	}
	return Newest(line)
}

// Latest returns the highest final release that was not yanked, or nil.
func Latest(g *graph.Graph) *graph.Release {
	if i := slices.IndexFunc(g.Releases, isUsable); i >= 0 {
		return g.Releases[i]
	}
	return nil
}

// Badges says what sort of release this is.
func Badges(g *graph.Graph, release *graph.Release) []page.Badge {
	var badges []page.Badge
	if release == Latest(g) {
		badges = append(badges, page.Badge{Text: "Latest", Tone: "green"})
	}
	if release.Version.IsPre() {
		badges = append(badges, page.Badge{Text: "Pre-release"})
	}
	badges = append(badges, notOut(release)...)
	if release.Yanked {
		badges = append(badges, page.Badge{Text: "Yanked", Tone: "red"})
	}
	return badges
}

func notOut(release *graph.Release) []page.Badge {
	if release.Pending {
		return []page.Badge{{Text: "Not yet released"}}
	}
	return nil
}
