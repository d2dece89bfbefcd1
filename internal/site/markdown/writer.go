package markdown

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/util"

	"almanac/internal/site/ascii"
)

// writer collects HTML.
type writer struct {
	out      []byte
	entities int
}

// entityRun is how many entities may follow each other without a tag: the
// minifier's time grows with the square of their number in one piece of text.
const entityRun = 512

var needsEscape = setOf("&<>\"\x00\x01\x02\x03\x04\x05\x06\x07\x08\x0b\x0c\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f")

func (w *writer) raw(parts ...string) {
	for _, s := range parts {
		w.out = append(w.out, s...)
	}
}

// literal writes text as it is typed.
func (w *writer) literal(s string) { w.escape(s, false) }

// attribute writes ` name="value"`.
func (w *writer) attribute(name, value string) {
	w.raw(" ", name, `="`)
	w.escape(value, true)
	w.raw(`"`)
}

func (w *writer) escape(s string, quoted bool) {
	from := 0
	for i := range len(s) {
		c := s[i]
		if !needsEscape[c] || c == '"' && !quoted {
			continue
		}
		w.raw(s[from:i], entity(c))
		from = i + 1
		if !quoted {
			if w.entities++; w.entities%entityRun == 0 {
				w.raw("<wbr>")
			}
		}
	}
	w.out = append(w.out, s[from:]...)
}

func entity(c byte) string {
	switch c {
	case '&':
		return "&amp;"
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	case '"':
		return "&quot;"
	}
	return "\uFFFD"
}

// asPlainText writes a text with its line breaks and no other formatting.
func (w *writer) asPlainText(text string) {
	w.raw(`<p class="plain">`)
	for line := range strings.Lines(strings.TrimSpace(text)) {
		line, more := strings.CutSuffix(line, "\n")
		w.literal(line)
		if more {
			w.raw("<br>")
		}
	}
	w.raw("</p>")
}

// decode resolves the backslash escapes and character references of Markdown text.
func decode(s string) string {
	if strings.IndexByte(s, '\\') < 0 && strings.IndexByte(s, '&') < 0 {
		return s
	}
	b := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && util.IsPunct(s[i+1]) {
			i++
		} else if value, n := reference(s[i:]); n > 0 {
			b = append(b, value...)
			i += n - 1
			continue
		}
		b = append(b, s[i])
	}
	return string(b)
}

// reference reads the character reference that s starts with. Unlike HTML,
// Markdown wants the semicolon, so "?a=1&copy=2" stays as it is.
func reference(s string) (value string, length int) {
	if s[0] != '&' {
		return "", 0
	}
	n := 1
	for n < len(s) && n < 34 && (ascii.IsAlnum(s[n]) || n == 1 && s[n] == '#') {
		n++
	}
	if n == len(s) || s[n] != ';' {
		return "", 0
	}
	value = html.UnescapeString(s[:n+1])
	if strings.HasSuffix(value, ";") && value != ";" { // unknown, or known only by a prefix
		return "", 0
	}
	return value, n + 1
}
