package changelog

import (
	"slices"
	"strings"

	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/xstrings"
)

// cvesIn returns the CVE ids of a text, in upper case.
func cvesIn(text string) (ids []string) {
	all := words(text)
	for i := 0; i+2 < len(all); i++ {
		year, serial := all[i+1], all[i+2]
		if all[i] == "cve" && len(year) == 4 && len(serial) >= 4 && len(serial) <= 12 && strings.Trim(year+serial, "0123456789") == "" {
			ids = addNew(ids, "CVE-"+year+"-"+serial)
		}
	}
	return ids
}

// isAdvisoryTitle reports whether a heading below one of the given topic names a vulnerability.
func isAdvisoryTitle(title string, parent topic) bool {
	title = strings.TrimLeft(title, "[(")
	return xstrings.HasPrefixFold(title, "GHSA-") || (parent.kind == Security || xstrings.HasPrefixFold(title, "CVE")) && cvesIn(title) != nil
}

// advisory reads the advisory whose heading is nodes[0], and returns how many nodes it took.
func (b *builder) advisory(title string, nodes []outline.Node) int {
	size := 1
	for size < len(nodes) && !b.endsAdvisory(nodes[0], nodes[size]) {
		size++
	}
	body := nodes[1:size]
	a := &Advisory{CVEs: cvesIn(title), Title: title, Pos: b.pos(nodes[0].Line)}
	if id, rest, ok := strings.Cut(title, ": "); ok && len(a.CVEs) > 0 && len(words(id)) <= 4*len(a.CVEs) && cvesIn(rest) == nil {
		a.Title = rest
	}
	a.Text = b.resolve(joinNodes(body, 0), nodes[0].Line)
	a.readFacts(body)
	if len(b.open) == 1 || b.current().Section != b.release.Sections[len(b.release.Sections)-1] {
		// No heading stands straight above it. A run of such advisories shares one.
		if last := b.release.Sections[len(b.release.Sections)-1]; last.Role == RoleSecurity && last.Depth == len(b.open) {
			b.open = append(b.open, openSection{last, nodes[0].Level, topic{kind: Security}})
		} else {
			b.openSection("Security", nodes[0].Level, topic{kind: Security})
		}
	}
	if b.current().topic.kind == Security {
		b.current().Role = RoleSecurity
	}
	b.add(Block{Advisory: a, Pos: a.Pos})
	b.release.Advisories = append(b.release.Advisories, a)
	return size
}

// endsAdvisory reports whether a node is no longer part of an advisory. Its
// questions and answers may have headings of the advisory's own level.
func (b *builder) endsAdvisory(heading, node outline.Node) bool {
	switch {
	case node.Kind == outline.Item:
		return b.signed(node.Lines[len(node.Lines)-1])
	case node.Kind != outline.Heading:
		return false
	}
	title := plainTitle(node.Title)
	if node.Level < heading.Level || isAdvisoryTitle(title, b.current().topic) {
		return true
	}
	return node.Level == heading.Level && !strings.HasSuffix(title, "?") && !slices.ContainsFunc(words(title), func(w string) bool {
		return xstrings.Among(w, "detection mitigation mitigations workaround workarounds impact affected versions acknowledgements details references")
	})
}

// readFacts finds the lists of affected and fixed versions, and the rating.
func (a *Advisory) readFacts(body []outline.Node) {
	var list *[]string
	for _, node := range body {
		if node.Kind == outline.Item {
			if list != nil {
				*list = append(*list, plainTitle(strings.Join(outline.Body(node.Lines), " ")))
			}
			continue
		}
		for _, line := range node.Lines {
			line = plainTitle(strings.TrimLeft(line, "# "))
			name, value, _ := strings.Cut(line, ":")
			switch list = nil; phrase(name) {
			case "affected versions", "affected version", "affected":
				list = &a.Affected
			case "fixed versions", "fixed version", "patched versions", "fixed", "fixed in":
				list = &a.Fixed
			case "cvss rating", "severity", "rating":
				value, _, _ = strings.Cut(value, "CVSS:")
				a.Rating = strings.Trim(value, " [")
			}
			if value = strings.TrimSpace(value); list != nil && value != "" {
				*list = append(*list, value)
			}
		}
	}
}
