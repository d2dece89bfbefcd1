package markdown

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// PageOptions say how to write a document.
type PageOptions struct {
	Base  string                   // the site's sub-path, such as "/k8s"; empty at the root
	Links func(text string) []Link // finds the cross-links in a paragraph, whose code is in backticks; may be nil
	Taken []string                 // the ids that the page around it uses; the document's own get a suffix
}

// HTML writes the document. It is safe for concurrent use.
func (d *Document) HTML(opts PageOptions) string {
	w := pageWriter{doc: d, opts: opts, spans: map[*html.Node][]Link{}}
	if opts.Links != nil {
		w.gather(d.body)
		w.findLinks()
	}
	w.children(d.body)
	return string(w.out)
}

// ID returns what an anchor of a document is called on a page.
func (o PageOptions) ID(anchor string) string {
	if slices.Contains(o.Taken, anchor) {
		return anchor + "~"
	}
	return anchor
}

type pageWriter struct {
	renderer
	doc   *Document
	opts  PageOptions
	spans map[*html.Node][]Link // the cross-links in each text node

	text   []byte // of the paragraph being gathered
	pieces []piece
}

// piece is a text node, and where it starts in its paragraph.
type piece struct {
	node  *html.Node
	start int
}

// gather joins the text of each paragraph, so that a name is found with the words around it.
func (w *pageWriter) gather(parent *html.Node) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			w.pieces = append(w.pieces, piece{n, len(w.text)})
			w.text = append(w.text, n.Data...)
		case n.Data == "a" && attr(n, "href") != "":
			w.text = append(w.text, textOf(n)...)
		case n.Data == "code":
			w.text = append(w.text, '`')
			w.gather(n)
			w.text = append(w.text, '`')
		case elements[n.Data].inline && n.Data != "br":
			w.gather(n)
		default:
			w.findLinks()
			if n.Data != "pre" && n.Data != "summary" && headingLevel(n) == 0 {
				w.gather(n)
				w.findLinks()
			}
		}
	}
}

func (w *pageWriter) findLinks() {
	var links []Link
	if strings.TrimSpace(string(w.text)) != "" {
		links = w.opts.Links(string(w.text))
	}
	for _, p := range w.pieces {
		for len(links) > 0 && links[0].End <= p.start {
			links = links[1:]
		}
		for _, link := range links {
			if link.Start >= p.start+len(p.node.Data) {
				break
			}
			w.spans[p.node] = append(w.spans[p.node], Link{link.Start - p.start, link.End - p.start, link.URL})
		}
	}
	w.text, w.pieces = w.text[:0], w.pieces[:0]
}

func (w *pageWriter) children(parent *html.Node) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			w.src, w.links = n.Data, w.spans[n]
			w.crossLinked(0, len(n.Data), false)
		case n.Data == "a":
			w.link(n)
		case n.Data == "img":
			w.image(n)
		case n.Data == "pre":
			w.pre(n)
		case n.Data == "input":
			w.raw(checkbox(slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "checked" })))
		default:
			w.element(n)
		}
	}
}

// startTag writes a start tag up to its ">", less the address, which the caller knows how to write.
func (w *pageWriter) startTag(name string, n *html.Node) {
	w.raw("<", name)
	for _, a := range n.Attr {
		if a.Key == "id" {
			w.attribute("id", w.opts.ID(a.Val))
		} else if a.Key != "href" && a.Key != "src" {
			w.attribute(a.Key, a.Val)
		}
	}
}

func (w *pageWriter) element(n *html.Node) {
	w.startTag(n.Data, n)
	if n.Data == "table" {
		w.attribute("tabindex", "0")
	}
	if w.raw(">"); elements[n.Data].void {
		return
	}
	w.children(n)
	if headingLevel(n) > 0 && !w.inLink {
		w.raw(`<a class="permalink"`)
		w.attribute("href", "#"+url.PathEscape(w.opts.ID(attr(n, "id"))))
		w.raw(` aria-label="Link to this section">#</a>`)
	}
	w.raw("</", n.Data, ">")
}

func (w *pageWriter) address(address string) string {
	switch {
	case classify(address) == notAnAddress:
		return ""
	case address[0] == '#':
		return "#" + w.opts.ID(address[1:])
	case address[0] == '/':
		return w.opts.Base + "/" + strings.TrimLeft(address, "/")
	}
	return address
}

func (w *pageWriter) link(n *html.Node) {
	href, name := w.address(attr(n, "href")), "a"
	if href == "" || textOf(n) == "" && !hasImage(n) { // only an anchor, if anything
		href, name = "", "span"
	}
	w.startTag(name, n)
	if href != "" {
		w.attribute("href", href)
	}
	if attr(n, "class") == "footnote-backref" {
		w.attribute("aria-label", "Back to the text")
	}
	w.raw(">")
	w.inLink = href != ""
	w.children(n)
	w.inLink = false
	w.raw("</", name, ">")
}

func hasImage(n *html.Node) bool {
	for c := range n.Descendants() {
		if is(c, "img") {
			return true
		}
	}
	return false
}

// image writes one from another host as a link, so that no request leaves the site.
func (w *pageWriter) image(n *html.Node) {
	src, alt := w.address(attr(n, "src")), attr(n, "alt")
	switch {
	case classify(src) == relative && src[0] != '#':
		w.raw("<img")
		w.attribute("src", src)
		if w.inLink {
			alt = cmp.Or(alt, "Image")
		}
		w.attribute("alt", alt)
		for _, key := range [...]string{"id", "class", "title", "width", "height"} {
			if value := attr(n, key); value != "" {
				w.attribute(key, value)
			}
		}
		w.raw(` loading="lazy">`)
	case classify(src) == absolute && !w.inLink:
		w.openLink(src, "")
		w.literal(cmp.Or(alt, src))
		w.raw("</a>")
	default:
		w.literal(cmp.Or(alt, src))
	}
}

// pre highlights a block, unless it has markup of its own, which is then kept.
func (w *pageWriter) pre(n *html.Node) {
	if id := attr(n, "id"); id != "" {
		w.raw("<div")
		w.attribute("id", w.opts.ID(id))
		w.raw("></div>")
	}
	code := n
	if is(n.FirstChild, "code") && n.FirstChild == n.LastChild && attr(n.FirstChild, "id") == "" {
		code = n.FirstChild
	}
	for c := range code.ChildNodes() {
		if c.Type != html.TextNode {
			w.raw(`<pre class="chroma" tabindex="0"><code>`)
			w.children(code)
			w.raw("</code></pre>")
			return
		}
	}
	language := cmp.Or(attr(code, "class"), attr(n, "class"), attr(n, "lang"), w.doc.language)
	if _, named, ok := strings.Cut(language, "language-"); ok {
		language = named
	}
	w.highlight(textOf(code), strings.TrimPrefix(language, "lang-"))
}
