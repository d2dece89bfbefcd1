package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
)

// readLink reports whether $ref and allOf need no merging: there are none, or only a
// named type with no fields beside it, which is how OpenAPI 3.0 describes a reference.
func (r *Reader) readLink(s *Shape, k *keywords) bool {
	ref := k.ref
	for part := range k.allOf.Items() {
		if ref.Exists() || part.Len() != 1 || !part.Get("$ref").Exists() {
			return false
		}
		ref = part.Get("$ref")
	}
	if !ref.Exists() {
		return true
	}
	target := r.Resolve(ref)
	if len(s.Fields) > 0 || s.Elem != nil && s.Elem.Type != "any" || target.Type == nil && target.Value.Exists() {
		return false
	}
	if target.Type != nil || s.Type == "" {
		s.link(ref, target)
	}
	k.ref, k.allOf = tree.Value{}, tree.Value{}
	return true
}

// link gives s a named type or, for a reference that leads nowhere, only its name.
func (s *Shape) link(ref tree.Value, target Target) {
	if s.Type = Name(ref.Text()); target.Type != nil {
		s.Type, s.Ref, s.Elem = target.Type.Name, target.Type.Key(), nil
	} else if !target.Value.Exists() && strings.Contains(ref.Text(), "://") { // two URLs may end alike
		s.Other = append(s.Other, api.Fact{Name: "$ref", Value: ref.Text()})
	}
}

// readAllOf merges what $ref and allOf add to a schema, and returns each as it is.
func (r *Reader) readAllOf(s *Shape, k *keywords) (exact []Shape) {
	var refs []tree.Value
	var parts []Shape
	if k.ref.Exists() {
		refs = append(refs, k.ref)
	}
	structural := len(s.Fields) > 0
	for part := range k.allOf.Items() {
		if ref := part.Get("$ref"); ref.Exists() {
			if refs = append(refs, ref); part.Len() > 1 {
				exact = append(exact, r.read(part))
			}
			continue
		}
		parts = append(parts, r.read(part))
		structural = structural || len(parts[len(parts)-1].Fields) > 0
	}
	own := s.Fields
	s.Fields = nil
	for _, ref := range refs {
		var part Shape
		target, alone := r.Resolve(ref), len(refs) == 1 && !structural
		part.link(ref, target)
		switch {
		case alone && (target.Type != nil || s.Type == "" && !target.Value.Exists()):
			s.link(ref, target)
		case target.Value.Exists():
			copied := r.copy(ref, target.Value, r.read)
			if target.Type != nil {
				copied.Description, copied.Deprecated = "", false // they are about the other type
			} else {
				part = copied
			}
			s.merge(copied)
		}
		exact = append(exact, part)
	}
	for _, part := range parts {
		s.merge(part)
	}
	s.Fields = joinFields(append(s.Fields, own...))
	return append(exact, parts...)
}

// copy reads the target of a reference in the reference's place.
func (r *Reader) copy(ref, target tree.Value, read func(tree.Value) Shape) Shape {
	switch {
	case slices.Contains(r.copying, target):
		return Shape{Schema: api.Schema{Type: "object"}}
	case len(r.copying) > MaxRefDepth:
		r.Problems.Warn(ref.Pos(), "references nest more than "+strconv.Itoa(MaxRefDepth)+" deep here, so the rest is left out",
			"refer to a named schema, without allOf")
		return Shape{}
	case !r.MayCopy(ref, target):
		return Shape{}
	}
	depth := len(r.copying)
	if depth == 0 {
		r.copying = append(r.copying, tree.Value{})
	}
	r.copying = append(r.copying, target)
	defer func() { r.copying = r.copying[:depth] }()
	return read(target)
}

// MayCopy counts a copy of a reference's target. Past the limits it records an error, once.
func (r *Reader) MayCopy(ref, target tree.Value) bool {
	r.copiedBytes += target.Size()
	if (r.copied > MaxCopied || r.copiedBytes > MaxCopiedBytes) && !r.refused {
		r.refused = true
		r.Problems.Error(ref.Pos(), fmt.Sprintf("references copy more than %d schemas or %d MB into this API", MaxCopied, MaxCopiedBytes>>20),
			"refer to named schemas, which are linked and not copied")
	}
	return !r.refused
}

// merge adds what s does not say itself. It leaves fields of one name for joinFields.
func (s *Shape) merge(other Shape) {
	if s.Type == "" || s.Type == "array" && s.Elem != nil && s.Elem.Type == "any" && other.Elem != nil {
		s.Type, s.Ref, s.Elem = other.Type, other.Ref, other.Elem
	}
	s.Format, s.Default, s.Example = cmp.Or(s.Format, other.Format), cmp.Or(s.Default, other.Default), cmp.Or(s.Example, other.Example)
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
	s.Fields = append(s.Fields, other.Fields...)
}

// joinFields makes one field of those with one name, where what the last says wins.
func joinFields(fields []*api.Field) []*api.Field {
	return join(fields, func(first, f *api.Field) {
		both := Shape{Schema: f.Schema, Description: f.Description, Fields: slices.Clip(first.Fields)}
		if both.Facts, both.Rules = slices.Clone(f.Schema.Facts), slices.Clip(f.Schema.Rules); both.Type == "any" {
			both.Type = ""
		}
		both.merge(Shape{Schema: first.Schema, Description: first.Description, Fields: f.Fields})
		sortFacts(both.Facts)
		first.Schema, first.Description, first.Fields = both.Schema, both.Description, joinFields(both.Fields)
		first.Required, first.Deprecated = first.Required || f.Required, first.Deprecated || f.Deprecated
	})
}

// join keeps each name once, in its first place. Terms share the fields, so add is given a copy to change.
func join(fields []*api.Field, add func(first, f *api.Field)) []*api.Field {
	if len(fields) < 2 {
		return fields
	}
	index := make(map[string]int, len(fields))
	joined := make([]*api.Field, 0, len(fields))
	for _, f := range fields {
		if i, ok := index[f.Name]; ok {
			joined[i] = new(*joined[i])
			add(joined[i], f)
		} else {
			index[f.Name], joined = len(joined), append(joined, f)
		}
	}
	return joined
}
