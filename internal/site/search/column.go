package search

import (
	"bytes"
	"math/bits"
)

// appendNumber appends a number as ASCII that needs no escaping in JSON: five bits
// to a character, lowest first, from "]" while more follow and from "0" for the last.
func appendNumber(b []byte, n int) []byte {
	for ; n >= 32; n >>= 5 {
		b = append(b, ']'+byte(n&31))
	}
	return append(b, '0'+byte(n))
}

// A column is a list of numbers for each sorted term, with a space after each list.
type column struct {
	data   []byte
	starts []uint32 // of each list, and the end of all
}

// lists returns those of a run of terms.
func (c column) lists(s span) []byte { return c.data[c.starts[s.start] : c.starts[s.end]-1] }

// count returns how many numbers a term has.
func (c column) count(term int) (n int) {
	for _, char := range c.lists(span{term, term + 1}) {
		if char < ']' {
			n++
		}
	}
	return n
}

// A columnWriter takes the numbers of all terms, mixed. Until it has data, it only measures them.
type columnWriter struct {
	data []byte
	ends []uint32 // of each term's list, by its number in the dictionary
}

func (w *columnWriter) add(term, n uint32) {
	if w.data == nil {
		w.ends[term] += uint32(bits.Len32(n|1)+4) / 5
	} else {
		w.ends[term] = uint32(len(appendNumber(w.data[:w.ends[term]], int(n))))
	}
}

// newColumn calls write twice: to measure each list, and to put it in its place.
// The order has the dictionary's number of each sorted term.
func newColumn(order []uint32, write func(*columnWriter)) column {
	w := &columnWriter{ends: make([]uint32, len(order))}
	write(w)
	starts := make([]uint32, len(order)+1)
	for i, term := range order {
		starts[i+1], w.ends[term] = starts[i]+w.ends[term]+1, starts[i]
	}
	w.data = bytes.Repeat([]byte{' '}, int(starts[len(order)]))
	write(w)
	return column{w.data, starts}
}
