// Package backport groups notes into changes: a PR with its backports.
package backport

import (
	"slices"

	"almanac/internal/site/graph"
)

// Regrouping is a maintainer's word, or the git history's, on which PRs are one change.
type Regrouping struct {
	PRs    []int
	Reason string // empty for the links file
	Apart  bool   // no two of them are one change, or even possibly related
}

// Group fills Graph.Changes and Note.Change. The surest evidence goes
// first, so that the weaker rules compare whole PRs and not single notes.
func Group(g *graph.Graph, stated ...Regrouping) {
	gr := newGrouper(g, stated)
	gr.joinByNumber()
	gr.joinStated(stated)
	gr.joinCherryPicks()
	gr.joinTwins()
	gr.joinBackports()
	gr.joinSummaries()
	gr.finish()
	gr.findNearMatches()
}

// grouper is a union-find over the notes of a graph, by Note.Index.
type grouper struct {
	g       *graph.Graph
	parent  []int32
	ring    []int32 // the next note of the same group, in a circle
	joined  []int32 // for a root, how many other notes its group has
	keys    []wordingKey
	byText  [][]*graph.Note        // notes with equal text, for each text that several have
	byPR    map[int]*graph.Note    // a note that has this PR as its only one
	apart   map[int][]int          // PR to the PRs that it is stated to differ from
	lineAge map[*graph.Line]int    // the index in Graph.Lines
	days    map[*graph.Release]int // the date as a day's number, where known
	reasons []groupReason
	doubts  [][2]*graph.Note // pairs with some evidence, but too little to join them
}

// groupReason is why a note's group has notes under other numbers.
type groupReason struct {
	note *graph.Note
	text string
}

func newGrouper(g *graph.Graph, stated []Regrouping) *grouper {
	n := len(g.Notes)
	gr := &grouper{g: g, parent: make([]int32, n), ring: make([]int32, n), joined: make([]int32, n),
		byPR: make(map[int]*graph.Note, n/2), apart: map[int][]int{}}
	for i := range gr.parent {
		gr.parent[i], gr.ring[i] = int32(i), int32(i)
	}
	for _, s := range stated {
		for i := 0; s.Apart && i < len(s.PRs); i++ {
			gr.apart[s.PRs[i]] = slices.Concat(gr.apart[s.PRs[i]], s.PRs[:i], s.PRs[i+1:])
		}
	}
	gr.readCalendar()
	gr.readTexts()
	return gr
}

// root returns the index of the newest note in a note's group.
func (gr *grouper) root(n *graph.Note) int32 {
	i := int32(n.Index)
	for gr.parent[i] != i {
		gr.parent[i] = gr.parent[gr.parent[i]]
		i = gr.parent[i]
	}
	return i
}

// maxWalk is how many notes of a group a rule looks at. Real groups are far
// smaller; the bound keeps the work linear on any input.
const maxWalk = 64

// members returns the notes of a note's group, in the order of Graph.Notes.
func (gr *grouper) members(n *graph.Note) []*graph.Note { return gr.walk(n, maxWalk) }

func (gr *grouper) walk(n *graph.Note, limit int) []*graph.Note {
	notes := []*graph.Note{n}
	for i := gr.ring[n.Index]; int(i) != n.Index && len(notes) < limit; i = gr.ring[i] {
		notes = append(notes, gr.g.Notes[i])
	}
	slices.SortFunc(notes, func(a, b *graph.Note) int { return a.Index - b.Index })
	return notes
}

// union makes two groups one, whatever the links file says.
func (gr *grouper) union(a, b *graph.Note) {
	x, y := gr.root(a), gr.root(b)
	if x != y {
		gr.parent[max(x, y)] = min(x, y)
		gr.joined[min(x, y)] += gr.joined[max(x, y)] + 1
		gr.ring[x], gr.ring[y] = gr.ring[y], gr.ring[x]
	}
}

// MaxJoined bounds the notes of a change with several PRs, since each PR's page shows them all.
const MaxJoined = 100

// join makes two groups one for a reason, unless a maintainer keeps them apart or they are too large.
func (gr *grouper) join(a, b *graph.Note, reason string) {
	if x, y := gr.root(a), gr.root(b); x == y || gr.joined[x]+gr.joined[y]+2 > MaxJoined || gr.keptApart(a, b) {
		return
	}
	gr.union(a, b)
	if reason != "" {
		gr.reasons = append(gr.reasons, groupReason{a, reason})
	}
}

func (gr *grouper) keptApart(a, b *graph.Note) bool {
	if len(gr.apart) == 0 {
		return false
	}
	var barred []int
	for _, n := range gr.walk(a, len(gr.ring)) {
		for _, pr := range changeNumbers(n) {
			barred = append(barred, gr.apart[pr]...)
		}
	}
	return len(barred) > 0 && slices.ContainsFunc(gr.walk(b, len(gr.ring)), func(n *graph.Note) bool {
		return slices.ContainsFunc(changeNumbers(n), func(pr int) bool { return slices.Contains(barred, pr) })
	})
}

// finish turns the groups into changes.
func (gr *grouper) finish() {
	g := gr.g
	sizes, count := make([]int32, len(g.Notes)), 0
	for _, n := range g.Notes {
		root := gr.root(n)
		if sizes[root]++; sizes[root] == 1 {
			count++
		}
	}
	changes, room := make([]graph.Change, count), make([]*graph.Note, len(g.Notes))
	g.Changes = make([]*graph.Change, 0, count)
	for _, n := range g.Notes {
		if size := sizes[n.Index]; size > 0 {
			c := &changes[len(g.Changes)]
			c.Index, c.Notes, room = len(g.Changes), room[:0:size], room[size:]
			g.Changes, n.Change = append(g.Changes, c), c
		}
		c := g.Notes[gr.root(n)].Change
		n.Change, c.Notes = c, append(c.Notes, n)
		if c.Final == nil || wordingRank(n) > wordingRank(c.Final) {
			c.Final = n
		}
	}
	for _, r := range gr.reasons {
		if c := r.note.Change; !slices.Contains(c.Basis, r.text) {
			c.Basis = append(c.Basis, r.text)
		}
	}
}

// wordingRank prefers any text to none, and a final release's to a draft's.
func wordingRank(n *graph.Note) int {
	switch v := n.Release.Version; {
	case n.NoText:
		return 0
	case v.IsPre() || !v.IsNumbered():
		return 1
	}
	return 2
}

// changeNumbers returns the numbers that a note is filed under, not those it merely cites.
func changeNumbers(n *graph.Note) []int { return n.PRs[:min(n.Trailer, len(n.PRs))] }
