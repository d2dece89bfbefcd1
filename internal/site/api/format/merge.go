package format

import (
	"cmp"
	"maps"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/version"
)

// merge joins the parts of one version. The first part that has a type gives its
// shape; later ones add what only they know, such as enums, gates and field numbers.
func merge(v version.Version, parts []*api.API) *api.API {
	out := &api.API{Version: v, OperationPos: map[*api.Operation]diag.Pos{}}
	for _, part := range parts {
		if out.Description == "" {
			out.Description, out.DescriptionPos = part.Description, part.DescriptionPos
		}
		maps.Copy(out.OperationPos, part.OperationPos)
		out.Formats, out.Other = append(out.Formats, part.Formats...), append(out.Other, part.Other...)
		out.Operations, out.Tags = append(out.Operations, part.Operations...), append(out.Tags, part.Tags...)
		if len(out.Types) == 0 {
			out.Types = part.Types
		} else {
			out.Types = mergeTypes(out.Types, part.Types)
		}
	}
	slices.Sort(out.Formats)
	out.Formats = slices.Compact(out.Formats)
	return out
}

// merger adds one part, the extra types, to the base.
type merger struct {
	extra   map[string]*api.Type
	twins   map[*api.Type]*api.Type // of an extra type, in the base
	inlined map[*api.Type]bool      // extra types that the base has as inline objects
}

func mergeTypes(base, extra []*api.Type) []*api.Type {
	m := merger{extra: map[string]*api.Type{}, twins: map[*api.Type]*api.Type{}, inlined: map[*api.Type]bool{}}
	byName := map[string]*api.Type{}
	served := map[string]bool{} // the groups of which a server's own description has kinds
	for _, t := range base {
		byName[t.Key()], byName[t.ID] = t, t
		served[t.Group] = served[t.Group] || (t.Format == api.OpenAPI || t.Format == api.JSONSchema) && t.Served()
	}
	for _, t := range extra {
		m.extra[t.Key()] = t
		if twin := cmp.Or(byName[t.Key()], byName[t.ID]); twin != nil {
			m.twins[t] = twin
		}
	}
	for _, t := range extra {
		if twin := m.twins[t]; twin != nil {
			m.enrichType(twin, t)
		}
	}
	added := slices.DeleteFunc(slices.Clone(extra), func(t *api.Type) bool { return m.twins[t] != nil || m.inlined[t] })
	for i := 0; i < len(added); i++ {
		if t := added[i]; t.Kind != nil && t.Format != api.CRD && served[t.Group] {
			t.Kind.Served = false // source code keeps kinds that no server has any more
		}
		if s := added[i].Schema; s != nil {
			added = m.relink(s, added)
		}
		for f := range added[i].AllFields() {
			if added = m.relink(&f.Schema, added); f.Detail != nil && f.Detail.Request != nil {
				added = m.relink(f.Detail.Request, added)
			}
		}
	}
	return append(base, added...)
}

// relink points an added schema at the base's types, and adds any inlined type that it needs.
func (m *merger) relink(s *api.Schema, added []*api.Type) []*api.Type {
	s = s.Leaf()
	for i := range s.Union {
		added = m.relink(&s.Union[i], added)
	}
	switch t := m.extra[s.Ref]; {
	case m.twins[t] != nil:
		s.Ref = m.twins[t].Key()
	case m.inlined[t]:
		m.inlined[t] = false
		added = append(added, t)
	}
	return added
}

