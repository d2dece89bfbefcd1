package thingpage

import (
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// fixes returns, for each line, the releases that fix a vulnerability.
func fixes(g *graph.Graph, t *graph.Thing) []lineListings {
	var listings, advisories []listing // a note goes first, since it has a PR to show
	for _, fix := range t.Fixes {
		if fix.Note != nil {
			listings = append(listings, listing{fix.Release, fix.Note})
		} else {
			advisories = append(advisories, listing{release: fix.Release})
		}
	}
	return byLine(g, append(listings, advisories...))
}

func cve(r *page.Renderer, t *graph.Thing, data *Thing) string {
	lines := fixes(r.Graph, t)
	description := r.CVETitle(t)
	panel := page.Panel{Title: "Fixed releases", Remark: "The first release of each line that lists its advisory, its fix or a backport of that.", Body: lineTable(r, lines, t)}
	page.AddPanel(&data.Panels, panel)
	if len(t.Advisories) > 0 {
		newest := t.Advisories[0]
		advisory := r.Advisory(newest.Advisory, newest.Release)
		if data.Head.Lead = description; advisory.Rating.Text != "" {
			data.Head.Badges = []page.Badge{advisory.Rating}
		}
		page.AddPanel(&data.Panels, page.Panel{Title: "Advisory", Remark: "As published with " + page.ReleaseName(newest.Release) + ".", Body: r.HTML("text.html", advisory.Text)})
	}
	page.AddFact(&data.Facts, "Record", page.Link{Text: "cve.org", URL: "https://www.cve.org/CVERecord?id=" + t.Name})
	page.AddFact(&data.Facts, "Follow", page.Link{Text: "Feed of CVEs", URL: r.Href(route.CVEFeed())})
	if first := firstReleases(lines); first != "" {
		return "Listed in " + first + ". " + description
	}
	return t.Name + " in the release notes of " + r.Config.Title + "."
}
