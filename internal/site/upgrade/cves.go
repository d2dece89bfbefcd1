package upgrade

import (
	"slices"

	"almanac/internal/site/graph"
)

// cveEntries has the vulnerabilities that an upgrade fixes, brings or brings back.
func (h *History) cveEntries() (entries []*Entry) {
	type answer struct {
		part      Part
		in, later *End
		inferred  bool
	}
	for _, t := range h.g.Things[graph.CVE] {
		if t.Ranges != nil {
			entries = append(entries, h.rangeEntries(t)...)
			continue
		}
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
		next := h.firstAfter(newest, h.fixedBy(ends))
		if next != nil {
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

// fixedBy returns the day by which one of some ends had surely come out, or "".
func (h *History) fixedBy(ends []*End) (day string) {
	for _, e := range ends {
		for _, later := range h.Ends[e.Index:e.Line.End] {
			if r := later.Release; r != nil && r.Date != "" && (day == "" || r.Date < day) {
				day = r.Date
			}
		}
	}
	return day
}

// firstAfter returns the first final release of the first line after one that is known to be no older than a
// day, or nil. With no day, only a changelog that has no dates at all is taken at its order.
func (h *History) firstAfter(l *Line, day string) *End {
	undated := !slices.ContainsFunc(h.g.Releases, func(r *graph.Release) bool { return r.Date != "" })
	for _, next := range h.Lines[l.Index+1:] {
		if e := h.First(next); undated || e.Release == nil || e.pending() || day != "" && e.Release.Date >= day {
			return e
		}
	}
	return nil
}

// rangeEntries is cveEntries for a CVE whose advisory says which versions have it.
func (h *History) rangeEntries(t *graph.Thing) (entries []*Entry) {
	type answer struct {
		part      Part
		in, later *End
	}
	// The ends fall into runs that have it or lack it. A pre-release has what its final release has.
	affected, cuts := make([]bool, len(h.Ends)), []int{}
	for i, e := range slices.Backward(h.Ends) {
		affected[i] = t.Ranges.Hold(e.Version) || e.Version.IsPre() && i+1 < len(h.Ends) && h.Ends[i+1].Version.SameNumbers(e.Version) && affected[i+1]
		if i+1 < len(h.Ends) && affected[i] != affected[i+1] && len(cuts) < 8*maxNotes {
			first := h.finalFrom(i + 1)
			cuts = append(cuts, i+1, first)
			if first < len(h.Ends) {
				cuts = append(cuts, h.Ends[first].until, h.finalFrom(h.Ends[first].until))
			}
		}
	}
	sweep(h, cuts, func(from, to int) answer {
		start, end := to, to
		for start > 0 && affected[start-1] == affected[to] {
			start--
		}
		for end < len(h.Ends) && affected[end] == affected[to] {
			end++
		}
		first, again := h.finalFrom(start), h.finalFrom(end)
		if first <= to && !h.Ends[first].in(to) { // a patch of an older line is not on the way
			first = h.finalFrom(h.Ends[first].until)
		}
		switch {
		case affected[from] == affected[to], first > to: // advisories say nothing of pre-releases
			return answer{}
		case affected[from]:
			return answer{part: CVEs, in: h.Ends[first]}
		}
		a := answer{part: WouldLose, in: h.Ends[first]}
		if !slices.Contains(affected[:from], true) { // the start has no fix to lose: it is older than the fault, or than the advisory knows
			a.part = KnownIssues
		}
		if again < len(h.Ends) {
			a.later = h.Ends[again]
		}
		return a
	}, func(a answer, when []Window) {
		entries = append(entries, &Entry{Part: a.part, In: a.in, When: when, Thing: t, Later: a.later})
	})
	return entries
}

// finalFrom returns the index of the first end, from one on, that is no pre-release.
func (h *History) finalFrom(i int) int {
	for i < len(h.Ends) && h.Ends[i].Version.IsPre() {
		i++
	}
	return i
}
