package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/english"
	"almanac/internal/site/export"
	"almanac/internal/site/host"
	"almanac/internal/site/output"
)

func (a *app) buildCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "build",
		Short: "Build the site",
		Long: `Build writes the site into --out. It changes only the files that differ, removes those
that it wrote before and no longer needs, and touches nothing else. If it fails, the
earlier site stays as it was.`,
		Example: `  almanac build
  almanac build --config docs/almanac.yaml --out site
  almanac build --strict --base-url https://example.com/project/`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.build(cmd.Context()) },
	}
}

func (a *app) build(ctx context.Context) error {
	start := time.Now()
	var problems diag.List
	s, result := a.write(ctx, &problems)
	if s != nil {
		ctx = context.WithoutCancel(ctx) // the site is in place, so an interruption came too late
	}
	out := diag.Printable(strings.TrimRight(filepath.Clean(a.out), `/\`) + string(filepath.Separator))
	if err := a.report(ctx, &problems); err != nil {
		if errors.Is(err, errFailed) && s == nil {
			a.sayFailure("The build failed with %s; %s is as it was.", a.tally(&problems), out)
		}
		return err
	}
	a.say("Built %s from %s in %s, with %s.", count(result.Pages, "page"), contents(s), since(start), a.tally(&problems))
	a.say("%s has %s (%s): %s written, %s removed.", out, count(result.Files, "file"), byteSize(result.Bytes), english.Number(result.Written), english.Number(result.Removed))
	a.say("To look at it, run: %s", a.serveLine())
	return nil
}

// write returns a nil site if the output folder is as it was.
func (a *app) write(ctx context.Context, problems *diag.List) (*site.Site, output.Result) {
	cfg := a.loadConfig(ctx, problems)
	if cfg == nil {
		return nil, output.Result{}
	}
	set := a.openSources(ctx, cfg, a.offline, problems)
	guardOut(a.out, cfg, set, problems)
	s := a.read(ctx, cfg, set, nil, problems)
	if s == nil {
		return nil, output.Result{}
	}
	plan := s.Plan()
	if a.fails(problems) {
		plan.Check(problems)
		return nil, output.Result{}
	}
	result, ok := output.Write(ctx, a.out, plan, output.Options{
		Waiting:  func() { a.say("Waiting for another build into the same folder.") },
		Progress: a.progress.counter("Writing"),
		Inputs:   s.Digest,
		IsSite:   export.IsSite,
		Accept: func(files []output.Entry) bool {
			checkLimits(cfg, files, problems)
			return !a.fails(problems)
		},
	}, problems)
	if !ok {
		s = nil
	}
	return s, result
}

// checkLimits warns of a site that its host would refuse.
func checkLimits(cfg *config.Config, files []output.Entry, problems *diag.List) {
	host.CheckLimits(cfg, func(yield func(string, int64) bool) {
		for _, f := range files {
			if !yield(f.Path, f.Size) {
				return
			}
		}
	}, problems)
}

// contents words what a site is made of.
func contents(s *site.Site) string {
	apis := 0
	if s.Graph.API != nil {
		apis = len(s.Graph.API.Versions)
	}
	var parts []string
	for _, part := range []struct {
		n    int
		noun string
	}{{len(s.Graph.Releases), "release"}, {len(s.Graph.Notes), "note"}, {apis, "API version"}, {len(s.Pages), "written page"}} {
		if part.n > 0 {
			parts = append(parts, count(part.n, part.noun))
		}
	}
	return cmp.Or(english.And(parts), "no releases, API or written pages")
}

// serveLine returns the command that serves this site, for the way that this one was run.
func (a *app) serveLine() string {
	line := "almanac serve"
	if _, err := os.Stat(filepath.Join("cmd", "almanac")); err == nil && strings.Contains(os.Args[0], "go-build") {
		line = "go run ./cmd/almanac serve"
	}
	if a.config != "" {
		line += " --config " + shellWord(a.config)
	}
	if a.baseURL != "" {
		line += " --base-url " + shellWord(a.baseURL)
	}
	return line
}
