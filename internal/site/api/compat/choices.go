package compat

import (
	"maps"
	"slices"
	"strconv"

	"almanac/internal/site/api"
)

// choices compares two values of which at least one has oneOf or anyOf. Each is taken
// as a list of alternatives: a branch, together with what the value says beside its branches.
func (w *walker) choices(old, v *view, id func() visit) {
	old, v = old.clone(), v.clone()
	if len(old.choices)+len(v.choices) > 2 && w.setAside(old, v, id) {
		w.views(old, v, below(id, "rest", ""))
		return
	}
	before, after := takeChoice(old), takeChoice(v)
	w.tags(old, v, before, after)
	before, after = w.flatten(old, before, after), w.flatten(v, after, before)
	w.annotations(old, v)
	w.commonFields(old, v, before, after)
	from, fromNull := alternatives(old, before, after.Parts != nil)
	to, toNull := alternatives(v, after, before.Parts != nil)
	if fromNull != toNull {
		w.add(w.nullability(toNull))
	}
	w.alternatives(from, to, id)
	if before.Keyword != after.Keyword && before.Parts != nil && after.Parts != nil && mayOverlap(from) && mayOverlap(to) {
		e := effectOf(after.Keyword == "oneOf", after.Keyword == "anyOf")
		w.add(finding{what: api.ChangedLimits, from: before.Keyword, to: after.Keyword, effect: e, unsure: e, values: "that fits several alternatives"})
	}
}

func takeChoice(v *view) (choice api.Term) {
	if len(v.choices) > 0 {
		choice, v.choices = v.choices[0], v.choices[1:]
	}
	return choice
}

// flatten puts in the place of a branch that is only a choice itself the branches of that,
// unless it is a named type that the other side has as a branch too.
func (w *walker) flatten(v *view, choice, other api.Term) api.Term {
	kept := map[string]bool{}
	for _, branch := range other.Parts {
		kept[branch.Schema.Ref] = branch.Schema.Ref != ""
	}
	queue := slices.Clone(choice.Parts)
	choice.Parts = nil
	for i := 0; i < len(queue); i++ {
		ref := queue[i].Schema.Ref
		b := newView(v.in, valueOf(queue[i]))
		if inner := b.resolved(); kept[ref] || !inner.isOnlyChoice() || len(b.refs) > 0 && ref == "" || !w.spend() {
			choice.Parts = append(choice.Parts, queue[i])
		} else {
			kept[ref], queue = ref != "", append(queue, w.resolve(b).choices[0].Parts...)
			if inner.takesNull() {
				queue = append(queue, &api.Field{Schema: api.Schema{Type: "null"}})
			}
		}
	}
	return choice
}

// isOnlyChoice reports whether a view has one choice, and nothing else that binds a value but for null.
func (v *view) isOnlyChoice() bool {
	return len(v.choices) == 1 && v.types == anything && v.enum == nil && len(v.facts) == len(v.all("nullable")) &&
		len(v.names)+len(v.required)+len(v.items)+len(v.values)+len(v.terms)+len(v.rules) == 0
}

// setAside takes out a choice that both values have, lest the alternatives of several multiply.
func (w *walker) setAside(old, v *view, id func() visit) bool {
	alone := func(v *view, i int) *view { return &view{in: v.in, types: anything, choices: v.choices[i : i+1]} }
	for i := range old.choices {
		for k := range v.choices {
			from, to := alone(old, i), alone(v, k)
			compare := func(w *walker) { w.views(from, to, below(id, "choice"+strconv.Itoa(i), strconv.Itoa(k))) }
			if w.spend() && len(w.try(true, compare)) == 0 {
				compare(w)
				old.choices, v.choices = slices.Delete(slices.Clone(old.choices), i, i+1), slices.Delete(slices.Clone(v.choices), k, k+1)
				return true
			}
		}
	}
	return false
}

// below identifies two branches of the values that id stands for.
func below(id func() visit, old, branch string) func() visit {
	return func() visit {
		key := id()
		return visit{key.old + "/" + old, key.new + "/" + branch, key.lens}
	}
}

// commonFields compares, once for all alternatives, the fields that no branch speaks of, and takes them out.
func (w *walker) commonFields(old, v *view, before, after api.Term) {
	if len(old.names)+len(v.names) == 0 || len(old.choices)+len(v.choices) > 0 {
		return
	}
	spoken := map[string]bool{}
	for in, choice := range map[*api.API]api.Term{w.old: before, w.new: after} {
		for _, branch := range choice.Parts {
			b := newView(in, valueOf(branch)).resolved()
			if len(b.choices) > 0 {
				return
			}
			for _, name := range b.names {
				spoken[name] = true
			}
			for name := range b.required {
				spoken[name] = true
			}
		}
	}
	w.fields(old.cut(spoken), v.cut(spoken))
}

// cut takes out the fields that are not to be kept, and returns a view of them.
func (v *view) cut(keep map[string]bool) *view {
	rest, names := v.clone(), v.names
	rest.names, v.names = nil, nil
	for _, name := range names {
		to, from := rest, v
		if keep[name] {
			to, from = v, rest
		}
		to.names = append(to.names, name)
		delete(from.fields, name)
	}
	maps.DeleteFunc(v.required, func(name string, _ bool) bool { return !keep[name] })
	maps.DeleteFunc(rest.required, func(name string, _ bool) bool { return keep[name] })
	return rest
}

// alternative is one branch of a value, with all that the value says beside it.
type alternative struct {
	*view
	whole *view // resolved
	id    string
	twin  *alternative
}

// alternatives returns those of a value with a choice taken out of it, and whether any takes null.
// Constants become one enum. A value of several types is split if the other side has branches.
func alternatives(base *view, choice api.Term, split bool) (list []*alternative, null bool) {
	base.rules, base.other, base.mapping, base.fallback = nil, nil, nil, ""
	branches := choice.Parts
	if branches == nil {
		branches = []*api.Field{{}}
	}
	enums := map[types]*alternative{}
	for _, branch := range branches {
		v := base.clone()
		v.add(valueOf(branch)[0])
		whole := v.resolved()
		null = null || whole.takesNull()
		if first := enums[whole.types]; first != nil && whole.enum != nil && isSubset(factLines(first.whole.facts), append(factLines(whole.facts), "nullable: true")) {
			first.whole.enum = append(first.whole.enum, whole.enum...)
			first.whole.about, first.whole.other = append(first.whole.about, whole.about...), append(first.whole.other, whole.other...)
			first.view = first.whole
			continue
		}
		sets := []types{whole.types}
		if split && whole.types != anything && len(v.refs) == 0 {
			sets = []types{texts, numbers, booleans, objects, arrays}
		}
		for _, set := range sets {
			if set&whole.types == 0 {
				continue
			}
			a := &alternative{view: v.clone(), id: strconv.Itoa(len(list))}
			if a.facts = append(a.facts, api.Fact{Name: "nullable", Value: "true"}); len(v.refs) == 0 {
				a.types &= set
			}
			if a.whole = a.resolved(); whole.enum != nil {
				a.whole = a.whole.clone()
				a.whole.enum = slices.Clone(a.whole.enum)
				enums[a.whole.types] = a
			}
			list = append(list, a)
		}
	}
	return list, null
}
