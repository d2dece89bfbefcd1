package schema

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
)

// readChoice reads oneOf or anyOf, which says either which fields must be set or which
// types are allowed. It returns the term for what a fact cannot say.
func (r *Reader) readChoice(s, own *Shape, keyword string, list tree.Value) []api.Term {
	if list.Empty() {
		return nil
	}
	values := slices.Collect(list.Items())
	if words := requiredChoice(keyword, values); words != "" {
		if s.addFact(keyword, words); !slices.ContainsFunc(values, saysMoreThanRequired) {
			own.addFact(keyword, words)
			return nil
		}
	}
	var options []Shape
	for _, value := range values {
		option := r.read(value)
		if option.Type == "null" || value.Get("type").Kind() == tree.Null || value.Len() == 1 && value.Get("nullable").True() {
			s.addFact("nullable", "true")
			own.addFact("nullable", "true")
			continue
		}
		if len(option.Enum) == 1 {
			option.Enum[0].Description = cmp.Or(option.Enum[0].Description, option.Description, value.Get("title").Text())
		}
		options = append(options, option)
	}
	if s.unite(options); len(options) == 0 {
		return nil
	}
	return []api.Term{newTerm(keyword, "", options...)}
}

// saysMoreThanRequired reports whether an option does more than require fields, or forbid a list of them.
func saysMoreThanRequired(option tree.Value) bool {
	return option.Len() != 1 || !option.Get("required").Exists() && !option.Get("not").Get("anyOf").Exists()
}

// requiredChoice words a choice in which each option requires some fields. An
// option that only forbids them makes the choice optional.
func requiredChoice(keyword string, options []tree.Value) string {
	words := "exactly one of "
	if keyword == "anyOf" {
		words = "at least one of "
	}
	var choices []string
	for _, option := range options {
		switch required := option.Get("required"); {
		case !required.Empty():
			choices = append(choices, strings.Join(required.Texts(), " + "))
		case option.Get("not").Exists() && keyword == "oneOf":
			words = "at most one of "
		default:
			return ""
		}
	}
	if len(choices) < 2 {
		return ""
	}
	return words + strings.Join(choices, ", ")
}

// unite sums up options for a reader. Their types become the union of s, their
// constants its enum, and the fields of inline ones its optional fields.
func (s *Shape) unite(options []Shape) {
	var union []api.Schema
	var enum []api.EnumValue
	var fields []*api.Field
	closed := true
	seen, hasValue, hasField := map[[2]string]int{}, map[string]bool{}, map[string]bool{}
	for _, f := range s.Fields {
		hasField[f.Name] = true
	}
	for _, option := range options {
		closed = closed && len(option.Enum) > 0
		for _, v := range option.Enum {
			if !hasValue[v.Value] {
				hasValue[v.Value], enum = true, append(enum, v)
			}
		}
		for _, f := range option.Fields {
			if !hasField[f.Name] { // what an option says of a field that s has holds only for that option
				fields = append(fields, new(*f))
				fields[len(fields)-1].Required = false
			}
		}
		alternatives := option.Union
		if option.Type != "" {
			alternatives = []api.Schema{option.Schema}
		}
		for _, a := range alternatives {
			id := [2]string{a.String(), a.Leaf().Ref}
			if i, ok := seen[id]; ok { // only what both say holds for the type
				union[i].Facts = slices.DeleteFunc(slices.Clone(union[i].Facts), func(f api.Fact) bool { return !slices.Contains(a.Facts, f) })
			} else {
				seen[id], a.Enum = len(union), nil
				union = append(union, a)
			}
		}
	}
	s.Fields = append(s.Fields, join(fields, uniteFields)...)
	if closed && len(s.Enum) == 0 {
		s.Enum = enum
	}
	if len(union) > 0 && (s.Type == "" || s.Type == "object" && slices.ContainsFunc(union, func(a api.Schema) bool { return a.Ref != "" })) {
		s.Type, s.Union = "", union
		s.simplifyUnion()
	}
}

// uniteFields makes first stand for a field that two options have.
func uniteFields(first, f *api.Field) {
	var both Shape
	both.unite([]Shape{{Schema: first.Schema, Fields: first.Fields}, {Schema: f.Schema, Fields: f.Fields}})
	first.Schema, first.Fields, first.Description = both.Schema, both.Fields, cmp.Or(first.Description, f.Description)
	first.Deprecated = first.Deprecated && f.Deprecated
}

func (s *Shape) simplifyUnion() {
	switch u := s.Union; {
	case len(u) == 1:
		s.Union = nil
		s.merge(Shape{Schema: u[0]})
	case len(u) == 2 && (u[0].Type == "integer" && u[1].Type == "string" || u[0].Type == "string" && u[1].Type == "integer"):
		s.Type, s.Union = api.IntOrString, nil
	}
}
