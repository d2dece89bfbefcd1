// Package schema reads the JSON Schema of OpenAPI files and CRDs into the API model.
package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/xstrings"
)

// The limits on what references may copy into a schema. A reference to a named
// type is a link and copies nothing, unless allOf merges that type with another.
const (
	MaxRefDepth    = 32       // references inside one another
	MaxCopied      = 200_000  // schemas copied through references, for one API version
	MaxCopiedBytes = 32 << 20 // of source text, likewise
)

// Target is what a $ref leads to.
type Target struct {
	Value tree.Value // Missing if the reference leads nowhere
	Type  *api.Type  // nil unless the value is a named type; only its name need be set yet
}

// Reader reads the schemas of one API version.
type Reader struct {
	// Resolve follows the value of a $ref, and reports one that leads nowhere.
	Resolve func(ref tree.Value) Target
	// Follow is Resolve for a reference to what is no schema. It may be nil.
	Follow   func(ref tree.Value) tree.Value
	Problems *diag.List
	// SkipZeroDefaults drops the defaults that Kubernetes' generator writes for
	// every Go field that is no pointer: {}, "", 0 and false.
	SkipZeroDefaults bool
	// Prunes says that an object keeps no entries beside its fields unless it says so, as in a CRD.
	Prunes bool

	copying             []tree.Value
	copied, copiedBytes int
	refused             bool
}

// Shape is a schema with what the model keeps beside it.
type Shape struct {
	api.Schema
	Fields      []*api.Field
	Description string
	Deprecated  bool

	required []string
}

// Type fills in a type from its schema.
func (r *Reader) Type(t *api.Type, v tree.Value) {
	r.copying = append(r.copying[:0], v)
	s := r.Read(v)
	r.copying = r.copying[:0]
	t.Description, t.Fields, t.Schema = s.Description, s.Fields, &s.Schema
	t.Deprecated = t.Deprecated || s.Deprecated || api.SaysDeprecated(t.Name, s.Description)
	if s.Type != "object" || len(s.Union) > 0 {
		t.Form = api.Value
	}
}

// Read reads one schema.
func (r *Reader) Read(v tree.Value) Shape {
	s := r.read(v)
	if s.Type == "" && len(s.Union) == 0 {
		s.Type = "any"
	}
	return s
}

// keywords are the parts of a schema that hold other schemas.
type keywords struct {
	ref, properties, items, values, allOf, oneOf, anyOf tree.Value

	rare bool // there are others, which readTerms knows
}

// read leaves the type open, since allOf may yet give it.
func (r *Reader) read(v tree.Value) (s Shape) {
	if len(r.copying) > 1 {
		r.copied++
	}
	if v.Kind() == tree.Literal && !v.True() {
		s.Terms = []api.Term{{Keyword: "false"}}
	}
	var k keywords
	for key, value := range v.Pairs() {
		if !k.take(key, value) {
			r.readKeyword(&s, key, value, v)
		}
	}
	s.dropIdle(&k)
	r.readFields(&s, k.properties)
	terms := append(r.readElem(&s, &k), s.require()...)
	if s.Format == "int-or-string" || s.Type == api.IntOrString {
		s.Type, s.Format, s.Union = api.IntOrString, "", nil
	}
	if s.Type == "" && len(s.Enum) > 0 && len(s.Union) == 0 {
		s.Type = enumType(v)
	}
	if !r.readLink(&s, &k) || len(terms) > 0 || k.rare || !k.oneOf.Empty() || !k.anyOf.Empty() {
		r.readComposed(&s, &k, v, terms)
	}
	sortFacts(s.Facts)
	return s
}

func (k *keywords) take(key, value tree.Value) bool {
	switch string(key.Bytes()) {
	case "$ref", "$dynamicRef", "$recursiveRef":
		k.ref = value
	case "properties":
		k.properties = value
	case "items":
		if value.Kind() == tree.List {
			k.rare = true
		} else {
			k.items = value
		}
	case "additionalProperties":
		k.values = value
	case "allOf":
		k.allOf = value
	case "oneOf":
		k.oneOf = value
	case "anyOf":
		k.anyOf = value
	case "not", "if", "then", "else", "contains", "propertyNames", "contentSchema", "unevaluatedProperties", "unevaluatedItems",
		"prefixItems", "additionalItems", "patternProperties", "dependentSchemas", "dependentRequired", "dependencies":
		k.rare = true
	default:
		return false
	}
	return true
}

// require marks the required fields, and returns a term for each name that is no field.
func (s *Shape) require() (terms []api.Term) {
	if len(s.required) == 0 {
		return nil
	}
	missing := make(map[string]bool, len(s.required))
	for _, name := range s.required {
		missing[name] = true
	}
	for _, f := range s.Fields {
		f.Required = f.Required || missing[f.Name]
		delete(missing, f.Name)
	}
	for _, name := range s.required {
		if missing[name] {
			terms = append(terms, api.Term{Keyword: "required", Key: name})
		}
	}
	return terms
}

