// Package jsonschema reads JSON Schema, draft 4 to 2020-12: bundles of
// definitions, and single schemas such as a Helm chart's values.schema.json.
package jsonschema

import (
	"cmp"
	"path"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format/helm"
	"almanac/internal/site/api/format/openapi"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/kubernetes"
)

// Declared reports whether a document says that it is a JSON Schema. Any other
// $schema names the schema that the document follows.
func Declared(root tree.Value) bool {
	return strings.Contains(root.Get("$schema").Text(), "json-schema.org/")
}

// Detect reports whether a document is a JSON Schema, by its word or its shape.
func Detect(root tree.Value) bool {
	if Declared(root) || root.Get("type").Is("object") && root.Get("properties").Kind() == tree.Map {
		return true
	}
	return !root.Get("$schema").Exists() &&
		(holdsSchemas(root.Get("definitions")) || holdsSchemas(root.Get("$defs")) || holdsSchemas(root.Get("properties")))
}

// holdsSchemas reports whether a value maps names to schemas.
func holdsSchemas(v tree.Value) (holds bool) {
	for _, member := range v.Pairs() {
		if member.Kind() != tree.Map && member.Kind() != tree.Literal {
			return false
		}
		holds = holds || describesValue(member)
	}
	return holds
}

// describesValue tells a schema from a document that only holds definitions.
func describesValue(v tree.Value) bool {
	for key, value := range v.Pairs() {
		switch string(key.Bytes()) {
		case "type":
			if !value.Is("object") || !v.Get("definitions").Exists() && !v.Get("$defs").Exists() {
				return true
			}
		case "properties", "patternProperties", "additionalProperties", "items", "prefixItems", "$ref", "allOf", "anyOf", "oneOf", "enum", "const":
			return true
		}
	}
	return false
}

// Read reads the documents of one version as one API.
func Read(documents []tree.Value, shared *openapi.Shared, problems *diag.List) *api.API {
	schemas := make([]openapi.Schema, len(documents))
	for i, root := range documents {
		if schemas[i].Root = root; describesValue(root) {
			schemas[i].Name, schemas[i].Package = rootName(root), helm.Chart(root.File())
		}
	}
	out := openapi.ReadSchemas(schemas, identify(documents).locate, shared, problems)
	for _, t := range out.Types {
		kubernetes.AsServed(t)
	}
	return out
}

// rootName names a schema after its file, which changes less often than its title.
func rootName(root tree.Value) string {
	f := root.File()
	name := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	if number := strings.TrimPrefix(f.Version.String(), "v"); f.Version.IsNumbered() {
		name = strings.NewReplacer("v"+number, "", number, "").Replace(name)
	}
	name = strings.Trim(strings.TrimSuffix(strings.Trim(name, "-_."), "schema"), "-_.")
	if title := root.Get("title").Text(); name == "" && !strings.ContainsAny(title, " /") {
		name = title
	}
	return cmp.Or(name, "schema")
}
