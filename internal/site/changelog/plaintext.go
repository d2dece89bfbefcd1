package changelog

import (
	"strings"

	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/version"
)

// Plain text has no markup for its headings, so a release's line is told from
// other lines with a version by its form, or by how often its first words recur.
const (
	maxPlainHeading = 120
	minRecurrence   = 3
)

// plainHeadings returns the test for a release's line in a text, and how many
// versions pass it for their recurring first words.
func plainHeadings(text string) (isHeading func(line string) bool, recurring int) {
	counts, usual, bullets := map[string]int{}, "", false
	seen := map[string]bool{}
	for line := range strings.Lines(text) {
		if lead, h, ok := plainLead(strings.TrimSuffix(line, "\n")); ok && !seen[lead+h.version.Key()] {
			seen[lead+h.version.Key()] = true
			if counts[lead]++; counts[lead] > recurring {
				usual, recurring = lead, counts[lead]
				_, bullets = cutBullet(line)
			}
		}
	}
	if recurring < minRecurrence {
		recurring = 0
	}
	return func(line string) bool {
		lead, h, ok := plainLead(line)
		if ok && recurring > 0 && lead == usual {
			return true
		}
		if title, bulleted := cutBullet(line); bulleted && !ok && (recurring == 0 || bullets && usual == "") && !isNavigation(title) {
			h, ok = parseHeading(title)
		}
		return ok && len(line) <= 80 && h.name == "" && !strings.HasSuffix(strings.TrimSpace(line), ".") &&
			(h.claim == bare || h.claim == named && h.date.Text != "")
	}, recurring
}

// plainLead reads a line as a release's heading, and returns the words before its version.
func plainLead(line string) (lead string, h releaseHeading, ok bool) {
	if line == "" || len(line) > maxPlainHeading || strings.IndexByte(" \t#|>", line[0]) >= 0 {
		return "", h, false
	}
	title, bulleted := cutBullet(line)
	start, _, v := findVersion(title)
	if v.IsZero() && (bulleted || len(title) > len("unreleased changes:")) || strings.Contains(title[:start], "://") || bulleted && isNavigation(title) {
		return "", h, false
	}
	if h, ok = parseHeading(title); !ok || h.name != "" && strings.HasSuffix(strings.TrimSpace(title), ".") {
		return "", h, false
	}
	lead = strings.Join(strings.FieldsFunc(strings.ToLower(title[:start]), func(r rune) bool { return r < 'a' || r > 'z' }), " ")
	if v.IsZero() {
		lead = phrase(title)
	}
	// "- foo 1.2" is an entry, however many there are.
	return lead, h, !bulleted || h.product == "" && (lead != "" || h.date.Text != "")
}

func cutBullet(line string) (rest string, found bool) {
	if len(line) > 2 && strings.IndexByte("-*+", line[0]) >= 0 && line[1] == ' ' {
		return line[2:], true
	}
	return line, false
}

// versionLine reads a line that has a version, perhaps with its date, and nothing else; or "Changes in 1.2:".
func versionLine(line string) (releaseHeading, bool) {
	if len(line) > maxPlainHeading/2 || strings.Contains(line, "://") || !strings.ContainsAny(line, "0123456789") {
		return releaseHeading{}, false
	}
	h, ok := parseHeading(strings.TrimSpace(line))
	return h, ok && (h.claim == bare || h.claim == titled && h.product == "" && strings.HasSuffix(line, ":")) && h.name == "" && h.version.IsNumbered() && !strings.HasSuffix(line, ".")
}

// splitUnmarked finds releases within others: a part of a file may date from before
// its headings had markup. Each must fall between the releases above and below it.
// A final release's own candidates only label its parts.
func splitUnmarked(marked []span) (spans []span) {
	for at, s := range marked {
		var below version.Version
		if at+1 < len(marked) {
			below = marked[at+1].version
		}
		nodes, start := s.nodes, 0
		for i, node := range nodes {
			if node.Kind != outline.Paragraph || len(node.Lines) > 1 || i == start || i+1 == len(nodes) || introduces(nodes[i-1]) {
				continue
			}
			if h, ok := versionLine(node.Lines[0]); ok && (s.version.IsPre() || !h.version.SameNumbers(s.version)) && version.Compare(h.version, s.version) < 0 && version.Compare(h.version, below) > 0 {
				s.nodes, start = nodes[start:i], i+1
				spans, s = append(spans, s), span{h, node.Line, nodes[start:]}
			}
		}
		spans = append(spans, s)
	}
	return spans
}

// introduces reports whether what follows a node is its content.
func introduces(node outline.Node) bool {
	return node.Kind == outline.Heading || strings.HasSuffix(node.Lines[len(node.Lines)-1], ":")
}
