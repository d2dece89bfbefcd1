package compat

import (
	"maps"
	"slices"

	"almanac/internal/site/api"
)

// tagsOf returns the name of the type that each value of a discriminator stands for. An alternative
// that no mapping names goes by its own name, unless it says itself what the tag is.
func tagsOf(v *view, choice api.Term) map[string]string {
	tags, property := map[string]string{}, v.fact("discriminator")
	mapped := map[string]bool{}
	for _, f := range v.mapping {
		tags[f.Name], mapped[f.Value] = f.Value, true
	}
	for _, branch := range choice.Parts {
		b := newView(v.in, valueOf(branch))
		if t := b.link(); property != "" && t != nil && !mapped[t.Name] {
			if tag := b.resolved().field(property); tag == nil || tag.enum == nil {
				tags[t.Name] = t.Name
			}
		}
	}
	return tags
}

// tags compares the values of a discriminator, like those of an enum, and what each stands for.
func (w *walker) tags(old, v *view, before, after api.Term) {
	if old.fact("discriminator") == "" || v.fact("discriminator") == "" {
		return
	}
	from, to := tagsOf(old, before), tagsOf(v, after)
	went, came := difference(slices.Sorted(maps.Keys(from)), slices.Sorted(maps.Keys(to)))
	f := finding{what: api.ChangedLimits, from: labelled("tag: ", went), to: labelled("tag: ", came)}
	if len(from) > 0 && len(to) > 0 {
		f.effect, f.values = effectOf(len(went) > 0, len(came) > 0), "with the tag "+either(slices.Concat(went, came))
	}
	if toldByAlternatives := len(old.mapping)+len(v.mapping) == 0 && f.effect != eitherWay; f.from != f.to && !toldByAlternatives {
		w.add(f)
	}
	for _, tag := range slices.Sorted(maps.Keys(from)) {
		if was, is := from[tag], to[tag]; is != "" && is != was && w.spend() && !w.standsIn(was, is) {
			w.add(breach(api.ChangedLimits, "tag "+tag+": "+was, "tag "+tag+": "+is, "the tag "+tag+" stands for another type"))
		}
	}
}

// standsIn reports whether a type of the new version has taken the place of an old one, or has its shape.
func (w *walker) standsIn(was, is string) bool {
	named := func(in *api.API, name string) *view {
		v := newView(in, nil)
		if i := slices.IndexFunc(in.Types, func(t *api.Type) bool { return t.Name == name }); i >= 0 {
			v.refs = in.Types[i : i+1 : i+1]
		}
		return v
	}
	old, v := named(w.old, was), named(w.new, is)
	return w.follow(old.link(), v.link()) || old.link() != nil && v.link() != nil &&
		len(w.try(true, func(w *walker) { w.views(old, v, func() visit { return visit{was, is, w.lens} }) })) == 0
}
