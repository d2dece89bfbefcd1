package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// loadMetrics joins all lists. The newest that has a metric describes it.
func loadMetrics(files []*source.File, cache *source.Cache, problems *diag.List) (metrics []*Metric) {
	lists := parseEach("metrics", files, cache, problems, parseMetrics)
	for _, i := range newestFirst(files) {
		metrics = append(metrics, lists[i]...)
	}
	slices.SortStableFunc(metrics, func(a, b *Metric) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return slices.CompactFunc(metrics, func(a, b *Metric) bool { return strings.EqualFold(a.Name, b.Name) })
}

func parseMetrics(f *source.File, text []byte, problems *diag.List) (metrics []*Metric) {
	for _, n := range entries(f, text, "metrics", `a list of metrics, each with "name" and "help"`, problems) {
		m := &Metric{
			Short:      field(n, "name"),
			Help:       field(n, "help"),
			Type:       field(n, "type"),
			Stability:  field(n, "stabilityLevel"),
			Labels:     scalars(n, "labels"),
			Deprecated: field(n, "deprecatedVersion"),
		}
		parts := []string{field(n, "namespace"), field(n, "subsystem"), m.Short}
		m.Name = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "_")
		if m.Short == "" || !isName(m.Name, "_:.-") {
			problems.Warn(f.Pos(n.Line), fmt.Sprintf("%q is no name of a metric", m.Name), `give the entry a "name:" of letters, digits and underscores`)
			continue
		}
		metrics = append(metrics, m)
	}
	return metrics
}
