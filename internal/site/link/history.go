package link

import (
	"maps"
	"slices"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/link/backport"
	"almanac/internal/site/xslices"
)

// picks returns each PR with its cherry-picks, as the commits show them.
func (l *linker) picks() (groups []backport.Regrouping) {
	byOrigin := map[int][]int{}
	for _, pick := range slices.Sorted(maps.Keys(l.facts.PickOf)) {
		byOrigin[l.facts.PickOf[pick]] = append(byOrigin[l.facts.PickOf[pick]], pick)
	}
	for _, origin := range slices.Sorted(maps.Keys(byOrigin)) {
		// A PR without a note has no page to join.
		prs := slices.DeleteFunc(append([]int{origin}, byOrigin[origin]...), func(pr int) bool { return l.Numbered(graph.PR, pr) == nil })
		groups = append(groups, backport.Regrouping{PRs: prs, Reason: graph.PickedInGit})
	}
	return groups
}

// shipmentRule gives each PR the releases whose commits have it, whether or not their notes say so.
var shipmentRule = rule{finish: func(l *linker) {
	for _, pr := range l.Things[graph.PR] {
		for _, s := range slices.Concat(l.facts.Shipped[pr.Number], l.facts.Shipped[l.facts.PickOf[pr.Number]]) {
			if r := l.Release(s.Version); r != nil && r.Line != nil {
				pr.Shipped = xslices.AppendNew(pr.Shipped, graph.Shipment{Release: r, As: s.As})
			}
		}
	}
}}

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
