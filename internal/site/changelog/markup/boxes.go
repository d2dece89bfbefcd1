package markup

import (
	"regexp"
	"strings"

	"almanac/internal/site/changelog/outline"
)

var (
	colonBox = regexp.MustCompile(`^:{3,} *\{?([A-Za-z][\w-]*)\}?(?:\[(.*)\]|\{.*\}| +(.*))?$`) // Docusaurus, VitePress, MyST
	bangBox  = regexp.MustCompile(`^(?:!!!|\?\?\?\+?) +([a-z]+)(?: +"(.*)")?$`)                 // MkDocs
)

// boxes rewrites ":::warning[Title]" and `!!! warning "Title"` as alerts.
func boxes(lines []line, depth int) (out []line) {
	var code outline.Code
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		text := l.trimmed()
		if code.Step(l.text) || depth == maxDepth || len(text) < 4 || !strings.ContainsAny(text[:1], ":!?") {
			out = append(out, l)
			continue
		}
		var name, title string
		var content []line
		if m := colonBox.FindStringSubmatch(text); m != nil {
			size, closed := colonBoxSize(lines[i+1:])
			name, title, content = m[1], m[2]+m[3], lines[i+1:i+1+size]
			if i += size; closed {
				i++
			}
		} else if m := bangBox.FindStringSubmatch(text); m != nil {
			name, title, content = m[1], m[2], deeper(lines[i+1:], l.indent())
			i += len(content)
		} else {
			out = append(out, l)
			continue
		}
		out = append(out, indented(l.indent(), box(l.at, name, title, boxes(dedent(content), depth+1)))...)
	}
	return out
}

// colonBoxSize returns how many lines a box holds. One that is never closed ends at
// a heading with a number, which may be the next release's.
func colonBoxSize(lines []line) (size int, closed bool) {
	var code outline.Code
	open := 1
	for i, l := range lines {
		switch text := l.trimmed(); {
		case code.Step(l.text):
		case strings.HasPrefix(text, ":::") && strings.Trim(text, ":") == "":
			if open--; open == 0 {
				return i, true
			}
		case strings.HasPrefix(text, ":::"):
			open++
		case (strings.HasPrefix(l.text, "# ") || strings.HasPrefix(l.text, "## ")) && strings.ContainsAny(text, "0123456789"):
			return i, false
		}
	}
	return len(lines), false
}
