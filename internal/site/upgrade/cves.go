package upgrade

import (
	"slices"

	"almanac/internal/site/graph"
)

// cveEntries has the vulnerabilities that an upgrade fixes or brings back.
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
		next := h.firstAfter(newest, h.notBefore(ends))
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

// notBefore returns the earliest day on which one of some ends can have come out, or "".
func (h *History) notBefore(ends []*End) string {
	var days []string
	for _, e := range ends {
		day := ""
		for _, earlier := range h.Ends[e.Line.Start : e.Index+1] {
			if earlier.Release != nil {
				day = max(day, earlier.Release.Date)
			}
		}
		days = append(days, day)
	}
	return slices.Min(days)
}

// firstAfter returns the first final release of the first line after one that is not known to be older than a day, or nil.
func (h *History) firstAfter(l *Line, day string) *End {
	for _, next := range h.Lines[l.Index+1:] {
		if e := h.First(next); e.Release == nil || e.Release.Date == "" || e.Release.Date >= day {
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
		case affected[to] && !slices.Contains(affected[:from], true): // the start is only older than the advisory knows
			return answer{}
		case affected[from]:
			return answer{part: CVEs, in: h.Ends[first]}
		case again == len(h.Ends):
			return answer{part: WouldLose, in: h.Ends[first]}
		default:
			return answer{part: WouldLose, in: h.Ends[first], later: h.Ends[again]}
		}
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
