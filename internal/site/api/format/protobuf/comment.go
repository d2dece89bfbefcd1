package protobuf

import (
	"slices"
	"strings"

	"github.com/bufbuild/protocompile/ast"

	"almanac/internal/site/kubernetes"
)

// comment joins the comments that stand directly above a node and those that follow last on its line.
func (f *file) comment(n, last ast.Node) kubernetes.Comment {
	info := f.tree.NodeInfo(n)
	var texts []string
	gap, above := info.LeadingWhitespace(), info.LeadingComments()
	for i := above.Len() - 1; i >= 0 && strings.Count(gap, "\n") < 2; i-- {
		texts, gap = append(texts, commentText(above.Index(i).RawText())), above.Index(i).LeadingWhitespace()
	}
	slices.Reverse(texts)
	after := f.tree.NodeInfo(last).TrailingComments()
	for i := 0; i < after.Len() && !strings.Contains(after.Index(i).LeadingWhitespace(), "\n"); i++ {
		texts = append(texts, "", commentText(after.Index(i).RawText()))
	}
	return kubernetes.ParseComment(strings.Join(texts, "\n"))
}

func commentText(raw string) string {
	if strings.HasPrefix(raw, "//") {
		text := strings.TrimPrefix(strings.TrimLeft(strings.TrimRight(raw, "\n"), "/"), " ")
		if strings.HasPrefix(text, "buf:lint:") || strings.HasPrefix(text, "protolint:") {
			return ""
		}
		return text
	}
	lines := strings.Split(strings.TrimSuffix(raw[2:], "*/"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(line, " \t"), "*"), " ")
	}
	return strings.Join(lines, "\n")
}
