// Package upgrade works out what an upgrade between any two versions brings.
//
// The versions of a project are numbered, oldest first, so an upgrade is a pair
// of numbers. [New] applies every rule once, for all pairs: each [Entry] that a
// report could hold gets the windows of pairs in which it belongs. A report then
// only selects the entries whose windows hold its pair, which the upgrade page
// does in the browser from the same data.
package upgrade

import (
	"cmp"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/par"
)

// Part is a section of a report. The parts are in the order of the report.
type Part int

// The parts. Those from Action to Rest are repeated for each line.
const (
	Caveat Part = iota
	WouldLose
	Action
	KnownIssues
	Kinds
	Fields
	Operations
	Gates
	Flags
	Metrics
	CVEs
	Rest
	AlreadyHave
	Dependencies
)

// PartInfo is how a part is presented.
type PartInfo struct {
	Key     string `json:"key"`
	Title   string `json:"title"`
	Hint    string `json:"hint"`
	PerLine bool   `json:"perLine"`
	Folded  bool   `json:"folded"`
	Task    bool   `json:"task"` // its entries are boxes to tick in a checklist
}

// Parts describes each Part.
var Parts = [...]PartInfo{
	Caveat:       {Key: "caveat", Title: "What this report cannot tell"},
	WouldLose:    {Key: "lose", Title: "Fixes you would lose", Hint: "Your release lists these. The target's line lists them only in a later release.", Task: true},
	Action:       {Key: "action", Title: "Needs action", PerLine: true, Task: true},
	KnownIssues:  {Key: "issues", Title: "Known issues", PerLine: true, Task: true},
	Kinds:        {Key: "kinds", Title: "Kinds no longer served", PerLine: true, Task: true},
	Fields:       {Key: "fields", Title: "Removed and breaking fields", PerLine: true, Task: true},
	Operations:   {Key: "operations", Title: "Removed and breaking operations", PerLine: true, Task: true},
	Gates:        {Key: "gates", Title: "Feature gates", PerLine: true, Task: true},
	Flags:        {Key: "flags", Title: "Flags removed or deprecated", PerLine: true, Task: true},
	Metrics:      {Key: "metrics", Title: "Metrics removed or deprecated", PerLine: true, Task: true},
	CVEs:         {Key: "cves", Title: "CVEs fixed", PerLine: true},
	Rest:         {Key: "rest", Title: "Other changes", PerLine: true, Folded: true},
	AlreadyHave:  {Key: "have", Title: "Already in your release", Hint: "Your release got these early, as backports or in a pre-release.", Folded: true},
	Dependencies: {Key: "dependencies", Title: "Dependencies", Hint: "The net change, as far as the changelog lists it.", Folded: true},
}

// Info describes the part.
func (p Part) Info() PartInfo { return Parts[p] }

// Entry is one item of a report: a note, or a fact drawn from schemas, lists or notes.
type Entry struct {
	Part Part
	In   *End     // the version that brings it or, for WouldLose, that has it
	When []Window // the upgrades whose report has it

	Note  *graph.Note   // set for a note, and for nothing else
	Also  []*graph.Note // further notes of the same change, which say something else
	Later *End          // for WouldLose: the first release of the target's line that has it

	Title, Prose string // a section's heading and Markdown

	Change    *api.Change          // of a kind, a field or an operation
	Operation *api.OperationChange // that of an operation, in full
	Use       *api.Type            // what replaces a kind in the target, or nil
	Passing   bool                 // the kind came after the start

	Thing    *graph.Thing // a gate, flag, metric or CVE
	What     graph.Event
	Command  string      // of a flag: the programs or commands that its note speaks of
	Stage    string      // of a gate, where its list says
	Source   *graph.Note // the note whose words a fact is read from
	Inferred bool        // no release on the way lists the CVE, but an older line's does

	caveat []Span
}

// Window is the upgrades from an end in [FromMin, FromMax) to one in [ToMin, ToMax).
type Window struct{ FromMin, FromMax, ToMin, ToMax int }

