package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/decode"
	"almanac/internal/site/diag"
	"almanac/internal/site/yamlnode"
)

// MaxSize is the largest config file, in bytes.
const MaxSize = 1 << 20

// Load reads a config file. It returns nil after recording an error.
func Load(file string, problems *diag.List) *Config { return whole(Salvage(file, problems)) }

func whole(cfg *Config, ok bool) *Config {
	if !ok {
		return nil
	}
	return cfg
}

// Salvage is Load, but after an error it returns false and what is sound, if anything:
// the other settings, and the sources that need no network. Their problems can then be found too.
func Salvage(file string, problems *diag.List) (cfg *Config, ok bool) {
	data, err := readFile(file)
	var pathErr *fs.PathError
	switch pos := (diag.Pos{File: file}); {
	case errors.Is(err, fs.ErrNotExist):
		problems.Error(pos, "the config file does not exist", "check the path, or write one with `almanac init`")
	case errors.As(err, &pathErr):
		problems.Error(pos, "cannot read the config: "+pathErr.Err.Error(), "name a readable almanac.yaml")
	case len(data) > MaxSize:
		problems.Error(pos, fmt.Sprintf("the config is larger than %d MB", MaxSize>>20), "check that this is the right file")
	default:
		return salvageText(file, data, problems)
	}
	return nil, false
}

func readFile(file string) ([]byte, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, MaxSize+1))
}

// Parse is Load for the content of a file. It may overwrite data.
func Parse(file string, data []byte, problems *diag.List) *Config {
	return whole(salvageText(file, data, problems))
}

func salvageText(file string, data []byte, problems *diag.List) (cfg *Config, ok bool) {
	data, doubt, fault := decode.Text(data)
	if doubt != nil {
		problems.Add(doubt.Problem(file, diag.Warning))
	}
	if fault != nil {
		problems.Add(fault.Problem(file, diag.Error))
		return nil, false
	}
	text := mend(string(data))
	roots, err := yamlnode.Parse([]byte(text))
	if err != nil {
		problems.Error(diag.Pos{File: file, Line: err.Line}, Redact(err.What), err.Fix)
		return nil, false
	}
	r := &reader{cfg: &Config{File: file, Dir: filepath.Dir(file), PRPages: true}, problems: problems}
	if len(roots) > 1 {
		r.fail(roots[1], "the config has a second YAML document", `remove the "---" above this line`)
	}
	if len(roots) > 0 {
		r.readMap(roots[0], r.settings())
		if n := yamlnode.Get(roots[0], "host"); n != nil {
			r.cfg.HostLine = n.Line
		}
	}
	if r.failed {
		for _, list := range r.lists {
			*list = slices.DeleteFunc(*list, func(s Source) bool { return IsRemote(s.Git) })
		}
	}
	if r.cfg.Title == "" {
		r.cfg.Title = defaultTitle(r.cfg)
	}
	return r.cfg, !r.failed
}

// defaultTitle never uses the folder's name, on which the output must not depend.
func defaultTitle(c *Config) string {
	switch {
	case c.Repo != "" && strings.Count(c.Repo, "/") > 2:
		return path.Base(c.Repo)
	case len(c.Changelogs) > 0 && len(c.API)+len(c.Pages) == 0:
		return "Release notes"
	case len(c.API) > 0 && len(c.Changelogs)+len(c.Pages) == 0:
		return "API reference"
	}
	return "Documentation"
}

type reader struct {
	cfg      *Config
	problems *diag.List
	failed   bool
	lists    []*[]Source // the config's lists that have been read
}

// setter reads the value of one key.
type setter func(key string, value *yaml.Node)

func (r *reader) pos(n *yaml.Node) diag.Pos { return diag.Pos{File: r.cfg.File, Line: n.Line} }

func (r *reader) fail(n *yaml.Node, what, fix string) {
	r.failed = true
	r.problems.Error(r.pos(n), Redact(what), Redact(fix))
}

func (r *reader) settings() map[string]setter {
	c := r.cfg
	return map[string]setter{
		"title": r.text(&c.Title, oneLine), "description": r.text(&c.Description, oneLine), "footer": r.text(&c.Footer, nil),
		"repo": r.text(&c.Repo, RepoURL), "forge": r.text((*string)(&c.Forge), forgeName), "base_url": r.text(&c.BaseURL, BaseURL),
		"menu":   r.menu,
		"accent": r.text(&c.Accent, accent), "host": r.text(&c.Host, host), "pr_pages": r.flag(&c.PRPages), "sections": r.sections,
		"changelogs": r.sources(&c.Changelogs), "api": r.sources(&c.API), "dates": r.sources(&c.Dates),
		"sigs": r.sources(&c.SIGs), "keps": r.sources(&c.KEPs), "gates": r.sources(&c.Gates), "metrics": r.sources(&c.Metrics),
		"flags": r.sources(&c.Flags), "advisories": r.sources(&c.Advisories), "support": r.sources(&c.Support),
		"pages": r.sources(&c.Pages), "static": r.sources(&c.Static), "templates": r.sources(&c.Templates),
		"links": r.sources(&c.Links), "logo": r.sources(&c.Logo), "css": r.sources(&c.CSS),
	}
}

// readMap hands each value to its key's setter. A key with no value is as good as absent.
func (r *reader) readMap(n *yaml.Node, setters map[string]setter) {
	if n.Kind != yaml.MappingNode {
		r.fail(n, "the config is not a map of settings", `write one "key: value" on each line, such as "changelogs: CHANGELOG.md"`)
	}
	seen := map[string]int{}
	for key, value := range yamlnode.Pairs(n) {
		set, known := setters[key.Value]
		switch first, again := seen[key.Value]; {
		case !known:
			r.fail(key, fmt.Sprintf("unknown key %q", key.Value), r.suggest(key.Value, setters))
		case again:
			r.fail(key, fmt.Sprintf("%s is set twice, first on line %d", key.Value, first), "keep one; several sources go in one list")
		case value.Tag != "!!null":
			set(key.Value, value)
		}
		seen[key.Value] = key.Line
	}
}

func (r *reader) suggest(key string, setters map[string]setter) string {
	known := slices.Sorted(maps.Keys(setters))
	_, inSource := setters["path"]
	if _, setting := r.settings()[key]; setting && inSource && key != "repo" {
		return fmt.Sprintf("%s is a setting of the whole site, so do not indent it; the nearest key of a source is %q", key, nearest(key, known))
	}
	return fmt.Sprintf("did you mean %q?", nearest(key, known))
}

// text returns a setter of a string. check, if given, returns its clean form.
func (r *reader) text(to *string, check func(string) (string, error)) setter {
	return func(key string, n *yaml.Node) {
		if n.Kind != yaml.ScalarNode {
			r.fail(n, key+" takes one value, not a list or a map", `put it in quotes if it starts with "[" or "{", or holds ": "`)
			return
		}
		value := strings.TrimSpace(n.Value)
		if check != nil && value != "" {
			var err error
			if value, err = check(value); err != nil {
				r.fail(n, key+": "+err.Error(), "")
				return
			}
		}
		*to = value
	}
}

func (r *reader) flag(to *bool) setter {
	return func(key string, n *yaml.Node) {
		switch strings.ToLower(n.Value) {
		case "true", "yes", "on":
			*to = true
		case "false", "no", "off":
			*to = false
		default:
			r.fail(n, key+" is neither true nor false", "write one of the two")
		}
	}
}
