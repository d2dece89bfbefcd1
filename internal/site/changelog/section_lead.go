package changelog

import (
	"regexp"
	"strings"

	"almanac/internal/site/changelog/outline"
)

// ledList adds a paragraph and the list below it, and returns how many nodes it took. A line
// such as "The breaking changes are:" or "Thanks to all who contributed:" says what the list is.
func (b *builder) ledList(nodes []outline.Node) (size int) {
	b.paragraph(nodes[0])
	t := &b.current().topic
	defer func(usual topic) { *t = usual }(*t)
	if line := strings.TrimSpace(strings.Join(nodes[0].Lines, " ")); !nodes[0].Code && len(line) < maxTitle && strings.HasSuffix(strings.TrimRight(line, "*_"), ":") {
		said := phrase(line)
		if before, _, found := strings.Cut(said, "breaking change"); len(line) <= maxTag && (found && !negated(before) || asksForAction(line)) {
			t.role = RoleAction
		}
		t.listed = t.listed || strings.Contains(said, "thank") && strings.Contains(said, "contribut")
	}
	for size = 1; size < len(nodes) && nodes[size].Kind == outline.Item; size++ {
		b.item(nodes[size])
	}
	return size
}

var breakingLead = regexp.MustCompile(`^(?::warning:|⚠\x{fe0f}?)? ?[*_]{0,2}(?i:breaking changes?)([:*_]*) *`)

// isBreakingLabel reports whether a paragraph is only "**Breaking changes**:", which is a heading above prose too.
func isBreakingLabel(node outline.Node) bool {
	return node.Kind == outline.Paragraph && !node.Code && len(node.Lines) == 1 && len(node.Lines[0]) < maxTag && breakingLead.FindString(node.Lines[0]) == node.Lines[0]
}

// isBreakingParagraph reports whether a paragraph's first line is "Breaking change: text".
func isBreakingParagraph(line string) bool {
	m := breakingLead.FindStringSubmatch(line)
	return m != nil && strings.Contains(m[1], ":") && len(m[0]) < len(line)
}
