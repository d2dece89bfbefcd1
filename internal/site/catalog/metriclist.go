package catalog

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// readMetricList reads a list in the form of Kubernetes' documentation-list.yaml.
func readMetricList(f *source.File, text []byte, problems *diag.List) (metrics []*Metric) {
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
