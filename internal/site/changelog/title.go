package changelog

import (
	"html"
	"slices"
	"strings"

	"almanac/internal/site/ascii"
	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/xstrings"
)

// maxTitle is the longest heading whose markup is read.
const maxTitle = 1000

// plainTitle returns a heading's words, without links, emphasis, tags and emoji codes.
func plainTitle(title string) string {
	if len(title) > maxTitle || !strings.ContainsAny(title, "[*_`<:\\&{\t") && !strings.Contains(title, "  ") {
		return title
	}
	var b strings.Builder
	code := false
	for i := 0; i < len(title); i++ {
		c := title[i]
		if c == '`' {
			code = !code
		} else if size, shown := inlineMarkup(title, i); size > 0 && !code {
			b.WriteString(shown)
			i += size - 1
		} else {
			b.WriteByte(c)
		}
	}
	return html.UnescapeString(xstrings.OneLine(b.String()))
}

// inlineMarkup returns the size of the markup at s[i], if any, and what it shows.
func inlineMarkup(s string, i int) (size int, shown string) {
	rest := s[i:]
	switch s[i] {
	case '[':
		text, _, size := cite.Link(rest)
		return size, plainTitle(text)
	case '!':
		if _, _, size := cite.Link(rest[1:]); size > 0 {
			return size + 1, ""
		}
	case '*', '_':
		if isEmphasis(s, i) {
			return 1, ""
		}
	case '\\':
		if len(rest) > 1 && !ascii.IsAlnum(rest[1]) {
			return 2, rest[1:2]
		}
	case '<':
		end := strings.IndexByte(rest, '>')
		name, _, _ := strings.Cut(strings.Trim(rest[1:max(end, 1)], "/"), " ")
		if slices.Contains([]string{"a", "b", "i", "em", "strong", "small", "sub", "sup", "code", "span", "img", "br", "!--"}, name) {
			return end + 1, ""
		}
	case ':':
		name, _, ok := strings.Cut(rest[1:], ":")
		if ok && len(name) > 1 && (i == 0 || !ascii.IsAlnum(s[i-1])) && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" {
			return len(name) + 2, ""
		}
	case '{':
		if strings.HasPrefix(rest, "{#") && strings.HasSuffix(rest, "}") {
			return len(rest), ""
		}
	}
	return 0, ""
}

// isEmphasis tells a "*" or "_" that is markup from one in a name, such as nodes/*/logs, *.go or _total.
func isEmphasis(s string, i int) bool {
	mark := s[i]
	at := func(j int) byte {
		if j < 0 || j >= len(s) {
			return ' '
		}
		return s[j]
	}
	opens := func(j int) bool {
		return strings.IndexByte(" ./", at(j+1)) < 0 && at(j-1) != '/' && !ascii.IsAlnum(at(j-1))
	}
	closes := func(j int) bool { return at(j-1) != ' ' && at(j-1) != '/' && !ascii.IsAlnum(at(j+1)) }
	if at(i-1) == mark || at(i+1) == mark {
		return at(i-1) != '/' && (at(i-1) != mark || at(i-2) != '/')
	}
	if opens(i) {
		if last := strings.LastIndexByte(s, mark); last > i && closes(last) {
			return true
		}
	}
	first := strings.IndexByte(s, mark)
	return first < i && opens(first) && closes(i)
}
