package link

import (
	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
)

// handleRule links a person who has a page.
var handleRule = rule{find: func(r *reader, i int) {
	if token := r.Tokens[i]; token.Class == scan.Handle && !token.Has(scan.Slash|scan.InCode|scan.InBlock) && r.place.view != nil {
		r.mention(i, i, r.l.Thing(graph.Author, r.Word(i)[1:]))
	}
}}
