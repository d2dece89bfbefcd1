// Package outline cuts a changelog into headings, list items and prose.
//
// It is not a CommonMark parser, because changelogs are pasted together from
// text that nobody checked: an item keeps what its author meant it to hold,
// however it is indented, and a fence left open swallows no later entry.
package outline

import (
	"strings"

	"almanac/internal/site/frontmatter"
)

// Kind says what a node is.
type Kind uint8

// The kinds of node.
const (
	Paragraph Kind = iota // a paragraph, a table or a block of code
	Heading
	Label // a short line above a list, which may be meant as a heading
	Item
)

// LabelLevel is the level of headings typed without markup, below all others.
const LabelLevel = 20

// Node is one top-level piece of a document.
type Node struct {
	Kind    Kind
	Ordered bool // an item of a numbered list
	Code    bool // a paragraph that is a fenced block
	Line    int
	Level   int      // of a heading or label
	Title   string   // of a heading or label, as Markdown
	Lines   []string // as in the source
}

// Document is a scanned text.
type Document struct {
	Nodes       []Node
	FrontMatter frontmatter.Header
	Links       Links
	OpenFences  []int // the lines of fences outside items that nothing closes
}

// Options hold what the scanner must know of changelogs.
type Options struct {
	// Signed reports whether a line ends with an entry's PR and author.
	Signed func(line string) bool
	// Version reports whether a line has only a release's version.
	Version func(line string) bool
	// Title, if set, reports whether an unindented line without markup is a heading.
	Title func(line string) bool
}

type scanner struct {
	Options
	doc        Document
	lines      []string
	listIndent int    // of the open list's items, or -1
	underlines string // in order of appearance, which gives their levels
	ends       ends
}

// Scan outlines a text, in time linear in its length.
func Scan(text string, opts Options) *Document {
	s := &scanner{Options: opts, lines: splitLines(text), listIndent: -1}
	s.doc.Links.budget = maxExpansion + 4*len(text)
	s.doc.Nodes = make([]Node, 0, len(s.lines)/2)
	s.ends.index(s.lines)
	s.doc.FrontMatter, _ = frontmatter.Cut(text)
	for i := s.doc.FrontMatter.Lines; i < len(s.lines); {
		i = s.block(i)
	}
	return &s.doc
}

// block reads the node at line i and returns the line after it.
func (s *scanner) block(i int) int {
	line := s.lines[i]
	if blank(line) {
		return i + 1
	}
	if node, end := s.heading(i); end > i {
		return s.add(node, i, end)
	}
	if m, ok := bullet(line); ok {
		return s.item(i, m)
	}
	if FenceOf(line).Mark != "" {
		return s.add(Node{Code: true}, i, s.fenceEnd(i))
	}
	if end := s.invisible(i); end > i {
		return end
	}
	if s.labelAt(i) {
		return s.add(Node{Kind: Label, Level: LabelLevel, Title: strings.TrimSpace(line)}, i, i+1)
	}
	end := i + 1
	for end < len(s.lines) && !blank(s.lines[end]) && !s.interrupts(end) {
		end++
	}
	return s.add(Node{}, i, end)
}

func (s *scanner) add(node Node, start, end int) int {
	if node.Kind != Item {
		s.listIndent = -1
	}
	node.Line, node.Lines = start+1, s.lines[start:end:end]
	s.doc.Nodes = append(s.doc.Nodes, node)
	return end
}

// heading reads a heading of any form; end is i if there is none.
func (s *scanner) heading(i int) (node Node, end int) {
	line := s.lines[i]
	if level, title := atx(line); level > 0 {
		return Node{Kind: Heading, Level: level, Title: title}, i + 1
	}
	if s.Title != nil && line[0] != ' ' && s.Title(line) {
		if m, ok := bullet(line); ok {
			line = line[m.content:]
		}
		end = i + 1
		if end < len(s.lines) && underline(line, s.lines[end]) != 0 {
			end++
		}
		return Node{Kind: Heading, Level: 1, Title: strings.TrimSpace(line)}, end
	}
	if i+1 == len(s.lines) || Indent(line) > 3 {
		return node, i
	}
	c := underline(line, s.lines[i+1])
	if _, isItem := bullet(line); c == 0 || isItem || rule(line) || FenceOf(line).Mark != "" || strings.HasPrefix(line, "<") {
		return node, i
	}
	level := strings.IndexByte("=-", c) + 1
	if level == 0 {
		if strings.IndexByte(s.underlines, c) < 0 {
			s.underlines += string(rune(c))
		}
		level = 3 + strings.IndexByte(s.underlines, c)
	}
	return Node{Kind: Heading, Level: level, Title: strings.TrimSpace(line)}, i + 2
}

// interrupts reports whether line i starts a node even with no blank line above it.
func (s *scanner) interrupts(i int) bool {
	line := s.lines[i]
	if m, ok := bullet(line); ok {
		return !m.ordered || strings.HasPrefix(line[m.indent:], "1.")
	}
	if _, _, ok := definition(line); ok || FenceOf(line).Mark != "" || strings.HasPrefix(line, "<!--") {
		return true
	}
	return s.headingAt(i)
}

// headingAt reports whether a heading starts at line i, straight below other text.
// Three dashes below a wrapped line are a rule, so an underline must span its title.
func (s *scanner) headingAt(i int) bool {
	node, end := s.heading(i)
	return end == i+1 || end > i && (s.Title != nil && s.Title(s.lines[i]) || len(s.lines[i+1]) >= len(node.Title) || s.lines[i+1][0] == '=')
}

// labelAt reports whether line i is a label with a list below it.
func (s *scanner) labelAt(i int) bool {
	if !label(s.lines[i]) {
		return false
	}
	for _, line := range s.lines[i+1:] {
		if !blank(line) {
			m, ok := bullet(line)
			return ok && !m.ordered
		}
	}
	return false
}

// invisible passes over what shows nothing: a rule, a comment, a link's definition
// or a reStructuredText target. It returns i if there is no such thing.
func (s *scanner) invisible(i int) int {
	line := strings.TrimSpace(s.lines[i])
	if name, url, ok := definition(line); ok {
		s.doc.Links.define(name, url)
		return i + 1
	}
	if target, ok := strings.CutPrefix(line, ".. _"); ok {
		if name, url, ok := strings.Cut(target, ": "); ok {
			s.doc.Links.define(strings.Trim(name, "`"), strings.TrimSpace(url))
		}
		return i + 1
	}
	if rule(line) || strings.HasPrefix(line, "[//]:") {
		return i + 1
	}
	if strings.HasPrefix(line, "<!--") {
		if end := s.ends.comment(s.lines, i); end >= 0 {
			_, after, _ := strings.Cut(s.lines[end], "-->")
			s.lines[end] = strings.TrimLeft(after, " ")
			if end == i && !blank(after) {
				return i
			}
			return max(end, i+1)
		}
	}
	return i
}

// fenceEnd returns the line after the block of code that opens at line i. A block
// that is never closed ends at the next heading or item.
func (s *scanner) fenceEnd(i int) int {
	if end := s.ends.fence(s.lines, i); end >= 0 {
		return end + 1
	}
	s.doc.OpenFences = append(s.doc.OpenFences, i+1)
	for i++; i < len(s.lines); i++ {
		if m, ok := bullet(s.lines[i]); ok && m.indent == 0 || FenceOf(s.lines[i]).Mark != "" {
			break
		}
		if level, _ := atx(s.lines[i]); level > 0 && (level > 1 || blank(s.lines[i-1])) {
			break
		}
	}
	return i
}
