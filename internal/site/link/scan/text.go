package scan

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"

	"almanac/internal/site/ascii"
)

// Text is a source and its tokens. Its methods take any index, and treat one
// that is out of range as an empty word, so that rules can look around freely.
type Text struct {
	Source string
	Tokens []Token
}

// At returns a token.
func (t *Text) At(i int) Token {
	if i < 0 || i >= len(t.Tokens) {
		return Token{Sentence: -1}
	}
	return t.Tokens[i]
}

// TokenAt returns the index of the token at an offset, or of the first after it.
func (t *Text) TokenAt(offset int) int {
	return sort.Search(len(t.Tokens), func(i int) bool { return t.Tokens[i].End > offset })
}

// Word returns a token as it is written.
func (t *Text) Word(i int) string {
	if i < 0 || i >= len(t.Tokens) {
		return ""
	}
	return t.Source[t.Tokens[i].Start:t.Tokens[i].End]
}

// Is reports whether a token is one of some lower-case words, in any case.
func (t *Text) Is(i int, words ...string) bool {
	word := t.Word(i)
	for _, w := range words {
		if len(w) == len(word) && w[0]|0x20 == word[0]|0x20 && strings.EqualFold(w, word) {
			return true
		}
	}
	return false
}

// Gap returns what stands between token i and the one before, less spaces, quotes and emphasis.
func (t *Text) Gap(i int) string {
	if i <= 0 || i >= len(t.Tokens) {
		return "\x00"
	}
	gap := t.Source[t.Tokens[i-1].End:t.Tokens[i].Start]
	if gap == " " {
		return ""
	}
	return strings.Trim(gap, " \t\n`'\"*_‘’“”\u00a0")
}

// Between returns all that stands between token i and the one before, or the start of the source.
func (t *Text) Between(i int) string {
	if i < 0 || i >= len(t.Tokens) {
		return ""
	}
	return t.Source[t.At(i-1).End:t.Tokens[i].Start]
}

// Joined reports whether token i follows the one before in one phrase, with no punctuation.
func (t *Text) Joined(i int) bool { return t.Gap(i) == "" && t.At(i).Sentence == t.At(i-1).Sentence }

// Next reports whether token i is directly followed by one of the words.
func (t *Text) Next(i int, words ...string) bool { return t.Is(i+1, words...) && t.Joined(i+1) }

// Previous reports whether token i directly follows one of the words.
func (t *Text) Previous(i int, words ...string) bool { return t.Is(i-1, words...) && t.Joined(i) }

// After returns the source that follows a token.
func (t *Text) After(i int) string { return t.Source[t.At(i).End:] }

// Alone reports whether a token is a whole code span.
func (t *Text) Alone(i int) bool {
	span := t.At(i).Span
	return span != 0 && t.At(i-1).Span != span && t.At(i+1).Span != span
}

// SetOff reports whether a token is a whole code span, or alone in quotes.
func (t *Text) SetOff(i int) bool {
	const quotes = `'"‘’“”`
	before, _ := utf8.DecodeLastRuneInString(t.Between(i))
	after, _ := utf8.DecodeRuneInString(t.After(i))
	return t.Alone(i) || strings.ContainsRune(quotes, before) && strings.ContainsRune(quotes, after)
}

// Reach is how many tokens to each side a rule may look, which keeps all rules linear.
const Reach = 60

// Sentence returns the range of tokens in the sentence of token i, within Reach.
func (t *Text) Sentence(i int) (from, to int) {
	sentence := t.At(i).Sentence
	for from = i; from > max(i-Reach, 0) && t.Tokens[from-1].Sentence == sentence; {
		from--
	}
	for to = i + 1; to < min(i+Reach, len(t.Tokens)) && t.Tokens[to].Sentence == sentence; {
		to++
	}
	return from, to
}

// SentenceHas reports whether the sentence of token i has one of the words.
func (t *Text) SentenceHas(i int, words ...string) bool {
	from, to := t.Sentence(i)
	return t.RangeHas(from, to, words...)
}

// RangeHas reports whether one of the words is among the tokens from one index up to another.
func (t *Text) RangeHas(from, to int, words ...string) bool {
	for i := max(from, 0); i < min(to, len(t.Tokens)); i++ {
		if t.Is(i, words...) {
			return true
		}
	}
	return false
}

// List returns the first and last token of the list "A, B and C" that token i is in.
func (t *Text) List(i int, isItem func(int) bool) (first, last int) {
	isSeparator := func(j int) bool { gap := t.Gap(j); return gap == "," || gap == "&" || gap == "/" }
	isAnd := func(j int) bool { return t.Is(j, "and", "or") && (t.Joined(j) || isSeparator(j)) && t.Joined(j+1) }
	for first = i; i-first < Reach; first-- {
		if isAnd(first-1) && isItem(first-2) {
			first--
		} else if !isSeparator(first) || !isItem(first-1) {
			break
		}
	}
	for last = i; last-i < Reach; last++ {
		if isAnd(last+1) && isItem(last+2) {
			last++
		} else if !isSeparator(last+1) || !isItem(last+1) {
			break
		}
	}
	return first, last
}

// Parts yields the words of a name in any style: "podIPs" has "pod" and "IPs".
func Parts(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 0; i <= len(name); i++ {
			separator := i == len(name) || name[i] < 0x80 && !ascii.IsAlnum(name[i])
			if !separator && !startsHump(name, i) {
				continue
			}
			if i > start && !yield(name[start:i]) {
				return
			}
			if start = i; separator {
				start++
			}
		}
	}
}

func startsHump(name string, i int) bool {
	if i == 0 || !ascii.IsUpper(name[i]) {
		return false
	}
	if !ascii.IsUpper(name[i-1]) {
		return true
	}
	// The last capital of "CSIDriver" starts a word, but not that of "IPs".
	rest := name[i+1:]
	plural := strings.HasPrefix(rest, "s") && (len(rest) == 1 || !ascii.IsLower(rest[1]))
	return rest != "" && ascii.IsLower(rest[0]) && !plural
}

// Humps counts the words of a name.
func Humps(name string) (n int) {
	for range Parts(name) {
		n++
	}
	return n
}

// maxName is the length of the longest name that Lookup finds.
const maxName = 200

// Lookup finds a name, in any ASCII case, in a map with lower-case keys. It does not allocate.
func Lookup[V any](m map[string]V, name string) (value V) {
	if len(name) > maxName || len(m) == 0 {
		return value
	}
	var buffer [maxName]byte
	for i := range len(name) {
		c := name[i]
		if ascii.IsUpper(c) {
			c |= 0x20
		}
		buffer[i] = c
	}
	return m[string(buffer[:len(name)])]
}
