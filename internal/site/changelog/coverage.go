package changelog

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/site/english"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
)

// reportEmpty names the texts with no release. A folder of changelogs often has a README or
// the like, which is no fault.
func (l *loader) reportEmpty(files []*parsed) {
	fruitful := map[int]bool{}
	for i, f := range files {
		fruitful[l.Files[i].Entry] = fruitful[l.Files[i].Entry] || len(f.releases)+len(f.fragment) > 0
	}
	aside := func(w string) bool { return xstrings.Among(w, "readme index template team owners contributing") }
	for i, f := range l.Files {
		switch {
		case !files[i].noRelease:
		case fruitful[f.Entry] && slices.ContainsFunc(words(path.Base(f.Path)), aside):
			l.problems.Info(f.Pos(0), "no release found, and its name is not a changelog's, so it is left out", "")
		default:
			l.problems.Warn(f.Pos(0), `no release found: looked for headings with a version ("## 1.2.0", "Widget v1.2.0 (2024-03-04)", `+
				`"Unreleased") and for a version as the file's name ("v1.2.0.md")`, "add one, or leave the file out of changelogs")
		}
	}
}

// reportUntold names the final releases that are tagged and that no source has. Those
// from before the oldest release are where the changelog starts, not a gap in it.
func (l *loader) reportUntold(byKey map[string]*Release, releases []*Release) {
	var untold []version.Version
	for key := range maps.Keys(l.TagDates) {
		if v, _ := version.Parse(key); byKey[key] == nil && !v.IsPre() && len(releases) > 0 && version.Compare(v, releases[len(releases)-1].Version) > 0 {
			untold = append(untold, v)
		}
	}
	if untold == nil {
		return
	}
	slices.SortFunc(untold, version.Compare)
	names := make([]string, len(untold))
	for i, v := range untold {
		names[i] = v.String()
	}
	l.problems.Warn(l.Config, "no changelog has a release for "+english.Several("tag", names)+", so the site lacks it",
		`add "{git: ., commits: true}" to changelogs, which takes the notes from the tag; or narrow "tags", if they are of something else`)
}

const onePackage = "a site is one project, so give each package a config of its own"

// ofOtherPackage reports whether two accounts of a version are from like files in
// different folders, and have no note in common.
func ofOtherPackage(a, b telling) bool {
	split := func(t telling) (folder, name string) {
		return path.Split(filepath.ToSlash(t.file.Name[strings.LastIndexByte(t.file.Name, ':')+1:]))
	}
	folderA, nameA := split(a)
	folderB, nameB := split(b)
	if folderA == folderB || !strings.EqualFold(nameA, nameB) || a.rank != byHeading || b.rank != byHeading || len(a.Notes) == 0 || len(b.Notes) == 0 {
		return false
	}
	told := map[string]bool{}
	for _, n := range a.Notes {
		told[n.Text] = true
	}
	return !slices.ContainsFunc(b.Notes, func(n *Note) bool { return told[n.Text] })
}

func (l *loader) reportOtherPackage(kept, other telling) {
	l.problems.Warn(other.Pos, fmt.Sprintf("%s is in %s too, with other notes, so these are left out", other.Version, kept.Pos), onePackage)
}
