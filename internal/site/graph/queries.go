package graph

import (
	"slices"
	"strings"
)

// fewSIGs is how many SIGs a note may have and still be the work of each.
const fewSIGs = 2

// Owns reports whether a note is a SIG's (or an area's) own work: it has the label and
// few others, or it is about a KEP or gate that the SIG owns. Any other note of
// Thing.Notes merely carries the label, which bots add for every folder that a PR touches.
func (t *Thing) Owns(n *Note) bool {
	labels, labelled, feature := 0, false, false
	for _, other := range n.Things {
		switch other.Type {
		case t.Type:
			labels++
			labelled = labelled || other == t
		case KEP, Gate:
			feature = feature || t.Type == SIG && other.OwningSIG() == t
		}
	}
	return labelled && (labels <= fewSIGs || feature)
}

// OwningSIG returns the SIG that owns a KEP, or all the KEPs of a gate, or nil.
func (t *Thing) OwningSIG() (owner *Thing) {
	for _, other := range t.Related {
		if other.Type == SIG {
			if owner != nil {
				return nil
			}
			owner = other
		}
	}
	return owner
}

// HomeKEP returns the KEP that a gate was made for, or nil if that is unclear.
// KEPs also list the gates that they build on, mostly after their own.
func (t *Thing) HomeKEP() *Thing {
	keps := t.RelatedOf(KEP)
	for _, doubtful := range []func(*Thing) bool{
		func(kep *Thing) bool {
			return slices.Contains([]string{"replaced", "withdrawn", "rejected"}, kep.KEP.Status)
		},
		func(kep *Thing) bool { return !strings.EqualFold(kep.KEP.Gates[0], t.Name) },
		func(kep *Thing) bool { return len(kep.KEP.Gates) > 1 },
	} {
		if rest := slices.DeleteFunc(slices.Clone(keps), doubtful); len(rest) > 0 {
			keps = rest
		}
	}
	if len(keps) != 1 {
		return nil
	}
	return keps[0]
}

// HasSeries reports whether a metric is a histogram or a summary, which has a "_count".
func (t *Thing) HasSeries() bool {
	if t.Metric != nil {
		return strings.Contains(t.Metric.Type, "Histogram") || t.Metric.Type == "Summary"
	}
	return strings.HasSuffix(t.Key, "seconds") || strings.HasSuffix(t.Key, "_bytes")
}

// FixNote returns the newest note that names a CVE as fixed or, failing that, at all; or nil.
func (t *Thing) FixNote() *Note {
	for _, fix := range t.Fixes {
		if fix.Note != nil && slices.Contains(fix.Note.Things, t) {
			return fix.Note
		}
	}
	if len(t.Notes) == 0 {
		return nil
	}
	return t.Notes[0]
}

// OnlyCited returns the numbers that have no note of their own, each with the notes that cite it, newest first.
func (g *Graph) OnlyCited() map[int][]*Note {
	citing := map[int][]*Note{}
	for _, n := range g.Notes {
		for _, number := range n.PRs[len(n.OwnPRs()):min(len(n.PRs), MaxLinks)] {
			if g.Numbered(PR, number) == nil {
				citing[number] = append(citing[number], n)
			}
		}
	}
	return citing
}

// FirstInLines returns, for each line that lists the change, its note in the
// first release that does. The newest line leads; unreleased notes are in no line.
func (c *Change) FirstInLines() []*Note {
	var first []*Note
	for _, n := range c.Notes {
		last := len(first) - 1
		switch {
		case n.Release.Line == nil:
		case last < 0 || first[last].Release.Line != n.Release.Line:
			first = append(first, n)
		case first[last].Release != n.Release:
			first[last] = n
		}
	}
	return first
}
