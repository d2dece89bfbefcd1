package graph

import (
	"slices"

	"almanac/internal/site/catalog"
	"almanac/internal/site/version"
)

// After returns the last version known to be without a change, or zero if the change's
// version is exact: the source states it, or no release lies between the two lists.
func (g *Graph) After(w catalog.When) version.Version {
	from, to := w.After, w.Version
	if from.IsZero() {
		return from
	}
	between := func(v, a, b version.Version) bool { return version.Compare(a, v) < 0 && version.Compare(v, b) < 0 }
	known := 0
	for _, line := range g.Lines {
		switch {
		case between(line.Version, from.Line(), to.Line()):
			return from
		case line.Version.SameLine(to):
			// A line branches from the start of the one before, so only its own earlier releases count.
			if slices.ContainsFunc(line.Releases, func(r *Release) bool { return !r.Version.IsPre() && between(r.Version, from, to) }) {
				return from
			}
			known++
		case line.Version.SameLine(from):
			known++
		}
	}
	if known < 2 && !from.SameLine(to) && (from.Major() != to.Major() || from.Minor()+1 != to.Minor()) {
		return from // the changelogs do not show that the lines are neighbours
	}
	return version.Version{}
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
		if t.Ranges.FixFor(v).IsZero() {
			for _, r := range g.Releases {
				if r.Line != nil && !r.Version.IsPre() {
					candidates = append(candidates, r.Version)
				}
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
