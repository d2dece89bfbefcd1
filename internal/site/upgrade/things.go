package upgrade

import (
	"slices"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// gravity is the order of events within a part.
var gravity = []graph.Event{graph.Removed, graph.Unlisted, graph.Renamed, graph.LockedOff, graph.Disabled, graph.Enabled, graph.LockedOn, graph.Locked, graph.Promoted, graph.Deprecated}

// factEntries has what happened to gates, flags and metrics.
func (h *History) factEntries() (entries []*Entry) {
	for i, typ := range []graph.ThingType{graph.Gate, graph.Flag, graph.Metric} {
		for _, t := range h.g.Things[typ] {
			for _, f := range t.Facts {
				if f.What == graph.Promoted || isMoot(t, f) {
					continue // it changes nothing by itself
				}
				add := func(in *End, when []Window) {
					entries = append(entries, &Entry{Part: Gates + Part(i), In: in, When: when, Evidence: f.Evidence, After: h.spelled(f.After), Dispute: f.Dispute,
						Thing: t, What: f.What, Programs: f.Programs, Command: f.Command, Stage: f.Stage, Source: f.Note, Successor: f.Use})
					if f.Evidence == graph.Listed && f.What.IsRemoval() {
						entries[len(entries)-1].Back = f.Until
					}
				}
				if e := h.earlyEntry(Gates+Part(i), t, f); e != nil {
					entries = append(entries, e)
				}
				if at := h.reaching(f.Version); f.Evidence == graph.Noted {
					h.sweepNoted(t, f, add)
				} else if 0 < at && at < h.reaching(f.Until) {
					add(h.Ends[at], []Window{{0, at, at, h.reaching(f.Until)}})
				}
			}
		}
	}
	return append(entries, h.unsureLocks()...)
}

// isMoot reports whether a fact is a deprecation in the line in which a note removes the thing.
func isMoot(t *graph.Thing, f graph.Fact) bool {
	return f.What == graph.Deprecated && slices.ContainsFunc(t.Facts, func(o graph.Fact) bool {
		return o.Early != nil && o.Command == f.Command && o.Early.Release.Version.SameNumbers(f.Version)
	})
}

// unsureLocks has the gates that became GA by a page that says nothing of a lock, as pages often leave
// that out. A project that never locks a gate has none.
func (h *History) unsureLocks() (entries []*Entry) {
	locks := false
	for _, t := range h.g.Things[graph.Gate] {
		locked := slices.ContainsFunc(t.Facts, func(f graph.Fact) bool { return f.What.IsLock() })
		if locks = locks || locked; locked || t.Gate == nil {
			continue
		}
		stages := t.Gate.Stages
		i := slices.IndexFunc(stages, func(s catalog.Stage) bool { return s.Name == "GA" })
		if i < 1 || version.Compare(stages[i].Version, t.Gate.Listed) <= 0 {
			continue
		}
		if at, gone := h.reaching(stages[i].Version), h.reaching(t.Gate.Removed); 0 < at && at < gone {
			entries = append(entries, &Entry{Part: Gates, In: h.Ends[at], When: []Window{{0, at, at, gone}}, Evidence: graph.Listed, Thing: t, What: graph.Promoted, Stage: "GA"})
		}
	}
	if !locks {
		return nil
	}
	return entries
}

// earlyEntry is the removal for targets that have its note but are still in the list. Pages are often
// a release behind, and a program that is given a gate or flag that it lacks does not start.
func (h *History) earlyEntry(part Part, t *graph.Thing, f graph.Fact) *Entry {
	if f.Early == nil {
		return nil
	}
	at, listed := h.ofRelease[f.Early.Release].Index, h.reaching(f.Version)
	if at == 0 || at >= listed {
		return nil
	}
	return &Entry{Part: part, In: h.Ends[at], When: []Window{{0, at, at, listed}}, Evidence: graph.Noted, Thing: t, What: graph.Removed,
		Programs: f.Programs, Command: f.Command, Source: f.Early, Dispute: "The sources disagree: its list loses it only in " + short(f.Version) + "."}
}

// reaching returns the index of the first end that has what came in a version. For none, it is past the newest.
func (h *History) reaching(v version.Version) int {
	if v.IsZero() {
		return len(h.Ends)
	}
	at, _ := h.at(v)
	return at
}

// spelled returns a version as its end spells it, if it has one.
func (h *History) spelled(v version.Version) version.Version {
	if at, found := h.at(v); found {
		return h.Ends[at].Version
	}
	return v
}

// sweepNoted finds the upgrades that bring a fact which only a note tells. It comes with the note's backports too.
func (h *History) sweepNoted(t *graph.Thing, f graph.Fact, found func(*End, []Window)) {
	var ends []*End
	until := h.reaching(f.Until)
	cuts := []int{until}
	for _, n := range f.Note.Change.Notes {
		says := slices.ContainsFunc(n.Statements, func(s graph.Statement) bool { return s.Thing == t && s.What == f.What })
		if e := h.ofRelease[n.Release]; (says || n.Release.Version.SameNumbers(f.Version)) && len(ends) < maxNotes {
			ends, cuts = append(ends, e), append(cuts, e.Index, e.until)
		}
	}
	sweep(h, cuts, func(from, to int) (in *End) {
		for _, e := range ends {
			switch {
			case e.in(from) || to >= until:
				return nil
			case e.in(to) && (in == nil || in.Version.IsPre() || !e.Version.IsPre()):
				in = e
			}
		}
		return in
	}, found)
}
