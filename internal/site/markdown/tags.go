package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"

	"almanac/internal/site/xstrings"
)

const maxTag = 2 << 10

// tagNode is a kept tag, or an address in angle brackets.
type tagNode struct {
	ast.BaseInline
	start, end int
	name       string // empty for an address
	closing    bool
	address    string // href or src
	alt        string
	partner    *tagNode
	written    string // on a closing tag: what to write, once its opening tag was accepted
	accepted   bool
}

var kindTag = ast.NewNodeKind("Tag")

func (*tagNode) Kind() ast.NodeKind           { return kindTag }
func (t *tagNode) Dump(src []byte, level int) { ast.DumpHelper(t, src, level, nil, nil) }

type tagParser struct{}

func (tagParser) Trigger() []byte { return []byte{'<'} }

func (tagParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, at := block.PeekLine()
	n := 1 + bytes.IndexAny(line[1:min(len(line), maxTag)], "<>")
	if n < 2 || line[n] != '>' {
		return nil
	}
	t := readTag(string(line[:n+1]))
	if t == nil {
		return nil
	}
	t.start, t.end = at.Start, at.Start+n+1
	block.Advance(n + 1)
	return t
}

func readTag(typed string) *tagNode {
	inner := typed[1 : len(typed)-1]
	if !strings.ContainsAny(inner, " \t") {
		if classify(inner) == absolute {
			return &tagNode{address: inner, alt: inner}
		}
		if user, host, _ := strings.Cut(inner, "@"); user != "" && strings.Contains(host, ".") && !strings.ContainsAny(inner, `:/\"`) {
			return &tagNode{address: "mailto:" + inner, alt: inner}
		}
	}
	name, closing := strings.CutPrefix(inner, "/")
	rest := ""
	if i := strings.IndexAny(name, " \t/"); i >= 0 {
		name, rest = name[:i], strings.Trim(name[i:], " \t/")
	}
	t := &tagNode{name: strings.ToLower(name), closing: closing}
	if !elements[t.name].inNotes || rest != "" && (closing || !t.readAttributes(typed)) {
		return nil
	}
	return t
}

func (t *tagNode) readAttributes(typed string) bool {
	tokens := html.NewTokenizer(strings.NewReader(typed))
	if kind := tokens.Next(); kind != html.StartTagToken && kind != html.SelfClosingTagToken {
		return false
	}
	for _, a := range tokens.Token().Attr {
		switch {
		case t.name == "a" && a.Key == "href", t.name == "img" && a.Key == "src":
			t.address = a.Val
		case t.name == "img" && a.Key == "alt":
			t.alt = a.Val
		case !xstrings.Among(a.Key, ignoredInNotes):
			return false
		}
	}
	return true
}

// tagStack holds opening tags that wait for their closing tags.
type tagStack []*tagNode

// meet pairs a closing tag with its opening tag. Those opened since stay
// without a partner, so pairs always nest.
func (s *tagStack) meet(t *tagNode) {
	if !t.closing {
		if len(*s) < maxNesting {
			*s = append(*s, t)
		}
		return
	}
	for i, opener := range slices.Backward(*s) {
		if opener.name == t.name {
			opener.partner, *s = t, (*s)[:i]
			return
		}
	}
}

// pairBlockTags pairs the tags below a container. Block tags pair across its paragraphs.
func pairBlockTags(container ast.Node) {
	var open tagStack
	for n := container.FirstChild(); n != nil; n = n.NextSibling() {
		switch first := n.FirstChild(); {
		case first == nil:
		case first.Type() != ast.TypeInline:
			pairBlockTags(n)
		case n.Kind() == ast.KindParagraph || n.Kind() == ast.KindTextBlock:
			pairInlineTags(n, &open)
			open = slices.DeleteFunc(open, func(t *tagNode) bool { return elements[t.name].local })
		default:
			pairInlineTags(n, new(tagStack))
		}
	}
}

// pairInlineTags pairs the tags among the children of parent. blocks is nil where no block may start.
func pairInlineTags(parent ast.Node, blocks *tagStack) {
	var open tagStack
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		t, ok := n.(*tagNode)
		if !ok {
			pairInlineTags(n, nil)
			continue
		}
		switch rule := elements[t.name]; {
		case isNoteBlock(t.name) && blocks != nil:
			if open = nil; !rule.void {
				blocks.meet(t)
			}
		case rule.inline && !rule.void:
			open.meet(t)
		}
	}
}

func (r *renderer) tag(t *tagNode) {
	if isNoteBlock(t.name) && r.blockTag(t) {
		return
	}
	r.beginParagraph()
	if isNoteBlock(t.name) || !r.inlineTag(t) {
		r.literal(r.src[t.start:t.end])
	}
}

// blockTag writes a block tag, unless it stands where a browser would close other elements for it.
func (r *renderer) blockTag(t *tagNode) bool {
	rule, parent := elements[t.name], r.open[len(r.open)-1]
	fits := xstrings.Among(parent, rule.parents) || rule.parents == "" && !elements[parent].only
	switch {
	case t.accepted:
		r.endParagraph()
		r.raw(t.written)
		r.open = r.open[:len(r.open)-1]
	case rule.void && !t.closing && fits && t.Parent().Type() == ast.TypeBlock:
		r.endParagraph()
		r.raw("<hr>")
	case t.partner == nil || !fits:
		return false
	case t.name == "p": // only a break: the paragraphs are written as for Markdown
		r.endParagraph()
		r.raw("\n")
		t.partner.accepted, t.partner.written = true, "\n"
		r.open = append(r.open, parent)
	default:
		r.endParagraph()
		if t.name == "table" {
			r.raw(tableTag)
		} else {
			r.raw("<", t.name, ">")
		}
		t.partner.accepted, t.partner.written = true, "</"+t.name+">"
		r.open = append(r.open, t.name)
	}
	return true
}

func (r *renderer) inlineTag(t *tagNode) bool {
	switch {
	case t.accepted:
		r.raw(t.written)
		r.inLink = r.inLink && t.written != "</a>"
	case t.name == "br":
		r.raw("<br>")
	case t.name == "" || t.name == "img":
		href, ok := r.href(t.address)
		if label := cmp.Or(t.alt, t.address); ok && (href == "" || r.inLink) {
			r.literal(label)
		} else if ok {
			r.openLink(href, "")
			r.literal(label)
			r.raw("</a>")
		}
		return ok
	case t.partner == nil:
		return false
	case t.name == "a":
		href, ok := r.href(t.address)
		t.partner.accepted = ok || t.address == ""
		if href != "" && !r.inLink && t.partner.start > t.end {
			r.openLink(href, "")
			r.inLink, t.partner.written = true, "</a>"
		}
		return t.partner.accepted
	default:
		name := elements[t.name].as
		r.raw("<", name, ">")
		t.partner.accepted, t.partner.written = true, "</"+name+">"
	}
	return true
}
