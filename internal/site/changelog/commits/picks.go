package commits

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/gitrepo"
)

var (
	pickedCommit = regexp.MustCompile(`cherry[ -]picked from commit ([0-9a-f]{40,64})`)
	// "Cherry pick of #12", "[1.2] Backport #12" and the branches that bots name after them.
	pickedPR = regexp.MustCompile(`(?i)(?:cherry[ -]?pick|backport)(?:ed|ing)?(?:[ -]of|[ -]pr)*(?:[ :(-]+#|-)(\d{1,9})(?:$|[^\d.])`)
)

// work is what a cherry-pick keeps of a commit.
type work struct {
	email, subject string
	authored       int64
}

func workOf(c *gitrepo.Commit) work {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return work{c.Email, subject, c.Authored}
}

// placed is a change in a release.
type placed struct {
	*Change
	in     *Release
	copied int64 // when the commit that led here was made
}

// index finds the change that first had a PR's number, a commit or a commit's work.
type index struct {
	byPR     map[int]placed
	byCommit map[string]placed
	byWork   map[work]placed
}

// findPicks gives each change its origins. A commit that was picked with no PR of
// its own takes the number of the original.
func findPicks(releases []*Release) {
	x := index{map[int]placed{}, map[string]placed{}, map[work]placed{}}
	for _, r := range releases {
		for _, c := range r.Changes {
			if c.PR == 0 {
				continue
			}
			if first, ok := x.byPR[c.PR]; !ok || c.Committed < first.copied {
				x.byPR[c.PR] = placed{c, r, c.Committed}
			}
			x.byCommit[c.ID] = placed{c, r, c.Committed}
			for _, m := range c.members {
				x.byCommit[m.ID] = placed{c, r, m.Committed}
				if first, ok := x.byWork[workOf(m)]; !ok || m.Committed < first.copied {
					x.byWork[workOf(m)] = x.byCommit[m.ID]
				}
			}
		}
	}
	for _, r := range releases {
		for _, c := range r.Changes {
			c.Origins = x.origins(c, r)
		}
	}
	for _, r := range releases {
		for _, c := range r.Changes {
			if c.PR == 0 && len(c.Origins) == 1 {
				c.PR, c.Origins = c.Origins[0], nil
			}
		}
	}
}

// origins returns the PRs of other release lines that a change repeats.
func (x index) origins(c *Change, in *Release) (prs []int) {
	add := func(origin placed) {
		if origin.Change != nil && origin.PR != c.PR && !origin.in.Version.SameLine(in.Version) && !slices.Contains(prs, origin.PR) {
			prs = append(prs, origin.PR)
		}
	}
	if strings.HasPrefix(strings.ToLower(c.Title), "revert") {
		return nil
	}
	if said := strings.ToLower(c.Title + "\n" + c.branch); strings.Contains(said, "pick") || strings.Contains(said, "backport") {
		for _, m := range pickedPR.FindAllStringSubmatch(said, -1) {
			number, _ := strconv.Atoi(m[1])
			add(x.byPR[number])
		}
	}
	if origin := x.titled(c.Title); origin.Change != nil {
		add(origin)
	}
	shared := map[int]int{}
	for _, m := range c.members {
		for _, origin := range x.sources(m) {
			// One commit of a long branch is not that PR.
			if shared[origin.PR]++; 2*shared[origin.PR] >= len(origin.members) || len(origin.Parents) > 1 && strings.Contains(m.Message, origin.ID) {
				add(origin)
			}
		}
	}
	return prs
}

// sources returns the changes that a commit was copied from.
func (x index) sources(m *gitrepo.Commit) (found []placed) {
	if strings.Contains(m.Message, "picked from commit") {
		for _, match := range pickedCommit.FindAllStringSubmatch(m.Message, -1) {
			if origin, ok := x.byCommit[match[1]]; ok {
				found = append(found, origin)
			}
		}
	}
	if origin, ok := x.byWork[workOf(m)]; ok && found == nil && origin.copied < m.Committed {
		found = append(found, origin)
	}
	if origin := x.titled(workOf(m).subject); origin.Change != nil && found == nil {
		found = append(found, origin)
	}
	return found
}

// titled returns the PR whose title and number end a title: "[1.2] Stop a leak (#12)".
func (x index) titled(title string) placed {
	if m := squashed.FindStringSubmatch(title); m != nil {
		number, _ := strconv.Atoi(m[2])
		if origin, ok := x.byPR[number]; ok && origin.Title != "" && strings.Contains(title, origin.Title) {
			return origin
		}
	}
	return placed{}
}
