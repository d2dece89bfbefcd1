// Package catalog reads the lists that a project keeps outside its changelog: SIGs, KEPs,
// feature gates, flags, metrics, advisories and support dates. Each format has a file,
// and each sort of list one that joins its formats and versions.
package catalog

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/diag"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/yamlnode"
)

// Catalog holds the structured sources. Each list is sorted by its identity.
type Catalog struct {
	SIGs       []*SIG
	KEPs       []*KEP
	Gates      []*Gate
	Flags      []*Flag
	Metrics    []*Metric
	Advisories []*Advisory
	Support    []Support // newest first

	GateReach, MetricReach Reach
	FlagReach              []Reach   // of each program, by name
	AdvisoriesAsOf         time.Time // when the newest advisory was modified; zero if none says
	HasAdvisories          bool      // some were read, if only for other packages
}

// Load reads the lists of a site. The result is never nil, and the cache may be.
// A file that cannot be read is a warning: the site is whole without it.
func Load(set *source.Set, cache *source.Cache, problems *diag.List) *Catalog {
	c := &Catalog{}
	par.Do(
		func() { c.SIGs = loadSIGs(set.SIGs, cache, problems) },
		func() { c.KEPs = loadKEPs(set.KEPs, cache, problems) },
		func() { c.Gates, c.GateReach = loadGates(set.Gates, cache, problems) },
		func() { c.Flags, c.FlagReach = loadFlags(set.Flags, cache, problems) },
		func() { c.Metrics, c.MetricReach = loadMetrics(set.Metrics, cache, problems) },
		func() { c.Advisories, c.AdvisoriesAsOf = loadAdvisories(set.Advisories, cache, problems) },
		func() { c.Support = loadSupport(set.Support, cache, problems) },
	)
	c.HasAdvisories = c.Advisories != nil || !c.AdvisoriesAsOf.IsZero()
	return c
}

// parseEach parses the files in parallel, or takes them from the cache.
func parseEach[T any](sort string, files []*source.File, cache *source.Cache, problems *diag.List, parse func(*source.File, []byte, *diag.List) T) []T {
	editions := source.NewEditions(files)
	return par.Map(files, func(f *source.File) T {
		key := sort + "\x00" + f.Name + "\x00" + f.Version.String()
		return source.Cached(cache, key, []*source.File{f}, problems, func(found *diag.List) (result T) {
			if text, ok := f.Text(found, diag.Warning); ok && editions.IsCutShort(f, text) {
				found.Warn(f.Pos(1+bytes.Count(text, []byte("\n"))), "the file is cut short in the middle of a line, so it is left out", "get it again or, if it is whole, end it with a line break")
			} else if ok {
				result = parse(f, text, found)
			}
			return result
		})
	})
}

// entries returns the mappings of a file that is a list of them, at its top or under
// a key. It warns if there are none, saying what the file should look like.
func entries(f *source.File, text []byte, key, want string, problems *diag.List) (found []*yamlnode.Node) {
	roots, fault := yamlnode.Parse(text)
	if fault != nil {
		problems.Warn(f.Pos(fault.Line), fault.What, "mend it; the site is built without its "+key)
		return nil // The documents before the fault would pass for the whole.
	}
	if len(roots) == 0 {
		problems.Warn(f.Pos(1), "no list of "+key+" is here", "the file should hold "+want)
	}
	for _, root := range roots {
		if list := yamlnode.Get(root, key); list != nil {
			root = list
		}
		if root.Kind == yaml.SequenceNode {
			found = append(found, root.Content...)
		} else {
			problems.Warn(f.Pos(root.Line), "no list of "+key+" is here", "the file should hold "+want)
		}
	}
	return found
}

// scalars returns the non-empty scalars of the list at keys.
func scalars(n *yamlnode.Node, keys ...string) (values []string) {
	for _, item := range yamlnode.Items(n, keys...) {
		if value := field(item); value != "" {
			values = append(values, value)
		}
	}
	return values
}

// field returns the scalar at keys without the space around it.
func field(n *yamlnode.Node, keys ...string) string {
	return strings.TrimSpace(yamlnode.String(n, keys...))
}

// newestFirst returns the indexes of files by version, and in their given order within one.
func newestFirst(files []*source.File) []int {
	order := make([]int, len(files))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return version.Compare(files[b].Edition(), files[a].Edition()) })
	return order
}

// oldestFirst is the reverse of newestFirst, but for the order within a version.
func oldestFirst(files []*source.File) []int {
	order := newestFirst(files)
	slices.SortStableFunc(order, func(a, b int) int { return version.Compare(files[a].Edition(), files[b].Edition()) })
	return order
}

// noEntries warns of a file that holds nothing to read, unless it is the README or index of its folder.
func noEntries(f *source.File, what, fix string, problems *diag.List) {
	if stem, _, _ := strings.Cut(strings.ToLower(path.Base(f.Path)), "."); !slices.Contains([]string{"readme", "index", "_index", "owners"}, stem) {
		problems.Warn(f.Pos(1), what, fix)
	}
}

// versionAt reads the version under a key. It warns of one that is there, but is none.
func versionAt(f *source.File, n *yamlnode.Node, key string, problems *diag.List) (version.Version, bool) {
	stated := field(n, key)
	if v, ok := version.Parse(stated); ok && v.IsNumbered() {
		return v, true
	}
	if stated != "" {
		problems.Warn(f.Pos(n.Line), fmt.Sprintf("%q is no version, so it is left out", stated), `write it as "1.30"`)
	}
	return version.Version{}, false
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(value))
}

// isName reports whether s starts with a letter, and has only letters, digits and the extra characters.
func isName(s, extra string) bool {
	for i, r := range s {
		letter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		if !letter && (i == 0 || (r < '0' || r > '9') && !strings.ContainsRune(extra, r)) {
			return false
		}
	}
	return s != "" && len(s) <= maxName
}
