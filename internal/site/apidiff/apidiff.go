// Package apidiff compares two states of a project's API, each a loaded version, a git
// ref or the working tree, and writes the result. It reads nothing else of the site.
package apidiff

import (
	"context"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/compat"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/link/linksfile"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// Diff is how one state of an API differs from another.
type Diff struct {
	From, To string
	API      *api.API // the second state, with its changes

	warnings int             // of reading the second state, which may have left something out
	newestOf version.Version // the version that was read, if the second state has several
	edited   []string        // the files whose text differs, if nothing was found to
}

// Compare returns nil after recording an error, or with an error of its own if a name is neither a
// version nor a ref. An empty to is the working tree.
func Compare(ctx context.Context, cfg *config.Config, opts source.Options, from, to string, problems *diag.List) (*Diff, error) {
	if len(cfg.API) == 0 {
		problems.Error(diag.Pos{File: cfg.File}, "there is no API to compare", `name its files under "api" in the config, or run this in the project's folder`)
		return nil, nil
	}
	p := &project{ctx: ctx, cfg: cfg, opts: opts, problems: problems}
	before, err := p.find(from)
	if err != nil {
		return nil, err
	}
	after, err := p.find(to)
	if err != nil || problems.Failed() {
		return nil, err
	}
	var old, current *api.API
	var links *linksfile.File
	par.Do(
		func() { old = before.read(problems) },
		func() { current = after.read(problems) },
		func() { links = linksfile.Load(p.open(config.Config{Links: cfg.Links}, problems).Links, problems) },
	)
	switch {
	case problems.Failed():
		return nil, nil
	case len(old.Formats)+len(current.Formats) == 0:
		problems.Error(diag.Pos{File: cfg.File}, "neither "+before.name+" nor "+after.name+" has an API", `name its files under "api" in the config`)
		return nil, nil
	case len(old.Formats) == 0:
		problems.Warn(diag.Pos{File: cfg.File}, before.name+" has no API at the paths that are read, so all of it counts as new", "if the files were moved, compare two versions")
	}
	compat.Judge(api.NewPair(old, current))
	for _, entry := range links.Accepted {
		// One with a version is for that step alone. It stays in the file after its pull request, for the site.
		exact := entry.In.IsZero() || before.version.IsNumbered() && after.version.IsNumbered()
		if p.lies(entry.In, before.version, after.version) && !entry.Apply(current) && exact {
			entry.WarnUnmatched(problems)
		}
	}
	d := &Diff{From: before.name, To: after.name, API: current, warnings: after.warnings}
	if after.several {
		d.newestOf = after.only
	}
	if len(current.Changes)+len(current.OperationChanges)+len(current.OtherChanges) == 0 {
		d.edited = after.editedSince(before)
	}
	return d, nil
}

// lies reports whether a version may lie between two states. One that is out is not ahead of a branch.
func (p *project) lies(v, from, to version.Version) bool {
	switch {
	case v.IsZero():
		return true
	case to.IsNumbered() && version.Compare(v, to) > 0:
		return false
	case from.IsNumbered():
		return version.Compare(from, v) < 0
	}
	return !slices.ContainsFunc(p.tags(), func(tag version.Version) bool { return version.Compare(tag, v) == 0 })
}

// Breaks reports whether any change breaks, or may, and is not accepted.
func (d *Diff) Breaks() bool {
	for c := range d.API.AllChanges() {
		if c.Breaking && c.Accepted == "" {
			return true
		}
	}
	return false
}
