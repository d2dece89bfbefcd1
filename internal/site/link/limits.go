package link

import (
	"fmt"
	"slices"

	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/par"
)

// A quota admits the first graph.MaxLinks distinct items. Its zero value is ready.
type quota[T comparable] struct {
	admitted []T
	exceeded bool
}

func (q *quota[T]) admits(item T) bool {
	switch {
	case slices.Contains(q.admitted, item):
	case len(q.admitted) < graph.MaxLinks:
		q.admitted = append(q.admitted, item)
	default:
		q.exceeded = true
		return false
	}
	return true
}

// limited keeps the items of a list whose keys are within a quota, and records if any was not.
func limited[T any, K comparable](list []T, exceeded *bool, key func(T) (k K, counts bool)) []T {
	if len(list) <= graph.MaxLinks {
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
func take[T any](l *linker, n *graph.Note, list []T, room *int) []T {
	if len(list) > *room {
		list, l.names.crowdedNotes[n] = list[:*room], true
	}
	*room -= len(list)
	return list
}

func itself[T any](item T) (T, bool) { return item, true }

// findLimited is find for a text that things are listed with. Releases and people who are thanked list none.
func (l *linker) findLimited(p placedText) findings {
	f := l.find(p)
	f.mentions = limited(f.mentions, &f.crowded, func(m graph.Mention) (graph.Mention, bool) {
		m.Start, m.End = 0, 0
		return m, m.Release == nil && (m.Thing == nil || m.Thing.Type != graph.Author)
	})
	f.usages = limited(f.usages, &f.crowded, itself)
	f.cited = limited(f.cited, &f.crowded, itself)
	f.guards = limited(f.guards, &f.crowded, itself)
	return f
}

// findAll reads texts within the limit, and records those that are past it.
func (l *linker) findAll(texts []placedText) []findings {
	found := par.Map(texts, l.findLimited)
	for i := range found {
		if found[i].crowded {
			l.names.crowded[texts[i].text] = true
		}
	}
	return found
}

// warnOfCrowds names each note, prose and description that is past graph.MaxLinks.
func (l *linker) warnOfCrowds(problems *diag.List) {
	d := l.described
	warn := func(crowded bool, pos diag.Pos, what string) {
		if crowded {
			problems.Warn(pos, fmt.Sprintf("%s names more than %d things", what, graph.MaxLinks), "the rest are shown but not linked; split it up")
		}
	}
	for _, r := range l.Releases {
		for _, n := range r.Notes {
			warn(l.names.crowdedNotes[n] || len(n.PRs) > graph.MaxLinks || l.names.crowded[n.Text], n.Pos, "the note")
		}
		for _, a := range r.Advisories {
			warn(len(a.CVEs) > graph.MaxLinks || l.names.crowded[a.Text], a.Pos, "the advisory")
		}
		for _, section := range r.Sections {
			for _, block := range section.Blocks {
				warn(l.names.crowded[block.Prose], block.Pos, "the text")
			}
		}
	}
	for _, use := range d.uses {
		if use.text >= 0 && l.names.crowded[d.texts[use.text]] {
			warn(true, use.owner.Pos, "a description in "+use.owner.Name)
		}
	}
}
