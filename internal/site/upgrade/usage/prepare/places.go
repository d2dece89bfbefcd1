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

// addPlaces lists where files hold flags, gates, queries and other files.
func (p *preparer) addPlaces() {
	add := func(path string, holds usage.Holds, program string) {
		if program == "" || slices.Contains(p.Programs, program) {
			last := strings.LastIndex(path, ".") + 1
			under := strings.FieldsFunc(strings.ToLower(path[:last]), func(r rune) bool { return r == '.' })
			p.Places[path[last:]] = append(p.Places[path[last:]], usage.Place{Under: under, Holds: holds, Program: program})
		}
	}
	for _, program := range p.Programs {
		key := strings.ReplaceAll(program, "-", "")
		add(key+".extraArgs", usage.Flags, program)
		add(key+".featureGates", usage.Gates, program)
		add(key+"Configuration.featureGates", usage.Gates, program)
	}
	for path, program := range kubernetes.FlagPlaces {
		add(path, usage.Flags, program)
	}
	for path, program := range kubernetes.GatePlaces {
		add(path, usage.Gates, program)
	}
	for holds, paths := range map[usage.Holds][]string{usage.Query: queryKeys, usage.Files: kubernetes.FilePlaces, usage.Nothing: kubernetes.IgnoredPlaces} {
		for _, path := range paths {
			add(path, holds, "")
		}
	}
	for _, places := range p.Places {
		slices.SortFunc(places, func(a, b usage.Place) int {
			return cmp.Or(slices.Compare(a.Under, b.Under), cmp.Compare(a.Program, b.Program))
		})
	}
}
