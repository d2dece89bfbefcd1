// Package xstrings has what package strings lacks.
package xstrings

import "strings"

// OneLine returns the words of a text with one space between them.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// When returns the text if the condition holds, and else nothing.
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// HasPrefixFold is strings.HasPrefix in any case.
func HasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// Among reports whether a word is in a list of words with spaces between them.
func Among(word, list string) bool {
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
