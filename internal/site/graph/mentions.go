package graph

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"almanac/internal/site/graph/apiname"
	"almanac/internal/site/graph/scan"
	"almanac/internal/site/version"
)

// A vocabulary is what the link rules know of names, beyond the things themselves.
// Texts are read twice: once to learn the names that only they tell of (see
// declare.go), and once to find every name, which changes nothing and so runs in parallel.
type vocabulary struct {
	api   *apiname.Index
	views map[*Release]*apiname.View // nil has the view of written pages

	gates        map[string]*Thing // by key
	metrics      map[string]*Thing // by key
	shortMetrics map[string]*Thing // by each ending of a name; nil where it fits several
	programs     map[string]string // each spelling of a program that takes flags, and its name
	hasGates     bool              // a structured source lists gates

	refused map[thingKey]bool // names that the links file forbids, and whether a text declared each
	never   map[target]bool   // what the links file says no text links to

	prose   map[placedText][]Mention
	crowded map[string]bool // the texts that name more than maxLinks things
}

// A placedText is a text with all that its mentions depend on.
type placedText struct {
	text string
	view *apiname.View
	line *Line
}

func (g *Graph) place(text string, r *Release) placedText {
	p := placedText{text: text, view: g.names.views[r]}
	if r != nil {
		p.line = r.Line
	}
	return p
}

func (g *Graph) indexAPI() {
	versions := make([]version.Version, len(g.Releases))
	for i, r := range g.Releases {
		versions[i] = r.Version
	}
	views := apiname.NewViews(g.API, versions)
	g.names.api = apiname.NewIndex(g.API)
	g.names.views = map[*Release]*apiname.View{nil: views.Newest()}
	for _, r := range g.Releases {
		g.names.views[r] = views.From(r.Version)
	}
}

// Prose returns the mentions in a Markdown text of a release (prose, an advisory)
// or, with a nil release, of a written page. It names only things that have a page.
// The caller must not modify the result.
func (g *Graph) Prose(text string, release *Release) []Mention {
	p := g.place(text, release)
	if mentions, ok := g.names.prose[p]; ok {
		return mentions
	}
	return g.find(p).mentions
}

// Description returns the mentions in the description of an API type, or of one
// of its fields. They hold no API mention, so equal texts give equal results.
func (g *Graph) Description(text string) []Mention {
	return g.find(placedText{text: text}).mentions
}

// findings are what one text says.
type findings struct {
	mentions []Mention
	usages   []usage   // the programs that have its flags
	cited    []citedPR // with or without a page
	guards   []guard
	sources  []kepLink // where it says that a KEP's text is
	crowded  bool      // some were left out, being past maxLinks
}

