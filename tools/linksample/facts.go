package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"almanac/internal/site/export"
	"almanac/internal/site/graph"
	"almanac/internal/site/upgrade"
)

const factsSize = 100

// printFacts prints a sample of the facts in the reports from each line to the next.
// It leaves out what is new in the API, which is plentiful and easy to get right.
func printFacts(g *graph.Graph, seed uint64) {
	p := upgrade.New(g)
	var facts []string
	for i := 1; i < len(p.Lines); i++ {
		r := p.Report(p.First(p.Lines[i-1]), p.First(p.Lines[i]))
		for _, e := range r.Entries(upgrade.Kinds, upgrade.Fields, upgrade.Operations, upgrade.Gates, upgrade.Flags, upgrade.Metrics, upgrade.Deprecations, upgrade.CVEs) {
			facts = append(facts, fmt.Sprintf("%s\t%s\t%s", r.To.Version, e.Part.Info().Key, export.Checklist{}.Spans(e.Describe())))
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(facts), func(i, j int) { facts[i], facts[j] = facts[j], facts[i] })
	for _, fact := range slices.Sorted(slices.Values(facts[:min(len(facts), factsSize)])) {
		fmt.Println(fact)
	}
	fmt.Println(len(facts), "facts in all")
}
