package changelog

import (
	"strings"

	"almanac/internal/site/changelog/outline"
)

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
