package changelog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/commits"
	"almanac/internal/site/diag"
	"almanac/internal/site/forge"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
)

// History is a project's commits, cut into releases.
type History struct {
	*source.History
	Ranges []*commits.Release // oldest first, ending with what is unreleased if that is known
}

// ReadHistory reads the commits of a project. It returns nil for no source, and after an error.
func ReadHistory(from *source.History, at forge.Repo, problems *diag.List) *History {
	if from == nil {
		return nil
	}
	h := &History{History: from}
	repo := cite.NewRepo(at.URL, at.Kind)
	err := from.With(func(ctx context.Context, git *gitrepo.Repo) error {
		tags := slices.Clip(from.Tags)
		if from.Head != "" {
			tags = append(tags, source.Tag{Name: "HEAD", Commit: from.Head, Version: version.Unreleased, Wanted: true})
		}
		tips := make([]string, len(tags))
		for i, tag := range tags {
			tips[i] = tag.Commit
		}
		log, err := git.Log(ctx, tips)
		h.Ranges = commits.Read(log, tags, from.Shallow, commits.Forge{Owner: repo.Owner(), GitLab: repo.GitLab()})
		return err
	})
	if err == nil && from.Folder != "." && from.Releases {
		err = h.keepOwnFolder()
	}
	if err != nil {
		from.Report(err, diag.Error, "", problems)
		return nil
	}
	if from.Shallow && len(from.Tags) > 0 {
		problems.Warn(from.Pos, "the clone lacks older commits and may lack tags, so releases and notes may be missing, and backports and the PRs of fields are only inferred",
			gitrepo.ShallowHint)
	}
	return h
}

// Edits returns what the changes of some releases did at or below some paths, by commit.
func (h *History) Edits(releases []*commits.Release, paths []string) (edits map[string][]gitrepo.Edit, err error) {
	var all []*gitrepo.Commit
	for _, r := range releases {
		for _, c := range r.Changes {
			all = append(all, c.Commit)
		}
	}
	err = h.With(func(ctx context.Context, git *gitrepo.Repo) error {
		edits, err = git.Edits(ctx, xslices.Distinct(all), paths)
		return err
	})
	return edits, err
}

// keepOwnFolder leaves a package of a monorepo with the changes that touch it.
func (h *History) keepOwnFolder() error {
	edits, err := h.Edits(h.Ranges, []string{h.Folder})
	for _, r := range h.Ranges {
		r.Changes = slices.DeleteFunc(r.Changes, func(c *commits.Change) bool { return edits[c.ID] == nil })
	}
	return err
}

// dropBuildNumbers takes the tag 1.2.0+37 for the changelog's 1.2.0, if that has no other tag.
func (l *loader) dropBuildNumbers(byKey map[string]*Release) {
	if l.History == nil || !l.History.Releases {
		return
	}
	byBase := map[string][]*commits.Release{}
	for _, t := range l.History.Ranges {
		base, _, _ := strings.Cut(t.Version.Key(), "+")
		byBase[base] = append(byBase[base], t)
	}
	dates := map[string]string{}
	maps.Copy(dates, l.TagDates)
	for base, tags := range byBase {
		if t := tags[0]; len(tags) == 1 && byKey[base] != nil && byKey[t.Version.Key()] == nil {
			delete(dates, t.Version.Key())
			t.Version, dates[base] = byKey[base].Version, t.Date
		}
	}
	l.TagDates = dates
}

