package releasepage

import (
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
)

// countedKinds are the kinds of note that the top of a release counts.
var countedKinds = []struct {
	kind      changelog.Kind
	one, many string
}{
	{changelog.Removal, "removal", "removals"}, {changelog.Deprecation, "deprecation", "deprecations"},
	{changelog.APIChange, "API change", "API changes"}, {changelog.Feature, "feature", "features"}, {changelog.Bug, "fix", "fixes"},
}

func isKind(n *graph.Note, kind changelog.Kind) bool {
	return n.Kind == kind || slices.Contains(n.AlsoKind, kind)
}

func countKind(release *graph.Release, kind changelog.Kind) int {
	count := 0
	for _, n := range slices.Concat(release.Notes, release.Brought) {
		if isKind(n, kind) {
			count++
		}
	}
	return count
}

// explainCounts says why the count of a kind is not that of the headings which name
// it. It is empty if all agree.
func explainCounts(release *graph.Release) string {
	var reasons []string
	for _, k := range countedKinds {
		var headings []string
		under, ofKind, all := 0, 0, countKind(release, k.kind)
		for _, n := range release.Notes {
			if !saysKind(n.Section, k.kind) {
				continue
			}
			if under++; isKind(n, k.kind) {
				ofKind++
			}
			if !slices.Contains(headings, n.Section) {
				headings = append(headings, n.Section)
			}
		}
		if ofKind == 0 || under == all && len(headings) == 1 {
			continue
		}
		where := page.Number(ofKind)
		if ofKind < under {
			where += " of the " + page.Number(under)
		}
		if len(headings) == 1 {
			where += " under “" + page.Shorten(headings[0], 40) + "”"
		} else {
			where += " under " + page.Number(len(headings)) + " headings that say so"
		}
		if all > ofKind {
			where += " and " + page.Number(all-ofKind) + " elsewhere"
		}
		reasons = append(reasons, page.Count(all, k.one, k.many)+": "+where+".")
	}
	if len(reasons) == 0 {
		return ""
	}
	return "A note stands under one heading, but counts for each of its kinds. " + strings.Join(reasons, " ")
}
