package compat

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
)

// part is a schema with the fields of the object that it is, or holds.
type part struct {
	*api.Schema
	fields []*api.Field
}

// value is what satisfies all of its parts. With none, it is anything.
type value []part

func valueOf(fields ...*api.Field) value {
	v := make(value, len(fields))
	for i, f := range fields {
		v[i] = part{&f.Schema, f.Fields}
	}
	return v
}

var plainObject = &api.Schema{Type: "object"}

func partOf(t *api.Type) part { return part{cmp.Or(t.Schema, plainObject), t.Fields} }

// types is a set of the types of JSON, less null.
type types uint8

const (
	texts types = 1 << iota
	integers
	fractions
	booleans
	objects
	arrays
	numbers  = integers | fractions
	scalars  = texts | numbers | booleans
	anything = scalars | objects | arrays
)

var typesByName = map[string]types{"": anything, "any": anything, "null": 0, "string": texts, "file": texts, "integer": integers, "number": numbers,
	"boolean": booleans, "object": objects, "map": objects, "array": arrays, api.IntOrString: integers | texts}

// view is a value in the one form that does not depend on how it was written.
type view struct {
	in     *api.API
	types  types
	opaque string      // the name of a type whose definition is not known
	refs   []*api.Type // named types that it must satisfy too, and that resolve has not merged yet
	merged []*api.Type // those that it has

	enum     []string // nil for any value
	noNull   bool     // a schema has a type that takes null, and an enum that does not
	facts    []api.Fact
	rules    []api.Rule
	other    []api.Fact
	about    []api.Fact // the descriptions of the enum's values
	mapping  []api.Fact // of a discriminator: each tag, with the name of its type
	fallback string     // its default

	names         []string // of the fields, in order
	fields        map[string][]*api.Field
	required      map[string]bool
	items, values value // of a list, and of the entries that are no fields
	choices       []api.Term
	terms         []api.Term
}

func newView(in *api.API, v value) *view {
	w := &view{in: in, types: anything}
	for _, p := range v {
		w.add(p)
	}
	return w
}

func (v *view) add(p part) {
	if len(p.Terms) > 0 {
		for _, term := range p.Terms {
			v.addTerm(term)
		}
		return
	}
	v.addType(p.Schema)
	v.facts, v.rules = append(v.facts, p.Facts...), append(v.rules, p.Rules...)
	for _, f := range p.Other {
		if tag, ok := strings.CutPrefix(f.Name, api.Mapping); ok {
			v.mapping = append(v.mapping, api.Fact{Name: tag, Value: f.Value})
		} else {
			v.other = append(v.other, f)
		}
	}
	if v.fallback = cmp.Or(v.fallback, p.Default); p.Format != "" {
		v.facts = append(v.facts, api.Fact{Name: "format", Value: p.Format})
	}
	if p.Example != "" {
		v.other = append(v.other, api.Fact{Name: "example", Value: p.Example})
	}
	if len(p.Enum) > 0 {
		v.restrict(p.Enum)
		v.noNull = v.noNull || p.Fact("nullable") != "" && !slices.ContainsFunc(p.Enum, func(e api.EnumValue) bool { return e.Value == "null" })
	}
	switch {
	case p.Elem == nil:
		for _, f := range p.fields {
			v.addField(f)
		}
	case p.Type == "map":
		v.values = append(v.values, part{p.Elem, p.fields})
	default:
		v.items = append(v.items, part{p.Elem, p.fields})
	}
}

func (v *view) addType(s *api.Schema) {
	set, known := typesByName[s.Type]
	switch t := v.in.Type(s.Ref); {
	case t != nil:
		if !slices.Contains(v.refs, t) && !slices.Contains(v.merged, t) {
			v.refs = append(v.refs, t)
		}
	case len(s.Union) > 0:
		set = 0
		for _, u := range s.Union {
			set |= cmp.Or(typesByName[u.Type], anything)
		}
		v.types &= set
	case known:
		if v.types &= set; s.Type == "null" {
			v.facts = append(v.facts, api.Fact{Name: "nullable", Value: "true"})
		} else if s.Type == "file" { // as OpenAPI 3 spells it
			v.facts = append(v.facts, api.Fact{Name: "format", Value: "binary"})
		}
	default:
		v.opaque = s.Type
	}
}

func (v *view) addField(f *api.Field) {
	if v.fields == nil {
		v.fields = map[string][]*api.Field{}
	}
	if v.fields[f.Name] == nil {
		v.names = append(v.names, f.Name)
	}
	if v.fields[f.Name] = append(slices.Clip(v.fields[f.Name]), f); f.Required {
		v.require(f.Name)
	}
}

func (v *view) require(name string) {
	if v.required == nil {
		v.required = map[string]bool{}
	}
	v.required[name] = true
}

func (v *view) addTerm(term api.Term) {
	isChoice := term.Keyword == "oneOf" || term.Keyword == "anyOf"
	switch {
	case term.Keyword == "allOf" || isChoice && len(term.Parts) == 1:
		for _, p := range slices.Backward(valueOf(term.Parts...)) { // the schema's own part, whose default wins, is the last
			v.add(p)
		}
	case isChoice:
		v.choices = append(v.choices, term)
	case term.Keyword == "required":
		v.require(term.Key)
	case term.Keyword == "false":
		v.types = 0
	case term.Keyword == "additionalProperties":
		v.values = append(v.values, valueOf(term.Parts...)...)
	case term.Keyword == "additionalItems":
		v.items = append(v.items, valueOf(term.Parts...)...)
	default:
		v.terms = append(v.terms, term)
	}
}

