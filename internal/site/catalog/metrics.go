package catalog

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// Metric is an exported metric, as the newest list that has it describes it.
type Metric struct {
	Name       string // in full, with namespace and subsystem
	Short      string
	Help       string
	Type       string // "Counter", "Gauge", "Histogram"…
	Stability  string
	Labels     []string
	Deprecated string // the version, or empty
	Scraped    bool   // it comes from a /metrics page, which lacks what the program had not yet counted
	Life

	file string // the name of its list, less folders and version
}

func loadMetrics(files []*source.File, cache *source.Cache, problems *diag.List) (metrics []*Metric, reach Reach) {
	var all editions[*Metric]
	read := map[string][]string{} // the lists of each version
	lists := parseEach("metrics", files, cache, problems, parseMetrics)
	for i, list := range lists {
		v := files[i].Edition()
		for _, m := range list {
			all.add(v, m.Name, m)
		}
		if len(list) > 0 {
			read[v.Key()] = append(read[v.Key()], list[0].file)
		}
	}
	all.markUnread(files, lists, func(m *Metric) string { return m.Name })
	most := 0
	for _, names := range read {
		most = max(most, len(names))
	}
	// A version that lacks one program's list says nothing of that program's metrics.
	silent := func(last *Metric, e *edition[*Metric]) bool {
		names := read[e.version.Key()]
		return len(names) < most && !slices.Contains(names, last.file)
	}
	for _, key := range all.keys() {
		life, newest := all.follow(key, metricChanges, silent)
		m := new(*newest)
		if m.Life = life; m.Gone() != nil {
			m.Gone().What = Removed
		}
		metrics = append(metrics, m)
	}
	return metrics, Reach{Versions: all.versions()}
}

func metricChanges(old, next *Metric) (events []Event) {
	typed := func(m *Metric) bool { return !slices.Contains([]string{"", "Custom", "Untyped", "Unknown"}, m.Type) }
	if typed(old) && typed(next) && !strings.EqualFold(old.Type, next.Type) {
		events = append(events, Event{What: NewType, From: old.Type, To: next.Type})
	}
	if old.Stability != "" && next.Stability != "" && !strings.EqualFold(old.Stability, next.Stability) {
		events = append(events, Event{What: NewStability, From: old.Stability, To: next.Stability})
	}
	if !old.isDeprecated() && next.isDeprecated() {
		events = append(events, Event{What: Deprecated})
	}
	return events
}

func parseMetrics(f *source.File, text []byte, problems *diag.List) []*Metric {
	read := readMetricList
	typed := bytes.HasPrefix(text, []byte("# TYPE ")) || bytes.Contains(text, []byte("\n# TYPE "))
	if typed || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(f.Path))) && !bytes.Contains(text, []byte("name:")) {
		read = readScrape
	}
	metrics, file := bounded(f, read(f, text, problems), "metrics", problems), programName(f)
	for _, m := range metrics {
		m.file, m.Help, m.Type = file, clip(m.Help), clip(m.Type)
	}
	return metrics
}

// isDeprecated reports whether a list marks a metric so, or its help does.
func (m *Metric) isDeprecated() bool { return m.Deprecated != "" || deprecationIn(m.Help) != "" }
