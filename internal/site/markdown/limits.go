package markdown

import (
	"fmt"
	"strings"

	"almanac/internal/site/ascii"
)

// The limits keep the parser's time and memory in line with its input. The
// longest note of Kubernetes has 6.5 KB.
const (
	maxNote       = 256 << 10 // bytes in a note or description, and in one paragraph of a page
	maxPage       = 4 << 20   // bytes in a written page
	maxNesting    = 50        // levels of lists and quotes
	maxLineLevels = 1 << 20   // lines times the levels that they may be in
	maxCells      = 50_000    // in all tables, with those that short rows leave out
	maxMarks      = 3_000     // emphasis marks and brackets in one paragraph
	maxSearch     = 32 << 20  // brackets that are not plain links, times the bytes of their paragraph
	maxExpansion  = 4 << 20   // bytes of addresses that link references may repeat
	maxHighlight  = 32 << 10  // bytes in a code block that gets colours
	maxCodeLine   = 1_000     // bytes in one of its lines
	lexerWindow   = 2 << 10   // bytes of it that a lexer sees at once
)

// Check names the limit that a text exceeds, or returns "". It does not parse the text.
func Check(text string) string {
	what, _ := check(text, maxNote)
	return what
}

// check returns the limit that a text exceeds, and the line where it does.
func check(text string, maxSize int) (what string, line int) {
	if len(text) > maxSize {
		return fmt.Sprintf("the text is longer than %d KB", maxSize>>10), 1
	}
	var m meter
	for s := range strings.Lines(text) {
		line++
		m.measure(s)
		if what = m.exceeded(); what != "" {
			return what, line
		}
	}
	return "", 0
}

// meter adds up what the lines of a text may cost. Wherever a line could be
// read in two ways it assumes the dearer one.
type meter struct {
	depth, lineLevels int
	columns, cells    int
	marks, size       int // of the current paragraph
	searches          int // marks whose partner may be sought to the paragraph's end
	fence             fence
	escapedPipes      int
	references        int // brackets that may be link references
	longestTarget     int
	targetFollows     bool
}

func (m *meter) exceeded() string {
	switch {
	case m.depth > maxNesting || m.lineLevels > maxLineLevels:
		return fmt.Sprintf("lists or quotes are nested too deeply (at most %d levels)", maxNesting)
	case m.cells > maxCells:
		return fmt.Sprintf("tables have more than %d cells", maxCells)
	case m.marks > maxMarks || m.escapedPipes > maxMarks:
		return fmt.Sprintf("a paragraph or table has more than %d emphasis marks and brackets", maxMarks)
	case m.searches*m.size > maxSearch:
		return "a paragraph has too many brackets or backticks for its length"
	case m.size > maxNote:
		return fmt.Sprintf("a paragraph is longer than %d KB", maxNote>>10)
	case m.references*m.longestTarget > maxExpansion:
		return fmt.Sprintf("link references expand to more than %d MB", maxExpansion>>20)
	}
	return ""
}

func (m *meter) measure(line string) {
	depth, content := containers(line)
	blank := strings.Trim(line, " \t\r\n") == ""
	if !blank && !isSpace(line[0]) && m.size == 0 {
		m.depth = 0
	}
	m.depth = max(m.depth, depth)
	m.lineLevels += m.depth
	if m.fence.holds(line, content) || blank {
		m.marks, m.searches, m.size, m.columns = 0, 0, 0, 0
		return
	}
	if depth == 1 && (line[0] == '-' || line[0] == '*') && content != "" { // a new item ends the paragraph
		m.marks, m.searches, m.size = 0, 0, 0
	}
	m.size += len(line)
	if strings.Trim(content, "|-: \t\r\n\v\f") == "" && strings.Contains(content, "-") {
		m.columns = max(m.columns, strings.Count(content, "|")+1)
	}
	m.cells += m.columns
	if m.targetFollows {
		m.longestTarget, m.targetFollows = max(m.longestTarget, len(content)), false
	}
	m.measureInline(content)
}

// containers returns how deep the list and quote markers of a line may nest, and the rest of it.
func containers(line string) (depth int, content string) {
	spaces, i := 0, 0
	for ; i < len(line); i++ {
		end := i
		for end < len(line) && end < i+10 && ascii.IsDigit(line[end]) {
			end++
		}
		switch c := line[i]; {
		case c == ' ':
			spaces++
		case c == '\t':
			spaces += 4
		case c == '>':
			depth, spaces = depth+1+spaces/2, 0
		case end+1 < len(line) && isSpace(line[end+1]) && (c == '-' || c == '*' || c == '+' || end > i && (line[end] == '.' || line[end] == ')')):
			depth, spaces, i = depth+1+spaces/2, 0, end+1
		default:
			return depth, line[i:]
		}
	}
	return depth, ""
}

// startsAddress reports whether s starts with an address in parentheses, after which a parser seeks nothing.
func startsAddress(s string) bool {
	if !strings.HasPrefix(s, "(") {
		return false
	}
	end := strings.IndexAny(s[1:], "() \t<\\")
	return end >= 0 && s[1+end] == ')'
}

var costly = setOf("*_~[]`\\")

func (m *meter) measureInline(s string) {
	for i := 0; i < len(s); i++ {
		if !costly[s[i]] {
			continue
		}
		next := byte(0)
		if i+1 < len(s) {
			next = s[i+1]
		}
		switch s[i] {
		case '[':
			if n := simpleLink(s[i:]); n > 0 && !strings.ContainsAny(s[i:i+n], "*~") {
				i += n - 1
				continue
			}
			m.marks++
		case ']':
			if !startsAddress(s[i+1:]) {
				m.searches++
				m.references++
			}
			if next == ':' {
				m.longestTarget, m.targetFollows = max(m.longestTarget, len(s)-i), strings.TrimLeft(s[i+2:], " \t\r\n") == ""
			}
		case '\\':
			switch next {
			case '|':
				m.escapedPipes++
			case '`':
				m.searches++
			}
		case '`': // each length of run that has no partner is searched for to the paragraph's end
			if next == '`' {
				m.searches++
			}
		case '_':
			if i == 0 || !ascii.IsAlnum(s[i-1]) || !ascii.IsAlnum(next) {
				m.marks++
			}
		default:
			m.marks++
		}
	}
}

var (
	endsLabel   = setOf("`[]*_~<\\\r\t\v\f\n|")
	endsAddress = setOf("()<>[]`\\&\"| \r\t\v\f\n")
)

// simpleLink returns the length of a "[label](address)" with no markup in either part, or 0.
func simpleLink(s string) int {
	n := 1
	for n < len(s) && !endsLabel[s[n]] {
		n++
	}
	if !strings.HasPrefix(s[n:], "](") {
		return 0
	}
	for n += 2; n < len(s) && !endsAddress[s[n]]; {
		n++
	}
	if n == len(s) || s[n] != ')' {
		return 0
	}
	return n + 1
}
