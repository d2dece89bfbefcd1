package api

import "slices"

// notePresence puts into the histories of a type and its fields the versions in which each
// came and went. It returns those changes, less what came or went with its parent.
func (h *History) notePresence(th *TypeHistory) (listed []Change) {
	for _, a := range slices.Backward(h.Versions[:len(h.Versions)-1]) {
		note := func(t *Type, what What, other *API) {
			switch {
			case t == nil:
			case th.In(other) != nil:
				listed = noteFields(listed, t.Fields, Change{In: a, Type: t, What: what}, other)
			case !isUnseen(t, other):
				c := Change{In: a, Type: t, What: what}
				th.Changes, listed = append(th.Changes, c), append(listed, c)
				noteFields(nil, t.Fields, c, other)
			}
		}
		note(th.In(a), Added, a.Previous)
		note(th.In(a.Previous), Removed, a)
	}
	return listed
}

// noteFields records a change for each field that another version lacks, and appends the outermost to listed.
func noteFields(listed []Change, fields []*Field, c Change, other *API) []Change {
	for _, f := range fields {
		if f.History.In(other) != nil {
			listed = noteFields(listed, f.Fields, c, other)
			continue
		}
		walk([]*Field{f}, func(inner *Field) bool {
			c.Field, c.Path = inner, inner.Path
			if inner.History.Changes = append(inner.History.Changes, c); inner == f {
				listed = append(listed, c)
			}
			return true
		})
	}
	return listed
}

// isUnseen reports whether version a may lack t only because it was read without
// t's format, as when Go sources are given for the newest version alone.
func isUnseen(t *Type, a *API) bool {
	return t.Format != "" && len(a.Formats) > 0 && !slices.Contains(a.Formats, t.Format) &&
		!slices.ContainsFunc(a.Formats, func(format string) bool { return !slices.Contains(t.API.Formats, format) })
}
