package link

import (
	"strings"
	"sync"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/apiname"
	"almanac/internal/site/link/scan"
)

// A vocabulary is what the link rules know of names, beyond the things themselves.
// Texts are read twice: once to learn the names that only they tell of (see
// declare.go), and once to find every name, which changes nothing and so runs in parallel.
type vocabulary struct {
	api   *apiname.Index
	views map[*graph.Release]*apiname.View // nil has the view of written pages

	gates        map[string]*graph.Thing // by key
	metrics      map[string]*graph.Thing // by key
	shortMetrics map[string]*graph.Thing // by each ending of a name; nil where it fits several
	programs     map[string]string       // each spelling of a program that takes flags, and its name
	hasGates     bool                    // a structured source lists gates

	refused map[thingKey]bool // names that the links file forbids, and whether a text declared each
	never   map[target]bool   // what the links file says no text links to

	prose        map[placedText][]graph.Mention
	crowded      map[string]bool      // the texts that name more than graph.MaxLinks things
	crowdedNotes map[*graph.Note]bool // and the notes whose trailers do
}

// A placedText is a text with all that its mentions depend on.
type placedText struct {
	text string
	view *apiname.View
	line *graph.Line
}

func (l *linker) place(text string, r *graph.Release) placedText {
	p := placedText{text: text, view: l.names.views[r]}
	if r != nil {
		p.line = r.Line
	}
	return p
}

// Prose implements graph.Texts.
func (l *linker) Prose(text string, release *graph.Release) []graph.Mention {
	p := l.place(text, release)
	if mentions, ok := l.names.prose[p]; ok {
		return mentions
	}
	return l.find(p).mentions
}

// Description implements graph.Texts.
func (l *linker) Description(text string) []graph.Mention {
	return l.find(placedText{text: text}).mentions
}

// findings are what one text says.
type findings struct {
	mentions   []graph.Mention
	usages     []usage   // the programs that have its flags
	cited      []citedPR // with or without a page
	guards     []guard
	statements []graph.Statement
	sources    []kepLink // where it says that a KEP's text is
	crowded    bool      // some were left out, being past graph.MaxLinks
}

// A reader applies the rules to one text.
type reader struct {
	scan.Text
	findings
	taught declarations
	l      *linker
	place  placedText
	taken  []bool // for each token, whether it names a thing

	aboutMetrics bool
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func (l *linker) newReader(p placedText) *reader {
	r, _ := readers.Get().(*reader)
	*r = reader{Text: r.Text, taken: r.taken, l: l, place: p}
	r.Reset(p.text)
	r.taken = append(r.taken[:0], make([]bool, len(r.Tokens))...)
	r.aboutMetrics = mentionsMetrics(p.text)
	return r
}

func (r *reader) release() {
	*r = reader{Text: scan.Text{Tokens: r.Tokens}, taken: r.taken}
	readers.Put(r)
}

func (l *linker) find(p placedText) findings {
	r := l.newReader(p)
	defer r.release()
	for i, token := range r.Tokens {
		if token.IsPlain() || token.Class == scan.Word && token.Has(scan.Partial) {
			continue
		}
		for _, rule := range l.rules {
			if rule.find != nil && !r.taken[i] {
				rule.find(r, i)
			}
		}
	}
	for _, rule := range l.rules {
		if rule.read != nil {
			rule.read(r)
		}
	}
	return r.findings
}

// mention links the tokens from first to last to a thing, unless it is nil.
func (r *reader) mention(first, last int, t *graph.Thing) {
	if t == nil || r.taken[first] || r.l.names.never[target{thing: t}] {
		return
	}
	r.mentions = append(r.mentions, graph.Mention{Start: r.Tokens[first].Start, End: r.Tokens[last].End, Thing: t})
	for i := first; i <= last; i++ {
		r.taken[i] = true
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
