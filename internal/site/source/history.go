package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/english"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/par"
	"almanac/internal/site/version"
)

// History is the project's repository with its commits. What is read from it
// follows from its tags and head, so these stand for it in the digest.
type History struct {
	Pos      diag.Pos // of its entry in the config
	Releases bool     // its tags are releases; if not, it only places fragments
	Shallow  bool
	Folder   string // of the project, from the repository's root; "." for all of it
	Head     string // the commit that a local repository is at; else empty
	Tags     []Tag  // oldest first

	g          *gitOpener
	git        string   // as the config names it
	changelogs []*entry // with their paths in the repository
	top        *entry   // the files at the project's top
}

// Tag is a release's tag.
type Tag struct {
	Name, Commit, Date string
	Version            version.Version
	Wanted             bool // since, last and prereleases leave it in; others only bound the wanted
}

// openHistory opens the repository of the source with commits, or else of the first with fragments.
func (o *opener) openHistory(ctx context.Context, entries []*entry) *History {
	var chosen *entry
	for _, e := range entries {
		if e.kind.key != "changelogs" {
			continue
		}
		for _, f := range e.files {
			if f.Format == "" && f.Version.IsZero() && NamedAsFragment(f.Path) {
				f.Format = config.Fragments
			}
			if f.Format == config.Fragments && chosen == nil && (e.Git != "" || o.inCheckout(ctx)) {
				chosen = &entry{Source: config.Source{Pos: e.Pos, Git: cmp.Or(e.Git, ".")}, kind: e.kind}
			}
		}
		switch {
		case !e.Commits:
		case chosen != nil && chosen.Commits:
			o.problems.Error(e.Pos, "a second source has commits, and a site is one project", "keep one, and give each package a config of its own")
		default:
			chosen = e
		}
	}
	if chosen == nil {
		return nil
	}
	g := &gitOpener{opener: o, ctx: ctx, history: true}
	h := &History{Pos: chosen.Pos, Releases: chosen.Commits, g: g, git: chosen.Git}
	err := g.connect(chosen)
	if err == nil {
		err = g.repo.Locked(ctx, func() error { return h.readTags(chosen) })
	}
	if err != nil {
		g.fail(chosen, err)
		return nil
	}
	h.Shallow, h.Folder = g.repo.Shallow, path.Join(".", g.repo.Prefix, chosen.Path)
	if chosen.Path == "" && !slices.ContainsFunc(h.Tags, func(t Tag) bool { prefix, _, _ := version.SplitTag(t.Name); return prefix != "" }) {
		h.Folder = "." // The config of a whole repository often stands in docs/.
	}
	if !config.IsRemote(chosen.Git) {
		head, _ := g.repo.Resolve(ctx, "HEAD") // A new repository has none.
		h.Head = head.ID
	}
	h.findChangelogs(entries, chosen)
	return h
}

// readTags finds the release tags and their commits, and gives the entry their dates.
func (h *History) readTags(e *entry) error {
	repo, ctx := h.g.repo, h.g.ctx
	refs, err := repo.Tags(ctx)
	if err != nil {
		return err
	}
	unbounded := &entry{Source: config.Source{Tags: e.Tags, Version: e.Version}}
	found, err := unbounded.matchTags(refs)
	if err != nil {
		e.badPattern(h.g.problems, e.Tags, err)
		return nil
	}
	h.g.tags = refs
	found = h.withoutVariants(found)
	wanted := map[string]bool{}
	if h.Releases {
		for _, r := range h.g.tagRevisions(e) {
			wanted[r.Name] = true
		}
	}
	refs = nil
	for _, r := range found {
		refs = append(refs, r.Ref)
	}
	if refs, err = repo.Fetch(ctx, refs); err != nil {
		return err
	}
	commits, err := repo.Peel(ctx, refs)
	e.dates = map[string]string{}
	for i, r := range found {
		if commits[i] != "" {
			h.Tags = append(h.Tags, Tag{r.Name, commits[i], refs[i].Date, r.version, wanted[r.Name] || !h.Releases})
		}
		if wanted[r.Name] {
			e.dates[r.version.Key()] = refs[i].Date
		}
	}
	return err
}

// namedSuffix matches the end of a tag such as "v0.1.0-cli", and stage one that is a pre-release's.
var (
	namedSuffix = regexp.MustCompile(`-[A-Za-z]{2,}$`)
	stage       = regexp.MustCompile(`(?i)-(alpha|beta|rc|pre|preview|dev|next|canary|nightly|snapshot|hotfix|patch)$`)
)

// noPlace matches a version that has no place in the order of the others.
var noPlace = regexp.MustCompile(`^v?(?:0\d+$|0\.0\.0-)`)

// withoutVariants drops the tags of other products that go by a suffix, and such as "7-0", "v011" and "v0.0.0-dev-4", unless most tags are such.
func (h *History) withoutVariants(all []revision) []revision {
	var names []string
	own := slices.DeleteFunc(slices.Clone(all), func(r revision) bool {
		name := r.version.String()
		other := r.version.IsPre() && (namedSuffix.MatchString(name) && !stage.MatchString(name) || !strings.Contains(name, ".")) || noPlace.MatchString(name)
		if other {
			names = append(names, r.Name)
		}
		return other
	})
	if len(names) == 0 || len(names) > len(own) {
		return all
	}
	h.g.problems.Info(h.Pos, "left out "+english.Several("tag", names)+", since such a name is another product's or follows another scheme", "")
	return own
}

