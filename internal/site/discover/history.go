package discover

import (
	"slices"
	"strings"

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

// findHistory chooses the tags for an API's history, and notes in each entry the first that has
// its files. It adds entries for where the files were before.
func (p *project) findHistory(api []entry) (history, []entry) {
	releases, pattern := p.releases()
	if len(releases) == 0 {
		return history{}, api
	}
	h := history{all: pattern, count: len(releases)}
	if h.api = h.all; len(api) == 0 {
		return h, nil
	}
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
	snapshots := par.Map(releases, p.snapshot)
	api = p.withEarlierPlaces(api, snapshots)
	for i, e := range api {
		if first := slices.IndexFunc(snapshots, func(s *snapshot) bool { return s.has(e) }); first >= 0 && !strings.Contains(e.path, "{version}") {
			api[i].since = spell(releases[first])
		}
	}
	return h, api
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