// addTagged makes a release of each tag that the changelogs say nothing of.
func (l *loader) addTagged(byKey map[string]*Release, fragments map[string][]*Note) {
	if l.History == nil || !l.History.Releases {
		return
	}
	told := map[[3]int]bool{} // the final releases whose candidates tell their story
	numbers := func(v version.Version) [3]int { return [3]int{v.Major(), v.Minor(), v.Patch()} }
	for _, r := range byKey {
		told[numbers(r.Version)] = told[numbers(r.Version)] || r.Version.IsPre() && !r.empty()
	}
	var missing []*commits.Release
	var tags []source.Tag
	lastOfLine := map[string]source.Tag{}
	for _, t := range l.History.Ranges {
		lastOfLine[t.Version.Line().Key()] = t.Tag
		r := byKey[t.Version.Key()]
		if t.Wanted && t.Version.IsNumbered() && (r == nil || r.pointsElsewhere() || r.empty() && (r.Version.IsPre() || !told[numbers(r.Version)])) {
			missing, tags = append(missing, t), append(tags, t.Tag)
		}
	}
	// Notes that were written after their tag are in the next one of their line.
	later, places := make([]int, len(missing)), map[string]int{}
	for i, t := range missing {
		last := lastOfLine[t.Version.Line().Key()]
		if places[last.Name] == 0 {
			places[last.Name], tags = len(tags), append(tags, last)
		}
		later[i] = places[last.Name]
	}
	files, err := l.History.ChangelogsAt(tags)
	if err != nil {
		l.History.Report(err, diag.Error, "", l.problems)
		return
	}
	found := make([]*Release, len(missing))
	var texts par.Memo[string, *parsed]
	par.Each(len(missing), func(i int) {
		v := missing[i].Version
		if found[i] = l.atTag(v, tags[i], files[i], &texts); found[i] == nil {
			if r := l.atTag(v, tags[later[i]], files[later[i]], &texts); r != nil && len(r.Notes) > 0 {
				found[i] = r
			}
		}
		switch heading := byKey[v.Key()]; {
		case heading != nil && !heading.empty():
			if found[i] != nil && len(found[i].Notes) == 0 {
				found[i] = nil
			}
		case found[i] == nil && fragments[v.Key()] == nil:
			found[i] = l.fromCommits(missing[i])
		}
	})
	for _, r := range found {
		if r == nil {
			continue
		}
		if heading := byKey[r.Version.Key()]; heading != nil {
			if r.Date, r.Yanked = cmp.Or(heading.Date, r.Date), heading.Yanked; heading.empty() {
				r.Version = heading.Version
			}
		}
		byKey[r.Version.Key()] = r
	}
}

// pointsElsewhere reports whether all that a release has is a sentence with a link.
func (r *Release) pointsElsewhere() bool {
	const sentence = 240
	if len(r.Sections) != 1 || len(r.Sections[0].Blocks) != 1 {
		return false
	}
	prose := r.Sections[0].Blocks[0].Prose
	return len(prose) < sentence && (strings.Contains(prose, "](") || strings.Contains(prose, "://"))
}

// atTag returns a release as the changelogs at a tag tell it, or nil. What is
// wrong with those files goes unsaid, since nobody can mend them.
func (l *loader) atTag(v version.Version, tag source.Tag, files []*source.File, texts *par.Memo[string, *parsed]) *Release {
	number := fmt.Sprintf("%d.%d", v.Major(), v.Minor())
	for _, f := range files {
		if strings.Contains(tag.Name, number) && !mentions(f, number) {
			continue
		}
		// Each tag has another text, of which one release is worth reading.
		key, only := f.Path+" "+f.Stamp, ""
		if path.Ext(f.Path) != ".json" {
			only = v.Key()
		}
		for _, r := range texts.Get(key+only, func() *parsed { return l.parse(f, only, &diag.List{}) }).releases {
			if r.Version.Key() == v.Key() && !r.empty() {
				r = r.clone()
				r.Version, r.SourceURL, r.Origin = v, f.URL, Origin{Style: FromTag, Tag: tag.Name}
				return r
			}
		}
	}
	return nil
}

func mentions(f *source.File, number string) bool {
	text, _ := f.Text(&diag.List{}, diag.Info)
	return strings.Contains(f.Path, number) || strings.Contains(string(text), number)
}

// Facts is what the commits show of PRs. The zero value knows nothing.
type Facts struct {
	PickOf  map[int]int        // a cherry-pick's PR to the one that it repeats
	Shipped map[int][]Shipment // oldest first
}

// Shipment is a release whose commits brought a PR, under its own number or a cherry-pick's.
type Shipment struct {
	Version version.Version
	As      int
}

// Facts returns what the history shows. A shallow clone shows nothing for sure.
func (h *History) Facts() Facts {
	if h == nil || h.Shallow {
		return Facts{}
	}
	facts := Facts{map[int]int{}, map[int][]Shipment{}}
	for _, r := range h.Ranges {
		for _, c := range r.Changes {
			if c.PR > 0 && len(c.Origins) == 1 && !c.Wraps {
				facts.PickOf[c.PR] = c.Origins[0]
			}
			for _, pr := range append([]int{c.PR}, c.Origins...) {
				if known := facts.Shipped[pr]; pr > 0 && (len(known) == 0 || known[len(known)-1].Version != r.Version) {
					facts.Shipped[pr] = append(known, Shipment{r.Version, cmp.Or(c.PR, pr)})
				}
			}
		}
	}
	return facts
}
