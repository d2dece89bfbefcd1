package markdown

import (
	"strings"
	"unicode/utf8"
)

// Shorten cuts plain text to about limit bytes, at the end of a word.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := strings.LastIndexByte(text[:limit], ' ')
	if end < limit/2 {
		for end = limit; !utf8.RuneStart(text[end]) && end > 0; {
			end--
		}
	}
	return strings.TrimRight(text[:end], " ,;:.(") + "…"
}
