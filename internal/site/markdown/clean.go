package markdown

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	voidElements   = wordSet("br col hr img input source wbr")
	inlineElements = wordSet("a abbr b bdi cite code del dfn em i img input ins kbd mark q s samp small span strong sub sup time u var wbr")
	// formatting elements are the ones that a parser opens again in every block until they are closed.
	formatting = wordSet("a b big code em font i nobr s small strike strong tt u")
	// droppedElements go with their content. Other unknown elements leave theirs.
	droppedElements = wordSet("applet audio button canvas embed frameset iframe math noembed noframes noscript object script select style svg template textarea video")

	// pageElements maps each element that a page may use to the one that is written for it.
	pageElements = func() map[string]string {
		names := map[string]string{"tt": "code", "strike": "s", "font": "span", "big": "span", "picture": "span", "source": "span"}
		for name := range wordSet("article aside center footer header main nav section") { // the layout has the landmarks
			names[name] = "div"
		}
		for name := range wordSet("blockquote br caption col colgroup dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre summary table tbody td tfoot th thead tr ul") {
			names[name] = name
		}
		for name := range inlineElements {
			names[name] = name
		}
		return names
	}()

	pageAttributes = wordSet("class dir lang title a.href col.span colgroup.span details.open img.alt img.height img.src img.width " +
		"input.checked li.value ol.reversed ol.start ol.type td.colspan td.rowspan th.colspan th.rowspan th.scope time.datetime")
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
			case fromMarkdown && pageElements[key] == "":
				tokens.NextIsNotRawText()
				typed = html.EscapeString(typed)
			case len(typed) > 2*maxURL:
				continue
			case !formatting[key]:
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
			c.doc.Title = oneLine(textOf(n))
		case droppedElements[n.Data] || n.Data == "input" && attr(n, "type") != "checkbox":
			if !slices.Contains(c.doc.Removed, n.Data) {
				c.doc.Removed = append(c.doc.Removed, n.Data)
			}
		case pageElements[n.Data] == "":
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
	n := element(pageElements[from.Data])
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
			if address := strings.TrimSpace(a.Val); pageAttributes[to.Data+"."+a.Key] && classify(address) != notAnAddress {
				if strings.HasPrefix(address, "//") {
					address = "https:" + address
				}
				setAttr(to, a.Key, address)
			}
		case !strings.Contains(a.Key, ".") && (pageAttributes[a.Key] || pageAttributes[to.Data+"."+a.Key]):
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
