package cli

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"runtime"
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
	cache   source.Cache

	discovered *config.Config   // stands in while there is no config file
	fetched    *config.Config   // the config whose git sources are in the cache
	roots      []serve.Root     // of the last config that could be read
	inputs     string           // describes all that the last build read
	reaching   map[string]reach // by the name of a source
	shown      []diag.Problem   // of the last build
	paths      []string         // of the last plan whose paths were good
	collect    *time.Timer
	base       string // the sub-path of the last good build
}

// reach is the files, such as the target of a $ref, that are read only through a source.
type reach struct {
	from  *source.File
	names []string
}

// refresh builds the site, unless all that it is made of is as it was.
func (p *preview) refresh(ctx context.Context) {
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
	inputs := describe(cfg, set, &problems)
	if !p.reachedChanged() && inputs == p.inputs {
		p.progress.clear()
		return
	}
	p.inputs = inputs
	if cfg != nil {
		defer p.noteReached(set)
		if s := p.read(ctx, cfg, set, &p.cache, &problems); s != nil {
			if plan := s.Plan(); p.checkPaths(plan, &problems) && !p.fails(&problems) {
				p.base = s.Routes.Base
				p.live.Publish(plan, serve.Options{Base: p.base})
			}
		}
	}
	p.finish(ctx, start, &problems)
	p.collectWhenIdle()
}

// checkPaths is plan.Check, which most edits do not need, since they change no path.
func (p *preview) checkPaths(plan output.Plan, problems *diag.List) bool {
	paths := make([]string, len(plan.Files))
	for i, f := range plan.Files {
		paths[i] = f.Path
	}
	if !slices.Equal(paths, p.paths) && !plan.Check(problems) {
		return false
	}
	p.paths = paths
	return true
}

// collectWhenIdle frees the site before this one once the browser has reloaded,
// so that the next build does not have to.
func (p *preview) collectWhenIdle() {
	if p.collect != nil {
		p.collect.Stop()
	}
	p.collect = time.AfterFunc(time.Second, runtime.GC)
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
	for _, r := range p.reaching {
		for _, name := range r.names {
			roots = append(roots, serve.Root{Dir: filepath.Dir(name)})
		}
	}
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
			if f.Stamp == "" { // it may have changed unseen
				b.WriteString(time.Now().String())
			}
		}
	}
	return b.String()
}

// noteReached remembers the files that a build read through its sources. A source
// that came from the cache reached none this time, so its earlier record stands.
func (p *preview) noteReached(set *source.Set) {
	for _, f := range allFiles(set) {
		if names, _ := f.Reached(); len(names) > 0 {
			p.reaching[f.Name] = reach{f, names}
		}
	}
}

// reachedChanged reports whether any such file has changed, and forgets the records that are out of date.
func (p *preview) reachedChanged() bool {
	before := len(p.reaching)
	maps.DeleteFunc(p.reaching, func(_ string, r reach) bool {
		_, changed := r.from.Reached()
		return changed
	})
	return len(p.reaching) < before
}
