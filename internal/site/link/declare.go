package link

import (
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
	"almanac/internal/site/par"
)

// A declaration is a name that a text shows to be a thing, by its form or by the words around it.
type declaration struct {
	typ  graph.ThingType
	name string
}

// declarations are what one text teaches.
type declarations struct {
	things   []declaration
	programs []programClue
	crowded  bool // some things were left out, being past graph.MaxLinks
}

// declared is what all texts teach. A name is there as often as it is declared.
type declared struct {
	names    map[graph.ThingType][]string
	programs []programClue
}

// declareThings makes the things that only texts tell of. Descriptions declare only
// gates and KEPs: their flags and snake_case words are mostly examples.
func (l *linker) declareThings(c *corpus) {
	described := l.described
	descriptions := described.ownTexts()
	l.names.hasGates = len(l.Things[graph.Gate]) > 0
	// Not every copy of a type of Kubernetes is recognised, so an API that has some is not trusted alone.
	describesKEPs := !described.embeds || len(l.Things[graph.KEP])+len(l.Things[graph.SIG]) > 0
	texts := make([]string, len(c.texts), len(c.texts)+len(descriptions))
	for i, p := range c.texts {
		texts[i] = p.text
	}
	texts = append(texts, descriptions...)
	all := &declared{names: map[graph.ThingType][]string{}}
	for i, found := range par.Map(texts, l.declare) {
		all.programs = append(all.programs, found.programs...)
		if found.crowded {
			l.names.crowded[texts[i]] = true
		}
		for _, d := range found.things {
			if (i < len(c.texts) || d.typ == graph.Gate || d.typ == graph.KEP && describesKEPs) && !l.refuses(d) {
				all.names[d.typ] = append(all.names[d.typ], d.name)
			}
		}
	}
	for _, rule := range l.rules {
		if rule.learn != nil {
			rule.learn(l, all)
		}
	}
}

// refuses reports whether the links file forbids a name, and records that its entry was of use.
func (l *linker) refuses(d declaration) bool {
	key := thingKey{d.typ, strings.ToLower(d.name)}
	_, refused := l.names.refused[key]
	if refused {
		l.names.refused[key] = true
	}
	return refused
}

func (l *linker) declare(text string) (d declarations) {
	r := l.newReader(placedText{text: text})
	defer r.release()
	for i, token := range r.Tokens {
		if token.Has(scan.InBlock|scan.Partial) || token.IsPlain() && !r.Is(i, "kep") {
			continue
		}
		for _, rule := range l.rules {
			if rule.declare != nil {
				rule.declare(r, i)
			}
		}
	}
	d = r.taught
	d.things = limited(d.things, &d.crowded, itself)
	return d
}

// declares records that the text shows a name, unless that is empty, to be a thing.
func (r *reader) declares(typ graph.ThingType, name string) {
	if name != "" && len(name) <= maxNameLength {
		r.taught.things = append(r.taught.things, declaration{typ, name})
	}
}

// maxNameLength bounds the name of a thing that a text declares.
const maxNameLength = 120
