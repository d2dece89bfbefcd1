package markup

import (
	"regexp"
	"slices"
	"strings"
)

var (
	adocHeading   = regexp.MustCompile(`^(={1,6}) +(.*)$`)
	adocItem      = regexp.MustCompile(`^(\*{1,5}|-|\.{1,5}) +(.*)$`)
	adocTerm      = regexp.MustCompile(`^(\S.{0,80}?):{2,4}(?: +(.*))?$`)
	adocAttribute = regexp.MustCompile(`^:(!?[\w-]+!?): *(.*)$`)
	adocStyle     = regexp.MustCompile(`^\[([^\]]*|\[[^\]]*\])\]$`)
	adocAlert     = regexp.MustCompile(`^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): +(.*)$`)
	adocMacro     = regexp.MustCompile(`^(ifn?def|ifeval|endif|toc|include|image)::(\S*)\[.*\]$`)
	adocDelimiter = regexp.MustCompile(`^(?:-{4,}|\.{4,}|={4,}|\*{4,}|_{4,}|/{4,}|\+{4,}|--|\|={3,}|` + "```.*" + `)$`)

	adocReference = regexp.MustCompile(`\{[\w-]+\}`)
	adocInline    = regexp.MustCompile("`[^`]*`" + // code, which stays
		`|(link:[^\s\[]+|https?://[^\s\[]+|xref:[^\s\[]+|\{[\w-]+\}[^\s\[]*)\[([^\]]*)\]|<<([^,>]+)(?:, *([^>]+))?>>|\B\*+([^*\s](?:[^*]*[^*\s])?)\*+\B`)
)

// maxAttribute is the longest value that an attribute's references repeat.
const maxAttribute = 300

// adoc is the state of rewriting one AsciiDoc text.
type adoc struct{ attributes map[string]string }

func asciiDoc(lines []line) []line { return (&adoc{map[string]string{}}).blocks(lines, 0) }

func (a *adoc) blocks(lines []line, depth int) (out []line) {
	style := "" // of the next block: "source,go" or "WARNING"
	inList := 0 // the indent of the text of the list's last item
	indent := 0 // of the block being written, which is that where it belongs to the item
	marks := []string{}
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		text := l.trimmed()
		add := func(lines ...line) { out, style = append(out, indented(indent, lines)...), "" }
		match := func(form *regexp.Regexp) []string { return form.FindStringSubmatch(text) }
		if text == "" {
			out, indent = append(out, l), 0
		} else if text == "+" {
			out, indent = append(out, line{"", l.at}), inList
		} else if match(adocDelimiter) != nil && depth < maxDepth {
			size := slices.IndexFunc(lines[i+1:], func(l line) bool { return l.trimmed() == text || text[0] == '`' && l.trimmed() == "```" })
			if size < 0 {
				size = len(lines) - i - 1
			}
			add(a.delimited(l, style, lines[i+1:i+1+size], depth)...)
			i += size + 1
		} else if m := match(adocAttribute); m != nil {
			if value := a.expand(m[2]); len(value) <= maxAttribute {
				a.attributes["{"+m[1]+"}"] = value
			}
		} else if m := match(adocStyle); m != nil {
			style = m[1]
		} else if m := match(adocMacro); m != nil || strings.HasPrefix(text, "//") {
			if m != nil && (m[1] == "include" || m[1] == "image") {
				add(line{"See `" + m[2] + "`.", l.at})
			}
		} else if m := match(adocHeading); m != nil {
			indent, marks = 0, nil
			add(line{strings.Repeat("#", len(m[1])) + " " + a.inline(m[2]), l.at})
		} else if m := match(adocItem); m != nil {
			level := slices.Index(marks, m[1])
			if level < 0 {
				level = len(marks)
			}
			marks, indent = append(marks[:level], m[1]), 2*level
			add(line{"- " + a.inline(m[2]), l.at})
			inList, indent = indent+2, indent+2
		} else if m := match(adocAlert); m != nil || alerts[strings.ToLower(style)] != "" {
			if m != nil {
				style, text = m[1], m[2]
			}
			content := []line{{a.inline(text), l.at}}
			for ; i+1 < len(lines) && !lines[i+1].blank(); i++ {
				content = append(content, line{a.inline(lines[i+1].trimmed()), lines[i+1].at})
			}
			add(box(l.at, style, "", content)...)
		} else if m := match(adocTerm); m != nil && m[2] == "" {
			indent, marks = 0, nil
			add(line{"###### " + a.inline(m[1]), l.at})
		} else if m != nil {
			add(line{"- **" + a.inline(m[1]) + ":** " + a.inline(m[2]), l.at})
		} else if title, ok := strings.CutPrefix(text, "."); ok && title != "" && title[0] != '.' && (i == 0 || lines[i-1].blank() || style != "") {
			out = append(out, indented(indent, []line{{"**" + a.inline(title) + "**", l.at}, {"", l.at}})...)
		} else {
			if indent == 0 {
				marks = nil
			}
			add(line{a.inline(strings.TrimSuffix(text, " +")), l.at})
		}
	}
	return out
}

// delimited rewrites a block between two lines such as "----".
func (a *adoc) delimited(open line, style string, content []line, depth int) []line {
	name, language, _ := strings.Cut(style, ",")
	language, _, _ = strings.Cut(language, ",")
	switch mark := open.trimmed(); {
	case mark[0] == '/':
		return nil
	case mark[0] == '`':
		return fenced(open.at, strings.TrimLeft(mark, "`"), content)
	case mark[0] == '|':
		return a.table(content)
	case mark[0] == '.' || mark[0] == '-' && len(mark) > 2:
		return fenced(open.at, strings.Trim(language, ` "`), content)
	}
	return box(open.at, name, "", a.blocks(content, depth+1))
}

// table rewrites a table, whose first line says how many columns it has.
func (a *adoc) table(content []line) (out []line) {
	var texts []string
	columns, at := 0, 0
	for _, l := range content {
		if texts = append(texts, a.inline(l.trimmed())); columns == 0 {
			columns, at = strings.Count(l.text, "|"), l.at
		}
	}
	cells := strings.Split(strings.Join(texts, " "), "|")[1:]
	for row := range slices.Chunk(cells, max(columns, 1)) {
		if out = append(out, line{"|" + strings.Join(row, "|") + "|", at}); len(out) == 1 {
			out = append(out, line{strings.Repeat("|-", columns) + "|", at})
		}
	}
	return box(at, "", "", out)
}

func (a *adoc) expand(text string) string {
	return adocReference.ReplaceAllStringFunc(text, func(name string) string {
		if value, ok := a.attributes[name]; ok {
			return value
		}
		return name
	})
}

// inline rewrites links, cross-references and bold text.
func (a *adoc) inline(text string) string {
	return adocInline.ReplaceAllStringFunc(a.expand(text), func(found string) string {
		m := adocInline.FindStringSubmatch(found)
		target, words := strings.TrimPrefix(m[1], "link:"), strings.TrimSuffix(m[2], "^")
		switch {
		case found[0] == '`':
			return strings.Replace(strings.Replace(found, "`+", "`", 1), "+`", "`", 1)
		case m[5] != "":
			return "**" + m[5] + "**"
		case m[4] != "":
			return m[4]
		case m[3] != "":
			return m[3]
		case words == "":
			return strings.TrimPrefix(target, "xref:")
		case strings.HasPrefix(target, "xref:") || strings.HasPrefix(target, "{"):
			return words // Its target is in a file that is not at hand.
		}
		return "[" + words + "](" + target + ")"
	})
}
