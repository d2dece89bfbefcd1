// Package schema reads the JSON Schema of OpenAPI files and CRDs into the API model.
package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
)

// The limits on what references may copy into a schema. A reference to a named
// type is a link and copies nothing, unless allOf merges that type with another.
const (
	MaxRefDepth = 32      // references inside one another
	MaxCopied   = 200_000 // schemas copied through references, for one API version
)

// Target is what a $ref leads to.
type Target struct {
	Value tree.Value // Missing if the reference leads nowhere
	Type  *api.Type  // nil unless the value is a named type; only its name need be set yet
}

// Reader reads the schemas of one API version.
type Reader struct {
	// Resolve follows the value of a $ref, and reports one that leads nowhere.
	Resolve  func(ref tree.Value) Target
	Problems *diag.List
	// SkipZeroDefaults drops the defaults that Kubernetes' generator writes for
	// every Go field that is no pointer: {}, "", 0 and false.
	SkipZeroDefaults bool

	copying []tree.Value
	copied  int
	refused bool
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
	if len(s.required) > 0 {
		required := make(map[string]bool, len(s.required))
		for _, name := range s.required {
			required[name] = true
		}
		for _, f := range s.Fields {
			f.Required = f.Required || required[f.Name]
		}
	}
	if s.Type == "" && len(s.Union) == 0 {
		s.Type = "any"
	}
	return s
}

// keywords are the parts of a schema that hold other schemas.
type keywords struct {
	ref, properties, items, tuple, values, allOf, oneOf, anyOf tree.Value
}

// read leaves open what allOf may yet add to: the type, and which fields are required.
func (r *Reader) read(v tree.Value) (s Shape) {
	if len(r.copying) > 1 {
		r.copied++
	}
	var k keywords
	for key, value := range v.Pairs() {
		if !k.take(key, value) {
			r.readKeyword(&s, key, value, v)
		}
	}
	r.readFields(&s, k.properties)
	r.readElem(&s, &k)
	if k.ref.Exists() || k.allOf.Exists() {
		r.readAllOf(&s, &k)
	}
	r.readChoice(&s, "oneOf", k.oneOf)
	r.readChoice(&s, "anyOf", k.anyOf)
	if s.Format == "int-or-string" || s.Type == api.IntOrString {
		s.Type, s.Format, s.Union = api.IntOrString, "", nil
	}
	if s.Type == "" && len(s.Enum) > 0 && len(s.Union) == 0 {
		s.Type = enumType(v)
	}
	sortFacts(s.Facts)
	return s
}

func (k *keywords) take(key, value tree.Value) bool {
	switch string(key.Bytes()) {
	case "$ref":
		k.ref = value
	case "properties":
		k.properties = value
	case "items":
		k.items = value
	case "prefixItems":
		k.tuple = value
	case "additionalProperties":
		k.values = value
	case "patternProperties":
		for _, first := range value.Pairs() {
			k.values = cmp.Or(k.values, first)
		}
	case "allOf":
		k.allOf = value
	case "oneOf":
		k.oneOf = value
	case "anyOf":
		k.anyOf = value
	default:
		return false
	}
	return true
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
		p, f := r.Read(value), &fields[len(s.Fields)]
		*f = api.Field{Name: key.Text(), Description: p.Description, Schema: p.Schema, Fields: p.Fields}
		f.Deprecated = p.Deprecated || api.SaysDeprecated(f.Name, p.Description)
		s.Fields = append(s.Fields, f)
	}
}

func (r *Reader) readElem(s *Shape, k *keywords) {
	var elem Shape
	switch {
	case k.items.Kind() == tree.List || k.tuple.Exists():
		r.readUnion(&elem, slices.Collect(cmp.Or(k.tuple, k.items).Items()))
		s.Type, elem.Type = "array", cmp.Or(elem.Type, anyUnless(elem.Union))
	case k.items.Exists() || s.Type == "array":
		s.Type, elem = "array", r.Read(k.items)
	case k.values.Kind() == tree.Map && len(s.Fields) == 0:
		s.Type, elem = "map", r.Read(k.values)
	case k.values.Kind() == tree.Map:
		s.addFact("additionalProperties", r.Read(k.values).String())
		return
	case k.values.Is("false"):
		s.addFact("additionalProperties", "false")
		return
	default:
		return
	}
	s.Elem, s.Fields = new(elem.Schema), elem.Fields
	s.Description = cmp.Or(s.Description, elem.Description)
}

