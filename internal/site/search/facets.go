package search

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
)

// A runs value is a set of records, added in order, as the lengths of the
// stretches that are in turn outside and inside it.
type runs struct {
	done       []byte
	start, end int // of the stretch in hand
	lastEnd    int
}

func (r *runs) add(id int) {
	if id < r.end {
		return
	}
	if id > r.end {
		r.done, r.lastEnd, r.start = r.appendLast(r.done), r.end, id
	}
	r.end = id + 1
}

func (r *runs) appendLast(b []byte) []byte {
	if r.end == r.start {
		return b
	}
	return appendNumber(appendNumber(b, r.start-r.lastEnd), r.end-r.start-1)
}

func (r *runs) String() string { return string(r.appendLast(slices.Clip(r.done))) }

// sets holds the records of each value of a filter.
type sets[K comparable] map[K]*runs

func (s sets[K]) add(key K, id int) {
	if s[key] == nil {
		s[key] = &runs{}
	}
	s[key].add(id)
}

// appendOption appends a value that has records.
func (s sets[K]) appendOption(options []option, key K, value, label string) []option {
	if s[key] == nil {
		return options
	}
	return append(options, option{value, when(label != value, label), s[key].String()})
}

// An option is a filter's value, its label if that differs, and its records.
type option [3]string

// A facet is a filter other than type.
type facet struct {
	Name    string   `json:"name"` // its parameter in the URL
	Label   string   `json:"label"`
	Options []option `json:"options"`
}

// filters collects the records of each value of each filter.
type filters struct {
	sigs     sets[string]
	kinds    sets[changelog.Kind]
	lines    sets[*graph.Line]
	releases sets[*graph.Release]
}

func newFilters() filters {
	return filters{sets[string]{}, sets[changelog.Kind]{}, sets[*graph.Line]{}, sets[*graph.Release]{}}
}

func (f filters) add(id int, r *record) {
	for _, sig := range r.sigs {
		f.sigs.add(sig, id)
	}
	for _, kind := range r.kinds {
		f.kinds.add(kind, id)
	}
	for _, release := range r.releases {
		f.lines.add(release.Line, id)
		f.releases.add(release, id)
	}
}

// facets returns the filters, in which a release stands for its whole line, and
// apart from them, because few searches need it, the releases of each line.
func (f filters) facets(g *graph.Graph) (facets []facet, byLine map[string][]option) {
	kind, sig, release := facet{Name: "kind", Label: "Kind"}, facet{Name: "sig", Label: "Area"}, facet{Name: "release", Label: "Release"}
	for _, k := range changelog.Kinds {
		kind.Options = f.kinds.appendOption(kind.Options, k, string(k), cmp.Or(kindLabels[k], "Other"))
	}
	for _, t := range slices.Concat(g.Things[graph.SIG], g.Things[graph.Area]) {
		if t.Type == graph.SIG {
			sig.Label = "SIG"
		}
		sig.Options = f.sigs.appendOption(sig.Options, t.Key, t.Key, strings.TrimPrefix(t.Name, "SIG "))
		delete(f.sigs, t.Key) // an area may be called as a SIG is
	}
	byLine = map[string][]option{}
	for _, r := range g.Releases {
		name := strings.ToLower(r.Version.String())
		if r.Line == nil {
			release.Options = f.releases.appendOption(release.Options, r, name, name)
			continue
		}
		line := r.Line.Version.String()
		if r == r.Line.Releases[0] {
			release.Options = f.lines.appendOption(release.Options, r.Line, line+".x", line)
		}
		byLine[line+".x"] = f.releases.appendOption(byLine[line+".x"], r, name, name)
	}
	return []facet{kind, sig, release}, byLine
}
