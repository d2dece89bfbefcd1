// Package schema reads the JSON Schema of OpenAPI files and CRDs into the API model.
package schema

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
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
	s.Fields = joinFields(s.Fields)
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
}

func (r *Reader) readProperties(properties tree.Value) (s Shape) {
	r.readFields(&s, properties)
	return s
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
