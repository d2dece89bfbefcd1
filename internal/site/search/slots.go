package search

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/xslices"
)

// A record's number is in every t file that has one of its words, so a new record
// must not move the others. This file places notes and things among unused numbers.

// runStep is what a class, or the notes of a line, is filled up to a multiple of.
const runStep = 64

func padding(length int) int { return (runStep - length%runStep) % runStep }

// A slot is the number that is kept for a PR's newest note, or for a note with no PR.
type slot struct {
	*graph.Note
	age     int // of its line
	arrival int // if it is of the line's latest release, one more than its PR's number
	kind    int
	sigs    []string
}

// changeSlots returns each change in the slot of its newest note, and nil for the slots of
// its backports: an edit that parts a backport from its change then moves nothing else.
//
// Lines go newest first, since ties in rank go to the lower number. Each is ordered by kind and SIG,
// so that the filters are long stretches, but ends in its latest release, where new notes come.
func changeSlots(g *graph.Graph) (changes []*graph.Change) {
	age := map[*graph.Line]int{nil: -1}
	for i, line := range g.Lines {
		age[line] = i
	}
	var slots []*slot
	newest := map[int]*graph.Release{}
	for _, n := range g.Notes {
		pr := 0
		if len(n.PRs) > 0 {
			pr = n.PRs[0]
		}
		if newest[pr] = cmp.Or(newest[pr], n.Release); pr > 0 && newest[pr] != n.Release && n != n.Change.Notes[0] {
			continue
		}
		s := &slot{Note: n, age: age[n.Release.Line], kind: slices.Index(changelog.Kinds, n.Kind), sigs: groupsOf(nil, n.Things)}
		if slices.Sort(s.sigs); n.Release.Line == nil || n.Release == n.Release.Line.Releases[0] {
			s.arrival = pr + 1
		}
		slots = append(slots, s)
	}
	slices.SortStableFunc(slots, func(a, b *slot) int {
		if order := cmp.Or(a.age-b.age, a.arrival-b.arrival, a.kind-b.kind); order != 0 {
			return order
		}
		return slices.Compare(a.sigs, b.sigs)
	})
	for i, s := range slots {
		if i > 0 && s.age != slots[i-1].age {
			changes = append(changes, make([]*graph.Change, padding(len(changes)))...)
		}
		if changes = append(changes, nil); s.Note == s.Change.Notes[0] {
			changes[len(changes)-1] = s.Change
		}
	}
	return changes
}

// groupsOf adds to a list the keys of the SIGs and areas among some things.
func groupsOf(keys []string, things []*graph.Thing) []string {
	for _, t := range things {
		if t.Type.Kind().Group {
			keys = xslices.AppendNew(keys, t.Key)
		}
	}
	return keys
}

// thingSlots places things as a hash table would, since an edit of any note may name a new one.
func thingSlots(things []*graph.Thing) []*graph.Thing {
	if len(things) == 0 {
		return nil
	}
	slots := make([]*graph.Thing, max(1<<bits.Len(uint(len(things)*5/4)), runStep))
	for _, t := range things {
		at := int(xxh3.HashString(t.Key) % uint64(len(slots)))
		for slots[at] != nil {
			at = (at + 1) % len(slots)
		}
		slots[at] = t
	}
	return slots
}
