package changelog

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/diag"
	"almanac/internal/site/forge"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

// Input is what releases are read from.
type Input struct {
	Files    []*source.File
	Dates    []*source.File
	TagDates map[string]string // by version key; used where no file gives a date
	Repo     string            // the project's web URL, or empty
	Forge    forge.Kind        // what hosts it, or empty to go by its name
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

	noRelease bool // it is text in which none was found
}

// Load parses and merges all changelogs. The releases are newest first.
func Load(in Input, problems *diag.List) []*Release {
	if in.Repo == "" {
		in.Repo = InferRepo(in.Files, in.Cache)
	}
	repo := cite.NewRepo(in.Repo, in.Forge)
	files := par.Map(in.Files, func(f *source.File) *parsed {
		return source.Cached(in.Cache, cacheKey("changelog "+in.Repo+" "+string(in.Forge)+" "+f.URL, f), []*source.File{f}, problems, func(problems *diag.List) *parsed {
			data, ok := f.Text(problems, diag.Error)
			if !ok {
				return &parsed{}
			}
			p := newParser(f, repo, problems)
			if isJSON(data) || strings.EqualFold(path.Ext(f.Path), ".json") {
				return p.json(data)
			}
			return p.markdown(string(data))
		})
	})
	reportEmpty(in.Files, files, problems)
	releases := merge(in, files, repo, problems)
	settleLabels(releases)
	setDates(releases, in, problems)
	return releases
}

// reportEmpty names the texts with no release. A folder of changelogs often has a README or
// the like, which is no fault.
func reportEmpty(sources []*source.File, files []*parsed, problems *diag.List) {
	fruitful := map[int]bool{}
	for i, f := range files {
		fruitful[sources[i].Entry] = fruitful[sources[i].Entry] || len(f.releases) > 0
	}
	aside := func(w string) bool { return oneOf(w, "readme index template team owners contributing") }
	for i, f := range sources {
		switch {
		case !files[i].noRelease:
		case fruitful[f.Entry] && slices.ContainsFunc(words(path.Base(f.Path)), aside):
			problems.Info(f.Pos(0), "no release found, and its name is not a changelog's, so it is left out", "")
		default:
			problems.Warn(f.Pos(0), `no release found: looked for headings with a version ("## 1.2.0", "Widget v1.2.0 (2024-03-04)", `+
				`"Unreleased") and for a version as the file's name ("v1.2.0.md")`, "add one, or leave the file out of changelogs")
		}
	}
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
