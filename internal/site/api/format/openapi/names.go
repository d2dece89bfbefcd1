package openapi

import (
	"cmp"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/kubernetes"
)

// split cuts "io.k8s.api.core.v1.Pod" at its last dot. A name with spaces or
// brackets, such as "Page[acme.Pet]", has no package.
func split(id string) (prefix, name string) {
	i := strings.LastIndexByte(id, '.')
	if i <= 0 || i == len(id)-1 || strings.ContainsAny(id, " [<«(") || '0' <= id[i+1] && id[i+1] <= '9' {
		return "", id
	}
	return id[:i], id[i+1:]
}

func packageOf(id string) string {
	prefix, _ := split(id)
	return cmp.Or(prefix, "schemas")
}

func findGroups(documents []tree.Value) kubernetes.Groups {
	groups := kubernetes.Groups{}
	for _, root := range documents {
		for name, value := range definitions(root) {
			prefix, _ := split(name.Text())
			groups.Learn(name.Text(), prefix, value)
		}
	}
	return groups
}

// name returns a type that has only its names.
func (r *reader) name(id string) *api.Type {
	prefix, name := split(id)
	t := &api.Type{ID: id, Name: cmp.Or(name, "unnamed"), Package: packageOf(id)}
	r.groups.Place(t, prefix)
	return t
}

func (r *reader) markKinds() {
	for _, t := range r.out.Types {
		if kubernetes.IsKind(t, r.byKey[t.Key()].value) {
			t.Kind = &api.Kind{Served: true}
		}
	}
}
