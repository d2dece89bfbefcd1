package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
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
func (a *app) loadConfig(_ context.Context, problems *diag.List) *config.Config {
	cfg := config.Load(a.configFile(), problems)
	if cfg != nil && a.baseURL != "" {
		cfg.BaseURL = a.baseURL
	}
	return cfg
}

// loadSite reads and links the project that the flags name. It returns nil after
// recording an error; either way, the caller passes problems to report.
func (a *app) loadSite(ctx context.Context, problems *diag.List) *site.Site {
	return a.loadWith(ctx, a.loadConfig(ctx, problems), nil, problems)
}

func (a *app) loadWith(ctx context.Context, cfg *config.Config, cache *source.Cache, problems *diag.List) *site.Site {
	if cfg == nil {
		return nil
	}
	a.progress.show("Reading the sources")
	opts := site.Options{Options: source.Options{Offline: a.offline, Progress: a.progress.show}, Cache: cache}
	return site.Load(ctx, cfg, opts, problems)
}

// fails reports whether the problems so far fail the command.
func (a *app) fails(problems *diag.List) bool {
	return problems.Failed() || a.strict && problems.Count(diag.Warning) > 0
}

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
