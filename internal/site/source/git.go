package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/english"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/par"
	"almanac/internal/site/version"
)

// gitOpener reads all the sources of one repository, so that they share its requests.
type gitOpener struct {
	*opener
	ctx   context.Context
	repo  *gitrepo.Repo
	label string // what leads the names of its files
	page  string // its web page, or empty
	store gitrepo.Store

	history bool // commits are read too

	tags   []gitrepo.Ref
	listed bool
	refs   map[string]gitrepo.Ref
}

func (o *opener) openGit(ctx context.Context, entries []*entry) {
	g := &gitOpener{opener: o, ctx: ctx, refs: map[string]gitrepo.Ref{}}
	err := g.connect(entries[0])
	if err == nil {
		err = g.repo.Locked(ctx, func() error { return g.read(entries) })
	}
	if err != nil {
		g.fail(entries[0], err)
		for _, e := range entries {
			e.files = nil
		}
	}
}

func (g *gitOpener) fail(e *entry, err error) {
	if gitErr, ok := errors.AsType[*gitrepo.Error](err); ok {
		g.problems.Error(e.Pos, gitErr.What, gitErr.Fix)
	} else {
		g.problems.Error(e.Pos, "git was stopped: "+err.Error(), "build again")
	}
}

func (g *gitOpener) connect(e *entry) (err error) {
	opts := gitrepo.Options{Offline: g.opts.Offline, Progress: g.opts.Progress, DatesOnly: e.datesOnly(), History: g.history}
	if config.IsRemote(e.Git) {
		g.repo, err = gitrepo.Remote(e.Git, opts)
		g.label, g.page = g.repo.Name+"@", remotePage(e.Git)
		return err
	}
	if g.repo, err = gitrepo.Local(g.ctx, shortName(g.onDisk(e.Git)), opts); err != nil {
		return err
	}
	g.page = webPage(g.ctx, g.repo, g.cfg.Repo)
	if own := path.Clean(e.Git); strings.Trim(own, "./") != "" {
		g.label = own + "@"
	} else if g.page == "" {
		g.page = g.cfg.Repo
	}
	return nil
}

// read fetches the commits of all entries, lists their files, and then fetches those.
func (g *gitOpener) read(entries []*entry) error {
	revisions := make([][]revision, len(entries))
	wanted := map[string]gitrepo.Ref{}
	for i, e := range entries {
		var err error
		if revisions[i], err = g.revisions(e); err != nil {
			return err
		}
		for _, r := range revisions[i] {
			if !r.version.IsZero() {
				wanted[r.Name] = r.Ref
			}
		}
	}
	tags, err := g.repo.Fetch(g.ctx, slices.SortedFunc(maps.Values(wanted), func(a, b gitrepo.Ref) int {
		_, x, _ := version.SplitTag(a.Name)
		_, y, _ := version.SplitTag(b.Name)
		return cmp.Or(version.Compare(x, y), cmp.Compare(a.Name, b.Name))
	}))
	if err != nil {
		return err
	}
	fetched := map[string]gitrepo.Ref{}
	for _, tag := range tags {
		fetched[tag.Name] = tag
	}
	var blobs []gitrepo.Entry
	for i, e := range entries {
		e.dates = map[string]string{}
		for j := range revisions[i] {
			r := &revisions[i][j]
			if r.Ref = cmp.Or(fetched[r.Name], r.Ref); r.Date != "" && g.datesProject(e) {
				e.dates[e.dateKey(*r)] = r.Date
			}
		}
		if !e.datesOnly() && len(revisions[i]) > 0 {
			blobs = append(blobs, g.findFiles(e, revisions[i])...)
		}
	}
	for _, e := range entries {
		g.reportSkipped(e, entries)
	}
	g.store, err = g.repo.Extract(g.ctx, blobs)
	return err
}

// datesProject reports whether an entry's tags are the project's releases, and not those of a library.
func (g *gitOpener) datesProject(e *entry) bool {
	return e.kind.key == "dates" || e.kind.key == "changelogs" || g.page == "" || g.cfg.Repo == "" || g.label == "" || strings.EqualFold(g.page, g.cfg.Repo)
}

// revisions returns what an entry reads. Only those that are tags have a version.
// The error is one of the repository as a whole; a fault of the entry is recorded.
func (g *gitOpener) revisions(e *entry) ([]revision, error) {
	_, refVersion, likeTag := version.SplitTag(e.Ref)
	if byTags := e.Tags != "" || e.datesOnly(); byTags || likeTag {
		if !g.listed {
			var err error
			if g.tags, err = g.repo.Tags(g.ctx); err != nil {
				return nil, err
			}
			g.listed = true
		}
		if byTags {
			return g.tagRevisions(e), nil
		}
		if i := slices.IndexFunc(g.tags, func(t gitrepo.Ref) bool { return t.Name == e.Ref }); i >= 0 {
			return []revision{{Ref: g.tags[i], version: refVersion, spelled: refVersion.String()}}, nil
		}
	}
	name := cmp.Or(e.Ref, "HEAD")
	ref, tried := g.refs[name]
	if !tried {
		var err error
		if ref, err = g.repo.Resolve(g.ctx, name); err != nil {
			g.fail(e, err)
		}
		g.refs[name] = ref
	}
	if ref.ID == "" {
		return nil, nil
	}
	return []revision{{Ref: ref}}, nil
}

