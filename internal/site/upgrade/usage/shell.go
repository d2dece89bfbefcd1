package usage

import (
	"regexp"
	"strings"
)

var (
	arrayComment = regexp.MustCompile(`(?m)(^|\s)#.*`)
	leadingTabs  = regexp.MustCompile(`(?m)^\t+`)
)

// shell cuts a script into commands, and those into words.
type shell struct {
	text          string
	i, counted    int
	at            origin // of text[counted]
	commands      [][]word
	delimiters    []delimiter // of the here-documents that start after this line
	hereDocuments []word
	unclosed      *origin
}

// delimiter ends a here-document. After "<<-", its lines lose their leading tabs.
type delimiter struct {
	text string
	tabs bool
}

const (
	maxBrackets = 50
	output      = "$()" // stands for what a command prints
)

func (s *shell) here() origin {
	s.i = min(s.i, len(s.text))
	s.at, s.counted = s.at.plus(strings.Count(s.text[s.counted:s.i], "\n")), s.i
	return s.at
}

// take passes a prefix, if the rest has it.
func (s *shell) take(prefix string) bool {
	ok := strings.HasPrefix(s.text[s.i:], prefix)
	if ok {
		s.i += len(prefix)
	}
	return ok
}

// continuation passes a backslash that ends its line.
func (s *shell) continuation() bool {
	if s.text[s.i] != '\\' {
		return false
	}
	rest, ok := strings.CutPrefix(strings.TrimLeft(s.text[s.i+1:], " \t"), "\n")
	if ok {
		s.i = len(s.text) - len(rest)
	}
	return ok
}

// until returns the text up to a closing mark, and passes that.
func (s *shell) until(mark string) string {
	at := s.here()
	text, _, closed := strings.Cut(s.text[s.i:], mark)
	if s.i = min(len(s.text), s.i+len(text)+len(mark)); !closed && mark != "\n" {
		s.fail(at)
	}
	return text
}

func (s *shell) fail(at origin) {
	if s.i = len(s.text); s.unclosed == nil {
		s.unclosed = &at
	}
}

// list reads commands up to a closing byte or, if that is 0, the end.
func (s *shell) list(closer byte, depth int) {
	start := s.here()
	var words []word
	end := func() {
		if len(words) > 0 {
			s.commands, words = append(s.commands, words), nil
		}
	}
	defer end()
	for s.i < len(s.text) && depth < maxBrackets {
		switch c := s.text[s.i]; {
		case c == closer && c != 0:
			s.i++
			return
		case s.take(" ") || s.take("\t") || s.continuation() || s.take("<<<"):
		case c == '#' || c == '\n':
			s.until("\n")
			end()
			s.bodies()
		case s.take("("):
			end()
			s.list(')', depth+1)
		case s.take(";") || s.take("&") || s.take("|") || s.take(")"):
			end()
		case s.take("<<"):
			tabs := s.take("-")
			for s.take(" ") {
			}
			if w := s.word(closer, depth); assignment.MatchString(w.text + "=") {
				s.delimiters = append(s.delimiters, delimiter{w.text, tabs})
			}
		default:
			words = append(words, s.word(closer, depth))
		}
	}
	if closer != 0 {
		s.fail(start)
	}
}

// bodies passes the here-documents that follow a line.
func (s *shell) bodies() {
	for _, d := range s.delimiters {
		at, start, end := s.here(), s.i, s.i
		for s.i < len(s.text) && strings.TrimSpace(s.until("\n")) != d.text {
			end = s.i
		}
		body := s.text[start:end]
		if d.tabs {
			body = leadingTabs.ReplaceAllString(body, "")
		}
		s.hereDocuments = append(s.hereDocuments, word{body, at})
	}
	s.delimiters = nil
}

// word reads a word, less its quotes. A command inside it is read as any other.
func (s *shell) word(closer byte, depth int) word {
	at, start, quoted := s.here(), s.i, false
	var text []byte
	for s.i < len(s.text) {
		c := s.text[s.i]
		if !quoted && (c == closer && c != 0 || strings.IndexByte(" \t\n;|()", c) >= 0 || c == '&' && (s.i == start || s.text[s.i-1] != '>') ||
			s.i > start && strings.HasPrefix(s.text[s.i:], "<<")) {
			break
		}
		switch {
		case s.continuation():
			at.folded = true
		case c == '\\' && s.i+1 < len(s.text):
			text, s.i = append(text, s.text[s.i+1]), s.i+2
		case s.take(`"`):
			quoted = !quoted
		case !quoted && s.take("'"):
			text = append(text, s.until("'")...)
		case !quoted && (s.take("=(") || s.take("+=(")):
			text = append(append(text, '='), s.array()...)
		case s.take("$("):
			s.list(')', depth+1)
			text = append(text, output...)
		case s.take("`"):
			s.list('`', depth+1)
			text = append(text, output...)
		default:
			text, s.i = append(text, c), s.i+1
		}
	}
	if quoted {
		s.fail(at)
	}
	return word{string(text), at}
}

// array returns the items of an array as one text, less their comments.
func (s *shell) array() string {
	start := s.i
	for open := 1; s.i < len(s.text) && open > 0; s.i++ {
		switch s.text[s.i] {
		case '(':
			open++
		case ')':
			open--
		}
	}
	return arrayComment.ReplaceAllString(strings.TrimSuffix(s.text[start:s.i], ")"), "")
}
