package compat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
)

func (w *walker) compareTypes(p *pair) {
	old, t := p.old, p.new
	if t.Form == api.GoPackage {
		w.symbols(old, t)
		return
	}
	w.kind, w.defaults, w.implicit = t.Kind != nil, t.Group != "" || isProto(t), !isPublished(old) && !isPublished(t)
	w.prunes = old.Format == api.CRD && t.Format == api.CRD
	w.mixed = old.Format != t.Format || !slices.Equal(old.Enriched, t.Enriched)
	if old.Kind != nil && t.Kind != nil {
		w.kinds(old.Kind, t.Kind)
	}
	w.deprecations(old.Deprecated, t.Deprecated)
	w.descriptions(old.Description, t.Description)
	if isProto(old) && isProto(t) {
		w.protoTypes(old, t)
	} else {
		w.shown = [2]*api.Schema{old.Schema, t.Schema}
		w.values(value{partOf(old)}, value{partOf(t)})
		w.listAccess(&view{facts: partOf(old).Facts}, &view{facts: partOf(t).Facts})
		w.otherLines(old.Markers, t.Markers)
		w.subtype(p)
	}
	for i := range w.found {
		switch f := &w.found[i]; {
		case f.threatens() == 0:
		case old.Kind != nil && !old.Kind.Served:
			f.also, f.spares, f.why = 0, both, "this version of the kind was not served"
		case t.Format == api.HelmValues && f.what != api.Removed:
			f.also, f.spares, f.why = 0, both, "its type is only guessed from its default"
		}
	}
}

// isPublished reports whether a type is as a server describes it, which leaves out markers that were never written.
func isPublished(t *api.Type) bool { return t.Format == api.OpenAPI || t.Format == api.JSONSchema }

// subtype lets a type go wherever a base with a discriminator does, since it may stand in for that.
func (w *walker) subtype(p *pair) {
	if p.new.Schema == nil || len(p.new.Schema.Terms) == 0 {
		return
	}
	for _, base := range newView(w.new, value{partOf(p.new)}).resolved().merged {
		if old := base.History.In(w.old); old != nil && base.Schema != nil && base.Schema.Fact("discriminator") != "" {
			from := w.pair(old, base)
			from.edges = append(from.edges, edge{p, lens{keep: both}})
		}
	}
}

// symbols compares Go packages. Read from lists, only the newest version has signatures and comments.
func (w *walker) symbols(old, t *api.Type) {
	bothSources := old.Format == api.GoLibrary && t.Format == api.GoLibrary
	for _, f := range t.Fields {
		outer := w.enter(f.Path)
		owner, _, _ := strings.Cut(f.Path, ".")
		switch before := f.History.In(w.old); {
		case before != nil:
			w.deprecations(before.Deprecated, f.Deprecated)
			if from, to := before.Schema.Type, f.Schema.Type; bothSources && from != to && from != detail(before).Symbol && to != detail(f).Symbol {
				w.add(breach(api.ChangedType, detail(before).Signature, detail(f).Signature, "code that uses it may not compile"))
			}
			if bothSources {
				w.descriptions(before.Description, f.Description)
			}
		case bothSources && owner != f.Path && old.Field(owner) != nil && old.Field(owner).Schema.Type == "interface":
			w.add(finding{what: api.Added, effect: api.Narrows, unsure: api.Narrows, why: "a type that implements the interface lacks it"})
		default:
			w.add(arrival(false))
		}
		w.place = outer
	}
	for _, f := range old.Fields {
		if f.History.In(w.new) == nil {
			w.addAt(f.Path, finding{what: api.Removed, effect: api.Narrows, also: both, why: "code that uses it does not compile"})
		}
	}
}

func (w *walker) kinds(old, k *api.Kind) {
	if old.Served != k.Served {
		f := finding{what: api.ChangedServed, from: strconv.FormatBool(old.Served), to: strconv.FormatBool(k.Served), effect: effectOf(old.Served, k.Served), spares: api.Received}
		if old.Served {
			f.why = notServed
		}
		w.add(f)
	}
	// Losing one of these breaks, and gaining one does not.
	resource := func(name, why string, before, after []string) {
		went, came := difference(before, after)
		f := finding{what: api.ChangedResource, from: labelled(name, went), to: labelled(name, came), effect: effectOf(len(went) > 0, len(came) > 0), spares: api.Received}
		if len(went) > 0 {
			f.why = why
		}
		if f.effect != neitherWay {
			w.add(f)
		}
	}
	if old.Scope != "" && k.Scope != "" {
		resource("scope: ", "its URL changes, and stored objects do not move", []string{old.Scope}, []string{k.Scope})
	}
	if old.Plural != "" && k.Plural != "" {
		resource("plural: ", "its URL and its name in RBAC rules change", []string{old.Plural}, []string{k.Plural})
	}
	resource("short name: ", "a command that uses the short name fails", old.ShortNames, k.ShortNames)
	resource("", "a client of the subresource fails, or reads another field", factLines(old.Subresources), factLines(k.Subresources))
	if status := (api.Fact{Name: "subresource", Value: "status"}); !slices.Contains(old.Subresources, status) && slices.Contains(k.Subresources, status) && !w.mixed {
		f := &w.found[len(w.found)-1]
		f.also, f.unsure, f.why = api.Sent, api.Narrows, cmp.Or(f.why, "a status that is written with the object itself is ignored")
	}
	selectable := func(k *api.Kind) ([]string, []api.Fact) {
		const name = "selectable field"
		return (&view{facts: k.Other}).all(name), slices.DeleteFunc(slices.Clone(k.Other), func(f api.Fact) bool { return f.Name == name })
	}
	before, oldRest := selectable(old)
	after, rest := selectable(k)
	resource("selectable field: ", "a list that selects by the field is refused", before, after)
	if old.Storage != k.Storage && !w.mixed {
		w.add(finding{what: api.ChangedResource, from: "storage: " + strconv.FormatBool(old.Storage), to: "storage: " + strconv.FormatBool(k.Storage),
			why: "objects stay stored in the old version until they are written again"})
	}
	w.others(oldRest, rest)
	w.others(columns(old), columns(k))
	w.other("deprecationWarning", old.DeprecationWarning, k.DeprecationWarning)
}

const notServed = "a manifest of this version is refused"

func labelled(label string, list []string) string {
	if len(list) == 0 {
		return ""
	}
	return label + strings.Join(list, "\n"+label)
}

func columns(k *api.Kind) (facts []api.Fact) {
	for _, c := range k.Columns {
		facts = append(facts, api.Fact{Name: "column " + c.Name, Value: strings.TrimSpace(c.Type + " " + c.Path + " " + c.Description)})
	}
	return facts
}
