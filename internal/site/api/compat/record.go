package compat

import (
	"cmp"
	"slices"

	"almanac/internal/site/api"
)

// record puts a version's changes into the histories of their types and fields,
// which already have what came and went.
func record(h *api.History, a *api.API) {
	age := func(c api.Change) int { return -slices.Index(h.Versions, c.In) }
	for _, c := range a.Changes {
		list := &c.Type.History.Changes
		if c.Field != nil {
			list = &c.Field.History.Changes
		}
		end, _ := slices.BinarySearchFunc(*list, age(c)+1, func(other api.Change, next int) int { return cmp.Compare(age(other), next) })
		if c.What != api.Added && c.What != api.Removed {
			*list = slices.Insert(*list, end, c)
			continue
		}
		for i := end - 1; i >= 0 && (*list)[i].In == a; i-- {
			if known := &(*list)[i]; known.What == c.What && known.Path == c.Path {
				*known = c
			}
		}
	}
}
