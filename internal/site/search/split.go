package search

import (
	"cmp"
	"slices"
	"sort"
)

// A span is a run of records, terms or files.
type span struct{ start, end int }

// An item is what split needs to know of a record, a term or a file.
type item struct {
	bytes int
	cost  uint64 // of a cut before it; it must depend on nothing but the item and its neighbour
}

// split cuts items into at most limit runs, and leaves whole a run of minBytes or
// less. The largest run is cut again and again, at the cheapest place near its middle.
// Unlike cuts at equal distances, these stay where they are when an item grows or is added.
func split(items []item, limit, minBytes int) []span {
	if len(items) == 0 {
		return nil
	}
	before := make([]int, len(items)+1)
	for i, it := range items {
		before[i+1] = before[i] + it.bytes
	}
	size := func(s span) int {
		if s.end-s.start == 1 {
			return 0 // it cannot be cut
		}
		return before[s.end] - before[s.start]
	}
	runs := []span{{0, len(items)}}
	for len(runs) < limit {
		run := slices.MaxFunc(runs, func(a, b span) int { return cmp.Compare(size(a), size(b)) })
		if size(run) <= minBytes {
			break
		}
		margin := size(run) / 3
		cut := min(max(sort.SearchInts(before, before[run.start]+margin), run.start+1), run.end-1)
		for i := cut + 1; i < run.end && before[i] <= before[run.end]-margin; i++ {
			if items[i].cost < items[cut].cost {
				cut = i
			}
		}
		at := slices.Index(runs, run)
		runs = slices.Replace(runs, at, at+1, span{run.start, cut}, span{cut, run.end})
	}
	return runs
}
