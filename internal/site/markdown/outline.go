package markdown

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"almanac/internal/site/ascii"
	"almanac/internal/site/xstrings"
)

// Slug returns the anchor that GitHub makes of a heading.
func Slug(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

func headingLevel(n *html.Node) int {
	if n != nil && n.Type == html.ElementNode && len(n.Data) == 2 && n.Data[0] == 'h' && ascii.IsDigit(n.Data[1]) {
		return int(n.Data[1] - '0')
	}
	return 0
}

// outline gives each heading an anchor that is not among ids, takes the title
// out of the content, and cuts the text into sections.
func (d *Document) outline(ids map[string]bool, title string) {
	var headings []*html.Node
	for n := range d.body.Descendants() {
		if headingLevel(n) > 0 {
			headings = append(headings, n)
		}
	}
	repeats := map[string]int{}
	for _, h := range headings {
		base := cmp.Or(cutStatedAnchor(h), Slug(xstrings.OneLine(textOf(h))), "section")
		for id := base; attr(h, "id") == ""; {
			if !ids[id] {
				ids[id] = true
				setAttr(h, "id", id)
			} else {
				repeats[base]++
				id = base + "-" + strconv.Itoa(repeats[base])
			}
		}
	}
	if len(headings) > 0 && d.isTitle(headings[0], title) {
		d.takeTitle(headings[0])
		headings = headings[1:]
	}
	// The layout has the page's one h1, and no level may be skipped below it.
	var above []int
	for _, h := range headings {
		level := headingLevel(h)
		for len(above) > 0 && above[len(above)-1] >= level {
			above = above[:len(above)-1]
		}
		above = append(above, level)
		h.Data = "h" + strconv.Itoa(min(len(above)+1, 6))
	}
	s := sectioner{sections: []Section{{}}}
	s.walk(d.body)
	s.finish()
	if d.Sections = s.sections; d.Sections[0].Text == "" {
		d.Sections = d.Sections[1:]
	}
}

// cutStatedAnchor removes a final "{#anchor}" from a heading and returns the anchor.
func cutStatedAnchor(h *html.Node) string {
	last := h.LastChild
	if last == nil || last.Type != html.TextNode {
		return ""
	}
	title, rest, _ := strings.Cut(last.Data, " {#")
	anchor, ok := strings.CutSuffix(rest, "}")
	if !ok || strings.ContainsAny(anchor, " {}") {
		return ""
	}
	last.Data = title
	return anchor
}

// isTitle reports whether a heading is of level 1, comes before all text, and says no other than the stated title.
func (d *Document) isTitle(h *html.Node, stated string) bool {
	for n := range d.body.Descendants() {
		if n == h || n.Type == html.TextNode && strings.TrimSpace(n.Data) != "" {
			return n == h && headingLevel(h) == 1 && (stated == "" || strings.EqualFold(stated, xstrings.OneLine(textOf(h))))
		}
	}
	return false
}

// takeTitle empties a heading of its text, but keeps its anchors and images.
func (d *Document) takeTitle(h *html.Node) {
	d.Title = cmp.Or(xstrings.OneLine(textOf(h)), d.Title)
	h.Data, h.Attr = "div", []html.Attribute{{Key: "id", Val: attr(h, "id")}}
	for n := range h.Descendants() {
		if n.Type == html.TextNode {
			n.Data = ""
		}
	}
}

// Summary returns the plain text of the first paragraph that has any.
func (d *Document) Summary() string {
	for n := range d.body.Descendants() {
		if is(n, "p") && attr(n, "class") != "alert-title" {
			if text := xstrings.OneLine(textOf(n)); text != "" {
				return text
			}
		}
	}
	return ""
}

type sectioner struct {
	sections []Section
	text     strings.Builder
}

func (s *sectioner) walk(parent *html.Node) {
	for n := range parent.ChildNodes() {
		switch level := headingLevel(n); {
		case n.Type == html.TextNode:
			s.text.WriteString(n.Data)
		case level > 0:
			s.finish()
			s.sections = append(s.sections, Section{Level: level, Anchor: attr(n, "id"), Title: xstrings.OneLine(textOf(n))})
		case attr(n, "class") == "footnote-ref" || attr(n, "class") == "footnote-backref":
		case elements[n.Data].inline && n.Data != "br":
			s.walk(n)
		default:
			s.text.WriteByte(' ')
			s.walk(n)
			s.text.WriteByte(' ')
		}
	}
}

func (s *sectioner) finish() {
	s.sections[len(s.sections)-1].Text = xstrings.OneLine(s.text.String())
	s.text.Reset()
}
