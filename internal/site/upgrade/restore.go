package upgrade

import "almanac/internal/site/graph"

// Restore returns a planner with no entries and no pins, for the ends and modules that
// a built site lists. Of an end it needs the Version, and the Release if there is one.
func Restore(ends []*End, modules []*graph.Thing) *Planner {
	h := &History{Ends: ends, g: &graph.Graph{Things: map[graph.ThingType][]*graph.Thing{graph.Dependency: modules}}}
	for _, e := range ends {
		if e.Release != nil {
			h.g.Releases = append(h.g.Releases, e.Release)
		}
	}
	h.number()
	return &Planner{History: h, Entries: make([][]*Entry, len(h.Lines)), Pins: make([][]Pin, len(h.Lines))}
}
