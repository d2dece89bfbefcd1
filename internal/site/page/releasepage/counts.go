package releasepage

import (
	"slices"

	"almanac/internal/site/changelog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
)

// countedKinds are the kinds of note that the top of a release counts.
var countedKinds = []struct {
	kind      changelog.Kind
	one, many string
}{
	{changelog.Removal, "removal", "removals"}, {changelog.Deprecation, "deprecation", "deprecations"},
	{changelog.APIChange, "API change", "API changes"}, {changelog.Feature, "feature", "features"}, {changelog.Bug, "fix", "fixes"},
}

func countKind(release *graph.Release, kind changelog.Kind) int {
	count := 0
	for _, n := range slices.Concat(release.Notes, release.Brought) {
		if n.Is(kind) {
			count++
		}
	}
	return count
}

// explainCounts says why a count is not that of the heading which names what it
// counts. It is empty if all agree.
func explainCounts(release *graph.Release) string {
	mixed := map[string]bool{} // the headings that have notes which need no action
	for _, n := range release.Notes {
		mixed[n.Section] = mixed[n.Section] || !n.ActionRequired
	}
	reasons := explainCount(release, "that need action", func(n *graph.Note) bool { return n.ActionRequired },
		func(heading string) bool { return heading != "" && !mixed[heading] })
	for _, k := range countedKinds {
		reasons += explainCount(release, k.many, func(n *graph.Note) bool { return n.Is(k.kind) },
			func(heading string) bool { return saysKind(heading, k.kind) })
	}
	if reasons == "" {
		return ""
	}
	return "A note has one heading, but counts for each of its kinds." + reasons
}

// explainCount returns a space and a sentence, or nothing.
func explainCount(release *graph.Release, what string, counts func(*graph.Note) bool, names func(heading string) bool) string {
	var headings []string
	all, under, both := 0, 0, 0
	for _, n := range slices.Concat(release.Notes, release.Brought) {
		named := n.Release == release && names(n.Section)
		if named {
			if under++; !slices.Contains(headings, n.Section) {
				headings = append(headings, n.Section)
			}
		}
		if counts(n) {
			if all++; named {
				both++
			}
		}
	}
	if both == 0 || under == all {
		return ""
	}
	where := "“" + markdown.Shorten(headings[0], 40) + "”"
	if len(headings) > 1 {
		where += " and the like"
	}
	if both == all {
		return " Of the " + english.Number(under) + " notes under " + where + ", the " + what + " are " + english.Number(all) + "."
	}
	return " Of the " + english.Number(all) + " " + what + ", " + where + " has " + english.Number(both) + "."
}
