package search

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/version"
)

// A family is one API type as a reader thinks of it: Deployment, whether of
// apps/v1 or apps/v1beta1, in any release. It is one hit, and so is each of its fields.
type family struct {
	members []*api.Type  // one for each version of its group, the best first
	fields  []*api.Field // each path once, in the best member that has it
}

func (f *family) best() *api.Type { return f.members[0] }

// isCurrent reports whether a type is that of the latest API version, or of a pre-release after it.
func isCurrent(t *api.Type, h *api.History) bool {
	return version.Compare(t.API.Version, h.Latest().Version) >= 0
}

// findFamilies returns the families of an API, by name, so that the hits for a
// word tend to share a file.
func findFamilies(h *api.History) []*family {
	var families []*family
	byKey := map[[2]string]*family{}
	for _, history := range h.Types {
		t := newestStable(history)
		group, _ := groupOf(t)
		key := [2]string{group, t.Name}
		if byKey[key] == nil {
			byKey[key] = &family{}
			families = append(families, byKey[key])
		}
		byKey[key].members = append(byKey[key].members, t)
	}
	better := func(a, b *api.Type) int { return compareTypes(a, b, h) }
	for _, f := range families {
		slices.SortStableFunc(f.members, better)
	}
	slices.SortStableFunc(families, func(a, b *family) int {
		if a.best().Name != b.best().Name {
			return strings.Compare(a.best().Name, b.best().Name)
		}
		return better(a.best(), b.best())
	})
	families = mergeMoved(families, h)
	for _, f := range families {
		f.collectFields(h)
	}
	return families
}

func newestStable(h *api.TypeHistory) *api.Type {
	for _, t := range h.Versions {
		if !t.API.Version.IsPre() {
			return t
		}
	}
	return h.Versions[0]
}

// groupOf splits a type's package into its group and its version, which may be
// empty. Go's math/rand/v2 is a package of its own.
func groupOf(t *api.Type) (group, groupVersion string) {
	if t.Group != "" {
		return t.Group, t.GroupVer
	}
	if i := strings.LastIndexAny(t.Package, "./"); t.Form != api.GoPackage && api.IsGroupVersion(t.Package[i+1:]) {
		return t.Package[:i+1], t.Package[i+1:]
	}
	return t.Package, ""
}

// compareTypes puts first the type that a reader most likely wants.
func compareTypes(a, b *api.Type, h *api.History) int {
	if isCurrent(a, h) && isCurrent(b, h) && a.API != b.API {
		return version.Compare(a.API.Version, b.API.Version) // the release before its successor's preview
	}
	groupA, versionA := groupOf(a)
	if groupB, versionB := groupOf(b); a.Group == "" && a.API == b.API && groupA == groupB {
		return api.CompareGroupVersions(versionA, versionB)
	}
	return api.ComparePreference(a, b)
}

// mergeMoved joins a type that is gone to one of the same name and much the same
// fields in another group, as extensions' Deployment became that of apps.
func mergeMoved(families []*family, h *api.History) []*family {
	var kept []*family
	for _, f := range families {
		old, into := f.best(), (*family)(nil)
		if old.Group != "" && !isCurrent(old, h) {
			for i := len(kept) - 1; i >= 0 && kept[i].best().Name == old.Name; i-- {
				if sharesFields(old, kept[i].best()) {
					into = kept[i]
				}
			}
		}
		if into != nil {
			into.members = append(into.members, f.members...)
		} else {
			kept = append(kept, f)
		}
	}
	return kept
}

func sharesFields(old, current *api.Type) bool {
	shared := 0
	for _, f := range old.Fields {
		if slices.ContainsFunc(current.Fields, func(other *api.Field) bool { return other.Name == f.Name }) {
			shared++
		}
	}
	return 2*shared >= len(old.Fields)
}

// collectFields takes each path from the best member that has it now, and then
// those that are gone or only in a pre-release from the newest version that had them.
func (f *family) collectFields(h *api.History) {
	seen := map[string]bool{}
	add := func(field *api.Field) {
		if !seen[field.Path] {
			seen[field.Path] = true
			f.fields = append(f.fields, field)
		}
	}
	var walk func([]*api.Field)
	walk = func(fields []*api.Field) {
		for _, field := range fields {
			add(field)
			walk(field.Fields)
		}
	}
	for _, t := range f.members {
		if isCurrent(t, h) {
			walk(t.Fields)
		}
	}
	for _, t := range f.members {
		for _, history := range t.History.Fields {
			add(history.Newest)
		}
	}
}

// A pathNode lets the browser follow a path such as pod.spec.containers.resources.
// Nodes stand in the order of the type records, and their fields in that of the field records.
type pathNode struct {
	Name   string         `json:"n"`          // its key
	Fields int            `json:"f"`          // how many field records it has
	Edges  map[string]int `json:"e,omitzero"` // a field's key to the node of its type
	Maps   []string       `json:"m,omitzero"` // the keys of the fields that are maps, into which a path may run on
}

func pathNodes(families []*family) []pathNode {
	families = slices.DeleteFunc(slices.Clone(families), func(f *family) bool { return f.best().Form == api.GoPackage })
	position := map[string]int{}
	for i, f := range families {
		for _, t := range f.members {
			position[t.Key()] = i
		}
	}
	nodes := make([]pathNode, len(families))
	for i, f := range families {
		nodes[i] = pathNode{Name: nameKey(f.best().Name), Fields: len(f.fields)}
		for _, field := range f.fields {
			ref, isMap := refOf(field.Owner.API, &field.Schema)
			if isMap {
				nodes[i].Maps = append(nodes[i].Maps, nameKey(field.Path))
			}
			if target, ok := position[ref]; ok {
				if nodes[i].Edges == nil {
					nodes[i].Edges = map[string]int{}
				}
				nodes[i].Edges[nameKey(field.Path)] = target
			}
		}
	}
	return nodes
}

// refOf returns the key of the object that a value is or holds, through lists,
// maps and types that only name one of those. It is empty for anything else.
// It also reports whether a map is on the way.
func refOf(a *api.API, s *api.Schema) (ref string, isMap bool) {
	const maxHops = 16 // a list may be a list of itself
	for hops := 0; s != nil && hops < maxHops; hops++ {
		if s.Elem != nil {
			s, isMap = s.Elem, isMap || s.Type == "map"
		} else if t := a.Type(s.Ref); t == nil {
			break
		} else if len(t.Fields) > 0 {
			return s.Ref, isMap
		} else {
			s = t.Schema
		}
	}
	return "", isMap
}