func (m *merger) enrichType(t, from *api.Type) {
	t.Description, t.Deprecated = cmp.Or(t.Description, from.Description), t.Deprecated || from.Deprecated
	t.Markers, t.Enriched = append(t.Markers, from.Markers...), append(t.Enriched, from.Format)
	if k := t.Kind; k != nil && from.Kind != nil {
		k.Scope, k.Plural = cmp.Or(k.Scope, from.Kind.Scope), cmp.Or(k.Plural, from.Kind.Plural)
		k.Replacement, k.DeprecationWarning = cmp.Or(k.Replacement, from.Kind.Replacement), cmp.Or(k.DeprecationWarning, from.Kind.DeprecationWarning)
		k.ShortNames, k.Columns = either(k.ShortNames, from.Kind.ShortNames), either(k.Columns, from.Kind.Columns)
		k.DeprecatedIn, k.RemovedIn = cmp.Or(k.DeprecatedIn, from.Kind.DeprecatedIn), cmp.Or(k.RemovedIn, from.Kind.RemovedIn)
		k.Storage = k.Storage || from.Kind.Storage
	}
	if t.Schema != nil && from.Schema != nil {
		m.enrichSchema(t.Schema, from.Schema)
	}
	m.enrichFields(t.Fields, from.Fields)
	if from.Format == api.HelmValues {
		t.Fields = withFields(t.Fields, from.Fields)
	}
}

// withFields adds the fields that only extra has. A chart's schema often covers few of its values.
func withFields(fields, extra []*api.Field) []*api.Field {
	byName := make(map[string]*api.Field, len(fields))
	for _, f := range fields {
		byName[f.Name] = f
	}
	for _, from := range extra {
		if f := byName[from.Name]; f == nil {
			fields = append(fields, from)
		} else if f.Schema.Ref == "" && f.Schema.Elem == nil {
			f.Fields = withFields(f.Fields, from.Fields)
		}
	}
	return fields
}

func (m *merger) enrichFields(fields, extra []*api.Field) {
	byName := make(map[string]*api.Field, len(extra))
	for _, f := range extra {
		byName[f.Name] = f
	}
	for _, f := range fields {
		from := byName[f.Name]
		if from == nil {
			continue
		}
		f.Description, f.Deprecated = cmp.Or(f.Description, from.Description), f.Deprecated || from.Deprecated
		f.Gates, f.Detail = either(f.Gates, from.Gates), mergeDetails(f.Detail, from.Detail)
		m.enrichSchema(&f.Schema, &from.Schema)
		if t := m.extra[from.Schema.Leaf().Ref]; t != nil && len(f.Fields) > 0 {
			m.inlined[t] = true
			m.enrichFields(f.Fields, t.Fields)
		} else if len(f.Fields) > 0 {
			m.enrichFields(f.Fields, from.Fields)
		}
	}
}

func mergeDetails(d, from *api.Detail) *api.Detail {
	if d == nil || from == nil {
		return cmp.Or(d, from)
	}
	both := *d
	both.Number, both.Markers = cmp.Or(d.Number, from.Number), either(d.Markers, from.Markers)
	return &both
}

func (m *merger) enrichSchema(s, from *api.Schema) {
	// What is a plain string in OpenAPI is often a named type with constants in Go.
	if named := m.extra[from.Ref]; named != nil && named.Form == api.Value && named.Schema != nil && s.Ref == "" {
		m.addConstraints(s, from)
		from = named.Schema
	}
	m.addConstraints(s, from)
}

func (m *merger) addConstraints(s, from *api.Schema) {
	s.Default, s.Rules, s.Enum = cmp.Or(s.Default, from.Default), either(s.Rules, from.Rules), mergeEnums(s.Enum, from.Enum)
	for _, f := range from.Facts {
		if s.Fact(f.Name) == "" {
			s.Facts = append(slices.Clip(s.Facts), f)
		}
	}
	if s.Elem != nil && from.Elem != nil {
		m.enrichSchema(s.Elem, from.Elem)
	}
}

// mergeEnums keeps the base's values, which a server enforces, and adds their descriptions.
func mergeEnums(values, from []api.EnumValue) []api.EnumValue {
	if len(values) == 0 || len(from) == 0 {
		return either(values, from)
	}
	known := make(map[string]api.EnumValue, len(from))
	for _, v := range from {
		known[v.Value] = v
	}
	values = slices.Clone(values)
	for i, v := range values {
		values[i].Description, values[i].Number = cmp.Or(v.Description, known[v.Value].Description), cmp.Or(v.Number, known[v.Value].Number)
	}
	return values
}

func either[T any](first, second []T) []T {
	if len(first) > 0 {
		return first
	}
	return second
}
