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
}

var views = map[graph.ThingType]view{
	graph.PR:         {nil, prTable, 330},
	graph.SIG:        {nil, sigTable, 400},
	graph.Area:       {area, sigTable, 200},
	graph.Author:     {author, chips, 25},
	graph.KEP:        {kep, func(r *page.Renderer, keps []*graph.Thing) template.HTML { return kepTable(r, keps, true) }, 260},
	graph.Gate:       {gate, gateTable, 200},
	graph.Flag:       {flag, flagTable, 120},
	graph.Metric:     {metric, metricTable, 200},
	graph.CVE:        {cve, CVETable, 600},
	graph.Dependency: {dependency, dependencyTable, 130},
}

// viewOf returns a kind's view. A kind that has none gets pages of its notes, and a list of names.
func viewOf(typ graph.ThingType) view {
	if v, ok := views[typ]; ok {
		return v
	}
	return view{named, chips, 25}
}

func named(_ *page.Renderer, t *graph.Thing, data *Thing) string {
	data.Head.Lead = t.Type.Kind().Label + ", named " + span(t.Notes) + "."
	return t.Name + ": " + data.Head.Lead
}
