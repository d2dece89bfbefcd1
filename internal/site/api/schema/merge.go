package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
)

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
			copied := r.copy(ref, target.Value, r.read)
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

// joinFields makes one field of those with one name. It keeps the place of the first, and what the last says wins.
func joinFields(fields []*api.Field) []*api.Field {
	if len(fields) < 2 {
		return fields
	}
	byName := make(map[string]*api.Field, len(fields))
	joined := fields[:0]
	for _, f := range fields {
		first := byName[f.Name]
		if first == nil {
			byName[f.Name], joined = f, append(joined, f)
			continue
		}
		both := Shape{Schema: f.Schema, Description: f.Description, Fields: first.Fields}
		if both.Type == "any" {
			both.Type = ""
		}
		both.merge(Shape{Schema: first.Schema, Description: first.Description, Fields: f.Fields})
		sortFacts(both.Facts)
		first.Schema, first.Description, first.Fields = both.Schema, both.Description, joinFields(both.Fields)
		first.Deprecated = first.Deprecated || f.Deprecated
	}
	return joined
}