// findChangelogs notes where in the repository the changelogs are. One that
// has been deleted since is most often CHANGELOG.md.
func (h *History) findChangelogs(entries []*entry, own *entry) {
	for _, e := range entries {
		if e.kind.key != "changelogs" || e.Commits || e.Draft || e.Tags != "" || e.Format == config.Fragments {
			continue
		}
		moved := &entry{Source: e.Source, kind: e.kind, index: e.index}
		if e.Git == "" {
			moved.Path = h.below(h.g.onDisk(e.Path))
		}
		if filepath.IsLocal(moved.Path) && (e.Git == "" || e.Git == h.git) {
			h.changelogs = append(h.changelogs, moved)
		}
	}
	h.top = &entry{Source: config.Source{Path: path.Join(own.Path, "*")}, kind: own.kind, index: len(entries)}
	usual := path.Join(own.Path, "CHANGELOG.md")
	if !slices.ContainsFunc(h.changelogs, func(e *entry) bool { return e.Path == usual }) {
		h.changelogs = append(h.changelogs, &entry{Source: config.Source{Path: usual}, kind: own.kind, index: len(entries)})
	}
}

// below returns a path on disk as one from the repository's opened folder, or "" for a remote.
func (h *History) below(name string) string {
	relative, err := filepath.Rel(absolute(h.g.onDisk(h.git)), absolute(name))
	if err != nil || config.IsRemote(h.git) {
		return ""
	}
	return filepath.ToSlash(relative)
}

// Locate returns a file's path from the repository's root, or "" if it is not of this repository.
func (h *History) Locate(f *File) string {
	switch r := f.root.(type) {
	case *diskRoot:
		if name := h.below(filepath.Join(r.dir, f.Path)); name != "" && filepath.IsLocal(path.Join(h.g.repo.Prefix, name)) {
			return path.Join(h.g.repo.Prefix, name)
		}
	case *gitRoot:
		if r.repo.Name == h.g.repo.Name || r.page != "" && r.page == h.g.page {
			return r.full(f.Path)
		}
	}
	return ""
}

// withFormerChangelogs adds those that a few of some tags, evenly apart, have at the project's top.
func (h *History) withFormerChangelogs(tags []Tag) []*entry {
	const looks = 6
	finals := slices.DeleteFunc(slices.Clone(tags), func(t Tag) bool { return !t.Version.IsNumbered() || t.Version.IsPre() })
	slices.SortStableFunc(finals, func(a, b Tag) int { return version.Compare(b.Version, a.Version) })
	all := slices.Clip(h.changelogs)
	for i := 0; i < len(finals); i += len(finals)/looks + 1 {
		// What fails here fails again for the other changelogs, and is said then.
		files, _ := h.g.filesAt(h.top, revision{Ref: gitrepo.Ref{Name: finals[i].Name, ID: finals[i].Commit}})
		for _, f := range files {
			name := path.Join(path.Dir(h.top.Path), f.Path)
			if MayBeChangelog(name) && IsChangelogName(strings.TrimSuffix(f.Path, path.Ext(name))) && !slices.ContainsFunc(all, func(e *entry) bool { return e.Path == name }) {
				all = append(all, &entry{Source: config.Source{Path: name}, kind: h.top.kind, index: h.top.index})
			}
		}
	}
	return all
}

// ChangelogsAt returns the changelogs as they are at each of some tags.
func (h *History) ChangelogsAt(tags []Tag) (files [][]*File, err error) {
	err = h.With(func(ctx context.Context, repo *gitrepo.Repo) error {
		errs, changelogs := make([]error, len(tags)), h.withFormerChangelogs(tags)
		files = make([][]*File, len(tags))
		par.Each(len(tags), func(i int) {
			for _, e := range changelogs {
				found, err := h.g.filesAt(e, revision{Ref: gitrepo.Ref{Name: tags[i].Name, ID: tags[i].Commit}})
				files[i], errs[i] = append(files[i], found...), errors.Join(errs[i], err)
			}
		})
		var blobs []gitrepo.Entry
		for _, f := range slices.Concat(files...) {
			blobs = append(blobs, gitrepo.Entry{Path: f.Name, ID: f.Stamp})
		}
		var err error
		h.g.store, err = repo.Extract(ctx, blobs)
		return cmp.Or(cmp.Or(errs...), err)
	})
	return files, err
}

// With lets use read the repository.
func (h *History) With(use func(context.Context, *gitrepo.Repo) error) error {
	return h.g.repo.Locked(h.g.ctx, func() error { return use(h.g.ctx, h.g.repo) })
}

// Report records a failure of git.
func (h *History) Report(err error, severity diag.Severity, consequence string, problems *diag.List) {
	p := diag.Problem{Pos: h.Pos, Severity: severity, What: "git was stopped: " + err.Error(), Fix: "build again"}
	if gitErr, ok := errors.AsType[*gitrepo.Error](err); ok {
		p.What, p.Fix = gitErr.What+consequence, gitErr.Fix
	}
	problems.Add(p)
}

// Digest changes whenever what can be read from the history does.
func (h *History) Digest() string {
	if h == nil {
		return ""
	}
	var text strings.Builder
	fmt.Fprintln(&text, h.Shallow, h.Folder, h.Head, h.g.page)
	for _, t := range h.Tags {
		fmt.Fprintln(&text, t.Name, t.Commit)
	}
	return text.String()
}

// inCheckout reports whether the config lies in a work tree, even one that git will not read.
func (o *opener) inCheckout(ctx context.Context) bool {
	repo, err := gitrepo.Checkout(ctx, o.cfg.Dir)
	return repo != nil || err != nil
}
