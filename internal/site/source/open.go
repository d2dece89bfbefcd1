package source

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/version"
)

// Set is every file of a site, by config key: in the order of the key's
// entries, and by path within an entry.
type Set struct {
	Changelogs, API, Dates          []*File
	SIGs, KEPs, Gates, Metrics      []*File
	Pages, Static, Templates, Links []*File
	Logo, CSS                       []*File

	TagDates map[string]string // version key to YYYY-MM-DD, from the tags of git sources
	Folders  []string          // the local folders that hold sources, for watching and for guarding --out
}

// Options are the settings that come from the command, not the config.
type Options struct {
	Offline  bool
	Progress func(message string) // may be nil
}

// Open finds the files of every source in cfg.
func Open(_ context.Context, cfg *config.Config, _ Options, _ *diag.List) *Set {
	find := func(sources []config.Source) (files []*File) {
		for entry, s := range sources {
			root := os.DirFS(cfg.Dir)
			names, _ := doublestar.Glob(root, strings.ReplaceAll(s.Path, "{version}", "*"))
			pattern := regexp.MustCompile("^" + strings.NewReplacer(`\{version\}`, "([^/]+)", `\*`, ".*").Replace(regexp.QuoteMeta(s.Path)) + "$")
			for _, name := range names {
				f := New(root, name)
				f.Name, f.Entry = filepath.Join(cfg.Dir, name), entry
				if m := pattern.FindStringSubmatch(name); len(m) > 1 {
					f.Version, _ = version.Parse(m[1])
				}
				files = append(files, f)
			}
		}
		return files
	}
	return &Set{Changelogs: find(cfg.Changelogs), API: find(cfg.API), Dates: find(cfg.Dates), SIGs: find(cfg.SIGs),
		KEPs: find(cfg.KEPs), Gates: find(cfg.Gates), Metrics: find(cfg.Metrics), Links: find(cfg.Links)}
}
