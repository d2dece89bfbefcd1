package changelog

import (
	"strings"
	"unicode"

	"almanac/internal/site/changelog/outline"
)

// saysNothing reports whether a note is only a placeholder or a pasted PR template.
func saysNothing(text string) bool {
	if strings.Contains(text, "<!--") || strings.HasPrefix(text, "#") && strings.HasSuffix(text, ":") || strings.HasPrefix(text, "```") {
		text = lessTemplate(text)
	}
	if strings.Contains(text, "XXX") && len(text) < maxTitle {
		text = plainTitle(text)
		text = text[strings.LastIndexByte(text, ':')+1:] // less a scope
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
