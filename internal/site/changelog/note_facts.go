package changelog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/commits"
	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/xstrings"
)

// Under "Deprecations and removals", only a note's words tell which it is.
var (
	saysGone  = regexp.MustCompile(`(?i)\b(?:remov(?:e|es|ed|al)|drop(?:s|ped)?|no longer|gone)\b`)
	saysLater = regexp.MustCompile(`(?i)\b(?:(?:will|would|may|to) (?:\w+ )?(?:be |no longer|remove|drop)|for removal)`)
)

// note reads an entry that stands in a section of the given title and topic. It
// returns nil for one whose tag the project ignores.
func (p *parser) note(e entry, section string, t topic) *Note {
	m := marks{meanings: p.meanings}
	text := m.cutTags(strings.TrimSpace(e.text))
	if e.trailer.Strength() != cite.Signed && !e.signed {
		var lead cite.Trailer
		text, lead = p.repo.CutLead(text)
		e.trailer = lead.Join(e.trailer)
		text = m.cutTags(text)
	}
	if m.readScope(text); m.ignored {
		return nil
	}
	n := &Note{Pos: p.pos(e.line), Section: section, NoText: saysNothing(text), KnownIssue: t.role == RoleKnownIssues,
		Areas: m.areas, kindStated: t.chores && !m.tagged, heading: t.area, prefix: m.prefix}
	if e.group != "" && (strings.HasPrefix(text, "#") || outline.FenceOf(text).Mark != "") {
		text = "\n\n" + text
	}
	n.Text = standAlone(e.group + text)
	n.ActionRequired = t.role == RoleAction && (!n.NoText || !e.trailer.Empty()) || m.breaking || !n.NoText && asksForAction(n.Text)
	if e.group != "" && len(e.group) <= maxTag && strings.HasSuffix(phrase(e.group), "changes") && p.classify(e.group).role == RoleAction {
		n.ActionRequired = true
	}
	if xstrings.HasPrefixFold(text, "updated dependencies") && t.kind == Bug {
		t.kind = Other // changesets lists these as patch changes
	}
	if m.tagged || t.kind == "" {
		n.addKinds(m.kinds...)
	}
	n.addKinds(e.kind, t.kind)
	if t.removals && saysGone.MatchString(text) && !saysLater.MatchString(text) {
		n.addKinds(Removal)
	}
	n.addKinds(m.kinds...)
	if n.SIGs = addNew(nil, e.trailer.SIGs...); n.SIGs == nil && t.sig != "" {
		n.SIGs = []string{t.sig}
	}
	inline := p.repo.Inline(text)
	n.addCitations(p.repo, e.trailer.Cites, inline)
	if !p.repo.GitLab() {
		if !e.signed && e.trailer.Strength() != cite.Signed {
			n.addBare(e.trailer.Cites)
		}
		n.addBare(inline[:min(len(inline), maxListed)])
	}
	n.Routine = !n.ActionRequired && len(n.Authors) == 1 && strings.HasSuffix(n.Authors[0], "[bot]") && commits.IsRoutine(n.Authors[0], text)
	return n
}

// addKinds records kinds. The first that is not Other is the note's own.
func (n *Note) addKinds(kinds ...Kind) {
	if n.Kind == "" {
		n.Kind = Other
	}
	for _, kind := range kinds {
		switch {
		case kind == "":
			continue
		case kind == Other || kind == n.Kind:
		case !n.kindStated:
			n.Kind = kind
		default:
			n.AlsoKind = addNew(n.AlsoKind, kind)
		}
		n.kindStated = n.kindStated || kind != Other
	}
}

// addCitations records a note's own citations, then those of its text.
func (n *Note) addCitations(repo cite.Repo, own, inline []cite.Cite) {
	inline = inline[:min(len(inline), maxListed)]
	if !slices.ContainsFunc(own, cite.Cite.Own) {
		// With no number in its trailer, an entry links its words to its PR.
		for _, c := range inline {
			if c.Worded {
				own = append(slices.Clip(own), c)
			}
		}
	}
	// GitLab numbers issues and merge requests apart, so one note's numbers are of one sort.
	requests := repo.GitLab() && slices.ContainsFunc(slices.Concat(own, inline), func(c cite.Cite) bool { return c.Kind == cite.PR })
	for i, c := range own {
		switch {
		case c.Own() && !c.Linked && i+1 < len(own) && own[i+1].Kind == cite.Foreign && own[i+1].Linked && own[i+1].Number == c.Number:
			// It is the text of a mistyped link to another repository: "[#12] (url)".
		case c.Kind == cite.Author:
			n.Authors = addNew(n.Authors, c.Text)
		case !c.Own():
			n.Refs = addNew(n.Refs, Ref{c.Text, c.URL})
		case requests && c.Kind == cite.Issue:
			n.Refs = addNew(n.Refs, Ref{"#" + strconv.Itoa(c.Number), repo.IssueURL(c.Number)})
		default:
			n.addNumber(c)
		}
	}
	n.Trailer = len(n.PRs)
	for _, c := range inline {
		if !requests || c.Kind == cite.PR {
			n.addNumber(c)
		}
	}
}

func (n *Note) addNumber(c cite.Cite) {
	if c.Kind == cite.Issue && !slices.Contains(n.PRs, c.Number) {
		n.Issues = addNew(n.Issues, c.Number)
	}
	n.PRs = addNew(n.PRs, c.Number)
}

func (n *Note) addBare(cites []cite.Cite) {
	for _, c := range cites {
		if c.Kind == cite.PR && !c.Linked {
			n.Bare = addNew(n.Bare, c.Number)
		}
	}
}

// addNew returns list with those items that it lacks. It never writes to list's
// array, which a cached note may share.
func addNew[T comparable](list []T, items ...T) []T {
	list = slices.Clip(list)
	for i, item := range items {
		if len(list) < maxListed && !slices.Contains(list, item) {
			list = append(slices.Grow(list, min(len(items)-i, 8)), item)
		}
	}
	return list
}

// absorb gives a note the flags and citations of another listing of itself.
func (n *Note) absorb(twin *Note) {
	n.addKinds(twin.Kind)
	n.addKinds(twin.AlsoKind...)
	n.ActionRequired = n.ActionRequired || twin.ActionRequired
	n.KnownIssue = n.KnownIssue || twin.KnownIssue
	n.PRs = addNew(n.PRs, twin.PRs...)
	n.Issues = addNew(n.Issues, twin.Issues...)
	n.Refs = addNew(n.Refs, twin.Refs...)
	n.Authors = addNew(n.Authors, twin.Authors...)
	n.SIGs = addNew(n.SIGs, twin.SIGs...)
	n.Areas = addNew(n.Areas, twin.Areas...)
}
