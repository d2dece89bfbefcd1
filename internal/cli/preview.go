package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"almanac/internal/serve"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/source"
)

// preview is what serve keeps between builds.
type preview struct {
	*app
	live    *serve.Live
	watcher *serve.Watcher
	cache   *source.Cache

	discovered *config.Config // stands in while there is no config file
	fetched    *config.Config // the config whose git sources are in the cache
	roots      []serve.Root   // of the last config that could be read
	inputs     string         // describes all that the last build read
	shown      []diag.Problem // of the last build
	base       string         // the sub-path of the last good build
}

// refresh builds the site, unless all that it is made of is as it was.
// Changed has the files that are known to have changed.
func (p *preview) refresh(ctx context.Context, changed []string) {
	start := time.Now()
	defer p.watch()
	var problems diag.List
	defer func() {
		if value := recover(); value != nil {
			problems.Error(diag.Pos{}, p.internalError(value).Error(), "")
			p.finish(ctx, start, &problems)
		}
	}()

	cfg, set := p.open(ctx, &problems)
	if p.cache == nil || set != nil && mayBeReferenced(set, changed) {
		p.cache, p.inputs = new(source.Cache), ""
	}
	inputs := describe(cfg, set, &problems)
	if inputs == p.inputs {
		p.progress.clear()
		return
	}
	p.inputs = inputs
	if cfg != nil {
		if s := p.read(ctx, cfg, set, p.cache, &problems); s != nil {
			if plan := s.Plan(&problems); plan.Check(&problems) && !p.fails(&problems) {
				p.base = s.Routes.Base
				p.live.Publish(plan, serve.Options{Base: p.base})
			}
		}
	}
	p.finish(ctx, start, &problems)
}

// open reads the config and finds its sources. It fetches from git only for a new config.
func (p *preview) open(ctx context.Context, problems *diag.List) (*config.Config, *source.Set) {
	cfg := p.discovered
	if cfg == nil || p.configFile() != "" {
		if cfg = p.loadConfig(ctx, problems); cfg == nil {
			return nil, nil
		}
	}
	set := p.openSources(ctx, cfg, p.offline || reflect.DeepEqual(cfg, p.fetched), problems)
	if !problems.Failed() {
		p.fetched = cfg
	}
	p.roots = watchRoots(cfg, set)
	return cfg, set
}

func (p *preview) watch() {
	roots := slices.Clone(p.roots)
	if file := p.configFile(); file != "" {
		roots = append(roots, serve.Root{Dir: filepath.Dir(file)}, serve.Root{Dir: filepath.Dir(output.Resolve(file))})
	}
	if p.config == "" {
		for _, file := range configFiles {
			roots = append(roots, serve.Root{Dir: filepath.Dir(file)})
		}
	}
	p.watcher.Watch(roots)
}

// finish tells the browser of a failure, and the terminal of the problems that it has not seen.
func (p *preview) finish(ctx context.Context, start time.Time, problems *diag.List) {
	if ctx.Err() != nil {
		return
	}
	all := problems.All()
	var fresh diag.List
	seen := make(map[diag.Problem]bool, len(p.shown))
	for _, problem := range p.shown {
		seen[problem] = true
	}
	for _, problem := range all {
		if !seen[problem] || p.fatal(problem) {
			fresh.Add(problem)
		}
	}
	p.shown = all
	_ = p.report(ctx, &fresh) // serve goes on
	if p.fails(problems) {
		p.live.Fail(slices.DeleteFunc(slices.Clone(all), func(problem diag.Problem) bool { return !p.fatal(problem) }))
		p.sayFailure("The build failed with %s; waiting for a change.", p.tally(problems))
	} else {
		p.say("Built in %s, with %s.", since(start), p.tally(problems))
	}
}

// describe returns a text that differs whenever a build could. Most changes in a
// watched folder, such as an editor's swap file, are to none of the sources.
func describe(cfg *config.Config, set *source.Set, problems *diag.List) string {
	var b strings.Builder
	b.WriteString(problems.String())
	if cfg != nil {
		fmt.Fprintln(&b, *cfg, set.TagDates)
		for _, f := range allFiles(set) {
			b.WriteString(f.Name + "\x00" + f.Stamp + "\x00")
		}
	}
	return b.String()
}

// mayBeReferenced reports whether a changed file is no source itself, but could
// be the target of a $ref, which neither describe nor the cache knows of.
func mayBeReferenced(set *source.Set, changed []string) bool {
	changed = slices.DeleteFunc(slices.Clone(changed), func(name string) bool {
		ext := strings.ToLower(filepath.Ext(name))
		return len(set.API) == 0 || ext != ".json" && ext != ".yaml" && ext != ".yml"
	})
	files := allFiles(set)
	return slices.ContainsFunc(changed, func(name string) bool {
		return !slices.ContainsFunc(files, func(f *source.File) bool {
			return filepath.Base(f.Name) == filepath.Base(name) && output.Resolve(f.Name) == output.Resolve(name)
		})
	})
}
