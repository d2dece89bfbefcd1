// Package catalog reads what a project says of itself outside its changelog:
// SIGs, KEPs, feature gates and metrics.
package catalog

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/diag"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/yamlnode"
)

// Catalog holds the structured sources. Each list is sorted by its identity.
type Catalog struct {
	SIGs    []*SIG
	KEPs    []*KEP
	Gates   []*Gate
	Metrics []*Metric
}

// SIG is a special interest group.
type SIG struct {
	Label       string // "api-machinery"
	Name        string // "API Machinery"
	Mission     string // Markdown
	Chairs      []Person
	TechLeads   []Person
	Slack       string
	MailingList string
	Subprojects []Subproject
}

// Person is a lead of a SIG.
type Person struct{ Handle, Name string }

// Subproject is a part of the project that a SIG owns.
type Subproject struct{ Name, Description string }

// KEP is an enhancement proposal.
type KEP struct {
	Number     int
	Title      string
	Status     string
	Stage      string
	OwningSIG  string   // a label
	OtherSIGs  []string // labels
	Authors    []string // handles
	Gates      []string
	Metrics    []string
	Milestones []Milestone // plans, not facts
	URL        string      // its text in a browser, or empty
	Pos        diag.Pos
}

// Milestone is the release in which a KEP planned to reach a stage.
type Milestone struct {
	Stage   string
	Version version.Version
}

// Gate is a feature gate.
type Gate struct {
	Name    string
	Stages  []Stage         // oldest first
	Removed version.Version // the first loaded list that lacks it, or zero
}

// Stage is the state of a gate from one version on.
type Stage struct {
	Version version.Version
	Name    string // "Alpha", "Beta", "GA", "Deprecated"
	Default bool
	Locked  bool
}

// Metric is an exported metric.
type Metric struct {
	Name       string // in full, with namespace and subsystem
	Short      string
	Help       string
	Type       string
	Stability  string
	Labels     []string
	Deprecated string // the version, or empty
}

// Load reads the SIGs, KEPs, gates and metrics of a site. The result is never nil.
// The cache may be nil. A file that cannot be read is a warning: the site is whole without it.
func Load(set *source.Set, cache *source.Cache, problems *diag.List) *Catalog {
	p := &Catalog{}
	par.Do(
		func() { p.SIGs = loadSIGs(set.SIGs, cache, problems) },
		func() { p.KEPs = loadKEPs(set.KEPs, cache, problems) },
		func() { p.Gates = loadGates(set.Gates, cache, problems) },
		func() { p.Metrics = loadMetrics(set.Metrics, cache, problems) },
	)
	return p
}

// parseEach parses the files in parallel, or takes them from the cache.
func parseEach[T any](sort string, files []*source.File, cache *source.Cache, problems *diag.List, parse func(*source.File, []byte, *diag.List) T) []T {
	return par.Map(files, func(f *source.File) T {
		key := sort + "\x00" + f.Name + "\x00" + f.Version.String()
		return source.Cached(cache, key, []*source.File{f}, problems, func(found *diag.List) (result T) {
			if text, ok := f.Text(found, diag.Warning); ok {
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
	}
	for _, root := range roots {
		if list := yamlnode.Get(root, key); list != nil {
			root = list
		}
		if root.Kind == yaml.SequenceNode {
			found = append(found, root.Content...)
		} else if fault == nil {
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

// listVersion returns the version that a list describes. One that states none is the newest.
func listVersion(f *source.File) version.Version {
	if f.Version.IsZero() {
		return version.Latest
	}
	return f.Version
}

// newestFirst returns the indexes of files by version, and in their given order within one.
func newestFirst(files []*source.File) []int {
	order := make([]int, len(files))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return version.Compare(listVersion(files[b]), listVersion(files[a])) })
	return order
}

// isName reports whether s starts with a letter, and has only letters, digits and the extra characters.
func isName(s, extra string) bool {
	for i, r := range s {
		letter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		if !letter && (i == 0 || (r < '0' || r > '9') && !strings.ContainsRune(extra, r)) {
			return false
		}
	}
	return s != ""
}