// restrict keeps the values that an enum has too. With no type given, they tell it.
func (v *view) restrict(enum []api.EnumValue) {
	values := make([]string, 0, len(enum))
	var implied types
	for _, e := range enum {
		n, err := strconv.ParseFloat(e.Value, 64)
		switch {
		case e.Value == "null":
			if v.types == anything {
				v.facts = append(v.facts, api.Fact{Name: "nullable", Value: "true"})
			}
			continue
		case err == nil && (v.types&texts == 0 || v.types == anything) && strings.ContainsAny(e.Value, ".eE"):
			e.Value = strconv.FormatFloat(n, 'f', -1, 64)
		}
		if e.Description != "" {
			v.about = append(v.about, api.Fact{Name: e.Value, Value: e.Description})
		}
		implied, values = implied|typeOfLiteral(e.Value), append(values, cmp.Or(e.Value, `""`))
	}
	if v.types == anything || v.types == numbers && implied == integers {
		v.types = implied
	}
	if v.types == booleans && slices.Contains(values, "true") && slices.Contains(values, "false") {
		return
	}
	if v.enum != nil {
		values = without(values, without(values, v.enum))
	}
	v.enum = append([]string{}, values...)
}

func typeOfLiteral(text string) types {
	_, err := strconv.ParseFloat(text, 64)
	switch {
	case err == nil && strings.Contains(text, "."):
		return numbers
	case err == nil:
		return integers
	case text == "true" || text == "false":
		return booleans
	case strings.HasPrefix(text, "{"):
		return objects
	case strings.HasPrefix(text, "["):
		return arrays
	}
	return texts
}

// resolved returns the view with its named types merged in.
func (v *view) resolved() *view {
	if len(v.refs) == 0 {
		return v
	}
	v = v.clone()
	for len(v.refs) > 0 {
		t := v.refs[0]
		v.refs, v.merged = v.refs[1:], append(v.merged, t)
		v.add(partOf(t))
	}
	return v
}

// clone returns a copy that may be added to.
func (v *view) clone() *view {
	c := *v
	c.refs, c.merged, c.names = slices.Clip(c.refs), slices.Clip(c.merged), slices.Clip(c.names)
	c.facts, c.rules, c.other = slices.Clip(c.facts), slices.Clip(c.rules), slices.Clip(c.other)
	c.items, c.values, c.choices, c.terms = slices.Clip(c.items), slices.Clip(c.values), slices.Clip(c.choices), slices.Clip(c.terms)
	c.about, c.mapping = slices.Clip(c.about), slices.Clip(c.mapping)
	c.fields, c.required = maps.Clone(c.fields), maps.Clone(c.required)
	return &c
}

// link returns the named type that the view is, if it adds no structure to it.
func (v *view) link() *api.Type {
	if len(v.refs) != 1 || len(v.names)+len(v.required)+len(v.items)+len(v.values)+len(v.choices)+len(v.terms) > 0 {
		return nil
	}
	return v.refs[0]
}

// beside returns a link with the limits of a named type too, so that only what it adds to them counts.
func (v *view) beside(t *view) *view {
	v = v.clone()
	v.types, v.facts = v.types&t.types, append(v.facts, t.facts...)
	if v.enum == nil {
		v.enum = t.enum
	} else if t.enum != nil {
		v.enum = append([]string{}, without(v.enum, without(v.enum, t.enum))...)
	}
	return v
}

// all returns each value that the view has for a fact.
func (v *view) all(name string) (values []string) {
	for _, f := range v.facts {
		if f.Name == name {
			values = append(values, f.Value)
		}
	}
	return values
}

// fact returns the first value of a fact, or "".
func (v *view) fact(name string) string { return (&api.Schema{Facts: v.facts}).Fact(name) }

func (v *view) takesNull() bool {
	return v.fact("nullable") != "" || v.types == anything && v.opaque == "" && len(v.refs)+len(v.choices) == 0
}

// field returns the view of a field, or nil.
func (v *view) field(name string) *view {
	if v.fields[name] == nil {
		return nil
	}
	return newView(v.in, valueOf(v.fields[name]...)).resolved()
}

// String spells the view as a type, with what tells it from others of that type.
func (v *view) String() string {
	if named := slices.Concat(v.refs, v.merged); len(named) > 0 {
		return named[0].Name
	}
	const most = 6
	var tags, names []string
	for _, name := range v.names {
		if enum := v.field(name).enum; len(enum) == 1 {
			tags = append(tags, name+": "+enum[0])
		} else {
			names = append(names, name)
		}
	}
	details := slices.Concat(tags, names, v.enum, without(factLines(v.facts), []string{"nullable: true"}))
	for _, name := range without(slices.Sorted(maps.Keys(v.required)), v.names) {
		details = append(details, "requires "+name)
	}
	if len(details) > most {
		details = append(details[:most], "…")
	}
	name := cmp.Or(v.opaque, v.types.String())
	if len(details) == 0 {
		return name
	}
	return name + " {" + strings.Join(details, ", ") + "}"
}

func (t types) String() string {
	if t == anything {
		return "any"
	}
	var names []string
	for _, name := range []string{"string", "number", "integer", "boolean", "object", "array"} {
		if set := typesByName[name]; t&set == set {
			t, names = t&^set, append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, " | "), "nothing")
}
