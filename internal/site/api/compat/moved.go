package compat

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
)

// moved returns the types that NewHistory found to have come, or to have gone.
func (j *judge) moved(what api.What) (list []*api.Type) {
	for _, c := range j.new.Changes {
		if c.Field == nil && c.What == what {
			list = append(list, c.Type)
		}
	}
	return list
}

// findRenames pairs the types that came and went, and that nothing shows to have taken one
// another's place: those whose names differ only by case, and those with the same shape.
func (j *judge) findRenames() {
	taken := map[*api.Type]bool{}
	for _, p := range j.order {
		taken[p.old], taken[p.new] = true, true
	}
	free := func(t *api.Type) bool {
		return !taken[t] && t.Kind == nil && (t.Form == api.Object || t.Form == api.Value)
	}
	byName := func(t *api.Type) string { return strings.ToLower(t.Key()) }
	byShape := func(t *api.Type) string {
		v := newView(t.API, value{partOf(t)}).resolved()
		if names := slices.Concat(v.names, v.enum); len(names) > 0 || !j.isREST && !isProto(t) {
			return t.Package + " " + lines(slices.Sorted(slices.Values(names)))
		}
		return t.Key() // a shape that says so little tells nothing
	}
	for pass, key := range []func(*api.Type) string{byName, byShape} {
		came := map[string][]*api.Type{}
		for _, t := range j.moved(api.Added) {
			if free(t) {
				came[key(t)] = append(came[key(t)], t)
			}
		}
		for _, old := range j.moved(api.Removed) {
			if !free(old) || len(came) == 0 {
				continue
			}
			for _, t := range came[key(old)] {
				if w := j.walker(); free(t) && (pass == 0 || w.spend() && len(w.try(true, func(w *walker) { w.compareTypes(&pair{old: old, new: t}) })) == 0) {
					taken[old], taken[t] = true, true
					j.pair(old, t)
					break
				}
			}
		}
	}
}

// typesThatMoved judges the types that came, went or were renamed.
func (j *judge) typesThatMoved() (changes []api.Change) {
	became := map[*api.Type]*api.Type{}
	for _, p := range j.order {
		if p.old.History != p.new.History {
			became[p.old], became[p.new] = p.new, p.new
			from, to := p.old.Name, p.new.Name
			if from == to {
				from, to = p.old.Key(), p.new.Key()
			}
			changes = append(changes, api.Change{In: j.new, Type: p.new, What: api.Renamed, From: from, To: to, Rewrite: true})
		}
	}
	for _, t := range j.moved(api.Added) {
		if became[t] == nil {
			changes = append(changes, api.Change{In: j.new, Type: t, What: api.Added, Rewrite: j.absorbed[t]})
		}
	}
	gone := j.moved(api.Removed)
	if len(gone) == 0 {
		return changes
	}
	parts, hasServices := j.partsOfSurvivors()
	for _, t := range gone {
		c := api.Change{In: j.new, Type: t, What: api.Removed, Rewrite: j.absorbed[t] && t.Kind == nil}
		switch {
		case became[t] != nil:
			continue
		case t.Served():
			c.Breaks, c.Why = api.Sent, notServed
		case t.Kind != nil:
			c.Why = "it was not served"
		case t.Form == api.Service:
			c.Breaks, c.Why = api.Sent, "a call of any of its methods fails"
		case t.Form == api.GoPackage:
			c.Breaks, c.Why = both, "code that imports it does not compile"
		case !c.Rewrite && !parts[t] && !j.hasKinds && (isProto(t) && !hasServices || !isProto(t) && !j.isREST):
			// Any other type is only a part: the break, if there is one, is where it was used.
			c.Breaks, c.Why = both, "what uses it has nothing to go by"
		}
		if c.Breaking = c.Breaks != 0; c.Breaking {
			c.Effect = api.Narrows
		}
		changes = append(changes, c)
	}
	return changes
}

// partsOfSurvivors returns the old types that lie within one that is still there.
func (j *judge) partsOfSurvivors() (parts map[*api.Type]bool, hasServices bool) {
	parts = map[*api.Type]bool{}
	var queue []*api.Type
	for _, t := range j.old.Types {
		if hasServices = hasServices || t.Form == api.Service; t.History.In(j.new) != nil {
			queue = append(queue, t)
		}
	}
	for i := 0; i < len(queue) && !j.hasKinds; i++ {
		for ref := range queue[i].Refs() {
			if t := j.old.Type(ref); t != nil && !parts[t] {
				parts[t], queue = true, append(queue, t)
			}
		}
	}
	return parts, hasServices
}
