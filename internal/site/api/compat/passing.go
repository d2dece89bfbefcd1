package compat

import (
	"slices"

	"almanac/internal/site/api"
)

// manyEnums is more fields than anyone limits on purpose for just one version.
const manyEnums = 10

// dropPassingEnums takes out the enums that many fields get in one version and all lose in the
// next. The tool that wrote that version's schema spelled them out, and the API did not change.
func dropPassingEnums(h *api.History) {
	comes := func(c api.Change) bool { return c.What == api.ChangedEnum && c.From == api.AnyValue && c.IsOfField() }
	goes := func(c api.Change) bool { return c.What == api.ChangedEnum && c.To == api.AnyValue && c.IsOfField() }
	for _, next := range h.Versions {
		a := next.Previous
		if a == nil {
			continue
		}
		went := map[*api.FieldHistory]bool{}
		for _, c := range next.Changes {
			if goes(c) {
				went[c.Field.History] = true
			}
		}
		passed, stayed := 0, false
		for _, c := range a.Changes {
			if comes(c) && went[c.Field.History] {
				passed++
			} else if comes(c) && c.Field.History.In(next) != nil {
				stayed = true
			}
		}
		if passed >= manyEnums && !stayed {
			a.Changes, next.Changes = slices.DeleteFunc(a.Changes, comes), slices.DeleteFunc(next.Changes, goes)
		}
	}
}
