package kubernetes

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
)

// idPrefix starts the names of Kubernetes' own types in its OpenAPI files.
const idPrefix = "io.k8s."

// KindExtension is the keyword that makes a schema a kind.
const KindExtension = "x-kubernetes-group-version-kind"

// The keywords that hold more than a fact.
const (
	IntOrStringExtension = "x-kubernetes-int-or-string"
	RulesExtension       = "x-kubernetes-validations"
	UnionsExtension      = "x-kubernetes-unions"
)

// FactExtensions are the keywords that state a fact, with its name in the model.
var FactExtensions = map[string]string{
	"x-kubernetes-list-type": "listType", "x-kubernetes-list-map-keys": "listMapKeys", "x-kubernetes-map-type": "mapType",
	"x-kubernetes-patch-strategy": "patchStrategy", "x-kubernetes-patch-merge-key": "patchMergeKey",
}

// FlagExtensions are those whose fact holds if they are true.
var FlagExtensions = map[string]string{"x-kubernetes-preserve-unknown-fields": "preserveUnknownFields", "x-kubernetes-embedded-resource": "embeddedResource"}

// Groups has the API group of schemas by their prefix, the part of a name before its last dot. It is
// learnt from the kinds, since the names have only Go's package: io.k8s.api.rbac.v1 is rbac.authorization.k8s.io/v1.
type Groups map[string]Package

func cutLast(prefix string) (parent, last string) {
	i := strings.LastIndexByte(prefix, '.')
	return prefix[:max(i, 0)], prefix[i+1:]
}

// Learn notes the group of a named schema, if it is a kind.
func (g Groups) Learn(id, prefix string, schema tree.Value) {
	prefix = cmp.Or(prefix, id)
	if own := ownGroup(id, schema); own.Group != "" && g[prefix].Group == "" {
		g[prefix] = own
		if parent, version := cutLast(prefix); version == own.Version && parent != "" {
			g[parent+".*"] = own
		}
	}
}

// ownGroup returns the group in which a schema is a kind. The types that
// every group shares, such as Status and DeleteOptions, are in none.
func ownGroup(id string, schema tree.Value) (own Package) {
	if strings.HasPrefix(id, idPrefix+"apimachinery.") {
		return own
	}
	for kind := range schema.Get(KindExtension).Items() {
		if version := kind.Get("version").Text(); version != "" && (own.Group == "" || own.Group == "core") {
			own.Group, own.Version = cmp.Or(kind.Get("group").Text(), "core"), version
		}
	}
	return own
}

// ActionExtension is the key under which an operation has its verb.
const ActionExtension = "x-kubernetes-action"

// KindKey returns the key of the type that an operation's KindExtension names.
func KindKey(kind tree.Value) string {
	return cmp.Or(kind.Get("group").Text(), "core") + "/" + kind.Get("version").Text() + "/" + kind.Get("kind").Text()
}

// Place puts a type in its group, if its prefix has one.
func (g Groups) Place(t *api.Type, prefix string) {
	parent, last := cutLast(prefix)
	in, builtIn := g[cmp.Or(prefix, t.ID)], strings.HasPrefix(prefix, idPrefix)
	if in.Group == "" && api.IsGroupVersion(last) {
		if in.Group, in.Version = g[parent+".*"].Group, last; in.Group == "" && builtIn {
			_, in.Group = cutLast(parent)
		}
	}
	if in.Group != "" {
		t.Group, t.GroupVer, t.Package = in.Group, in.Version, in.Group+"/"+in.Version
	} else if builtIn {
		t.Package = last
	}
}

// IsKind reports whether a type that has been read is a top-level resource. A kind's list is only a wrapper of it.
func IsKind(t *api.Type, schema tree.Value) bool {
	item, isList := strings.CutSuffix(t.Name, "List")
	isList = isList && slices.ContainsFunc(t.Fields, func(f *api.Field) bool {
		return f.Name == "items" && f.Schema.Elem != nil && f.Schema.Elem.Type == item
	})
	return t.Group != "" && !isList && ownGroup(t.ID, schema).Group != ""
}

// AsServed spells one of Kubernetes' types as its servers do. The JSON Schemas that are
// made from their OpenAPI files give Quantity a union, and each kind an enum of its own name.
func AsServed(t *api.Type) {
	if !IsOwnType(t) {
		return
	}
	if shared := CommonType(t.Key()); shared != nil && shared.Schema != nil && t.Schema != nil && len(t.Schema.Union) > 0 {
		t.Schema = shared.Schema
	}
	for _, f := range t.Fields {
		if f.Name == "kind" && len(f.Schema.Enum) == 1 && f.Schema.Enum[0].Value == t.Name {
			f.Schema.Enum = nil
		}
	}
}
