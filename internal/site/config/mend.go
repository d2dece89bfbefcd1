package config

import (
	"regexp"
	"strings"
	"sync"
)

var (
	// A key or a list item, and a value that YAML would misread: a glob as an alias,
	// {version} as a map, a colour as a comment, or a Windows path as escapes.
	misread = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([ \t]*(?:- +)?\w+: +|[ \t]*- +)(\*[^\s']*[./*][^\s']*|\*$|\{version\}[^\s']*|#[0-9a-fA-F]{3,6}|"[^"']*\\[^"']*"|“[^"']*”|‘[^"']*’)([ \t]+#.*|[ \t]*)$`)
	})
	pathKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[ \t-]*(|(changelogs|api|dates|sigs|keps|gates|metrics|pages|static|templates|links|logo|css|path|git|exclude): +)$`)
	})
)

// mend quotes the values that people rightly type bare, and that YAML has other
// ideas about. It keeps every line in its place.
func mend(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	inText := false // within a block of text, such as a footer
	for i, line := range lines {
		if strings.HasPrefix(line, "```") { // Copied from a manual, with its fence.
			lines[i] = ""
		}
		if line != "" && line[0] != ' ' && line[0] != '\t' {
			inText = strings.HasPrefix(line, "footer:") || strings.HasPrefix(line, "description:")
		} else if inText {
			continue
		}
		m := misread().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		key, value := m[1], m[2]
		switch {
		case value[0] == '#' && !strings.HasPrefix(key, "accent:"):
			continue
		case value[0] == '"' && !pathKey().MatchString(key):
			continue
		case value[0] == '"':
			value = strings.ReplaceAll(value, `\\`, `\`)
		}
		lines[i] = key + "'" + strings.Trim(value, `"“”‘’`) + "'" + m[3]
	}
	return strings.Join(lines, "\n")
}
