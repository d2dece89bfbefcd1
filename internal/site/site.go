// Package site is the pipeline: read, parse, link, route, render. Writing is
// left to the caller, which may stream the plan to disk, check it or serve it.
package site

import (
	"context"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/compat"
	"almanac/internal/site/api/format"
	"almanac/internal/site/catalog"
	"almanac/internal/site/changelog"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link"
	"almanac/internal/site/link/linksfile"
	"almanac/internal/site/link/origin"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
	"almanac/internal/site/source"
	"almanac/internal/site/theme"
	"almanac/internal/site/written"
)

// Site is a project, read and linked.
type Site struct {
	Config  *config.Config
	Sources *source.Set
	Graph   *graph.Graph
	Pages   []*written.Page
	Routes  route.Site
	Theme   *theme.Theme
}

// Options are the settings that come from the command, not the config.
type Options struct {
	source.Options
	Cache *source.Cache // may be nil
}

// Load reads and links a project. It returns nil after recording an error.
func Load(ctx context.Context, cfg *config.Config, opts Options, problems *diag.List) *Site {
	return FromSources(cfg, OpenSources(ctx, cfg, opts.Options, problems), opts, problems)
}

// OpenSources finds a project's files, in all the formats that a site can be made of.
func OpenSources(ctx context.Context, cfg *config.Config, opts source.Options, problems *diag.List) *source.Set {
	opts.APIFormats = format.Known()
	return source.Open(ctx, cfg, opts, problems)
}

// FromSources is Load for sources that have been found already.
func FromSources(cfg *config.Config, set *source.Set, opts Options, problems *diag.List) *Site {
	cfg = withRepo(*cfg, set, opts.Cache)
	s := &Site{Config: cfg, Sources: set, Routes: route.For(cfg)}
	in := link.Input{Repo: cfg.Repo, Links: set.Links}
	var history *changelog.History
	par.Do(
		func() {
			in.API = source.Cached(opts.Cache, "api", slices.Concat(set.API, set.Links), problems, func(p *diag.List) *api.History {
				history := format.Load(set.API, p)
				compat.Accept(history, linksfile.Load(set.Links, p).Accepted, p)
				return history
			})
		},
		func() {
			history = changelog.ReadHistory(set.History, cfg.Repository(), problems)
			in.Releases = changelog.Load(changelog.Input{Files: set.Changelogs, Dates: set.Dates, TagDates: set.TagDates, History: history,
				Sections: cfg.Sections, Config: diag.Pos{File: cfg.File}, Repo: cfg.Repo, Forge: cfg.Forge, Cache: opts.Cache}, problems)
		},
		func() { in.Catalog = catalog.Load(set, opts.Cache, problems) },
		func() { s.Theme = theme.Load(cfg, set, problems) },
		func() { s.Pages = written.Load(set.Pages, route.Path, route.Generated(), problems) },
	)
	if problems.Failed() {
		return nil
	}
	in.Facts = history.Facts()
	in.Added = source.Cached(opts.Cache, "origins "+set.History.Digest(), set.API, problems, func(p *diag.List) origin.Added {
		return origin.InCommits(history, in.API, set.API, p)
	})
	warnIfEmpty(s, in, problems)
	par.Do(
		func() { s.Graph = link.Build(in, problems) },
		func() { warnOfLimits(in.Releases, problems); warnOfAPILimits(in.API, problems) },
	)
	if problems.Failed() {
		return nil
	}
	return s
}
