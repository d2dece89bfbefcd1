package changelog

import (
	"html"
	"slices"
	"strings"
	"unicode"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/outline"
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
	return html.UnescapeString(strings.Join(strings.Fields(b.String()), " "))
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
		if len(rest) > 1 && !isWordByte(rest[1]) {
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
		if ok && len(name) > 1 && (i == 0 || !isWordByte(s[i-1])) && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" {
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
		return strings.IndexByte(" ./", at(j+1)) < 0 && at(j-1) != '/' && !isWordByte(at(j-1))
	}
	closes := func(j int) bool { return at(j-1) != ' ' && at(j-1) != '/' && !isWordByte(at(j+1)) }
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

func isWordByte(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// words returns a text's runs of letters and digits, in lower case.
func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// phrase returns a text's words with one space between them.
func phrase(s string) string { return strings.Join(words(s), " ") }

// oneOf reports whether word is in a list of words with spaces between them.
func oneOf(word, list string) bool {
	for from := 0; word != ""; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			break
		}
		at += from
		if from = at + len(word); (at == 0 || list[at-1] == ' ') && (from == len(list) || list[from] == ' ') {
			return !strings.Contains(word, " ")
		}
	}
	return false
}

// standAlone mends what would spoil a text's rendering: a fence left open, and a
// manifest pasted without one, whose "---" would make headings of it.
func standAlone(text string) string {
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") && !strings.Contains(text, "\napiVersion:") {
		return text
	}
	lines := strings.Split(text, "\n")
	out := make([]string, 0, len(lines)+2)
	var code outline.Code
	indent := 0
	for i := 0; i < len(lines); i++ {
		if code.Open.Mark == "" {
			if n := manifestLines(lines[i:]); n > 0 {
				out = append(append(append(out, "```yaml"), lines[i:i+n]...), "```")
				i += n - 1
				continue
			}
			indent = outline.Indent(lines[i])
		}
		code.Step(lines[i])
		out = append(out, lines[i])
	}
	switch last := len(out) - 1; {
	case code.Open.Mark == "":
	case outline.FenceOf(out[last]) == code.Open && last > 0:
		out = out[:last] // it opens nothing
	default:
		out = append(out, strings.Repeat(" ", indent)+code.Open.Mark)
	}
	return strings.TrimRight(strings.Join(out, "\n"), " \n")
}

// manifestLines returns how many of the lines are a Kubernetes manifest.
func manifestLines(lines []string) int {
	first := 0
	if strings.TrimSpace(lines[0]) == "---" {
		first = 1
	}
	if len(lines) < first+3 || !strings.HasPrefix(lines[first], "apiVersion:") || !strings.HasPrefix(lines[first+1], "kind:") {
		return 0
	}
	for n, line := range lines {
		key, _, isKey := strings.Cut(line, ":")
		if line == "" || outline.FenceOf(line).Mark != "" || line[0] != ' ' && line[0] != '-' && (!isKey || strings.Contains(key, " ")) {
			return n
		}
	}
	return len(lines)
}

// saysNothing reports whether a note is only a placeholder or a pasted PR template.
func saysNothing(text string) bool {
	if strings.Contains(text, "<!--") || strings.HasPrefix(text, "#") && strings.HasSuffix(text, ":") || strings.HasPrefix(text, "```") {
		text = lessTemplate(text)
	}
	if hasPrefixFold(text, "todo (") {
		text = plainTitle(text)
	}
	if len(text) > 40 {
		return false
	}
	said := phrase(text)
	if strings.HasPrefix(said, "no") && oneSlip(said, "none") {
		return true
	}
	switch said {
	case "none none", "nonenone", "n a", "na", "no", "nil", "null", "tbd", "todo", "todo xxx", "nothing", "empty", "release note none", "release note",
		"no release note", "no release notes", "not applicable", "no user facing change", "no user facing changes":
		return true
	case "":
		return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
	}
	return false
}

// lessTemplate returns a text without comments, fences and the headings that prompt for text.
func lessTemplate(text string) string {
	var kept strings.Builder
	for text != "" {
		before, after, _ := strings.Cut(text, "<!--")
		for line := range strings.Lines(before) {
			line = strings.TrimSpace(line)
			prompt := (strings.HasPrefix(line, "#") || strings.HasPrefix(line, "**")) && strings.ContainsAny(line[max(0, len(line)-3):], ":?")
			if line != "" && !prompt && outline.FenceOf(line).Mark == "" {
				kept.WriteString(line + " ")
			}
		}
		_, text, _ = strings.Cut(after, "-->")
	}
	return kept.String()
}

// asksForAction reports whether a note's words say that the reader must act.
func asksForAction(text string) bool {
	for i := 0; i+8 <= len(text); i++ {
		switch c := text[i] | 0x20; {
		case i > 0 && isWordByte(text[i-1]):
		case c == 'a' && hasPrefixFold(text[i:], "action"):
			if requiredAt(text[i+len("action"):]) && !negated(text[:i]) {
				return true
			}
		case c == 'b' && hasPrefixFold(text[i:], "breaking"):
			if marksBreaking(text[:i], text[i:]) && !negated(text[:i]) {
				return true
			}
		case c == 'b' && (strings.HasPrefix(text[i:], "BC Break") || strings.HasPrefix(text[i:], "BC BREAK")):
			if !negated(text[:i]) {
				return true
			}
		case c == 'b' && hasPrefixFold(text[i:], "backward"):
			if marksIncompatible(text[:i], text[i+len("backward"):]) {
				return true
			}
		}
	}
	return false
}

// marksIncompatible reports whether "backward" starts a mark such as "(Backwards incompatible)".
func marksIncompatible(before, after string) bool {
	after = strings.TrimLeft(strings.TrimPrefix(after, "s"), " \n-")
	if !hasPrefixFold(after, "incompatible") {
		return false
	}
	after = after[len("incompatible"):]
	return (before == "" || strings.IndexByte("([*_", before[len(before)-1]) >= 0) && after != "" && strings.IndexByte(":])*_", after[0]) >= 0
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// requiredAt reports whether the text after "action" goes on with "required".
func requiredAt(s string) bool {
	s = strings.TrimLeft(strings.TrimPrefix(s, "s"), " \n-_")
	if hasPrefixFold(s, "is ") {
		s = s[len("is "):]
	}
	return hasPrefixFold(s, "required") && !hasPrefixFold(strings.TrimLeft(s[len("required"):], " :*]"), "none")
}

// marksBreaking tells a mark ("BREAKING", "[breaking]", "Breaking change:", "is a
// breaking change") from the verb in "avoid breaking clients".
func marksBreaking(before, from string) bool {
	after := from[len("breaking"):]
	if strings.HasPrefix(from, "BREAKING") {
		return true
	}
	if change := strings.TrimLeft(after, " \n-"); hasPrefixFold(change, "change") {
		if after = strings.TrimPrefix(change[len("change"):], "s"); strings.HasSuffix(before, " is a ") || before == "" {
			return true
		}
	}
	before = strings.TrimRight(before, " ")
	opens := before == "" || !isWordByte(before[len(before)-1])
	return opens && after != "" && (strings.IndexByte(":]*)_!,", after[0]) >= 0 || strings.HasPrefix(after, " - "))
}

// negated reports whether the last few words of a clause deny what follows.
func negated(before string) bool {
	before = before[max(0, len(before)-32):]
	recent := words(before[strings.LastIndexAny(before, ".,;:!?()")+1:])
	return slices.ContainsFunc(recent[max(0, len(recent)-3):], func(w string) bool { return oneOf(w, "no not non without never") })
}
