package link

import (
	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
)

// candidateRule gives a final release the notes of its pre-releases, unless it sums
// them up itself: what it then leaves out was most often reverted or reworded.
var candidateRule = rule{finish: func(l *linker) {
	for i, final := range l.Releases {
		if final.Line == nil || final.Version.IsPre() {
			continue
		}
		listed := map[*graph.Change]*graph.Release{}
		for _, n := range final.Notes {
			listed[n.Change] = final
		}
		repeated := 0
		for _, pre := range l.Releases[i+1:] {
			if !pre.Version.SameNumbers(final.Version) || !pre.Version.IsPre() {
				break
			}
			// Its maintainers chose what the changelog has, and commits add only what they left out.
			if pre.Origin.Style == changelog.FromCommits && len(final.Notes) > 0 {
				continue
			}
			for _, n := range pre.Notes {
				if in := listed[n.Change]; in == final {
					repeated++
				} else if (in == nil || in == pre) && !n.NoText && !n.Routine {
					listed[n.Change], final.Brought = pre, append(final.Brought, n)
				}
			}
		}
		if repeated > len(final.Brought) {
			final.Brought = nil
		}
	}
}}
