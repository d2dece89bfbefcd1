package outline

import "strings"

// item reads the list item at line i and returns the line after it.
func (s *scanner) item(start int, m marker) int {
	if s.listIndent < 0 || m.indent < s.listIndent {
		s.listIndent = m.indent
	}
	last := start // the item's last line that is not blank
	code := Code{FenceOf(s.lines[start][m.content:])}
	for i := start + 1; i < len(s.lines); i++ {
		line := s.lines[i]
		if blank(line) {
			continue
		}
		if code.Open.Mark != "" && s.Signed(s.lines[last]) {
			code = Code{}
		}
		end := i + 1
		switch next, isItem := bullet(line); {
		case code.Open.Mark != "":
			if line[0] != ' ' && (s.headingAt(i) || i > last+1 && s.labelAt(i)) || isItem && next.indent <= max(s.listIndent, 1) {
				end = i
			}
			code.Step(line)
		case isItem:
			if s.sibling(m, next, s.lines[last]) {
				end = i
			}
		case i > last+1 && i+2 < len(s.lines) && blank(s.lines[i+1]) && rule(s.lines[i+2]) && s.Version(line):
			end = i // an underlined heading that a formatter took for a part of the item
		case Indent(line) > 1 || Indent(line) > m.indent && i == last+1:
			if name, url, ok := definition(line); ok && i > last+1 {
				s.doc.Links.define(name, url)
				s.lines[i] = ""
				continue
			}
			code.Step(line)
		default:
			end = s.unindented(i, last)
		}
		if end == i {
			break
		}
		i, last = end-1, end-1
	}
	return s.add(Node{Kind: Item, Ordered: m.ordered}, start, last+1)
}

// sibling reports whether next starts another item of the list, not a child of
// the current one. Where the indents are ragged, the end of the text so far decides.
func (s *scanner) sibling(current, next marker, lastLine string) bool {
	switch {
	case next.indent <= s.listIndent:
		return true
	case next.indent >= current.indent+2:
		return false
	case next.indent < 2:
		return next.indent == current.indent || !strings.HasSuffix(strings.TrimSpace(lastLine), ":")
	}
	return s.Signed(lastLine)
}

// unindented returns the end of the lines from i on that belong to the item
// although they are not indented, or i.
func (s *scanner) unindented(i, last int) int {
	line := s.lines[i]
	if FenceOf(line).Mark != "" {
		return s.fenceEnd(i)
	}
	if i == last+1 {
		if s.interrupts(i) || rule(line) || s.labelAt(i) && !s.nestedBelow(i) || strings.HasPrefix(line, "</") {
			return i
		}
		return i + 1
	}
	if s.Signed(s.lines[last]) {
		return i
	}
	// After a gap, text is the item's only if the item's trailer follows it.
	for j := i; j < len(s.lines); j++ {
		if blank(s.lines[j]) {
			continue
		}
		if _, isItem := bullet(s.lines[j]); isItem || s.headingAt(j) {
			break
		}
		if s.Signed(s.lines[j]) {
			return j + 1
		}
	}
	return i
}

// nestedBelow reports whether the list below the label at line i is indented
// under it, which makes both part of the item above.
func (s *scanner) nestedBelow(i int) bool { return Indent(s.lines[i+1]) > s.listIndent+1 }

// Body returns an item's lines without its marker and the indent that the marker
// causes. Nested items get a marker that Markdown knows.
func Body(item []string) []string {
	m, _ := bullet(item[0])
	body := make([]string, len(item))
	body[0] = item[0][m.content:]
	strip := commonIndent(item, m)
	var code Code
	code.Step(body[0])
	loose := false // within a fence that is not indented, whose lines stay as they are
	for i, line := range item[1:] {
		if code.Open.Mark == "" {
			loose = FenceOf(line).Mark != "" && Indent(line) < strip
		}
		switch {
		case blank(line):
			line = ""
		case !loose:
			line = line[min(strip, Indent(line)):]
		}
		if !code.Step(line) {
			if child, ok := bullet(line); ok && line[child.indent] >= 0x80 {
				line = line[:child.indent] + "- " + line[child.content:]
			}
		}
		body[i+1] = line
	}
	return body
}

// commonIndent returns how far an item's further lines are indented.
func commonIndent(item []string, m marker) int {
	least, first := -1, 0
	var code Code
	for i, line := range item[1:] {
		inside := code.Open.Mark != ""
		code.Step(line)
		if n := Indent(line); !inside && n > 0 && n < len(line) && (least < 0 || n < least) {
			least, first = n, i+1
		}
	}
	if least >= m.content+4 && blank(item[first-1]) {
		if _, isItem := bullet(item[first]); !isItem && FenceOf(item[first]).Mark == "" {
			return m.content // an indented block of code
		}
	}
	return max(least, 0)
}

// Part is a nested item, or the text between two of them.
type Part struct {
	Item   bool
	Offset int // of its first line in the body
	Lines  []string
}

// Parts cuts an item's body at its outermost nested items. The first part is the
// item's own text.
func Parts(body []string) []Part {
	parts := []Part{{}}
	var code Code
	indent, comment := -1, false
	for i, line := range body {
		inside := comment || code.Step(line)
		if at := strings.LastIndex(line, "<!--"); at >= 0 || comment {
			comment = !strings.Contains(line[max(at, 0):], "-->")
		}
		current := &parts[len(parts)-1]
		m, isItem := bullet(line)
		switch {
		case i == 0 || inside:
		case isItem && (!current.Item || m.indent < indent+2):
			parts, indent = append(parts, Part{Item: true, Offset: i}), m.indent
		case current.Item && !isItem && line != "" && body[i-1] == "" && Indent(line) <= indent:
			parts = append(parts, Part{Offset: i})
		}
		current = &parts[len(parts)-1]
		current.Lines = body[current.Offset : i+1 : i+1]
	}
	return parts
}