func anyUnless(union []api.Schema) string {
	if len(union) > 0 {
		return ""
	}
	return "any"
}

// readAllOf merges what $ref and allOf add to a schema. A named type with no
// fields beside it stays a link, which is how OpenAPI 3.0 describes a reference.
func (r *Reader) readAllOf(s *Shape, k *keywords) {
	var refs []tree.Value
	var parts []Shape
	if k.ref.Exists() {
		refs = append(refs, k.ref)
	}
	structural := len(s.Fields) > 0
	for part := range k.allOf.Items() {
		if ref := part.Get("$ref"); ref.Exists() {
			refs = append(refs, ref)
			continue
		}
		parts = append(parts, r.read(part))
		structural = structural || len(parts[len(parts)-1].Fields) > 0
	}
	own := s.Fields
	s.Fields = nil
	for _, ref := range refs {
		switch target := r.Resolve(ref); {
		case target.Type != nil && len(refs) == 1 && !structural:
			s.Type, s.Ref, s.Elem = target.Type.Name, target.Type.Key(), nil
		case target.Value.Exists():
			copied := r.copy(ref, target.Value)
			if target.Type != nil {
				copied.Description, copied.Deprecated = "", false // they are about the other type
			}
			s.merge(copied)
		case s.Type == "" && len(refs) == 1 && !structural:
			s.Type = Name(ref.Text())
		}
	}
	for _, part := range parts {
		s.merge(part)
	}
	s.merge(Shape{Fields: own})
}

// copy reads the target of a reference in the reference's place.
func (r *Reader) copy(ref, target tree.Value) Shape {
	switch {
	case slices.Contains(r.copying, target):
		return Shape{Schema: api.Schema{Type: "object"}}
	case len(r.copying) > MaxRefDepth:
		r.Problems.Warn(ref.Pos(), "references nest more than "+strconv.Itoa(MaxRefDepth)+" deep here, so the rest is left out",
			"refer to a named schema, without allOf")
		return Shape{}
	case r.copied > MaxCopied:
		if !r.refused {
			r.refused = true
			r.Problems.Error(ref.Pos(), "references copy more than "+strconv.Itoa(MaxCopied)+" schemas into this API",
				"refer to named schemas, which are linked and not copied")
		}
		return Shape{}
	}
	depth := len(r.copying)
	if depth == 0 {
		r.copying = append(r.copying, tree.Value{})
	}
	r.copying = append(r.copying, target)
	defer func() { r.copying = r.copying[:depth] }()
	return r.read(target)
}

// merge adds what s does not say itself. A field of both keeps its place, and what other says of it wins.
func (s *Shape) merge(other Shape) {
	if s.Type == "" || s.Type == "array" && s.Elem != nil && s.Elem.Type == "any" && other.Elem != nil {
		s.Type, s.Ref, s.Elem = other.Type, other.Ref, other.Elem
	}
	s.Format, s.Default = cmp.Or(s.Format, other.Format), cmp.Or(s.Default, other.Default)
	s.Description, s.Deprecated = cmp.Or(s.Description, other.Description), s.Deprecated || other.Deprecated
	if len(s.Union) == 0 {
		s.Union = other.Union
	}
	if len(s.Enum) == 0 {
		s.Enum = other.Enum
	}
	for _, f := range other.Facts {
		s.addFact(f.Name, f.Value)
	}
	s.Rules, s.required = append(s.Rules, other.Rules...), append(s.required, other.required...)
	s.mergeFields(other.Fields)
}

func (s *Shape) mergeFields(fields []*api.Field) {
	if len(s.Fields) == 0 || len(fields) == 0 {
		s.Fields = append(s.Fields, fields...)
		return
	}
	byName := make(map[string]*api.Field, len(s.Fields))
	for _, f := range s.Fields {
		byName[f.Name] = f
	}
	for _, f := range fields {
		first := byName[f.Name]
		if first == nil {
			s.Fields = append(s.Fields, f)
			continue
		}
		both := Shape{Schema: f.Schema, Description: f.Description, Fields: first.Fields}
		if both.Type == "any" {
			both.Type = ""
		}
		both.merge(Shape{Schema: first.Schema, Description: first.Description, Fields: f.Fields})
		sortFacts(both.Facts)
		first.Schema, first.Description, first.Fields = both.Schema, both.Description, both.Fields
		first.Deprecated = first.Deprecated || f.Deprecated
	}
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
