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

// owner returns the folder of the project that a file would be a changelog of, or "" if it is none.
func owner(file string) string {
	ext := path.Ext(file)
	if !source.MayBeChangelog(file) {
		return ""
	}
	folders := strings.Split(path.Dir(file), "/")
	if path.Dir(file) == "notes" && ext == ".md" {
		return "docs"
	}
	if i := slices.IndexFunc(folders, source.IsChangelogName); i >= 0 && ext != "" {
		folders = folders[:i]
	} else if !source.IsChangelogName(strings.TrimSuffix(path.Base(file), ext)) {
		return ""
	}
	if len(folders) > 0 && slices.Contains(docsFolders, folders[0]) {
		return "docs"
	}
	return path.Clean(strings.Join(folders, "/"))
}

// findChangelogs returns the project's changelogs: those at its top, or else in
// its docs, or else of its only package. Of several packages, which it notes,
// one that has tags and the repository's name stands for the project.
func (p *project) findChangelogs(repo string) (entries []entry) {
	owned := map[string][]string{}
	var packages []string
	for folder, files := range groupBy(p.files, owner) {
		if owned[folder] = files; folder != "" && folder != "." && folder != "docs" {
			packages = append(packages, folder)
		}
	}
	owners := []string{".", "docs"}
	if len(packages) == 1 && !p.isReleasedApart(owned[packages[0]]) {
		owners, packages = append(owners, packages[0]), nil
	}
	for _, folder := range owners {
		if entries = p.readable(owned[folder], folder != "."); entries != nil {
			if folder == "." && len(p.tags) > 0 && !p.repo.Shallow {
				// Older lines are often moved into the docs.
				entries = append(entries, p.readable(owned["docs"], true)...)
			}
			return entries
		}
	}
	// The build will say why no release is found in it.
	if i := slices.IndexFunc(owned["."], func(f string) bool { return strings.EqualFold(f, "changelog.md") }); i >= 0 && packages == nil && len(p.tags) == 0 {
		return []entry{{path: owned["."][i]}}
	}
	p.packages = append(p.packages, packages...)
	if i := slices.IndexFunc(packages, func(folder string) bool { return strings.EqualFold(path.Base(folder), path.Base(repo)) }); i >= 0 && len(p.tags) > 0 && p.repo.Prefix == "" && !p.isReleasedApart(owned[packages[i]]) {
		return p.readable(owned[packages[i]], true)
	}
	return nil
}

// isReleasedApart reports whether a package's changelogs go by prefixed tags, while a third
// or more of the repository's are plain. A Helm chart beside its program is such a package.
func (p *project) isReleasedApart(files []string) bool {
	if len(p.tags) == 0 || p.repo.Prefix != "" {
		return false
	}
	alone := *p
	alone.released = map[string]bool{}
	alone.readable(files, false)
	plain := filter(p.tags, func(r release) bool { return r.prefix == "" })
	inPlain := alone.inChangelog(plain)
	inOthers := alone.inChangelog(p.tags) - inPlain
	return inOthers > 2*inPlain && 3*len(plain) >= len(p.tags)
}

// readable returns entries for the files in which the parser finds a release. The others
// are pointers or templates. If they may be copies or another project's, each folder must add a tagged release.
func (p *project) readable(files []string, doubtful bool) (entries []entry) {
	versions := map[string][]string{} // by folder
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
		schedule := isSchedule(v.releases)
		if quiet[files[i]] = v.quiet && !schedule; len(v.releases) == 0 || schedule {
			continue
		}
		chosen = append(chosen, files[i])
		for _, r := range v.releases {
			versions[path.Dir(files[i])] = append(versions[path.Dir(files[i])], r.Version.Key())
		}
	}
	tagged := map[string]bool{}
	for _, r := range p.tags {
		tagged[r.version.Key()] = true
	}
	for folder, inFolder := range groupBy(chosen, path.Dir) {
		if doubtful && len(tagged) > 0 && !p.repo.Shallow && !slices.ContainsFunc(versions[folder], func(key string) bool { return tagged[key] && !p.released[key] }) {
			continue
		}
		for _, key := range versions[folder] {
			p.released[key] = true
		}
		if len(inFolder) == 1 && !source.IsChangelogName(path.Base(path.Dir(inFolder[0]))) {
			entries = append(entries, entry{path: inFolder[0]})
		} else {
			entries = append(entries, p.cover(inFolder, false, func(name string) bool { return quiet[name] })...)
		}
	}
	return entries
}

var endOfLife = lazy(`(?i)^\W*(?:end.of.(?:life|support)|eol)\W*:`)

// isSchedule reports whether a file lists the support dates of releases, in a few bullets each, and not their changes.
func isSchedule(releases []*changelog.Release) bool {
	const few = 6
	return 2*len(filter(releases, func(r *changelog.Release) bool {
		return len(r.Notes) <= few && slices.ContainsFunc(r.Notes, func(n *changelog.Note) bool { return endOfLife().MatchString(n.Text) })
	})) > len(releases)
}
