// Package search builds the index that the browser searches.
package search

import (
	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
	"almanac/internal/site/written"
)

// Index returns the files of the search index.
func Index(g *graph.Graph, pages []*written.Page, site route.Site) output.Group {
	return output.Group{Prefix: "search/index/", Files: func() ([]output.File, error) { return nil, nil }}
}
