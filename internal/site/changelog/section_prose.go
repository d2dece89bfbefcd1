package changelog

import (
	"strings"

	"almanac/internal/site/changelog/outline"
)

// maxProse is the size at which a run of paragraphs goes on in a new block.
const maxProse = 16 << 10

// flush makes blocks of the pending prose.
func (b *builder) flush() {
	for nodes := b.prose; len(nodes) > 0; {
		count, size := 0, 0
		for ; count < len(nodes) && size < maxProse; count++ {
			for _, line := range nodes[count].Lines {
				size += len(line) + 1
			}
		}
		line := nodes[0].Line
		if text := balanceDetails(b.resolve(joinNodes(nodes[:count], size), line)); text != "" {
			b.current().Blocks = append(b.current().Blocks, Block{Prose: text, Pos: b.pos(line)})
		}
		nodes = nodes[count:]
	}
	b.prose = b.prose[:0]
}

// joinNodes returns the Markdown of some nodes, of about the given size.
func joinNodes(nodes []outline.Node, size int) string {
	var text strings.Builder
	text.Grow(size + len(nodes))
	for i, node := range nodes {
		if i > 0 {
			text.WriteByte('\n')
			if before := nodes[i-1]; before.Kind != outline.Item || node.Kind != outline.Item || before.Line+len(before.Lines) < node.Line {
				text.WriteByte('\n')
			}
		}
		switch {
		case node.Code:
			text.WriteString(standAlone(strings.Join(node.Lines, "\n")))
		case node.Kind == outline.Item && !node.Ordered:
			text.WriteString("- " + strings.ReplaceAll(standAlone(strings.Join(outline.Body(node.Lines), "\n")), "\n", "\n  "))
		default:
			for j, line := range node.Lines {
				if j > 0 {
					text.WriteByte('\n')
				}
				text.WriteString(line)
			}
		}
	}
	return strings.TrimRight(text.String(), " \n")
}

// balanceDetails drops the tags of a <details> element that spans several blocks.
func balanceDetails(text string) string {
	if strings.Count(text, "<details") == strings.Count(text, "</details>") {
		return text
	}
	for _, tag := range [...]string{"<details>", "<details open>", "</details>", "<summary>", "</summary>"} {
		text = strings.ReplaceAll(text, tag, "")
	}
	return strings.TrimSpace(text)
}
