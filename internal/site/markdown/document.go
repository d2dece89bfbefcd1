package markdown

import (
	"bytes"
	"fmt"
	"iter"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"

	"almanac/internal/site/ascii"
)

// Document is the content of a written page. Markdown and HTML both become a tree
// that is reduced to known elements and attributes, and only that tree is written.
type Document struct {
	Title    string    // of the level-1 heading that it opened with, which the content no longer has
	Sections []Section // the text, cut at its headings
	Removed  []string  // the names of the elements that were left out, such as "script"
	Limit    string    // the limit that it exceeds, for which it is plain text; or empty
	Line     int       // where it does

	body     *html.Node
	language string // of code blocks that name none
}

// Section is a heading and the plain text under it.
type Section struct {
	Level         int // 2 to 6, or 0 for what precedes the first heading
	Anchor, Title string
	Text          string
}

// ParseMarkdown reads a page in GFM, with alerts and footnotes. Title is the one that its header states, if any.
func ParseMarkdown(source, title string) *Document {
	what, line := check(source, maxPage)
	if what == "" && strings.Count(source, "[^") > maxMarks {
		what, line = fmt.Sprintf("there are more than %d footnote marks", maxMarks), 1
	}
	var markup bytes.Buffer
	if what != "" || pageMarkdown().Convert([]byte(source), &markup) != nil {
		return plainDocument(source, what, line)
	}
	return newDocument(source, markup.String(), title, true)
}

// ParseHTML reads an HTML fragment or file. Its <pre> blocks that name no language are in the given one.
func ParseHTML(source, title, language string) *Document {
	if len(source) > maxPage {
		return plainDocument(source, fmt.Sprintf("the text is longer than %d KB", maxPage>>10), 1)
	}
	d := newDocument(source, source, title, false)
	d.language = language
	return d
}

func newDocument(source, markup, title string, fromMarkdown bool) *Document {
	markup, ok := screen(markup, fromMarkdown)
	var root *html.Node
	if ok {
		root, _ = html.Parse(strings.NewReader(markup))
	}
	if root == nil {
		return plainDocument(source, "HTML elements are nested too deeply or left open too often", 1)
	}
	d := &Document{body: element("div")}
	c := cleaner{doc: d, autolink: fromMarkdown, ids: map[string]bool{}}
	c.children(root, d.body)
	d.outline(c.ids, title)
	d.linkGrammar(c.ids)
	return d
}

func plainDocument(source, limit string, line int) *Document {
	d := &Document{Limit: limit, Line: line, body: element("div")}
	d.body.AppendChild(element("pre"))
	d.body.FirstChild.AppendChild(textNode(source))
	d.outline(nil, "")
	return d
}

var pageMarkdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blockParsers(realHTMLBlock{parser.NewHTMLBlockParser()})...),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(parser.NewLinkParser(), 200),
				util.Prioritized(realHTMLInline{}, 300),
				util.Prioritized(literalParser{}, 400),
				util.Prioritized(parser.NewEmphasisParser(), 500),
			),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(extension.Strikethrough, extension.TaskList, extension.Footnote,
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithRendererOptions(goldhtml.WithUnsafe()), // the cleaner comes after
	)
})

// realHTMLBlock and realHTMLInline leave a <placeholder> to be text.
type (
	realHTMLBlock  struct{ parser.BlockParser }
	realHTMLInline struct{}
)

func (p realHTMLBlock) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if !atRealHTML(reader, pc) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func (realHTMLInline) Trigger() []byte { return []byte{'<'} }

func (realHTMLInline) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if n := 1 + bytes.IndexAny(line[1:min(len(line), maxTag)], "<> "); n > 1 && line[n] == '>' {
		if t := readTag(string(line[:n+1])); t != nil && t.name == "" {
			return parser.NewAutoLinkParser().Parse(parent, block, pc)
		}
	}
	if !atRealHTML(block, pc) {
		return nil
	}
	return parser.NewRawHTMLParser().Parse(parent, block, pc)
}

var closedTags = parser.NewContextKey()

// atRealHTML reports whether a comment comes next, or an allowed tag that is closed somewhere.
func atRealHTML(reader text.Reader, pc parser.Context) bool {
	line, _ := reader.PeekLine()
	if line = bytes.TrimLeft(line, " \t"); bytes.HasPrefix(line, []byte("<!--")) {
		return true
	}
	closed, _ := pc.ComputeIfAbsent(closedTags, func() any {
		names := map[string]bool{}
		for rest := range bytes.SplitSeq(reader.Source(), []byte("</")) {
			names[tagName(rest)] = true
		}
		return names
	}).(map[string]bool)
	name := tagName(bytes.TrimPrefix(bytes.TrimPrefix(line, []byte("<")), []byte("/")))
	return elements[name].as != "" && (elements[name].void || closed[name])
}

func tagName(s []byte) string {
	n := 0
	for n < len(s) && n < 16 && (ascii.IsAlnum(s[n]) || s[n] == '-') {
		n++
	}
	return strings.ToLower(string(s[:n]))
}

// Relink replaces each relative address of a link or image by what to returns:
// a path from the site's root, an absolute URL, or "" to leave only its text.
// It must be called before the document is shared.
func (d *Document) Relink(to func(address string) string) {
	for n, key := range d.addresses() {
		if address := attr(n, key); classify(address) == relative && address[0] != '#' {
			setAttr(n, key, to(address))
		}
	}
}

// addresses yields the links and images, each with the attribute that holds its address.
func (d *Document) addresses() iter.Seq2[*html.Node, string] {
	return func(yield func(*html.Node, string) bool) {
		for n := range d.body.Descendants() {
			if is(n, "a") && !yield(n, "href") || is(n, "img") && !yield(n, "src") {
				return
			}
		}
	}
}

// Resolve returns the absolute form of an address that is relative to the URL of a source file, or "".
func Resolve(sourceURL, address string) string { return resolve(sourceURL, address) }

func element(name string) *html.Node { return &html.Node{Type: html.ElementNode, Data: name} }
func textNode(s string) *html.Node   { return &html.Node{Type: html.TextNode, Data: s} }

func is(n *html.Node, name string) bool {
	return n != nil && n.Type == html.ElementNode && n.Data == name
}

func attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func setAttr(n *html.Node, key, value string) {
	for i, a := range n.Attr {
		if a.Key == key {
			n.Attr[i].Val = value
			return
		}
	}
	n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
}

// textOf returns the text below a node, as it stands.
func textOf(n *html.Node) string {
	var b strings.Builder
	for c := range n.Descendants() {
		if c.Type == html.TextNode {
			b.WriteString(c.Data)
		}
	}
	return b.String()
}

// firstContent returns the first child that is more than white space.
func firstContent(n *html.Node) *html.Node {
	for c := range n.ChildNodes() {
		if c.Type != html.TextNode || strings.TrimSpace(c.Data) != "" {
			return c
		}
	}
	return nil
}
