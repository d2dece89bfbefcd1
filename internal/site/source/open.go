package source

import (
	"context"
	"maps"
	"slices"
	"sync"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/par"
)

// Set is every file of a site, by config key: in the order of the key's
// entries, and by path within an entry.
type Set struct {
	Changelogs, API, Dates          []*File
	SIGs, KEPs, Gates, Metrics      []*File
	Flags, Advisories, Support      []*File
	Pages, Static, Templates, Links []*File
	Logo, CSS                       []*File

	History  *History          // nil without commits or fragments
	TagDates map[string]string // version key to YYYY-MM-DD, from the tags of git sources
	Folders  []string          // the local folders that hold sources, for watching and for guarding --out; absolute
	Trees    []string          // those of them whose every file is a source
}

// Options are the settings that come from the command, not the config.
type Options struct {
	Offline  bool
	Progress func(message string) // may be nil; one call at a time
	// APIFormats are those that can be read. Without them, an API source takes every file of a folder.
	APIFormats []config.Format
}

type opener struct {
	cfg      *config.Config
	opts     Options
	problems *diag.List
	links    *checkoutLinks
}

// Open finds the files of every source in cfg. After an error, the set has what could be found.
func Open(ctx context.Context, cfg *config.Config, opts Options, problems *diag.List) *Set {
	o := &opener{cfg: cfg, opts: opts, problems: problems, links: newCheckoutLinks(ctx, cfg)}
	if opts.Progress != nil {
		var mu sync.Mutex
		o.opts.Progress = func(message string) {
			mu.Lock()
			defer mu.Unlock()
			opts.Progress(message)
		}
	}
	type copyOf struct {
		git       string
		datesOnly bool
	}
	set := &Set{TagDates: map[string]string{}}
	cfg.CheckFormats(opts.APIFormats, problems)
	entries := set.entries(cfg, config.Endings(opts.APIFormats))
	var tasks []func()
	byRepo := map[copyOf][]*entry{}
	for _, e := range entries {
		if e.Commits {
			continue
		}
		if e.Git == "" {
			tasks = append(tasks, func() { o.openDisk(e) })
		} else {
			key := copyOf{e.Git, e.datesOnly()}
			byRepo[key] = append(byRepo[key], e)
		}
	}
	for _, group := range byRepo {
		tasks = append(tasks, func() { o.openGit(ctx, group) })
	}
	par.Do(tasks...)
	set.History = o.openHistory(ctx, entries)
	set.gather(entries)
	return set
}

// entries lists the sources of a config. Dates come first, since the first tag to date a version wins.
func (s *Set) entries(cfg *config.Config, apiEndings []string) []*entry {
	var entries []*entry
	add := func(to *[]*File, sources []config.Source, k kind) {
		for i, source := range sources {
			own := k
			if source.Format == config.Fragments {
				own.endings = nil
			}
			entries = append(entries, &entry{Source: source, kind: &own, index: i, to: to})
		}
	}
	data := []string{".yaml", ".yml", ".json"}
	add(&s.Dates, cfg.Dates, kind{key: "dates", endings: data})
	add(&s.Changelogs, cfg.Changelogs, kind{key: "changelogs", endings: []string{".md", ".markdown", ".rst", ".adoc", ".asciidoc", ".txt", ".json"}})
	add(&s.API, cfg.API, kind{key: "api", endings: apiEndings})
	add(&s.SIGs, cfg.SIGs, kind{key: "sigs", endings: data})
	add(&s.KEPs, cfg.KEPs, kind{key: "keps", endings: []string{"kep.yaml", "kep.yml"}})
	add(&s.Gates, cfg.Gates, kind{key: "gates", endings: []string{".yaml", ".yml", ".json", ".md"}})
	add(&s.Metrics, cfg.Metrics, kind{key: "metrics"})
	add(&s.Flags, cfg.Flags, kind{key: "flags"})
	add(&s.Advisories, cfg.Advisories, kind{key: "advisories", endings: data})
	add(&s.Support, cfg.Support, kind{key: "support", endings: []string{".md", ".json", ".yaml", ".yml"}})
	add(&s.Links, cfg.Links, kind{key: "links", endings: data})
	add(&s.Pages, cfg.Pages, kind{key: "pages", tree: true})
	add(&s.Static, cfg.Static, kind{key: "static", tree: true, hidden: true})
	add(&s.Templates, cfg.Templates, kind{key: "templates", tree: true})
	add(&s.Logo, cfg.Logo, kind{key: "logo", endings: []string{".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"}})
	add(&s.CSS, cfg.CSS, kind{key: "css", endings: []string{".css"}})
	return entries
}

// gather collects what the entries found. A file that two entries of a key find counts once.
func (s *Set) gather(entries []*entry) {
	type identity struct{ key, name, version string }
	seen := map[identity]bool{}
	for _, e := range entries {
		for _, f := range e.files {
			id := identity{e.kind.key, f.Name, f.Version.Key()}
			if e.kind.tree {
				id.version = f.Path
			}
			if !seen[id] {
				seen[id] = true
				*e.to = append(*e.to, f)
			}
		}
		s.Folders = append(s.Folders, e.folders...)
		if e.tree != "" {
			s.Trees = append(s.Trees, e.tree)
		}
	}
	for _, e := range slices.Backward(entries) {
		maps.Copy(s.TagDates, e.dates)
	}
	slices.Sort(s.Folders)
	s.Folders = slices.Compact(s.Folders)
}
