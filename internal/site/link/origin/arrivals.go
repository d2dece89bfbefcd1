package origin

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// An arrival is one thing that an API version added: a field of an older type, or a
// kind. It is the same arrival in every version of its group.
type arrival struct {
	name, owner string       // a kind has no owner
	fields      []*api.Field // the field in each version of its group
	kinds       []*api.Type  // or the kind
	newTypes    []*api.Type  // that came with it
	below       []*api.Field // the fields that came with it
}

// arrivalsIn returns what is new in a version. What another version of the group
// had before is only a copy: the PR that made v1 from v1beta1 added no field.
func (g finder) arrivalsIn(a *api.API) (arrivals []*arrival) {
	byName := map[[3]string]*arrival{}
	get := func(t *api.Type, path, name, owner string) *arrival {
		key := [3]string{t.Group, t.Name, path}
		if t.Group == "" {
			key[0] = t.Package
		}
		if byName[key] == nil {
			byName[key] = &arrival{name: name, owner: owner}
			arrivals = append(arrivals, byName[key])
		}
		return byName[key]
	}
	changed := map[*api.Type]bool{}
	for _, c := range a.Changes {
		changed[c.Type] = changed[c.Type] || c.What == api.Added
	}
	for _, t := range a.Types {
		if t.Form == api.GoPackage || !changed[t] && t.Since() != a {
			continue
		}
		before := g.forerunners(t)
		if len(before) == 0 && (t.Kind != nil || t.Form == api.Service) {
			kind := get(t, "", t.Name, "")
			kind.kinds = append(kind.kinds, t)
			g.descend(kind, t.Fields)
		}
		if len(before) == 0 {
			continue
		}
		eachNewField(t.Fields, before, func(f *api.Field) {
			parent := strings.TrimSuffix(f.Path, f.Name)
			field := get(t, f.Path, f.Name, strings.TrimSuffix(t.Name+"."+parent, "."))
			field.fields = append(field.fields, f)
			g.descendFrom(field, f)
		})
	}
	return arrivals
}

// forerunners returns the type in the API version before: itself, or else its namesakes in its group.
func (g finder) forerunners(t *api.Type) (before []*api.Type) {
	if same := t.History.In(t.API.Previous); same != nil {
		return []*api.Type{same}
	}
	for _, h := range g.API.Named(t.Name) {
		// Kinds also move between groups, as Ingress did.
		if old := h.In(t.API.Previous); old != nil && t.Group != "" && (old.Kind == nil) == (t.Kind == nil) && (old.Group == t.Group || t.Kind != nil) {
			before = append(before, old)
		}
	}
	return before
}

func eachNewField(fields []*api.Field, before []*api.Type, visit func(*api.Field)) {
	for _, f := range fields {
		if f.Since() == f.Owner.API && !slices.ContainsFunc(before, func(t *api.Type) bool { return t.Field(f.Path) != nil }) {
			visit(f)
		} else {
			eachNewField(f.Fields, before, visit)
		}
	}
}

func (g finder) descend(to *arrival, fields []*api.Field) {
	for _, f := range fields {
		to.below = append(to.below, f)
		g.descendFrom(to, f)
	}
}

func (g finder) descendFrom(to *arrival, f *api.Field) {
	g.descend(to, f.Fields)
	if t := f.Target(); t != nil && t.Kind == nil && t.Since() == t.API && len(g.forerunners(t)) == 0 && !slices.Contains(to.newTypes, t) {
		to.newTypes = append(to.newTypes, t)
		g.descend(to, t.Fields)
	}
}

// notesFor returns the notes of the releases that led from the API version before
// to this one, newest first. Patches to an older line are not on that way.
func (g finder) notesFor(a *api.API) (notes []*graph.Note) {
	from, to := a.Previous.Version, a.Version
	for _, r := range g.Releases {
		v := r.Version
		reached := version.Compare(v, to) <= 0 || to == version.Latest
		if reached && version.Compare(v, from) > 0 && (v.Patch() == 0 || v.SameLine(to)) {
			notes = append(notes, r.Notes...)
		}
	}
	return notes
}
