package api

import (
	"cmp"
	"slices"

	"almanac/internal/site/par"
	"almanac/internal/site/version"
)

// History is every loaded version of an API, joined. It is read-only once built.
type History struct {
	Versions []*API         // newest first
	Types    []*TypeHistory // sorted by key

	byName map[string][]*TypeHistory
}

// TypeHistory is one type across versions.
type TypeHistory struct {
	Key      string
	Versions []*Type         // newest first
	Fields   []*FieldHistory // every path that any version has, sorted
	Changes  []Change        // of the type itself, oldest first

	at []*Type // by API.position
}

// FieldHistory is one field across versions.
type FieldHistory struct {
	Type    *TypeHistory
	Path    string
	Newest  *Field   // in the newest version that has it
	Changes []Change // oldest first

	Versions []*Field // newest first
}

// NewHistory joins the versions of an API, given in any order. It sorts each
// version's types, whose keys must be distinct, and sets their links. Its changes
// are only what came and went, with no verdict: package compat gives the rest.
func NewHistory(versions []*API) *History {
	versions = slices.Clone(versions)
	slices.SortStableFunc(versions, func(a, b *API) int { return version.Compare(b.Version, a.Version) })
	return join(versions)
}

// NewPair is NewHistory for a step from one version to any other, even an older one.
func NewPair(from, to *API) *History { return join([]*API{to, from}) }

func join(newestFirst []*API) *History {
	h := &History{Versions: newestFirst, byName: map[string][]*TypeHistory{}}
	byKey := map[string]*TypeHistory{}
	for i, a := range h.Versions {
		a.position, a.Previous, a.Gap, a.Changes = i, nil, false, nil
		if i+1 < len(h.Versions) {
			a.Previous = h.Versions[i+1]
			a.Gap = isGap(a.Previous.Version, a.Version)
		}
		a.index()
		for key, t := range a.byKey {
			if byKey[key] == nil {
				byKey[key] = &TypeHistory{Key: key, at: make([]*Type, len(h.Versions))}
				h.Types = append(h.Types, byKey[key])
			}
			t.History = byKey[key]
			t.History.Versions, t.History.at[i] = append(t.History.Versions, t), t
		}
	}
	slices.SortFunc(h.Types, func(a, b *TypeHistory) int { return cmp.Compare(a.Key, b.Key) })
	for _, th := range h.Types {
		name := th.Newest().Name
		h.byName[name] = append(h.byName[name], th)
	}
	h.markNamesakes()
	par.Each(len(h.Types), func(i int) { h.Types[i].joinFields() })
	for _, changes := range par.Map(h.Types, h.notePresence) {
		for _, c := range changes {
			c.In.Changes = append(c.In.Changes, c)
		}
	}
	return h
}

