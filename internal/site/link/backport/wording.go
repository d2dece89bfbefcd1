package backport

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/site/graph"
	"almanac/internal/site/xstrings"
)

// wordingKey is a text as the rules for equal text see it: its words in lower
// case, less their endings, the version of a regression and a lead-in that only marks it as a backport.
type wordingKey struct {
	hash  uint64
	words int32
	picks bool // it may speak of a cherry-pick
}

// wordingScan calls fn with each word of a text. A dot between digits is part of
// a word, so that 1.2.13 and 1.21.3 differ.
func wordingScan(text string, fn func(word string)) {
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) {
			if wordingASCII[text[i]] {
				i++
				continue
			}
			if text[i] == ' ' {
				break
			}
			size := wordingRareSize(text, i)
			if i += size; size == 0 {
				break
			}
		}
		if i > start {
			fn(text[start:i])
		}
	}
}

// wordingASCII tells the bytes that are letters or digits.
var wordingASCII = func() (is [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		is[c] = unicode.IsLetter(c) || unicode.IsDigit(c)
	}
	return is
}()

// wordingRareSize returns the size of any other character that is part of a word, or 0.
func wordingRareSize(text string, i int) int {
	r, size := utf8.DecodeRuneInString(text[i:])
	if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' && i > 0 && i+1 < len(text) && text[i-1]-'0' < 10 && text[i+1]-'0' < 10 {
		return size
	}
	return 0
}

const wordingSeed = 14695981039346656037

// wordingHash adds a word to an FNV hash, whatever the case of its ASCII letters.
func wordingHash(hash uint64, word string) uint64 {
	for i := range len(word) {
		hash = (hash ^ uint64(word[i]|0x20)) * 1099511628211
	}
	return hash
}

func wordingKeyOf(text string) wordingKey {
	key := wordingKey{hash: wordingSeed}
	own := wordingLessLeadIn(text)
	key.picks = len(own) < len(text)
	var previous string
	regresses := 0 // words for which a version still says where a regression began: "a regression in 1.2.3"
	wordingScan(own, func(word string) {
		// Each line has its own "1.2.3 regression", so a version counts only once the next word is known.
		if previous != "" && (!isDotted(previous) || !strings.EqualFold(word, "regression")) {
			key.hash = wordingHash(key.hash, stem(previous))
		}
		if previous = word; regresses > 0 && isDotted(word) {
			previous = ""
		}
		if regresses--; strings.EqualFold(word, "regression") {
			regresses = 3
		}
		key.words++
		if first := word[0] | 0x20; len(word) >= 6 && (first == 'c' || first == 'b') {
			key.picks = key.picks || xstrings.HasPrefixFold(word, "cherry") || xstrings.HasPrefixFold(word, "backport")
		}
	})
	key.hash = wordingHash(key.hash, stem(previous))
	return key
}

// wordingPicks reports whether a word is some form of "cherry-pick" or "backport".
func wordingPicks(word string) bool {
	return xstrings.HasPrefixFold(word, "cherry-pick") || xstrings.HasPrefixFold(word, "cherrypick") || xstrings.HasPrefixFold(word, "backport")
}

// wordingLessLeadIn drops "[release-1.2]", "Backport:" or "Automated cherry pick of #1:".
func wordingLessLeadIn(text string) string {
	if xstrings.HasPrefixFold(text, "[release") || xstrings.HasPrefixFold(text, "[backport") {
		if _, rest, ok := strings.Cut(text, "] "); ok && len(text)-len(rest) < 40 {
			return rest
		}
	}
	for _, lead := range []string{"backport:", "backport of ", "cherry pick ", "cherry-pick ", "cherry-pick:", "automated cherry"} {
		if xstrings.HasPrefixFold(text, lead) {
			if _, rest, ok := strings.Cut(text, ": "); ok {
				return rest
			}
		}
	}
	return text
}

// wordingFiller has the words of notes that could describe any change.
const wordingFiller = " a add added all an and api base bug bugfix bugfixes bugs build bump bumped change changelog changes chore ci" +
	" cleanup cleanups code crash dep dependencies dependency deps dev doc docs documentation enhancements error errors few fix" +
	" fixed fixes flaky for general go golang image images improve improved improvement improvements in initial internal issue" +
	" issues latest library libraries link links lint maintenance minor misc miscellaneous module modules more new no of other" +
	" package packages patch performance readme refactor refactoring release releases security several small some stability test" +
	" tests the their this to translation translations typo typos up update updated updates upgrade upgraded various vendor version versions "

// wordingIsGeneric reports whether a text says too little to identify a change.
func wordingIsGeneric(text string) bool {
	words, telling := 0, false
	wordingScan(wordingLessLeadIn(text), func(word string) {
		words++
		telling = telling || !strings.Contains(wordingFiller, " "+strings.ToLower(word)+" ")
	})
	// A script that has no spaces gives few words, but long ones.
	return !telling || words < 3 && len(text) < 30
}

// wording is the set of a text's words, for telling how alike two texts are.
type wording struct {
	words   []uint32 // hashes, sorted
	numbers uint32   // a hash of the dotted numbers, such as versions
	reverts bool
}

func wordingOf(text string) wording {
	w := wording{words: make([]uint32, 0, len(text)/5+1)}
	wordingScan(wordingLessLeadIn(text), func(word string) {
		hash := wordingWord(word)
		if isDotted(word) {
			w.numbers += wordingWord(strings.TrimLeft(word, "vV"))
		}
		w.reverts = w.reverts || xstrings.HasPrefixFold(word, "revert")
		w.words = append(w.words, hash)
	})
	slices.Sort(w.words)
	w.words = slices.Compact(w.words)
	return w
}

// isDotted reports whether a word is a version: "1.2", "v1.2.3".
func isDotted(word string) bool {
	digits := strings.TrimLeft(word, "vV")
	return digits != "" && digits[0]-'0' < 10 && strings.Contains(digits, ".")
}

// stem returns a word less its ending, so that "fixed" is "fixes".
func stem(word string) string {
	n := len(word)
	ends := func(ending string) bool { return n > len(ending)+2 && strings.EqualFold(word[n-len(ending):], ending) }
	switch {
	case ends("ing"):
		return word[:n-3]
	case ends("ed"), ends("es"):
		return word[:n-2]
	case ends("s"), ends("e"):
		return word[:n-1]
	}
	return word
}

func wordingWord(word string) uint32 {
	hash := wordingHash(wordingSeed, stem(word))
	return uint32(hash ^ hash>>32)
}

// agrees reports whether two texts name the same versions, and both or neither revert.
func (w wording) agrees(o wording) bool { return w.numbers == o.numbers && w.reverts == o.reverts }

// overlap returns the share of all their words that both texts have.
func (w wording) overlap(o wording) float64 {
	shared := 0
	for i, j := 0, 0; i < len(w.words) && j < len(o.words); {
		a, b := w.words[i], o.words[j]
		if a == b {
			shared++
		}
		if a <= b {
			i++
		}
		if a >= b {
			j++
		}
	}
	return float64(shared) / float64(max(1, len(w.words)+len(o.words)-shared))
}

// Rewords reports whether two notes say much the same, as a note and its edited
// copy do. Two notes of one PR need not: one may deprecate what the other removes.
func Rewords(n, o *graph.Note) bool {
	if n.Text == o.Text || n.NoText || o.NoText {
		return true
	}
	a, b := wordingOf(n.Text), wordingOf(o.Text)
	return a.reverts == b.reverts && a.overlap(b) >= 0.7
}
