package markdown

import (
	"html"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
)

const tableTag = `<table tabindex="0">`

func (r *renderer) blocks(parent ast.Node) {
	r.open = append(r.open, "")
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		r.block(n)
	}
	r.open = r.open[:len(r.open)-1]
}

func (r *renderer) block(node ast.Node) {
	switch n := node.(type) {
	case *ast.Paragraph:
		r.flow(n, "<p>")
	case *ast.TextBlock:
		r.flow(n, "")
		if n.NextSibling() != nil {
			r.raw("\n")
		}
	case *ast.Heading:
		r.flow(n, `<p class="heading">`)
	case *ast.ThematicBreak:
		r.raw("<hr>")
	case *ast.CodeBlock:
		r.codeBlock(r.lines(n), "")
	case *ast.FencedCodeBlock:
		r.fence(n)
	case *verbatim:
		if !n.comment {
			code := strings.NewReplacer("<pre>", "", "</pre>", "", "<code>", "", "</code>", "").Replace(r.lines(n))
			r.codeBlock(strings.TrimPrefix(html.UnescapeString(code), "\n"), "")
		}
	case *ast.LinkReferenceDefinition:
		if classifyInNote(decode(string(n.Destination))) == notAnAddress { // such as "[kubelet]: faster"
			r.raw("<p>")
			r.literal(strings.TrimSpace(r.lines(n)))
			r.raw("</p>")
		}
	case *ast.Blockquote:
		r.quote(n)
	case *ast.List:
		r.list(n)
	case *gfm.Table:
		r.table(n)
	}
}

func (r *renderer) lines(n ast.Node) string {
	var b strings.Builder
	for i := range n.Lines().Len() {
		line := n.Lines().At(i)
		b.WriteString(strings.Repeat(" ", line.Padding))
		b.WriteString(r.src[line.Start:line.Stop])
		if line.ForceNewline && !strings.HasSuffix(b.String(), "\n") {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

func (r *renderer) fence(n *ast.FencedCodeBlock) {
	code, info := r.lines(n), ""
	if n.Info != nil {
		info = r.src[n.Info.Segment.Start:n.Info.Segment.Stop]
	}
	if code == "" { // a fence that was meant as a code span has its text where the language goes
		code, info = info, ""
	}
	if code != "" {
		r.codeBlock(code, info)
	}
}

func (r *renderer) codeBlock(code, language string) {
	if r.textOnly {
		language = ""
	}
	r.highlight(code, language)
}

func (r *renderer) list(n *ast.List) {
	tag := "ul"
	if n.IsOrdered() {
		tag = "ol"
	}
	r.raw("<", tag)
	if n.IsOrdered() && n.Start != 1 {
		r.attribute("start", strconv.Itoa(n.Start))
	}
	r.raw(">")
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		if first := item.FirstChild(); first != nil && first.FirstChild() != nil && first.FirstChild().Kind() == gfm.KindTaskCheckBox {
			r.raw(`<li class="task">`)
		} else {
			r.raw("<li>")
		}
		r.blocks(item)
		r.raw("</li>")
	}
	r.raw("</", tag, ">")
}

// alertTitle returns the title for a marker such as "[!NOTE]", or "".
func alertTitle(marker string) string {
	for _, title := range [...]string{"Note", "Tip", "Important", "Warning", "Caution"} {
		if strings.EqualFold(strings.TrimSpace(marker), "[!"+title+"]") {
			return title
		}
	}
	return ""
}

func (r *renderer) quote(n *ast.Blockquote) {
	title := ""
	if p, ok := n.FirstChild().(*ast.Paragraph); ok && p.Lines().Len() > 0 {
		marker := p.Lines().At(0)
		title = alertTitle(r.src[marker.Start:marker.Stop])
		for title != "" {
			t, ok := p.FirstChild().(*ast.Text)
			if !ok || t.Segment.Start >= marker.Stop {
				break
			}
			p.RemoveChild(p, t)
		}
	}
	if title == "" {
		r.raw("<blockquote>")
		r.blocks(n)
		r.raw("</blockquote>")
		return
	}
	r.raw(`<div class="alert alert-`, strings.ToLower(title), `"><p class="alert-title">`, title, "</p>")
	r.blocks(n)
	r.raw("</div>")
}

func (r *renderer) table(n *gfm.Table) {
	r.raw(tableTag, "<thead>")
	r.row(n.FirstChild(), true)
	r.raw("</thead>")
	if n.ChildCount() > 1 {
		r.raw("<tbody>")
		for row := n.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
			r.row(row, false)
		}
		r.raw("</tbody>")
	}
	r.raw("</table>")
}

func (r *renderer) row(row ast.Node, header bool) {
	r.raw("<tr>")
	for cell, _ := row.FirstChild().(*gfm.TableCell); cell != nil; cell, _ = cell.NextSibling().(*gfm.TableCell) {
		tag := "td"
		if header && cell.HasChildren() { // an empty cell heads nothing
			tag = "th"
		}
		r.raw("<", tag)
		if cell.Alignment == gfm.AlignCenter || cell.Alignment == gfm.AlignRight {
			r.attribute("class", "align-"+cell.Alignment.String())
		}
		r.raw(">")
		r.flow(cell, "")
		r.raw("</", tag, ">")
	}
	r.raw("</tr>")
}
