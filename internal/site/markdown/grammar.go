package markdown

import (
	"strings"

	"golang.org/x/net/html"

	"almanac/internal/site/ascii"
)

// linkGrammar gives each production in the page's <pre class="ebnf"> blocks its
// name as an anchor, and links its uses to it. Go's specification relies on those anchors.
func (d *Document) linkGrammar(ids map[string]bool) {
	var blocks []*html.Node
	for n := range d.body.Descendants() {
		if is(n, "pre") && attr(n, "class") == "ebnf" && n.FirstChild != nil && n.FirstChild == n.LastChild && n.FirstChild.Type == html.TextNode {
			blocks = append(blocks, n)
		}
	}
	defined := map[string]bool{}
	var uses []*html.Node
	for _, pre := range blocks {
		text := strings.TrimRight(pre.FirstChild.Data, "\n")
		pre.RemoveChild(pre.FirstChild)
		for text != "" {
			token, kind := grammarToken(text)
			text = text[len(token):]
			if kind == "" {
				pre.AppendChild(textNode(token))
				continue
			}
			span := element("span")
			span.AppendChild(textNode(token))
			pre.AppendChild(span)
			switch {
			case kind != "name":
				addClass(span, kind)
			case !strings.HasPrefix(strings.TrimLeft(text, " \t"), "="):
				uses = append(uses, span)
			default:
				if defined[token] = true; !ids[token] {
					ids[token] = true
					setAttr(span, "id", token)
				}
			}
		}
	}
	for _, use := range uses {
		if name := use.FirstChild.Data; defined[name] {
			use.Data = "a"
			setAttr(use, "href", "#"+name)
		}
	}
}

// grammarToken returns the first token of EBNF text, and "name", its class, or "" for anything else.
func grammarToken(text string) (token, kind string) {
	for _, t := range [...][3]string{{`"`, `"`, "s"}, {"`", "`", "s"}, {"/*", "*/", "c"}} {
		if rest, ok := strings.CutPrefix(text, t[0]); ok {
			_, after, _ := strings.Cut(rest, t[1])
			return text[:len(text)-len(after)], t[2]
		}
	}
	n := 1
	if ascii.IsLetter(text[0]) {
		for n < len(text) && (ascii.IsAlnum(text[n]) || text[n] == '_') {
			n++
		}
		return text[:n], "name"
	}
	for n < len(text) && !ascii.IsLetter(text[n]) && strings.IndexByte("\"`/", text[n]) < 0 {
		n++
	}
	return text[:n], ""
}
