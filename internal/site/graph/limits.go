package graph

import (
	"fmt"
	"slices"

	"almanac/internal/site/diag"
	"almanac/internal/site/par"
)

// maxLinks bounds what one text, or one trailer, links to. The page of each thing
// repeats the note, so without a bound a site grows with the square of a note's size.
const maxLinks = 200

// A quota admits the first maxLinks distinct items. Its zero value is ready.
type quota[T comparable] struct {
	admitted []T
	exceeded bool
}

func (q *quota[T]) admits(item T) bool {
	switch {
	case slices.Contains(q.admitted, item):
	case len(q.admitted) < maxLinks:
		q.admitted = append(q.admitted, item)
	default:
		q.exceeded = true
		return false
	}
	return true
}

// limited keeps the items of a list whose keys are within a quota, and records if any was not.
func limited[T any, K comparable](list []T, exceeded *bool, key func(T) (k K, counts bool)) []T {
	if len(list) <= maxLinks {
		return list
	}
	var q quota[K]
	list = slices.DeleteFunc(list, func(item T) bool {
		k, counts := key(item)
		return counts && !q.admits(k)
	})
	*exceeded = *exceeded || q.exceeded
	return list
}

// take returns as much of a note's list as there is room for, and uses that room up.
func take[T any](n *Note, list []T, room *int) []T {
	if len(list) > *room {
		list, n.crowded = list[:*room], true
	}
	*room -= len(list)
	return list
}

func itself[T any](item T) (T, bool) { return item, true }

// findLimited is find for a text that things are listed with. Releases and people who are thanked list none.
func (g *Graph) findLimited(p placedText) findings {
	f := g.find(p)
	f.mentions = limited(f.mentions, &f.crowded, func(m Mention) (Mention, bool) {
		m.Start, m.End = 0, 0
		return m, m.Release == nil && (m.Thing == nil || m.Thing.Type != Author)
	})
	f.usages = limited(f.usages, &f.crowded, itself)
	f.cited = limited(f.cited, &f.crowded, itself)
	f.guards = limited(f.guards, &f.crowded, itself)
	return f
}

// findAll reads texts within the limit, and records those that are past it.
func (g *Graph) findAll(texts []placedText) []findings {
	found := par.Map(texts, g.findLimited)
	for i := range found {
		if found[i].crowded {
			g.names.crowded[texts[i].text] = true
		}
	}
	return found
}

// warnOfCrowds names each note, prose and description that is past maxLinks.
func (g *Graph) warnOfCrowds(d *guarded, problems *diag.List) {
	warn := func(crowded bool, pos diag.Pos, what string) {
		if crowded {
			problems.Warn(pos, fmt.Sprintf("%s names more than %d things", what, maxLinks), "the rest are shown but not linked; split it up")
		}
	}
	for _, r := range g.Releases {
		for _, n := range r.Notes {
			warn(n.crowded || len(n.PRs) > maxLinks || g.names.crowded[n.Text], n.Pos, "the note")
		}
		for _, a := range r.Advisories {
			warn(len(a.CVEs) > maxLinks || g.names.crowded[a.Text], a.Pos, "the advisory")
		}
		for _, section := range r.Sections {
			for _, block := range section.Blocks {
				warn(g.names.crowded[block.Prose], block.Pos, "the text")
			}
		}
	}
	for _, use := range d.uses {
		if use.text >= 0 && g.names.crowded[d.texts[use.text]] {
			warn(true, use.owner.Pos, "a description in "+use.owner.Name)
		}
	}
}
