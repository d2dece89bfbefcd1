package link

import (
	"strings"

	"almanac/internal/site/graph"
)

// trailerRule links each note to what its trailer and its labels name.
var trailerRule = rule{list: (*linker).linkTrailers}

func (l *linker) linkTrailers() {
	sigs := l.sigs()
	for _, n := range l.Notes {
		n.Things = make([]*graph.Thing, 0, n.Trailer+len(n.Authors)+len(n.SIGs)+len(n.Areas)+1)
		for _, number := range n.OwnPRs() {
			pr := l.AddNumbered(graph.PR, number)
			pr.Notes = appendLast(pr.Notes, n)
			n.Link(pr)
		}
		room := graph.MaxLinks
		for _, handle := range take(l, n, n.Authors, &room) {
			n.Link(l.Add(graph.Author, strings.TrimPrefix(handle, "@")))
		}
		for _, label := range take(l, n, n.SIGs, &room) {
			n.Link(sigs.find(label))
		}
		for _, area := range take(l, n, n.Areas, &room) {
			n.Link(l.Add(graph.Area, area))
		}
		for _, number := range take(l, n, n.KEPs, &room) {
			n.Link(l.AddNumbered(graph.KEP, number))
		}
	}
}