func (a *API) index() {
	a.byKey = make(map[string]*Type, len(a.Types))
	keys := make([]string, 0, len(a.Types))
	for _, t := range a.Types {
		t.API = a
		if key := t.Key(); a.byKey[key] == nil {
			a.byKey[key] = t
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	a.Types = make([]*Type, len(keys))
	for i, key := range keys {
		a.Types[i] = a.byKey[key]
	}
}

// isGap reports whether a minor version must lie between two versions. Calendar
// versions skip numbers as a matter of course, so they tell nothing.
func isGap(before, after version.Version) bool {
	const firstYear = 1990
	switch {
	case !before.IsNumbered() || !after.IsNumbered() || after.Major() >= firstYear:
		return false
	case before.Major() == after.Major():
		return after.Minor() > before.Minor()+1
	}
	return after.Major() > before.Major()+1 || after.Minor() > 0
}

func (th *TypeHistory) joinFields() {
	byPath := make(map[string]*FieldHistory, len(th.Newest().Fields))
	var join func(t *Type, prefix string, fields []*Field)
	join = func(t *Type, prefix string, fields []*Field) {
		for _, f := range fields {
			f.Owner, f.Path = t, prefix+cmp.Or(f.Name, "_")
			fh := byPath[f.Path]
			// A name with a dot in it can spell the path of a nested field.
			for fh != nil && fh.Versions[len(fh.Versions)-1].Owner == t {
				f.Path += "_"
				fh = byPath[f.Path]
			}
			if fh == nil {
				fh = &FieldHistory{Type: th, Path: f.Path, Newest: f, Versions: make([]*Field, 0, len(th.Versions))}
				byPath[f.Path] = fh
				th.Fields = append(th.Fields, fh)
			}
			f.Path, f.History = fh.Path, fh
			fh.Versions = append(fh.Versions, f)
			if len(f.Fields) > 0 {
				join(t, f.Path+".", f.Fields)
			}
		}
	}
	for _, t := range th.Versions {
		join(t, "", t.Fields)
	}
	slices.SortFunc(th.Fields, func(a, b *FieldHistory) int { return cmp.Compare(a.Path, b.Path) })
}

// Latest returns the newest version that is no pre-release, or else the newest, or nil.
func (h *History) Latest() *API {
	for _, a := range h.Versions {
		if !a.Version.IsPre() {
			return a
		}
	}
	if len(h.Versions) == 0 {
		return nil
	}
	return h.Versions[0]
}

// Type returns the history of the type with a key, or nil.
func (h *History) Type(key string) *TypeHistory {
	i, ok := slices.BinarySearchFunc(h.Types, key, func(th *TypeHistory, key string) int { return cmp.Compare(th.Key, key) })
	if !ok {
		return nil
	}
	return h.Types[i]
}

// Named returns every type that has a name, in any package and version, sorted by key.
func (h *History) Named(name string) []*TypeHistory { return h.byName[name] }

// Newest returns the type in the newest version that has it.
func (th *TypeHistory) Newest() *Type { return th.Versions[0] }

// In returns the type in one version, or nil.
func (th *TypeHistory) In(a *API) *Type { return th.at[a.position] }

// Field returns the history of the field with a path, or nil.
func (th *TypeHistory) Field(path string) *FieldHistory {
	i, ok := slices.BinarySearchFunc(th.Fields, path, func(fh *FieldHistory, path string) int { return cmp.Compare(fh.Path, path) })
	if !ok {
		return nil
	}
	return th.Fields[i]
}

// In returns the field in one version, or nil.
func (fh *FieldHistory) In(a *API) *Field {
	// Most fields are in every version from the newest back, and so at their version's position.
	for i := min(a.position, len(fh.Versions)-1); i >= 0; i-- {
		if f := fh.Versions[i]; f.Owner.API.position <= a.position {
			if f.Owner.API == a {
				return f
			}
			break
		}
	}
	return nil
}

// Since returns the version that added the type, or nil if the oldest loaded one had it.
func (t *Type) Since() *API { return lastChange(t.History.Changes, Added, t.API) }

// Since returns the version that added the field, alone or with its type, or nil
// if the oldest loaded one had it. For a field that left and came back, it is the return.
func (f *Field) Since() *API { return lastChange(f.History.Changes, Added, f.Owner.API) }

// DeprecatedSince returns the version that deprecated the field. It is nil if the
// field is not deprecated, or always was.
func (f *Field) DeprecatedSince() *API {
	if !f.Deprecated {
		return nil
	}
	return lastChange(f.History.Changes, ChangedDeprecated, f.Owner.API)
}

func lastChange(changes []Change, what What, upTo *API) *API {
	for i := len(changes) - 1; i >= 0; i-- {
		if c := &changes[i]; c.What == what && c.In.position >= upTo.position {
			return c.In
		}
	}
	return nil
}

// When words the time of this version's changes: "in v1.30" or, where the
// versions before it are not loaded, "after v1.12, by v1.28".
func (a *API) When() string {
	if a.Gap {
		return "after " + a.Previous.Version.String() + ", by " + a.Version.String()
	}
	return "in " + a.Version.String()
}
