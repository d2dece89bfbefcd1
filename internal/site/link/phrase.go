package link

import (
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
	"almanac/internal/site/xstrings"
)

// A phrase is a text's tokens as grammar sees them: without addresses and remarks in
// brackets, and with a "." before each sentence. Its methods take any index.
type phrase []word

type word struct {
	text    string       // in lower case
	token   int          // in the reader
	thing   *graph.Thing // a gate, flag or metric
	program bool         // it is part of the name of a program or a command, or ends in "'s"
	owns    bool         // it ends in "'s"
	valued  bool         // "=" follows
	comma   bool         // it follows the word
	colon   bool         // likewise
	item    bool         // it opens an item of a Markdown list
	lead    int          // in such a list: the last word before the list
}

// maxReach is how many words may part a verb from the last name in its list.
const maxReach = 100

func (r *reader) words() phrase {
	things := map[int]*graph.Thing{}
	for _, m := range r.mentions {
		if isSubject(m) {
			things[r.TokenAt(m.Start)] = m.Thing
		}
	}
	p := make(phrase, 0, len(r.Tokens)+len(r.Tokens)/8)
	lead, inItem := -1, false
	for i := 0; i < len(r.Tokens); i++ {
		w := word{text: strings.ToLower(r.Word(i)), token: i, thing: things[i], valued: strings.HasPrefix(r.After(i), "="), lead: -1}
		gap := r.Between(i)
		if len(p) > 0 {
			last := &p[len(p)-1]
			last.comma, last.colon = last.comma || strings.Contains(gap, ","), last.colon || strings.Contains(gap, ":")
			if gap == "'" || gap == "’" || gap == "`'" {
				last.shorten(w.text)
				continue
			}
		}
		if end := r.remarkEnd(i, things); end > i || r.Tokens[i].Class == scan.URL {
			i = max(i, end-1)
			continue
		}
		if len(p) > 0 && r.Tokens[p[len(p)-1].token].Sentence != r.Tokens[i].Sentence {
			_, line, broken := strings.Cut(gap, "\n")
			w.item = broken && (strings.Contains(line, "- ") || strings.Contains(line, "* "))
			if w.item && (!inItem || p[len(p)-1].colon && p[len(p)-1].thing == nil) {
				lead = len(p) - 1
			}
			inItem = w.item || inItem && !broken
			p = append(p, word{text: ".", token: i, lead: -1})
		}
		if strings.Contains(gap, "->") || strings.Contains(gap, "→") {
			p = append(p, word{text: "to", token: i, lead: -1})
		}
		if inItem {
			w.lead = lead
		}
		p = append(p, w)
		p.markProgram(r)
	}
	return p
}

// shorten takes in what follows an apostrophe.
func (w *word) shorten(ending string) {
	switch ending {
	case "s":
		w.program, w.owns = w.thing == nil, true
	case "t":
		w.text = "not"
	}
}

// remarkEnd returns the token after a remark such as "(GA since 1.28)" that opens at token i and names no subject, or i.
func (r *reader) remarkEnd(i int, things map[int]*graph.Thing) int {
	if !strings.Contains(r.Between(i), " (") {
		return i
	}
	for j := i; j < min(len(r.Tokens), i+scan.Reach) && things[j] == nil; j++ {
		if j+1 == len(r.Tokens) || strings.Contains(r.Between(j+1), ")") {
			return j + 1
		}
	}
	return i
}

// markProgram sees whether the last word names a program, or goes on with a command in code.
func (p phrase) markProgram(r *reader) {
	i := len(p) - 1
	token := r.Tokens[p[i].token]
	switch {
	case p[i].thing != nil || token.Class != scan.Word:
	case r.programAt(p[i].token) != "":
		p[i].program = true
		for j := i - 1; xstrings.Among(p[i].text, " server manager controller-manager ") && j >= i-2 && xstrings.Among(p.text(j), " api controller cloud "); j-- {
			p[j].program = true
		}
	case token.Span != 0 && i > 0:
		p[i].program = p[i-1].program && r.Tokens[p[i-1].token].Span == token.Span
	}
}

func (p phrase) at(i int) word {
	if i < 0 || i >= len(p) {
		return word{text: ".", lead: -1}
	}
	return p[i]
}

func (p phrase) text(i int) string { return p.at(i).text }

// names reports whether a word is a thing of a type.
func (p phrase) names(i int, typ graph.ThingType) bool {
	return p.at(i).thing != nil && p[i].thing.Type == typ
}

// sentence returns the range of words in the sentence of word i, within maxReach.
func (p phrase) sentence(i int) (from, to int) {
	for from = i; i-from < maxReach && p.text(from-1) != "."; {
		from--
	}
	for to = i + 1; to-i < maxReach && p.text(to) != "."; {
		to++
	}
	return from, to
}

// list returns the first and last word of the list "A, B and C" that a thing is in.
func (p phrase) list(i int) (first, last int) {
	end := func(step int) int {
		at := i
		for j := i + step; max(j-i, i-j) < maxReach; j += step {
			if p.names(j, p[i].thing.Type) {
				at = j
			} else if !xstrings.Among(p.text(j), " and or ") {
				break
			}
		}
		return at
	}
	return end(-1), end(1)
}

// find returns the first of some words in a range, or -1.
func (p phrase) find(from, to int, words string) int {
	for i := max(from, 0); i < min(to, len(p)); i++ {
		if xstrings.Among(p[i].text, words) {
			return i
		}
	}
	return -1
}

// beforeNouns passes "the new flag" on the way back from a word.
func (p phrase) beforeNouns(i int) int {
	j := i - 1
	for i-j < maxReach && (xstrings.Among(p.text(j), nouns) || p.text(j) == "new") {
		j--
	}
	return j
}

// pastNouns passes "and B feature gates of the kubelet" from a word on.
func (p phrase) pastNouns(i int) int {
	for limit := min(len(p), i+maxReach); i < limit && (p[i].thing != nil || p.isOwner(i) || xstrings.Among(p[i].text, nouns) || xstrings.Among(p[i].text, " of in for ")); {
		i++
	}
	return i
}

// isOwner reports whether a word names a program: a known one, or any in "of the X is" and "in the X by".
func (p phrase) isOwner(i int) bool {
	return p.at(i).program || xstrings.Among(p.text(i-2), " of in ") && p.text(i-1) == "the" && xstrings.Among(p.text(i+1), " by is has was ")
}
