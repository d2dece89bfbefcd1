package link

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
)

// factRule makes one history of what lists, notes and the links file say of each gate,
// flag and metric. A list beats a sentence, and the note is then its explanation.
var factRule = rule{finish: (*linker).findFacts}

func (l *linker) findFacts() {
	drafts, taken := drafts{}, map[*graph.Thing]version.Version{}
	for _, n := range l.Notes {
		for _, s := range n.Statements {
			if s.What == graph.Renamed && version.Compare(n.Release.Version, taken[s.Use]) > 0 {
				taken[s.Use] = n.Release.Version
			}
		}
	}
	for typ := range typeNouns {
		for _, t := range l.Things[typ] {
			h := history{thing: t, facts: l.listedFacts(t), taken: taken[t]}
			h.listed = len(h.facts)
			statements := distinct(t.Statements)
			renames := slices.DeleteFunc(slices.Clone(statements), func(s graph.Statement) bool { return s.What != graph.Renamed })
			statements = slices.DeleteFunc(statements, func(s graph.Statement) bool { return s.What == graph.Renamed })
			for _, s := range statements {
				h.foretell(s)
			}
			// Explanations go first, so that a fact which has one is not disputed by a repeat.
			statements = slices.DeleteFunc(statements, h.explain)
			for _, s := range statements {
				if !drafts.superseded(s.Note) && !revertedAtOnce(s.Note) && (l.isUnlistedProgram(s) || !h.settles(s)) {
					h.add(s)
				}
			}
			for _, s := range renames {
				if !h.explainRename(s) && !drafts.superseded(s.Note) && !revertedAtOnce(s.Note) {
					h.add(s)
				}
			}
			t.Facts = h.facts
		}
	}
	l.fixes.stateRemovals()
	for typ := range typeNouns {
		for _, t := range l.Things[typ] {
			t.Facts = joinPrograms(withoutEchoes(t.Facts))
		}
	}
	for _, n := range l.Notes {
		slices.Sort(n.Overruled)
	}
}

// isUnlistedProgram reports whether a statement is about the gate of a program that the lists leave out.
func (l *linker) isUnlistedProgram(s graph.Statement) bool {
	lists := l.catalog.FlagReach
	return s.Thing.Type == graph.Gate && s.Command != "" && len(lists) > 0 && !slices.ContainsFunc(lists, func(r catalog.Reach) bool { return r.Name == s.Command })
}

// A history is the facts of one thing: first those of the lists, then those of notes.
type history struct {
	thing  *graph.Thing
	facts  []graph.Fact
	listed int
	taken  version.Version // the last in which something is renamed to it, or zero
}

