package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/version"
)

// Range is a run of versions that have a vulnerability. At most one of its three ends
// is set, and with none it is still open.
type Range struct {
	Introduced   version.Version // zero for the very first version
	Fixed        version.Version // the first without it
	LastAffected version.Version
	Limit        version.Version // the first that the range says nothing of
	Unsure       bool            // only its fix is stated, and the start of that fix's line is assumed
}

// Holds reports whether a version is in the range.
func (r Range) Holds(v version.Version) bool {
	end := cmp.Or(r.Fixed, r.Limit)
	return version.Compare(r.Introduced, v) <= 0 && (end.IsZero() || version.Compare(v, end) < 0) &&
		(r.LastAffected.IsZero() || version.Compare(v, r.LastAffected) <= 0)
}

// Ranges are all the ranges of a vulnerability, oldest first.
type Ranges []Range

// Hold reports whether a version is affected.
func (all Ranges) Hold(v version.Version) bool {
	return slices.ContainsFunc(all, func(r Range) bool { return r.Holds(v) })
}

// Fixes returns the versions that end a range and are in no other, oldest first.
func (all Ranges) Fixes() (fixes []version.Version) {
	for _, r := range all {
		if !r.Fixed.IsZero() && !all.Hold(r.Fixed) {
			fixes = append(fixes, r.Fixed)
		}
	}
	slices.SortFunc(fixes, version.Compare)
	return slices.CompactFunc(fixes, func(a, b version.Version) bool { return a.Key() == b.Key() })
}

func (all Ranges) sorted() Ranges {
	slices.SortFunc(all, func(a, b Range) int {
		return cmp.Or(version.Compare(a.Introduced, b.Introduced), version.Compare(a.Fixed, b.Fixed),
			version.Compare(a.LastAffected, b.LastAffected), version.Compare(a.Limit, b.Limit))
	})
	return slices.Compact(all)
}

var spelledVersion = regexp.MustCompile(`\bv?\d+\.\d+(?:\.\d+(?:-(?:alpha|beta|rc)[.\d]*\d)?)?`)

func versionsIn(text string) (versions []version.Version) {
	for _, spelled := range spelledVersion.FindAllString(text, maxNames) {
		if v, ok := version.Parse(spelled); ok {
			versions = append(versions, v)
		}
	}
	return versions
}

// NoticeRanges reads the lists of affected and fixed versions of a notice in a changelog:
// "agent v1.2.0 - v1.2.3", "<= 1.1.9", ">= 1.0", "agent 1.2.4".
func NoticeRanges(affected, fixed []string) (all Ranges) {
	for _, item := range affected[:min(len(affected), maxNames)] {
		for part := range strings.SplitSeq(item, ";") {
			all = append(all, noticeRanges(part)...)
		}
	}
	all = all[:min(len(all), maxNames)]
	// Of several "up to", each speaks of its own line, and only the oldest of all before it too.
	end := func(r Range) version.Version { return cmp.Or(r.LastAffected, r.Limit) }
	for i, r := range all {
		if r.Introduced.IsZero() && slices.ContainsFunc(all, func(o Range) bool { return !end(o).IsZero() && version.Compare(end(o), end(r).Line()) < 0 }) {
			all[i].Introduced = end(r).Line()
		}
	}
	fixes := versionsIn(strings.Join(fixed, " "))
	slices.SortFunc(fixes, version.Compare)
	open := slices.ContainsFunc(all, func(r Range) bool { return end(r).IsZero() })
	for _, fix := range fixes {
		ended := false
		for i, r := range all {
			follows := r.LastAffected.SameLine(fix) && version.Compare(r.LastAffected, fix) < 0 || cmp.Or(r.Limit, r.Fixed).Key() == fix.Key()
			if version.Compare(r.Introduced, fix) < 0 && (follows || cmp.Or(r.Fixed, end(r)).IsZero()) {
				all[i], ended = Range{Introduced: r.Introduced, Fixed: fix}, true
			}
		}
		if !ended {
			all = append(all, Range{Introduced: fix.Line(), Fixed: fix, Unsure: !open})
		}
	}
	return all.sorted()
}

func noticeRanges(text string) (all Ranges) {
	versions, lower := versionsIn(text), strings.ToLower(text)
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(lower, w) })
	}
	through := func(from, to version.Version) Range {
		if strings.Count(to.String(), ".") == 1 { // a whole line
			return Range{Introduced: from, Limit: nextLine(to)}
		}
		return Range{Introduced: from, LastAffected: to}
	}
	var from version.Version
	if len(versions) == 2 {
		from = versions[0]
	}
	switch last := len(versions) - 1; {
	case last < 0:
	case last < 2 && has("<=", "≤", "and earlier", "or earlier", "and older", "and below", "up to"):
		all = Ranges{through(from, versions[last])}
	case last < 2 && has("<", "before", "prior to"):
		all = Ranges{{Introduced: from, Limit: versions[last]}}
	case last == 0 && has(">", "≥", "since", "and later", "or later", "+"):
		all = Ranges{{Introduced: versions[0]}}
	case last == 1 && !has(",", " and "):
		all = Ranges{through(from, versions[1])}
	default:
		for _, v := range versions {
			all = append(all, through(v, v))
		}
	}
	return all
}
