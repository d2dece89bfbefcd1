package graph

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/xslices"
)

// LinksOfField returns the links of a field, and makes them if it has none.
func (g *Graph) LinksOfField(h *api.FieldHistory) *APILinks { return linksOf(g.FieldLinks, h) }

// LinksOfType is LinksOfField for a type.
func (g *Graph) LinksOfType(h *api.TypeHistory) *APILinks { return linksOf(g.TypeLinks, h) }

func linksOf[K comparable](all map[K]*APILinks, key K) *APILinks {
	if all[key] == nil {
		all[key] = &APILinks{}
	}
	return all[key]
}

// Add records a gate or a KEP.
func (l *APILinks) Add(t *Thing) {
	if t.Type == Gate {
		l.Gates = xslices.AppendNew(l.Gates, t)
	} else {
		l.KEPs = xslices.AppendNew(l.KEPs, t)
	}
}

// AddAll records the gates and KEPs of other links, which may be nil.
func (l *APILinks) AddAll(other *APILinks) {
	if other != nil {
		for _, t := range slices.Concat(other.Gates, other.KEPs) {
			l.Add(t)
		}
	}
}

// Remove takes a gate or a KEP away, and reports whether it was there.
func (l *APILinks) Remove(t *Thing) bool {
	had := slices.Contains(l.Gates, t) || slices.Contains(l.KEPs, t)
	is := func(other *Thing) bool { return other == t }
	l.Gates, l.KEPs = slices.DeleteFunc(l.Gates, is), slices.DeleteFunc(l.KEPs, is)
	return had
}

// AddKEPsOfGates adds the KEP that each gate belongs to.
func (l *APILinks) AddKEPsOfGates() {
	for _, gate := range l.Gates {
		if kep := gate.HomeKEP(); kep != nil {
			l.Add(kep)
		}
	}
}
