package changelog

import (
	"strings"

	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/version"
)

// span is a release's heading and the nodes up to the next one.
type span struct {
	releaseHeading
	line  int
	nodes []outline.Node
}

// candidate is a heading that may start a release.
type candidate struct {
	releaseHeading
	index, level int
}

func (c candidate) dated() bool { return c.date.Text != "" }

// fitsBetween reports whether it is nothing but a whole version that belongs between two releases.
func (c candidate) fitsBetween(above, below version.Version) bool {
	return c.claim == bare && above.IsNumbered() && below.IsNumbered() && strings.Count(c.version.String(), ".") >= 2 && !c.version.IsPre() &&
		version.Compare(below, c.version) < 0 && version.Compare(c.version, above) < 0
}

// style is how a file writes its release headings.
type style struct {
	level   int
	claim   claim
	product string
}

func (c candidate) style() style { return style{c.level, c.claim, c.product} }

// splitReleases finds the headings that start releases. Any heading can mention a
// version, so the file's prevailing style decides, and others need more evidence.
func splitReleases(nodes []outline.Node, fromPath version.Version) (preamble []outline.Node, spans []span) {
	candidates := findCandidates(nodes)
	main, count := prevailingStyle(candidates)
	if main.claim != bare && count == 1 && fromPath.IsNumbered() && !titlesFile(nodes, candidates, main, fromPath) {
		return nodes, nil
	}
	preamble, start := nodes, 0
	below := make([]version.Version, len(candidates)) // the next version in the prevailing style
	for i := len(candidates) - 1; i > 0; i-- {
		if below[i-1] = below[i]; candidates[i].style() == main {
			below[i-1] = candidates[i].version
		}
	}
	for i, c := range candidates {
		var current version.Version
		if len(spans) > 0 {
			current = spans[len(spans)-1].version
		}
		if !c.startsRelease(main, count, current) && !c.fitsBetween(current, below[i]) {
			continue
		}
		if len(spans) == 0 {
			preamble = nodes[:c.index]
		} else {
			spans[len(spans)-1].nodes = nodes[start:c.index]
		}
		start = c.index + 1
		spans = append(spans, span{c.releaseHeading, nodes[c.index].Line, nodes[start:]})
	}
	return preamble, spans
}

func findCandidates(nodes []outline.Node) (candidates []candidate) {
	rejected := map[string]bool{} // most headings come again in every release
	for i, node := range nodes {
		if node.Kind != outline.Heading || rejected[node.Title] {
			continue
		}
		if h, ok := parseHeading(node.Title); ok {
			candidates = append(candidates, candidate{h, i, node.Level})
		} else {
			rejected[node.Title] = true
		}
	}
	return candidates
}

// prevailingStyle returns the style with the most evidence, and how many headings have it.
func prevailingStyle(candidates []candidate) (main style, count int) {
	scores, counts := map[style]int{}, map[style]int{}
	for _, c := range candidates {
		s := c.style()
		counts[s]++
		switch {
		case !c.version.IsNumbered() && c.claim != bare:
			continue
		case c.dated() && c.claim != titled:
			scores[s] += 8
		default:
			scores[s] += [...]int{titled: 1, named: 2, bare: 6}[c.claim]
		}
		if scores[s] > scores[main] || scores[s] == scores[main] && s.level < main.level {
			main = s
		}
	}
	return main, counts[main]
}

// titlesFile reports whether the one heading of a style stands over the whole file:
// it comes first, and has no peer unless it agrees with the file's name.
func titlesFile(nodes []outline.Node, candidates []candidate, main style, fromPath version.Version) bool {
	for _, c := range candidates {
		if c.style() != main {
			continue
		}
		for i, node := range nodes {
			isHeading := node.Kind == outline.Heading
			if i < c.index && (node.Kind == outline.Item || isHeading && node.Level >= c.level) ||
				i > c.index && isHeading && node.Level <= c.level && !c.version.SameLine(fromPath) {
				return false
			}
		}
	}
	return true
}

func (c candidate) startsRelease(main style, count int, current version.Version) bool {
	switch {
	case !c.version.IsNumbered():
		return c.claim == bare && (c.level <= main.level || current.IsZero()) || c.level == main.level && current.IsZero()
	case c.style() == main:
		return true
	case c.version.Key() == current.Key():
		// The release's title, repeated, unless it is another package's.
		return c.level == main.level && c.claim == named && main.claim == named
	case c.claim == titled:
		return c.dated() && c.level == main.level && !strings.Contains(c.version.String(), "-")
	case c.dated():
		return c.level <= main.level || c.product == main.product
	case c.claim == bare:
		return c.level <= main.level || c.linked && c.version.Major() == current.Major() || c.version.SameLine(current)
	}
	if c.product != "" && c.product == main.product && c.name == "" && count > 1 && version.Compare(c.version, current) < 0 {
		return true // "### Widget 1.4" was meant to be "## Widget 1.4"
	}
	// A release with a name, or from before the product was renamed.
	return c.level == main.level && (c.product == main.product || count > 1 && (main.claim == named || c.version.Major() <= current.Major()) && c.name == "")
}
