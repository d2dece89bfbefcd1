package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// changelogNames are what a changelog or a folder of them is called, in letters only.
var changelogNames = []string{"changelog", "changelogs", "changes", "history", "news", "releases", "releasenotes", "relnotes", "whatsnew"}

// IsChangelogName accepts CHANGELOG, release_notes, CHANGELOG-1.x and CHANGELOG_OLD.
func IsChangelogName(name string) bool {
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

// MayBeChangelog reports whether a file's ending is one that changelogs have.
func MayBeChangelog(name string) bool {
	return slices.Contains([]string{"", ".md", ".markdown", ".rst", ".adoc", ".asciidoc", ".txt", ".json"}, strings.ToLower(path.Ext(name))) && !NamedAsFragment(name)
}

// fragmentName matches the YAML of reno, changie and chloggen, and towncrier's "12.bugfix.rst" or "+name.feature".
var fragmentName = regexp.MustCompile(`(?i)\.ya?ml$|^(\d+|\+.*)\.[a-z_-]{3,}(\.\d+)?\.(rst|md|txt)$|^(\d+|\+.*)\.(feature|bugfix|doc|removal|misc)$`)

// NamedAsFragment reports whether a file's name is that of one change, not of a changelog.
func NamedAsFragment(name string) bool { return fragmentName.MatchString(path.Base(name)) }
