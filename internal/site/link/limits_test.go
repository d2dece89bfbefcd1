package link_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link"
)

func TestOneTextLinksToABoundedNumberOfThings(t *testing.T) {
	many := func(format string) (items []string) {
		for i := range 300 {
			items = append(items, fmt.Sprintf(format, i+1))
		}
		return items
	}
	text := func(format string) string { return strings.Join(many(format), " ") }
	at := func(line int) diag.Pos { return diag.Pos{File: "in", Line: line} }

	fields, areas := entry(1, text("`Widget.knob%d`")), entry(2, "Mend.")
	fields.Pos, areas.Pos, areas.Areas = at(1), at(2), many("area%d")
	release := releaseOf("1.0.0", fields, areas)
	release.Sections = []*changelog.Section{{Blocks: []changelog.Block{{Prose: text("--f%d"), Pos: at(3)}}}}
	release.Advisories = []*changelog.Advisory{{CVEs: many("CVE-2024-1%04d"), Pos: at(4)}}
	widget := typeOf("!shop.example.com/v1/Widget", many("knob%d")...)
	widget.Description, widget.Pos = text("KEP-%d"), at(5)

	var problems diag.List
	g := link.Build(link.Input{Releases: []*changelog.Release{release}, API: api.NewHistory([]*api.API{apiOf("1.0", widget)})}, &problems)
	expect(t, "API links", len(g.Notes[0].API), 200)
	for _, typ := range []graph.ThingType{graph.Area, graph.Flag, graph.CVE, graph.KEP} {
		expect(t, string(typ), len(g.Things[typ]), 200)
	}
	for line := 1; line <= 5; line++ {
		expect(t, "a warning at "+at(line).String(), strings.Contains(problems.String(), at(line).String()+": warning"), true)
	}
}
