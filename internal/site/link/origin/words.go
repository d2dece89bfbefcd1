package origin

import (
	"hash/fnv"
	"math"
	"slices"
	"strings"
	"unicode"

	"almanac/internal/site/link/scan"
)

// A stem is the hash of a word in lower case, less its ending.
type stem uint64

// A bag is the words of a text, reduced to their stems.
type bag struct {
	stems    []stem    // in order, with the parts of each compound name
	distinct []stem    // sorted
	filter   [8]uint64 // a bit for each stem, which rules most others out
}

func newBag(text string) bag {
	b := bag{stems: stems(text)}
	b.distinct = slices.Clone(b.stems)
	slices.Sort(b.distinct)
	b.distinct = slices.Compact(b.distinct)
	for _, s := range b.distinct {
		b.filter[s>>6&7] |= 1 << (s & 63)
	}
	return b
}

func (b *bag) has(s stem) bool {
	return b.filter[s>>6&7]&(1<<(s&63)) != 0 && slices.Contains(b.distinct, s)
}

func (b *bag) hasAll(stems []stem) bool {
	return !slices.ContainsFunc(stems, func(s stem) bool { return !b.has(s) })
}

func stems(text string) []stem {
	all := make([]stem, 0, len(text)/6+1)
	for field := range strings.FieldsSeq(text) {
		if strings.Contains(field, "://") {
			field, _, _ = strings.Cut(field, "http")
		}
		for part := range scan.Parts(field) {
			if len(part) > 1 && !isFiller(part) {
				all = append(all, stemOf(part))
			}
		}
	}
	return all
}

// hasPhrase reports whether some stems stand side by side in the bag.
func (b *bag) hasPhrase(phrase []stem) bool { return b.find(phrase, func(int) bool { return true }) }

// announces reports whether a phrase closely follows a word such as "added".
func (b *bag) announces(phrase []stem) bool {
	const within = 5 // leaves room for "the alpha example.com/v1"
	return b.find(phrase, func(at int) bool {
		_, ok := common(b.stems[max(at-within, 0):at], newWords)
		return ok
	})
}

func (b *bag) find(phrase []stem, accept func(at int) bool) bool {
	if len(phrase) == 0 || !b.has(phrase[0]) {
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

func isFiller(word string) bool { return len(word) <= len("which") && scan.Lookup(fillers, word) }

// stemOf cuts the endings in which a note's words differ from a field's: "taints", "tainted", "tainting".
func stemOf(word string) stem {
	word = strings.ToLower(word)
	for _, ending := range endings {
		if word[len(word)-1] != ending[len(ending)-1] {
			continue
		}
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 3 && (ending != "s" || !strings.HasSuffix(rest, "s")) {
			word = rest
			break
		}
	}
	hash := fnv.New64a()
	hash.Write([]byte(word))
	return stem(hash.Sum64())
}

// rarity weighs each stem by how few of a release's notes have it, from near 0 to 1.
type rarity map[stem]float64

// fewestNotes keeps the weights meaningful in a release with only a handful of notes.
const fewestNotes = 20

func newRarity(prs []candidate) rarity {
	r := rarity{}
	for i := range prs {
		for _, s := range prs[i].words.distinct {
			r[s]++
		}
	}
	notes := float64(max(len(prs), fewestNotes) + 1)
	for s, count := range r {
		// Rounding keeps the last bits of a logarithm, which differ by processor, out of the result.
		r[s] = math.Round(64*math.Log(notes/count)/math.Log(notes)) / 64
	}
	return r
}

func (r rarity) of(s stem) float64 {
	if weight, ok := r[s]; ok {
		return weight
	}
	return 1
}

func (r rarity) sum(stems []stem) (weight float64) {
	for _, s := range stems {
		weight += r.of(s)
	}
	return weight
}

// share returns how much of the weight of some stems a bag has, from 0 to 1, and that weight.
func (r rarity) share(stems []stem, in *bag) (share, weight float64) {
	for _, s := range stems {
		if in.has(s) {
			weight += r.of(s)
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
	var loose []stem
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		whole = whole || strings.EqualFold(word, name)
		if !isFiller(word) {
			loose = append(loose, stemOf(word))
		}
	}
	want := stems(name)
	for i := 0; i+len(want) <= len(loose) && !apart; i++ {
		apart = slices.Equal(loose[i:i+len(want)], want)
	}
	return whole, apart
}
