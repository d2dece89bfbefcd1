// Package searchpage makes /search/. The page is a frame, which
// static/js/search-page.js fills from the index.
package searchpage

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Search is the data of search.html.
type Search struct {
	Action      string
	Placeholder string
	Examples    []Example
}

// Example is a query that finds something on this very site.
type Example struct{ Query, URL, Finds string }

// Pages returns the search page.
func Pages(r *page.Renderer) []page.Page {
	return []page.Page{{URL: route.Search, Origin: "the search page", Template: "search.html", Build: func() (page.Meta, any) {
		what := subjects(r)
		return page.Meta{Title: "Search", Description: "Search " + what + " of " + r.Config.Title + ".", Script: "search-page.js"},
			Search{Action: r.Href(route.Search), Placeholder: "Search " + what, Examples: examples(r)}
	}}}
}

// subjects names what the site has to search.
func subjects(r *page.Renderer) string {
	var has []string
	if len(r.Graph.Releases) > 0 {
		has = append(has, "release notes")
	}
	if len(r.Graph.API.Versions) > 0 {
		has = append(has, "API")
	}
	if len(r.Written) > 0 || len(has) == 0 {
		has = append(has, "pages")
	}
	return "the " + english.And(has)
}

func examples(r *page.Renderer) []Example {
	g := r.Graph
	var list []Example
	add := func(query, finds string) {
		if query != "" {
			list = append(list, Example{query, r.Href(route.SearchFor(query)), finds})
		}
	}
	if i := slices.IndexFunc(g.Releases, func(r *graph.Release) bool { return r.Line != nil && !r.Version.IsPre() }); i >= 0 {
		add(g.Releases[i].Version.String(), "A release")
	}
	if len(g.API.Versions) > 0 {
		add(examplePath(g, g.API.Versions[0]), "Anything in the API, by its name or its path")
	}
	for _, kind := range slices.SortedFunc(slices.Values(graph.Kinds), func(a, b graph.Kind) int { return a.Search - b.Search }) {
		if things := g.Things[kind.Type]; len(things) > 0 && kind.Finds != "" {
			busiest := slices.MaxFunc(things, func(a, b *graph.Thing) int { return len(a.Notes) + len(a.Moves) - len(b.Notes) - len(b.Moves) })
			add(busiest.Name, kind.Finds)
		}
	}
	return list
}

// examplePath returns a path into the type that notes name most, a kind if there is one.
func examplePath(g *graph.Graph, a *api.API) string {
	var best *api.Type
	bestScore := -1
	for _, t := range a.Types {
		score := 0
		if links := g.TypeLinks[t.History]; links != nil {
			score = len(links.Notes)
		}
		if t.Kind != nil {
			score += len(g.Notes) + 1
		}
		if len(t.Fields) > 0 && score > bestScore {
			best, bestScore = t, score
		}
	}
	if best == nil {
		return ""
	}
	path, fields := best.Name, best.Fields
	for depth := 0; depth < 2 && len(fields) > 0; depth++ {
		f := slices.MaxFunc(fields, func(a, b *api.Field) int { return len(a.Children()) - len(b.Children()) })
		path, fields = path+"."+f.Name, f.Children()
	}
	return path
}
