package search

import (
	"math"
	"slices"

	"almanac/internal/site/par"
	"almanac/internal/site/xslices"
)

const (
	weightBits = 3
	maxWeight  = 1<<weightBits - 1
	// maxSuffixes is how many of a long name's parts may start a search for a piece of it.
	maxSuffixes = 8
	// typicalLength is the number of parts of a text whose words weigh neither more nor less.
	typicalLength = 24
)

// An inverter takes the terms of each record, and returns the records of each term.
type inverter struct {
	dictionary
	records []scanned
	aliases []alias

	// Of the record in hand.
	scanned
	sightings []sighting
	sightedAt []uint32 // for each term, where it is in sightings, if it is there
	parts     []part
	name      []byte // the terms of the current name's parts, run together
	starts    []int  // where each starts in name
}

func newInverter() *inverter { return &inverter{dictionary: dictionary{}} }

// scanned is what is kept of a record, in the dictionary's numbers.
type scanned struct {
	words    []uint32 // the term at each position
	postings []uint32 // each term once, above the bits of its weight
}

// endOfText stands among the words, so that no phrase runs from one text into the next.
const endOfText = math.MaxUint32

// A sighting is how a record has a term.
type sighting struct {
	term   uint32
	inText uint8
	inHead bool
	rank   int8 // of a name; -1 for a word
}

// add takes the next record.
func (x *inverter) add(r *record) {
	x.words, x.postings, x.sightings = x.words[:0], x.postings[:0], x.sightings[:0]
	length := x.scan(r.text, fromText)
	headLength := x.scan(r.head, fromHead)
	for _, text := range r.extra {
		x.scan(text, fromExtra)
	}
	x.aliases = xslices.AppendNew(x.aliases, r.aliases...)
	for _, n := range r.names {
		if x.name = appendKey(x.name[:0], n.text); len(x.name) > 0 {
			x.name = append(x.name, n.mark)
			s := x.sight(x.name)
			s.rank = max(s.rank, int8(n.rank))
		}
	}
	for _, s := range x.sightings {
		x.postings = append(x.postings, s.term<<weightBits|uint32(s.weigh(length, headLength, r.weight)))
	}
	x.records = append(x.records, scanned{slices.Clone(x.words), slices.Clone(x.postings)})
}

// weigh grades a term in a record: 0 to 5 in its text, by BM25's rule for
// frequency and length, and 6 or 7 in what it is called.
func (s sighting) weigh(length, headLength int, standing standing) int {
	switch {
	case s.rank >= 0:
		return int(s.rank)
	case s.inHead && standing == minor:
		return 4
	case s.inHead && (standing == prominent || headLength <= 2):
		return maxWeight
	case s.inHead:
		return maxWeight - 1
	}
	// In integers, which round alike on every processor: 7.5 * tf / (tf + 0.3 + 0.9 * length / typical).
	tf := max(int(s.inText), 1) * 10 * typicalLength
	grade := 15 * tf / (2 * (tf + 3*typicalLength + 9*max(length, typicalLength/4)))
	if s.inText == 0 {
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
func (x *inverter) scan(text string, from origin) int {
	text = fold(text)
	x.parts = cut(x.parts[:0], text)
	name, starts := x.name[:0], x.starts[:0]
	for i, part := range x.parts {
		if a, ok := definition(text, x.parts[:i+1]); ok {
			x.aliases = xslices.AppendNew(x.aliases, a)
		}
		start := len(name)
		name, starts = appendTerm(name, text[part.start:part.end]), append(starts, start)
		x.words = append(x.words, x.count(name[start:], from))
		if i+1 == len(x.parts) || !x.parts[i+1].joined {
			for _, start := range starts[:min(len(starts)-1, maxSuffixes)] {
				x.count(name[start:], from)
			}
			name, starts = name[:0], starts[:0]
		}
	}
	x.name, x.starts, x.words = name, starts, append(x.words, endOfText)
	return len(x.parts)
}

func (x *inverter) count(word []byte, from origin) (term uint32) {
	s := x.sight(clip(word, maxTerm))
	if from == fromHead {
		s.inHead = true
	} else if from == fromText && s.inText < math.MaxUint8 {
		s.inText++
	}
	return s.term
}

func (x *inverter) sight(text []byte) *sighting {
	term := x.number(text)
	if int(term) == len(x.sightedAt) {
		x.sightedAt = append(x.sightedAt, 0)
	}
	if at := int(x.sightedAt[term]); at >= len(x.sightings) || x.sightings[at].term != term {
		x.sightedAt[term], x.sightings = uint32(len(x.sightings)), append(x.sightings, sighting{term: term, rank: -1})
	}
	return &x.sightings[x.sightedAt[term]]
}

// inverted is the sorted terms, with two lists of numbers for each.
type inverted struct {
	terms     []string
	postings  column // for each record: its distance from the one before, less one, above the bits of the weight
	positions column // for each record: the distances between the term's occurrences, then 0
}

func (x *inverter) invert() *inverted {
	for _, a := range x.aliases { // so that their words are found as compounds
		x.number([]byte(a.long))
		x.number([]byte(a.long + "s"))
	}
	x.addCompounds()
	x.addAliases()
	terms, order := x.sorted()
	v := &inverted{terms: terms}
	par.Do(
		func() { v.postings = newColumn(order, x.writePostings) },
		func() { v.positions = newColumn(order, x.writePositions) },
	)
	return v
}

func (x *inverter) writePostings(w *columnWriter) {
	next := make([]uint32, len(x.dictionary))
	for id, r := range x.records {
		for _, posting := range r.postings {
			term := posting >> weightBits
			w.add(term, (uint32(id)-next[term])<<weightBits|posting&maxWeight)
			next[term] = uint32(id + 1)
		}
	}
}

func (x *inverter) writePositions(w *columnWriter) {
	last := make([]uint32, len(x.dictionary))
	for _, r := range x.records {
		for i, term := range r.words {
			if term != endOfText {
				w.add(term, uint32(i+1)-last[term])
				last[term] = uint32(i + 1)
			}
		}
		for _, posting := range r.postings {
			w.add(posting>>weightBits, 0)
			last[posting>>weightBits] = 0
		}
	}
}
