package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/discover"
	"almanac/internal/site/english"
	"almanac/internal/site/source"
)

// configFiles are tried in turn when --config is not given.
var configFiles = []string{"almanac.yaml", filepath.Join("content", "almanac.yaml")}

// configFile returns the config file in force, or "" if there is none.
func (a *app) configFile() string {
	if a.config != "" {
		return a.config
	}
	for _, name := range configFiles {
		if _, err := os.Lstat(name); err == nil {
			return name
		}
	}
	return ""
}

// loadConfig returns the config with the flags applied, or nil after recording an error.
func (a *app) loadConfig(ctx context.Context, problems *diag.List) *config.Config {
	var cfg *config.Config
	if file := a.configFile(); file != "" {
		var ok bool
		if cfg, ok = config.Salvage(file, problems); !ok {
			if cfg != nil { // for the problems of its other sources
				a.read(ctx, cfg, a.openSources(ctx, cfg, true, problems), nil, problems)
			}
			return nil
		}
	} else if found := a.discover(ctx, problems); found != nil {
		cfg = found.Config
		problems.Info(diag.Pos{}, "there is no almanac.yaml, so the sources are those found here", `run "almanac init" to see them and keep them`)
	}
	if cfg != nil && a.baseURL != "" {
		cfg.BaseURL = a.baseURL
	}
	return cfg
}

// discover looks for sources in the working folder. It returns nil after recording an error.
func (a *app) discover(ctx context.Context, problems *diag.List) *discover.Result {
	a.progress.show("Looking for changelogs and API files")
	found := discover.Find(ctx, ".", problems)
	switch {
	case found == nil || !found.Empty():
		return found
	case len(found.Packages) > 0:
		problems.Error(diag.Pos{File: configFiles[0]}, "there is no such config, and this folder holds "+english.Several("package", found.Packages)+" with separate releases",
			"make a site of each, starting with: "+initLine(found.Packages[0]))
	default:
		problems.Error(diag.Pos{File: configFiles[0]}, "there is no such config, and no changelog or API file in this folder",
			"run almanac at the top of your repository, or name a config with --config")
	}
	return nil
}

// loadSite reads and links the project that the flags name. It returns nil after
// recording an error; either way, the caller passes problems to report.
func (a *app) loadSite(ctx context.Context, problems *diag.List) *site.Site {
	cfg := a.loadConfig(ctx, problems)
	if cfg == nil {
		return nil
	}
	return a.read(ctx, cfg, a.openSources(ctx, cfg, a.offline, problems), nil, problems)
}

func (a *app) openSources(ctx context.Context, cfg *config.Config, offline bool, problems *diag.List) *source.Set {
	a.progress.show("Finding the sources")
	return site.OpenSources(ctx, cfg, source.Options{Offline: offline, Progress: a.progress.show}, problems)
}

func (a *app) read(ctx context.Context, cfg *config.Config, set *source.Set, cache *source.Cache, problems *diag.List) *site.Site {
	if ctx.Err() != nil {
		return nil
	}
	a.progress.show("Reading and linking " + count(len(allFiles(set)), "source file"))
	return site.FromSources(cfg, set, site.Options{Cache: cache}, problems)
}

// fatal reports whether a problem fails the command.
func (a *app) fatal(p diag.Problem) bool {
	return p.Severity == diag.Error || a.strict && p.Severity == diag.Warning
}

// fails reports whether the problems so far fail the command.
func (a *app) fails(problems *diag.List) bool { return slices.ContainsFunc(problems.All(), a.fatal) }

// report prints the problems, and returns errFailed if they fail the command.
// After an interruption it prints none, since they would only be its effects.
func (a *app) report(ctx context.Context, problems *diag.List) error {
	a.progress.clear()
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, p := range problems.All() {
		if p.Severity > diag.Info || !a.quiet {
			fmt.Fprintln(a.stderr, p)
		}
	}
	if a.fails(problems) {
		return errFailed
	}
	return nil
}

// say prints a line of the command's summary, unless --quiet is set.
func (a *app) say(format string, args ...any) {
	if !a.quiet {
		a.progress.clear()
		fmt.Fprintf(a.stdout, format+"\n", args...)
	}
}

// sayFailure sums up a failure under its problems, unless --quiet is set.
func (a *app) sayFailure(format string, args ...any) {
	if !a.quiet {
		fmt.Fprintf(a.stderr, format+"\n", args...)
	}
}

// tally words the number of errors and warnings.
func (a *app) tally(problems *diag.List) string {
	errs, warnings := problems.Count(diag.Error), problems.Count(diag.Warning)
	switch {
	case errs > 0 && warnings > 0:
		return count(errs, "error") + " and " + count(warnings, "warning")
	case errs > 0:
		return count(errs, "error")
	case warnings > 0 && a.strict:
		return count(warnings, "warning") + " under --strict"
	case warnings > 0:
		return count(warnings, "warning")
	}
	return "no warnings"
}
