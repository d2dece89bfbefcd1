package compat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
)

// breach is a change that breaks both sides of the wire, whoever sends.
func breach(what api.What, from, to, why string) finding {
	return finding{what: what, from: from, to: to, effect: eitherWay, why: why}
}

func renumbered(from, to int) finding {
	return breach(api.ChangedType, api.FieldNumber+strconv.Itoa(from), api.FieldNumber+strconv.Itoa(to), "the other side looks for it under the old number")
}

// protoTypes compares by the rules of protobuf's binary and JSON forms together.
func (w *walker) protoTypes(old, t *api.Type) {
	switch {
	case old.Form != t.Form:
		w.add(breach(api.ChangedType, protoNoun(old), protoNoun(t), "it is written in another way"))
		return
	case t.Form == api.Service:
		w.methods(old, t)
	case t.Form == api.Value:
		w.enumValues(old, t)
	default:
		w.message(old, t)
	}
	w.reservations(cmp.Or(old.Reserved, new(api.Reserved)), cmp.Or(t.Reserved, new(api.Reserved)))
	w.options(old.Markers, t.Markers)
}

func protoNoun(t *api.Type) string {
	return map[api.Form]string{api.Object: "message", api.Value: "enum", api.Service: "service"}[t.Form]
}

func detail(f *api.Field) *api.Detail { return cmp.Or(f.Detail, new(api.Detail)) }

// message pairs fields by number. One that kept its name and not its number is renumbered.
func (w *walker) message(old, t *api.Type) {
	byNumber, byName, twins := map[int]*api.Field{}, map[string]*api.Field{}, map[*api.Field]*api.Field{}
	for _, f := range old.Fields {
		byNumber[detail(f).Number], byName[f.Name] = f, f
	}
	for _, f := range t.Fields {
		if before := byName[f.Name]; before != nil {
			twins[f], twins[before] = before, f
		}
	}
	for _, f := range t.Fields {
		if before := byNumber[detail(f).Number]; before != nil && twins[f] == nil && twins[before] == nil {
			twins[f], twins[before] = before, f
		}
	}
	regrouped := regroupedFields(t, twins)
	for _, f := range t.Fields {
		outer := w.enter(f.Name)
		if w.kind && len(w.path) == 1 && f.Name == "status" {
			w.lens = always(api.Received)
		}
		if before := twins[f]; before != nil {
			w.protoField(before, f, regrouped[f])
		} else if added := arrival(f.Required); detail(f).Label == "required" {
			added.also, added.why = both, "a message from the old side lacks it, and is refused"
			w.add(added)
		} else {
			w.add(added)
		}
		w.place = outer
	}
	for _, f := range old.Fields {
		if twins[f] == nil {
			gone := departure(f.Required)
			if t.Kind == nil && t.Group == "" && detail(f).Label != "required" {
				gone.excuse(t.Reserved, int64(detail(f).Number), f.Name)
			}
			w.addAt(f.Name, gone)
		}
	}
}

// excuse words the removal of a field or an enum value, which is safe if nothing can take its place.
func (f *finding) excuse(r *api.Reserved, number int64, name string) {
	if r != nil && isReserved(r.Numbers, [2]int64{number, number}) && slices.Contains(r.Names, name) {
		f.also, f.spares, f.why = 0, both, "its number and its name are reserved"
	} else {
		f.why = "what uses it loses it, and its number or its name is free to be reused; reserve both"
	}
}

// regroupedFields returns those that exclude other fields than they did, among those that both sides have.
func regroupedFields(t *api.Type, twins map[*api.Field]*api.Field) map[*api.Field]bool {
	sizes := map[[2]string]int{}
	keys := func(f *api.Field) (was, is, same [2]string) {
		from, to := cmp.Or(detail(twins[f]).Oneof, "."+f.Name), cmp.Or(detail(f).Oneof, "."+f.Name)
		return [2]string{from, ""}, [2]string{"", to}, [2]string{from, to}
	}
	kept := slices.DeleteFunc(slices.Clone(t.Fields), func(f *api.Field) bool { return twins[f] == nil })
	for _, f := range kept {
		was, is, same := keys(f)
		sizes[was], sizes[is], sizes[same] = sizes[was]+1, sizes[is]+1, sizes[same]+1
	}
	regrouped := map[*api.Field]bool{}
	for _, f := range kept {
		was, is, same := keys(f)
		regrouped[f] = sizes[was] != sizes[same] || sizes[is] != sizes[same]
	}
	return regrouped
}

