package catalog

import (
	"cmp"
	"fmt"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/yamlnode"
)

// readGateList reads a list in the form of Kubernetes' versioned_feature_list.yaml.
func readGateList(f *source.File, text []byte, problems *diag.List) (gates []*Gate) {
	for _, n := range entries(f, text, "gates", `a list of gates, each with "name" and "versionedSpecs"`, problems) {
		gate := &Gate{Name: field(n, "name")}
		if !isName(gate.Name, "_-.") {
			problems.Warn(f.Pos(n.Line), fmt.Sprintf("%q is no name of a feature gate", gate.Name), `give the entry a "name:" of letters and digits`)
			continue
		}
		for _, spec := range yamlnode.Items(n, "versionedSpecs") {
			// Lists from before gates were versioned leave the version empty, and so date no stage.
			if v, ok := versionAt(f, spec, "version", problems); ok {
				gate.Stages = append(gate.Stages, Stage{v, stageName(field(spec, "preRelease")), isTrue(field(spec, "default")), isTrue(field(spec, "lockToDefault"))})
			}
		}
		gates = append(gates, gate)
	}
	return gates
}

func stageName(stated string) string {
	for _, name := range []string{"Alpha", "Beta", "GA", "Deprecated"} {
		if strings.EqualFold(stated, name) || name == "GA" && strings.EqualFold(stated, "stable") {
			return name
		}
	}
	return cmp.Or(stated, "GA") // the constant for GA is the empty string
}
