package search

import (
	"bytes"
	"math/bits"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A layout says how finely an index is cut. Its counts are fixed, so a larger
// project gets larger files, not more of them.
type layout struct {
	recordFiles, termFiles int // at most
	minBytes               int // a small index is not cut finer than this
}

var standardLayout = layout{recordFiles: 700, termFiles: 240, minBytes: 4 << 10}

const (
	termFilesPerPositionFile = 8
	// Words of these lengths have spelling files. The browser corrects no shorter word.
	minSpelled, maxSpelled = 3, 20
)

// split cuts items of the given sizes into at most limit runs of about equal
// size, and returns where each run ends. Of the places near an ideal end, the
// one with the least cost is taken; cost may be nil.
func split(sizes []int, limit, minBytes int, cost func(end int) int) []int {
	left := 0
	for _, size := range sizes {
		left += size
	}
	var ends []int
	for start := 0; start < len(sizes); {
		target := max(left/(limit-len(ends)), minBytes)
		end, bytes := start, 0
		best, bestBytes := 0, 0
		for end < len(sizes) && (end == start || bytes+sizes[end]/2 < target || len(ends) == limit-1) {
			bytes, end = bytes+sizes[end], end+1
			if cost == nil || end == len(sizes) || bytes < target/2 || best == 0 || bestBytes < target/2 || cost(end) <= cost(best) {
				best, bestBytes = end, bytes
			}
		}
		ends, start, left = append(ends, best), best, left-bestBytes
	}
	return ends
}

// recordFiles returns JSON arrays of rows, and how many rows each has.
func recordFiles(rows [][]byte, l layout) (files [][]byte, counts []int) {
	sizes := make([]int, len(rows))
	for i, row := range rows {
		sizes[i] = len(row)
	}
	start := 0
	for _, end := range split(sizes, l.recordFiles, l.minBytes, nil) {
		file := append(make([]byte, 0, sum(sizes[start:end])+end-start+1), '[')
		for _, row := range rows[start:end] {
			file = append(append(file, row...), ',')
		}
		file[len(file)-1] = ']'
		files, counts, start = append(files, file), append(counts, end-start), end
	}
	return files, counts
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// splitTerms cuts the dictionary into ranges. It returns each range and the
// shortest text that sorts after all before it. Cuts fall where neighbours
// differ early, so that the words with a given prefix are seldom in two files.
func splitTerms(terms []term, l layout) (ranges [][]term, starts []string) {
	shared := func(i int) int { return sharedPrefix(terms[i-1].text(), terms[i].text()) }
	sizes := make([]int, len(terms))
	for i, t := range terms {
		sizes[i] = len(t.text()) + 2
		if i > 0 {
			sizes[i] -= shared(i)
		}
		for _, p := range t {
			sizes[i] += 3 + len(p.rest)
		}
	}
	start := 0
	for _, end := range split(sizes, l.termFiles, l.minBytes, shared) {
		first := ""
		if start > 0 {
			first = terms[start].text()
			_, size := utf8.DecodeRuneInString(first[shared(start):])
			first = first[:shared(start)+size]
		}
		ranges, starts, start = append(ranges, terms[start:end]), append(starts, first), end
	}
	return ranges, starts
}

// sharedPrefix returns the bytes of the whole characters that both texts start with.
func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(b) && !utf8.RuneStart(b[n]) {
		n--
	}
	return n
}

// appendWords appends sorted words as a JSON string. Each is the number of
// characters that it shares with the one before, then its rest, and spaces part them.
func appendWords(b []byte, terms []term) []byte {
	b = append(b, '"')
	before := ""
	for i, t := range terms {
		if i > 0 {
			b = append(b, ' ')
		}
		word := t.text()
		shared := len(clip(word[:sharedPrefix(before, word)], 31))
		b = append(appendNumber(b, utf8.RuneCountInString(word[:shared])), word[shared:]...)
		before = word
	}
	return append(b, '"')
}

// appendColumn appends a JSON string with a value for each term, parted by spaces.
func appendColumn(b []byte, terms []term, value func(term, []byte) []byte) []byte {
	b = append(b, '"')
	for i, t := range terms {
		if i > 0 {
			b = append(b, ' ')
		}
		b = value(t, b)
	}
	return append(b, '"')
}

// termFile returns [words, postings].
func termFile(terms []term) []byte {
	return scratch(func(b []byte) []byte {
		b = append(appendWords(append(b, '['), terms), ',')
		return append(appendColumn(b, terms, term.appendPostings), ']')
	})
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// scratch returns a copy, of just the right size, of what write appends to a reused buffer.
func scratch(write func([]byte) []byte) []byte {
	b := buffers.Get().(*[]byte)
	defer buffers.Put(b)
	*b = write((*b)[:0])
	return bytes.Clone(*b)
}

// positionFile returns a column for each of some term files. Only phrases need it.
func positionFile(ranges [][]term) []byte {
	return scratch(func(b []byte) []byte {
		b = append(b, '[')
		for _, terms := range ranges {
			b = append(appendColumn(b, terms, term.appendPositions), ',')
		}
		return append(b[:len(b)-1], ']')
	})
}

// spellingFiles returns [words, frequencies] for each length of word, where a
// frequency is the bit length of a word's number of records. Only typos need them.
func spellingFiles(terms []term) map[int][]byte {
	byLength := map[int][]term{}
	for _, t := range terms {
		length := utf8.RuneCountInString(t.text())
		if minSpelled <= length && !strings.ContainsFunc(t.text(), isNoLetter) {
			length = min(length, maxSpelled)
			byLength[length] = append(byLength[length], t)
		}
	}
	files := map[int][]byte{}
	for length, words := range byLength {
		b := append(appendWords([]byte{'['}, words), `,"`...)
		for _, t := range words {
			b = appendNumber(b, bits.Len(uint(t.count())))
		}
		files[length] = append(b, `"]`...)
	}
	return files
}

func isNoLetter(r rune) bool {
	return !unicode.IsLetter(r) && (r < utf8.RuneSelf || !unicode.IsMark(r))
}
