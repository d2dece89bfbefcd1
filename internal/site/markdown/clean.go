package markdown

import (
	"strings"

	"golang.org/x/net/html"

	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// maxReopened bounds the elements that an HTML parser would add for formatting tags that are left open.
const maxReopened = 500_000

// screen readies markup for the HTML parser, and reports false if it would be too
// costly. In Markdown, a tag that a page may not use is shown as typed.
func screen(markup string, fromMarkdown bool) (string, bool) {
	var b strings.Builder
	open, unclosed, reopened := map[string]int{}, 0, 0
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		typed := string(tokens.Raw())
		if kind == html.StartTagToken || kind == html.EndTagToken || kind == html.SelfClosingTagToken {
			name, _ := tokens.TagName()
			switch key := string(name); {
			case fromMarkdown && elements[key].as == "":
				tokens.NextIsNotRawText()
				typed = html.EscapeString(typed)
			case len(typed) > 2*maxURL:
				continue
			case !elements[key].formatting && key != "nobr":
				reopened += unclosed
			case kind != html.EndTagToken:
				open[key]++
				unclosed++
			case open[key] > 0:
				open[key]--
				unclosed--
			}
		}
		b.WriteString(typed)
	}
	return b.String(), reopened <= maxReopened
}

// cleaner copies what is allowed of a parsed tree.
type cleaner struct {
	doc      *Document
	autolink bool
	ids      map[string]bool
	inLink   bool
	inCode   bool
}

func (c *cleaner) children(from, to *html.Node) {
	for n := range from.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			c.text(n.Data, to)
		case n.Type != html.ElementNode:
		case n.Data == "title":
			c.doc.Title = xstrings.OneLine(textOf(n))
		case xstrings.Among(n.Data, droppedElements) || n.Data == "input" && attr(n, "type") != "checkbox":
			c.doc.Removed = xslices.AppendNew(c.doc.Removed, n.Data)
		case elements[n.Data].as == "":
			c.children(n, to)
		default:
			c.element(n, to)
		}
	}
}

func (c *cleaner) text(s string, to *html.Node) {
	for c.autolink && !c.inLink && !c.inCode {
		start, end := findURL(s)
		if start == end {
			break
		}
		link := element("a")
		setAttr(link, "href", withScheme(s[start:end]))
		link.AppendChild(textNode(s[start:end]))
		to.AppendChild(textNode(s[:start]))
		to.AppendChild(link)
		s = s[end:]
	}
	to.AppendChild(textNode(s))
}

func (c *cleaner) element(from, parent *html.Node) {
	n := element(elements[from.Data].as)
	switch {
	case n.Data == "li" && !is(parent, "ul") && !is(parent, "ol"), (n.Data == "dd" || n.Data == "dt") && !is(parent, "dl"):
		n.Data = "div" // in a browser it would close elements around it
	case n.Data == "a" && c.inLink:
		n.Data = "span"
	}
	c.attributes(from, n)
	parent.AppendChild(n)
	inLink, inCode := c.inLink, c.inCode
	c.inLink, c.inCode = inLink || n.Data == "a", inCode || n.Data == "code" || n.Data == "pre"
	c.children(from, n)
	c.inLink, c.inCode = inLink, inCode

	switch n.Data {
	case "blockquote":
		markAlert(n)
	case "th":
		if firstContent(n) == nil { // an empty cell heads nothing
			n.Data = "td"
		}
	case "li":
		if first := firstContent(n); is(first, "input") || is(first, "p") && is(first.FirstChild, "input") {
			addClass(n, "task")
		}
	}
}

func (c *cleaner) attributes(from, to *html.Node) {
	for _, a := range from.Attr {
		switch {
		case a.Key == "id" || a.Key == "name" && from.Data == "a":
			c.anchor(to, a.Val)
		case a.Key == "href" || a.Key == "src":
			if address := strings.TrimSpace(a.Val); xstrings.Among(a.Key, elements[to.Data].attributes) && classify(address) != notAnAddress {
				if strings.HasPrefix(address, "//") {
					address = "https:" + address
				}
				setAttr(to, a.Key, address)
			}
		case xstrings.Among(a.Key, commonAttributes) || xstrings.Among(a.Key, elements[to.Data].attributes):
			setAttr(to, a.Key, a.Val)
		}
	}
	if align := attr(from, "align"); align == "center" || align == "right" {
		addClass(to, "align-"+align)
	}
}

// anchor gives an element an id, unless another has it.
func (c *cleaner) anchor(n *html.Node, id string) {
	if id != "" && !c.ids[id] && attr(n, "id") == "" {
		c.ids[id] = true
		setAttr(n, "id", id)
	}
}

func addClass(n *html.Node, class string) {
	setAttr(n, "class", strings.TrimSpace(attr(n, "class")+" "+class))
}

// markAlert turns a quote that starts with a line such as "[!NOTE]" into an alert.
func markAlert(quote *html.Node) {
	p := firstContent(quote)
	if !is(p, "p") || p.FirstChild == nil || p.FirstChild.Type != html.TextNode {
		return
	}
	marker, rest, _ := strings.Cut(p.FirstChild.Data, "\n")
	title := alertTitle(marker)
	if title == "" {
		return
	}
	heading := element("p")
	addClass(heading, "alert-title")
	heading.AppendChild(textNode(title))
	quote.Data = "div"
	addClass(quote, "alert alert-"+strings.ToLower(title))
	quote.InsertBefore(heading, p)
	if p.FirstChild.Data = rest; is(firstContent(p), "br") {
		p.RemoveChild(firstContent(p))
	}
	if firstContent(p) == nil {
		quote.RemoveChild(p)
	}
}
