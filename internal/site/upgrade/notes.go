package upgrade

import (
	"slices"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/link/backport"
)

// maxNotes bounds the notes of a change that are weighed together, since the work
// grows with their cube. A change with more counts as several.
const maxNotes = 32

// listing is a change's notes with their ends, newest first.
type listing struct {
	notes []*graph.Note
	ends  []*End
	alike map[[2]int]bool
}

// verdict is what a report makes of a change. The zero value leaves it out.
type verdict struct {
	part  Part
	note  int
	also  uint32 // a bit for each note
	later *End
}

func (h *History) noteEntries() []*Entry {
	entries := make([]*Entry, 0, len(h.g.Notes)+len(h.g.Notes)/8)
	l := listing{alike: map[[2]int]bool{}}
	var cuts []int
	add := func(v verdict, when []Window) {
		e := &Entry{Part: v.part, In: l.ends[v.note], When: when, Note: l.notes[v.note], Later: v.later}
		for i, n := range l.notes {
			if v.also&(1<<i) != 0 {
				e.Also = append(e.Also, n)
			}
		}
		entries = append(entries, e)
	}
	for _, c := range h.g.Changes {
		for notes := range slices.Chunk(c.Notes, maxNotes) {
			l.notes, l.ends, cuts = notes, l.ends[:0], cuts[:0]
			clear(l.alike)
			for _, n := range notes {
				e := h.ofRelease[n.Release]
				l.ends, cuts = append(l.ends, e), append(cuts, e.Index, e.until)
				if e.summed != nil {
					cuts = append(cuts, e.summed.Index, e.summed.until)
				}
				if notes[0].Release.Line != notes[len(notes)-1].Release.Line {
					cuts = append(cuts, e.Line.Start)
				}
			}
			cuts = slices.Grow(cuts, 2)
			sweep(h, cuts, l.judge, add)
		}
	}
	return entries
}

// judge is the rule for notes.
func (l *listing) judge(from, to int) verdict {
	best := l.best(func(e *End) bool { return e.cameBetween(from, to) })
	if best < 0 {
		return l.lost(from, to)
	}
	v := verdict{part: partOf(l.notes[best]), note: best}
	if final := l.ends[best].summed; final != nil && v.part != Action && v.part != Removals && final.cameBetween(from, to) {
		return verdict{} // a commit that the changelog's writers left out
	}
	for i, e := range l.ends {
		if e.cameBetween(from, to) && l.addsTo(v, i) {
			v.also |= 1 << i
			v.part = min(v.part, partOf(l.notes[i]))
		}
	}
	for i, e := range l.ends {
		// Only an early copy counts. What an older release on the way said of the
		// same PR may be another step of it, as a deprecation is before a removal.
		if e.in(from) && !l.notes[i].KnownIssue && v.part != KnownIssues &&
			(!e.in(to) || e.Version.SameNumbers(l.ends[best].Version) || l.rewords(i, best)) {
			v.part = AlreadyHave
		}
	}
	return v
}

func partOf(n *graph.Note) Part {
	switch {
	case n.KnownIssue:
		return KnownIssues
	case n.ActionRequired:
		return Action
	case n.Is(changelog.Removal):
		return Removals
	case n.Routine:
		return Routine
	}
	return Rest
}

// best returns the note with the most final wording among some ends, or -1.
func (l *listing) best(among func(*End) bool) int {
	best, bestRank := -1, -1
	for i, e := range l.ends {
		if !among(e) {
			continue
		}
		// Of equals, the first final release wins, and the last pre-release.
		rank := l.rank(i)
		if rank > bestRank || rank == bestRank && e != l.ends[best] && !e.Version.IsPre() {
			best, bestRank = i, rank
		}
	}
	return best
}

func (l *listing) rank(i int) (rank int) {
	n, e := l.notes[i], l.ends[i]
	for _, better := range [...]bool{!n.NoText, !e.Version.IsPre(), n.ActionRequired, !e.patch} {
		if rank *= 2; better {
			rank++
		}
	}
	return rank
}

// addsTo reports whether a note says something that those chosen so far do not.
func (l *listing) addsTo(v verdict, i int) bool {
	n, e, chosen := l.notes[i], l.ends[i], l.ends[v.note]
	draft := e != chosen && e.Version.IsPre()
	backport := e.Line != chosen.Line && e.patch != chosen.patch && !samePR(n, l.notes[v.note])
	if i == v.note || draft || backport || n.NoText {
		return false
	}
	for j, shown := range l.notes {
		// Two notes of one release are both meant, however alike they are.
		if (j == v.note || v.also&(1<<j) != 0) && (n.Text == shown.Text || e != l.ends[j] && l.rewords(i, j)) {
			return false
		}
	}
	return true
}

func samePR(a, b *graph.Note) bool { return len(a.PRs) > 0 && len(b.PRs) > 0 && a.PRs[0] == b.PRs[0] }

func (l *listing) rewords(i, j int) bool {
	key := [2]int{min(i, j), max(i, j)}
	alike, ok := l.alike[key]
	if !ok {
		alike = backport.Rewords(l.notes[i], l.notes[j])
		l.alike[key] = alike
	}
	return alike
}

// lost finds a change that the start lists and the target's line lists only later.
func (l *listing) lost(from, to int) verdict {
	later := laterInLine(l.ends, to)
	if later == nil {
		return verdict{}
	}
	had := l.best(func(e *End) bool { return e.in(from) })
	if had < 0 || l.notes[had].KnownIssue {
		return verdict{}
	}
	return verdict{part: WouldLose, note: had, later: later}
}

// laterInLine returns the first of some ends that follows the target in its own
// line. It returns nil if there is none, or if the target is built on one of them.
func laterInLine(ends []*End, to int) (later *End) {
	for _, e := range ends {
		if e.in(to) {
			return nil
		}
		if e.Line.Start <= to && to < e.Index && (later == nil || e.Index < later.Index) {
			later = e
		}
	}
	return later
}
