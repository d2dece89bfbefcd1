package link

import (
	"slices"
	"strings"

	"almanac/internal/site/forge"
	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
	"almanac/internal/site/xslices"
)

// citationRule links the PRs that a text cites, and reads whether it reverts or follows them up.
var citationRule = rule{
	find: func(r *reader, i int) {
		switch r.Tokens[i].Class {
		case scan.Number:
			r.findNumber(i)
		case scan.Word:
			r.findSpelledPR(i)
		case scan.URL:
			r.findPRURL(i)
		}
	},
	apply: (*linker).addCitations,
}

// A citedPR is a number of the project's repository in a text, and how the text stands to it.
type citedPR struct {
	number   int
	relation graph.Relation
}

var inverse = map[graph.Relation]graph.Relation{graph.Reverts: graph.RevertedBy, graph.RevertedBy: graph.Reverts, graph.FollowsUp: graph.FollowedUpBy, graph.Cites: graph.CitedBy}

// findNumber reads "#123" and "owner/repo#123". In a link, the target decides.
func (r *reader) findNumber(i int) {
	token := r.Tokens[i]
	if r.taken[i] || token.Has(scan.InLink|scan.InCode|scan.InBlock) || r.place.view == nil {
		return
	}
	first := i
	if i > 0 && r.Tokens[i-1].End == token.Start && !r.Is(i-1, "pr", "issue") {
		if first--; !strings.HasSuffix(strings.ToLower(r.l.Repo), "/"+strings.ToLower(r.Word(first))) {
			return
		}
	}
	r.cite(first, i, wholeNumber(r.Word(i)[1:]))
}

// findSpelledPR reads "PR 123".
func (r *reader) findSpelledPR(i int) {
	if r.Previous(i, "pr") && !r.Tokens[i].Has(scan.InLink|scan.InCode|scan.InBlock) && r.place.view != nil {
		r.cite(i, i, wholeNumber(r.Word(i)))
	}
}

func (r *reader) findPRURL(i int) {
	url := r.Word(i)
	own, rest, ok := forge.CutPull(url)
	if !ok {
		own, rest, ok = strings.Cut(url, "/issues/")
	}
	if ok && strings.EqualFold(own, r.l.Repo) {
		r.cite(i, i, wholeNumber(rest[:strings.IndexAny(rest+"/", "/#?")]))
	}
}

func (r *reader) cite(first, last, number int) {
	if number > 0 {
		r.cited = append(r.cited, citedPR{number, r.relationTo(first)})
		r.mention(first, last, r.l.Numbered(graph.PR, number))
	}
}

var revertWords = []string{"revert", "reverts", "reverted", "reverting", "rollback", "undo", "undoes"}

// relationTo reads the words before a cited PR, back to the verb that governs it.
func (r *reader) relationTo(i int) graph.Relation {
	from, _ := r.Sentence(i)
	for j := i - 1; j >= from; j-- {
		switch {
		case r.Is(j, "reverted") && r.Next(j, "in", "by"):
			return graph.Cites // the note tells of someone else's revert
		case r.Is(j, revertWords...) && (!r.Is(j, "rollback", "undo") || r.Next(j, "of") || i-j <= 2):
			if r.Previous(j, "not", "to", "be") && !r.RangeHas(j-3, j, "had", "need", "needed") {
				return graph.Cites
			}
			return graph.Reverts
		case r.Is(j, "follow-up", "followup", "follow-on", "follows", "re-apply", "reapply", "reapplies", "reland", "relands") ||
			r.Is(j, "follow") && r.Next(j, "up") || r.Is(j, "introduced", "caused") && i-j <= 4 || r.Is(j, "regression") && i-j <= 4:
			return graph.FollowsUp
		case r.Is(j, "see", "fixes", "closes", "because", "due", "until", "issue", "ref", "since"):
			return graph.Cites
		}
	}
	return graph.Cites
}

// addCitations records on both PRs how a note stands to those that it cites.
func (l *linker) addCitations(n *graph.Note, f *findings) {
	room := graph.MaxLinks // for pairs of an own PR and a cited one
	for _, c := range f.cited {
		if !slices.Contains(n.OwnPRs(), c.number) {
			l.addCitation(n, take(l, n, n.OwnPRs(), &room), c)
		}
	}
}

func (l *linker) addCitation(n *graph.Note, ownPRs []int, c citedPR) {
	other := l.Numbered(graph.PR, c.number)
	if other != nil && c.relation == graph.Reverts {
		for _, reverted := range other.Notes {
			reverted.RevertedBy = appendLast(reverted.RevertedBy, n)
		}
	}
	for _, number := range ownPRs {
		own := l.Numbered(graph.PR, number)
		switch {
		case other != nil:
			own.Citations = withCitation(own.Citations, graph.Citation{Relation: c.relation, PR: other, Note: n})
			other.Citations = withCitation(other.Citations, graph.Citation{Relation: inverse[c.relation], PR: own, Note: n})
		case c.relation == graph.Reverts:
			own.RevertsUnlisted = xslices.AppendNew(own.RevertsUnlisted, c.number)
		}
	}
}

// withCitation keeps one citation of each PR: the newest, unless an older says more.
func withCitation(list []graph.Citation, c graph.Citation) []graph.Citation {
	i := slices.IndexFunc(list, func(old graph.Citation) bool { return old.PR == c.PR })
	if i < 0 {
		return append(list, c)
	}
	if plain := func(r graph.Relation) bool { return r == graph.Cites || r == graph.CitedBy }; plain(list[i].Relation) && !plain(c.Relation) {
		list[i] = c
	}
	return list
}

// quotedReverts reads git's own wording, `Revert "Add X"`, where the quote is the text of one PR.
func (l *linker) quotedReverts() map[*graph.Note]int {
	quotes, lengths := map[string][]*graph.Note{}, map[int]bool{}
	for _, n := range l.Notes {
		if len(n.Text) > 8 && strings.EqualFold(n.Text[:8], `revert "`) {
			if end := strings.LastIndexByte(n.Text, '"'); end > 8 {
				quote := strings.ToLower(strings.TrimSuffix(n.Text[8:end], "."))
				quotes[quote], lengths[len(quote)] = append(quotes[quote], n), true
			}
		}
	}
	if len(quotes) == 0 {
		return nil
	}
	// The revert undoes the last note before it that has the text.
	reverted := map[*graph.Note]int{}
	for _, n := range l.Notes {
		text := strings.TrimSuffix(n.Text, ".")
		if !lengths[len(text)] {
			continue
		}
		for _, revert := range scan.Lookup(quotes, text) {
			if own := n.OwnPRs(); len(own) > 0 && reverted[revert] == 0 && revert.Release.Notes[0].Index <= n.Index {
				reverted[revert] = own[0]
			}
		}
	}
	return reverted
}
