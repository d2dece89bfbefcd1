package backport

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/forge"
	"almanac/internal/site/graph"
)

// changePR returns the one PR that a note is filed under, or 0 if it has none or
// several. An issue does not count: many changes may work on one issue.
func changePR(n *graph.Note) int {
	if n.KnownIssue {
		return 0 // it cites the cause or the cure, and is neither
	}
	pr := 0
	for _, number := range changeNumbers(n) {
		if slices.Contains(n.Issues, number) {
			continue
		}
		if pr != 0 {
			return 0
		}
		pr = number
	}
	return pr
}

// joinByNumber joins the notes of each PR, and equal texts under equal numbers.
func (gr *grouper) joinByNumber() {
	for _, n := range gr.g.Notes {
		pr := changePR(n)
		if first := gr.byPR[pr]; first != nil {
			gr.union(first, n)
		} else if pr != 0 {
			gr.byPR[pr] = n
		}
	}
	for _, notes := range gr.byText {
		first := map[int]*graph.Note{}
		for _, n := range notes {
			if n.Trailer == 0 || len(n.PRs) == 0 {
				continue
			}
			if other := first[n.PRs[0]]; other == nil {
				first[n.PRs[0]] = n
			} else if changePR(n) == changePR(other) && (changePR(n) != 0 || !gr.repeatsInLine(n, other)) {
				gr.join(other, n, "")
			}
		}
	}
}

// repeatsInLine reports whether two notes are in different releases of one line,
// neither being a pre-release of the other. No backport does that.
func (gr *grouper) repeatsInLine(a, b *graph.Note) bool {
	x, y := a.Release.Version, b.Release.Version
	return x.SameLine(y) && !x.SameNumbers(y)
}

func (gr *grouper) joinStated(stated []Regrouping) {
	for _, s := range stated {
		var first *graph.Note
		for i := 0; !s.Apart && i < len(s.PRs); i++ {
			switch n := gr.anyNote(s.PRs[i]); {
			case n == nil:
			case first == nil:
				first = n
			default:
				gr.join(first, n, cmp.Or(s.Reason, "The maintainers state that these are one change."))
			}
		}
	}
}

// anyNote returns a note that is filed under a number, alone if possible, or nil.
func (gr *grouper) anyNote(pr int) *graph.Note {
	if n := gr.byPR[pr]; n != nil {
		return n
	}
	for _, n := range gr.g.Notes {
		if slices.Contains(changeNumbers(n), pr) {
			return n
		}
	}
	return nil
}

// joinCherryPicks follows "cherry pick of #123" and "backport of #123". Picks of
// one PR are one change even if that PR has no note.
func (gr *grouper) joinCherryPicks() {
	firstPick := map[int]*graph.Note{}
	for _, n := range gr.g.Notes {
		if !gr.keys[n.Index].picks {
			continue
		}
		origins := changeOrigins(n)
		for _, pr := range origins {
			origin := gr.byPR[pr]
			if len(origins) > 1 {
				// Joining would make several changes one.
				if origin != nil {
					gr.doubts = append(gr.doubts, [2]*graph.Note{n, origin})
				}
				continue
			}
			if firstPick[pr] == nil {
				firstPick[pr] = n
			}
			if origin == nil {
				origin = firstPick[pr]
			}
			gr.join(origin, n, fmt.Sprintf("A note says that it is a backport of #%d.", pr))
		}
	}
}

// changeOrigins returns the PRs that a note says it is a cherry-pick of.
func changeOrigins(n *graph.Note) []int {
	var origins []int
	picking := false
	previous := ""
	for _, word := range strings.FieldsFunc(strings.ToLower(n.Text), func(r rune) bool { return strings.ContainsRune(" \t\n()[]<>,:;*_", r) }) {
		word = strings.TrimRight(word, ".")
		switch pr := changeReference(word); {
		case strings.HasPrefix(word, "revert"):
			return nil
		case wordingPicks(word) || previous == "cherry" && strings.HasPrefix(word, "pick"):
			picking = true
		case picking && pr != 0:
			if slices.Contains(n.PRs, pr) && pr != changePR(n) && !slices.Contains(origins, pr) {
				origins = append(origins, pr)
			}
		case !slices.Contains([]string{"of", "from", "pr", "prs", "and", "&", "http", "https"}, word):
			picking = false
		}
		previous = word
	}
	return origins
}

// changeReference returns the number in "#123" or in a link to a PR, or 0.
func changeReference(word string) int {
	_, number, _ := forge.CutPull(word)
	if strings.HasPrefix(word, "#") || strings.HasPrefix(word, "!") {
		number = word[1:]
	}
	pr, _ := strconv.Atoi(number)
	return pr
}

// joinSummaries places the notes that have no single PR: each joins at most one
// other group, one that shares a number and much of its wording. So a note that
// sums up many PRs never makes them one change.
func (gr *grouper) joinSummaries() {
	const enough, tries = 0.6, 8
	recent := map[int][]*graph.Note{}
	for _, n := range gr.g.Notes {
		if len(n.PRs) == 0 || changePR(n) != 0 || n.NoText {
			continue
		}
		numbers := changeNumbers(n)
		if len(numbers) == 0 {
			numbers = n.PRs
		}
		var best *graph.Note
		score, words := enough, wordingOf(n.Text)
		for _, pr := range numbers[:min(tries, len(numbers))] {
			candidates := slices.Clip(recent[pr][max(0, len(recent[pr])-tries):])
			if own := gr.byPR[pr]; own != nil {
				members := gr.members(own)
				candidates = append(candidates, members[:min(tries, len(members))]...)
			}
			for _, other := range candidates {
				if other.Release == n.Release || gr.repeatsInLine(n, other) {
					continue
				}
				if theirs := wordingOf(other.Text); words.agrees(theirs) && words.overlap(theirs) > score {
					best, score = other, words.overlap(theirs)
				}
			}
			recent[pr] = append(recent[pr], n)
		}
		if best != nil && !gr.inDifferentPRs(n, best) && !gr.shareRelease(n, best) {
			gr.join(best, n, "")
		}
	}
}

// inDifferentPRs reports whether each note's group already has a PR of its own.
func (gr *grouper) inDifferentPRs(a, b *graph.Note) bool {
	hasPR := func(n *graph.Note) bool { return changePR(n) != 0 }
	return slices.ContainsFunc(gr.members(a), hasPR) && slices.ContainsFunc(gr.members(b), hasPR)
}

// shareRelease reports whether some release has a note of both groups.
func (gr *grouper) shareRelease(a, b *graph.Note) bool {
	others := gr.members(b)
	return slices.ContainsFunc(gr.members(a), func(n *graph.Note) bool {
		return slices.ContainsFunc(others, func(o *graph.Note) bool { return o.Release == n.Release })
	})
}
