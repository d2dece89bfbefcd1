package upgrade

import (
	"cmp"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
)

// schemaEntries has what the schemas show to be removed or broken, and where they cannot tell.
func (h *History) schemaEntries() (entries []*Entry) {
	for _, a := range slices.Backward(h.g.API.Versions) {
		if a.Previous == nil {
			continue
		}
		hasKinds := slices.ContainsFunc(a.Previous.Types, func(t *api.Type) bool { return t.Kind != nil })
		for i := range a.Changes {
			c := &a.Changes[i]
			switch {
			case c.Field == nil && c.Type.History.In(a.Previous).Served() && !c.Type.History.In(a).Served():
				if c.What == api.Removed || c.What == api.ChangedServed {
					entries = append(entries, h.kindEntries(c)...)
				}
			case c.Field == nil && c.What == api.Removed && hasKinds:
				// A part of a kind shows in that kind's removal, or in a field's.
			case c.Breaking || c.What == api.Removed:
				when := h.windowOf(c.In)
				when.ToMax = h.undoneAt(c)
				entries = append(entries, &Entry{Part: Fields, In: h.ofAPI(a), Change: c, When: []Window{when}})
			}
		}
	}
	return slices.Concat(entries, h.operationEntries(), h.caveats(), h.preReleaseCaveats())
}

func (h *History) ofAPI(a *api.API) *End {
	i, _ := h.at(a.Version)
	return h.Ends[i]
}

// windowOf returns the upgrades that surely bring an API version's changes. After
// a gap they must span all of it, since a change may be from anywhere in the gap.
func (h *History) windowOf(a *api.API) Window {
	at := h.ofAPI(a).Index
	w := Window{0, at, at, len(h.Ends)}
	if a.Gap {
		w.FromMax = min(at, h.ofAPI(a.Previous).Line.End)
	}
	return w
}

// undoneAt returns the first end in which what a change removed or altered is as before.
func (h *History) undoneAt(c *api.Change) int {
	changes := c.Type.History.Changes
	if c.Field != nil {
		changes = c.Field.History.Changes
	}
	for _, later := range changes {
		if undoes(&later, c) && version.Compare(later.In.Version, c.In.Version) > 0 {
			return h.ofAPI(later.In).Index
		}
	}
	return len(h.Ends)
}

func undoes(later, c *api.Change) bool {
	if c.What == api.Removed {
		return later.What == api.Added
	}
	return later.What == c.What && later.To == c.From
}

// kindEntries words a kind's removal for each start and target: what replaces it depends on the target.
func (h *History) kindEntries(c *api.Change) (entries []*Entry) {
	type answer struct {
		use            string
		applies, later bool
	}
	sure, key := h.windowOf(c.In), c.Type.Key()
	cuts := []int{sure.FromMax}
	for _, a := range h.g.API.Versions {
		cuts = append(cuts, h.ofAPI(a).Index)
	}
	uses := map[string]*api.Type{}
	sweep(h, cuts, func(from, to int) answer {
		start, target := h.Ends[from].API, h.Ends[to].API
		if from >= sure.FromMax || to < sure.ToMin || servedSince(target, c.In, key) {
			return answer{}
		}
		a := answer{applies: true, later: start != nil && !start.Type(key).Served()}
		if use := h.g.API.Replacement(c.In.Previous.Type(key), target); use != nil {
			a.use = use.Key()
			uses[a.use] = cmp.Or(uses[a.use], use)
		}
		return a
	}, func(a answer, when []Window) {
		entries = append(entries, &Entry{Part: Kinds, In: h.ofAPI(c.In), When: when, Change: c, Use: uses[a.use], Passing: a.later})
	})
	return entries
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

// caveats says, for each line that an upgrade starts or ends in, if its API is not loaded.
func (h *History) caveats() (entries []*Entry) {
	versions := h.g.API.Versions
	if len(versions) < 2 {
		return nil // no reader expects a history
	}
	for _, l := range h.Lines {
		last := h.Ends[l.End-1]
		if !l.Version.IsNumbered() || last.API != nil && last.API.Version.SameLine(l.Version) {
			continue
		}
		next := slices.IndexFunc(h.Ends[l.End:], func(e *End) bool { return e.API != last.API })
		text := []Span{{Text: "No API schema is loaded for " + l.Version.String() + ", so removed kinds and fields may be missing here."}}
		if next >= 0 {
			if a := h.Ends[l.End+next].API; a.Previous != nil {
				text = append(text, Span{Text: " See "}, Span{Text: "what changed between " + a.Previous.Version.String() + " and " + a.Version.String(), URL: route.APIChanges(a)}, Span{Text: "."})
			}
		}
		entries = append(entries, &Entry{Part: Caveat, In: last, caveat: text,
			When: []Window{{l.Start, l.End, l.End, len(h.Ends)}, {0, l.Start, l.Start, l.End}}})
	}
	return entries
}

// preReleaseCaveats says that what is known only of a final release may be in its pre-releases too.
func (h *History) preReleaseCaveats() (entries []*Entry) {
	for _, a := range h.g.API.Versions {
		final := h.ofAPI(a)
		first := final.Index
		for first > 0 && h.Ends[first-1].Version.SameNumbers(final.Version) && h.Ends[first-1].API != a {
			first--
		}
		if a.Previous == nil || first == final.Index {
			continue
		}
		add := func(text string, when Window) {
			entries = append(entries, &Entry{Part: Caveat, In: final, When: []Window{when},
				caveat: []Span{{Text: "The API and the feature gates are known for " + final.Version.String() + ", not for its pre-releases, so " + text}}})
		}
		add("yours may already have the changes that are listed for it.", Window{first, final.Index, final.Index, len(h.Ends)})
		add("their changes are missing here.", Window{0, final.Index, first, final.Index})
	}
	return entries
}
