package origin

import (
	"math"
	"slices"
	"strings"

	"almanac/internal/site/graph/scan"
)

// A bag is the words of a text, reduced to their stems.
type bag struct {
	stems []string        // in order, with the parts of each compound name
	has   map[string]bool // the stems
}

func newBag(text string) bag {
	b := bag{has: map[string]bool{}}
	for field := range strings.FieldsSeq(text) {
		if at := strings.Index(field, "http"); at >= 0 && strings.Contains(field, "://") {
			field = field[:at]
		}
		for part := range scan.Parts(field) {
			if word := strings.ToLower(part); len(word) > 1 && !fillers[word] {
				word = stem(word)
				b.stems = append(b.stems, word)
				b.has[word] = true
			}
		}
	}
	return b
}

// distinct returns each stem once, in order, so that sums come out the same on every run.
func (b bag) distinct() []string {
	stems := slices.Clone(b.stems)
	slices.Sort(stems)
	return slices.Compact(stems)
}

// hasPhrase reports whether the stems of another bag stand side by side in this one.
func (b bag) hasPhrase(phrase bag) bool {
	if len(phrase.stems) == 0 || !b.has[phrase.stems[0]] {
		return false
	}
	for i := 0; i+len(phrase.stems) <= len(b.stems); i++ {
		if slices.Equal(b.stems[i:i+len(phrase.stems)], phrase.stems) {
			return true
		}
	}
	return false
}

func (b bag) hasAny(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return b.has[stem(word)] })
}

var fillers = map[string]bool{
	"the": true, "an": true, "of": true, "to": true, "in": true, "is": true, "be": true, "and": true, "or": true, "for": true, "if": true,
	"it": true, "this": true, "that": true, "are": true, "by": true, "on": true, "with": true, "as": true, "will": true, "not": true,
	"when": true, "which": true, "can": true, "may": true, "must": true, "has": true, "have": true, "was": true, "at": true, "from": true,
}

// stem cuts the endings in which a note's words differ from a field's: "taints", "tainted", "tainting".
func stem(word string) string {
	for _, ending := range []string{"ations", "ation", "ions", "ion", "ating", "ated", "ates", "ate", "able", "ing", "ies", "ied", "es", "ed", "ly", "s", "e", "y"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 3 && (ending != "s" || !strings.HasSuffix(rest, "s")) {
			return rest
		}
	}
	return word
}

// rarity weighs a stem by how few of a release's notes have it, from near 0 to 1.
type rarity struct {
	notes  int
	counts map[string]int
}

// fewestNotes keeps the weights meaningful in a release with only a handful of notes.
const fewestNotes = 20

func (r rarity) of(stem string) float64 {
	notes := float64(max(r.notes, fewestNotes) + 1)
	// Rounding keeps the last bits of a logarithm, which differ by processor, out of the result.
	return math.Round(64*math.Log(notes/float64(max(r.counts[stem], 1)))/math.Log(notes)) / 64
}

// share returns how much of the weight of some stems a bag has, from 0 to 1, and that weight.
func (r rarity) share(stems []string, in bag) (share, weight float64) {
	total := 0.0
	for _, s := range stems {
		if total += r.of(s); in.has[s] {
			weight += r.of(s)
		}
	}
	if total == 0 {
		return 0, 0
	}
	return weight / total, weight
}
