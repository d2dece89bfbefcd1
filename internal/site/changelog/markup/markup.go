// Package markup rewrites reStructuredText, AsciiDoc and the boxes of documentation
// tools as Markdown, so that one reader serves them all. It covers what changelogs
// use; the rest stays as it was typed. Roles and links of reStructuredText are left
// to package outline, since Markdown files have them too.
package markup

import (
	"path"
	"regexp"
	"strings"

	"almanac/internal/site/changelog/outline"
)

// maxDepth is how deep boxes and directives may nest. Deeper ones stay as typed.
const maxDepth = 8

// line is a line of text, and its number in the source.
type line struct {
	text string
	at   int
}

var hasDirective = regexp.MustCompile(`(?m)^ *\.\. [a-z-]+::`)

// Markdown rewrites a file by the ending of its name. Lines has the source's
// number of each line of the result; it is nil if no line has moved.
func Markdown(name, text string) (markdown string, lines []int) {
	var out []line
	switch ext := strings.ToLower(path.Ext(name)); {
	case ext == ".adoc" || ext == ".asciidoc" || ext == ".asc":
		out = asciiDoc(split(text))
	case ext == ".rst" || (ext == ".txt" || ext == "") && hasDirective.MatchString(text):
		out = restructured(split(text), 0)
	case strings.Contains(text, ":::") || strings.Contains(text, "!!! ") || strings.Contains(text, "??? "):
		out = boxes(split(text), 0)
	default:
		return text, nil
	}
	var b strings.Builder
	for _, l := range out {
		b.WriteString(l.text + "\n")
		lines = append(lines, l.at)
	}
	return b.String(), lines
}

// RST rewrites a piece of reStructuredText.
func RST(text string) string {
	text, _ = Markdown(".rst", text)
	return text
}

// Boxes rewrites the boxes in a piece of Markdown.
func Boxes(text string) string {
	text, _ = Markdown(".md", text)
	return text
}

func split(text string) []line {
	var lines []line
	for text := range strings.Lines(text) {
		rest := strings.TrimLeft(text, " \t")
		indent := strings.ReplaceAll(text[:len(text)-len(rest)], "\t", "    ")
		lines = append(lines, line{indent + strings.TrimSuffix(rest, "\n"), len(lines) + 1})
	}
	return lines
}

func (l line) trimmed() string { return strings.TrimSpace(l.text) }
func (l line) blank() bool     { return l.trimmed() == "" }
func (l line) indent() int     { return outline.Indent(l.text) }

// deeper returns the lines at the start that are indented more than so far, up to the last that is not blank.
func deeper(lines []line, indent int) []line {
	end := 0
	for i, l := range lines {
		if l.blank() {
			continue
		} else if l.indent() <= indent {
			break
		}
		end = i + 1
	}
	return lines[:end]
}

// dedent returns lines less their common indent, and less the blank ones at their start.
func dedent(lines []line) (out []line) {
	least := -1
	for _, l := range lines {
		if !l.blank() && (least < 0 || l.indent() < least) {
			least = l.indent()
		}
	}
	for _, l := range lines {
		if !l.blank() {
			out = append(out, line{l.text[least:], l.at})
		} else if out != nil {
			out = append(out, line{"", l.at})
		}
	}
	return out
}

func prefixed(prefix string, lines []line) []line {
	out := make([]line, len(lines))
	for i, l := range lines {
		if out[i] = (line{prefix + l.text, l.at}); l.text == "" {
			out[i].text = strings.TrimRight(prefix, " ")
		}
	}
	return out
}

func indented(indent int, lines []line) []line { return prefixed(strings.Repeat(" ", indent), lines) }

// fenced returns a block of code.
func fenced(at int, language string, code []line) []line {
	fence := "```"
	for _, l := range code {
		if strings.HasPrefix(l.trimmed(), "```") {
			fence = "``````"
		}
	}
	if strings.ContainsAny(language, "` ") {
		language = ""
	}
	return append(append([]line{{fence + language, at}}, code...), line{fence, at})
}

// alerts gives the alert of GitHub's for each name of a box.
var alerts = map[string]string{
	"note": "NOTE", "info": "NOTE", "seealso": "NOTE", "admonition": "NOTE", "tip": "TIP", "hint": "TIP", "success": "TIP",
	"important": "IMPORTANT", "attention": "IMPORTANT", "warning": "WARNING", "warn": "WARNING", "caution": "CAUTION", "danger": "CAUTION", "error": "CAUTION",
}

// box returns an alert with a blank line on each side. A box that is none, such as a tab, leaves its title and content.
func box(at int, name, title string, content []line) []line {
	if title = strings.TrimSpace(title); title != "" && !strings.EqualFold(title, name) {
		content = append([]line{{"**" + strings.Trim(title, "*") + "**", at}, {"", at}}, content...)
	}
	for len(content) > 0 && content[len(content)-1].blank() {
		content = content[:len(content)-1]
	}
	if alert := alerts[strings.ToLower(name)]; alert != "" {
		content = prefixed("> ", append([]line{{"[!" + alert + "]", at}}, content...))
	}
	return append(append([]line{{"", at}}, content...), line{"", at})
}
