package compat

import (
	"slices"

	"almanac/internal/site/api"
)

// Nearly every value is written just as it was, and then only its edges matter.

func identical(a, b *api.Schema) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Type == b.Type && a.Ref == b.Ref && a.Key == b.Key && a.Format == b.Format && a.Default == b.Default && a.Example == b.Example &&
		len(a.Terms)+len(b.Terms) == 0 && slices.Equal(a.Enum, b.Enum) && slices.Equal(a.Facts, b.Facts) && slices.Equal(a.Rules, b.Rules) &&
		slices.Equal(a.Other, b.Other) && identical(a.Elem, b.Elem) &&
		slices.EqualFunc(a.Union, b.Union, func(x, y api.Schema) bool { return identical(&x, &y) })
}

func identicalFields(old, fields []*api.Field) bool {
	return slices.EqualFunc(old, fields, func(a, b *api.Field) bool {
		return a.Name == b.Name && a.Description == b.Description && a.Required == b.Required && a.Deprecated == b.Deprecated &&
			a.Detail == b.Detail && slices.Equal(a.Gates, b.Gates) && identical(&a.Schema, &b.Schema) && identicalFields(a.Fields, b.Fields)
	})
}

// link notes the edges of a value that is identical on both sides.
func (w *walker) link(p part) {
	if ref := p.Leaf().Ref; ref != "" {
		w.follow(w.old.Type(ref), w.new.Type(ref))
	}
	for i, f := range p.fields {
		if len(f.Fields) > 0 || f.Schema.Leaf().Ref != "" {
			outer := w.enter(f.Name)
			lens, was, is := w.aim(p.fields[i:i+1], p.fields[i:i+1])
			if w.link(part{&f.Schema, f.Fields}); was != is { // its type says so
				w.lens = lens
				w.accessChanged(was, is, f.Required)
			}
			w.place = outer
		}
	}
}

// linkOperation is link for an operation that both versions share. It reports false for one
// that has more than plain values, since allOf may merge a type that differs into them.
func (w *walker) linkOperation(op *api.Operation, asks, answers lens) bool {
	plain := len(op.Callbacks) == 0
	add := func(s *api.Schema, fields []*api.Field, l lens) {
		if plain = plain && identical(s, s) && identicalFields(fields, fields); plain && s != nil {
			w.lens = l
			w.link(part{s, fields})
		}
	}
	for _, p := range op.Parameters {
		add(&p.Schema, p.Fields, asks)
		plain = plain && len(p.Content) < 2
	}
	for _, r := range op.Responses {
		add(r.Schema, r.Fields, answers)
		plain = plain && len(r.Content) < 2 && len(r.Headers) == 0
	}
	return plain
}
