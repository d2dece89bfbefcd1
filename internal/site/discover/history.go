package discover

import (
	"path"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/yamlnode"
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
func (p *project) findHistory(entries []entry) (history, []entry) {
	releases, pattern := p.releases()
	if len(releases) == 0 {
		return history{}, entries
	}
	h := history{all: pattern, count: len(releases)}
	if h.api = h.all; len(entries) == 0 {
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
	entries = p.withEarlierPlaces(entries, snapshots)
	for i, e := range entries {
		for j, s := range slices.Backward(snapshots) {
			if strings.Contains(e.path, "{version}") || p.hasTemplatedValues(s, e) {
				break
			} else if s.has(e) {
				entries[i].since = spell(releases[j])
			}
		}
	}
	return h, filter(entries, func(e entry) bool { return !e.gone || e.since != "" })
}

// hasTemplatedValues reports whether a chart's values are no YAML at a tag, as where a release script fills them in.
func (p *project) hasTemplatedValues(s *snapshot, e entry) bool {
	name := path.Join(e.holds.dir, "values.yaml")
	blob, there := s.entries[name]
	if e.holds.format != api.HelmValues || !there {
		return false
	}
	s.store, _ = p.repo.Extract(p.ctx, []gitrepo.Entry{blob}) // The build will say what a partial clone lacks.
	data, _ := source.New(s, name).Text(new(diag.List), diag.Info)
	_, fault := yamlnode.Parse(data)
	return fault != nil
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
