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
		if t.OSV != nil {
			t.Ranges = t.OSV.Ranges
		}
		if t.Ranges == nil {
			t.Ranges = l.NoticeRanges(t)
		}
		for _, r := range l.Releases {
			if r.Line != nil && t.Ranges.Hold(r.Version) {
				r.AffectedBy = append(r.AffectedBy, t)
			}
		}
	}
}
