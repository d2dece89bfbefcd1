package link

import (
	"slices"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// listedFacts returns what the lists alone say happened to a thing. A flag has facts for each program.
func (l *linker) listedFacts(t *graph.Thing) (facts []graph.Fact) {
	switch {
	case t.Gate != nil:
		facts = l.gateFacts(t.Gate)
	case t.Metric != nil:
		facts = l.lifeFacts(t.Metric.Life, "")
		if v, ok := version.Parse(t.Metric.Deprecated); ok { // the list dates it itself
			facts = slices.DeleteFunc(facts, func(f graph.Fact) bool { return f.What == graph.Deprecated })
			facts = append(facts, graph.Fact{What: graph.Deprecated, Evidence: graph.Listed, Version: v})
		}
	case t.Flag != nil:
		for _, p := range t.Flag.Programs {
			facts = append(facts, l.lifeFacts(p.Life, p.Program)...)
		}
	}
	return facts
}

var listedEvents = map[catalog.What]graph.Event{catalog.Deprecated: graph.Deprecated, catalog.Unlisted: graph.Unlisted, catalog.Removed: graph.Removed}

func (l *linker) lifeFacts(life catalog.Life, program string) (facts []graph.Fact) {
	for _, e := range life.Events {
		if last := len(facts) - 1; e.What == catalog.Added && last >= 0 && facts[last].What.IsRemoval() {
			facts[last].Until = e.Version
		}
		if what := listedEvents[e.What]; what != "" {
			f := graph.Fact{What: what, Evidence: graph.Listed, Version: e.Version, After: l.After(e.When), Command: program}
			if program != "" {
				f.Programs = []string{program}
			}
			facts = append(facts, f)
		}
	}
	return facts
}

func (l *linker) gateFacts(gate *catalog.Gate) (facts []graph.Fact) {
	var before catalog.Stage
	for _, s := range gate.Stages {
		for i := range facts {
			if f := &facts[i]; sortOf(f.What) == graph.Locked && f.Until.IsZero() && (s.Default != before.Default || !s.Locked) {
				f.Until = s.Version
			}
		}
		if what := stageEvent(before, s); what != "" {
			facts = append(facts, graph.Fact{What: what, Evidence: graph.Listed, Version: s.Version, Stage: s.Name})
		}
		before = s
	}
	if !gate.Removed.IsZero() {
		after := l.After(catalog.When{Version: gate.Removed, After: gate.RemovedAfter})
		facts = append(facts, graph.Fact{What: graph.Removed, Evidence: graph.Listed, Version: gate.Removed, After: after})
	}
	for _, d := range gate.Disputes {
		for i := range facts {
			if facts[i].Version.SameLine(d.Version) {
				facts[i].Dispute = d.Text
			}
		}
	}
	return facts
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

// lastListed returns the newest version in which a list has what a statement is about, or zero.
// It passes over what came back after the statement.
func lastListed(t *graph.Thing, s graph.Statement) (last version.Version) {
	at := s.Note.Release.Version
	see := func(life catalog.Life) {
		returns := slices.ContainsFunc(life.Events, func(e catalog.Event) bool { return e.What == catalog.Added && version.Compare(e.Version, at) > 0 })
		if !returns && version.Compare(life.Last, last) > 0 {
			last = life.Last
		}
	}
	switch {
	case t.Gate != nil && t.Gate.Removed.IsZero() && t.Gate.AsOf.SameLine(at) && mayLag(t, s):
		return t.Gate.Listed // the page has had no time to tell of it
	case t.Gate != nil && t.Gate.Removed.IsZero():
		return t.Gate.AsOf
	case t.Gate != nil && version.Compare(t.Gate.Removed.Line(), at.Line()) > 0:
		return at.Line()
	case t.Metric != nil:
		see(t.Metric.Life)
	case t.Flag != nil:
		for _, p := range t.Flag.Programs {
			if concerns(s, p.Program) {
				see(p.Life)
			}
		}
	}
	return last
}

// firstListed returns the oldest version in which a list has the flag or metric that a statement is about.
// It is zero for a gate and for a list that states no version, which reach back to any.
func firstListed(t *graph.Thing, s graph.Statement) (first version.Version) {
	see := func(life catalog.Life) {
		if life.First.IsNumbered() && (first.IsZero() || version.Compare(life.First, first) < 0) {
			first = life.First.Line()
		}
	}
	if t.Metric != nil {
		see(t.Metric.Life)
	} else if t.Flag != nil {
		for _, p := range t.Flag.Programs {
			if concerns(s, p.Program) {
				see(p.Life)
			}
		}
	}
	return first
}

// mayLag reports whether what lists a thing in a statement's line is a document, which may be
// behind the code, and not the program's own output or a list of gates that is made from it.
func mayLag(t *graph.Thing, s graph.Statement) bool {
	switch {
	case t.Gate != nil:
		return version.Compare(t.Gate.Listed.Line(), s.Note.Release.Version.Line()) < 0
	case t.Metric != nil:
		return !t.Metric.Scraped
	}
	return t.Flag != nil && !slices.ContainsFunc(t.Flag.Programs, func(p *catalog.ProgramFlag) bool { return p.Printed && concerns(s, p.Program) })
}
