package link

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
)

// metricRule links metrics: those of the lists, and snake_case names in texts about metrics.
var metricRule = rule{
	declare: func(r *reader, i int) {
		if r.declaresMetric(i) {
			r.declares(graph.Metric, r.metricName(i))
		}
	},
	learn: func(l *linker, d *declared) { l.indexMetrics(d.names[graph.Metric]) },
	find:  (*reader).findMetric,
}

var (
	metricNouns = []string{"metric", "metrics", "counter", "counters", "gauge", "gauges", "histogram", "histograms"}
	labelNouns  = []string{"label", "labels", "dimension", "dimensions", "field", "fields", "tag", "tags", "value", "values", "prefix", "suffix", "subsystem", "namespace"}

	// metricUnits end the names of metrics by Prometheus' convention, and few other names.
	metricUnits = []string{"_total", "_seconds", "_bytes", "_count", "_counts", "_microseconds", "_milliseconds", "_ratio", "_latencies", "_gauge"}
)

func mentionsMetrics(text string) bool {
	return strings.Contains(text, "_") &&
		(containsFold(text, "metric") || containsFold(text, "histogram") || containsFold(text, "gauge") || containsFold(text, "counter "))
}

// metricName returns a token in the form of a metric's name, or "".
func (r *reader) metricName(i int) string {
	token := r.At(i)
	if token.Class != scan.Word || !token.Has(scan.Underscore) || !token.Has(scan.Lower) || token.Has(scan.Dot|scan.Slash|scan.Dash) {
		return ""
	}
	name := strings.ReplaceAll(r.Word(i), `\`, "")
	if token.Has(scan.Capital) && !token.Has(scan.InnerUpper) {
		name = strings.ToLower(name) // a tool gave the note's first word a capital
	}
	if name[0] < 'a' || name[0] > 'z' {
		return ""
	}
	return name
}

// declaresMetric reports whether a snake_case word is a metric, and not one of its labels.
func (r *reader) declaresMetric(i int) bool {
	name := r.metricName(i)
	if name == "" || !r.aboutMetrics || r.isLabel(i) {
		return false
	}
	first, last := r.List(i, func(j int) bool { return r.metricName(j) != "" })
	switch {
	case slices.ContainsFunc(metricUnits, func(unit string) bool { return strings.HasSuffix(name, unit) }):
		return true
	case r.Next(last, metricNouns...):
		return !r.Next(last+1, labelNouns...) || strings.Count(name, "_") > 1
	case r.Is(first-1, metricNouns...) && len(r.Gap(first)) <= 1 && r.At(first-1).Sentence == r.At(first).Sentence:
		return true
	}
	from, _ := r.Sentence(i)
	likely := strings.Count(name, "_") > 1 && r.SentenceHas(i, metricNouns...) || strings.Count(name, "_") > 2
	return likely && !r.RangeHas(from, i, "label", "labels", "labeled", "labelled", "value", "values", "option", "flag") &&
		!r.Next(last, "option", "flag", "setting", "parameter", "argument", "variable", "controller", "file", "function", "sysctl")
}

func (r *reader) isLabel(i int) bool {
	first, last := r.List(i, func(j int) bool { return r.At(j).Has(scan.Underscore | scan.InCode) })
	gap := r.Gap(first)
	return r.Next(last, labelNouns...) || r.Is(first-1, labelNouns...) && len(gap) <= 1 && gap != "," && gap != "." ||
		strings.HasPrefix(r.After(i), "=") || strings.HasSuffix(gap, "{") || strings.HasSuffix(gap, "=")
}

// findMetric links a metric by its full name, a series of it, or a short name that fits only it.
func (r *reader) findMetric(i int) {
	name := r.metricName(i)
	if name == "" {
		return
	}
	names := &r.l.names
	metric, short := names.metricNamed(strings.ToLower(name))
	// A name of two words, or a short one, could be a label or any other setting.
	if weak := strings.Count(name, "_") == 1; metric == nil || (weak || short) && (r.isLabel(i) || weak && !r.aboutMetrics) {
		return
	}
	r.mention(i, i, metric)
}

func (v *vocabulary) metricNamed(name string) (metric *graph.Thing, short bool) {
	if metric = v.metrics[name]; metric != nil {
		return metric, false
	}
	if metric = v.shortMetrics[name]; metric != nil {
		return metric, true
	}
	for _, series := range []string{"_bucket", "_sum", "_count"} {
		if base, ok := strings.CutSuffix(name, series); ok {
			metric = cmp.Or(v.metrics[base], v.shortMetrics[base])
			if metric != nil && (series != "_count" || metric.HasSeries()) {
				return metric, v.metrics[base] == nil
			}
		}
	}
	return nil, false
}

// indexMetrics adds the metrics that notes declare to the listed ones. Longer names
// go first, so that a short name finds its metric and does not become a second one.
func (l *linker) indexMetrics(declared []string) {
	v := &l.names
	v.metrics, v.shortMetrics = map[string]*graph.Thing{}, map[string]*graph.Thing{}
	for _, t := range l.Things[graph.Metric] {
		v.addMetric(t)
	}
	l.aliasListedMetrics()
	base := func(name string) string { return strings.TrimSuffix(strings.TrimSuffix(name, "_bucket"), "_sum") }
	size := func(name string) int { return len(strings.TrimSuffix(base(name), "_count")) }
	slices.SortFunc(declared, func(a, b string) int { return cmp.Or(cmp.Compare(size(b), size(a)), cmp.Compare(a, b)) })
	declared = slices.Compact(declared)
	for _, name := range declared {
		key := strings.ToLower(base(name))
		_, isEnding := v.shortMetrics[key]
		if known, _ := v.metricNamed(key); known != nil || isEnding || !strings.Contains(key, "_") {
			continue
		}
		if meant := l.misspeltMetric(key); meant != nil {
			v.metrics[key] = meant
			l.Alias(meant, key)
		} else {
			v.addMetric(l.Add(graph.Metric, base(name)))
		}
	}
	for _, name := range declared {
		if t := v.shortMetrics[strings.ToLower(name)]; t != nil {
			l.Alias(t, name)
		}
	}
}

// misspeltMetric returns the listed metric that a long name is one letter off, or nil.
func (l *linker) misspeltMetric(key string) *graph.Thing {
	const longName, sameStart = 32, 8
	if len(key) < longName || strings.ContainsAny(key, "0123456789") {
		return nil
	}
	listed := l.catalog.Metrics
	i, _ := slices.BinarySearchFunc(listed, key[:sameStart], func(m *catalog.Metric, start string) int { return cmp.Compare(m.Name, start) })
	for _, m := range listed[i:min(len(listed), i+4*maxSimilar)] {
		if gap := len(m.Name) - len(key); gap*gap <= 1 && isSlip(key, m.Name) {
			return l.Thing(graph.Metric, m.Name)
		}
	}
	return nil
}

// maxPrefixWords is how many words a short name may lack, unless its list says that they are a prefix.
const maxPrefixWords = 2

func (v *vocabulary) addMetric(t *graph.Thing) {
	v.metrics[t.Key] = t
	for _, ending, _ := strings.Cut(t.Key, "_"); strings.Contains(ending, "_"); _, ending, _ = strings.Cut(ending, "_") {
		other, taken := v.shortMetrics[ending]
		switch {
		case t.Metric != nil && len(ending) < len(t.Metric.Short) && strings.Count(t.Key, "_")-strings.Count(ending, "_") > maxPrefixWords:
		case !taken:
			v.shortMetrics[ending] = t
		case other != nil && (other.Metric == nil || t.Metric != nil): // a listed metric keeps its short name
			v.shortMetrics[ending] = nil
		}
	}
}

// aliasListedMetrics makes an alias of each listed short name that only one metric has.
func (l *linker) aliasListedMetrics() {
	count := map[string]int{}
	for _, t := range l.Things[graph.Metric] {
		count[strings.ToLower(t.Metric.Short)]++
	}
	for _, t := range l.Things[graph.Metric] {
		if short := strings.ToLower(t.Metric.Short); count[short] == 1 && short != "" {
			l.Alias(t, short)
		}
	}
}
