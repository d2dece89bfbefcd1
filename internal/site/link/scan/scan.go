// Package scan cuts Markdown into the words that link rules look at. It knows just
// enough Markdown to tell prose from code and links, and takes linear time.
package scan

import (
	"strings"
	"unicode/utf8"

	"almanac/internal/site/ascii"
)

// Class is the sort of a token.
type Class uint8

// The classes of token.
const (
	Word   Class = iota // with its inner dots, slashes and dashes: "Pod", ".spec.rules[0].host", "apps/v1"
	Flag                // "--dry-run"
	Number              // "#123"
	Handle              // "@name"
	URL                 // bare, or the target of a link
)

// Mark is a set of facts about a token's place and spelling.
type Mark uint16

// The marks of a token.
const (
	InCode     Mark = 1 << iota // in a code span
	InBlock                     // in a fenced block
	InLink                      // in the text of a link
	InHeading                   // where every word may have a capital
	Initial                     // first in its sentence, or after a colon
	Partial                     // only the start or the end of a name: "--etcd-*", "*_total"
	Capital                     // starts with a capital
	InnerUpper                  // has a capital after its first letter
	Lower                       // has a lower-case letter
	Digit
	Dot
	Slash
	Dash
	Underscore
)

// Token is a span of the source.
type Token struct {
	Start, End int
	Sentence   int32
	Span       int32 // tells code spans apart; 0 outside them
	Class      Class
	Marks      Mark
}

// Has reports whether the token has any of the marks.
func (t Token) Has(marks Mark) bool { return t.Marks&marks != 0 }

// IsPlain reports whether the token is a word of lower-case letters alone, outside code, as most are.
func (t Token) IsPlain() bool { return t.Class == Word && t.Marks&^(InLink|InHeading|Initial) == Lower }

type scanner struct {
	src      string
	tokens   []Token
	pos      int
	place    Mark // of the next token
	sentence int32
	spans    int32
	spanEnd  int         // where the closing backticks of the open code span start
	unclosed map[int]int // by length of a backtick run, the offset up to which none closes it
	fence    string      // that opened the current block
	brackets []int       // for each open "[", the first token after it
	noClose  bool        // no "-->" is left
}

// Reset makes t the tokens of a source, and reuses its memory.
func (t *Text) Reset(source string) {
	s := scanner{src: source, tokens: t.Tokens[:0], place: Initial}
	s.startLine()
	for s.pos < len(source) {
		s.step()
	}
	t.Source, t.Tokens = source, s.tokens
}

func (s *scanner) at(i int) byte {
	if i < 0 || i >= len(s.src) {
		return 0
	}
	return s.src[i]
}

func (s *scanner) step() {
	c := s.src[s.pos]
	switch {
	case c == ' ':
		s.pos++
	case ascii.IsAlnum(c) || c >= utf8.RuneSelf && s.letterAt(s.pos) > 0:
		s.word()
	case c == '\n':
		s.pos++
		s.startLine()
	case c == '`' && s.fence == "":
		s.backticks()
	case !s.prefixed(c):
		s.punctuation(c)
	}
}

// prefixed reads a token that starts with a sign, if one is here.
func (s *scanner) prefixed(c byte) bool {
	before, next := s.at(s.pos-1), s.at(s.pos+1)
	free := !ascii.IsAlnum(before) && before != c
	switch {
	case c == '-' && next == '-' && free && ascii.IsLetter(s.at(s.pos+2)):
		s.name(Flag, s.pos+2)
	case c == '.' && free && ascii.IsLetter(next) && before != ')' && before != '`' || c == '.' && s.opensSpan() && ascii.IsLetter(next):
		s.name(Word, s.pos+1)
	case c == '#' && ascii.IsDigit(next) && before != '&':
		s.name(Number, s.pos+1)
	case c == '@' && free && ascii.IsAlnum(next):
		s.name(Handle, s.pos+1)
	default:
		return false
	}
	return true
}

func (s *scanner) opensSpan() bool { return s.place&InCode != 0 && s.at(s.pos-1) == '`' }

