package api

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/version"
)

// Maturity is how settled a group's version is. It says nothing of feature gates.
type Maturity uint8

// The maturities, least settled first.
const (
	Unversioned Maturity = iota
	Alpha
	Beta
	Stable
)

func (m Maturity) String() string { return [...]string{"", "alpha", "beta", "stable"}[m] }

// Maturity reads the type's GroupVer.
func (t *Type) Maturity() Maturity {
	m, _, _ := parseGroupVersion(t.GroupVer)
	return m
}

// IsGroupVersion reports whether s has the form of v1, v2beta1 or v1alpha3.
func IsGroupVersion(s string) bool {
	m, _, _ := parseGroupVersion(s)
	return m != Unversioned
}

func parseGroupVersion(s string) (m Maturity, major, minor int) {
	rest, ok := strings.CutPrefix(s, "v")
	if !ok {
		return Unversioned, 0, 0
	}
	m, suffix := Stable, "0"
	if before, after, ok := strings.Cut(rest, "alpha"); ok {
		m, rest, suffix = Alpha, before, cmp.Or(after, "0")
	} else if before, after, ok := strings.Cut(rest, "beta"); ok {
		m, rest, suffix = Beta, before, cmp.Or(after, "0")
	}
	a, errA := strconv.ParseUint(rest, 10, 16)
	b, errB := strconv.ParseUint(suffix, 10, 16)
	if errA != nil || errB != nil {
		return Unversioned, 0, 0
	}
	return m, int(a), int(b)
}

// CompareGroupVersions orders versions as a Kubernetes server prefers them:
// v2, v1, v2beta1, v1beta2, v1alpha1, then anything else by name.
func CompareGroupVersions(a, b string) int {
	ma, majorA, minorA := parseGroupVersion(a)
	mb, majorB, minorB := parseGroupVersion(b)
	return cmp.Or(cmp.Compare(mb, ma), cmp.Compare(majorB, majorA), cmp.Compare(minorB, minorA), cmp.Compare(a, b))
}

// Served reports whether the type is a kind that a server answers for.
func (t *Type) Served() bool { return t != nil && t.Kind != nil && t.Kind.Served }

// APIVersion returns what a manifest of the type has under apiVersion: "v1", "apps/v1".
func (t *Type) APIVersion() string {
	if t.Group == "core" || t.Group == "" {
		return t.GroupVer
	}
	return t.Group + "/" + t.GroupVer
}

// ComparePreference orders types of one name, the one to lead a reader to first:
// in the newer API version, served, not deprecated, of the most settled and newest
// group version, and in the core group.
func ComparePreference(a, b *Type) int {
	last := func(x, y bool) int {
		switch {
		case x == y:
			return 0
		case x:
			return 1
		}
		return -1
	}
	return cmp.Or(
		version.Compare(b.API.Version, a.API.Version),
		last(!a.Served(), !b.Served()),
		last(a.Kind != nil && a.Deprecated, b.Kind != nil && b.Deprecated),
		CompareGroupVersions(a.GroupVer, b.GroupVer),
		last(a.Group != "core", b.Group != "core"),
		cmp.Compare(a.Package, b.Package))
}

// Preferred returns the first of the types by ComparePreference, or nil.
func Preferred(types []*Type) *Type {
	if len(types) == 0 {
		return nil
	}
	return slices.MinFunc(types, ComparePreference)
}

// Siblings returns the types of t's name in every version of its group, t among
// them and the preferred one first. Each is in t's API version if that has it,
// and otherwise in the newest that does.
func (h *History) Siblings(t *Type) []*Type {
	if t.Group == "" {
		return []*Type{t}
	}
	var siblings []*Type
	for _, th := range h.byName[t.Name] {
		if s := cmp.Or(th.In(t.API), th.Newest()); s.Group == t.Group {
			siblings = append(siblings, s)
		}
	}
	slices.SortFunc(siblings, func(a, b *Type) int {
		switch {
		case a.API == t.API && b.API != t.API:
			return -1
		case a.API != t.API && b.API == t.API:
			return 1
		}
		return ComparePreference(a, b)
	})
	return siblings
}

// Replacement returns the kind that version a serves in the place of kind t, or
// nil: the one that t's source names, the preferred one of its name in its group
// or, for a kind that moved, in the only other group that has one with its fields.
func (h *History) Replacement(t *Type, a *API) *Type {
	var sameGroup, moved []*Type
	for _, th := range h.byName[t.Name] {
		switch other := th.In(a); {
		case !other.Served() || th == t.History:
		case t.Kind != nil && t.Kind.Replacement == other.APIVersion():
			return other
		case other.Group == t.Group:
			sameGroup = append(sameGroup, other)
		case alike(t, other):
			moved = append(moved, other)
		}
	}
	if len(sameGroup) > 0 {
		return Preferred(sameGroup)
	}
	if slices.ContainsFunc(moved, func(other *Type) bool { return other.Group != moved[0].Group }) {
		return nil
	}
	return Preferred(moved)
}

// alike reports whether most of what a's spec has is in b's too, which tells a
// kind that moved from one that only shares its name.
func alike(a, b *Type) bool {
	fields := func(t *Type) []*Field {
		if spec := t.Field("spec"); spec != nil {
			return spec.Children()
		}
		return t.Fields
	}
	old, current, shared := fields(a), fields(b), 0
	for _, f := range old {
		if slices.ContainsFunc(current, func(g *Field) bool { return g.Name == f.Name }) {
			shared++
		}
	}
	return 2*shared > len(old)
}
