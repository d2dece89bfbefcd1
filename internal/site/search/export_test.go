package search

import (
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
	"almanac/internal/site/written"
	"almanac/internal/site/xstrings"
)

// TinyIndex is Index with files so small that any site has many, and their borders get tested.
func TinyIndex(g *graph.Graph, pages []*written.Page, site route.Site) output.Group {
	tiny := standardLayout
	tiny.minBytes = 60
	return output.Group{Prefix: prefix, Files: func() ([]output.File, error) { return build(g, pages, site, tiny) }}
}

// Tokens spells a text's parts as testdata/tokens.json does: "+" marks one that is joined.
func Tokens(text string) string {
	text = fold(text)
	var terms []string
	for _, p := range cut(nil, text) {
		terms = append(terms, xstrings.When(p.joined, "+")+string(appendTerm(nil, text[p.start:p.end])))
	}
	return strings.Join(terms, " ")
}
