package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"almanac/internal/site/ascii"
)

// noteParser is GFM without HTML blocks, so that Markdown goes on after a line
// that starts with a <placeholder>. The tags that are kept are inline nodes.
var noteParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(blockParsers(verbatimParser{})...),
		parser.WithBlockParsers(util.Prioritized(wrappedFence{parser.NewFencedCodeBlockParser()}, 650)), // before the plain one
		parser.WithInlineParsers(
			util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(tagParser{}, 300),
			util.Prioritized(literalParser{}, 400),
			util.Prioritized(parser.NewEmphasisParser(), 500),
			util.Prioritized(extension.NewStrikethroughParser(), 500),
		),
		parser.WithParagraphTransformers(
			util.Prioritized(parser.LinkReferenceParagraphTransformer, 100),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200),
		),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)
})

// blockParsers returns CommonMark's block parsers, with another for HTML blocks.
func blockParsers(html parser.BlockParser) []util.PrioritizedValue {
	parsers := parser.DefaultBlockParsers()
	for i, p := range parsers {
		if p.Value == parser.NewHTMLBlockParser() {
			parsers[i].Value = html
		}
	}
	return parsers
}

// parsed renders the text through the full parser.
func (r *renderer) parsed() {
	root := noteParser().Parse(text.NewReader([]byte(r.src)))
	if strings.Contains(r.src, "</") {
		pairBlockTags(root)
	}
	r.blocks(root)
}

// literalParser keeps as text what only looks like emphasis: the marks inside a
// bare URL, and those of wildcards and patterns ("*", '_', pods/*, items[*], *.example, [a-z]*),
// of products (2*a*b) and of names (__name__).
type literalParser struct{}

func (literalParser) Trigger() []byte { return []byte{':', '*', '_'} }

func (literalParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	before, n := block.Source()[:at.Start], 0
	switch {
	case bytes.HasPrefix(line, []byte("__")):
		n = nameUnderscores(before, line)
	case len(before) == 0 || len(line) < 2:
	case line[0] != ':':
		if isWildcard(before[len(before)-1], line[0], line[1]) {
			n = 1
		}
	case bytes.HasPrefix(line, []byte("://")) && !pc.IsInLinkLabel() && (bytes.HasSuffix(before, []byte("http")) || bytes.HasSuffix(before, []byte("https"))):
		end := 0
		for end < len(line) && !endsURL[line[end]] && line[end] != ')' {
			end++
		}
		n = len(bytes.TrimRight(line[:end], `?!.,:;*_~'\(`))
	}
	if n == 0 {
		return nil
	}
	block.Advance(n)
	return ast.NewTextSegment(at.WithStop(at.Start + n))
}

// nameUnderscores returns 2 if the two underscores that a line starts with are part of a name:
// they are quoted, follow a dot, or begin a lower-case word that ends in underscores too.
func nameUnderscores(before, line []byte) int {
	if underscoredName.Match(line[:min(len(line), 80)]) || len(before) > 0 && strings.IndexByte(`'".`, before[len(before)-1]) >= 0 && len(line) > 2 &&
		(ascii.IsAlnum(line[2]) || line[2] == '{' || line[2] == before[len(before)-1]) {
		return 2
	}
	return 0
}

var underscoredName = regexp.MustCompile(`^__[a-z]\w*_`)

func isWildcard(before, mark, after byte) bool {
	quoted := before == '"' || before == '\''
	switch {
	case quoted && after == before, before == '[' && after == ']':
		return true
	case mark == '*' && ascii.IsAlnum(before) && ascii.IsAlnum(after):
		return true
	case mark == '_' || after == '*' || before == '*':
		return false
	case quoted || isSpace(before):
		return after == '/' || after == '.'
	case before == ']':
		return !isSpace(after)
	}
	return before == '/' || before == '='
}

// verbatimParser reads the two kinds of HTML block whose lines are not Markdown:
// a comment that ends its last line, and <pre>. Without their ends they are text.
type verbatimParser struct{}

// verbatim is a comment or a <pre> block.
type verbatim struct {
	ast.BaseBlock
	comment bool
	end     int // where in the source it stops
}

var (
	kindVerbatim = ast.NewNodeKind("Verbatim")
	commentEnd   = parser.NewContextKey()
	preEnd       = parser.NewContextKey()
)

func (*verbatim) Kind() ast.NodeKind           { return kindVerbatim }
func (*verbatim) IsRaw() bool                  { return true }
func (v *verbatim) Dump(src []byte, level int) { ast.DumpHelper(v, src, level, nil, nil) }

func (verbatimParser) Trigger() []byte                             { return []byte{'<'} }
func (verbatimParser) CanInterruptParagraph() bool                 { return true }
func (verbatimParser) CanAcceptIndentedLine() bool                 { return false }
func (verbatimParser) Close(ast.Node, text.Reader, parser.Context) {}

func (p verbatimParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	line = bytes.TrimLeft(line, " \t")
	node := &verbatim{comment: bytes.HasPrefix(line, []byte("<!--"))}
	key, closer := commentEnd, "-->"
	if !node.comment {
		if key, closer = preEnd, "</pre>"; !bytes.HasPrefix(line, []byte("<pre>")) {
			return nil, parser.NoChildren
		}
	}
	// The last search is kept, so that many openers do not each read to the end.
	src := reader.Source()
	if node.end, _ = pc.Get(key).(int); node.end <= at.Start {
		node.end = len(src) + 1
		if i := bytes.Index(src[at.Start:], []byte(closer)); i >= 0 {
			node.end = at.Start + i + len(closer)
		}
		pc.Set(key, node.end)
	}
	if node.end > len(src) || !endsLine(src[node.end:]) {
		return nil, parser.NoChildren
	}
	p.Continue(node, reader, pc)
	return node, parser.NoChildren
}

func (verbatimParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	_, at := reader.PeekLine()
	if v, ok := node.(*verbatim); !ok || at.Start >= v.end {
		return parser.Close
	}
	node.Lines().Append(at)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func endsLine(rest []byte) bool {
	rest = bytes.TrimLeft(rest[:min(len(rest), 80)], " \t\r")
	return len(rest) == 0 || rest[0] == '\n'
}
