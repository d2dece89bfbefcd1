package search

import (
	"slices"
	"strings"

	"almanac/internal/site/xstrings"
)

const (
	// compoundMark follows a term whose records write it as separate words.
	compoundMark = "+"
	// aliasMark stands between a term and another that it finds too.
	aliasMark = "="

	maxCompoundWords = 3
	// Initials are taken for a name if one in so many of the texts that have them has the name too.
	initialsShare = 12
)

// addCompounds gives each record the terms that its neighbouring words make, where the
// site has such a term: "API server" gets apiserver if anything is called that.
func (x *inverter) addCompounds() {
	texts := x.texts()
	weights := make([]uint32, len(texts)) // of the terms of the record in hand
	var joined []byte
	for id := range x.records {
		r := &x.records[id]
		own := len(r.postings)
		for _, posting := range r.postings {
			weights[posting>>weightBits] = posting&maxWeight + 1
		}
		for i := range r.words {
			joined = joined[:0]
			weight := uint32(maxWeight)
			for n, word := range r.words[i:min(i+maxCompoundWords, len(r.words))] {
				if word == endOfText || len(texts[word]) < 2 || texts[word][0] <= '9' {
					break
				}
				if joined, weight = append(joined, texts[word]...), min(weight, weights[word]-1); n == 0 {
					continue
				}
				if term, ok := x.dictionary[string(joined)]; ok && weights[term] == 0 {
					marked := x.number(append(joined, compoundMark...))
					if !slices.ContainsFunc(r.postings[own:], func(posting uint32) bool { return posting>>weightBits == marked }) {
						r.postings = append(r.postings, marked<<weightBits|weight)
					}
				}
			}
		}
		for _, posting := range r.postings[:own] {
			weights[posting>>weightBits] = 0
		}
	}
}

// An alias is a short name, and the key of the name that it stands for.
type alias struct {
	short, long string
	source      aliasSource
}

type aliasSource uint8

const (
	guessed  aliasSource = iota // the initials of a kind
	declared                    // a kind's short name, which may be an ordinary word too
	defined                     // by a text, as in "Pod Disruption Budget (PDB)"
)

// initialsOf returns the first letters of a name's parts, or nothing if it has but one.
func initialsOf(name string) (initials string) {
	name = fold(name)
	parts := cut(nil, name)
	for _, p := range parts {
		initials += string(appendTerm(nil, clip(name[p.start:p.end], 1)))
	}
	return xstrings.When(len(parts) > 1, initials)
}

// definition returns the alias that a text's last part defines: capitals in brackets
// that are the initials of the parts before them.
func definition(text string, parts []part) (alias, bool) {
	last := parts[len(parts)-1]
	if last.start == 0 || text[last.start-1] != '(' || !strings.HasPrefix(text[last.end:], ")") {
		return alias{}, false
	}
	short, plural := strings.CutSuffix(text[last.start:last.end], "s")
	if len(short) < 2 || len(short) >= len(parts) || short != strings.ToUpper(short) {
		return alias{}, false
	}
	long := text[parts[len(parts)-1-len(short)].start:last.start]
	a := alias{strings.ToLower(short), strings.TrimSuffix(nameKey(long), xstrings.When(plural, "s")), defined}
	return a, initialsOf(long) == a.short
}

// spellings returns the terms by which a text may have a name.
func spellings(key string) []string {
	return []string{key, key + "s", key + compoundMark, key + "s" + compoundMark}
}

// addAliases adds a term for each way in which an alias holds. The texts decide on
// initials, or every "map" would be a MutatingAdmissionPolicy.
func (x *inverter) addAliases() {
	keys := map[uint32]string{}
	watched := make([]bool, len(x.dictionary))
	for _, a := range x.aliases {
		for _, key := range []string{a.short, a.long} {
			for _, text := range spellings(key) {
				if term, ok := x.dictionary[text]; ok {
					keys[term], watched[term] = key, true
				}
			}
		}
	}
	holders := map[string][]int{}
	for id, r := range x.records {
		for _, posting := range r.postings {
			if term := posting >> weightBits; watched[term] {
				holders[keys[term]] = append(holders[keys[term]], id)
			}
		}
	}
	for _, a := range x.aliases {
		short, both := holders[a.short], 0
		for _, id := range short {
			if _, ok := slices.BinarySearch(holders[a.long], id); ok {
				both++
			}
		}
		borneOut := a.source == defined || both > 1 && both*initialsShare >= len(short)
		if borneOut || a.source == declared || len(a.short) > 2 && both*initialsShare >= len(short) {
			x.number([]byte(a.short + aliasMark + a.long))
		}
		if borneOut && (a.source != declared || len(a.short) > 2) { // "no" is seldom a node
			x.number([]byte(a.long + aliasMark + a.short))
		}
	}
}
