package upgrade

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// schemaEntries has what the schemas show to be removed, broken, deprecated or new.
func (h *History) schemaEntries() (entries []*Entry) {
	for _, a := range slices.Backward(h.g.API.Versions) {
		if a.Previous == nil {
			continue
		}
		hasKinds := slices.ContainsFunc(a.Previous.Types, func(t *api.Type) bool { return t.Kind != nil })
		for i := range a.Changes {
			if c := &a.Changes[i]; !c.Rewrite && !stopsServing(c) {
				if part, ok := partOfChange(c, hasKinds); ok {
					entries = append(entries, h.changeEntry(part, c, h.undoneAt(c, part)))
				}
			}
		}
	}
	return slices.Concat(h.kindEntries(), entries, h.operationEntries())
}

// partOfChange returns where a report has a change, if anywhere. Kinds that go or are deprecated have rules of their own.
func partOfChange(c *api.Change, hasKinds bool) (part Part, ok bool) {
	whole := c.Field == nil && c.Path == ""
	switch {
	case whole && hasKinds && c.Type.Kind == nil && (c.What == api.Removed || c.What == api.Added || c.What == api.ChangedDeprecated):
		return 0, false // a part of a kind comes, ages and goes with that kind, or with a field
	case c.Breaking || c.What == api.Removed:
		return Fields, true
	case c.What == api.ChangedDeprecated:
		return Deprecations, c.To == "true" && (!whole || c.Type.Kind == nil)
	case whole && c.Type.Kind != nil:
		return Additions, c.Type.Served() && (c.What == api.Added || c.What == api.ChangedServed)
	}
	return Additions, c.What == api.Added
}

// changeEntry makes the entry of a change that lasts up to an end.
func (h *History) changeEntry(part Part, c *api.Change, until int) *Entry {
	e := &Entry{Part: part, In: h.ofAPI(c.In), When: []Window{h.windowOf(c.In)}, Change: c, Evidence: graph.Listed, After: h.before(c.In)}
	e.When[0].ToMax = until
	return e
}

// before returns the last version known to be without an API version's changes, or zero if it has no gap.
func (h *History) before(a *api.API) version.Version {
	if !a.Gap {
		return version.Version{}
	}
	return h.ofAPI(a.Previous).Version
}

func (h *History) ofAPI(a *api.API) *End {
	i, _ := h.at(a.Version)
	return h.Ends[i]
}

// windowOf returns the upgrades that surely bring an API version's changes. After
// a gap they must span all of it, since a change may be from anywhere in the gap.
func (h *History) windowOf(a *api.API) Window {
	at := h.ofAPI(a).Index
	w := Window{0, at, at, len(h.Ends)}
	if a.Gap {
		w.FromMax = min(at, h.ofAPI(a.Previous).Line.End)
	}
	return w
}

// undoneAt returns the first end in which what a change removed or altered is as before.
// What is new or deprecated is also no news once it is gone.
func (h *History) undoneAt(c *api.Change, part Part) int {
	changes := c.Type.History.Changes
	if c.Field != nil {
		changes = c.Field.History.Changes
	}
	for _, later := range changes {
		if (undoes(&later, c) || part != Fields && (later.What == api.Removed || stopsServing(&later))) && version.Compare(later.In.Version, c.In.Version) > 0 {
			return h.ofAPI(later.In).Index
		}
	}
	return len(h.Ends)
}

func undoes(later, c *api.Change) bool {
	if c.What == api.Removed {
		return later.What == api.Added
	}
	return c.What != api.Added && later.What == c.What && later.To == c.From || c.What == api.Added && later.What == api.Removed
}
