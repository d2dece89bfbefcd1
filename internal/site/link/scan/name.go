package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/site/ascii"
)

func (s *scanner) word() {
	if rest := s.src[s.pos:]; rest[0] == 'h' && (strings.HasPrefix(rest, "https://") || strings.HasPrefix(rest, "http://")) {
		s.url()
		return
	}
	s.name(Word, s.pos)
}

// name reads letters and digits from an offset, and the signs that join them into one name.
func (s *scanner) name(class Class, i int) {
	var marks Mark
	for first := i; i < len(s.src); {
		c := s.src[i]
		if ascii.IsLower(c) { // most of any text
			for marks |= Lower; i < len(s.src) && ascii.IsLower(s.src[i]); {
				i++
			}
			continue
		}
		size := 1
		switch {
		case 'A' <= c && c <= 'Z' && i == first:
			marks |= Capital
		case 'A' <= c && c <= 'Z':
			marks |= InnerUpper
		case ascii.IsDigit(c):
			marks |= Digit
		case c == ' ':
			size = 0
		case c >= utf8.RuneSelf:
			size = s.letterAt(i)
		default:
			var mark Mark
			size, mark = s.joint(class, i)
			marks |= mark
		}
		if size == 0 {
			break
		}
		i += size
	}
	if s.isPartial(i) {
		marks |= Partial
	}
	s.emit(class, i, marks)
}

// joint returns the length of the sign at i if the name goes on after it, or else 0.
func (s *scanner) joint(class Class, i int) (size int, mark Mark) {
	switch c := s.src[i]; {
	case class == Number:
	case c == '-':
		size, mark = 1, Dash
	case c == '_' && s.at(i+1) == '_', c == '\\' && s.at(i+1) == '_':
		size, mark = 2, Underscore
	case c == '_':
		size, mark = 1, Underscore
	case c == '.' && (class != Flag || s.at(i+1) >= 'a'):
		size, mark = 1, Dot
	case c == '/' && class != Flag:
		size, mark = 1, Slash
	case c == '[' && class == Word:
		if end := strings.Index(s.src[i:min(i+16, len(s.src))], "]."); end > 0 && !strings.ContainsAny(s.src[i:i+end], " `\n") {
			size, mark = end+2, Dot
		}
	}
	if size == 0 || s.letterAt(i+size) == 0 {
		return 0, 0
	}
	return size, mark
}

// isPartial reports whether a wildcard or a placeholder continues the name from s.pos to end.
func (s *scanner) isPartial(end int) bool {
	if c := s.at(end); c == '-' && s.at(end+1) != '>' || c == '_' && (s.place&InCode != 0 || strings.IndexByte("*{<[($", s.at(end+1)) >= 0) {
		return true
	}
	if s.at(end) == '*' && s.place&InCode != 0 {
		return true
	}
	c := s.at(s.pos - 1)
	return (c == '_' || c == '-') && strings.IndexByte("*}>])", s.at(s.pos-2)) >= 0
}

func (s *scanner) emit(class Class, end int, marks Mark) {
	t := Token{Start: s.pos, End: end, Sentence: s.sentence, Class: class, Marks: marks | s.place}
	if s.place&InCode != 0 {
		t.Span = s.spans
	}
	s.tokens = append(s.tokens, t)
	s.pos, s.place = end, s.place&^Initial
}

// letterAt returns the length of the letter or digit at i, or 0. Scripts that
// put no space between words do not count, or they would swallow the names among them.
func (s *scanner) letterAt(i int) int {
	c := s.at(i)
	if ascii.IsAlnum(c) {
		return 1
	}
	if c >= utf8.RuneSelf {
		if r, size := utf8.DecodeRuneInString(s.src[i:]); r < 0x0E00 && unicode.IsLetter(r) {
			return size
		}
	}
	return 0
}