// A reader applies the rules to one text.
type reader struct {
	scan.Text
	findings
	g     *Graph
	place placedText
	taken []bool // for each token, whether it names a thing

	aboutMetrics bool
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func (g *Graph) newReader(p placedText) *reader {
	r, _ := readers.Get().(*reader)
	*r = reader{Text: r.Text, taken: r.taken, g: g, place: p}
	r.Reset(p.text)
	r.taken = append(r.taken[:0], make([]bool, len(r.Tokens))...)
	r.aboutMetrics = mentionsMetrics(p.text)
	return r
}

func (r *reader) release() {
	*r = reader{Text: scan.Text{Tokens: r.Tokens}, taken: r.taken}
	readers.Put(r)
}

func (g *Graph) find(p placedText) findings {
	r := g.newReader(p)
	defer r.release()
	for i, token := range r.Tokens {
		switch token.Class {
		case scan.Word:
			if !token.IsPlain() {
				r.findInWord(i)
			}
		case scan.Flag:
			r.findFlag(i)
		case scan.Number:
			r.findNumber(i)
		case scan.Handle:
			r.findHandle(i)
		case scan.URL:
			r.findInURL(i)
		}
	}
	if p.view != nil {
		r.findAPI()
	}
	return r.findings
}

func (r *reader) findInWord(i int) {
	token := r.Tokens[i]
	if r.taken[i] || token.Has(scan.Partial) {
		return
	}
	if token.Has(scan.Capital | scan.InnerUpper | scan.Digit) {
		r.findKEP(i)
		r.findCVEs(i)
	}
	if !r.taken[i] && token.Has(scan.Capital|scan.InnerUpper) {
		r.findGate(i)
	}
	if !r.taken[i] && token.Has(scan.Underscore) {
		r.findMetric(i)
	}
	if !r.taken[i] && token.Has(scan.Slash|scan.InCode) {
		r.findDependency(i)
	}
	if !r.taken[i] && token.Has(scan.Digit) {
		r.findRelease(i)
		r.findSpelledPR(i)
	}
}

// mention links the tokens from first to last to a thing, unless it is nil.
func (r *reader) mention(first, last int, t *Thing) {
	if t == nil || r.taken[first] || r.g.names.never[target{thing: t}] {
		return
	}
	r.mentions = append(r.mentions, Mention{Start: r.Tokens[first].Start, End: r.Tokens[last].End, Thing: t})
	for i := first; i <= last; i++ {
		r.taken[i] = true
	}
}

// findAPI adds the API's names. A text that says "Pod" five times links the first.
func (r *reader) findAPI() {
	things := len(r.mentions)
	seen := map[Mention]bool{}
	matches := r.g.names.api.Find(&r.Text, r.place.view, r.taken)
	r.mentions = slices.Grow(r.mentions, len(matches))
	for _, m := range matches {
		mention := Mention{API: m.API, Package: m.Package, Type: m.Type, Field: m.Field}
		if r.g.names.never[mention.target()] {
			continue
		}
		if m.Field == nil {
			if seen[mention] {
				continue
			}
			seen[mention] = true
		}
		mention.Start, mention.End = m.Start, m.End
		r.mentions = append(r.mentions, mention)
	}
	if things > 0 && len(r.mentions) > things {
		slices.SortFunc(r.mentions, func(a, b Mention) int { return cmp.Compare(a.Start, b.Start) })
	}
}

// A corpus holds each distinct text of the releases once.
type corpus struct {
	texts []placedText
	notes []int        // for each note, its index in texts, or -1 if it has no text
	prose []proseEntry // newest first
}

type proseEntry struct {
	release *Release
	text    int
}

func (g *Graph) gatherTexts() *corpus {
	c := &corpus{texts: make([]placedText, 0, len(g.Notes)), notes: make([]int, len(g.Notes))}
	indexes := make(map[placedText]int, len(g.Notes))
	add := func(p placedText, text string) int {
		p.text = text
		i, ok := indexes[p]
		if !ok {
			i, indexes[p] = len(c.texts), len(c.texts)
			c.texts = append(c.texts, p)
		}
		return i
	}
	for _, r := range g.Releases {
		place := g.place("", r)
		for _, n := range r.Notes {
			if c.notes[n.Index] = -1; !n.NoText {
				c.notes[n.Index] = add(place, n.Text)
			}
		}
		for _, text := range r.proseTexts() {
			c.prose = append(c.prose, proseEntry{r, add(place, text)})
		}
	}
	return c
}

// linkMentions finds the mentions of all notes and prose, and links both ways.
func (g *Graph) linkMentions(c *corpus, fixes *corrections) {
	found, quoted := g.findAll(c.texts), g.quotedReverts()
	for _, n := range g.Notes {
		var f findings
		if i := c.notes[n.Index]; i >= 0 {
			f = found[i]
		}
		if number := quoted[n]; number > 0 {
			f.cited = append(slices.Clip(f.cited), citedPR{number, Reverts})
		}
		fixes.correctNote(n, &f)
		n.Mentions = f.mentions
		g.linkNote(n)
		n.addUsages(f.usages)
		g.addCitations(n, f.cited)
		addSources(f.sources)
	}
	g.names.prose = make(map[placedText][]Mention, len(c.prose))
	for _, p := range c.prose {
		g.names.prose[c.texts[p.text]] = found[p.text].mentions
		addSources(found[p.text].sources)
		for _, m := range found[p.text].mentions {
			if m.Thing != nil {
				m.Thing.Prose = appendLast(m.Thing.Prose, p.release)
			}
		}
	}
}

func (g *Graph) linkNote(n *Note) {
	for _, m := range n.Mentions {
		switch {
		case m.Thing != nil && m.Thing.Type != Author: // being thanked makes nobody an author
			n.link(m.Thing)
		case m.Type != nil:
			n.API = appendNew(n.API, APIRef{m.Type, m.Field})
		}
	}
	for _, ref := range n.API {
		links := g.typeLinks(ref.Type.History)
		links.Notes = appendLast(links.Notes, n)
		if ref.Field != nil {
			links = g.fieldLinks(ref.Field.History)
			links.Notes = appendLast(links.Notes, n)
		}
	}
}

// containsFold is strings.Contains for a lower-case word whose first letter may be a capital.
func containsFold(text, word string) bool {
	for rest := text; ; {
		i := strings.Index(rest, word[1:])
		if i < 0 {
			return false
		}
		if i > 0 && rest[i-1]|0x20 == word[0] {
			return true
		}
		rest = rest[i+1:]
	}
}
