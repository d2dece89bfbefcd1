// Package markdown is the only place where text becomes trusted HTML.
//
// Render is for notes and descriptions: goldmark parses the text, and this
// package writes every byte of the result, so no markup of the input passes
// through. Document is for whole written pages.
//
// The HTML uses these classes: "ref" on cross-links, "heading" on paragraphs that
// stand for headings, "alert" with "alert-note" (tip, important, warning, caution)
// and "alert-title", "task" on list items with a checkbox, "align-center" and
// "align-right" on table cells, "plain" on text past a limit, "chroma" on code
// blocks, and "footnotes". Tables and code blocks take the keyboard focus, so a
// style sheet should make them, not a wrapper, scroll.
package markdown

import (
	"html"
	"strings"
	"sync"

	"almanac/internal/site/ascii"
)

// Link turns a span of the source into a link. A span that is already in a link
// or a code block stays as it is; one in a code span is linked there.
type Link struct {
	Start, End int // bytes
	URL        string
}

// Options say how to render one text.
type Options struct {
	Links     []Link // in order, not overlapping
	SourceURL string // what relative links resolve against; without it they are shown as text
	// Description is for the text of an API, whose patterns and paths are seldom marked as code:
	// a backslash stays unless what follows it would be markup.
	Description bool
}

// Render returns the HTML of a note, a description or a release's prose. It has
// no id attribute, so it may stand on a page twice, and no heading element. Past
// a limit it returns the text as plain text. It is safe for concurrent use.
func Render(text string, opts Options) string {
	r := newRenderer(text, opts)
	defer r.release()
	r.render()
	return string(r.out)
}

// Plain returns a text without its markup, on one line, for titles, feeds and search.
func Plain(text string) string {
	if isBareLine(text) {
		return text
	}
	r := newRenderer(text, Options{})
	defer r.release()
	r.textOnly = true
	r.render()
	return stripTags(r.out)
}

// renderer holds the state of one call.
type renderer struct {
	writer
	src       string
	links     []Link // those not yet passed
	sourceURL string
	patterns  bool   // as Options.Description
	textOnly  bool   // the tags will be stripped, so nothing needs colour
	inLink    bool   // links do not nest
	paragraph string // the tag that the next inline content has to open first
	inP       bool
	open      []string // the HTML block elements of the source that are open; "" for a Markdown container
}

var renderers = sync.Pool{New: func() any { return new(renderer) }}

func newRenderer(text string, opts Options) *renderer {
	r, _ := renderers.Get().(*renderer)
	r.src, r.links, r.sourceURL, r.patterns = text, opts.Links, opts.SourceURL, opts.Description
	return r
}

func (r *renderer) release() {
	*r = renderer{writer: writer{out: r.out[:0]}}
	renderers.Put(r)
}

func (r *renderer) render() {
	if Check(r.src) == "" {
		r.parsed()
	}
	// Text that is past a limit, or is only a comment, is still shown.
	if len(r.out) == 0 && strings.TrimSpace(r.src) != "" {
		r.asPlainText(r.src)
	}
}

var inlineMarks = setOf("`[]*_~<\\")

// isBareLine reports whether a text is its own plain text.
func isBareLine(text string) bool {
	if text == "" || !ascii.IsLetter(text[0]) || text[len(text)-1] == ' ' {
		return false
	}
	for i := 1; i < len(text); i++ {
		if c := text[i]; c < ' ' || c == '&' || inlineMarks[c] || c == ' ' && text[i-1] == ' ' {
			return false
		}
	}
	return true
}

// stripTags reduces this package's own HTML, in which every "<" starts a tag, to one line of text.
func stripTags(markup []byte) string {
	text := markup[:0]
	for i := 0; i < len(markup); i++ {
		c := markup[i]
		if c == '<' {
			start := i + 1
			for markup[i] != '>' {
				i++
			}
			if !separatesWords(markup[start:i]) {
				continue
			}
			c = ' '
		}
		if !isSpace(c) {
			text = append(text, c)
		} else if len(text) > 0 && text[len(text)-1] != ' ' {
			text = append(text, ' ')
		}
	}
	return html.UnescapeString(strings.TrimSuffix(string(text), " "))
}

func separatesWords(tag []byte) bool {
	if tag[0] == '/' {
		tag = tag[1:]
	}
	n := 0
	for n < len(tag) && ascii.IsLetter(tag[n]) {
		n++
	}
	switch string(tag[:n]) {
	case "a", "code", "wbr":
		return false
	case "br", "pre":
		return true
	}
	return isNoteBlock(string(tag[:n]))
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// byteSet is a set of bytes that costs one load to ask.
type byteSet [256]bool

func setOf(members string) (set byteSet) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}
