package compat

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"almanac/internal/site/api"
)

// fields compares the fields of two objects, by name.
func (w *walker) fields(old, v *view) {
	for _, name := range v.names {
		w.field(name, old, v)
	}
	for _, name := range old.names {
		if v.fields[name] == nil {
			w.field(name, old, v)
		}
	}
	if !maps.Equal(old.required, v.required) {
		went, came := difference(slices.Sorted(maps.Keys(old.required)), slices.Sorted(maps.Keys(v.required)))
		for _, name := range slices.Concat(went, came) {
			if old.fields[name] == nil && v.fields[name] == nil {
				w.addAt(name, requirement(v.required[name]))
			}
		}
	}
}

func requirement(required bool) finding {
	return finding{what: api.ChangedRequired, from: strconv.FormatBool(!required), to: strconv.FormatBool(required),
		effect: effectOf(required, !required), values: "without it"}
}

// arrival is the finding for a new field or parameter. A client passes over what it does not know.
func arrival(required bool) finding {
	return finding{what: api.Added, effect: effectOf(required, !required), spares: api.Received, values: "without it"}
}

// departure is the finding for a field or parameter that is gone, which no client that used it can do without.
func departure(required bool) finding {
	return finding{what: api.Removed, effect: effectOf(!required, required), also: both}
}

func (w *walker) field(name string, old, v *view) {
	defer func(outer place) { w.place = outer }(w.enter(name))
	before, after := old.fields[name], v.fields[name]
	w.text = false
	outer, was, is := w.aim(before, after)
	binds := func(v *view) bool {
		return v.required[name] && (!w.defaults || v.field(name) == nil || v.field(name).fallback == "")
	}
	switch {
	case w.strict && (before == nil || after == nil):
	case before == nil:
		w.add(arrival(binds(v) && !old.required[name]))
		if newView(w.old, old.values).resolved().types != anything { // it was one of a map's entries
			w.entry(old.values, valueOf(after...))
		}
		return
	case after == nil:
		f := departure(binds(old) && !v.required[name])
		if v.types == anything || len(v.values) > 0 || v.fact("preserveUnknownFields") != "" {
			f.also, f.spares = api.Received, api.Sent
		}
		if w.add(f); newView(w.new, v.values).resolved().types != anything {
			w.entry(valueOf(before...), v.values)
		}
		return
	default:
		w.about(before, after)
		w.shown = [2]*api.Schema{&before[0].Schema, &after[0].Schema}
	}
	if old.required[name] != v.required[name] {
		f := requirement(v.required[name])
		if !binds(old) && !binds(v) {
			f.effect, f.why = neitherWay, "its default is filled in"
		}
		w.add(f)
	}
	w.values(valueOf(before...), valueOf(after...))
	if was != is {
		w.lens = outer
		w.accessChanged(was, is, binds(v))
	}
}

// entry compares a field with what the other side says of the entries that are no fields.
func (w *walker) entry(old, v value) {
	w.shown = [2]*api.Schema{}
	w.values(old, v)
}

// aim sets the lens for the field just entered. It returns the lens that it would have
// if it were neither read-only nor write-only, and the ways that it goes on each side.
func (w *walker) aim(before, after []*api.Field) (outer lens, was, is api.Flow) {
	if w.kind && len(w.path) == 1 && w.path[0] == "status" {
		w.lens = always(api.Received)
	}
	outer, was, is = w.lens, w.access(w.old, before), w.access(w.new, after)
	if w.lens = outer.only(was & is); was&is == api.Received && !w.isREST {
		w.lens = always(api.Received) // no operation says so, but someone reads it
	}
	return outer, was, is
}

// access returns the ways in which a field is there at all.
func (w *walker) access(in *api.API, fields []*api.Field) api.Flow {
	for _, f := range fields {
		facts := f.Schema.Facts
		if t := in.Type(f.Schema.Ref); t != nil && t.Schema != nil {
			facts = append(slices.Clip(facts), t.Schema.Facts...)
		}
		for _, fact := range facts {
			switch fact.Name {
			case "readOnly":
				return api.Received
			case "writeOnly":
				return api.Sent
			}
		}
	}
	return both
}

// accessChanged treats a field that stops or starts going one way as removed or added there.
func (w *walker) accessChanged(was, is api.Flow, required bool) {
	words := map[api.Flow]string{api.Received: "readOnly: true", api.Sent: "writeOnly: true"}
	f := finding{what: api.ChangedLimits, from: words[was], to: words[is], effect: effectOf(was&^is != 0, is&^was != 0), spares: both, also: was &^ is}
	switch {
	case f.also == api.Sent:
		f.why = "what sets it is refused or ignored"
	case required && is&^was == api.Sent:
		f.also, f.why = f.also|api.Sent, "it is required, and must now be sent"
	case f.also == api.Received:
		f.why = "what reads it finds nothing"
	}
	w.add(f)
}

// about compares what is said of a field. What an inline schema says may have moved to its named type.
func (w *walker) about(before, after []*api.Field) {
	old, f := before[0], after[0]
	from, to := summary(before), summary(after)
	if old.Schema.Leaf().Ref != f.Schema.Leaf().Ref {
		from.inherit(w.old.Type(old.Schema.Leaf().Ref), to)
		to.inherit(w.new.Type(f.Schema.Leaf().Ref), from)
	}
	w.deprecations(from.deprecated, to.deprecated)
	w.descriptions(from.description, to.description)
	if !slices.Equal(old.Gates, f.Gates) {
		w.other("feature gates", lines(old.Gates), lines(f.Gates))
	}
	if old.Detail != nil || f.Detail != nil {
		a, b := cmp.Or(old.Detail, new(api.Detail)), cmp.Or(f.Detail, new(api.Detail))
		if w.otherLines(a.Markers, b.Markers); a.Number != b.Number && a.Number != 0 && b.Number != 0 {
			w.add(renumbered(a.Number, b.Number))
		}
	}
}

type said struct {
	description string
	deprecated  bool
}

func summary(fields []*api.Field) (s said) {
	for _, f := range fields {
		s = said{cmp.Or(s.description, f.Description), s.deprecated || f.Deprecated}
	}
	return s
}

func (s *said) inherit(t *api.Type, other said) {
	if t != nil && s.description == "" && other.description != "" {
		s.description = t.Description
	}
	s.deprecated = s.deprecated || t != nil && t.Deprecated && other.deprecated
}
