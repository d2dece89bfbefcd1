package search

import (
	"slices"
	"strings"
)

const (
	maxWeight = 7 // a posting has three bits for its weight
	// maxSuffixes is how many of a long name's parts may start a search for a piece of it.
	maxSuffixes = 8
	// typicalLength is the number of parts of a text whose words weigh neither more nor less.
	typicalLength = 24
)

// appendNumber appends a number as ASCII that needs no escaping in JSON: five bits
// to a character, lowest first, from "]" while more follow and from "0" for the last.
func appendNumber(b []byte, n int) []byte {
	for ; n >= 32; n >>= 5 {
		b = append(b, ']'+byte(n&31))
	}
	return append(b, '0'+byte(n))
}

// postings is where one term occurs in one segment.
type postings struct {
	term        string
	first, last int32  // records
	firstWeight uint8  // the first posting is encoded later, once the record before it is known
	rest        []byte // for each later record: (distance from the one before - 1) * 8 + weight
	positions   []byte // for each record of a word: the distances between its occurrences, then 0
	count       int32

	// Of the record in hand.
	open     bool
	inHead   bool
	inText   uint8
	rank     int8 // of a name; -1 for a word
	position int32
}

// A segment indexes a run of records. Each is built by one goroutine.
type segment struct {
	lists  []*postings // sorted by finish
	byTerm map[string]*postings
	spare  []postings

	// Of the record in hand.
	touched  []*postings
	position int32
	parts    []part
	name     []byte // the terms of the current name's parts, run together
	starts   []int  // where each starts in name
}

// add indexes a record. Records must come in the order of their ids.
func (s *segment) add(id int, r *record) {
	s.position = 0
	length := s.scan(r.text, fromText)
	headLength := s.scan(r.head, fromHead)
	for _, text := range r.extra {
		s.scan(text, fromExtra)
	}
	for _, n := range r.names {
		p := s.touch([]byte(n.term))
		p.rank = max(p.rank, int8(n.rank))
	}
	for _, p := range s.touched {
		weight := weigh(p, length, headLength, r.weight)
		if p.count == 0 {
			p.first, p.firstWeight = int32(id), uint8(weight)
		} else {
			p.rest = appendNumber(p.rest, (id-int(p.last)-1)<<3|weight)
		}
		if p.rank < 0 {
			p.positions = appendNumber(p.positions, 0)
		}
		p.last, p.open = int32(id), false
		p.count++
	}
	s.touched = s.touched[:0]
}

// weigh grades a term in a record: 0 to 5 in its text, by BM25's rule for
// frequency and length, and 6 or 7 in what it is called.
func weigh(p *postings, length, headLength int, standing standing) int {
	switch {
	case p.rank >= 0:
		return int(p.rank)
	case p.inHead && standing == minor:
		return 4
	case p.inHead && (standing == prominent || headLength <= 2):
		return maxWeight
	case p.inHead:
		return maxWeight - 1
	}
	// In integers, which round alike on every processor: 7.5 * tf / (tf + 0.3 + 0.9 * length / typical).
	tf := max(int(p.inText), 1) * 10 * typicalLength
	grade := 15 * tf / (2 * (tf + 3*typicalLength + 9*max(length, typicalLength/4)))
	if p.inText == 0 {
		grade = min(grade, 3)
	}
	return min(max(grade+min(int(standing), 0)*2, 0), 5)
}

type origin uint8

const (
	fromText origin = iota
	fromHead
	fromExtra
)

// scan notes each term of a text and returns its number of parts. The terms are
// its parts and, for a name of several parts, each tail of it run together, so
// that any stretch of the name is the start of one term.
func (s *segment) scan(text string, from origin) int {
	text = fold(text)
	s.parts = cut(s.parts[:0], text)
	for i, part := range s.parts {
		start := len(s.name)
		s.name, s.starts = appendTerm(s.name, text[part.start:part.end]), append(s.starts, start)
		p := s.count(s.name[start:], from)
		s.position++
		p.positions, p.position = appendNumber(p.positions, int(s.position-p.position)), s.position
		if i+1 == len(s.parts) || !s.parts[i+1].joined {
			for _, start := range s.starts[:min(len(s.starts)-1, maxSuffixes)] {
				s.count(s.name[start:], from)
			}
			s.name, s.starts = s.name[:0], s.starts[:0]
		}
	}
	s.position++ // no phrase runs from one text into the next
	return len(s.parts)
}

func (s *segment) count(term []byte, from origin) *postings {
	p := s.touch(clip(term, maxTerm))
	if from == fromHead {
		p.inHead = true
	} else if from == fromText && p.inText < 255 {
		p.inText++
	}
	return p
}

func (s *segment) touch(term []byte) *postings {
	p := s.byTerm[string(term)]
	if p == nil {
		if len(s.spare) == 0 {
			s.spare = make([]postings, 256)
		}
		p, s.spare = &s.spare[0], s.spare[1:]
		p.term = string(term)
		s.byTerm[p.term], s.lists = p, append(s.lists, p)
	}
	if !p.open {
		p.open, p.inHead, p.inText, p.rank, p.position = true, false, 0, -1, 0
		s.touched = append(s.touched, p)
	}
	return p
}

// finish sorts the terms, and lets go of what only adding needs.
func (s *segment) finish() {
	s.byTerm = nil
	slices.SortFunc(s.lists, func(a, b *postings) int { return strings.Compare(a.term, b.term) })
}

// A term is its postings in each segment that has it, in the order of the records.
type term []*postings

func (t term) text() string { return t[0].term }

func (t term) count() (n int) {
	for _, p := range t {
		n += int(p.count)
	}
	return n
}

func (t term) appendPostings(b []byte) []byte {
	last := -1
	for _, p := range t {
		b = append(appendNumber(b, (int(p.first)-last-1)<<3|int(p.firstWeight)), p.rest...)
		last = int(p.last)
	}
	return b
}

func (t term) appendPositions(b []byte) []byte {
	for _, p := range t {
		b = append(b, p.positions...)
	}
	return b
}

// merge returns the terms of all segments, sorted.
func merge(segments []*segment) []term {
	total := 0
	for _, s := range segments {
		total += len(s.lists)
	}
	all := make([]*postings, 0, total)
	terms := make([]term, 0, total)
	for len(all) < total {
		var least *postings
		for _, s := range segments {
			if len(s.lists) > 0 && (least == nil || s.lists[0].term < least.term) {
				least = s.lists[0]
			}
		}
		start := len(all)
		for _, s := range segments {
			if len(s.lists) > 0 && s.lists[0].term == least.term {
				all, s.lists = append(all, s.lists[0]), s.lists[1:]
			}
		}
		terms = append(terms, all[start:])
	}
	return terms
}
