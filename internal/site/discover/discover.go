// Package discover finds what a repository has for a site: its changelogs, its
// API files, the tags that give their history, its URL and its name.
package discover

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"almanac/internal/site/api/format"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/source"
)

// Result is what was found in a folder.
type Result struct {
	YAML    string         // a commented almanac.yaml, to be saved in that folder
	Config  *config.Config // that text, loaded
	Summary []string       // one line for each thing found
	// Packages are the folders of a monorepo that have releases of their own.
	Packages []string
}

// Empty reports whether nothing was found that a site could be made of.
func (r *Result) Empty() bool { return len(r.Config.Changelogs)+len(r.Config.API) == 0 }

// maxFiles bounds the walk of a folder that is no repository, such as a home folder.
const maxFiles = 200_000

// project is a folder being looked through.
type project struct {
	ctx   context.Context
	root  fs.FS
	repo  *gitrepo.Repo // nil outside a checkout
	files []string      // those that may be the project's own, sorted
	links []string      // symlinks, which a glob must leave out

	tags    []release
	endings []string           // of the API formats' files
	sniffed map[string]apiFile // by path

	released map[string]bool // the keys of the versions in its changelogs
	packages []string        // folders with releases of their own
}

// Find looks through dir. It returns nil after recording an error.
func Find(ctx context.Context, dir string, problems *diag.List) *Result {
	root, err := os.OpenRoot(dir)
	if err != nil {
		problems.Error(diag.Pos{File: dir}, "cannot read the folder", "run almanac in the project's folder")
		return nil
	}
	defer func() { _ = root.Close() }()
	p := &project{ctx: ctx, root: root.FS(), endings: config.Endings(format.Known()), released: map[string]bool{}, sniffed: map[string]apiFile{}}
	if p.repo, err = gitrepo.Checkout(ctx, dir); err != nil {
		problems.Warn(diag.Pos{File: dir}, "the tags are left out, and with them releases, dates and the API's history: "+err.Error(), "")
	}
	p.listFiles()
	p.listTags()

	d := draft{repo: p.repoURL()}
	d.title = p.title(d.repo)
	d.api = p.findAPI(d.title)
	d.api = append(d.api, p.findLibrary(len(d.api) > 0)...)
	if d.changelogs = p.findChangelogs(d.repo); d.changelogs == nil {
		p.addTaggedPackages()
	}
	d.fragments = p.findFragments()
	d.packages = slices.Compact(slices.Sorted(slices.Values(p.packages)))
	d.history, d.api = p.findHistory(d.api)
	d.docs = slices.ContainsFunc(p.files, func(f string) bool { return strings.HasPrefix(f, "docs/") && path.Ext(f) == ".md" })
	switch {
	case p.repo == nil || !p.repo.Shallow:
	case len(d.changelogs)+d.history.count == 0:
		problems.Warn(diag.Pos{File: dir}, "found no changelog and no tag, so the site has no release", gitrepo.ShallowHint)
	default:
		problems.Info(diag.Pos{File: dir}, "tags may be missing, and with them dates and the API's history", gitrepo.ShallowHint)
	}

	r := &Result{YAML: d.yaml(), Summary: d.summary(), Packages: d.packages}
	if r.Config = config.Parse(filepath.Join(dir, "almanac.yaml"), []byte(r.YAML), problems); r.Config == nil {
		return nil
	}
	// There is no such file for a message to point at.
	r.Config.File = ""
	for _, sources := range [][]config.Source{r.Config.Changelogs, r.Config.API} {
		for i := range sources {
			sources[i].Pos = diag.Pos{}
		}
	}
	return r
}

// foreign names the folders that hold other projects' files, test data or build results.
var foreign = []string{
	"vendor", "vendored", "node_modules", "third_party", "third-party", "thirdparty", "3rdparty", "external", "deps", "venv", "site-packages",
	"test", "tests", "testing", "testdata", "test-data", "test_data", "__tests__", "e2e", "conformance", "fixtures", "__fixtures__", "mocks",
	"example", "examples", "sample", "samples", "demo", "demos", "hack", "target", "tmp", "_vendor", "examplesite", "stub", "stubs",
}

var testFolder = lazy(`[-_]test(s|ing)?$|testpb$`)

func isForeign(folder string) bool {
	folder = strings.ToLower(folder)
	return folder[0] == '.' || slices.Contains(foreign, folder) || testFolder().MatchString(folder)
}

// isCopiedIn reports whether a folder is another project's: a site's theme, a
// submodule or, within the docs, anything that comes with a licence of its own.
func (p *project) isCopiedIn(folder string) bool {
	marks := []string{"theme.toml", ".git"}
	if top, _, below := strings.Cut(folder, "/"); below && slices.Contains(docsFolders, top) {
		marks = append(marks, "LICENSE", "LICENSE.md", "LICENSE.txt")
		if path.Base(folder) == "themes" {
			return true
		}
	}
	return slices.ContainsFunc(marks, func(name string) bool { _, err := fs.Stat(p.root, path.Join(folder, name)); return err == nil })
}

var docsFolders = []string{"doc", "docs", "documentation", "site", "website"}

// listFiles leaves out what git ignores, foreign folders, symlinks (which are
// copies), and names that a config could not spell.
func (p *project) listFiles() {
	var known map[string]bool
	if p.repo != nil {
		if names, err := p.repo.Files(p.ctx); err == nil && len(names) > 0 {
			known = map[string]bool{".": true}
			for _, name := range names {
				for name = path.Clean(name); !known[name]; name = path.Dir(name) {
					known[name] = true
				}
			}
		}
	}
	_ = fs.WalkDir(p.root, ".", func(name string, d fs.DirEntry, err error) error {
		usable := err == nil && (known == nil || known[name]) && isSpellable(name)
		switch {
		case len(p.files) >= maxFiles || p.ctx.Err() != nil:
			return fs.SkipAll
		case name == ".":
		case d.IsDir() && (!usable || isForeign(d.Name()) || p.isCopiedIn(name) || source.IsBuiltSite(p.root, name)):
			return fs.SkipDir
		case usable && d.Type().IsRegular() && d.Name()[0] != '.':
			p.files = append(p.files, name)
		case usable && d.Type()&fs.ModeSymlink != 0:
			p.links = append(p.links, name)
		}
		return nil
	})
	slices.Sort(p.files)
}

func isSpellable(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsAny(name, `\*?[]{}`) &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar })
}

// text returns a file's content, or nil. The build will say what is wrong with a file that is chosen.
func (p *project) text(name string) []byte {
	data, _ := source.New(p.root, name).Text(new(diag.List), diag.Info)
	return data
}

func extension(name string) string { return strings.Replace(path.Ext(name), ".yml", ".yaml", 1) }

// groupBy yields the items of each key, in the order in which the keys first come.
func groupBy[T any](items []T, key func(T) string) iter.Seq2[string, []T] {
	return func(yield func(string, []T) bool) {
		var keys []string
		groups := map[string][]T{}
		for _, item := range items {
			k := key(item)
			if groups[k] == nil {
				keys = append(keys, k)
			}
			groups[k] = append(groups[k], item)
		}
		for _, k := range keys {
			if !yield(k, groups[k]) {
				return
			}
		}
	}
}
