// Package commits reads a git history as releases and the changes in each.
//
// This file cuts the history at its tags. message.go reads what a commit says,
// and picks.go finds which changes are cherry-picks of which.
package commits

import (
	"cmp"
	"slices"

	"almanac/internal/site/gitrepo"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// Release is what a tag has that no release before it has. A final release
// starts at the final one before it, so it has all that its candidates brought.
type Release struct {
	source.Tag
	Since   string    // the tag of the release before; empty for the first
	Partial bool      // it reaches the end of a shallow clone
	Changes []*Change // oldest first
}

// Change is a merged PR, or a commit that came by none.
type Change struct {
	*gitrepo.Commit // the merge, or the only commit

	PR       int
	Title    string
	Handle   string // its author's, if the history shows it
	Notes    []Note // from release-note blocks
	Kind     string // from a "/kind" line
	Breaking string // the text of its BREAKING CHANGE footers
	Routine  bool   // a bot's bump
	Origins  []int  // the PRs that it is a cherry-pick of
	Wraps    bool   // other PRs came in with it, and are changes of their own

	members []*gitrepo.Commit // those that hold its work
	branch  string            // that was merged: "ada/fix-leak"
}

// Note is the text of a release-note block, and the kind that its fence names.
type Note struct{ Text, Kind string }

// Read returns a release for each tag, in their order, which is oldest first.
func Read(log []gitrepo.Commit, tags []source.Tag, shallow bool, forge Forge) []*Release {
	byID := make(map[string]*gitrepo.Commit, len(log))
	for i := range log {
		byID[log[i].ID] = &log[i]
	}
	cut := func(tags []source.Tag) map[string]*Release {
		c := &cutter{byID: byID, shallow: shallow, forge: forge, finals: map[string][]source.Tag{}, candidates: map[string][]source.Tag{},
			owner: map[string]*Release{}, done: map[string]*Release{}}
		first := 0 // of the candidates of the next final release
		for i, tag := range tags {
			if !tags[first].Version.SameNumbers(tag.Version) {
				first = i
			}
			if tag.Version.IsPre() {
				c.candidates[tag.Commit] = append(c.candidates[tag.Commit], tag)
			} else if tag.Version.IsNumbered() {
				c.finals[tag.Commit] = append(c.finals[tag.Commit], tags[first:i+1]...)
			}
		}
		for _, tag := range tags {
			c.release(tag)
		}
		return c.done
	}
	all := cut(tags)
	finals := all
	if only := slices.DeleteFunc(slices.Clone(tags), func(t source.Tag) bool { return t.Version.IsPre() }); len(only) < len(tags) {
		finals = cut(only)
	}
	releases := make([]*Release, len(tags))
	for i, tag := range tags {
		releases[i] = cmp.Or(finals[tag.Name], all[tag.Name])
	}
	findPicks(releases)
	return releases
}

// cutter gives each commit to the first release that has it.
type cutter struct {
	byID       map[string]*gitrepo.Commit
	shallow    bool
	forge      Forge
	finals     map[string][]source.Tag // by commit, each after its candidates
	candidates map[string][]source.Tag // by commit
	owner      map[string]*Release     // by commit
	done       map[string]*Release     // by tag

	current, before *Release
}

func (c *cutter) release(tag source.Tag) {
	if c.done[tag.Name] != nil {
		return
	}
	r := &Release{Tag: tag}
	c.done[tag.Name] = r
	for _, earlier := range c.below(tag) {
		c.release(earlier)
	}
	c.current, c.before = r, nil
	if r.Changes = c.changes(tag.Commit); c.before != nil {
		r.Since = c.before.Name
	}
}

// below returns the higher versions that a tag is built on, oldest first. Without them, a
// low number that was tagged late would take the whole history for its own. A pre-release
// yields to no pre-release of a later version, which often marks where its branch began.
func (c *cutter) below(tag source.Tag) (tags []source.Tag) {
	var found []*gitrepo.Commit
	seen := map[string]bool{}
	for next := []string{tag.Commit}; len(next) > 0; {
		id := next[len(next)-1]
		next = next[:len(next)-1]
		if commit := c.byID[id]; commit != nil && !seen[id] && c.owner[id] == nil {
			seen[id], next = true, append(next, commit.Parents...)
			if id != tag.Commit && len(c.finals[id])+len(c.candidates[id]) > 0 {
				found = append(found, commit)
			}
		}
	}
	slices.Reverse(found)
	slices.SortStableFunc(found, func(a, b *gitrepo.Commit) int { return cmp.Compare(a.Committed, b.Committed) })
	for _, commit := range found {
		for _, pre := range c.candidates[commit.ID] {
			if pre.Version.SameNumbers(tag.Version) || !tag.Version.IsPre() {
				tags = append(tags, pre)
			}
		}
		tags = append(tags, c.finals[commit.ID]...)
	}
	return tags
}

// changes takes the commits below one that no release has yet.
func (c *cutter) changes(id string) (changes []*Change) {
	var line []*gitrepo.Commit // by first parents, newest first
	for commit := c.byID[id]; commit != nil; commit = c.byID[commit.Parents[0]] {
		if owner := c.owner[commit.ID]; owner != nil {
			if owner != c.current && (c.before == nil || version.Compare(owner.Version, c.before.Version) > 0) {
				c.before = owner
			}
			break
		}
		c.owner[commit.ID], line = c.current, append(line, commit)
		if len(commit.Parents) == 0 {
			c.current.Partial = c.shallow
			break
		}
	}
	for _, commit := range slices.Backward(line) {
		change := c.forge.read(commit)
		if len(commit.Parents) < 2 {
			changes = append(changes, change)
			continue
		}
		var merged []*Change
		for _, parent := range commit.Parents[1:] {
			merged = append(merged, c.changes(parent)...)
		}
		if change.PR > 0 {
			merged = append(change.absorb(merged), change)
		}
		changes = append(changes, merged...)
	}
	return changes
}

// absorb makes the commits of a merged branch part of its PR, and returns the other PRs among them.
func (c *Change) absorb(merged []*Change) (others []*Change) {
	c.members = nil
	var own []*Change
	for _, m := range merged {
		// A lone commit with another number is that PR's, cherry-picked.
		if m.PR > 0 && m.PR != c.PR && (len(merged) > 1 || len(m.Parents) > 1) {
			others = append(others, m)
		} else {
			own, c.members = append(own, m), append(c.members, m.members...)
		}
	}
	c.Wraps = others != nil
	if len(own) == 0 {
		c.Title = cmp.Or(c.Title, c.branch)
		return others
	}
	c.Title = cmp.Or(c.Title, own[0].Title)
	if own[0].Handle != "" && !isBot(own[0].Handle) && (c.Handle == "" || isBot(c.Handle)) {
		c.Handle = own[0].Handle
	}
	if !slices.ContainsFunc(c.members, func(m *gitrepo.Commit) bool { return !isBot(m.Author) }) {
		c.Routine = isChore(c.Title)
	}
	stated := c.Notes != nil
	for _, m := range own {
		if c.Breaking = cmp.Or(c.Breaking, m.Breaking); !stated {
			c.Notes = append(c.Notes, m.Notes...)
		}
		if breakingTitle.MatchString(m.Title) && !breakingTitle.MatchString(c.Title) {
			c.Breaking = cmp.Or(c.Breaking, m.Title)
		}
	}
	return others
}
