package upgrade

import "almanac/internal/site/api"

// operationEntries has the changes to a REST API's operations that break a client,
// and the operations that are new or deprecated.
func (h *History) operationEntries() (entries []*Entry) {
	type subject struct{ method, path, value string }
	later := map[subject][]*api.Change{} // newest first
	for _, a := range h.g.API.Versions {
		for i := range a.OperationChanges {
			c := &a.OperationChanges[i]
			of := subject{c.Operation.Method, c.Operation.Path, c.Path}
			if part, ok := partOfOperation(c); ok {
				until := len(h.Ends)
				for _, other := range later[of] {
					if other.In != a && (undoes(other, &c.Change) || part != Operations && other.What == api.Removed) {
						until = h.ofAPI(other.In).Index
					}
				}
				e := h.changeEntry(part, &c.Change, until)
				e.Operation, entries = c, append(entries, e)
			}
			later[of] = append(later[of], &c.Change)
		}
	}
	return entries
}

func partOfOperation(c *api.OperationChange) (part Part, ok bool) {
	switch {
	case c.Breaking:
		return Operations, true
	case c.What == api.ChangedDeprecated:
		return Deprecations, c.To == "true"
	}
	return Additions, c.What == api.Added && c.Type == nil // those of a kind come with it
}
