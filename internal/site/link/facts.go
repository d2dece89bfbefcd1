package link

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// factRule makes one history of what lists, notes and the links file say of each gate,
// flag and metric. A list beats a sentence, and the note is then its explanation.
var factRule = rule{finish: (*linker).findFacts}

func (l *linker) findFacts() {
	drafts := drafts{}
	for typ := range typeNouns {
		for _, t := range l.Things[typ] {
			h := history{thing: t, facts: l.listedFacts(t)}
			h.listed = len(h.facts)
			statements := distinct(t.Statements)
			// Explanations go first, so that a fact which has one is not disputed by a repeat.
			statements = slices.DeleteFunc(statements, h.explain)
			for _, s := range statements {
				if !drafts.superseded(s.Note) && !revertedAtOnce(s.Note) && !h.settles(s) {
					h.add(s)
				}
			}
			t.Facts = h.facts
		}
	}
	l.fixes.stateRemovals()
	for typ := range typeNouns {
		for _, t := range l.Things[typ] {
			t.Facts = joinPrograms(t.Facts)
		}
	}
	for _, n := range l.Notes {
		slices.Sort(n.Overruled)
	}
}

// distinct returns the statements oldest first. Of those that one change makes in
// several releases, it keeps that of a line's first final release, if there is one.
func distinct(all []graph.Statement) (kept []graph.Statement) {
	type key struct {
		change  *graph.Change
		what    graph.Event
		command string
	}
	rank := func(n *graph.Note) int {
		switch v := n.Release.Version; {
		case v.IsPre():
			return 0
		case !v.SameNumbers(v.Line()):
			return 1
		}
		return 2
	}
	at := map[key]int{}
	for _, s := range slices.Backward(all) {
		k := key{s.Note.Change, s.What, s.Command + s.Stage}
		if i, seen := at[k]; !seen {
			at[k], kept = len(kept), append(kept, s)
		} else if rank(s.Note) > rank(kept[i].Note) {
			kept[i] = s
		}
	}
	slices.SortStableFunc(kept, func(a, b graph.Statement) int { return b.Note.Index - a.Note.Index })
	return kept
}

// drafts knows, of final releases, whether they repeat most notes of their pre-releases.
type drafts map[*graph.Release]bool

// superseded reports whether only a pre-release says what a note says, though its final release
// would have: that has the change in other words, or has most others.
func (d drafts) superseded(n *graph.Note) bool {
	if !n.Release.Version.IsPre() || n.Release.Line == nil {
		return false
	}
	releases := n.Release.Line.Releases
	i := slices.IndexFunc(releases, func(r *graph.Release) bool { return !r.Version.IsPre() && r.Version.SameNumbers(n.Release.Version) })
	if i < 0 {
		return false
	}
	final := releases[i]
	repeated := func(n *graph.Note) bool {
		return slices.ContainsFunc(n.Change.Notes, func(o *graph.Note) bool { return o.Release == final })
	}
	if _, known := d[final]; !known {
		balance := 0
		for _, r := range releases[i+1:] {
			for _, draft := range r.Notes {
				if r.Version.SameNumbers(final.Version) && repeated(draft) {
					balance++
				} else if r.Version.SameNumbers(final.Version) {
					balance--
				}
			}
		}
		d[final] = balance > 0
	}
	return d[final] || repeated(n)
}

// revertedAtOnce reports whether a note was reverted before its release was out.
func revertedAtOnce(n *graph.Note) bool {
	return slices.ContainsFunc(n.RevertedBy, func(o *graph.Note) bool { return o.Release.Version.SameNumbers(n.Release.Version) })
}

// A history is the facts of one thing: first those of the lists, then those of notes.
type history struct {
	thing  *graph.Thing
	facts  []graph.Fact
	listed int
}

// sortOf returns the event that stands for all of its sort.
func sortOf(what graph.Event) graph.Event {
	switch what {
	case graph.Unlisted:
		return graph.Removed
	case graph.LockedOn, graph.LockedOff:
		return graph.Locked
	}
	return what
}

// alike returns the facts of the lists that are of a statement's sort and program.
func (h *history) alike(s graph.Statement) (facts []*graph.Fact) {
	for i := range h.listed {
		if f := &h.facts[i]; sortOf(f.What) == s.What && (f.Command == "" || concerns(s, f.Command)) {
			facts = append(facts, f)
		}
	}
	return facts
}

// concerns reports whether a statement may be about the flag of a listed program.
func concerns(s graph.Statement, program string) bool {
	return s.Command == "" || s.Command == program || s.Command == strings.Join(s.Programs, " and ") && slices.Contains(s.Programs, program)
}

// explain gives a note to the facts that the lists date as it does, and reports whether there are any.
// Where the lists give only a range, the note's release narrows it.
func (h *history) explain(s graph.Statement) (found bool) {
	at := s.Note.Release.Version
	for _, f := range h.alike(s) {
		inRange := !f.After.IsZero() && version.Compare(f.After.Line(), at.Line()) < 0 && version.Compare(at, f.Version) < 0
		if !inRange && !at.SameLine(f.Version) {
			continue
		}
		if found = true; f.Note == nil || f.Note.Release.Version.IsPre() {
			f.Note, f.Use = s.Note, s.Use
		}
		if f.What == graph.Unlisted {
			f.What = graph.Removed
		}
		if !f.After.IsZero() && !at.IsPre() {
			f.Version, f.After = at, version.Version{}
		}
	}
	return found
}

