package graph

import (
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph/scan"
	"almanac/internal/site/par"
)

// A declaration is a name that a text shows to be a thing, by its form or by the words around it.
type declaration struct {
	typ  ThingType
	name string
}

// declarations are what one text teaches.
type declarations struct {
	things   []declaration
	programs []programClue
	crowded  bool // some things were left out, being past maxLinks
}

// proseTexts returns what the release says outside its notes, but for download tables.
func (r *Release) proseTexts() (texts []string) {
	for _, section := range r.Sections {
		for _, block := range section.Blocks {
			if block.Prose != "" && section.Role != changelog.RoleDownloads {
				texts = append(texts, block.Prose)
			}
		}
	}
	for _, advisory := range r.Advisories {
		texts = append(texts, advisory.Text)
	}
	return texts
}

// mayDeclare is a quick test that most texts fail.
func mayDeclare(text string) bool {
	return strings.Contains(text, "--") || strings.Contains(text, "_") || containsFold(text, "gate") || containsFold(text, "flag") ||
		strings.Contains(text, "CVE") || strings.Contains(text, "cve-") || strings.Contains(text, "KEP") || strings.Contains(text, "kep")
}

// declareThings makes the things that only texts tell of. Descriptions declare only
// gates and KEPs: their flags and snake_case words are mostly examples.
func (g *Graph) declareThings(c *corpus, described *guarded) {
	descriptions := described.ownTexts()
	g.names.crowded = map[string]bool{}
	g.names.hasGates = len(g.Things[Gate]) > 0
	// Not every copy of a type of Kubernetes is recognised, so an API that has some is not trusted alone.
	describesKEPs := !described.embeds || len(g.Things[KEP])+len(g.Things[SIG]) > 0
	texts := make([]string, len(c.texts), len(c.texts)+len(descriptions))
	for i, p := range c.texts {
		texts[i] = p.text
	}
	texts = append(texts, descriptions...)
	names := map[ThingType][]string{}
	var clues []programClue
	for i, found := range par.Map(texts, g.declare) {
		clues = append(clues, found.programs...)
		if found.crowded {
			g.names.crowded[texts[i]] = true
		}
		for _, d := range found.things {
			if (i < len(c.texts) || d.typ == Gate || d.typ == KEP && describesKEPs) && !g.refuses(d) {
				names[d.typ] = append(names[d.typ], d.name)
			}
		}
	}
	for _, number := range names[KEP] {
		g.addNumbered(KEP, wholeNumber(number))
	}
	for _, name := range names[Flag] {
		g.add(Flag, name, "--")
	}
	for _, id := range names[CVE] {
		g.add(CVE, id, "")
	}
	g.addDeclaredGates(names[Gate])
	g.indexGates()
	g.indexMetrics(names[Metric])
	g.names.programs = choosePrograms(clues)
}

// refuses reports whether the links file forbids a name, and records that its entry was of use.
func (g *Graph) refuses(d declaration) bool {
	key := thingKey{d.typ, strings.ToLower(d.name)}
	_, refused := g.names.refused[key]
	if refused {
		g.names.refused[key] = true
	}
	return refused
}

func (g *Graph) declare(text string) (d declarations) {
	if !mayDeclare(text) {
		return d
	}
	r := g.newReader(placedText{text: text})
	defer r.release()
	add := func(typ ThingType, name string) {
		if name != "" && len(name) <= maxNameLength {
			d.things = append(d.things, declaration{typ, name})
		}
	}
	for i, token := range r.Tokens {
		if token.Has(scan.InBlock|scan.Partial) || token.IsPlain() && !r.Is(i, "kep") {
			continue
		}
		if token.Class == scan.Flag {
			add(Flag, r.flagName(i))
			d.programs = append(d.programs, r.programClues(i)...)
		}
		if token.Class == scan.Word && token.Has(scan.Capital) && r.declaresGate(i) {
			add(Gate, r.Word(i))
		}
		if token.Class == scan.Word && token.Has(scan.Underscore) && r.declaresMetric(i) {
			add(Metric, r.metricName(i))
		}
		if number, _, sure := r.kepAt(i); sure {
			add(KEP, number)
		}
		for _, id := range r.cvesIn(i) {
			add(CVE, strings.ToUpper(id))
		}
	}
	d.things = limited(d.things, &d.crowded, itself)
	return d
}

// maxNameLength bounds the name of a thing that a text declares.
const maxNameLength = 120
