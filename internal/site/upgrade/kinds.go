package upgrade

import (
	"cmp"
	"maps"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// A removal is the end of a kind in one version of its group, by the best source that tells of it.
type removal struct {
	Entry          // what all its entries share
	sure  Window   // the upgrades that surely bring it
	from  *api.API // the API in which it is gone, where the schemas tell; from then on it may come back
}

func kindOf(t *api.Type) Kind { return Kind{t.Group, t.GroupVer, t.Name, t} }

// stopsServing reports whether a change is the end of a kind.
func stopsServing(c *api.Change) bool {
	return c.Field == nil && c.In.Previous != nil && c.Type.History.In(c.In.Previous).Served() && !c.Type.History.In(c.In).Served()
}

// kindEntries has the kinds that are no longer served, and those that are newly deprecated.
func (h *History) kindEntries() (entries []*Entry) {
	stated := map[string]*graph.Removal{}
	for i, r := range h.g.Removals {
		stated[r.Group+"/"+r.GroupVer+"/"+r.Kind] = &h.g.Removals[i]
	}
	for _, th := range h.g.API.Types {
		removals := h.removalsOf(th, stated[th.Key])
		for _, r := range removals {
			entries = append(entries, h.sweepRemoval(r)...)
		}
		entries = append(entries, h.kindDeprecations(th, removals)...)
		delete(stated, th.Key)
	}
	for _, key := range slices.Sorted(maps.Keys(stated)) { // those that no schema has
		s := stated[key]
		if r, ok := h.removalAt(s.In, Kind{Group: s.Group, Version: s.GroupVer, Name: s.Kind}, graph.Stated); ok {
			r.UseVersion = s.Use
			entries = append(entries, h.sweepRemoval(r)...)
		}
	}
	return entries
}

func (h *History) removalAt(v version.Version, kind Kind, evidence graph.Evidence) (r removal, ok bool) {
	at := h.reaching(v)
	if at == 0 || at == len(h.Ends) {
		return r, false
	}
	return removal{Entry: Entry{Part: Kinds, In: h.Ends[at], Kind: kind, Evidence: evidence}, sure: Window{0, at, at, len(h.Ends)}}, true
}

// removalsOf returns the ends of a kind, oldest first. The links file beats the schemas,
// and a removal that the source schedules counts where no schema is loaded to show it.
func (h *History) removalsOf(th *api.TypeHistory, stated *graph.Removal) (removals []removal) {
	var last *api.Type
	for _, t := range slices.Backward(th.Versions) {
		if t.Served() {
			last = t
		}
	}
	for i := range th.Changes {
		if c := &th.Changes[i]; (c.What == api.Removed || c.What == api.ChangedServed) && stopsServing(c) {
			e := h.changeEntry(Kinds, c, len(h.Ends))
			e.Kind = kindOf(th.In(c.In.Previous))
			removals = append(removals, removal{*e, e.When[0], c.In})
		}
	}
	stays := len(removals) == 0 || version.Compare(last.API.Version, removals[len(removals)-1].In.Version) > 0
	var better removal
	var ok bool
	switch plan := th.Schedule(); {
	case stated != nil:
		better, ok = h.removalAt(stated.In, kindOf(cmp.Or(last, th.Newest())), graph.Stated)
		if better.UseVersion = stated.Use; last != nil && version.Compare(last.API.Version, stated.In) >= 0 {
			better.Dispute = "Its schema is still there in " + last.API.Version.String() + "."
		}
	case last != nil && plan != nil && version.Compare(plan.RemovedIn, last.API.Version) > 0:
		better, ok = h.removalAt(plan.RemovedIn, kindOf(last), graph.Listed)
		ok, better.UseVersion = ok && better.In.API == last.API, plan.Replacement
	}
	if !ok {
		return removals
	}
	if !stays {
		removals = removals[:len(removals)-1]
	}
	return append(removals, better)
}

// sweepRemoval words a removal for each start and target: what replaces the kind depends on the target.
func (h *History) sweepRemoval(r removal) (entries []*Entry) {
	type answer struct {
		use            string
		applies, later bool
	}
	t, cuts := r.Kind.Type, []int{r.sure.FromMax, r.sure.ToMin}
	for _, a := range h.g.API.Versions {
		cuts = append(cuts, h.ofAPI(a).Index)
	}
	uses := map[string]*api.Type{}
	sweep(h, cuts, func(from, to int) answer {
		start, target := h.Ends[from].API, h.Ends[to].API
		if from >= r.sure.FromMax || to < r.sure.ToMin || r.from != nil && servedSince(target, r.from, t.Key()) {
			return answer{}
		}
		a := answer{applies: true}
		if t == nil || target == nil {
			return a
		}
		// Across a gap, the start may have had what its nearest schema lacks.
		a.later = start != nil && start.Version.SameLine(h.Ends[from].Version) && !start.Type(t.Key()).Served()
		if use := h.replacement(t, target, r.UseVersion); use != nil {
			a.use = use.Key()
			uses[a.use] = cmp.Or(uses[a.use], use)
		}
		return a
	}, func(a answer, when []Window) {
		e := r.Entry
		if e.When, e.Use, e.Passing = when, uses[a.use], a.later; e.Use != nil {
			e.UseVersion = e.Use.APIVersion()
		}
		entries = append(entries, &e)
	})
	return entries
}

// replacement returns what an API serves in place of a kind. That is the stated apiVersion while it is served.
func (h *History) replacement(t *api.Type, in *api.API, stated string) *api.Type {
	for _, th := range h.g.API.Named(t.Name) {
		if other := th.In(in); other.Served() && other.APIVersion() == stated {
			return other
		}
	}
	return h.g.API.Replacement(t, in)
}

// servedSince reports whether a kind came back after its removal, up to a target.
// If it went again, that later removal stands for both.
func servedSince(target, removed *api.API, key string) bool {
	for a := target; a != nil && a != removed; a = a.Previous {
		if a.Type(key).Served() {
			return true
		}
	}
	return false
}

// kindDeprecations has the upgrades that reach a kind's deprecation, and not its removal.
func (h *History) kindDeprecations(th *api.TypeHistory, removals []removal) []*Entry {
	i := slices.IndexFunc(th.Versions, (*api.Type).Served)
	if i < 0 {
		return nil
	}
	t := th.Versions[i]
	plan := cmp.Or(th.Schedule(), t.Kind)
	var e *Entry
	for i := range th.Changes {
		if c := &th.Changes[i]; c.What == api.ChangedDeprecated && c.To == "true" {
			e = h.changeEntry(Deprecations, c, h.undoneAt(c, Deprecations))
		}
	}
	if at := h.reaching(plan.DeprecatedIn); 0 < at && at < len(h.Ends) { // the source dates it itself
		e = &Entry{Part: Deprecations, In: h.Ends[at], Evidence: graph.Listed, When: []Window{{0, at, at, len(h.Ends)}}}
	}
	if e == nil {
		return nil
	}
	e.Kind, e.RemovedIn = kindOf(t), plan.RemovedIn
	if e.Use = h.g.API.Replacement(t, cmp.Or(e.In.API, t.API)); e.Use != nil && !e.Use.Deprecated {
		e.UseVersion = e.Use.APIVersion()
	} else {
		e.Use, e.UseVersion = nil, plan.Replacement
	}
	for _, r := range removals {
		if r.In.Index >= e.In.Index {
			e.When[0].ToMax = min(e.When[0].ToMax, r.In.Index)
		}
	}
	if e.When[0].ToMax <= e.In.Index {
		return nil
	}
	return []*Entry{e}
}
