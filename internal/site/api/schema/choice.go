package schema

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
)

// readChoice reads oneOf or anyOf, which says either which fields must be set or which types are allowed.
func (r *Reader) readChoice(s *Shape, keyword string, list tree.Value) {
	if list.Empty() {
		return
	}
	options := slices.Collect(list.Items())
	if words := requiredChoice(keyword, options); words != "" {
		s.addFact(keyword, words)
	}
	r.readUnion(s, options)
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

// readUnion adds the types that the options allow. The fields of inline options
// become optional fields of s, and options that are constants become its enum.
func (r *Reader) readUnion(s *Shape, options []tree.Value) {
	var union []api.Schema
	var enum []api.EnumValue
	closed := true
	seen, has := map[[2]string]bool{}, map[string]bool{}
	for _, f := range s.Fields {
		has[f.Name] = true
	}
	for _, value := range options {
		option := r.read(value)
		if option.Type == "null" || value.Get("type").Kind() == tree.Null {
			s.addFact("nullable", "true")
			continue
		}
		closed = closed && len(option.Enum) > 0
		for _, v := range option.Enum {
			if len(option.Enum) == 1 {
				v.Description = cmp.Or(v.Description, option.Description, value.Get("title").Text())
			}
			enum = append(enum, v)
		}
		// What an option says of a field that s has holds only for that option.
		for _, f := range option.Fields {
			if !has[f.Name] {
				has[f.Name], s.Fields = true, append(s.Fields, f)
			}
		}
		alternatives := option.Union
		if option.Type != "" {
			alternatives = []api.Schema{option.Schema}
		}
		for _, a := range alternatives {
			if id := [2]string{a.String(), a.Leaf().Ref}; !seen[id] {
				seen[id], a.Enum = true, nil
				union = append(union, a)
			}
		}
	}
	if closed && len(s.Enum) == 0 {
		s.Enum = enum
	}
	if len(union) > 0 && (s.Type == "" || s.Type == "object" && slices.ContainsFunc(union, func(a api.Schema) bool { return a.Ref != "" })) {
		s.Type, s.Union = "", union
		s.simplifyUnion()
	}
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
