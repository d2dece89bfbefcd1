package thingpage

import (
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// fixes returns, for each line, the releases whose advisories or notes address a
// vulnerability. A known issue is no fix.
func fixes(g *graph.Graph, t *graph.Thing) []lineListings {
	var listings []listing
	for _, n := range t.Notes {
		if !n.KnownIssue {
			listings = append(listings, listing{n.Release, n})
		}
	}
	for _, a := range t.Advisories {
		listings = append(listings, listing{release: a.Release})
	}
	return byLine(g, listings)
}

func cve(r *page.Renderer, t *graph.Thing, data *Thing) string {
	lines := fixes(r.Graph, t)
	description := r.CVETitle(t)
	panel := page.Panel{Title: "Fixed releases", Remark: "The first release of each line whose advisories or notes name it.", Body: lineTable(r, lines, t)}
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
