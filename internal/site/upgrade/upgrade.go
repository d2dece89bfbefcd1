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
	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/par"
	"almanac/internal/site/version"
)

// Entry is one item of a report: a note, or a fact drawn from schemas, lists or notes.
type Entry struct {
	Part Part
	In   *End     // the version that brings it or, for WouldLose, that has it
	When []Window // the upgrades whose report has it

	Note  *graph.Note   // set for a note, and for nothing else
	Also  []*graph.Note // further notes of the same change, which say something else
	Later *End          // for WouldLose: the first release of the target's line that has it

	Title, Prose string // a section's heading and Markdown

	// Of a fact: what it rests on and, unless In is exact, the last version known to be without it.
	Evidence graph.Evidence
	After    version.Version
	Dispute  string // a sentence on a source that says otherwise

	Change    *api.Change          // of a type, a field or an operation; nil for a kind that is only said to go
	Operation *api.OperationChange // that of an operation, in full

	Kind       Kind            // that is removed or deprecated
	Use        *api.Type       // what replaces it in the target, or nil
	UseVersion string          // the apiVersion of that, which is also known where Use is not
	Passing    bool            // the kind came after the start
	RemovedIn  version.Version // when a deprecated kind is to go, or zero

	Thing     *graph.Thing // a gate, flag, metric or CVE
	What      graph.Event
	Programs  []string        // of a flag; empty if they are not known
	Command   string          // the same in words, which may name a subcommand
	Stage     string          // of a gate
	Source    *graph.Note     // the note that a fact is read from, or that explains it
	Successor *graph.Thing    // what to use instead, or nil
	Back      version.Version // the first list that has it again after it left, or zero
	Inferred  bool            // no release on the way lists the CVE, but an older line's does

	Last    version.Version  // for Path: the line's last patch
	Support *catalog.Support // for Path and Support; may be nil for the former

	caveat []Span
}

// Kind names a kind in one version of its group.
type Kind struct {
	Group, Version, Name string
	Type                 *api.Type // in the last API that has it; nil if none does
}

// APIVersion returns the group and version as a manifest has them.
func (k Kind) APIVersion() string {
	return (&api.Type{Group: k.Group, GroupVer: k.Version}).APIVersion()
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
			prose, schema, things = h.proseEntries(), h.schemaEntries(), slices.Concat(h.factEntries(), h.cveEntries())
			p.Pins = h.pins()
		},
	)
	for _, e := range slices.Concat(h.caveats(), h.pathEntries(), h.supportEntries(), prose, schema, things, notes) {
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

// Facts returns all entries that date a change to a kind, field, gate, flag or metric, oldest first.
func (p *Planner) Facts() (facts []*Entry) {
	for _, e := range slices.Concat(p.Entries...) {
		if e.Evidence != "" {
			facts = append(facts, e)
		}
	}
	return facts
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
