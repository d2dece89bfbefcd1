package search

import (
	"maps"
	"slices"
)

// A dictionary numbers terms as they come.
type dictionary map[string]uint32

// number returns a term's number, which is the next one if the term is new.
func (d dictionary) number(term []byte) uint32 {
	n, ok := d[string(term)]
	if !ok {
		n = uint32(len(d))
		d[string(term)] = n
	}
	return n
}

// texts returns the term of each number.
func (d dictionary) texts() []string {
	texts := make([]string, len(d))
	for text, n := range d {
		texts[n] = text
	}
	return texts
}

// sorted returns the terms in order, and the number of each.
func (d dictionary) sorted() (terms []string, numbers []uint32) {
	terms = slices.Sorted(maps.Keys(d))
	for _, term := range terms {
		numbers = append(numbers, d[term])
	}
	return terms, numbers
}
