package apidiff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

const workingTree = "the working tree"

// project finds the states of one project's API.
type project struct {
	ctx      context.Context
	cfg      *config.Config
	opts     source.Options
	problems *diag.List
	loaded   *source.Set // every version that the config names, once asked for
}

// state is the API at one moment.
type state struct {
	name    string
	version version.Version // as far as it is known
	files   []*source.File  // of that version, and perhaps of others
	only    version.Version // the version of the files to read
	past    bool            // it is a commit, whose warnings nobody can mend

	several  bool // its files hold older versions too, which nobody chose to leave out
	warnings int  // of reading it
}

func (p *project) open(sources config.Config, problems *diag.List) *source.Set {
	sources.File, sources.Dir, sources.Repo = p.cfg.File, p.cfg.Dir, p.cfg.Repo
	opts := p.opts
	opts.APIFormats = format.Known()
	return source.Open(p.ctx, &sources, opts, problems)
}

// newest returns the state of the newest version among some files.
func newest(name string, files []*source.File) *state {
	s := &state{name: name, files: files}
	for _, f := range files {
		if version.Compare(f.Edition(), s.only) > 0 {
			s.only = f.Edition()
		}
	}
	s.version = s.only
	s.several = len(s.own()) < len(files)
	return s
}

// find takes a name for a loaded version first, and then for a git ref.
func (p *project) find(name string) (*state, error) {
	if name == "" {
		if sources := checkedOut(p.cfg); len(sources) > 0 {
			return newest(workingTree, p.open(config.Config{API: sources}, p.problems).API), nil
		}
		name = version.Latest.String()
	}
	v, isVersion := version.Parse(name)
	if isVersion {
		if p.loaded == nil {
			p.loaded = p.open(config.Config{API: p.cfg.API}, p.problems)
		}
		s := newest("", p.loaded.API)
		if v == version.Latest {
			v = s.only
		}
		if i := slices.IndexFunc(s.files, func(f *source.File) bool { return version.Compare(f.Edition(), v) == 0 }); i >= 0 {
			s.only = s.files[i].Edition()
			s.name, s.version, s.several = s.only.String(), s.only, false
			return s, nil
		}
	}
	return p.atRef(name)
}

// checkedOut returns the sources that lie in the working tree. With none, those
// that are read from the tags of the project's own repository say where to look.
func checkedOut(cfg *config.Config) (sources []config.Source) {
	sources = slices.DeleteFunc(slices.Clone(cfg.API), func(s config.Source) bool { return s.Git != "" })
	if len(sources) > 0 {
		return sources
	}
	for _, s := range cfg.API {
		if !config.IsRemote(s.Git) && !strings.Contains(s.Path, "{version}") {
			sources = append(sources, config.Source{Pos: s.Pos, Path: filepath.ToSlash(filepath.Join(s.Git, s.Path)), Format: s.Format, Exclude: s.Exclude, Optional: true})
		}
	}
	return sources
}

func (p *project) atRef(name string) (*state, error) {
	if strings.Contains(name, "..") {
		return nil, fmt.Errorf("%q is a range; give its ends to --from and --to", name)
	}
	repo, err := gitrepo.Local(p.ctx, cmp.Or(p.cfg.Dir, "."), gitrepo.Options{})
	var ref gitrepo.Ref
	if err == nil {
		ref, err = repo.Resolve(p.ctx, name)
	}
	if err != nil {
		if p.problems.Failed() { // it may be a version that could not be loaded
			return new(state), nil
		}
		if fault, ok := errors.AsType[*gitrepo.Error](err); ok && repo != nil && repo.Shallow {
			return nil, fmt.Errorf("%q is no loaded version of the API, and no ref of this clone (%s)", name, fault.Fix)
		}
		return nil, fmt.Errorf("%q is neither a loaded version of the API nor a git ref", name)
	}
	sources := checkedOut(p.configAt(ref))
	for i, s := range sources {
		if inRepo := filepath.Join(repo.Prefix, s.Path); !filepath.IsAbs(s.Path) && filepath.IsLocal(inRepo) {
			sources[i].Git, sources[i].Ref, sources[i].Optional = ".", ref.ID, true
		}
	}
	s := newest(name, p.open(config.Config{API: sources}, p.problems).API)
	if _, v, isTag := version.SplitTag(name); isTag && !strings.HasPrefix(ref.ID, name) && slices.Contains(p.tags(), v) {
		s.version = v
	}
	s.past = true
	return s, nil
}

// configAt returns the config as a commit has it, since the API's files may have moved or
// gone since then. If it has none that names an API, that is today's.
func (p *project) configAt(ref gitrepo.Ref) *config.Config {
	if p.cfg.File == "" {
		return p.cfg
	}
	var ignored diag.List
	stored := config.Source{Git: ".", Ref: ref.ID, Path: filepath.Base(p.cfg.File)}
	for _, f := range p.open(config.Config{Links: []config.Source{stored}}, &ignored).Links {
		if data, err := f.Bytes(); err == nil {
			if cfg := config.Parse(p.cfg.File, data, &ignored); cfg != nil && len(checkedOut(cfg)) > 0 {
				return cfg
			}
		}
	}
	return p.cfg
}

// tags returns the versions that the project's repository has a tag for.
func (p *project) tags() (versions []version.Version) {
	repo, err := gitrepo.Local(p.ctx, cmp.Or(p.cfg.Dir, "."), gitrepo.Options{})
	if err != nil {
		return nil
	}
	tags, _ := repo.Tags(p.ctx) // with none, no version is known to be out
	for _, tag := range tags {
		if _, v, ok := version.SplitTag(tag.Name); ok {
			versions = append(versions, v)
		}
	}
	return versions
}

// own returns the files of the state's own version.
func (s *state) own() []*source.File {
	return slices.DeleteFunc(slices.Clone(s.files), func(f *source.File) bool {
		order := version.Compare(f.Edition(), s.only)
		return order > 0 || order < 0 && !strings.HasSuffix(f.Path, ".txt") // Go's API lists add up
	})
}

// editedSince returns the paths of the files whose text no file of another state has.
func (s *state) editedSince(before *state) (paths []string) {
	digest := func(f *source.File) xxh3.Uint128 {
		data, _ := f.Text(new(diag.List), diag.Info) // a fault was reported when it was read
		return xxh3.Hash128(bytes.ReplaceAll(data, []byte("\r"), nil))
	}
	known := map[xxh3.Uint128]bool{}
	for _, f := range before.own() {
		known[digest(f)] = true
	}
	for _, f := range s.own() {
		if !known[digest(f)] {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// read returns the state's API, which is empty if it has none.
func (s *state) read(problems *diag.List) *api.API {
	var own diag.List
	apis := format.Read(s.own(), &own)
	for _, problem := range own.All() {
		if problem.Severity == diag.Warning {
			s.warnings++
		}
		if !s.past || problem.Severity == diag.Error {
			problems.Add(problem)
		}
	}
	if len(apis) == 0 {
		return &api.API{Version: s.only}
	}
	return slices.MaxFunc(apis, func(a, b *api.API) int { return version.Compare(a.Version, b.Version) })
}
