package thingpage

import (
	"html/template"

	"almanac/internal/site/graph"
	"almanac/internal/site/page"
)

// A view is what is particular to the pages of one kind of thing.
type view struct {
	// detail adds to a thing's page, and returns a sentence that says what the thing is.
	detail func(*page.Renderer, *graph.Thing, *Thing) string
	// list renders the things of one page of the index, each in about rowSize bytes besides its name.
	list    func(*page.Renderer, []*graph.Thing) template.HTML
	rowSize int
	// reach says where the sources of the kind end. It may be nil.
	reach func(*page.Renderer) string
}

var views = map[graph.ThingType]view{
	graph.PR:         {list: prTable, rowSize: 330},
	graph.SIG:        {list: sigTable, rowSize: 400},
	graph.Area:       {detail: area, list: sigTable, rowSize: 200},
	graph.Author:     {detail: author, list: chips, rowSize: 25},
	graph.KEP:        {detail: kep, list: func(r *page.Renderer, keps []*graph.Thing) template.HTML { return kepTable(r, keps, true) }, rowSize: 260},
	graph.Gate:       {detail: gate, list: gateTable, rowSize: 200, reach: gateReach},
	graph.Flag:       {detail: flag, list: flagTable, rowSize: 130, reach: flagReach},
	graph.Metric:     {detail: metric, list: metricTable, rowSize: 130, reach: metricReach},
	graph.CVE:        {detail: cve, list: CVETable, rowSize: 600, reach: (*page.Renderer).AdvisoryReach},
	graph.Dependency: {detail: dependency, list: dependencyTable, rowSize: 130},
}

// viewOf returns a kind's view. A kind that has none gets pages of its notes, and a list of names.
func viewOf(typ graph.ThingType) view {
	if v, ok := views[typ]; ok {
		return v
	}
	return view{detail: named, list: chips, rowSize: 25}
}

func named(_ *page.Renderer, t *graph.Thing, data *Thing) string {
	data.Head.Lead = t.Type.Kind().Label + ", named " + span(t.Notes) + "."
	return t.Name + ": " + data.Head.Lead
}
