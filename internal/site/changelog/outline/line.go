package outline

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Indent returns the number of spaces that a line starts with.
func Indent(line string) int {
	n := 0
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return n
}

func blank(line string) bool { return Indent(line) == len(line) }

// splitLines cuts a text into lines that are indented with plain spaces only.
func splitLines(text string) []string {
	for _, space := range []string{"\u00a0", "\u202f", "\u2007"} {
		text = strings.ReplaceAll(text, space, " ")
	}
	lines := strings.Split(text, "\n")
	if !strings.Contains(text, "\t") {
		return lines
	}
	for i, line := range lines {
		rest := strings.TrimLeft(line, " \t")
		width := 0
		for _, c := range line[:len(line)-len(rest)] {
			if width++; c == '\t' {
				width = (width + 3) / 4 * 4
			}
		}
		lines[i] = strings.Repeat(" ", width) + strings.TrimRight(rest, "\t")
	}
	return lines
}

// marker is the start of a list item.
type marker struct {
	indent  int
	content int // the offset of the item's text in the line
	ordered bool
}

// bullet recognises a list item, with the marks that word processors type too.
func bullet(line string) (m marker, ok bool) {
	m.indent = Indent(line)
	rest := line[m.indent:]
	mark, size := utf8.DecodeRuneInString(rest)
	switch mark {
	case '-', '*', '+', '•', '◦', '‣', '▪', '●', '·', '⁃', '–', '—', '−', '‐', '‑':
	default:
		size = leading(rest, "0123456789")
		if size == 0 || size > 3 || size == len(rest) || rest[size] != '.' && rest[size] != ')' {
			return m, false
		}
		size, m.ordered = size+1, true
	}
	gap := leading(rest[size:], " \t")
	m.content = m.indent + size + gap
	return m, gap > 0 && (m.ordered || !rule(rest))
}

func leading(s, set string) int {
	n := 0
	for n < len(s) && strings.IndexByte(set, s[n]) >= 0 {
		n++
	}
	return n
}

// rule reports whether a line is a horizontal rule, or a heading's overline.
func rule(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 3 && strings.IndexByte("-*_=", line[0]) >= 0 &&
		leading(line, line[:1]+" ") == len(line) && strings.Count(line, line[:1]) >= 3
}

var htmlHeading = regexp.MustCompile(`(?i)^ *<h([1-6])(?: [^>]*)?>(.*)</h[1-6]> *$`)

// atx recognises a heading such as "## Title" or "<h2>Title</h2>". Old changelogs leave out the space.
func atx(line string) (level int, title string) {
	indent := Indent(line)
	if indent < 4 && len(line) > indent+8 && line[indent] == '<' && line[indent+1]|0x20 == 'h' {
		if m := htmlHeading.FindStringSubmatch(line); m != nil {
			return int(m[1][0] - '0'), strings.TrimSpace(m[2])
		}
	}
	if indent > 3 || indent == len(line) || line[indent] != '#' {
		return 0, ""
	}
	level = leading(line[indent:], "#")
	title = line[indent+level:]
	if level > 6 || level == 1 && leading(title, " \t") == 0 {
		return 0, ""
	}
	title = strings.TrimSpace(title)
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		title = strings.TrimSpace(open)
	}
	return level, title
}

// underline returns the character with which a line underlines a title, or 0.
func underline(title, line string) byte {
	line = strings.TrimRight(line, " ")
	if len(line) < 3 || leading(line, line[:1]) != len(line) {
		return 0
	}
	switch c := line[0]; c {
	case '=', '-':
		return c
	case '~', '^', '+', '*', '"', '\'':
		// These are fences and rules too, unless they span the title.
		if len(line) >= utf8.RuneCountInString(strings.TrimSpace(title)) && len(line) > 3 {
			return c
		}
	}
	return 0
}

// label reports whether a line could be a heading typed without a heading's
// markup: "BUG FIXES:" or "**Bug fixes**".
func label(line string) bool {
	line = strings.TrimRight(line, " ")
	if line == "" || len(line) > 48 || line[0] == ' ' || strings.Count(line, " ") > 4 {
		return false
	}
	inner := strings.Trim(line, "*_:")
	if strings.ContainsAny(inner, "*_:`[<|.") || inner == "" {
		return false
	}
	return strings.HasSuffix(strings.TrimRight(line, "*_"), ":") || strings.HasPrefix(line, "**") || strings.HasPrefix(line, "__") ||
		inner == strings.ToUpper(inner) && inner != strings.ToLower(inner)
}

// Fence is the mark that opens or closes a block of code.
type Fence struct {
	Mark string // "```", "~~~~" and so on; empty for a line that is no fence
	Info string
}

// maxFence bounds the distinct lengths of fences, and so the searches for their ends.
const maxFence = 12

// FenceOf returns the fence that a line starts with.
func FenceOf(line string) Fence {
	line = line[Indent(line):]
	if len(line) < 3 || line[0] != '`' && line[0] != '~' {
		return Fence{}
	}
	n := leading(line, line[:1])
	info := strings.TrimSpace(line[n:])
	if n < 3 || strings.Contains(info, line[:1]) {
		return Fence{}
	}
	return Fence{line[:min(n, maxFence)], info}
}

// Closes reports whether f ends the block that open began.
func (f Fence) Closes(open Fence) bool { return f.Info == "" && strings.HasPrefix(f.Mark, open.Mark) }

// Code follows the fences of a text, line by line. Its zero value is outside code.
type Code struct{ Open Fence }

// Step takes the next line, and reports whether it is code or a fence.
func (c *Code) Step(line string) bool {
	f := FenceOf(line)
	switch {
	case c.Open.Mark == "":
		c.Open = f
		return f.Mark != ""
	case f.Closes(c.Open):
		c.Open = Fence{}
	}
	return true
}
