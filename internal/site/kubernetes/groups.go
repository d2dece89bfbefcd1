package kubernetes

import (
	"strings"

	"almanac/internal/site/api"
)

// Package is where a Go or protobuf package's types stand in the reference.
type Package struct{ Path, Group, Version string }

// InGroup returns the package of a group's version. The group with no name is "core".
func InGroup(group, version string) Package {
	if group == "" {
		group = "core"
	}
	if group == "meta.k8s.io" { // it serves nothing, and OpenAPI knows it by its folder
		group = "meta"
	}
	return Package{group + "/" + version, group, version}
}

// NewType returns a type in the package.
func (p Package) NewType(id, name string) *api.Type {
	return &api.Type{ID: id, Name: name, Package: p.Path, Group: p.Group, GroupVer: p.Version}
}

// groupsByFolder are the groups of Kubernetes itself that are not their folder's name plus ".k8s.io".
var groupsByFolder = map[string]string{"core": "core", "apps": "apps", "autoscaling": "autoscaling", "batch": "batch",
	"extensions": "extensions", "policy": "policy", "rbac": "rbac.authorization.k8s.io",
	"flowcontrol": "flowcontrol.apiserver.k8s.io", "apiserverinternal": "internal.apiserver.k8s.io"}

// BuiltIn returns the package for an import path of Kubernetes itself, such as "k8s.io/api/rbac/v1".
func BuiltIn(importPath string) (Package, bool) {
	parts := strings.Split(importPath, "/")
	if len(parts) < 4 || parts[0] != "k8s.io" {
		return Package{}, false
	}
	folder, last := parts[len(parts)-2], parts[len(parts)-1]
	switch {
	case !api.IsGroupVersion(last):
		return Package{Path: last}, parts[1] == "apimachinery"
	case groupsByFolder[folder] != "" && parts[1] == "api":
		return InGroup(groupsByFolder[folder], last), true
	}
	return InGroup(folder+".k8s.io", last), parts[1] == "api" || parts[1] == "apimachinery" || parts[1] == "apiextensions-apiserver" || parts[1] == "kube-aggregator"
}

// IsOwnAPI reports whether an import path is that of one of Kubernetes' own groups.
func IsOwnAPI(importPath string) bool { return strings.HasPrefix(importPath, "k8s.io/api/") }

// MayHaveKinds reports whether a group serves resources. That of ObjectMeta does not.
func MayHaveKinds(group string) bool { return group != "" && group != "meta" }

// IsGroupPath reports whether an operation's path belongs to a group of a server.
func IsGroupPath(path string) bool { return strings.HasPrefix(path, "/apis/") }

// FromDotted is BuiltIn for a protobuf package, "k8s.io.api.rbac.v1", or OpenAPI's "io.k8s.api.rbac.v1".
func FromDotted(name string) (Package, bool) {
	rest, ok := strings.CutPrefix(name, "k8s.io.")
	if !ok {
		if rest, ok = strings.CutPrefix(name, "io.k8s."); !ok {
			return Package{}, false
		}
	}
	return BuiltIn("k8s.io/" + strings.NewReplacer(".", "/", "_", "-").Replace(rest))
}

// Owner returns the domain of the project that has an API group. Under k8s.io, many projects do.
func Owner(group string) string {
	labels, keep := strings.Split(group, "."), 2
	if strings.HasSuffix(group, "k8s.io") {
		keep = 3
	}
	return strings.Join(labels[max(0, len(labels)-keep):], ".")
}
