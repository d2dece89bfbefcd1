package changelog

import (
	"slices"
	"strings"

	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/source"
	"almanac/internal/site/xstrings"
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

// noteProse makes notes of the prose of a release that has none, since that is
// then all that its maintainers say has changed.
func (l *loader) noteProse(r *Release) {
	if len(r.Notes) > 0 {
		return
	}
	for _, s := range r.Sections {
		if s.Role != RoleNotes && s.Role != RoleDependencies {
			continue
		}
		var blocks []Block
		for _, block := range s.Blocks {
			p := l.newParser(&source.File{Name: block.Pos.File}, l.problems)
			t := p.classify(s.Title)
			if block.Prose == "" || t.listed || tellsNoChange(block.Prose) {
				blocks = append(blocks, block)
				continue
			}
			entries := []entry{{line: block.Pos.Line}}
			entries[0].text, entries[0].trailer = p.repo.CutTrailer(block.Prose)
			if nodes := p.scan(p.withBullets(block.Prose), nil).Nodes; !slices.ContainsFunc(nodes, func(n outline.Node) bool { return n.Kind != outline.Item }) {
				entries = nil
				for _, node := range nodes {
					entries = append(entries, p.entries(node.Lines, entry{line: block.Pos.Line + node.Line - 1}, 0)...)
				}
			}
			for _, e := range entries {
				if n := p.note(e, s.Title, topic{kind: t.kind}); n != nil {
					blocks = append(blocks, Block{Note: n, Pos: n.Pos})
				}
			}
		}
		s.Blocks = blocks
	}
	r.tidy()
}

// withBullets makes a list of prose in which each line ends by citing something.
func (p *parser) withBullets(prose string) string {
	for line := range strings.Lines(prose) {
		if _, trailer := p.repo.CutTrailer(strings.TrimSpace(line)); trailer.Empty() || strings.IndexByte(" -*+", line[0]) >= 0 {
			return prose
		}
	}
	return "- " + strings.ReplaceAll(prose, "\n", "\n- ")
}

// tellsNoChange reports whether each line of some prose only says that nothing has
// changed, only leads in, or is a label and a link such as "Full changelog".
func tellsNoChange(prose string) bool {
	for line := range strings.Lines(prose) {
		label, _, linked := strings.Cut(line, "[")
		if !linked {
			label, _, linked = strings.Cut(line, "http")
		}
		all := words(label)
		_, pure := kindOf(all)
		switch {
		case linked && pure && len(words(plainTitle(line))) < 16 && !strings.Contains(line, "/releases/tag/") && (len(all) > 0 || strings.HasSuffix(strings.TrimSpace(line), ")")):
		case len(all) == 0 && !linked, line == prose && strings.HasSuffix(line, ":"), len(all) > 1 && len(all) < 8 && all[1] == "since":
		case len(all) > 1 && len(all) < 10 && xstrings.Among(all[0], "no nothing") && slices.ContainsFunc(all, func(w string) bool { return strings.HasPrefix(w, "change") }):
		default:
			return false
		}
	}
	return true
}
