package compat

import (
	"cmp"
	"slices"

	"almanac/internal/site/api"
)

// alternatives finds each old alternative's twin and compares the two. One that has none
// is a change unless another covers it.
func (w *walker) alternatives(old, list []*alternative, id func() visit) {
	compare := func(a, b *alternative) func(*walker) {
		return func(w *walker) {
			outer := w.place
			w.shown = [2]*api.Schema{}
			w.views(a.view, b.view, below(id, a.id, b.id))
			w.place = outer
		}
	}
	byType := map[*api.TypeHistory]*alternative{}
	for _, b := range list {
		if len(b.refs) == 1 {
			byType[b.refs[0].History] = b
		}
	}
	for _, a := range old {
		if len(a.refs) == 1 {
			join(a, byType[a.refs[0].History])
		}
	}
	for i, a := range old {
		for k := 0; a.twin == nil && k < len(list); k++ {
			b := list[(i+k)%len(list)] // most have kept their place
			if b.twin == nil && a.whole.types == b.whole.types && w.spend() && len(w.try(true, compare(a, b))) == 0 {
				join(a, b)
			}
		}
	}
	if w.hasty && slices.ContainsFunc(slices.Concat(old, list), func(a *alternative) bool { return a.twin == nil }) {
		w.add(finding{what: api.ChangedType, effect: eitherWay})
		return
	}
	w.joinAlike(old, list)
	for _, a := range old {
		if a.twin != nil {
			start := len(w.found)
			if compare(a, a.twin)(w); a.whole.enum != nil && len(w.found) > start {
				// An enum beside an alternative that takes its values too only gives examples.
				covered := effectOf(
					slices.ContainsFunc(list, func(b *alternative) bool { return b != a.twin && w.covers(a, b, compare(a, b), api.Narrows) }),
					slices.ContainsFunc(old, func(b *alternative) bool { return b != a && w.covers(b, a.twin, compare(b, a.twin), api.Widens) }))
				for i := start; i < len(w.found); i++ {
					w.found[i].effect &^= covered
				}
			}
		} else if !w.mixed && !slices.ContainsFunc(list, func(b *alternative) bool { return w.covers(a, b, compare(a, b), api.Narrows) }) {
			w.add(w.alternativeMoved(a, api.Narrows))
		}
	}
	for _, b := range list {
		if b.twin == nil && !w.mixed && !slices.ContainsFunc(old, func(a *alternative) bool { return w.covers(a, b, compare(a, b), api.Widens) }) {
			w.add(w.alternativeMoved(b, api.Widens))
		}
	}
}

func join(a, b *alternative) {
	if b != nil && a.twin == nil && b.twin == nil {
		a.twin, b.twin = b, a
	}
}

// covers reports whether going from one alternative to another does not have an effect.
func (w *walker) covers(a, b *alternative, compare func(*walker), e api.Effect) bool {
	if a.whole.types&b.whole.types == 0 || !w.spend() {
		return false
	}
	// Two types that are each an alternative in their own right do not stand in for one another.
	return (len(a.refs) == 0 || len(b.refs) == 0) && effects(w.try(false, compare))&e == 0
}

func (w *walker) alternativeMoved(a *alternative, e api.Effect) finding {
	f := finding{what: api.ChangedType, effect: e, values: "with the alternative " + a.String()}
	if w.shown[0] != nil && w.shown[1] != nil {
		f.from, f.to = w.shown[0].String(), w.shown[1].String()
	}
	if f.from == f.to {
		if f.from, f.to = a.String(), ""; e == api.Widens {
			f.from, f.to = f.to, f.from
		}
	}
	return f
}

// joinAlike pairs the alternatives that are left, the most alike first.
func (w *walker) joinAlike(old, list []*alternative) {
	type candidate struct {
		a, b  *alternative
		score int
	}
	var candidates []candidate
	for _, a := range old {
		for _, b := range list {
			if a.twin == nil && b.twin == nil && w.spend() {
				if score := likeness(a.whole, b.whole); score > 0 {
					candidates = append(candidates, candidate{a, b, score})
				}
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.score, x.score) })
	for _, c := range candidates {
		join(c.a, c.b)
	}
}

// likeness is 0 for values of different types, and for objects with no field in common or with different tags.
func likeness(a, b *view) (score int) {
	const perField, perTag = 4, 1000
	if a.types&b.types == 0 || differInTag(a, b) {
		return 0
	}
	if len(a.names) == 0 || len(b.names) == 0 {
		score = 1
	}
	for _, name := range a.names {
		if b.fields[name] == nil {
			continue
		}
		score += perField
		if len(a.field(name).enum) == 1 && len(b.field(name).enum) == 1 {
			score += perTag
		}
		if a.required[name] == b.required[name] {
			score++
		}
	}
	return score
}

// mayOverlap reports whether a value may fit two of the alternatives, which is where oneOf and anyOf differ.
func mayOverlap(list []*alternative) bool {
	const most = 100
	for i, a := range list[:min(len(list), most)] {
		for _, b := range list[:i] {
			if a.whole.types&b.whole.types != 0 && !differInTag(a.whole, b.whole) {
				return true
			}
		}
	}
	return len(list) > most
}

// differInTag reports whether two objects each fix a field to a value of their own.
func differInTag(a, b *view) bool {
	return slices.ContainsFunc(a.names, func(name string) bool {
		if b.fields[name] == nil {
			return false
		}
		x, y := a.field(name).enum, b.field(name).enum
		return len(x) == 1 && len(y) == 1 && x[0] != y[0]
	})
}
