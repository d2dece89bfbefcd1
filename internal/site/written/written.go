// Package written reads a site's written pages: Markdown files and HTML fragments.
package written

import (
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// Page is one written page.
type Page struct {
	URL         string // from the site's root: "/a/b/"; "/" for the top index page
	Title       string
	Description string
	Pos         diag.Pos
	SourceURL   string
	Parts       []Part // its text, cut at its headings
}

// Part is a heading and the text under it.
type Part struct {
	Level  int // 0 for what precedes the first heading
	Anchor string
	Title  string
	Text   string // plain
}

// Load reads the pages among files, in navigation order.
func Load(files []*source.File, problems *diag.List) []*Page { return nil }
