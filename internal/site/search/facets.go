package search

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/xstrings"
)

// A runs value is a set of records, added in order, as stretches: twice the gap before
// each and, if it has more than one record, one more than that and its length less two.
type runs struct {
	done       []byte
	start, end int // of the stretch in hand
	lastEnd    int
}

// add takes a record. A stretch that reaches the record before it goes on, over any unused numbers.
func (r *runs) add(id, before int) {
	if id < r.end {
		return
	}
	if r.end != before+1 || r.end == r.start {
		r.done, r.lastEnd, r.start = r.appendLast(r.done), r.end, id
	}
	r.end = id + 1
}

func (r *runs) appendLast(b []byte) []byte {
	if r.end == r.start {
		return b
	}
	gap := (r.start - r.lastEnd) << 1
	if r.end-r.start == 1 {
		return appendNumber(b, gap)
	}
	return appendNumber(appendNumber(b, gap|1), r.end-r.start-2)
}

func (r *runs) String() string { return string(r.appendLast(slices.Clip(r.done))) }

// sets holds the records of each value of a filter.
type sets[K comparable] map[K]*runs

func (s sets[K]) add(key K, id, before int) {
	if s[key] == nil {
		s[key] = &runs{}
	}
	s[key].add(id, before)
}

// appendOption appends a value that has records.
func (s sets[K]) appendOption(options []option, key K, value, label string) []option {
	if s[key] == nil {
		return options
	}
	return append(options, option{value, xstrings.When(label != value, label), s[key].String()})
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
	used     *runs
	sigs     sets[string]
	kinds    sets[changelog.Kind]
	lines    sets[*graph.Line]
	releases sets[*graph.Release]
}

func newFilters() filters {
	return filters{&runs{}, sets[string]{}, sets[changelog.Kind]{}, sets[*graph.Line]{}, sets[*graph.Release]{}}
}

func (f filters) add(id int, r *record) {
	before := f.used.end - 1
	f.used.add(id, id-1)
	for _, sig := range r.sigs {
		f.sigs.add(sig, id, before)
	}
	for _, kind := range r.kinds {
		f.kinds.add(kind, id, before)
	}
	for _, release := range r.releases {
		f.lines.add(release.Line, id, before)
		f.releases.add(release, id, before)
	}
}

// facets returns the filters, in which a release stands for its whole line, and
// apart from them, because few searches need it, the releases of each line.
func (f filters) facets(g *graph.Graph) (facets []facet, byLine map[string][]option) {
	kind, sig, release := facet{Name: "kind", Label: "Kind"}, facet{Name: "sig"}, facet{Name: "release", Label: "Release"}
	for _, k := range changelog.Kinds {
		kind.Options = f.kinds.appendOption(kind.Options, k, string(k), cmp.Or(kindLabels[k], "Other"))
	}
	for i, t := range g.Groups() {
		label := t.Type.Kind().Label
		if i == 0 {
			sig.Label = label
		}
		sig.Options = f.sigs.appendOption(sig.Options, t.Key, t.Key, strings.TrimPrefix(t.Name, label+" "))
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
