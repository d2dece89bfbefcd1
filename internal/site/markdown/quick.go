package markdown

import "strings"

// Nine in ten notes and descriptions, and all download tables, use only
// paragraphs, headings, tables, code spans and simple links. This file renders
// those without building a tree, and gives up at anything else. FuzzRender
// holds it to the same bytes as the full parser.

var (
	inlineMarks = setOf("`[]*_~<\\\r\t\v\f")
	opensText   = setOf("`[(\"'/@$.")
	endsLabel   = setOf("`[]*_~<\\\r\t\v\f\n|")
	endsAddress = setOf("()<>[]`\\&\"| \r\t\v\f\n")
)

// quick renders the whole text, or reports false, having written only a part.
func (r *renderer) quick() bool {
	for at := 0; at < len(r.src); {
		end, ok := r.lineEnd(at), true
		switch {
		case at == end:
		case r.src[at] == '#':
			ok = r.quickHeading(at, end)
		case r.src[at] == '|' || end+1 < len(r.src) && (r.src[end+1] == '-' || r.src[end+1] == '|'):
			end, ok = r.quickTable(at, end)
		default:
			end, ok = r.quickParagraph(at, end)
		}
		if !ok {
			return false
		}
		at = end + 1
	}
	return true
}

func (r *renderer) lineEnd(at int) int {
	if n := strings.IndexByte(r.src[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(r.src)
}

// continues reports whether a line that is not empty follows the one that ends at end.
func (r *renderer) continues(end int) bool { return end+1 < len(r.src) && r.src[end+1] != '\n' }

// isText reports whether a line can start no block but a paragraph.
func isText(line string) bool {
	return (isLetter(line[0]) || opensText[line[0]]) && line[len(line)-1] != ' '
}

func (r *renderer) quickHeading(at, end int) bool {
	line := r.src[at:end]
	title, spaced := strings.CutPrefix(strings.TrimLeft(line, "#"), " ")
	if !spaced || title == "" || len(line)-len(title) > 7 || !isText(title) || title[len(title)-1] == '#' {
		return false
	}
	r.raw(`<p class="heading">`)
	ok := r.quickInline(end-len(title), end)
	r.raw("</p>")
	return ok
}

func (r *renderer) quickParagraph(at, end int) (int, bool) {
	r.raw("<p>")
	for isText(r.src[at:end]) && r.quickInline(at, end) {
		if !r.continues(end) {
			r.raw("</p>")
			return end, true
		}
		r.raw("\n")
		at, end = end+1, r.lineEnd(end+1)
	}
	return 0, false
}

func (r *renderer) quickTable(at, end int) (int, bool) {
	if !r.continues(end) {
		return 0, false
	}
	last := r.lineEnd(end + 1)
	rule, columns := r.src[end+1:last], 0
	if strings.HasPrefix(rule, "- ") || !strings.Contains(rule, "|") {
		return 0, false
	}
	for cell := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(rule, "|"), "|"), "|") {
		if cell = strings.Trim(cell, " "); cell == "" || strings.Trim(cell, "-") != "" {
			return 0, false
		}
		columns++
	}
	r.raw(tableTag, "<thead>")
	ok := r.quickRow(at, end, columns, "th")
	r.raw("</thead>")
	if r.continues(last) {
		r.raw("<tbody>")
		for ok && r.continues(last) {
			at, last = last+1, r.lineEnd(last+1)
			ok = r.quickRow(at, last, columns, "td")
		}
		r.raw("</tbody>")
	}
	r.raw("</table>")
	return last, ok
}

func (r *renderer) quickRow(at, end, columns int, tag string) bool {
	if r.src[at] == '|' {
		at++
	} else if !isText(r.src[at:end]) {
		return false
	}
	if at < end && r.src[end-1] == '|' {
		end--
	}
	r.raw("<tr>")
	for cell := range strings.SplitSeq(r.src[at:end], "|") {
		trimmed := strings.TrimLeft(cell, " ")
		from := at + len(cell) - len(trimmed)
		trimmed = strings.TrimRight(trimmed, " ")
		r.raw("<", tag, ">")
		if trimmed == "" || !r.quickInline(from, from+len(trimmed)) {
			return false
		}
		r.raw("</", tag, ">")
		at += len(cell) + 1
		columns--
	}
	r.raw("</tr>")
	return columns == 0
}

// quickInline renders a part of one line.
func (r *renderer) quickInline(start, end int) bool {
	s := r.src[:end]
	for i := start; i < end; i++ {
		if !inlineMarks[s[i]] {
			continue
		}
		switch s[i] {
		case '_':
			if i == start || i+1 == end || !isAlnum(s[i-1]) || !isAlnum(s[i+1]) {
				return false
			}
		case ']':
			if i+1 < end && (s[i+1] == '(' || s[i+1] == ':') {
				return false
			}
		case '`':
			closer := i + 1 + strings.IndexByte(s[i+1:], '`')
			if closer <= i+1 || s[i+1] == ' ' || closer+1 < end && s[closer+1] == '`' {
				return false
			}
			r.prose(start, i)
			r.raw("<code>")
			r.code(i+1, closer)
			r.raw("</code>")
			i, start = closer, closer+1
		case '[':
			label, address, n := simpleLink(s[i:])
			if n == 0 {
				continue
			}
			if i > start && s[i-1] == '!' || classify(address) != absolute || strings.TrimSpace(label) == "" {
				return false
			}
			r.prose(start, i)
			r.openLink(address, "")
			r.literal(decode(label))
			r.raw("</a>")
			i, start = i+n-1, i+n
		default:
			return false
		}
	}
	r.prose(start, end)
	return true
}

// simpleLink reads "[label](address)" with no markup in either part; n is 0 for anything else.
func simpleLink(s string) (label, address string, n int) {
	i := 1
	for i < len(s) && !endsLabel[s[i]] {
		i++
	}
	if !strings.HasPrefix(s[i:], "](") {
		return "", "", 0
	}
	n = i + 2
	for n < len(s) && !endsAddress[s[n]] {
		n++
	}
	if n == len(s) || s[n] != ')' {
		return "", "", 0
	}
	return s[1:i], s[i+2 : n], n + 1
}
