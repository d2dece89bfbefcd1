package thingpage

import (
	"maps"
	"slices"
	"strconv"

	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// maxCiting is how many notes the page of a cited number shows.
const maxCiting = 50

// citedPages returns a page for each number that notes cite in their text, but that has no note of its own.
func citedPages(r *page.Renderer) []page.Page {
	var pages []page.Page
	citing := r.Graph.OnlyCited()
	for _, number := range slices.Sorted(maps.Keys(citing)) {
		key := strconv.Itoa(number)
		pages = append(pages, page.Page{URL: route.Named(graph.PR, key), Origin: "#" + key, Template: "pr.html", Unlisted: true, Build: func() (page.Meta, any) {
			notes := page.Distinct(citing[number])
			data := &Thing{Head: page.Head{Title: "#" + key, Lead: "This issue or pull request has no release note of its own."}}
			if url := r.Routes.Repo.Number(key, slices.Contains(notes[0].Issues, number)); url != "" {
				page.AddFact(&data.Facts, "Source", page.Link{Text: "Open in the repository", URL: url})
			}
			page.AddPanel(&data.Panels, page.Panel{Title: "Notes that cite it", Remark: english.Count(len(notes), "change", "changes") + ", newest first",
				Body: r.Changes(notes[:min(len(notes), maxCiting)])})
			return page.Meta{Title: "Notes that cite #" + key, Description: r.Summary(notes[0], 200), Section: route.Releases}, data
		}})
	}
	return pages
}
