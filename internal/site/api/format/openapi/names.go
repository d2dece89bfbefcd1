package openapi

import (
	"cmp"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
)

const (
	kubernetesPrefix = "io.k8s."
	kindExtension    = "x-kubernetes-group-version-kind"
)

type groupVersion struct{ group, version string }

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

// findGroups learns the API group of each package from the kinds in it, since the
// names have only Go's package: io.k8s.api.rbac.v1 is rbac.authorization.k8s.io/v1.
func findGroups(documents []tree.Value) map[string]groupVersion {
	groups := map[string]groupVersion{}
	for _, root := range documents {
		for name, value := range definitions(root) {
			id := name.Text()
			prefix, _ := split(id)
			if prefix == "" {
				prefix = id
			}
			if gv, ok := ownGroup(id, value); ok && groups[prefix].group == "" {
				groups[prefix] = gv
				if parent, version := split(prefix); version == gv.version && parent != "" {
					groups[parent+".*"] = gv
				}
			}
		}
	}
	return groups
}

// ownGroup returns the group in which a definition is a kind. The types that
// every group shares, such as Status and DeleteOptions, are in none.
func ownGroup(id string, value tree.Value) (gv groupVersion, ok bool) {
	if strings.HasPrefix(id, kubernetesPrefix+"apimachinery.") {
		return gv, false
	}
	for kind := range value.Get(kindExtension).Items() {
		if version := kind.Get("version").Text(); version != "" && (!ok || gv.group == "core") {
			gv, ok = groupVersion{cmp.Or(kind.Get("group").Text(), "core"), version}, true
		}
	}
	return gv, ok
}

// name returns a type that has only its names.
func (r *reader) name(id string) *api.Type {
	prefix, name := split(id)
	t := &api.Type{ID: id, Name: cmp.Or(name, "unnamed"), Package: packageOf(id)}
	parent, last := split(prefix)
	gv, known := r.groups[cmp.Or(prefix, id)]
	if !known && api.IsGroupVersion(last) {
		gv, known = r.groups[parent+".*"]
		if !known && strings.HasPrefix(prefix, kubernetesPrefix) {
			_, gv.group = split(parent)
			known = true
		}
		gv.version = last
	}
	if known {
		t.Group, t.GroupVer, t.Package = gv.group, gv.version, gv.group+"/"+gv.version
	} else if strings.HasPrefix(prefix, kubernetesPrefix) {
		t.Package = last
	}
	return t
}

// markKinds marks the top-level resources. A kind's list is only a wrapper of it.
func (r *reader) markKinds() {
	for _, t := range r.out.Types {
		if _, ok := ownGroup(t.ID, r.byKey[t.Key()].value); ok && t.Group != "" && !isList(t) {
			t.Kind = &api.Kind{Served: true}
		}
	}
}

func isList(t *api.Type) bool {
	item, ok := strings.CutSuffix(t.Name, "List")
	for _, f := range t.Fields {
		if ok && f.Name == "items" && f.Schema.Elem != nil && f.Schema.Elem.Type == item {
			return true
		}
	}
	return false
}
