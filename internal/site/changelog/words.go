package changelog

import (
	"strings"
	"unicode"
)

// words returns a text's runs of letters and digits, in lower case.
func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// phrase returns a text's words with one space between them.
func phrase(s string) string { return strings.Join(words(s), " ") }
