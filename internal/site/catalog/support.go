package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"almanac/internal/site/diag"
	"almanac/internal/site/frontmatter"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/yamlnode"
)

// Support is how long a release line is maintained. A date that is not known is zero.
type Support struct {
	Line        version.Version // v1.30, or v22 for all lines of a major version
	Released    time.Time
	ActiveUntil time.Time // after which it gets only urgent fixes
	EndOfLife   time.Time
	Ended       bool            // the source says that its life is over, but not since when
	Latest      version.Version // its newest release, which the changelogs may lack
}

func (s *Support) wholeMajor() bool { return !strings.Contains(s.Line.String(), ".") }

// SupportOf returns the support of a version's line, or nil.
func (c *Catalog) SupportOf(v version.Version) (found *Support) {
	for i := range c.Support {
		switch s := &c.Support[i]; {
		case !v.IsNumbered():
		case s.wholeMajor() && s.Line.Major() == v.Major():
			found = cmp.Or(found, s)
		case s.Line.SameLine(v):
			return s
		}
	}
	return found
}

func loadSupport(files []*source.File, cache *source.Cache, problems *diag.List) []Support {
	all := slices.Concat(parseEach("support", files, cache, problems, parseSupport)...)
	slices.SortStableFunc(all, func(a, b Support) int { return version.Compare(b.Line, a.Line) })
	return all
}

// parseSupport reads a product file of endoflife.date, or the answer of either version of its API.
func parseSupport(f *source.File, text []byte, problems *diag.List) (all []Support) {
	header, _ := frontmatter.Cut(string(text))
	if header.Lines == 0 {
		header = frontmatter.FromYAML(string(text))
	}
	if header.Fault != nil {
		problems.Warn(f.Pos(header.Fault.Line), header.Fault.What, "mend it; the site is built without its support dates")
		return nil
	}
	root := cmp.Or(yamlnode.Get(header.Root, "result"), header.Root)
	for _, n := range bounded(f, yamlnode.Items(cmp.Or(yamlnode.Get(root, "releases"), root)), "release lines", problems) {
		cycle := cmp.Or(field(n, "releaseCycle"), field(n, "cycle"), field(n, "name"))
		line, ok := version.Parse(strings.TrimSuffix(cycle, ".x"))
		if !ok || !line.IsNumbered() {
			problems.Warn(f.Pos(n.Line), fmt.Sprintf("%q is no release line, so its dates are left out", cycle),
				`the file should list "releases", each with a "releaseCycle" such as "1.30" and an "eol"`)
			continue
		}
		date := func(keys ...string) time.Time {
			for _, key := range keys {
				value := field(n, key)
				if t := day(value); !t.IsZero() {
					return t
				} else if value != "" && !isTrue(value) && !strings.EqualFold(value, "false") {
					problems.Warn(f.Pos(yamlnode.Get(n, key).Line), fmt.Sprintf("%q is no date, so it is left out", value), "write it as 2025-06-28")
				}
			}
			return time.Time{}
		}
		s := Support{Line: line, Released: date("releaseDate"), ActiveUntil: date("eoas", "eoasFrom", "support"), EndOfLife: date("eol", "eolFrom")}
		s.Ended = s.EndOfLife.IsZero() && (isTrue(field(n, "eol")) || isTrue(field(n, "isEol")))
		s.Latest, _ = version.Parse(cmp.Or(field(n, "latest"), field(n, "latest", "name")))
		all = append(all, s)
	}
	if header.Root == nil {
		noEntries(f, "no release line is here", "the file should be a product's file from endoflife.date, or the answer of its API", problems)
	}
	return all
}
