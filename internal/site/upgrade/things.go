package upgrade

import (
	"slices"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

var gravity = []graph.Event{graph.Removed, graph.LockedOff, graph.Disabled, graph.Enabled, graph.LockedOn, graph.Locked, graph.Deprecated}

// since makes an entry of every upgrade that reaches a version, unless no upgrade does.
func (h *History) since(entries []*Entry, v version.Version, e *Entry) []*Entry {
	at, _ := h.at(v)
	if v.IsZero() || at == 0 || at == len(h.Ends) {
		return entries
	}
	e.In, e.When = h.Ends[at], []Window{{0, at, at, len(h.Ends)}}
	return append(entries, e)
}

func (h *History) gateEntries() (entries []*Entry) {
	for _, t := range h.g.Things[graph.Gate] {
		if t.Gate == nil {
			continue
		}
		var before catalog.Stage
		for _, s := range t.Gate.Stages {
			if what := stageEvent(before, s); what != "" {
				entries = h.since(entries, s.Version, &Entry{Part: Gates, Thing: t, What: what, Stage: s.Name})
			}
			before = s
		}
		entries = h.since(entries, t.Gate.Removed, &Entry{Part: Gates, Thing: t, What: graph.Removed})
	}
	return entries
}

// stageEvent returns what a stage changes for those who run with the defaults or set the gate.
func stageEvent(before, s catalog.Stage) graph.Event {
	locks := s.Locked && (!before.Locked || s.Default != before.Default)
	switch {
	case locks && s.Default:
		return graph.LockedOn
	case locks:
		return graph.LockedOff
	case s.Default && !before.Default:
		return graph.Enabled
	case !s.Default && before.Default:
		return graph.Disabled
	case s.Name != before.Name && strings.EqualFold(s.Name, "deprecated"):
		return graph.Deprecated
	}
	return ""
}

func (h *History) metricEntries() (entries []*Entry) {
	for _, t := range h.g.Things[graph.Metric] {
		if t.Metric != nil {
			v, _ := version.Parse(t.Metric.Deprecated)
			entries = h.since(entries, v, &Entry{Part: Metrics, Thing: t, What: graph.Deprecated})
		}
	}
	return entries
}

// cveEntries has the vulnerabilities that an upgrade fixes or brings back.
func (h *History) cveEntries() (entries []*Entry) {
	type answer struct {
		part      Part
		in, later *End
		inferred  bool
	}
	for _, t := range h.g.Things[graph.CVE] {
		ends := h.listings(t)
		if len(ends) == 0 {
			continue
		}
		var cuts []int
		for _, e := range ends {
			cuts = append(cuts, e.Index, e.until, e.Line.Start, e.Line.End)
		}
		// An advisory is in the patches of the lines of its day. The lines that
		// follow start with the fix, and seldom say so.
		newest := ends[len(ends)-1].Line
		var next *End // its pre-releases may be older than the fix
		if newest.End < len(h.Ends) {
			next = h.First(h.Ends[newest.End].Line)
			cuts = append(cuts, next.Index)
		}
		listed := func(at int) int {
			if i := slices.IndexFunc(ends, func(e *End) bool { return e.in(at) && !e.Version.IsPre() }); i >= 0 {
				return i
			}
			return slices.IndexFunc(ends, func(e *End) bool { return e.in(at) })
		}
		sweep(h, cuts, func(from, to int) answer {
			had, has := listed(from), listed(to)
			switch later := laterInLine(ends, to); {
			case had >= 0 && later != nil:
				return answer{part: WouldLose, in: ends[had], later: later}
			case had >= 0 || from >= newest.End:
			case has >= 0:
				return answer{part: CVEs, in: ends[has]}
			case next != nil && to >= next.Index:
				return answer{part: CVEs, in: next, inferred: true}
			}
			return answer{}
		}, func(a answer, when []Window) {
			entries = append(entries, &Entry{Part: a.part, In: a.in, When: when, Thing: t, Later: a.later, Inferred: a.inferred})
		})
	}
	return entries
}

// listings returns the releases that list the fix of a CVE, oldest first: of each
// line only the first pre-release and the first final one.
func (h *History) listings(t *graph.Thing) (ends []*End) {
	for _, fix := range t.Fixes {
		ends = append(ends, h.ofRelease[fix.Release])
	}
	slices.SortFunc(ends, func(a, b *End) int { return a.Index - b.Index })
	ends = slices.CompactFunc(ends, func(a, b *End) bool { return a.Line == b.Line && a.Version.IsPre() == b.Version.IsPre() })
	return ends[max(0, len(ends)-maxNotes):]
}

var thingParts = map[graph.ThingType]Part{graph.Gate: Gates, graph.Flag: Flags, graph.Metric: Metrics}

// appendStatements adds what a new note says of gates, flags and metrics, for the same upgrades as the note.
func appendStatements(entries []*Entry, note *Entry) []*Entry {
	if note.Part != Action && note.Part != Rest {
		return entries
	}
	start := len(entries)
	for _, n := range append([]*graph.Note{note.Note}, note.Also...) {
		for _, s := range n.Statements {
			repeats := func(e *Entry) bool {
				return e.Thing == s.Thing && e.What == s.What && (e.Command == s.Command || e.Source != n || !strings.Contains(s.Command, " "))
			}
			if s.What != graph.Promoted && !listed(s.Thing, s.What, note.In) && !slices.ContainsFunc(entries[start:], repeats) {
				entries = append(entries, &Entry{Part: thingParts[s.Thing.Type], In: note.In, When: note.When, Thing: s.Thing, What: s.What, Command: s.Command, Source: n})
			}
		}
	}
	return entries
}

// listed reports whether the structured sources settle an event, so that notes need not.
// A gate's list may be older than the release, and then knows nothing of it.
func listed(t *graph.Thing, what graph.Event, in *End) bool {
	switch {
	case t.Gate == nil:
		return t.Metric != nil && what == graph.Deprecated && t.Metric.Deprecated != ""
	case what == graph.Removed:
		return !t.Gate.Removed.IsZero()
	case len(t.Gate.Stages) == 0:
		return false
	}
	last := t.Gate.Stages[len(t.Gate.Stages)-1]
	already := map[graph.Event]bool{graph.Enabled: last.Default, graph.Disabled: !last.Default, graph.Locked: last.Locked, graph.Deprecated: strings.EqualFold(last.Name, "deprecated")}
	return already[what] || version.Compare(last.Version, in.Line.Version) >= 0
}
