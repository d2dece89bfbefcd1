package link

import (
	"maps"
	"slices"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/backport"
	"almanac/internal/site/xslices"
)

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
