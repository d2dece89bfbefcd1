package homepage

import (
	"bytes"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// NotFound is the data of 404.html.
type NotFound struct {
	Home, Search string
	Repo         string // a PR's URL in the repository, less its number
	PRs          string // where PRs are looked up, on a site without PR pages
}

const (
	// prsPerFile is also in static/js/rescue.js.
	prsPerFile = 2000
)

func notFound(r *page.Renderer) (page.Meta, any) {
	data := &NotFound{Home: r.Href(route.Home), Search: r.Href(route.Search), Repo: r.Routes.Repo.Number("", false)}
	if !r.Routes.PRPages {
		data.PRs = route.PRLookups
	}
	return page.Meta{Title: "Page not found", Description: "There is no page at this address.", Script: "rescue.js"}, data
}

// PRLookups returns, for a site without PR pages, the files by which the 404
// page leads a PR's address to its note.
func PRLookups(r *page.Renderer) []output.File {
	if r.Routes.PRPages {
		return nil
	}
	blocks := map[int]map[int]*graph.Note{}
	add := func(number int, notes []*graph.Note) {
		if blocks[number/prsPerFile] == nil {
			blocks[number/prsPerFile] = map[int]*graph.Note{}
		}
		blocks[number/prsPerFile][number] = notes[0]
	}
	for _, t := range r.Graph.Things[graph.PR] {
		if len(t.Notes) > 0 {
			add(t.Number, t.Notes)
		}
	}
	for number, notes := range r.Graph.OnlyCited() {
		add(number, notes)
	}
	var files []output.File
	for _, block := range slices.Sorted(maps.Keys(blocks)) {
		files = append(files, output.File{Path: route.File(route.PRLookups + strconv.Itoa(block) + ".json"), Origin: "the lookup of PRs", Render: func(buf *bytes.Buffer) error {
			urls := make(map[int]string, len(blocks[block]))
			for number, n := range blocks[block] {
				urls[number] = route.Note(n)
			}
			return json.MarshalWrite(buf, urls, json.Deterministic(true))
		}})
	}
	return files
}