func (w *walker) protoField(old, f *api.Field, regrouped bool) {
	a, b := detail(old), detail(f)
	switch {
	case a.Number != b.Number:
		w.add(renumbered(a.Number, b.Number))
	case old.Name != f.Name:
		w.add(breach(api.Renamed, old.Name, f.Name, "JSON and text have the old name"))
	}
	if from, to := jsonName(old), jsonName(f); from != to && old.Name == f.Name {
		w.add(breach(api.ChangedEncoding, "json_name: "+from, "json_name: "+to, "JSON has the old name"))
	}
	if a.Oneof != b.Oneof {
		moved := finding{what: api.ChangedEncoding, from: labelled("oneof ", strings.Fields(a.Oneof)), to: labelled("oneof ", strings.Fields(b.Oneof)), why: "it excludes the same fields as before"}
		if regrouped {
			moved = breach(moved.what, moved.from, moved.to, "one side drops a field that the other sets beside it")
		}
		w.add(moved)
	}
	switch from, to := a.Label, b.Label; {
	case (from == "required") != (to == "required"):
		changed := requirement(to == "required")
		changed.also, changed.why = both, "the side that requires it refuses a message without it"
		w.add(changed)
	case (from == "group") != (to == "group"):
		w.add(breach(api.ChangedEncoding, cmp.Or(from, "message"), cmp.Or(to, "message"), "its wire type differs"))
	case old.Required != f.Required:
		w.add(requirement(f.Required))
	case from != to && a.Oneof == b.Oneof:
		w.other("label", from, to)
	}
	w.protoValues(&old.Schema, &f.Schema)
	plain := func(in *api.API, s *api.Schema) *view {
		return &view{in: in, types: anything, facts: s.AllFacts(), rules: s.AllRules()}
	}
	if from, to := unset(w.old, &old.Schema), unset(w.new, &f.Schema); from != to {
		w.add(breach(api.ChangedDefault, from, to, "the two sides take an unset field for different values"))
	} else if len(old.Schema.Facts)+len(f.Schema.Facts)+len(old.Schema.Rules)+len(f.Schema.Rules) > 0 {
		w.constraints(plain(w.old, &old.Schema), plain(w.new, &f.Schema))
		w.other("readOnly", old.Schema.Fact("readOnly"), f.Schema.Fact("readOnly"))
	}
	w.protoAbout(old, f)
}

// unset returns the value of a field that is not set, or "" if that is zero. An enum's is its first, and goes by number.
func unset(in *api.API, s *api.Schema) string {
	value := s.Default
	if t := in.Type(s.Ref); t != nil && len(partOf(t).Enum) > 0 {
		i := slices.IndexFunc(t.Schema.Enum, func(v api.EnumValue) bool { return strconv.Quote(v.Value) == value })
		value = t.Schema.Enum[max(i, 0)].Number
	}
	if slices.Contains([]string{"0", "false", `""`}, value) {
		return ""
	}
	return value
}

func (w *walker) protoAbout(old, f *api.Field) {
	w.deprecations(old.Deprecated, f.Deprecated)
	w.descriptions(old.Description, f.Description)
	w.options(detail(old).Markers, detail(f).Markers)
}

func jsonName(f *api.Field) string {
	words := strings.Split(f.Name, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return cmp.Or(detail(f).JSONName, strings.Join(words, ""))
}

// encodings gives the scalars that are written alike, in binary and in JSON, one name.
var encodings = map[string]string{"uint32": "int32", "uint64": "int64", "sfixed32": "fixed32", "sfixed64": "fixed64"}

// protoValues compares two types. Messages and enums count by their shape, since no name is on the wire.
func (w *walker) protoValues(old, s *api.Schema) {
	from, to := old.Leaf(), s.Leaf()
	before, after := w.old.Type(from.Ref), w.new.Type(to.Ref)
	alike := func(a, b string) bool { return cmp.Or(encodings[a], a) == cmp.Or(encodings[b], b) }
	changed := breach(api.ChangedType, old.String(), s.String(), "it is written in another way, on the wire or in JSON")
	switch {
	case (old.Elem == nil) != (s.Elem == nil) || old.Elem != nil && (old.Type != s.Type || !alike(old.Key, s.Key)):
		w.add(changed)
	case w.follow(before, after):
	case before != nil && after != nil:
		w.exchanged(before, after)
	case (before == nil) != (after == nil) && (strings.HasSuffix(from.Type, "."+to.Type) || strings.HasSuffix(to.Type, "."+from.Type)):
		// The file that has the type is given for one version only.
	case !alike(from.Type, to.Type):
		w.add(changed)
	case changed.from != changed.to:
		w.add(finding{what: api.ChangedType, from: changed.from, to: changed.to, why: "the two are written alike, but for values that only one can hold"})
	}
}

// exchanged compares a type with another that took its place in one field.
func (w *walker) exchanged(old, t *api.Type) {
	if w.open == nil {
		w.open = map[visit]bool{}
		defer func() { w.open = nil }()
	}
	if key := (visit{old.Key(), t.Key(), w.lens}); !w.open[key] && w.spend() {
		w.open[key] = true
		w.add(finding{what: api.ChangedType, from: old.ID, to: t.ID, why: "a type's name is not on the wire, so only its shape counts"})
		w.protoTypes(old, t)
	}
}
