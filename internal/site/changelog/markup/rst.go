package markup

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/changelog/outline"
)

var (
	directive = regexp.MustCompile(`^\.\. +([\w:-]+?):: *(.*)$`)
	option    = regexp.MustCompile(`^:[\w -]+:(?: |$)`)
	itemMark  = regexp.MustCompile(`^ *(?:[-*+]|\d+\.) +`)
)

// unseen are the directives that show nothing of their own.
var unseen = strings.Fields("currentmodule py:currentmodule module py:module highlight contents toctree index meta default-role role sectnum tabularcolumns")

var versionNotes = map[string]string{"versionadded": "Added in", "versionchanged": "Changed in", "deprecated": "Deprecated since", "versionremoved": "Removed in"}

// restructured rewrites the directives, comments and literal blocks of reStructuredText.
func restructured(lines []line, depth int) (out []line) {
	var code outline.Code
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		text := l.trimmed()
		// "~~~" underlines a heading here, so only backticks make a fence.
		if (code.Open.Mark != "" || strings.HasPrefix(text, "```")) && code.Step(l.text) || depth == maxDepth {
			out = append(out, l)
			continue
		}
		switch {
		case strings.HasPrefix(text, ".. _"):
			if name, url, ok := strings.Cut(text[len(".. _"):], ": "); ok {
				out = append(out, line{"", l.at}, line{l.text[:l.indent()] + "[" + strings.Trim(name, "`") + "]: " + strings.TrimSpace(url), l.at})
			}
		case strings.HasPrefix(text, ".. ["): // a footnote
			out = append(out, line{strings.Replace(l.text, ".. ", `\`, 1), l.at})
		case strings.HasPrefix(text, ".. ") || text == "..":
			body := deeper(lines[i+1:], l.indent())
			if i += len(body); directive.MatchString(text) {
				out = append(out, indented(l.indent(), rewriteDirective(l, body, depth))...)
			}
		case strings.HasSuffix(text, "::") && (len(text) == 2 || strings.Trim(text, ":") != "") && i+1 < len(lines) && lines[i+1].blank():
			indent := max(l.indent(), len(itemMark.FindString(l.text)))
			body := deeper(lines[i+1:], indent)
			l.text = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(l.text, " "), ":"), " :")
			if i += len(body); text != "::" {
				out = append(out, l, line{"", l.at})
			}
			if len(body) > 0 {
				out = append(out, indented(indent, fenced(l.at, "", dedent(body)))...)
			}
		default:
			out = append(out, l)
		}
	}
	return out
}

func rewriteDirective(l line, body []line, depth int) []line {
	m := directive.FindStringSubmatch(l.trimmed())
	name, argument := strings.ToLower(m[1]), m[2]
	for len(body) > 0 && option.MatchString(body[0].trimmed()) {
		body = body[1:]
	}
	joined := len(body) > 0 && !body[0].blank() // the body goes on with the argument's paragraph
	body = dedent(body)
	// What stands after most directives' names is the start of their text.
	text := func(first string) []line {
		switch {
		case first == "":
			return restructured(body, depth+1)
		case joined:
			return restructured(append([]line{{first, l.at}}, body...), depth+1)
		}
		return restructured(append([]line{{first, l.at}, {"", l.at}}, body...), depth+1)
	}
	switch {
	case slices.Contains(unseen, name):
		return nil
	case name == "code-block" || name == "code" || name == "sourcecode":
		return fenced(l.at, argument, body)
	case name == "parsed-literal" || name == "doctest" || name == "testcode" || name == "math" || strings.HasSuffix(name, "table"):
		return fenced(l.at, "", body)
	case name == "image" || name == "figure":
		return text("![](" + argument + ")")
	case name == "include" || name == "literalinclude":
		return text("See `" + argument + "`.")
	case name == "only" || name == "container" || name == "rst-class" || name == "raw":
		return text("")
	case versionNotes[name] != "":
		number, rest, _ := strings.Cut(argument, " ")
		return text("*" + versionNotes[name] + " " + number + ":* " + rest)
	case name == "admonition" || alerts[name] == "":
		return box(l.at, name, argument, text(""))
	}
	return box(l.at, name, "", text(argument))
}
