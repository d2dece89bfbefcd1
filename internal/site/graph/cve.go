package graph

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/version"
)

// Headline returns what a CVE's newest notice or its advisory calls it, less its id.
// The notice goes first, since an advisory's summary may be a whole paragraph.
func (t *Thing) Headline() string {
	for _, a := range t.Advisories {
		if title := a.Headline(); title != "" {
			return title
		}
	}
	if t.OSV != nil {
		return t.OSV.Summary
	}
	return ""
}

// Headline returns a notice's title less the ids that lead it.
func (a Advisory) Headline() string {
	title := a.Title
	for _, id := range a.CVEs {
		title = strings.TrimLeft(strings.TrimPrefix(title, id), ":,- ")
	}
	return title
}

// Rating returns how severe a CVE is, such as "High (8.8)", or "".
func (t *Thing) Rating() (rating string) {
	if t.OSV != nil {
		rating = t.OSV.Rating
	}
	for _, a := range t.Advisories {
		rating = cmp.Or(rating, a.Rating)
	}
	return rating
}

// FixedIn returns the first version of each line that is without a CVE, newest first:
// by its ranges or, where it has none, by the releases that list its fix.
func (t *Thing) FixedIn() []version.Version {
	fixes := t.Ranges.Fixes()
	for _, fix := range t.Fixes {
		if t.Ranges == nil && fix.Release.Line != nil {
			fixes = append(fixes, fix.Release.Version)
		}
	}
	slices.SortFunc(fixes, version.Compare)
	fixes = slices.CompactFunc(fixes, version.Version.SameLine)
	slices.Reverse(fixes)
	return fixes
}

// NoticeRanges returns the versions that have a CVE by its newest notice in a changelog that lists any.
// A notice that names no version of the project's own lines is about another program.
func (g *Graph) NoticeRanges(t *Thing) catalog.Ranges {
	for _, a := range t.Advisories {
		ranges := catalog.NoticeRanges(a.Affected, a.Fixed)
		if slices.ContainsFunc(ranges, func(r catalog.Range) bool { return r.Fixed.SameLine(a.Release.Version) }) {
			return ranges
		}
	}
	return nil
}

// ByOSV reports whether a CVE's ranges come from a list of advisories, and not from a notice's text.
func (t *Thing) ByOSV() bool { return t.OSV != nil && t.OSV.Ranges != nil }

// FixFor returns the first version after an affected one that has none of the CVEs: a stated
// fix or, where a range only ends, a known release. It is zero if there is none.
func (g *Graph) FixFor(v version.Version, cves ...*Thing) version.Version {
	var candidates []version.Version
	for _, t := range cves {
		candidates = append(candidates, t.Ranges.Fixes()...)
		for _, r := range t.Ranges {
			if !cmp.Or(r.LastAffected, r.Limit).IsZero() {
				candidates = append(candidates, g.firstAfter(r))
			}
		}
	}
	slices.SortFunc(candidates, version.Compare)
	for _, fix := range candidates {
		if version.Compare(fix, v) > 0 && !slices.ContainsFunc(cves, func(t *Thing) bool { return t.Ranges.Hold(fix) }) {
			return fix
		}
	}
	return version.Version{}
}

// firstAfter returns the oldest final release that is past the end of a range, or zero.
func (g *Graph) firstAfter(r catalog.Range) version.Version {
	past := sort.Search(len(g.Releases), func(i int) bool {
		v := g.Releases[i].Version
		return version.Compare(v, r.Limit) < 0 || version.Compare(v, r.LastAffected) <= 0
	})
	for _, release := range slices.Backward(g.Releases[:past]) {
		if release.Line != nil && !release.Version.IsPre() {
			return release.Version
		}
	}
	return version.Version{}
}

// NewestFirst returns CVEs by year and number, highest first.
func NewestFirst(cves []*Thing) []*Thing {
	const year = len("cve-2024")
	return slices.SortedFunc(slices.Values(cves), func(a, b *Thing) int {
		return cmp.Or(cmp.Compare(b.Key[:min(year, len(b.Key))], a.Key[:min(year, len(a.Key))]), len(b.Key)-len(a.Key), cmp.Compare(b.Key, a.Key))
	})
}
