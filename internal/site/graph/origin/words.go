package origin

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"almanac/internal/site/graph/scan"
)

// A bag is the words of a text, reduced to their stems.
type bag struct {
	stems []string        // in order, with the parts of each compound name
	has   map[string]bool // the stems
}

func newBag(text string) bag {
	b := bag{stems: stems(text)}
	b.has = make(map[string]bool, len(b.stems))
	for _, stem := range b.stems {
		b.has[stem] = true
	}
	return b
}

func stems(text string) (all []string) {
	for field := range strings.FieldsSeq(text) {
		if at := strings.Index(field, "http"); at >= 0 && strings.Contains(field, "://") {
			field = field[:at]
		}
		for part := range scan.Parts(field) {
			if word := strings.ToLower(part); len(word) > 1 && !fillers[word] {
				all = append(all, stem(word))
			}
		}
	}
	return all
}

// distinct returns each stem once, in order, so that sums come out the same on every run.
func (b bag) distinct() []string {
	stems := slices.Clone(b.stems)
	slices.Sort(stems)
	return slices.Compact(stems)
}

// hasPhrase reports whether some stems stand side by side in the bag.
func (b bag) hasPhrase(phrase []string) bool { return b.find(phrase, func(int) bool { return true }) }

// announces reports whether a phrase closely follows a word such as "added".
func (b bag) announces(phrase []string) bool {
	const within = 5 // leaves room for "the alpha example.com/v1"
	return b.find(phrase, func(at int) bool {
		_, ok := common(b.stems[max(at-within, 0):at], newWords)
		return ok
	})
}

func (b bag) find(phrase []string, accept func(at int) bool) bool {
	if len(phrase) == 0 || !b.has[phrase[0]] {
		return false
	}
	for i := 0; i+len(phrase) <= len(b.stems); i++ {
		if slices.Equal(b.stems[i:i+len(phrase)], phrase) && accept(i) {
			return true
		}
	}
	return false
}

var fillers = map[string]bool{
	"the": true, "an": true, "of": true, "to": true, "in": true, "is": true, "be": true, "and": true, "or": true, "for": true, "if": true,
	"it": true, "this": true, "that": true, "are": true, "by": true, "on": true, "with": true, "as": true, "will": true, "not": true,
	"when": true, "which": true, "can": true, "may": true, "must": true, "has": true, "have": true, "was": true, "at": true, "from": true,
}

var endings = []string{"ations", "ation", "ions", "ion", "ating", "ated", "ates", "ate", "ing", "ies", "ied", "es", "ed", "ly", "s", "e", "y"}

// stem cuts the endings in which a note's words differ from a field's: "taints", "tainted", "tainting".
func stem(word string) string {
	if strings.IndexByte("sngdey", word[len(word)-1]) < 0 {
		return word
	}
	for _, ending := range endings {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 3 && (ending != "s" || !strings.HasSuffix(rest, "s")) {
			return rest
		}
	}
	return word
}

// rarity weighs each stem by how few of a release's notes have it, from near 0 to 1.
type rarity map[string]float64

// fewestNotes keeps the weights meaningful in a release with only a handful of notes.
const fewestNotes = 20

func newRarity(prs []candidate) rarity {
	r := rarity{}
	for _, pr := range prs {
		for stem := range pr.words.has {
			r[stem]++
		}
	}
	notes := float64(max(len(prs), fewestNotes) + 1)
	for stem, count := range r {
		// Rounding keeps the last bits of a logarithm, which differ by processor, out of the result.
		r[stem] = math.Round(64*math.Log(notes/count)/math.Log(notes)) / 64
	}
	return r
}

func (r rarity) of(stem string) float64 {
	if weight, ok := r[stem]; ok {
		return weight
	}
	return 1
}

func (r rarity) sum(stems []string) (weight float64) {
	for _, stem := range stems {
		weight += r.of(stem)
	}
	return weight
}

// share returns how much of the weight of some stems a bag has, from 0 to 1, and that weight.
func (r rarity) share(stems []string, in bag) (share, weight float64) {
	for _, stem := range stems {
		if in.has[stem] {
			weight += r.of(stem)
		}
	}
	if weight == 0 {
		return 0, 0
	}
	return weight / r.sum(stems), weight
}

// spelling reports whether a text has a name, in any case, as one whole word, and as words
// apart. With neither, its words are only parts of a longer name.
func spelling(text, name string) (whole, apart bool) {
	var loose []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		whole = whole || strings.EqualFold(word, name)
		if word = strings.ToLower(word); !fillers[word] {
			loose = append(loose, stem(word))
		}
	}
	want := stems(name)
	for i := 0; i+len(want) <= len(loose) && !apart; i++ {
		apart = slices.Equal(loose[i:i+len(want)], want)
	}
	return whole, apart
}
