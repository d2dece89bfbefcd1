package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/yamlnode"
)

// loadGates joins the lists of all versions. The newest list that has a gate gives
// its stages. A removed gate just leaves the list, so the next list dates its removal.
func loadGates(files []*source.File, cache *source.Cache, problems *diag.List) (gates []*Gate) {
	lists := parseEach("gates", files, cache, problems, parseGates)
	seen := map[string]bool{}
	var current, next version.Version
	for _, i := range newestFirst(files) {
		if len(lists[i]) == 0 {
			continue // an unreadable list removes nothing
		}
		if v := listVersion(files[i]); version.Compare(v, current) != 0 {
			current, next = v, current
		}
		for _, gate := range lists[i] {
			if key := strings.ToLower(gate.Name); !seen[key] {
				seen[key] = true
				gates = append(gates, &Gate{Name: gate.Name, Stages: gate.Stages, Removed: next})
			}
		}
	}
	slices.SortFunc(gates, func(a, b *Gate) int { return cmp.Compare(a.Name, b.Name) })
	return gates
}

func parseGates(f *source.File, text []byte, problems *diag.List) (gates []*Gate) {
	for _, n := range entries(f, text, "gates", `a list of gates, each with "name" and "versionedSpecs"`, problems) {
		gate := &Gate{Name: field(n, "name")}
		if !isName(gate.Name, "_-.") {
			problems.Warn(f.Pos(n.Line), fmt.Sprintf("%q is no name of a feature gate", gate.Name), `give the entry a "name:" of letters and digits`)
			continue
		}
		for _, spec := range yamlnode.Items(n, "versionedSpecs") {
			if stage, ok := parseStage(f, spec, problems); ok {
				gate.Stages = append(gate.Stages, stage)
			}
		}
		slices.SortStableFunc(gate.Stages, func(a, b Stage) int { return version.Compare(a.Version, b.Version) })
		gates = append(gates, gate)
	}
	return gates
}

func parseStage(f *source.File, spec *yamlnode.Node, problems *diag.List) (Stage, bool) {
	stated := field(spec, "version")
	v, ok := version.Parse(stated)
	if !ok || !v.IsNumbered() {
		// Lists from before gates were versioned leave it empty, and so date no stage.
		if stated != "" {
			problems.Warn(f.Pos(spec.Line), fmt.Sprintf("%q is no version, so this stage is left out", stated), `write it as "1.30"`)
		}
		return Stage{}, false
	}
	return Stage{v, stageName(field(spec, "preRelease")), isTrue(field(spec, "default")), isTrue(field(spec, "lockToDefault"))}, true
}

func stageName(stated string) string {
	for _, name := range []string{"Alpha", "Beta", "GA", "Deprecated"} {
		if strings.EqualFold(stated, name) {
			return name
		}
	}
	return cmp.Or(stated, "GA") // the constant for GA is the empty string
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(value))
}
