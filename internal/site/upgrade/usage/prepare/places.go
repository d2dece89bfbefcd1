package prepare

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/kubernetes"
	"almanac/internal/site/upgrade/usage"
)

// queryKeys hold PromQL: in rules and panels, in a dashboard's variables and in autoscalers' settings.
var queryKeys = []string{"expr", "query", "seriesQuery", "metricsQuery"}

// What follows a program's name in the keys by which installers pass it flags and gates.
var (
	flagEndings = []string{"Arg", "Args", "ExtraArgs", "CustomFlags", ".extraArgs", ".flags"}
	gateEndings = []string{"FeatureGates", ".featureGates", "Config.featureGates", "Configuration.featureGates",
		"ExtraConfig.featureGates", ".config.featureGates", ".extraConfig.featureGates"}
)

// addPlaces lists where files hold flags, gates, queries and other files.
func (p *preparer) addPlaces() {
	add := func(path string, holds usage.Holds, program string) {
		if program == "" || slices.Contains(p.Programs, program) {
			keys := strings.Split(usage.PlaceKey(path), ".")
			last := len(keys) - 1
			p.Places[keys[last]] = append(p.Places[keys[last]], usage.Place{Under: keys[:last], Holds: holds, Program: program})
		}
	}
	for _, program := range p.Programs {
		for _, ending := range flagEndings {
			add(program+ending, usage.Flags, program)
		}
		for _, ending := range gateEndings {
			add(program+ending, usage.Gates, program)
		}
	}
	for path, program := range kubernetes.FlagPlaces {
		add(path, usage.Flags, program)
	}
	for path, program := range kubernetes.GatePlaces {
		add(path, usage.Gates, program)
	}
	for path, program := range kubernetes.FieldPlaces {
		add(path, usage.Fields, program)
	}
	for holds, paths := range map[usage.Holds][]string{
		usage.Query: queryKeys, usage.Files: kubernetes.FilePlaces, usage.Encoded: kubernetes.EncodedPlaces,
		usage.Patches: kubernetes.PatchPlaces, usage.Nothing: kubernetes.IgnoredPlaces,
	} {
		for _, path := range paths {
			add(path, holds, "")
		}
	}
	for _, places := range p.Places {
		slices.SortFunc(places, func(a, b usage.Place) int {
			return cmp.Or(slices.Compare(a.Under, b.Under), cmp.Compare(a.Program, b.Program), cmp.Compare(a.Holds, b.Holds))
		})
	}
}
