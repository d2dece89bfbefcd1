package upgrade

import (
	"slices"

	"almanac/internal/site/route"
)

// caveats has what a report cannot tell.
func (h *History) caveats() []*Entry {
	return slices.Concat(h.targetCaveats(), h.schemaCaveats(), h.preReleaseCaveats(), h.reachCaveats())
}

// targetCaveats warns of a target that is not out yet, or that was withdrawn.
func (h *History) targetCaveats() (entries []*Entry) {
	for _, e := range h.Ends {
		if e.warning() == "" {
			continue
		}
		text := " was yanked, so pick another release."
		if e.pending() {
			text = " is not yet released, so what it brings may still change."
		}
		entries = append(entries, &Entry{Part: Caveat, In: e, caveat: []Span{{Text: e.Version.String() + text}}, When: []Window{{0, e.Index, e.Index, e.Index + 1}}})
	}
	return entries
}

// schemaCaveats says, for each line that an upgrade starts or ends in, if its API is not loaded.
func (h *History) schemaCaveats() (entries []*Entry) {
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
