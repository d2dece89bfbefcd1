package search

import (
	"bytes"
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// A layout says how finely an index is cut. Its counts are fixed, so a larger
// project gets larger files, not more of them.
type layout struct {
	recordFiles, termFiles, positionFiles int // at most
	minBytes                              int // a file of this size is not cut
}

var standardLayout = layout{recordFiles: 660, termFiles: 280, positionFiles: 35, minBytes: 6 << 10}

const (
	// Words of these lengths have spelling files. The browser corrects no shorter word.
	minSpelled, maxSpelled = 3, 20
	maxSpelledDigits       = 2
)

// A shard is a file of the index, before it has its name.
type shard struct {
	sort string
	data []byte
}

// stringsShard returns a JSON array of strings that need no more escaping.
func stringsShard(sort string, texts ...[]byte) shard {
	return shard{sort, slices.Concat([]byte(`["`), bytes.Join(texts, []byte(`","`)), []byte(`"]`))}
}

// recordShards returns the r files, and lists them in the manifest.
func recordShards(rows []row, l layout, m *manifest) (shards []shard) {
	items, texts := make([]item, len(rows)), make([][]byte, len(rows))
	for i, r := range rows {
		items[i], texts[i] = item{len(r.data), ^r.identity}, r.data // an unused number is the last place to cut
	}
	for _, run := range split(items, l.recordFiles, l.minBytes) {
		shards, m.Records = append(shards, stringsShard("r", texts[run.start:run.end]...)), append(m.Records, run.end-run.start)
	}
	return shards
}

// termShards returns the t files, each [words, postings], and the p files, each
// with the positions of some t files. It lists in the manifest the shortest text
// that sorts after all files before. Cuts fall where neighbours differ early, so
// that the forms of a word are seldom in two files.
func termShards(v *inverted, l layout, m *manifest) (shards []shard) {
	const hashBits = 56
	shared, items := make([]int, len(v.terms)), make([]item, len(v.terms))
	for i, term := range v.terms {
		if i > 0 {
			shared[i] = sharedPrefix(v.terms[i-1], term)
		}
		items[i] = item{len(term) - shared[i] + 3 + len(v.postings.lists(span{i, i + 1})),
			uint64(min(shared[i], 255))<<hashBits | xxh3.HashString(term)>>(64-hashBits)}
	}
	var positions [][]byte
	var files []item
	for n, run := range split(items, l.termFiles, l.minBytes) {
		first := ""
		if n > 0 {
			_, size := utf8.DecodeRuneInString(v.terms[run.start][shared[run.start]:])
			first = v.terms[run.start][:shared[run.start]+size]
		}
		shards = append(shards, stringsShard("t", appendWords(nil, v.terms[run.start:run.end]), v.postings.lists(run)))
		m.Terms, positions = append(m.Terms, first), append(positions, v.positions.lists(run))
		files = append(files, item{len(positions[n]), items[run.start].cost})
	}
	for _, run := range split(files, l.positionFiles, l.minBytes*l.termFiles/l.positionFiles) {
		shards, m.Positions = append(shards, stringsShard("p", positions[run.start:run.end]...)), append(m.Positions, run.end-run.start)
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
		if !isSpelled(term) || v.postings.count(i) == 0 {
			continue
		}
		length := min(utf8.RuneCountInString(term), maxSpelled)
		words[length] = append(words[length], term)
		frequencies[length] = appendNumber(frequencies[length], bits.Len(uint(v.postings.count(i))))
	}
	for length := minSpelled; length <= maxSpelled; length++ {
		if len(words[length]) > 0 {
			shards = append(shards, stringsShard("s", appendWords(nil, words[length]), frequencies[length]))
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