// sortOf returns the event that stands for all of its sort.
func sortOf(what graph.Event) graph.Event {
	switch {
	case what.IsRemoval():
		return graph.Removed
	case what.IsLock():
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

// foretell takes a flag that leaves its list to be removed, if a note deprecated it in an earlier line.
// One that leaves in the line of that note is likely only hidden, as some libraries do with deprecated flags.
func (h *history) foretell(s graph.Statement) {
	if s.What != graph.Deprecated || s.Command == "" {
		return
	}
	s.What = graph.Removed
	for _, f := range h.alike(s) {
		switch at := s.Note.Release.Version; {
		case f.Until.IsZero() && version.Compare(at.Line(), cmp.Or(f.After, f.Version).Line()) < 0:
			f.What = graph.Removed
		case h.thing.Type == graph.Flag && at.SameLine(f.Version):
			f.What = graph.Unlisted
		}
	}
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

// explainRename gives a new name to the removals and deprecations from its line on, and reports whether that leaves
// nothing to tell: one is of that line, or later lists keep the old name with no such fact.
func (h *history) explainRename(s graph.Statement) (found bool) {
	at := s.Note.Release.Version
	kept := version.Compare(lastListed(h.thing, s).Line(), at.Line()) > 0
	for i := range h.facts {
		f := &h.facts[i]
		if !f.What.IsRemoval() && f.What != graph.Deprecated || f.Command != "" && !concerns(s, f.Command) || version.Compare(f.Version.Line(), at.Line()) < 0 {
			continue
		}
		if f.Use, kept = cmp.Or(f.Use, s.Use), false; f.Version.SameLine(at) {
			f.Note, found = cmp.Or(f.Note, s.Note), true
		}
	}
	return found || kept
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
	// An unnamed program may be one that has no list, and a name may have come back before the first list.
	if stays && (s.Command != "" || h.thing.Type != graph.Flag) && version.Compare(firstListed(h.thing, s), at.Line()) <= 0 {
		h.overrule(s, "is still listed"+inVersion(last))
	}
	for _, f := range alike {
		switch {
		case h.thing.Type == graph.Flag && version.Compare(f.Version, at) < 0:
			if f.Note == nil && f.Until.IsZero() && !stays {
				f.What = graph.Unlisted // it was hidden then, and goes with this note
			}
		case f.Dispute == "" && f.Note == nil && (s.Command != "" || h.thing.Type != graph.Flag):
			if f.What, f.Dispute = graph.Removed, removedBy(s.Note); version.Compare(at, f.Version) < 0 && mayLag(h.thing, s) {
				f.Early = s.Note
			}
		}
	}
	return stays || len(alike) > 0 && h.thing.Type != graph.Flag
}

func removedBy(n *graph.Note) string {
	return fmt.Sprintf("The sources disagree: by %s, it went in %s.", n.Name(), n.Release.Version)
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
	if !strings.Contains(strings.ToLower(s.Note.Text), h.thing.Key) {
		return // by a short name, the note may mean another
	}
	for _, n := range s.Note.Change.Notes {
		if n.Release.Version.SameNumbers(s.Note.Release.Version) {
			n.Overruled = xslices.AppendNew(n.Overruled, h.thing.Name+" "+how)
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
	if s.What == graph.Renamed && version.Compare(h.taken, f.Version) > 0 {
		f.Until = h.taken
	}
	toggles := func(what graph.Event) bool { return what == graph.Enabled || what == graph.Disabled }
	for i := len(h.facts) - 1; i >= h.listed; i-- {
		before := &h.facts[i]
		switch {
		case toggles(f.What) && toggles(before.What) && before.What != f.What:
			i = 0 // it was turned the other way in between
		case h.thing.Type == graph.Gate && before.What == f.What && before.Stage == f.Stage && before.Version.SameLine(f.Version):
			return
		case before.What != f.What || before.Command != f.Command || f.What == graph.Promoted && before.Stage != f.Stage || !before.Until.IsZero():
		case h.thing.Type == graph.Flag && f.Command == "" && !before.Version.SameLine(f.Version): // it may be another program's
		case f.What == graph.Removed && !before.Version.SameLine(f.Version):
			f.Dispute = removedBy(before.Note)
			*before = f // what is removed again was still there
			return
		default:
			return
		}
	}
	h.facts = append(h.facts, f)
}

// withoutEchoes drops a fact that another of its line says better: a note's that names no
// program where the other does, and a deprecation that comes with the removal.
func withoutEchoes(facts []graph.Fact) []graph.Fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f graph.Fact) bool {
		return slices.ContainsFunc(facts, func(o graph.Fact) bool {
			vaguer := f.Evidence == graph.Noted && f.What == o.What && f.Stage == o.Stage && f.Command == "" && o.Command != "" && o.Note != nil &&
				(f.Note.Change == o.Note.Change || f.Note.Release == o.Note.Release)
			moot := f.What == graph.Deprecated && o.What == graph.Removed && f.Command == o.Command && o.After.IsZero() && o.Until.IsZero()
			return vaguer && f.Version.SameLine(o.Version) || moot && f.Version.SameNumbers(o.Version)
		})
	})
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
