package compat

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
)

// values compares two values.
func (w *walker) values(old, v value) {
	if len(old)+len(v) == 0 {
		return
	}
	if len(old) == 1 && len(v) == 1 && !w.strict && identical(old[0].Schema, v[0].Schema) && identicalFields(old[0].fields, v[0].fields) {
		w.link(v[0])
		return
	}
	from, to := newView(w.old, old), newView(w.new, v)
	w.views(from, to, func() visit { return visit{identity(old), identity(v), w.lens} })
}

func identity(v value) string {
	var id []byte
	for _, p := range v {
		id = fmt.Appendf(id, "%p", p.Schema)
	}
	return string(id)
}

// follow reports whether two named types are compared as a pair of their own, and
// notes the edge to it. They are if they have one name, or if one took the other's place.
func (w *walker) follow(old, t *api.Type) bool {
	if old == nil || t == nil || w.strict {
		return false
	}
	if old.History != t.History && (w.trial || old.History.In(w.new) != nil || t.History.In(w.old) != nil) {
		return false
	}
	if !w.trial {
		w.edges = append(w.edges, edge{w.pair(old, t), w.lens})
	}
	return true
}

// views compares two values, and goes into their named types unless those are a
// pair. Since types recurse, it does so only once for the values that id stands for.
func (w *walker) views(old, v *view, id func() visit) {
	if isNamed(old, v) || isNamed(v, old) {
		return
	}
	if w.hasty && len(w.found) > 0 {
		return
	}
	if w.follow(old.link(), v.link()) {
		if !slices.Equal(old.facts, v.facts) || !slices.Equal(old.enum, v.enum) {
			t := newView(w.new, value{partOf(v.link())}).resolved()
			old, v = old.beside(t), v.beside(t)
		}
		w.constraints(old, v)
		return
	}
	if len(old.refs)+len(v.refs)+len(old.choices)+len(v.choices) == 0 {
		w.resolvedViews(old, v, id)
		return
	}
	key := id()
	if w.open == nil {
		w.open = map[visit]bool{}
		defer func() { w.open = nil }()
	}
	if w.open[key] || w.trial && w.recall(key) || !w.spend() {
		return
	}
	if w.open[key] = true; w.trial {
		defer w.remember(key, len(w.found))
	}
	w.resolvedViews(w.resolve(old), w.resolve(v), id)
}

func (w *walker) resolvedViews(old, v *view, id func() visit) {
	if len(old.choices)+len(v.choices) > 0 {
		w.choices(old, v, id)
		return
	}
	w.types(old, v)
	w.constraints(old, v)
	if len(old.mapping)+len(v.mapping) > 0 {
		w.tags(old, v, api.Term{}, api.Term{})
	}
	common := old.types & v.types
	if common&arrays != 0 {
		w.within("items.", old.items, v.items)
	}
	if common&objects != 0 {
		w.fields(old, v)
		w.entries(old, v)
	}
	w.terms(old, v)
}

// entries compares what two objects hold beside their fields.
func (w *walker) entries(old, v *view) {
	drops := func(v *view) bool { return w.prunes && len(v.values) == 0 && v.fact("preserveUnknownFields") == "" }
	switch {
	case old.fact("additionalProperties") == "false" || v.fact("additionalProperties") == "false":
	case drops(old) != drops(v) && len(old.values)+len(v.values) > 0:
		f := finding{what: api.ChangedType, effect: effectOf(drops(v), drops(old)), spares: api.Received}
		if f.from, f.to = w.spell(old, v); drops(v) {
			f.also, f.why = api.Received, "the entries that are no fields are dropped"
		}
		w.add(f)
	default:
		w.within("values.", old.values, v.values)
	}
}

// isNamed reports whether a has only the name of b's type, since its source is not given.
func isNamed(a, b *view) bool {
	return a.opaque != "" && b.link() != nil && strings.HasSuffix("."+a.opaque, "."+b.link().Name)
}

func (w *walker) resolve(v *view) *view {
	if v = v.resolved(); !w.trial {
		for _, t := range v.merged {
			w.absorbed[t] = true
		}
	}
	return v
}

// within compares values that have no name of their own, such as a list's items.
func (w *walker) within(prefix string, old, v value) {
	outer := w.place
	w.prefix += prefix
	w.values(old, v)
	w.place = outer
}

func (w *walker) types(old, v *view) {
	if old.types == v.types && old.opaque == v.opaque {
		return
	}
	f := finding{what: api.ChangedType, values: "with a value of another type"}
	from, to := old.types, v.types
	if w.text { // where all is text, a string may be any scalar
		for _, set := range []*types{&from, &to} {
			if *set&texts != 0 {
				*set |= scalars
			}
		}
	}
	if f.effect = effectOf(from&^to != 0, to&^from != 0); old.opaque != v.opaque {
		f.effect, f.unsure = eitherWay, eitherWay
	}
	if w.mixed && (f.effect != eitherWay || f.unsure != 0) {
		return // formats spell a few types each in their own way
	}
	f.from, f.to = w.spell(old, v)
	w.add(f)
}

// spell returns the two types as a page shows them or, if those are alike, as they were compared.
func (w *walker) spell(old, v *view) (from, to string) {
	if w.shown[0] != nil && w.shown[1] != nil {
		from, to = w.shown[0].String(), w.shown[1].String()
	}
	if from == to {
		from, to = w.prefix+old.String(), w.prefix+v.String()
	}
	return from, to
}

// constraints compares what a value must satisfy beyond its type and its parts.
func (w *walker) constraints(old, v *view) {
	if old.types&v.types != 0 {
		w.enums(old, v)
	}
	w.limits(old, v)
	w.annotations(old, v)
}

// annotations compares what holds for a value whichever alternative it is.
func (w *walker) annotations(old, v *view) {
	w.rules(old, v)
	w.othersOf(old, v)
	if old.fallback != v.fallback {
		f := finding{what: api.ChangedDefault, from: old.fallback, to: v.fallback}
		if w.defaults && old.fallback != "" {
			f.also, f.why = api.Sent, "what leaves it out no longer gets "+old.fallback
		}
		w.add(f)
	}
}

func (w *walker) enums(old, v *view) {
	f := finding{what: api.ChangedEnum, values: "with another value"}
	switch {
	case old.enum == nil && v.enum == nil:
		return
	case old.enum == nil:
		f.from, f.to, f.effect = api.AnyValue, "only "+strings.Join(v.enum, ", "), api.Narrows
	case v.enum == nil:
		f.from, f.to, f.effect = "only "+strings.Join(old.enum, ", "), api.AnyValue, api.Widens
	default:
		went, came := difference(old.enum, v.enum)
		f.from, f.to, f.effect = lines(went), lines(came), effectOf(len(went) > 0, len(came) > 0)
		f.values = "with " + either(slices.Concat(went, came))
	}
	if old.enum != nil && v.enum != nil && old.noNull != v.noNull && old.takesNull() && v.takesNull() {
		// Tools differ on whether null must be in the enum too.
		null := finding{what: api.ChangedEnum, from: "null", values: "with null", effect: effectOf(v.noNull, old.noNull), unsure: eitherWay}
		if old.noNull {
			null.from, null.to = "", "null"
		}
		w.add(null)
	}
	if f.effect != neitherWay {
		w.add(f)
	} else if went, came := difference(factLines(old.about), factLines(v.about)); len(went)+len(came) > 0 {
		w.descriptions(lines(went), lines(came))
	}
}

// either words a few values: "a, b or c".
func either(values []string) string {
	const most = 4
	if len(values) > most {
		return "one of these values"
	}
	return english.Or(values)
}
