package search

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// A dictionary numbers terms as they come. It is asked for every word of the
// site, and a map with a string for each term would take a third of the index's time.
type dictionary struct {
	slots   []uint32 // open addressing: a term's number plus one
	entries []entry
	text    []byte // of all terms
}

type entry struct {
	head       uint64 // the first eight bytes, which settle most comparisons
	start, end uint32 // in text
}

func headOf(term []byte) uint64 {
	if len(term) >= 8 {
		return binary.BigEndian.Uint64(term)
	}
	var head uint64
	for _, c := range term {
		head = head<<8 | uint64(c)
	}
	return head << (8 * (8 - len(term)))
}

// number returns a term's number, which is the next one if the term is new.
func (d *dictionary) number(term []byte) uint32 {
	if 2*len(d.entries) >= len(d.slots) {
		d.grow()
	}
	head, mask := headOf(term), uint64(len(d.slots)-1)
	for i := xxh3.Hash(term) & mask; ; i = (i + 1) & mask {
		if d.slots[i] == 0 {
			d.entries = append(d.entries, entry{head, uint32(len(d.text)), uint32(len(d.text) + len(term))})
			d.text, d.slots[i] = append(d.text, term...), uint32(len(d.entries))
			return d.slots[i] - 1
		}
		if e := d.entries[d.slots[i]-1]; e.head == head && (len(term) < 8 || bytes.Equal(d.text[e.start:e.end], term)) {
			return d.slots[i] - 1
		}
	}
}

func (d *dictionary) grow() {
	d.slots = make([]uint32, max(4*len(d.slots), 1<<10))
	d.entries, d.text = slices.Grow(d.entries, len(d.slots)/2-len(d.entries)), slices.Grow(d.text, 3*len(d.text))
	mask := uint64(len(d.slots) - 1)
	for n, e := range d.entries {
		i := xxh3.Hash(d.text[e.start:e.end]) & mask
		for d.slots[i] != 0 {
			i = (i + 1) & mask
		}
		d.slots[i] = uint32(n + 1)
	}
}

// sorted returns the terms in order, and the number of each.
func (d *dictionary) sorted() (terms []string, numbers []uint32) {
	type numbered struct {
		head   uint64
		number uint32
	}
	text := string(d.text)
	term := func(n uint32) string { return text[d.entries[n].start:d.entries[n].end] }
	order := make([]numbered, len(d.entries))
	for n, e := range d.entries {
		order[n] = numbered{e.head, uint32(n)}
	}
	slices.SortFunc(order, func(a, b numbered) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return strings.Compare(term(a.number), term(b.number))
	})
	terms, numbers = make([]string, len(order)), make([]uint32, len(order))
	for i, o := range order {
		terms[i], numbers[i] = term(o.number), o.number
	}
	return terms, numbers
}

// A slab keeps many short lists in a few long ones.
type slab[T any] struct{ free []T }

// keep returns a copy of a list.
func (s *slab[T]) keep(list []T) []T {
	if len(list) > len(s.free) {
		s.free = make([]T, max(len(list), 1<<15))
	}
	kept := s.free[:len(list):len(list)]
	s.free = s.free[copy(kept, list):]
	return kept
}
