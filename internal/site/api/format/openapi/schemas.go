package openapi

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
)

// Schema is a document that has schemas and nothing else of OpenAPI.
type Schema struct {
	Root tree.Value
	Name string // of the type that the root is; empty if it only holds definitions
	// Package, if set, has the root as its only type. The definitions are copied to
	// where they are used, as people know a chart's values: as one tree.
	Package string
}

// Locator returns the schema that a $ref names by an identifier, and the JSON
// pointer to follow from there. The schema is Missing if the $ref names none.
type Locator func(ref tree.Value) (schema tree.Value, pointer string)

// ReadSchemas reads the schemas of one version. They are named and linked as
// those of an OpenAPI document are, so that a type is the same in both.
func ReadSchemas(schemas []Schema, locate Locator, shared *Shared, problems *diag.List) *api.API {
	documents := make([]tree.Value, len(schemas))
	for i, s := range schemas {
		documents[i] = s.Root
	}
	r := newReader(documents, shared, problems)
	r.locate, r.packages = locate, map[string]string{}
	for _, s := range schemas {
		if r.packages[fileID(s.Root.File())] = s.Package; s.Name != "" {
			r.define(s.Name, s.Root)
		}
	}
	r.nameDefinitions(slices.DeleteFunc(documents, r.isOneTree))
	r.readQueue()
	r.markKinds()
	return r.out
}

func (r *reader) isOneTree(v tree.Value) bool {
	return len(r.packages) > 0 && r.packages[fileID(v.File())] != ""
}

// identified returns what a $ref names by an identifier, or a Missing value.
func (r *reader) identified(ref tree.Value) tree.Value {
	if r.locate == nil {
		return tree.Value{}
	}
	value, pointer := r.locate(ref)
	for _, step := range pointerSteps(pointer) {
		value = value.Lookup(step)
	}
	return value
}