func (g *gitOpener) tagRevisions(e *entry) []revision {
	found, err := e.matchTags(g.tags)
	p := diag.Problem{Pos: e.Pos, Severity: diag.Error, What: "no tag of " + g.repo.Name + " gives a version", Fix: "tag a release, or remove this source"}
	if e.Tags != "" {
		p.What += " that matches " + e.Tags
	}
	switch n := len(g.tags); {
	case err != nil:
		e.badPattern(g.problems, e.Tags, err)
		return nil
	case len(found) > 0 && g.repo.Shallow && !e.Commits:
		g.problems.Info(e.Pos, "older tags of "+g.repo.Name+" may be missing", gitrepo.ShallowHint)
		return found
	case len(found) > 0:
		return found
	case g.repo.Shallow:
		p.Fix = gitrepo.ShallowHint
	case n > 0:
		p.Fix = "it has tags like " + g.tags[n-1].Name + ", so check tags, since and prereleases"
	}
	if e.datesOnly() || e.Commits {
		p.Severity = diag.Warning
	}
	g.problems.Add(p)
	return nil
}

// findFiles gives an entry its files, and returns their blobs.
func (g *gitOpener) findFiles(e *entry, revisions []revision) []gitrepo.Entry {
	type result struct {
		files []*File
		err   error
	}
	results := par.Map(revisions, func(r revision) result {
		files, err := g.filesAt(e, r)
		return result{files, err}
	})
	var lacking []string
	for i, r := range results {
		if r.err != nil {
			g.fail(e, r.err)
			return nil
		}
		if e.files = append(e.files, r.files...); len(r.files) == 0 {
			lacking = append(lacking, revisions[i].Name)
		} else if e.Tags != "" {
			e.found = append(e.found, revisions[i].Name)
			g.problems.Excuse(g.label + revisions[i].Name)
		}
	}
	if e.Tags == "" {
		e.files = choose(e.Source, e.files, fileVersion)
		lacking = []string{revisions[0].Name}
	}
	if len(e.files) == 0 && !e.Optional && e.Format != config.Fragments {
		g.problems.Error(e.Pos, fmt.Sprintf("%s: no file matches %s in %s at %s", e.kind.key, e.Path, g.repo.Name, english.Several("ref", lacking)),
			"check the path, which is relative to the repository")
	} else if e.Tags != "" {
		e.lacking = lacking
	}
	blobs := make([]gitrepo.Entry, len(e.files))
	for i, f := range e.files {
		blobs[i] = gitrepo.Entry{Path: f.Name, ID: f.Stamp}
	}
	return blobs
}

// reportSkipped names the tags that lack an entry's files, less those at which another entry takes over, as after a move.
func (g *gitOpener) reportSkipped(e *entry, entries []*entry) {
	for _, other := range entries {
		if other.kind.key == e.kind.key && len(e.lacking) > 0 && slices.ContainsFunc(e.found, func(tag string) bool { return !slices.Contains(other.found, tag) }) {
			e.lacking = slices.DeleteFunc(e.lacking, func(tag string) bool { return slices.Contains(other.found, tag) })
		}
	}
	if len(e.lacking) > 0 {
		g.problems.Info(e.Pos, "skipped "+english.Several("tag", e.lacking)+", where no file matches "+e.Path, "set since to start later, or add a source for the earlier path")
	}
}

func (g *gitOpener) filesAt(e *entry, r revision) ([]*File, error) {
	root, rest, err := g.openRoot(e, r)
	if err != nil {
		return nil, err
	}
	var files []*File
	add := func(name, spelled string) {
		var v version.Version
		if spelled = cmp.Or(spelled, r.spelled); spelled != "" || e.Version != "" {
			v = e.version(spelled)
		}
		if f, err := e.newFile(root, name, v); err == nil {
			files = append(files, f)
		} else if !g.history { // which only looks for changelogs that a tag may have
			g.problems.Add(unusable(f.Pos(0), err, diag.Warning))
		}
	}
	defer func() { root.opened = true }()
	if _, ok := root.entries[rest]; ok {
		add(rest, "")
		return files, nil
	}
	p, err := compile(rest, e.kind)
	if err != nil {
		return nil, &gitrepo.Error{What: "cannot read the pattern " + e.Path + ": " + err.Error(), Fix: patternHint}
	}
	for _, name := range root.names() {
		if spelled, ok := p.match(name); ok && !e.excludes(path.Join(root.fixed, name)) {
			add(name, spelled)
		}
	}
	return files, nil
}