// settles reports whether the lists leave no room for a statement that explains none of their facts.
func (h *history) settles(s graph.Statement) bool {
	at, alike := s.Note.Release.Version, h.alike(s)
	if s.What != graph.Removed {
		if gate := h.thing.Gate; gate != nil {
			return h.settlesStage(gate, s)
		}
		return len(alike) > 0
	}
	last := lastListed(h.thing, s)
	stays := version.Compare(last, at.Line()) >= 0
	if stays && (s.Command != "" || h.thing.Type != graph.Flag) { // an unnamed program may be one that has no list
		h.overrule(s, "is still listed"+inVersion(last))
	}
	for _, f := range alike {
		switch {
		case h.thing.Type == graph.Flag && version.Compare(f.Version, at) < 0:
			if f.Note == nil && f.Until.IsZero() && !stays {
				f.What = graph.Unlisted // it was hidden then, and goes with this note
			}
		case f.Dispute == "" && f.Note == nil && (s.Command != "" || h.thing.Type != graph.Flag):
			f.Dispute = fmt.Sprintf("The sources disagree: %s has it in %s.", s.Note.Name(), at)
		}
	}
	return stays || len(alike) > 0 && h.thing.Type != graph.Flag
}

func inVersion(v version.Version) string {
	if !v.IsNumbered() {
		return ""
	}
	return " in " + v.String()
}

// settlesStage is settles for what a note says of a gate's stage, default, lock or deprecation.
func (h *history) settlesStage(gate *catalog.Gate, s graph.Statement) bool {
	at := s.Note.Release.Version
	stage := gate.StageIn(at)
	switch {
	case s.What == graph.Promoted:
		return stage != nil && (stage.Name == s.Stage || version.Compare(gate.AsOf, at.Line()) >= 0)
	case s.What == graph.Locked || s.What == graph.Deprecated: // pages often leave these out
		return slices.ContainsFunc(gate.Stages, func(stage catalog.Stage) bool {
			return s.What == graph.Locked && stage.Locked || s.What == graph.Deprecated && strings.EqualFold(stage.Name, "deprecated")
		})
	case stage == nil:
		return false
	case stage.Default == (s.What == graph.Enabled):
		return true
	case version.Compare(gate.AsOf, at.Line()) < 0 || !at.SameNumbers(at.Line()): // lists know lines, not patches
		return false
	}
	h.overrule(s, "is listed as "+map[bool]string{true: "on", false: "off"}[stage.Default]+" by default"+inVersion(at.Line()))
	return true
}

func (h *history) overrule(s graph.Statement, how string) {
	for _, n := range s.Note.Change.Notes {
		if n.Release.Version.SameNumbers(s.Note.Release.Version) {
			n.Overruled = appendNew(n.Overruled, fmt.Sprintf("The sources disagree: %s %s.", h.thing.Name, how))
		}
	}
}

// add makes a fact of a statement, unless it only repeats the one before.
func (h *history) add(s graph.Statement) {
	f := graph.Fact{What: s.What, Evidence: graph.Noted, Version: s.Note.Release.Version, Programs: s.Programs, Command: s.Command, Note: s.Note, Use: s.Use}
	for _, other := range s.Note.Statements {
		if other.Thing == s.Thing && other.What == graph.Promoted {
			f.Stage = other.Stage
		}
	}
	if len(s.Note.RevertedBy) > 0 {
		f.Until = s.Note.RevertedBy[len(s.Note.RevertedBy)-1].Release.Version
	}
	toggles := func(what graph.Event) bool { return what == graph.Enabled || what == graph.Disabled }
	for i := len(h.facts) - 1; i >= h.listed; i-- {
		before := &h.facts[i]
		switch {
		case toggles(f.What) && toggles(before.What) && before.What != f.What:
			i = 0 // it was turned the other way in between
		case before.What != f.What || before.Command != f.Command || f.What == graph.Promoted && before.Stage != f.Stage || !before.Until.IsZero():
		case h.thing.Type == graph.Flag && f.Command == "" && !before.Version.SameLine(f.Version): // it may be another program's
		case f.What == graph.Removed && !before.Version.SameLine(f.Version):
			f.Dispute = fmt.Sprintf("The sources disagree: %s has it in %s.", before.Note.Name(), before.Version)
			*before = f // what is removed again was still there
			return
		default:
			return
		}
	}
	h.facts = append(h.facts, f)
}

// joinPrograms sorts facts, and makes one of those that differ only in their program.
func joinPrograms(facts []graph.Fact) (joined []graph.Fact) {
	slices.SortStableFunc(facts, func(a, b graph.Fact) int { return version.Compare(a.Version, b.Version) })
	for _, f := range facts {
		i := slices.IndexFunc(joined, func(o graph.Fact) bool {
			return f.Evidence == graph.Listed && o.Evidence == f.Evidence && o.What == f.What && o.Version == f.Version &&
				o.After == f.After && o.Until == f.Until && o.Note == f.Note && o.Dispute == f.Dispute
		})
		if i < 0 {
			joined = append(joined, f)
			continue
		}
		joined[i].Programs = slices.Concat(joined[i].Programs, f.Programs)
		joined[i].Command = strings.Join(joined[i].Programs, " and ")
	}
	return joined
}
