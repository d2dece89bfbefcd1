package discover

import (
	"path"
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

// changelogNames are what a changelog or a folder of them is called, in letters only.
var changelogNames = []string{"changelog", "changelogs", "changes", "history", "news", "releases", "releasenotes", "relnotes", "whatsnew"}

// isChangelogName accepts CHANGELOG, release_notes, CHANGELOG-1.x and CHANGELOG_OLD.
func isChangelogName(name string) bool {
	letters := strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(name))
	return slices.ContainsFunc(changelogNames, func(known string) bool {
		rest, ok := strings.CutPrefix(letters, known)
		return ok && slices.Contains([]string{"", "v", "x", "vx", "old", "archive", "rc", "vrc", "alpha", "valpha", "beta", "vbeta"}, rest)
	})
}

// owner returns the folder of the project that a file would be a changelog of, or "" if it is none.
func owner(file string) string {
	ext := path.Ext(file)
	if !slices.Contains([]string{"", ".md", ".markdown", ".rst", ".txt", ".json"}, strings.ToLower(ext)) {
		return ""
	}
	folders := strings.Split(path.Dir(file), "/")
	if path.Dir(file) == "notes" && ext == ".md" {
		return "docs"
	}
	if i := slices.IndexFunc(folders, isChangelogName); i >= 0 && ext != "" {
		folders = folders[:i]
	} else if !isChangelogName(strings.TrimSuffix(path.Base(file), ext)) {
		return ""
	}
	if len(folders) > 0 && slices.Contains([]string{"doc", "docs", "documentation", "site", "website"}, folders[0]) {
		return "docs"
	}
	return path.Clean(strings.Join(folders, "/"))
}

// findChangelogs returns the project's changelogs: those at its top, or else in
// its docs, or else of its only package. With several packages it returns their folders.
func (p *project) findChangelogs() (entries []entry, packages []string) {
	owned := map[string][]string{}
	for folder, files := range groupBy(p.files, owner) {
		if owned[folder] = files; folder != "" && folder != "." && folder != "docs" {
			packages = append(packages, folder)
		}
	}
	owners := []string{".", "docs"}
	if len(packages) == 1 {
		owners, packages = append(owners, packages[0]), nil
	}
	for _, folder := range owners {
		if entries = p.readable(owned[folder]); entries != nil {
			return entries, nil
		}
	}
	// The build will say why no release is found in it.
	if i := slices.IndexFunc(owned["."], func(f string) bool { return strings.EqualFold(f, "changelog.md") }); i >= 0 && packages == nil {
		return []entry{{path: owned["."][i]}}, nil
	}
	return nil, packages
}

// readable returns entries for the files in which the parser finds a release.
// The others are pointers, templates, or fragments of the next release.
func (p *project) readable(files []string) (entries []entry) {
	quiet := map[string]bool{}
	var chosen []string
	type verdict struct {
		releases []*changelog.Release
		quiet    bool
	}
	for i, v := range par.Map(files, func(name string) verdict {
		var problems diag.List
		releases := changelog.Load(changelog.Input{Files: []*source.File{source.New(p.root, name)}}, &problems)
		return verdict{releases, problems.Count(diag.Warning)+problems.Count(diag.Error) == 0}
	}) {
		if quiet[files[i]] = v.quiet; len(v.releases) > 0 {
			chosen = append(chosen, files[i])
		}
		for _, r := range v.releases {
			p.released[r.Version.Key()] = true
		}
	}
	for _, inFolder := range groupBy(chosen, path.Dir) {
		if len(inFolder) == 1 && !isChangelogName(path.Base(path.Dir(inFolder[0]))) {
			entries = append(entries, entry{path: inFolder[0]})
		} else {
			entries = append(entries, p.cover(inFolder, func(name string) bool { return quiet[name] })...)
		}
	}
	return entries
}
