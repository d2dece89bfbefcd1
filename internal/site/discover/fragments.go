package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/config"
	"almanac/internal/site/source"
)

// toolFolders are where reno, chloggen, changie and towncrier keep fragments. Right after a release they are empty.
var toolFolders = []string{"releasenotes/notes", ".chloggen", ".changes/unreleased", "newsfragments", "changelog.d"}

var towncrierFolder = lazy(`(?m)^\[tool\.towncrier\]\s*\n(?:[^\[\n].*\n|\n)*?\s*directory\s*=\s*["']([\w./-]+)["']`)

// findFragments returns the folders in which each change has a file of its own.
func (p *project) findFragments() (entries []entry) {
	folders := slices.Clone(toolFolders)
	for _, name := range []string{"towncrier.toml", "pyproject.toml"} {
		if folder := capture(towncrierFolder(), p.text(name)); folder != "" {
			folders = append(folders, path.Clean(folder))
		}
	}
	for folder, files := range groupBy(filter(p.files, source.NamedAsFragment), path.Dir) {
		// Below the top, only a Python package's own folder is the project's.
		named := slices.Contains([]string{"changelog", "changelogs", "changes", "news"}, strings.ToLower(strings.TrimPrefix(folder, "docs/"))) || path.Base(folder) == "newsfragments" && strings.Count(folder, "/") <= 2
		if named && slices.ContainsFunc(files, func(name string) bool { return changelog.IsFragment(source.New(p.root, name)) }) {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		if info, err := fs.Stat(p.root, folder); err == nil && info.IsDir() && folder != "." {
			entries = append(entries, entry{path: folder, format: config.Fragments})
		}
	}
	return entries
}