func (r *Reader) readFields(s *Shape, properties tree.Value) {
	if properties.Kind() != tree.Map {
		return
	}
	if s.Type == "" {
		s.Type = "object"
	}
	n := properties.Len()
	fields := make([]api.Field, n)
	s.Fields = make([]*api.Field, 0, n)
	for key, value := range properties.Pairs() {
		// OpenAPI does not allow a reference to a list of properties, but its bundlers do.
		if value.Kind() == tree.String && key.Is("$ref") && r.Follow != nil {
			s.Fields = append(s.Fields, r.copy(value, r.Follow(value), r.readProperties).Fields...)
			continue
		}
		p, f := r.Read(value), &fields[0]
		fields = fields[1:]
		*f = api.Field{Name: key.Text(), Description: p.Description, Schema: p.Schema, Fields: p.Fields}
		f.Deprecated = p.Deprecated || api.SaysDeprecated(f.Name, p.Description)
		s.Fields = append(s.Fields, f)
	}
	if joined := joinFields(s.Fields); len(joined) < len(s.Fields) {
		s.Fields = joined
		WarnOfRepeats(properties, "the field", "the two are read as one", r.Problems)
	}
}

// WarnOfRepeats reports each key that a map has twice, which JSON and YAML forbid.
func WarnOfRepeats(m tree.Value, noun, outcome string, problems *diag.List) {
	first := map[string]tree.Value{}
	for key := range m.Pairs() {
		if earlier, ok := first[key.Text()]; ok {
			problems.Warn(key.Pos(), fmt.Sprintf("%s %q is defined twice, first at line %d, and %s", noun, key.Text(), earlier.Pos().Line, outcome), "remove or rename one")
		} else {
			first[key.Text()] = key
		}
	}
}

func (r *Reader) readProperties(properties tree.Value) (s Shape) {
	r.readFields(&s, properties)
	return s
}

// dropIdle takes out the keywords for parts that the stated type does not have, or that its items leave no room for, and keeps them for comparing.
func (s *Shape) dropIdle(k *keywords) {
	drop := func(name string, v *tree.Value) {
		if v.Exists() {
			s.Other, *v = append(s.Other, api.Fact{Name: name, Value: Abridged(*v)}), tree.Value{}
		}
	}
	if s.Type != "" && s.Type != "array" {
		drop("items", &k.items)
	}
	if k.items.Exists() || s.Type == "array" {
		drop("properties", &k.properties)
	}
	if k.items.Exists() || s.Type != "" && s.Type != "object" {
		drop("additionalProperties", &k.values)
	}
}

// readElem reads the items of a list or the values of a map. Beside fields, those values are a term.
func (r *Reader) readElem(s *Shape, k *keywords) []api.Term {
	switch {
	case k.items.Exists() || s.Type == "array":
		s.hold("array", r.Read(k.items))
	case (k.values.Kind() == tree.Map || r.Prunes && k.values.True()) && len(s.Fields) == 0:
		s.hold("map", r.Read(k.values))
	case k.values.Kind() == tree.Map:
		values := r.Read(k.values)
		s.addFact("additionalProperties", values.String())
		return []api.Term{newTerm("additionalProperties", "", values)}
	case k.values.Is("false"):
		s.addFact("additionalProperties", "false")
	}
	return nil
}

// hold makes s a list or a map of elem.
func (s *Shape) hold(container string, elem Shape) {
	if s.Description == "" {
		s.Description, elem.Description = elem.Description, ""
	}
	s.Type, s.Elem, s.Fields = container, new(elem.Alone()), elem.Fields
}

// Alone returns the schema for a place that has no room for its description and deprecation, which are kept for comparing.
func (s Shape) Alone() api.Schema {
	if s.Description != "" {
		s.Other = append(slices.Clip(s.Other), api.Fact{Name: api.Aside, Value: xstrings.OneLine(s.Description)})
	}
	if s.Deprecated {
		s.Other = append(slices.Clip(s.Other), api.Fact{Name: "deprecated", Value: "true"})
	}
	return s.Schema
}

// Name returns the name that a reference ends in: "Pet" for both
// "#/definitions/acme.Pet" and "models/Pet.yaml".
func Name(ref string) string {
	file, pointer, _ := strings.Cut(ref, "#")
	if pointer = strings.Trim(pointer, "/"); pointer != "" {
		return cmp.Or(pointer[strings.LastIndexAny(pointer, "/.")+1:], "any")
	}
	name, _, _ := strings.Cut(file[strings.LastIndexAny(file, `/\`)+1:], ".")
	return cmp.Or(name, "any")
}
