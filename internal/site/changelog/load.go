package changelog

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/markup"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/forge"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// Input is what releases are read from.
type Input struct {
	Files    []*source.File
	Dates    []*source.File
	TagDates map[string]string // by version key; used where no file gives a date
	Repo     string            // the project's web URL, or empty
	Forge    forge.Kind        // what hosts it, or empty to go by its name
	History  *History          // may be nil
	Sections map[string]string // what the project's own headings and tags mean
	Config   diag.Pos          // where a source that is missing would be named
	Cache    *source.Cache
}

// rank says where a file's releases get their version.
type rank uint8

const (
	byHeading rank = iota
	byPath
	byAPI
)

// parsed is what one file holds. It may be cached, so merging must not change it.
type parsed struct {
	rank     rank
	releases []*Release
	draft    *draft
	fragment []*Note

	noRelease bool // it is text in which none was found
}

// loader is one call of Load.
type loader struct {
	Input
	repo     cite.Repo
	meanings map[string]string // Sections, by phrase
	problems *diag.List
}

// Load parses and merges all changelogs. The releases are newest first.
func Load(in Input, problems *diag.List) []*Release {
	if in.Repo == "" {
		in.Repo = InferRepo(in.Files, in.Cache)
	}
	l := &loader{in, cite.NewRepo(in.Repo, in.Forge), map[string]string{}, problems}
	for _, title := range slices.Sorted(maps.Keys(in.Sections)) {
		l.meanings[phrase(title)] = in.Sections[title]
	}
	settings := fmt.Sprint("changelog ", in.Repo, in.Forge, l.meanings)
	files := par.Map(in.Files, func(f *source.File) *parsed {
		return source.Cached(in.Cache, cacheKey(settings+f.URL, f), []*source.File{f}, problems, func(problems *diag.List) *parsed { return l.parse(f, "", problems) })
	})
	l.reportEmpty(files)
	byKey := l.merge(files)
	l.dropBuildNumbers(byKey)
	fragments := l.placeFragments(files)
	l.addTagged(byKey, fragments)
	l.addFragments(byKey, fragments)
	releases := slices.SortedFunc(maps.Values(byKey), func(a, b *Release) int { return version.Compare(b.Version, a.Version) })
	l.reportUntold(byKey, releases)
	merged := in.History.Facts().Shipped
	for _, r := range releases {
		r.Origin.Style = cmp.Or(r.Origin.Style, FromChangelog)
		l.noteProse(r)
		for _, n := range r.Notes {
			n.ActionRequired = n.ActionRequired && !deniesAction(n.Text)
			if len(n.Bare) > 0 {
				n.Bare = slices.DeleteFunc(slices.Clone(n.Bare), func(number int) bool { return merged[number] != nil })
			}
			if len(n.Issues) > 0 { // Some generators link every number as an issue.
				n.Issues = slices.DeleteFunc(slices.Clone(n.Issues), func(number int) bool { return merged[number] != nil && !l.repo.GitLab() })
			}
		}
	}
	settleLabels(releases)
	setDates(releases, l.Input, problems)
	return releases
}

// parse reads one file in its style. Given a version's key, it may leave out the other releases.
func (l *loader) parse(f *source.File, only string, problems *diag.List) *parsed {
	p := l.newParser(f, problems)
	p.only = only
	if f.Format == config.Fragments {
		return &parsed{fragment: p.fragment()}
	}
	data, ok := f.Text(problems, diag.Error)
	switch {
	case !ok:
		return &parsed{}
	case isJSON(data) || strings.EqualFold(path.Ext(f.Path), ".json"):
		return p.json(data)
	}
	var text string
	text, p.lines = markup.Markdown(f.Path, withoutSignedAddresses(string(data)))
	return p.markdown(text)
}

func cacheKey(what string, f *source.File) string {
	return what + "\x00" + strconv.Itoa(f.Entry) + "\x00" + f.Name + "\x00" + f.Version.String()
}

// InferRepo returns the web URL of the repository that the changelogs' own links
// lead to, or "" if they do not agree on one. Load does the same when it is given none.
func InferRepo(files []*source.File, cache *source.Cache) string {
	all := cite.Votes{}
	for _, votes := range par.Map(files, func(f *source.File) cite.Votes {
		// Load reports what is wrong with a file.
		return source.Cached(cache, cacheKey("changelog links", f), []*source.File{f}, &diag.List{}, func(ignored *diag.List) cite.Votes {
			votes := cite.Votes{}
			if data, ok := f.Text(ignored, diag.Info); ok {
				votes.Count(string(data))
			}
			return votes
		})
	}) {
		for url, n := range votes {
			all[url] += n
		}
	}
	return all.Winner()
}
