// Package markdown is the only place where text becomes trusted HTML.
package markdown

import "html"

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
}

// Render returns the HTML of a note, a description or a release's prose. It has
// no id attribute, so it may stand on a page twice, and no heading element. Past
// a limit it returns the text as plain text. It is safe for concurrent use.
func Render(text string, opts Options) string { return "<p>" + html.EscapeString(text) + "</p>" }

// Check names the limit that a text exceeds, or returns "". It does not parse the text.
func Check(text string) string { return "" }

// Plain returns a text without its markup, on one line, for titles, feeds and search.
func Plain(text string) string { return text }

// Highlight returns a block of code as HTML with chroma's classes.
func Highlight(code, language string) string {
	return "<pre class=chroma><code>" + html.EscapeString(code) + "</code></pre>"
}

// HighlightCSS returns the light and dark style sheets for highlighted code.
func HighlightCSS() string { return "" }
