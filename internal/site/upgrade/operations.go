package upgrade

import (
	"almanac/internal/site/api"
	"almanac/internal/site/route"
)

// operationEntries has the changes to a REST API's operations that break a client.
func (h *History) operationEntries() (entries []*Entry) {
	type subject struct{ method, path, value string }
	later := map[subject][]*api.Change{} // newest first
	for _, a := range h.g.API.Versions {
		for i := range a.OperationChanges {
			c := &a.OperationChanges[i]
			of := subject{c.Operation.Method, c.Operation.Path, c.Path}
			if c.Breaking {
				when := h.windowOf(a)
				for _, other := range later[of] {
					if other.In != a && undoes(other, &c.Change) {
						when.ToMax = h.ofAPI(other.In).Index
					}
				}
				entries = append(entries, &Entry{Part: Operations, In: h.ofAPI(a), Change: &c.Change, Operation: c, When: []Window{when}})
			}
			later[of] = append(later[of], &c.Change)
		}
	}
	return entries
}

func (e *Entry) describeOperation() []Span {
	c := e.Operation
	spans := []Span{{Text: c.Operation.Method + " " + c.Operation.Path, Code: true, URL: route.ChangedOperation(c)}}
	if c.Path != "" {
		spans = append([]Span{{Text: c.Path, Code: true}, {Text: " of "}}, spans...)
	}
	return append(spans, describeChange(&c.Change, c.To == "true")...)
}
