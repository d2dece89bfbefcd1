package changelog

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"almanac/internal/site/source"
)

// telling is one file's account of a release.
type telling struct {
	*Release
	file *source.File
	rank rank
}

// merge makes one release of each version, by its key, that shares nothing
// changeable with the parsed files.
func (l *loader) merge(files []*parsed) map[string]*Release {
	tellings, drafts := map[string][]telling{}, map[string][]*draft{}
	for i, f := range files {
		for _, r := range f.releases {
			tellings[r.Version.Key()] = append(tellings[r.Version.Key()], telling{r, l.Files[i], f.rank})
		}
		if d := f.draft; d != nil {
			drafts[d.version.Key()] = append(drafts[d.version.Key()], d)
		}
	}
	byKey := map[string]*Release{}
	for key, all := range tellings {
		byKey[key] = l.choose(all)
		byKey[key].drafted = !slices.ContainsFunc(all, func(t telling) bool { return !isDraft(t.file) })
	}
	for key, all := range drafts {
		slices.SortStableFunc(all, func(a, b *draft) int { return cmp.Compare(a.file.Name, b.file.Name) })
		if byKey[key] == nil {
			byKey[key] = releaseOf(all, l.repo)
			byKey[key].drafted = !slices.ContainsFunc(all, func(d *draft) bool { return !isDraft(d.file) })
		}
	}
	for _, r := range byKey {
		r.addDrafts(drafts[r.Version.Key()], true)
		if v := r.Version; v.IsPre() {
			r.addDrafts(drafts[fmt.Sprintf("v%d.%d.%d", v.Major(), v.Minor(), v.Patch())], false)
		}
	}
	return byKey
}

// isDraft reports whether the config or the file's own name says that it is a draft.
func isDraft(f *source.File) bool {
	return f.Draft || slices.Contains(words(path.Base(f.Path)), "draft")
}

// choose returns the release as its first Markdown source tells it. Within one
// glob, an account with notes outranks one without, whose prose is added to it, and
// a release's own heading outranks a version in a file's name.
func (l *loader) choose(all []telling) *Release {
	slices.SortStableFunc(all, func(a, b telling) int {
		if a.rank == byAPI || b.rank == byAPI {
			return cmp.Or(cmp.Compare(a.rank/byAPI, b.rank/byAPI), cmp.Compare(a.file.Name, b.file.Name))
		}
		return cmp.Or(cmp.Compare(a.file.Entry, b.file.Entry), cmp.Compare(min(len(b.Notes), 1), min(len(a.Notes), 1)), cmp.Compare(a.rank, b.rank))
	})
	first := all[0]
	r := first.Release
	if l.Cache != nil {
		r = r.clone()
	}
	joined := false
	for _, other := range all[1:] {
		sameEntry := other.file.Entry == first.file.Entry && (other.rank == byAPI) == (first.rank == byAPI)
		switch {
		case other.rank == byAPI && first.rank != byAPI:
			r.Date, r.upcoming = cmp.Or(r.Date, other.Date), other.upcoming
			r.addFlags(other.Release)
			if other.Version.IsPre() {
				r.Version = r.Version.AsPre()
			}
		case sameEntry && (!r.Version.IsNumbered() || len(other.Notes) == 0 && !r.hasProseOf(other.Release)):
			// With a file for each line, each may have changes that wait for a release.
			more := other.clone()
			r.Date = cmp.Or(r.Date, more.Date)
			r.Sections = append(r.Sections, more.Sections...)
			r.Advisories = append(r.Advisories, more.Advisories...)
			r.Dependencies = append(r.Dependencies, more.Dependencies...)
			joined = true
		case ofOtherPackage(first, other):
			l.reportOtherPackage(first, other)
		case sameEntry && len(other.Notes) > 0 && !slices.EqualFunc(r.Notes, other.Notes, func(a, b *Note) bool { return a.Text == b.Text }):
			l.problems.Info(other.Pos, fmt.Sprintf("%s is taken from %s, so what is said of it here is left out", r.Version, first.Pos), "")
		}
	}
	if joined {
		r.tidy()
	}
	return r
}

// hasProseOf reports whether other is only a copy of what r says besides its notes.
func (r *Release) hasProseOf(other *Release) bool {
	known := map[string]bool{}
	for _, s := range r.Sections {
		for _, block := range s.Blocks {
			known[block.Prose] = true
		}
	}
	return !slices.ContainsFunc(other.Sections, func(s *Section) bool {
		return slices.ContainsFunc(s.Blocks, func(block Block) bool { return block.Prose != "" && !known[block.Prose] })
	})
}

// clone copies a release down to its notes, whose lists it shares.
func (r *Release) clone() *Release {
	c := *r
	c.Advisories, c.Dependencies = slices.Clone(r.Advisories), slices.Clone(r.Dependencies)
	c.Notes, c.Sections = slices.Clone(r.Notes), slices.Clone(r.Sections)
	notes := make([]Note, 0, len(r.Notes))
	for i, s := range r.Sections {
		section := *s
		section.Blocks = slices.Clone(s.Blocks)
		for j, block := range section.Blocks {
			if block.Note != nil {
				notes = append(notes, *block.Note)
				n := &notes[len(notes)-1]
				section.Blocks[j].Note, c.Notes[len(notes)-1] = n, n
			}
		}
		c.Sections[i] = &section
	}
	return &c
}

// addDrafts adds what drafts know of the release's PRs. A pre-release shares its
// PRs' labels with the final release, but not the flag, which goes with a wording.
func (r *Release) addDrafts(drafts []*draft, own bool) {
	for _, d := range drafts {
		for _, n := range r.Notes {
			for _, pr := range n.PRs[:n.Trailer] {
				if known := d.find(pr); known != nil {
					known.addTo(n)
					n.ActionRequired = n.ActionRequired || own && known.ActionRequired
				}
			}
		}
	}
}

// addFlags adds the kinds, SIGs and action flags that another account gives to the same PRs.
func (r *Release) addFlags(other *Release) {
	byPR := map[int]*Note{}
	for _, n := range other.Notes {
		if n.Trailer > 0 {
			byPR[n.PRs[0]] = n
		}
	}
	for _, n := range r.Notes {
		if n.Trailer == 0 {
			continue
		}
		if known := byPR[n.PRs[0]]; known != nil {
			n.addKinds(known.Kind)
			n.SIGs = addNew(n.SIGs, known.SIGs...)
			n.ActionRequired = n.ActionRequired || known.ActionRequired
		}
	}
}
