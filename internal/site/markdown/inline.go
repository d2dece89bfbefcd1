package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
)

// flow writes the content of a paragraph, heading or cell. The paragraph's tag is
// written only when content follows, because HTML block tags may interrupt it.
func (r *renderer) flow(n ast.Node, paragraph string) {
	r.paragraph = paragraph
	r.inlines(n)
	r.endParagraph()
}

func (r *renderer) beginParagraph() {
	if parent := r.open[len(r.open)-1]; !r.inP && r.paragraph != "" && !elements[parent].tight {
		r.raw(r.paragraph)
		r.inP = true
	}
}

func (r *renderer) endParagraph() {
	if r.inP {
		r.raw("</p>")
		r.inP = false
	}
}

func (r *renderer) inlines(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch node := n.(type) {
		case *ast.Text:
			n = r.textRun(node)
		case *tagNode:
			r.tag(node)
		default:
			r.beginParagraph()
			r.inline(n)
		}
	}
}

// textRun writes first and the text nodes that adjoin it as one, and returns the last of them.
func (r *renderer) textRun(first *ast.Text) *ast.Text {
	last := first
	for !last.SoftLineBreak() && !last.HardLineBreak() {
		next, ok := last.NextSibling().(*ast.Text)
		if !ok || next.Segment.Start != last.Segment.Stop {
			break
		}
		last = next
	}
	start, end := first.Segment.Start, max(first.Segment.Start, last.Segment.Stop)
	if strings.Trim(r.src[start:end], " \t") != "" {
		r.beginParagraph()
	}
	r.prose(start, end)
	if last.HardLineBreak() {
		r.beginParagraph()
		r.raw("<br>")
	} else if last.SoftLineBreak() {
		r.raw("\n")
	}
	return last
}

func (r *renderer) inline(node ast.Node) {
	switch n := node.(type) {
	case *ast.CodeSpan:
		r.raw("<code>")
		for t, _ := n.FirstChild().(*ast.Text); t != nil; t, _ = t.NextSibling().(*ast.Text) {
			r.code(t.Segment.Start, max(t.Segment.Start, t.Segment.Stop))
		}
		r.raw("</code>")
	case *ast.Emphasis:
		r.wrap(n, [...]string{"em", "strong"}[n.Level-1])
	case *gfm.Strikethrough:
		r.wrap(n, "del")
	case *ast.Link:
		r.link(n, "[", string(n.Destination), string(n.Title), n.Reference)
	case *ast.Image: // a link, so that no request leaves the site
		r.link(n, "![", string(n.Destination), string(n.Title), n.Reference)
	case *gfm.TaskCheckBox:
		r.raw(checkbox(n.IsChecked), " ")
	}
}

func checkbox(checked bool) string {
	if checked {
		return `<input type="checkbox" disabled checked aria-label="Done">`
	}
	return `<input type="checkbox" disabled aria-label="Not done">`
}

func (r *renderer) wrap(n ast.Node, tag string) {
	r.raw("<", tag, ">")
	r.inlines(n)
	r.raw("</", tag, ">")
}

// href returns where an address leads: "" for nowhere, and false if it is no address.
func (r *renderer) href(address string) (string, bool) {
	switch classifyInNote(address) {
	case absolute:
		return address, true
	case relative:
		return resolve(r.sourceURL, address), true
	}
	return "", false
}

func (r *renderer) link(n ast.Node, opener, address, title string, reference *ast.ReferenceLink) {
	href, ok := r.href(decode(address))
	switch {
	case !ok:
		r.raw(opener)
		r.inlines(n)
		r.literal(typedLinkEnd(address, title, reference))
	case href == "" || r.inLink:
		r.inlines(n)
	default:
		r.openLink(href, decode(title))
		start := len(r.out)
		r.inLink = true
		r.inlines(n)
		r.inLink = false
		if strings.TrimSpace(string(r.out[start:])) == "" {
			r.literal(href)
		}
		r.raw("</a>")
	}
}

// typedLinkEnd spells again what followed the label of something that only looked like a link.
func typedLinkEnd(address, title string, reference *ast.ReferenceLink) string {
	switch {
	case reference != nil && reference.Type == ast.ReferenceLinkFull:
		return "][" + string(reference.Value) + "]"
	case reference != nil:
		return "]"
	case title != "":
		return "](" + address + ` "` + title + `")`
	}
	return "](" + address + ")"
}
