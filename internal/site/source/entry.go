package source

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/version"
)

// kind is what a config key wants of its sources.
type kind struct {
	key     string
	endings []string // the files that it takes from a folder; nil for all
	hidden  bool     // it takes names that start with a dot
	tree    bool     // a folder is taken whole, and may be empty
}

func (k *kind) takes(name string) bool {
	name = strings.ToLower(name)
	return k.endings == nil || !strings.HasSuffix(name, "_test.go") &&
		slices.ContainsFunc(k.endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// entry is one source of the config, and what was found for it.
type entry struct {
	config.Source
	kind  *kind
	index int
	to    *[]*File

	files   []*File
	dates   map[string]string
	folders []string
	tree    string // the folder, if all of it is a source

	found, lacking []string // the tags with and without its files
}

func (e *entry) datesOnly() bool { return e.Git != "" && e.Path == "" }

const patternHint = "use *, **, ?, [a-z], {a,b} and {version}"

func (e *entry) badPattern(problems *diag.List, glob string, err error) {
	problems.Error(e.Pos, "cannot read the pattern "+glob+": "+err.Error(), patternHint)
}

// version returns the version of a file, given what its path or tag spells.
func (e *entry) version(spelled string) version.Version {
	if e.Version != "" {
		spelled = strings.ReplaceAll(e.Version, placeholder, strings.TrimLeft(spelled, "vV"))
	}
	v, _ := version.Parse(spelled)
	return v
}

// excludes reports whether a file, or a folder above it, is to be left out. A
// glob with no slash matches a name at any depth.
func (e *entry) excludes(file string) bool {
	return slices.ContainsFunc(e.Exclude, func(glob string) bool {
		if glob = path.Clean(strings.ReplaceAll(glob, placeholder, "*")); !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}

// choose keeps the items whose versions are within since, last and prereleases.
func choose[T any](s config.Source, items []T, versionOf func(T) version.Version) []T {
	since, _ := version.Parse(s.Since)
	items = slices.DeleteFunc(items, func(item T) bool {
		v := versionOf(item)
		return s.Stable && v.IsPre() || version.Compare(v, since) < 0
	})
	var versions []version.Version
	for _, item := range items {
		versions = append(versions, versionOf(item))
	}
	slices.SortFunc(versions, version.Compare)
	versions = slices.CompactFunc(versions, func(a, b version.Version) bool { return a.Key() == b.Key() })
	if s.Last == 0 || len(versions) <= s.Last {
		return items
	}
	oldest := versions[len(versions)-s.Last]
	return slices.DeleteFunc(items, func(item T) bool { return version.Compare(versionOf(item), oldest) < 0 })
}

func fileVersion(f *File) version.Version { return f.Version }

// otherYAML returns a name with ".yaml" and ".yml" exchanged, or as it is.
func otherYAML(name string) string {
	if stem, ok := strings.CutSuffix(name, ".yaml"); ok {
		return stem + ".yml"
	}
	if stem, ok := strings.CutSuffix(name, ".yml"); ok {
		return stem + ".yaml"
	}
	return name
}
