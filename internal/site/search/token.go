package search

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// This file and static/js/search-text.js must cut text alike. Both are held to
// testdata/tokens.json.

const (
	maxTerm = 60  // characters of a term; the rest is ignored, in the index and in a query
	maxName = 200 // the same for a name, which may be a long path
)

// A part is the smallest piece of text that can be found: a word, a piece of a
// camelCase name, a dotted number or one character of a script without spaces.
type part struct {
	start, end int  // in the folded text
	joined     bool // it continues the name before it, directly or after "_" or "-"
}

type charClass uint8

const (
	gap charClass = iota
	upper
	lower // any other letter, mark or number
	digit
	solo
)

var asciiClasses = func() (classes [utf8.RuneSelf]charClass) {
	for c := range 26 {
		classes['A'+c], classes['a'+c], classes['0'+c%10] = upper, lower, digit
	}
	return classes
}()

// classAt returns the class and size of the character at i; past the end, a gap.
func classAt(text string, i int) (charClass, int) {
	if i < len(text) && text[i] < utf8.RuneSelf {
		return asciiClasses[text[i]], 1
	}
	return wideClassAt(text, i)
}

func wideClassAt(text string, i int) (charClass, int) {
	r, size := utf8.DecodeRuneInString(text[min(i, len(text)):])
	switch {
	case !unicode.In(r, unicode.L, unicode.M, unicode.N):
		return gap, size
	// Thai and Lao, Myanmar, Khmer, kana, Han
	case 0xE00 <= r && r <= 0xEFF, 0x1000 <= r && r <= 0x109F, 0x1780 <= r && r <= 0x17FF,
		0x3040 <= r && r <= 0x30FF, 0x3400 <= r && r <= 0x9FFF, 0x20000 <= r && r <= 0x3FFFF:
		return solo, size
	case unicode.IsUpper(r):
		return upper, size
	}
	return lower, size
}

// fold takes the accents off a text and spells ligatures and wide letters plainly. It keeps the case.
func fold(text string) string {
	if isASCII(text) {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	for _, r := range text {
		if r < utf8.RuneSelf {
			b.WriteByte(byte(r))
			continue
		}
		for _, d := range norm.NFKD.String(string(r)) {
			if !isAccent(d) {
				b.WriteRune(d)
			}
		}
	}
	return b.String()
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// isAccent covers Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel
// points, the soft hyphen and variation selectors. Other marks are vowels proper.
func isAccent(r rune) bool {
	return 0x300 <= r && r <= 0x36F || 0x591 <= r && r <= 0x5BD || 0x5BF <= r && r <= 0x5C7 ||
		0x64B <= r && r <= 0x65F || 0xFE00 <= r && r <= 0xFE0F || r == 0xAD
}

// cut appends the parts of a folded text.
func cut(parts []part, text string) []part {
	joinAt := -1 // where a part would continue the one before
	for i := 0; i < len(text); {
		class, size := classAt(text, i)
		if class == gap {
			i += size
			continue
		}
		if class == solo {
			parts = append(parts, part{i, i + size, false})
			i, joinAt = i+size, -1
			continue
		}
		joined := i == joinAt || i > 0 && i-1 == joinAt && (text[i-1] == '_' || text[i-1] == '-')
		if (text[i] == 'v' || text[i] == 'V') && dottedEnd(text, i+1) > 0 {
			i++
		}
		end := dottedEnd(text, i)
		if end == 0 {
			end = wordEnd(text, i+size, class)
		}
		parts = append(parts, part{i, end, joined})
		i, joinAt = end, end
	}
	return parts
}

// dottedEnd returns the end of a number such as 1.28.0 that starts at i, or 0.
func dottedEnd(text string, i int) int {
	isDigit := func(i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }
	dotted := false
	for ; isDigit(i); i++ {
		if isDigit(i+2) && text[i+1] == '.' {
			dotted = true
			i++
		}
	}
	if !dotted {
		return 0
	}
	return i
}

// wordEnd returns where a word ends, given the class of its character before i.
// In a run of capitals, the last starts a word only before two small letters:
// "HTTPServer" is two words, and "IPv6" and "CIDRs" are one.
func wordEnd(text string, i int, before charClass) int {
	for {
		for ; i < len(text) && text[i]-'a' < 26; i++ { // most characters, for speed
			before = lower
		}
		class, size := classAt(text, i)
		switch class {
		case gap, solo:
			return i
		case digit:
			if before != digit && dottedEnd(text, i) > 0 {
				return i
			}
		case upper:
			next, nextSize := classAt(text, i+size)
			afterNext, _ := classAt(text, i+size+nextSize)
			if before != upper || next == lower && afterNext == lower {
				return i
			}
		}
		i, before = i+size, class
	}
}

// plainLetters spells the letters that have no decomposition.
var plainLetters = map[rune]string{'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ı': "i", 'ς': "σ"}

// appendTerm appends a part as the index spells it. A character that UTF-16
// writes as a pair is spelled in ASCII, so that Go and JavaScript sort terms alike.
func appendTerm(term []byte, word string) []byte {
	for _, r := range word {
		if r < utf8.RuneSelf {
			if 'A' <= r && r <= 'Z' {
				r += 'a' - 'A'
			}
			term = append(term, byte(r))
		} else if r = unicode.ToLower(r); r > 0xFFFF {
			term = strconv.AppendInt(append(term, '~'), int64(r), 36)
		} else if plain, ok := plainLetters[r]; ok {
			term = append(term, plain...)
		} else {
			term = utf8.AppendRune(term, r)
		}
	}
	return term
}

// clip returns at most limit characters of a text.
func clip[T string | []byte](text T, limit int) T {
	for i := 0; i < len(text) && len(text)-i > limit; i++ {
		if utf8.RuneStart(text[i]) {
			if limit--; limit < 0 {
				return text[:i]
			}
		}
	}
	return text
}

// appendKey appends to an empty buffer all parts of a name run together, so that
// "PodSpec.hostAliases" and "pod spec host aliases" are one key.
func appendKey(key []byte, name string) []byte {
	name = fold(name)
	for _, p := range cut(make([]part, 0, 32), name) {
		key = appendTerm(key, name[p.start:p.end])
	}
	return clip(key, maxName)
}

func nameKey(name string) string { return string(appendKey(make([]byte, 0, 64), name)) }
