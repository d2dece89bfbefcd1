package prepare

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/site/version"
)

// addReach says, for each sort of finding, which versions its sources cover.
func (p *preparer) addReach() {
	const notesOnly = "only what the notes say"
	none := func(of []string, text string) { p.Reach = append(p.Reach, usage.Reach{Of: of, Text: text}) }
	kinds := []string{usage.KindKey}
	objects := "Kinds and fields"
	if len(p.Kinds) == 0 {
		objects = "Fields"
	}
	if !p.hasObjects() {
		none(kinds, objects+": the site knows none")
	} else {
		p.cover(kinds, objects+": schemas", func(line version.Version) bool {
			return slices.ContainsFunc(p.g.API.Versions, func(a *api.API) bool { return a.Version.SameLine(line) })
		})
	}
	list := func(of []string, name string, t graph.ThingType, reach catalog.Reach) {
		switch {
		case slices.Equal(reach.Versions, []version.Version{version.Latest}):
			none(of, name+": one list of no stated version, and for removals "+notesOnly)
		case len(reach.Versions) > 0 && reach.NoRemovals:
			p.cover(of, name+": for removals "+notesOnly+"; a list", reach.Has)
		case len(reach.Versions) > 0:
			p.cover(of, name+": lists", reach.Has)
		case len(p.g.Things[t]) > 0:
			none(of, name+": "+notesOnly)
		default:
			none(of, name+": the site knows none")
		}
	}
	flags := func(programs []string, reach catalog.Reach) {
		var of []string
		for _, program := range programs {
			of = append(of, usage.FlagKey+program)
		}
		list(of, "Flags of "+strings.Join(programs, ", "), graph.Flag, reach)
	}
	list([]string{usage.GateKey}, "Feature gates", graph.Gate, p.g.Catalog.GateReach)
	unlisted := slices.Clone(p.Programs)
	for _, reach := range p.g.Catalog.FlagReach {
		program, _ := splitCommand(reach.Name)
		if i := slices.Index(unlisted, program); i >= 0 { // its first list speaks for those of its subcommands
			flags([]string{program}, reach)
			unlisted = slices.Delete(unlisted, i, i+1)
		}
	}
	if len(unlisted) > 0 {
		flags(unlisted, catalog.Reach{})
	}
	list([]string{usage.MetricKey}, "Metrics", graph.Metric, p.g.Catalog.MetricReach)
}

// cover adds the reach of a source that has some lines.
func (p *preparer) cover(of []string, text string, has func(line version.Version) bool) {
	reach := usage.Reach{Of: of}
	var runs [][2]*upgrade.Line
	for _, l := range p.h.Lines {
		switch last := len(runs) - 1; {
		case !has(l.Version):
		case last >= 0 && runs[last][1].End == l.Start:
			runs[last][1] = l
		default:
			runs = append(runs, [2]*upgrade.Line{l, l})
		}
	}
	var names []string
	for _, run := range runs {
		reach.Spans = append(reach.Spans, [2]int{run[0].Start, run[1].End})
		names = append(names, strings.Join(slices.Compact([]string{run[0].Version.String(), run[1].Version.String()}), " to "))
	}
	if reach.Text = text + " for " + strings.Join(names, ", "); len(runs) == 0 {
		reach.Text = text + " for none of the site's versions"
	}
	p.Reach = append(p.Reach, reach)
}
