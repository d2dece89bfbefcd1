package link

import (
	"slices"

	"almanac/internal/site/graph"
)

// This file picks the statements that count.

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
