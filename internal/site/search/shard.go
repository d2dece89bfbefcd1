package search

import (
	"math/bits"
	"slices"
	"strconv"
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
	maxSpelledDigits       = 2
)

// A shard is a file of the index, before it has its hash. Its pieces are not
// joined until it is written, since most are parts of something larger.
type shard struct {
	name   string
	pieces [][]byte
}

// A span is a run of records or of terms.
type span struct{ start, end int }

// split cuts items of the given sizes into at most limit runs of about equal
// size. Of the places near a run's ideal end, the one with the least cost is
// taken; cost may be nil.
func split(sizes []int, limit, minBytes int, cost func(end int) int) []span {
	left := sum(sizes)
	var runs []span
	for start := 0; start < len(sizes); {
		target := max(left/(limit-len(runs)), minBytes)
		end, bytes := start, 0
		best, bestBytes := 0, 0
		for end < len(sizes) && (end == start || bytes+sizes[end]/2 < target || len(runs) == limit-1) {
			bytes, end = bytes+sizes[end], end+1
			if cost == nil || end == len(sizes) || bytes < target/2 || best == 0 || bestBytes < target/2 || cost(end) <= cost(best) {
				best, bestBytes = end, bytes
			}
		}
		runs, start, left = append(runs, span{start, best}), best, left-bestBytes
	}
	return runs
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

var openList, nextString, closeList = []byte(`["`), []byte(`","`), []byte(`"]`)

// stringsShard returns a JSON array of strings that need no more escaping.
func stringsShard(letter string, number int, texts ...[]byte) shard {
	pieces := append(make([][]byte, 0, 2*len(texts)+1), openList)
	for _, text := range texts {
		pieces = append(pieces, text, nextString)
	}
	pieces[len(pieces)-1] = closeList
	return shard{letter + strconv.Itoa(number), pieces}
}

// recordShards returns the r files, and lists them in the manifest.
func recordShards(rows [][]byte, l layout, m *manifest) (shards []shard) {
	sizes := make([]int, len(rows))
	for i, row := range rows {
		sizes[i] = len(row)
	}
	for n, run := range split(sizes, l.recordFiles, l.minBytes, nil) {
		shards, m.Records = append(shards, stringsShard("r", n, rows[run.start:run.end]...)), append(m.Records, run.end-run.start)
	}
	return shards
}

// termShards returns the t files, each [words, postings], and the p files, each
// with the positions of some t files. It lists in the manifest the shortest text
// that sorts after all files before. Cuts fall where neighbours differ early, so
// that the words with a given prefix are seldom in two files.
func termShards(v *inverted, l layout, m *manifest) (shards []shard) {
	shared, sizes := make([]int, len(v.terms)), make([]int, len(v.terms))
	for i, term := range v.terms {
		if i > 0 {
			shared[i] = sharedPrefix(v.terms[i-1], term)
		}
		sizes[i] = len(term) - shared[i] + 3 + len(v.postings.lists(span{i, i + 1}))
	}
	var positions [][]byte
	var words []byte
	for n, run := range split(sizes, l.termFiles, l.minBytes, func(end int) int { return shared[end] }) {
		first := ""
		if n > 0 {
			_, size := utf8.DecodeRuneInString(v.terms[run.start][shared[run.start]:])
			first = v.terms[run.start][:shared[run.start]+size]
		}
		words = appendWords(words[:0], v.terms[run.start:run.end])
		shards = append(shards, stringsShard("t", n, slices.Clone(words), v.postings.lists(run)))
		m.Terms, positions = append(m.Terms, first), append(positions, v.positions.lists(run))
	}
	for i := 0; i < len(positions); i += termFilesPerPositionFile {
		shards = append(shards, stringsShard("p", i/termFilesPerPositionFile, positions[i:min(i+termFilesPerPositionFile, len(positions))]...))
	}
	return shards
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

// appendWords appends sorted words, parted by spaces. Each is the number of
// characters that it shares with the one before, then its rest.
func appendWords(b []byte, words []string) []byte {
	before := ""
	for i, word := range words {
		if i > 0 {
			b = append(b, ' ')
		}
		shared := len(clip(word[:sharedPrefix(before, word)], 31))
		b = append(appendNumber(b, utf8.RuneCountInString(word[:shared])), word[shared:]...)
		before = word
	}
	return b
}

// spellingShards returns the s files, each [words, frequencies], and lists them in the
// manifest. A frequency is the bit length of a word's number of records.
func spellingShards(v *inverted, m *manifest) (shards []shard) {
	var words [maxSpelled + 1][]string
	var frequencies [maxSpelled + 1][]byte
	for i, term := range v.terms {
		if !isSpelled(term) {
			continue
		}
		length := min(utf8.RuneCountInString(term), maxSpelled)
		words[length] = append(words[length], term)
		frequencies[length] = appendNumber(frequencies[length], bits.Len(uint(v.postings.count(i))))
	}
	for length := minSpelled; length <= maxSpelled; length++ {
		if len(words[length]) > 0 {
			shards = append(shards, stringsShard("s", length, appendWords(nil, words[length]), frequencies[length]))
			m.Spelling = append(m.Spelling, length)
		}
	}
	return shards
}

// isSpelled tells a word, or a name such as IPv6DualStack, from a number, a hash or a term with a mark.
func isSpelled(term string) bool {
	digits := 0
	for _, r := range term {
		if '0' <= r && r <= '9' {
			digits++
		} else if !unicode.IsLetter(r) && (r < utf8.RuneSelf || !unicode.IsMark(r)) {
			return false
		}
	}
	return digits <= maxSpelledDigits
}
