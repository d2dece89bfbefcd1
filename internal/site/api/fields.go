package api

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// String returns the schema's type as a reader knows it: "[]Container",
// "map[string]Quantity", "Cat | Dog".
func (s Schema) String() string {
	return s.Spell(func(leaf *Schema) string { return leaf.Type })
}

// Spell is String with each named or scalar type spelled by leaf, which may link it.
func (s *Schema) Spell(leaf func(*Schema) string) string {
	switch {
	case s.Elem != nil:
		elem := s.Elem.Spell(leaf)
		if len(s.Elem.Union) > 1 || s.Elem.Type == IntOrString {
			elem = "(" + elem + ")"
		}
		switch {
		case s.Type != "map":
			return "[]" + elem
		case s.Key != "":
			return "map[" + leaf(&Schema{Type: s.Key}) + "]" + elem
		}
		return "map[string]" + elem
	case len(s.Union) > 0:
		names := make([]string, len(s.Union))
		for i := range s.Union {
			names[i] = s.Union[i].Spell(leaf)
		}
		return strings.Join(names, " | ")
	}
	return leaf(s)
}

// IntOrString is the Schema.Type of a value that may be either.
const IntOrString = "int or string"

// Leaf returns the schema inside any lists and maps.
func (s *Schema) Leaf() *Schema {
	for s.Elem != nil {
		s = s.Elem
	}
	return s
}

// Refs yields the key of each type that the schema names.
func (s *Schema) Refs() iter.Seq[string] {
	return func(yield func(string) bool) { s.refs(yield) }
}

func (s *Schema) refs(yield func(string) bool) bool {
	s = s.Leaf()
	for i := range s.Union {
		if !s.Union[i].refs(yield) {
			return false
		}
	}
	return s.Ref == "" || yield(s.Ref)
}

// Fact returns the value of a constraint, or "".
func (s *Schema) Fact(name string) string {
	for _, f := range s.Facts {
		if f.Name == name {
			return f.Value
		}
	}
	return ""
}

// maxAliases bounds a chain of named values, which may be a circle.
const maxAliases = 8

// Target returns the named type of the field's value, inside any lists and maps, or nil.
func (f *Field) Target() *Type { return f.Owner.API.Type(f.Schema.Leaf().Ref) }

// Enum returns the values that the field allows: its own, those of its items,
// or those of its named type.
func (f *Field) Enum() []EnumValue { return f.Owner.API.Enum(&f.Schema) }

// Enum is Field.Enum for any schema of this version.
func (a *API) Enum(s *Schema) []EnumValue {
	enum, _ := a.findEnum(s)
	return enum
}

// EnumType returns the named type whose values Enum gives, or nil if they are the schema's own.
func (a *API) EnumType(s *Schema) *Type {
	_, t := a.findEnum(s)
	return t
}

func (a *API) findEnum(s *Schema) (enum []EnumValue, t *Type) {
	for range maxAliases {
		switch {
		case len(s.Enum) > 0:
			return s.Enum, t
		case s.Elem != nil:
			s = s.Elem
		default:
			if t = a.Type(s.Ref); t == nil || t.Schema == nil {
				return nil, nil
			}
			s = t.Schema
		}
	}
	return nil, nil
}

// Children returns the fields one level below: those of its inline object, or of its named type.
func (f *Field) Children() []*Field {
	if len(f.Fields) > 0 {
		return f.Fields
	}
	if t := f.Holder(); t != nil {
		return t.Fields
	}
	return nil
}

// Holder returns the named type that has the field's children, or nil. It is the
// Target, unless that is only a name for another type or for a list of them.
func (f *Field) Holder() *Type { return f.Owner.API.Holder(&f.Schema) }

// Holder is Field.Holder for any schema of this version.
func (a *API) Holder(s *Schema) *Type {
	t := a.Type(s.Leaf().Ref)
	for i := 0; t != nil && i < maxAliases; i++ {
		if len(t.Fields) > 0 {
			return t
		}
		if t.Schema == nil {
			break
		}
		t = t.API.Type(t.Schema.Leaf().Ref)
	}
	return nil
}

// AllFields yields the type's own fields and those of its inline objects, parents first.
func (t *Type) AllFields() iter.Seq[*Field] {
	return func(yield func(*Field) bool) { walk(t.Fields, yield) }
}

func walk(fields []*Field, yield func(*Field) bool) bool {
	for _, f := range fields {
		if !yield(f) || !walk(f.Fields, yield) {
			return false
		}
	}
	return true
}

// Field returns the type's own field with a Path, or nil.
func (t *Type) Field(path string) *Field {
	if fh := t.History.Field(path); fh != nil {
		return fh.In(t.API)
	}
	return nil
}

// Resolve follows a dotted path through inline objects and named types:
// "spec.containers.resources" of Pod is the field resources of Container. A name
// that matches in no other way may differ in case. It returns nil for an unknown path.
func (t *Type) Resolve(path string) *Field {
	if f := t.Field(path); f != nil {
		return f
	}
	var found *Field
	fields := t.Fields
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(fields, func(f *Field) bool { return f.Name == name })
		if i < 0 {
			i = slices.IndexFunc(fields, func(f *Field) bool { return strings.EqualFold(f.Name, name) })
		}
		if i < 0 {
			return nil
		}
		found = fields[i]
		fields = found.Children()
	}
	return found
}

// AllFacts returns the schema's facts, then those of its items or values under
// names such as "items.maxLength".
func (s *Schema) AllFacts() []Fact {
	facts, prefix := slices.Clip(s.Facts), ""
	for ; s.Elem != nil; s = s.Elem {
		if s.Type == "map" {
			prefix += "values."
		} else {
			prefix += "items."
		}
		for _, f := range s.Elem.Facts {
			facts = append(facts, Fact{prefix + f.Name, f.Value})
		}
	}
	return facts
}

// AllRules returns the schema's rules, then those of its items or values.
func (s *Schema) AllRules() []Rule {
	rules := slices.Clip(s.Rules)
	for ; s.Elem != nil; s = s.Elem {
		rules = append(rules, s.Elem.Rules...)
	}
	return rules
}

// Refs yields the key of each type that the type names, or merges by allOf.
func (t *Type) Refs() iter.Seq[string] {
	return func(yield func(string) bool) { exactRefs(cmp.Or(t.Schema, new(Schema)), t.Fields, yield) }
}

func exactRefs(s *Schema, fields []*Field, yield func(string) bool) bool {
	switch {
	case len(s.Terms) > 0:
		fields = nil
		for _, term := range s.Terms {
			fields = append(fields, term.Parts...)
		}
	case s.Elem != nil:
		return exactRefs(s.Elem, fields, yield)
	case !s.refs(yield):
		return false
	}
	return !slices.ContainsFunc(fields, func(f *Field) bool {
		return !exactRefs(&f.Schema, f.Fields, yield) || f.Detail != nil && f.Detail.Request != nil && !f.Detail.Request.refs(yield)
	})
}
