package export

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/site/diag"
	"almanac/internal/site/xstrings"
)

// Escape returns plain text as Markdown that shows as typed, on one line.
func Escape(text string) string {
	out := make([]byte, 0, len(text)+8)
	for _, r := range text {
		if r < utf8.RuneSelf && strings.ContainsRune(`\*_&~`, r) {
			out = append(out, '\\')
		}
		out = appendInert(out, r)
	}
	return string(out)
}

// appendInert adds a character so that it opens no tag, link or code span, ends
// no line, and does nothing to a terminal.
func appendInert(out []byte, r rune) []byte {
	switch {
	case r == '<':
		return append(out, "&lt;"...)
	case r == '[' || r == ']' || r == '`':
		return append(out, '\\', byte(r))
	case r > ' ' && r < 0x7f:
		return append(out, byte(r))
	case unicode.IsSpace(r):
		if len(out) > 0 && out[len(out)-1] == ' ' {
			return out
		}
		return append(out, ' ')
	}
	return append(out, diag.Printable(string(r))...)
}

// CodeSpan returns text as inline code on one line.
func CodeSpan(text string) string {
	if text = diag.Printable(xstrings.OneLine(text)); text == "" {
		return ""
	}
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + " " + text + " " + fence
}

func escapeURL(url string) string {
	const hex = "0123456789ABCDEF"
	unsafe := func(r rune) bool {
		return r <= ' ' || r >= 0x7f || r == '(' || r == ')' || r == '<' || r == '>' || r == '\\' || r == '`' || r == '"'
	}
	if !strings.ContainsFunc(url, unsafe) {
		return url
	}
	var out []byte
	for _, c := range []byte(url) {
		if unsafe(rune(c)) {
			out = append(out, '%', hex[c>>4], hex[c&15])
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}

// How far flattening looks for the end of a construct, which keeps it linear.
const (
	maxCode = 4096
	maxLink = 1024
)

// appendFlattened adds a note's Markdown, after nothing or a space, as one line that is safe in a
// list item. Code, emphasis and links to the web stay. Tags, images and other links show as typed.
func appendFlattened(out []byte, text string) []byte {
	start := len(out)
	out = appendFlat(out, strings.TrimSpace(unboxed(text)), true)
	// What would start a block of its own after a bullet is escaped.
	line := out[start:]
	rest := bytes.TrimLeft(line, "0123456789")
	isMarker := func(signs string) bool {
		return len(rest) > 0 && strings.IndexByte(signs, rest[0]) >= 0 && (len(rest) == 1 || rest[1] == ' ')
	}
	numbered := len(rest) < len(line)
	if numbered && isMarker(".)") || !numbered && len(line) > 0 && (isMarker("*") || strings.IndexByte("#>-+~", line[0]) >= 0) {
		return slices.Insert(out, len(out)-len(rest), '\\')
	}
	return out
}

// isPlain reports whether a byte can be copied as it is.
func isPlain(c byte) bool {
	return c-'a' < 26 || c > ' ' && c < 0x7f && c != '\\' && c != '<' && c != '[' && c != ']' && c != '`'
}

func appendFlat(out []byte, text string, links bool) []byte {
	for i := 0; i < len(text); {
		c := text[i]
		switch {
		case isPlain(c):
			end := i + 1
			for end < len(text) && (isPlain(text[end]) || text[end] == ' ' && text[end-1] != ' ') {
				end++
			}
			out, i = append(out, text[i:end]...), end
			continue
		case c == '\\':
			if i++; i < len(text) && strings.IndexByte("!\"#$%&'()*+,-./:;=>?@\\^_{|}~", text[i]) >= 0 {
				out = append(out, c, text[i])
				i++
			} else if i < len(text) && strings.IndexByte("<[]`", text[i]) >= 0 {
				out = appendInert(out, rune(text[i]))
				i++
			} else {
				out = append(out, c, c)
			}
			continue
		case c == '`':
			out, i = appendCode(out, text, i)
			continue
		case c == '[' && links && (i == 0 || text[i-1] != '!'):
			if label, url, n := cutLink(text[i:]); n > 0 {
				out = append(appendFlat(append(afterURL(out), '['), label, false), "]("+escapeURL(url)+")"...)
				i += n
				continue
			}
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		out, i = appendInert(out, r), i+size
	}
	return out
}

// appendCode adds the code span or fenced block that starts at text[i], and returns where it ends.
func appendCode(out []byte, text string, i int) ([]byte, int) {
	run := func(at int) int { return len(text[at:]) - len(strings.TrimLeft(text[at:], "`")) }
	size := run(i)
	for j := i + size; j < min(len(text), i+maxCode); j++ {
		if text[j] != '`' {
			continue
		}
		if run(j) != size {
			j += run(j)
			continue
		}
		code := text[i+size : j]
		if language, body, ok := strings.Cut(code, "\n"); ok && size >= 3 && !strings.Contains(strings.TrimSpace(language), " ") {
			code = body
		}
		if out = afterURL(out); len(out) > 0 && out[len(out)-1] == '`' {
			out = append(out, ' ')
		}
		return append(out, CodeSpan(code)...), j + size
	}
	return append(out, strings.Repeat("\\`", size)...), i + size
}

// afterURL ends a bare URL, which would otherwise swallow the mark that comes next.
func afterURL(out []byte) []byte {
	start := len(out)
	for start > 0 && out[start-1] != ' ' && len(out)-start < maxLink {
		start--
	}
	if word := out[start:]; len(word) == maxLink || bytes.Contains(word, []byte("://")) || bytes.Contains(word, []byte("www.")) {
		return append(out, ' ')
	}
	return out
}

// cutLink reads "[label](https://…)" from the start of a text, and returns its length or 0.
func cutLink(text string) (label, url string, length int) {
	label, rest, ok := strings.Cut(text[1:min(len(text), maxLink)], "](")
	if !ok || strings.ContainsAny(label, "[]") || !strings.HasPrefix(rest, "https://") && !strings.HasPrefix(rest, "http://") {
		return "", "", 0
	}
	for i, depth := 0, 1; i < len(rest) && rest[i] > ' '; i++ {
		switch rest[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return label, rest[:i], len(label) + i + len("[]()")
			}
		}
	}
	return "", "", 0
}

var (
	alertMark = regexp.MustCompile(`(?m)^ *> *\[!([A-Za-z])([A-Za-z]+)\]`)
	quoteMark = regexp.MustCompile(`(?m)^ *(?:> ?)+`)
)

// unboxed turns the alerts of a text into paragraphs that start with their titles.
func unboxed(text string) string {
	if !strings.Contains(text, "[!") || !alertMark.MatchString(text) {
		return text
	}
	return quoteMark.ReplaceAllString(alertMark.ReplaceAllStringFunc(text, func(mark string) string {
		m := alertMark.FindStringSubmatch(mark)
		return "**" + strings.ToUpper(m[1]) + strings.ToLower(m[2]) + ":**"
	}), "")
}
