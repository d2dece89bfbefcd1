package backport

import (
	"math"
	"slices"

	"almanac/internal/site/graph"
	"almanac/internal/site/par"
)

// Near matches are found by MinHash: texts that share most words very likely
// agree in some band, and only neighbours in a band are compared.
const (
	bands      = 6
	neighbours = 6
	nearEnough = 0.7
	maxNear    = 8 // for one change
)

// groupSketch has a hash of two minimal word hashes for each band; zero for no text.
type groupSketch [bands]uint32

func sketchOf(text string) (sketch groupSketch) {
	var least [2 * bands]uint32
	for i := range least {
		least[i] = math.MaxUint32
	}
	wordingScan(wordingLessLeadIn(text), func(word string) {
		hash := wordingWord(word)
		for i := range least {
			hash = hash*2654435761 + 0x9e3779b9
			least[i] = min(least[i], hash)
		}
	})
	for i := range sketch {
		sketch[i] = least[2*i]*31 + least[2*i+1] | 1
	}
	return sketch
}

// findNearMatches fills Change.Possibly.
func (gr *grouper) findNearMatches() {
	for _, pair := range gr.doubts {
		gr.relate(pair[0].Change, pair[1].Change)
	}
	changes := gr.g.Changes
	sketches := par.Map(changes, func(c *graph.Change) groupSketch {
		if gr.keys[c.Final.Index].words < 4 {
			return groupSketch{}
		}
		return sketchOf(c.Final.Text)
	})
	var found [bands][]uint64
	par.Each(bands, func(band int) { found[band] = gr.bandPairs(sketches, band) })
	pairs := slices.Concat(found[:]...)
	slices.Sort(pairs)
	words := make([]wording, len(changes))
	wordsOf := func(c *graph.Change) wording {
		if words[c.Index].words == nil {
			words[c.Index] = wordingOf(c.Final.Text)
		}
		return words[c.Index]
	}
	for _, pair := range slices.Compact(pairs) {
		a, b := changes[pair>>32], changes[uint32(pair)]
		if x, y := wordsOf(a), wordsOf(b); x.agrees(y) && x.overlap(y) >= nearEnough && !wordingIsGeneric(a.Final.Text) {
			gr.relate(a, b)
		}
	}
	for _, c := range changes {
		slices.SortFunc(c.Possibly, func(a, b *graph.Change) int { return a.Index - b.Index })
	}
}

// bandPairs returns the indexes, packed in pairs, of changes that agree in one
// band and could be each other's backport.
func (gr *grouper) bandPairs(sketches []groupSketch, band int) (pairs []uint64) {
	changes := gr.g.Changes
	latest := make(map[uint32]int32, len(changes)) // by hash: a change's index, plus one
	before := make([]int32, len(changes))          // the change before it with that hash, likewise
	for i, sketch := range sketches {
		if sketch[band] == 0 {
			continue
		}
		before[i], latest[sketch[band]] = latest[sketch[band]], int32(i+1)
		if !onBranch(changes[i].Notes) {
			continue
		}
		for j, tries := before[i], 0; j > 0 && tries < neighbours; j, tries = before[j-1], tries+1 {
			if gr.mayBeBackport(changes[j-1].Notes, changes[i].Notes, true) {
				pairs = append(pairs, uint64(j-1)<<32|uint64(i))
			}
		}
	}
	return pairs
}

func (gr *grouper) relate(a, b *graph.Change) {
	if a != b && max(len(a.Possibly), len(b.Possibly)) < maxNear && !slices.Contains(a.Possibly, b) && !gr.keptApart(a.Final, b.Final) {
		a.Possibly, b.Possibly = append(a.Possibly, b), append(b.Possibly, a)
	}
}
