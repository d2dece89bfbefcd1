package changelog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/spelling"
)

// settleLabels decides what only the whole project shows: whether it has SIGs or
// areas, which SIGs are misspelled, and which headings and prefixes name one.
func settleLabels(releases []*Release) {
	uses := map[string]int{}
	for _, r := range releases {
		for _, n := range r.Notes {
			for _, sig := range n.SIGs {
				uses[sig]++
			}
		}
	}
	if len(uses) == 0 {
		settleAreas(releases)
		return
	}
	corrections := misspellings(uses)
	for _, r := range releases {
		bySIG := r.groupedBySIG(uses)
		for _, n := range r.Notes {
			n.Areas = nil
			if len(n.SIGs) == 0 && bySIG && uses[n.heading] > 0 {
				n.SIGs = []string{n.heading}
			}
			if slices.ContainsFunc(n.SIGs, func(sig string) bool { return corrections[sig] != "" }) {
				typed := n.SIGs
				n.SIGs = nil
				for _, sig := range typed {
					n.SIGs = addNew(n.SIGs, cmp.Or(corrections[sig], sig))
				}
			}
		}
	}
}

// groupedBySIG reports whether a release's headings name SIGs without saying "SIG".
func (r *Release) groupedBySIG(uses map[string]int) bool {
	var found []string
	for _, n := range r.Notes {
		if n.heading != "" && uses[n.heading] > 0 {
			if found = addNew(found, n.heading); len(found) == 4 {
				return true
			}
		}
	}
	return false
}

// maxSIGs is how many of the most used labels a rare one is compared with.
const maxSIGs = 100

// misspellings maps a label to a more common one that differs only in its hyphens,
// or by one slip of the keyboard if it is ten times as common.
func misspellings(uses map[string]int) map[string]string {
	labels := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b)) })
	corrections := map[string]string{}
	for i, rare := range labels {
		for _, common := range labels[:min(i, maxSIGs)] {
			a, b := strings.ReplaceAll(rare, "-", ""), strings.ReplaceAll(common, "-", "")
			if corrections[common] == "" && (a == b || len(b) >= 4 && len(a) >= 4 && uses[common] >= 10*uses[rare] && oneSlip(a, b)) {
				corrections[rare] = common
				break
			}
		}
	}
	return corrections
}

// oneSlip reports whether a letter added, dropped, replaced or swapped turns a into b.
func oneSlip(a, b string) bool {
	return len(a) <= maxTag && len(b) <= maxTag && spelling.Distance(a, b) <= 1
}

// settleAreas takes "name: text" as a scope where a fifth of the project's notes
// have one, and a heading as an area where three releases have it.
func settleAreas(releases []*Release) {
	notes, prefixed := 0, 0
	headings, last := map[string]int{}, map[string]*Release{}
	for _, r := range releases {
		for _, n := range r.Notes {
			if notes++; n.prefix != "" {
				prefixed++
			}
			if n.heading != "" && last[n.heading] != r {
				headings[n.heading]++
				last[n.heading] = r
			}
		}
	}
	for _, r := range releases {
		for _, n := range r.Notes {
			switch {
			case len(n.Areas) > 0:
			case n.prefix != "" && prefixed > 1 && 5*prefixed >= notes:
				n.Areas = []string{n.prefix}
			case headings[n.heading] >= 3:
				n.Areas = []string{n.heading}
			}
		}
	}
}
