package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"almanac/internal/site/ascii"
)

// wrappedFence reads fenced code whose line breaks a generator has joined, as it does in
// comments: the code starts on the line of the opening fence, and may end on that of the closing one.
type wrappedFence struct{ parser.BlockParser }

func (p wrappedFence) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, state := p.BlockParser.Open(parent, reader, pc)
	if code, ok := node.(*ast.FencedCodeBlock); ok && code.Info != nil && isCode(reader.Source(), code.Info.Segment) {
		first := code.Info.Segment
		first.ForceNewline = true
		code.Lines().Append(first)
		code.Info = nil
		pc.Set(wrappedKey, node)
	}
	return node, state
}

var wrappedKey = parser.NewContextKey()

// isCode reports whether what follows a fence is no language with its options.
func isCode(src []byte, info text.Segment) bool {
	first := src[info.Start]
	return !ascii.IsAlnum(first) && first != '{' && first != '.' || src[info.Start-1] == ' ' && bytes.Count(info.Value(src), []byte(" ")) > 1
}

func (p wrappedFence) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, at := reader.PeekLine()
	last, closes := bytes.CutSuffix(bytes.TrimRight(line, " \t\r\n"), []byte(" ```"))
	if !closes || at.Padding > 0 || pc.Get(wrappedKey) != node {
		return p.BlockParser.Continue(node, reader, pc)
	}
	node.Lines().Append(at.WithStop(at.Start + len(last)))
	reader.AdvanceToEOL()
	return parser.Close
}