func (s *scanner) punctuation(c byte) {
	s.pos++
	if s.place&(InCode|InBlock) != 0 {
		return
	}
	switch next := s.at(s.pos); c {
	case '.', '!', '?', ';':
		if (next == ' ' || next == '\n' || next == '*') && !s.afterAbbreviation() {
			s.endSentence()
		}
	case '|':
		s.endSentence()
	case ':':
		s.place |= Initial
	case '\\':
		if next == '`' || next == '[' || next == ']' {
			s.pos++
		}
	case '[':
		s.brackets = append(s.brackets, len(s.tokens))
	case ']':
		s.closeBracket()
	case '<':
		if !s.noClose && strings.HasPrefix(s.src[s.pos:], "!--") {
			end := strings.Index(s.src[s.pos:], "-->")
			s.noClose = end < 0
			s.pos += max(end, 0)
		}
	}
}

func (s *scanner) afterAbbreviation() bool {
	before := s.src[:s.pos]
	return strings.HasSuffix(before, "e.g.") || strings.HasSuffix(before, "i.e.")
}

func (s *scanner) endSentence() {
	s.sentence++
	s.place |= Initial
}

// closeBracket marks the text of a link, and reads its target.
func (s *scanner) closeBracket() {
	if len(s.brackets) == 0 {
		return
	}
	first := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	if s.at(s.pos) != '(' {
		return
	}
	for i := first; i < len(s.tokens); i++ {
		s.tokens[i].Marks |= InLink
	}
	s.brackets = s.brackets[:0] // links do not nest
	s.pos++
	if s.at(s.pos) == '<' {
		s.pos++
	}
	s.url()
}

func (s *scanner) url() {
	end := s.pos
	for end < len(s.src) && s.src[end] > ' ' && strings.IndexByte("()<>[]`\"", s.src[end]) < 0 {
		end++
	}
	if url := strings.TrimRight(s.src[s.pos:end], ".,;:!?*'"); url != "" {
		s.emit(URL, s.pos+len(url), 0)
	}
}

// startLine reads what the start of a line says: a fence, a heading, a new item or paragraph.
func (s *scanner) startLine() {
	if s.place&InCode != 0 {
		return
	}
	line, _, _ := strings.Cut(s.src[s.pos:], "\n")
	text := strings.TrimLeft(line, " \t>")
	if s.place&InHeading != 0 || s.fence != "" || text == "" || startsItem(text) {
		s.place &^= InHeading
		s.brackets = s.brackets[:0]
		s.endSentence()
	}
	switch {
	case s.fence != "":
		if strings.HasPrefix(text, s.fence) {
			s.fence, s.place = "", s.place&^InBlock
			s.pos += len(line)
		}
	case strings.HasPrefix(text, "~~~") || strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`"):
		s.fence, s.place = text[:len(text)-len(strings.TrimLeft(text, text[:1]))], s.place|InBlock
		s.pos += len(line)
	case strings.HasPrefix(text, "#") && strings.HasPrefix(strings.TrimLeft(text, "#"), " "):
		s.endSentence()
		s.place |= InHeading
	}
}

func startsItem(line string) bool {
	return len(line) > 1 && line[1] == ' ' && (line[0] == '-' || line[0] == '*' || line[0] == '+')
}

func (s *scanner) runOfBackticks(from int) int {
	return len(s.src) - from - len(strings.TrimLeft(s.src[from:], "`"))
}

// backticks opens or closes a code span. A span ends with its paragraph at the latest.
func (s *scanner) backticks() {
	start, n := s.pos, s.runOfBackticks(s.pos)
	s.pos += n
	if s.place&InCode != 0 {
		if start >= s.spanEnd {
			s.place &^= InCode
		}
		return
	}
	if start < s.unclosed[n] {
		return
	}
	i := s.pos
	for ; i < len(s.src) && (s.src[i] != '\n' || s.at(i+1) != '\n'); i++ {
		if s.src[i] == '`' {
			run := s.runOfBackticks(i)
			if run == n {
				s.spans++
				s.spanEnd, s.place = i, s.place|InCode
				return
			}
			i += run - 1
		}
	}
	if s.unclosed == nil {
		s.unclosed = map[int]int{}
	}
	s.unclosed[n] = i
}