// Applies reports whether the entry belongs in the report of an upgrade.
func (e *Entry) Applies(from, to *End) bool {
	return slices.ContainsFunc(e.When, func(w Window) bool {
		return w.FromMin <= from.Index && from.Index < w.FromMax && w.ToMin <= to.Index && to.Index < w.ToMax
	})
}

// Planner holds everything that any report of a project could have. It is read-only.
type Planner struct {
	*History
	// Entries has a list for each line, in the order of a report. An upgrade needs
	// only the lines from its start's to its target's.
	Entries [][]*Entry
	// Pins has, for each line, the versions that modules have in it, sorted by module.
	Pins [][]Pin
}

// New prepares all reports of a project.
func New(g *graph.Graph) *Planner { return NewHistory(g).Plan() }

// Plan prepares all reports between the ends of a history.
func (h *History) Plan() *Planner {
	p := &Planner{History: h, Entries: make([][]*Entry, len(h.Lines))}
	var prose, notes, schema, things []*Entry
	par.Do(
		func() { notes = h.noteEntries() },
		func() {
			prose, schema, things = h.proseEntries(), h.schemaEntries(), slices.Concat(h.gateEntries(), h.metricEntries(), h.cveEntries())
			p.Pins = h.pins()
		},
	)
	for _, e := range slices.Concat(h.targetCaveats(), prose, schema, things, notes) {
		p.Entries[e.In.Line.Index] = append(p.Entries[e.In.Line.Index], e)
	}
	par.Each(len(p.Entries), func(i int) {
		slices.SortStableFunc(p.Entries[i], func(a, b *Entry) int {
			if a.Part != b.Part {
				return cmp.Compare(a.Part, b.Part)
			}
			return CompareEntries(a, b)
		})
	})
	return p
}

// CompareEntries is the order within a part. Facts lead, the gravest events first.
// Notes go by release, then as their release lists them.
func CompareEntries(a, b *Entry) int {
	switch {
	case a.Note != nil && b.Note != nil:
		return cmp.Or(cmp.Compare(a.In.Index, b.In.Index), cmp.Compare(a.Note.Index, b.Note.Index))
	case a.Note != nil:
		return 1
	case b.Note != nil:
		return -1
	}
	return cmp.Compare(slices.Index(gravity, a.What), slices.Index(gravity, b.What))
}

// sweep tries a rule on all upgrades. The rule's answer may change only where an
// end reaches one of the cuts, so one pair stands for each cell between them. It
// calls found for each distinct answer but the zero one, with its windows.
func sweep[A comparable](h *History, cuts []int, rule func(from, to int) A, found func(A, []Window)) {
	type result struct {
		answer A
		when   []Window
	}
	var none A
	var room [4]result
	results := room[:0]
	cuts = append(cuts, 0, len(h.Ends))
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i := 0; i+1 < len(cuts); i++ {
		for j := i + 1; j+1 < len(cuts); j++ {
			answer := rule(cuts[i], cuts[j])
			if answer == none {
				continue
			}
			k := slices.IndexFunc(results, func(r result) bool { return r.answer == answer })
			if k < 0 {
				k, results = len(results), append(results, result{answer: answer})
			}
			results[k].when = addWindow(results[k].when, Window{cuts[i], cuts[i+1], cuts[j], cuts[j+1]})
		}
	}
	for _, r := range results {
		found(r.answer, r.when)
	}
}

// addWindow appends a window, and merges it with those before it where they form one.
func addWindow(when []Window, w Window) []Window {
	for len(when) > 0 {
		switch last := when[len(when)-1]; {
		case last.FromMin == w.FromMin && last.FromMax == w.FromMax && last.ToMax == w.ToMin:
			w.ToMin = last.ToMin
		case last.ToMin == w.ToMin && last.ToMax == w.ToMax && last.FromMax == w.FromMin:
			w.FromMin = last.FromMin
		default:
			return append(when, w)
		}
		when = when[:len(when)-1]
	}
	return append(when, w)
}
