package kubernetes

import (
	"strings"

	"almanac/internal/site/api"
)

// idPrefix starts the names of Kubernetes' own types in its OpenAPI files.
const idPrefix = "io.k8s."

// KindExtension is the keyword that makes a schema a kind.
const KindExtension = "x-kubernetes-group-version-kind"

// AsServed spells one of Kubernetes' types as its servers do. The JSON Schemas that are
// made from their OpenAPI files give Quantity a union, and each kind an enum of its own name.
func AsServed(t *api.Type) {
	if !strings.HasPrefix(t.ID, idPrefix) {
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

// Owner returns the domain of the project that has an API group. Under k8s.io, many projects do.
func Owner(group string) string {
	labels, keep := strings.Split(group, "."), 2
	if strings.HasSuffix(group, "k8s.io") {
		keep = 3
	}
	return strings.Join(labels[max(0, len(labels)-keep):], ".")
}
