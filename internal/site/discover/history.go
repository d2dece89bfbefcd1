package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/site/gitrepo"
	"almanac/internal/site/par"
)

// maxVersions is how many API versions a new config reads from tags.
const maxVersions = 20

// history says which tags are the project's releases.
type history struct {
	all        string // the pattern of them all; empty if there are none
	count      int
	api        string // the pattern of those to read the API from
	stableOnly bool
	oldest     string // the version of the first of those
	cut        bool   // there are more than maxVersions
}

// findHistory chooses the tags for an API's history, and notes in each entry the first that has its files.
func (p *project) findHistory(api []entry) history {
	releases, pattern := p.releases()
	if len(releases) == 0 {
		return history{}
	}
	h := history{all: pattern, count: len(releases)}
	h.api = h.all
	if stable := filter(releases, func(r release) bool { return !r.version.IsPre() }); len(stable) > 0 {
		h.stableOnly, releases = len(stable) < len(releases), stable
	}
	// With many releases, the first of each line stands for it.
	firsts := filter(releases, func(r release) bool {
		return strings.HasSuffix(r.Name, ".0") && strings.Count(r.version.String(), ".") == 2
	})
	spell := func(r release) string { return r.version.String() }
	if n := len(firsts); len(releases) > maxVersions && n >= 3 && firsts[n-1].version.SameLine(releases[len(releases)-1].version) {
		h.api, h.stableOnly, releases = h.all+".0", false, firsts
		spell = func(r release) string { return r.version.Line().String() }
	}
	if h.cut = len(releases) > maxVersions; h.cut {
		releases = releases[len(releases)-maxVersions:]
	}
	h.oldest = spell(releases[0])
	for i := range api {
		if strings.Contains(api[i].path, "{version}") {
			continue
		}
		if first := slices.Index(par.Map(releases, func(r release) bool { return p.existsAt(r, api[i].path) }), true); first >= 0 {
			api[i].since = spell(releases[first])
		}
	}
	return h
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func (p *project) existsAt(r release, glob string) bool {
	fixed, _ := doublestar.SplitPattern(glob)
	files, _ := p.repo.List(p.ctx, r.ID, path.Join(p.repo.Prefix, fixed)) // A tag that cannot be read has nothing.
	return slices.ContainsFunc(files, func(f gitrepo.Entry) bool {
		return doublestar.MatchUnvalidated(glob, strings.TrimPrefix(f.Path, p.repo.Prefix))
	})
}
