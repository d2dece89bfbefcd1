package backport

import (
	"slices"
	"time"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/par"
)

// How far apart a change and its backport may be. A short text is more likely to
// be written twice by chance, so it gets less room.
const (
	longText  = 7 // words
	longDays  = 400
	shortDays = 180
	longLines = 4 // where a date is missing
	shortLine = 2
)

func (gr *grouper) readCalendar() {
	gr.lineAge, gr.days = map[*graph.Line]int{nil: -1}, map[*graph.Release]int{}
	for i, l := range gr.g.Lines {
		gr.lineAge[l] = i
	}
	for _, r := range gr.g.Releases {
		if t, err := time.Parse(time.DateOnly, r.Date); err == nil {
			gr.days[r] = int(t.Unix() / (24 * 60 * 60))
		}
	}
}

// readTexts finds the notes that have equal text.
func (gr *grouper) readTexts() {
	g := gr.g
	gr.keys = make([]wordingKey, len(g.Notes))
	par.Each(len(g.Releases), func(i int) {
		for _, n := range g.Releases[i].Notes {
			if !n.NoText {
				gr.keys[n.Index] = wordingKeyOf(n.Text)
			}
		}
	})
	type seen struct{ first, list int32 }
	texts := make(map[uint64]seen, len(g.Notes))
	for i, key := range gr.keys {
		switch s, ok := texts[key.hash]; {
		case key.words == 0:
		case !ok:
			texts[key.hash] = seen{int32(i), -1}
		case s.list < 0:
			texts[key.hash] = seen{s.first, int32(len(gr.byText))}
			gr.byText = append(gr.byText, []*graph.Note{g.Notes[s.first], g.Notes[i]})
		default:
			gr.byText[s.list] = append(gr.byText[s.list], g.Notes[i])
		}
	}
}

// joinTwins joins a note to its equal in a pre-release of the same version,
// where at most one of the two has a number.
func (gr *grouper) joinTwins() {
	for _, notes := range gr.byText {
		for i, b := range notes {
			a := twinBefore(notes, i)
			if a != nil && (a.Trailer == 0 || b.Trailer == 0) && !opposed(a, b) && !gr.inDifferentPRs(a, b) && !gr.shareRelease(a, b) {
				gr.join(a, b, "")
			}
		}
	}
}

// twinBefore returns the nearest of some equal notes that precedes notes[i] and has its
// version's numbers, or nil. Where a release has the text twice, the headings must agree.
func twinBefore(notes []*graph.Note, i int) *graph.Note {
	repeated := func(k int) bool {
		return k > 0 && notes[k-1].Release == notes[k].Release || k+1 < len(notes) && notes[k+1].Release == notes[k].Release
	}
	for j := i - 1; j >= max(0, i-maxWalk) && notes[j].Release.Version.SameNumbers(notes[i].Release.Version); j-- {
		if !repeated(i) && !repeated(j) || notes[j].Setting() == notes[i].Setting() {
			return notes[j]
		}
	}
	return nil
}

// opposed reports whether equal texts with no PR say different things by their kinds,
// as a name does under Added and under Removed.
func opposed(a, b *graph.Note) bool {
	ends := func(n *graph.Note) bool { return n.Kind == changelog.Removal || n.Kind == changelog.Deprecation }
	return a.Trailer+b.Trailer == 0 && a.Kind != b.Kind && a.Kind != changelog.Other && b.Kind != changelog.Other && (ends(a) || ends(b))
}

// joinBackports joins equal texts in different lines.
func (gr *grouper) joinBackports() {
	for _, notes := range gr.byText {
		if !slices.ContainsFunc(notes, func(n *graph.Note) bool { return gr.root(n) != gr.root(notes[0]) }) || wordingIsGeneric(notes[0].Text) {
			continue
		}
		long := gr.keys[notes[0].Index].words >= longText
		sure, ambiguous := gr.onePerLine(notes)
		if ambiguous && !long {
			continue
		}
		for i := 1; i < len(sure); i++ {
			a, b := sure[i-1], sure[i]
			if x, y := gr.members(a), gr.members(b); gr.mayBeBackport(x, y, long) && gr.root(a) != gr.root(b) && !opposed(a, b) {
				gr.join(a, b, "Notes in different release lines have the same text.")
			}
		}
	}
}

// onePerLine returns a note for each line that has a text. A line that has it as
// two changes is left out, since either could be the one that was backported,
// unless a newer line has it too and just one of the two came in a patch.
func (gr *grouper) onePerLine(notes []*graph.Note) (sure []*graph.Note, ambiguous bool) {
	for len(notes) > 0 {
		end, alone, onlyPatch := 1, true, onBranch(notes)
		for ; end < len(notes) && notes[end].Release.Line == notes[0].Release.Line; end++ {
			if gr.root(notes[end]) != gr.root(notes[0]) {
				alone, onlyPatch = false, onlyPatch && !onBranch(notes[end:])
			}
		}
		if alone || onlyPatch && len(sure) > 0 {
			sure = append(sure, notes[0])
		}
		notes, ambiguous = notes[end:], ambiguous || !alone
	}
	return sure, ambiguous
}

// mayBeBackport reports whether two groups of notes, each newest first, stand as
// a change and its backport do: in different lines, at about the same time, and
// with the older line getting it after that line had branched off.
func (gr *grouper) mayBeBackport(a, b []*graph.Note, long bool) bool {
	if a[0].Index > b[0].Index {
		a, b = b, a
	}
	a, b = a[:min(len(a), maxWalk)], b[:min(len(b), maxWalk)]
	near := false
	for _, x := range a {
		for _, y := range b {
			if x.Release.Line == y.Release.Line {
				return false
			}
			near = near || gr.closeInTime(x.Release, y.Release, long)
		}
	}
	return near && (onBranch(b) || long && latePick(a, b))
}

// onBranch reports whether a group's newest line got it in a patch release.
func onBranch(notes []*graph.Note) bool {
	r := notes[0].Release
	return r.Line != nil && !r.Version.SameNumbers(r.Line.Version)
}

// latePick reports whether the older group may be a pick onto a branch that
// was not yet released: a pre-release has it, under a later number than its origin.
func latePick(newer, older []*graph.Note) bool {
	pick := older[len(older)-1]
	return pick.Release.Version.IsPre() && changePR(pick) > changePR(newer[0]) && changePR(newer[0]) != 0
}

func (gr *grouper) closeInTime(newer, older *graph.Release, long bool) bool {
	days, lines := shortDays, shortLine
	if long {
		days, lines = longDays, longLines
	}
	x, okX := gr.days[newer]
	y, okY := gr.days[older]
	if !okX || !okY {
		distance := gr.lineAge[older.Line] - gr.lineAge[newer.Line]
		return max(distance, -distance) <= lines && (long || !gr.datedApart(newer, older))
	}
	return max(x-y, y-x) <= days && (long || !gr.datedApart(newer, older))
}

// datedApart reports whether a patch of a newer line cannot share a backport with
// an older line's release, because that one came out before the newer line began.
func (gr *grouper) datedApart(newer, older *graph.Release) bool {
	if newer.Line == nil || newer.Version.SameNumbers(newer.Line.Version) {
		return false
	}
	start, okStart := gr.days[newer.Line.Releases[len(newer.Line.Releases)-1]]
	day, ok := gr.days[older]
	return okStart && ok && day < start
}
