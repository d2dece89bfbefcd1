package api

import (
	"slices"
	"strings"
)

// SaysDeprecated reports whether the description of a type or field declares it
// deprecated, as opposed to using the word of one of its values or of something else.
func SaysDeprecated(name, description string) bool {
	if !strings.Contains(description, "eprecated") && !strings.Contains(description, "DEPRECATED") {
		return false
	}
	const word = "deprecated"
	text := lowerASCII(description)
	for at := 0; ; at += len(word) {
		i := strings.Index(text[at:], word)
		if i < 0 {
			return false
		}
		at += i
		if isNotice(description[:at], description[at:]) || hasSubject(text[:at], lowerASCII(name)) {
			return true
		}
	}
}

// isNotice reports whether rest starts a sentence such as "Deprecated: use b".
func isNotice(before, rest string) bool {
	if rest[0] != 'D' && before != "" || inListItem(before) {
		return false
	}
	if line := before[strings.LastIndexByte(before, '\n')+1:]; strings.HasSuffix(line, "(") && strings.Contains(line, ": * ") {
		return false // a remark on one value, in a list that a generator put on one line
	}
	after := strings.TrimLeft(rest[len("deprecated"):], "*_")
	if before = strings.TrimRight(before, " *_[("); before != "" && !strings.ContainsAny(before[len(before)-1:], ".\n)") {
		return strings.HasPrefix(after, ":") && !strings.HasSuffix(before, ":")
	}
	if after == "" || strings.ContainsAny(after[:1], ":.,;!])\n") {
		return true
	}
	if strings.HasPrefix(rest, "DEPRECATED ") && len(after) > 1 && 'A' <= after[1] && after[1] <= 'Z' {
		return true // a heading with no colon
	}
	for _, next := range []string{" -", " in ", " since ", " as of ", " and ", " use ", " Use ", " ("} {
		if strings.HasPrefix(after, next) {
			return true
		}
	}
	return false
}

// inListItem reports whether the text ends inside a bullet, which is about one value.
func inListItem(text string) bool {
	line := strings.TrimLeft(text[strings.LastIndexByte(text, '\n')+1:], " \t")
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
}

// hasSubject reports whether the text ends in words such as "this field is".
func hasSubject(text, name string) bool {
	if inListItem(text) {
		return false
	}
	words := strings.Fields(text[max(0, len(text)-len(name)-60):])
	n := len(words)
	for n > 0 && slices.Contains([]string{"is", "has", "been", "was", "now"}, words[n-1]) {
		n--
	}
	if n == len(words) || n == 0 {
		return false
	}
	subject := strings.Trim(words[n-1], "`'\"*")
	if n == 1 {
		return subject == name || subject == "this"
	}
	before := words[n-2]
	if strings.HasSuffix(before, ".") || strings.HasSuffix(before, ":") {
		return subject == name
	}
	return (before == "this" || before == name) &&
		slices.Contains([]string{"field", "type", "api", "property", "parameter", "option", "resource", "kind"}, subject)
}

// lowerASCII keeps every byte's offset, which strings.ToLower does not.
func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}
