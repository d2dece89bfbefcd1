package link

import (
	"slices"
	"strings"

	"almanac/internal/site/graph"
)

// rangeRule gives each CVE the versions that have it, and each release its CVEs.
var rangeRule = rule{finish: (*linker).findRanges}

func (l *linker) findRanges() {
	cves := slices.SortedFunc(slices.Values(l.Things[graph.CVE]), func(a, b *graph.Thing) int { return strings.Compare(a.Key, b.Key) })
	for _, t := range cves {
		noticed := l.NoticeRanges(t)
		if t.Ranges = noticed; t.ByOSV() {
			t.Ranges = t.OSV.Ranges
		}
		fixes := noticed.Fixes()
		for _, r := range l.Releases {
			has := r.Line != nil && t.Ranges.Hold(r.Version)
			if has {
				r.AffectedBy = append(r.AffectedBy, t)
			}
			if !r.Version.IsPre() && slices.ContainsFunc(fixes, r.Version.SameLine) && noticed.Hold(r.Version) != has {
				r.Disputed = append(r.Disputed, t)
			}
		}
	}
}
