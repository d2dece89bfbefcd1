package apidocs

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"almanac/internal/site/markdown"
	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// Python-Markdown takes a backslash before only some marks, so the others are character references.
// Hugo would make typography of quotes, dots and the dashes of a flag.
var escaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "{", "&#123;", "}", "&#125;", "|", "&#124;", "~", "&#126;", "$", "&#36;", "\x00", "\uFFFD",
	"--", `\-\-`, "...", `\.\.\.`, `"`, "&quot;", "'", "&#39;")

var (
	space = regexp.MustCompile(`\s+`)
	// blockStart is a line that would be read as a heading, a list, a rule, an admonition or MDX's JavaScript.
	blockStart  = regexp.MustCompile(`^(?:[-#+=:!?/]|\d+[.)](?: |$)|import |export )`)
	bareAddress = regexp.MustCompile(`(?i)(?:https?://|www\.)[^ {]*`)
	backticks   = regexp.MustCompile("`+")
)

// escape returns Markdown that shows a text as it is, on one line.
func escape(text string) string { return guard(escapeWithin(strings.TrimSpace(text))) }

// escapeWithin writes an address as code, since Docusaurus fails on a bare one that it cannot parse.
func escapeWithin(text string) string {
	text = space.ReplaceAllString(text, " ")
	var out strings.Builder
	done := 0
	for _, at := range bareAddress.FindAllStringIndex(text, -1) {
		out.WriteString(escaper.Replace(text[done:at[0]]) + code(text[at[0]:at[1]]))
		done = at[1]
	}
	return out.String() + escaper.Replace(text[done:])
}

func guard(line string) string {
	if blockStart.MatchString(line) {
		return "&#" + strconv.Itoa(int(line[0])) + ";" + line[1:]
	}
	return line
}

// hasShortcode reports whether Hugo would run something in a text, as it does even in code.
func hasShortcode(text string) bool {
	return strings.Contains(text, "{{<") || strings.Contains(text, "{{%")
}

// fence returns more backticks than a text has in a row.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func code(text string) string {
	text = strings.TrimSpace(space.ReplaceAllString(text, " "))
	if text == "" || hasShortcode(text) {
		return escape(text)
	}
	marks, pad := fence(text, 1), xstrings.When(strings.Contains(text, "`") || strings.HasSuffix(text, `\`), " ")
	return marks + pad + text + pad + marks
}

func fenced(text, language string) string {
	if hasShortcode(text) {
		return strings.Join(xslices.Map(strings.Split(text, "\n"), code), "  \n")
	}
	marks := fence(text, 3)
	return marks + language + "\n" + text + "\n" + marks
}

func oneLine(description string) string { return escape(markdown.Plain(description)) }

// portable spells a description again, as the site reads it, in the Markdown that all generators share.
func portable(description string) string {
	root, err := html.Parse(strings.NewReader(markdown.Render(description, markdown.Options{Description: true})))
	if err != nil {
		return escape(description)
	}
	return blocks(root, false)
}

// blocks spells what is in an element. Python-Markdown has no fences within a list or a quote.
func blocks(parent *html.Node, within bool) string {
	var parts []string
	var run strings.Builder
	add := func(block string) {
		for _, text := range []string{guard(strings.TrimSpace(run.String())), block} {
			if text != "" {
				parts = append(parts, text)
			}
		}
		run.Reset()
	}
	for n := range parent.ChildNodes() {
		switch tag(n) {
		case "html", "head", "body", "p", "div", "details", "summary":
			add(blocks(n, within))
		case "pre":
			if within {
				add(strings.Join(xslices.Map(strings.Split(textOf(n), "\n"), code), "  \n"))
			} else {
				add(fenced(textOf(n), ""))
			}
		case "blockquote":
			add("> " + strings.ReplaceAll(blocks(n, true), "\n", "\n> "))
		case "ul", "ol":
			add(list(n))
		case "table":
			add(table(n))
		case "br", "hr":
			add("")
		default:
			run.WriteString(inline(n))
		}
	}
	add("")
	return strings.Join(parts, "\n\n")
}

func list(n *html.Node) string {
	var out strings.Builder
	number, _ := strconv.Atoi(cmp.Or(attribute(n, "start"), "1"))
	for item := range n.ChildNodes() {
		if tag(item) != "li" {
			continue
		}
		bullet := cmp.Or(xstrings.When(n.Data == "ol", strconv.Itoa(number)+"."), "-")
		bullet += strings.Repeat(" ", max(1, 4-len(bullet))) // Python-Markdown nests by four
		text := strings.ReplaceAll(blocks(item, true), "\n", "\n"+strings.Repeat(" ", len(bullet)))
		out.WriteString(bullet + text + "\n" + xstrings.When(strings.Contains(text, "\n"), "\n"))
		number++
	}
	return strings.TrimSpace(out.String())
}

func table(n *html.Node) string {
	var rows []string
	for row := range n.Descendants() {
		if tag(row) != "tr" {
			continue
		}
		var cells []string
		for cell := range row.ChildNodes() {
			// A bar is left only in code, where it would end the cell.
			if text := inline(cell); strings.Contains(text, "|") {
				cells = append(cells, escape(textOf(cell)))
			} else if tag(cell) != "" {
				cells = append(cells, text)
			}
		}
		if rows = append(rows, "| "+strings.Join(cells, " | ")+" |"); len(rows) == 1 {
			rows = append(rows, "|"+strings.Repeat("---|", len(cells)))
		}
	}
	return strings.Join(rows, "\n")
}

var urlEscaper = strings.NewReplacer("(", "%28", ")", "%29", "{", "%7B", "}", "%7D", "<", "%3C", ">", "%3E", " ", "%20", `"`, "%22", "|", "%7C", "`", "%60", `\`, "%5C")

func inline(n *html.Node) string {
	switch tag(n) {
	case "":
		if before, ok := strings.CutSuffix(n.Data, "!"); ok && n.NextSibling != nil {
			return escapeWithin(before) + `\!` // or a link after it would be an image
		}
		return escapeWithin(n.Data)
	case "code":
		return code(textOf(n))
	case "br":
		return " "
	}
	var inner strings.Builder
	for child := range n.ChildNodes() {
		inner.WriteString(inline(child))
	}
	text := inner.String()
	if text == "" || text != strings.TrimSpace(text) {
		return text
	}
	switch n.Data {
	case "em", "i":
		return "*" + text + "*"
	case "strong", "b":
		return "**" + text + "**"
	case "a":
		// Docusaurus fails on an address that it cannot parse.
		address := urlEscaper.Replace(attribute(n, "href"))
		if u, err := url.Parse(address); err == nil && (u.Host != "" || u.Opaque != "") {
			if label := textOf(n); bareAddress.MatchString(label) {
				text = escaper.Replace(label)
			}
			return "[" + text + "](" + address + ")"
		}
	}
	return text
}

func tag(n *html.Node) string { return xstrings.When(n.Type == html.ElementNode, n.Data) }

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for d := range n.Descendants() {
		text.WriteString(xstrings.When(d.Type == html.TextNode, d.Data))
	}
	return text.String()
}
