// Package apiname finds the API types, fields and group versions that a text names.
package apiname

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/link/scan"
	"almanac/internal/site/par"
	"almanac/internal/site/xslices"
)

// Index knows every name in every version of an API. Its keys are lower case.
// It is safe for concurrent use.
type Index struct {
	types      map[string][]*api.TypeHistory            // by name
	fields     map[string][]*api.FieldHistory           // by the last element of the path
	packages   map[string]*groupVersion                 // by "group/version", with the group in full or its first label
	modules    map[string][]*api.TypeHistory            // Go packages, by path and by last element
	initials   map[string][]string                      // the kinds that an abbreviation such as "pvc" may stand for
	parameters map[string]bool                          // the query parameters of resources
	starts     [1 << 12]bool                            // by startOf, whether a kind's name may start so
	typeStarts [1 << 12]bool                            // or any type's
	held       par.Memo[[2]string, []*api.FieldHistory] // see holders
	hasKinds   bool
	hasLists   bool // resources have a type for their lists
}

type groupVersion struct {
	name string // "networking.k8s.io/v1"
	apis []*api.API
}

// NewIndex indexes a history.
func NewIndex(history *api.History) *Index {
	x := &Index{
		types: map[string][]*api.TypeHistory{}, fields: map[string][]*api.FieldHistory{},
		packages: map[string]*groupVersion{}, modules: map[string][]*api.TypeHistory{}, initials: map[string][]string{},
	}
	for _, h := range history.Types {
		t := h.Versions[0]
		if t.Form == api.GoPackage {
			x.modules[t.Package] = append(x.modules[t.Package], h)
			if name := goName(t.Package); name != t.Package {
				x.modules[name] = append(x.modules[name], h)
			}
			continue
		}
		name := strings.ToLower(t.Name)
		x.types[name], x.typeStarts[startOf(name)] = append(x.types[name], h), true
		if isKind(t) {
			x.addKind(t, history)
		}
		for _, f := range h.Fields {
			name := strings.ToLower(f.Newest.Name)
			x.fields[name] = append(x.fields[name], f)
		}
		x.addPackage(h)
	}
	x.addShortPackages()
	x.addParameters(history.Latest())
	return x
}

func (x *Index) addKind(t *api.Type, history *api.History) {
	x.hasKinds, x.starts[startOf(t.Name)] = true, true
	x.hasLists = x.hasLists || history.Named(t.Name+"List") != nil
	initials := ""
	for part := range scan.Parts(t.Name) {
		initials += strings.ToLower(part[:1])
	}
	if len(initials) > 1 {
		x.initials[initials] = append(x.initials[initials], t.Name)
	}
}

func (x *Index) addParameters(a *api.API) {
	if a == nil {
		return
	}
	x.parameters = map[string]bool{}
	for _, t := range a.Types {
		for _, operation := range t.Operations {
			for _, p := range operation.Parameters {
				if p.In == "query" && isKind(t) && !scan.Lookup(x.parameters, p.Name) {
					x.parameters[strings.ToLower(p.Name)] = true
				}
			}
		}
	}
}

// startOf hashes the first letters of a name, in any case.
func startOf(name string) (hash int) {
	for i := range min(len(name), 5) {
		hash = hash*37 + int(name[i]|0x20)
	}
	return hash % (1 << 12)
}

// isAction reports whether a kind cannot be listed, like Eviction and Binding. Such a
// kind is named after what it does, and the word mostly means the deed.
func (x *Index) isAction(t *api.Type) bool { return x.hasLists && !x.HasType(t.Name+"List") }

func (x *Index) addPackage(h *api.TypeHistory) {
	t := h.Versions[0]
	if t.Group == "" || t.GroupVer == "" {
		return
	}
	key := strings.ToLower(t.Package)
	if x.packages[key] == nil {
		x.packages[key] = &groupVersion{name: t.Package}
	}
	gv := x.packages[key]
	for _, t := range h.Versions {
		gv.apis = xslices.AppendNew(gv.apis, t.API)
	}
}

// addShortPackages lets "rbac/v1" stand for "rbac.authorization.k8s.io/v1" where it fits no other.
func (x *Index) addShortPackages() {
	fits := map[string][]*groupVersion{}
	for key, gv := range x.packages {
		group, version, _ := strings.Cut(key, "/")
		label, _, _ := strings.Cut(group, ".")
		fits[label+"/"+version] = append(fits[label+"/"+version], gv)
	}
	for short, all := range fits {
		if len(all) == 1 {
			x.packages[short] = all[0]
		}
	}
}

// HasType reports whether a name is that of a type, in any case, in the singular or plural.
func (x *Index) HasType(name string) bool { return x.typesNamed(name) != nil }

// HasField reports whether a name is that of a field, in any case.
func (x *Index) HasField(name string) bool { return scan.Lookup(x.fields, name) != nil }

// typesNamed returns the types with a name, which may be in the plural.
func (x *Index) typesNamed(name string) []*api.TypeHistory {
	if len(name) >= len("start")+len("ies") && !x.typeStarts[startOf(name)] {
		return nil
	}
	found := scan.Lookup(x.types, name)
	if found != nil || !strings.HasSuffix(name, "s") {
		return found
	}
	if found = scan.Lookup(x.types, name[:len(name)-1]); found != nil {
		return found
	}
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return scan.Lookup(x.types, stem+"y")
	}
	if stem, ok := strings.CutSuffix(name, "ses"); ok {
		return scan.Lookup(x.types, name[:len(stem)+1])
	}
	return nil
}

// walk follows a path, in any case, from a list of fields through inline objects and named types.
func walk(fields []*api.Field, path []string) (f *api.Field) {
	for _, name := range path {
		i := slices.IndexFunc(fields, func(f *api.Field) bool { return len(f.Name) == len(name) && strings.EqualFold(f.Name, name) })
		if i < 0 {
			return nil
		}
		f = fields[i]
		fields = f.Children()
	}
	return f
}

func isKind(t *api.Type) bool { return t.Kind != nil }
