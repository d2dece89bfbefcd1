package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/serve"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/source"
)

func allFiles(s *source.Set) []*source.File {
	return slices.Concat(s.Changelogs, s.API, s.Dates, s.SIGs, s.KEPs, s.Gates, s.Metrics, s.Flags, s.Advisories, s.Support, s.Pages, s.Static, s.Templates, s.Links, s.Logo, s.CSS)
}

func allSources(c *config.Config) []config.Source {
	return slices.Concat(c.Changelogs, c.API, c.Dates, c.SIGs, c.KEPs, c.Gates, c.Metrics, c.Flags, c.Advisories, c.Support, c.Pages, c.Static, c.Templates, c.Links, c.Logo, c.CSS)
}

// onDisk returns a path of a config as the system names it.
func onDisk(cfg *config.Config, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(cfg.Dir, name)
}

// split returns the folder that a local source's files lie in, and the glob that they match there.
func split(cfg *config.Config, s config.Source) (dir, glob string) {
	if info, err := os.Stat(onDisk(cfg, s.Path)); err == nil && info.IsDir() {
		return onDisk(cfg, s.Path), "**"
	}
	dir, glob = doublestar.SplitPattern(s.Path)
	return onDisk(cfg, dir), strings.ReplaceAll(glob, "{version}", "*")
}

// guardOut refuses an output folder that holds sources, or lies among pages, static files or templates.
func guardOut(out string, cfg *config.Config, set *source.Set, problems *diag.List) {
	pos := diag.Pos{File: out}
	if i := slices.IndexFunc(set.Trees, func(dir string) bool { return output.Within(out, dir) }); i >= 0 {
		problems.Error(pos, "the output folder is part of "+set.Trees[i]+", whose every file is a source", "choose an --out outside it")
		return
	}
	folders := append([]string{cfg.Dir}, set.Folders...)
	for _, s := range allSources(cfg) {
		if s.Git != "" && !config.IsRemote(s.Git) {
			folders = append(folders, onDisk(cfg, s.Git))
		}
	}
	if i := slices.IndexFunc(folders, func(dir string) bool { return output.Within(dir, out) }); i >= 0 {
		problems.Error(pos, "the output folder holds the sources in "+output.Resolve(folders[i]), "choose an --out of its own, such as public")
	}
}

// watchRoots returns the folders in which a change could change the site.
func watchRoots(cfg *config.Config, set *source.Set) (roots []serve.Root) {
	for _, s := range allSources(cfg) {
		if s.Git == "" {
			dir, glob := split(cfg, s)
			root := serve.Root{Dir: dir, Depth: strings.Count(glob, "/")}
			if strings.Contains(glob, "**") {
				root.Depth = serve.Unlimited
			}
			roots = append(roots, root)
		} else if !config.IsRemote(s.Git) {
			roots = append(roots, serve.Root{Dir: filepath.Join(onDisk(cfg, s.Git), ".git", "refs"), Depth: serve.Unlimited})
		}
	}
	for _, dir := range set.Folders {
		roots = append(roots, serve.Root{Dir: dir})
	}
	return roots
}
