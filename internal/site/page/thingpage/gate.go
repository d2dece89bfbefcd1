package thingpage

import (
	"html/template"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/page/chart"
	"almanac/internal/site/version"
)

var stageTones = map[string]string{
	"alpha": "amber", "beta": "blue", "ga": "green", "stable": "green", "implemented": "green", "deprecated": "red", "removed": "red",
}

func stageBadge(name string) page.Badge {
	return page.Badge{Text: name, Tone: stageTones[strings.ToLower(name)]}
}

// stages returns the life of a gate, oldest first, with its removal.
func stages(g *catalog.Gate) []chart.Stage {
	if g == nil {
		return nil
	}
	var stages []chart.Stage
	for _, s := range g.Stages {
		state := "off"
		if s.Default {
			state = "on"
		}
		if s.Locked {
			state += ", locked"
		}
		stages = append(stages, chart.Stage{From: s.Version.String(), Name: s.Name, State: state, Tone: stageBadge(s.Name).Tone})
	}
	if !g.Removed.IsZero() {
		stages = append(stages, chart.Stage{From: g.Removed.String(), Name: "Removed"})
	}
	return stages
}

func gate(r *page.Renderer, t *graph.Thing, data *Thing) string {
	data.Head.Lead = "A feature gate, known only from the texts that name it."
	if life := stages(t.Gate); len(life) > 0 {
		now := life[len(life)-1]
		data.Head.Badges = []page.Badge{stageBadge(now.Name)}
		data.Head.Lead = "A feature gate, " + now.Name + " since " + now.From + " (default: " + now.State + ")."
		if now.State == "" {
			data.Head.Lead = "A feature gate, gone by " + now.From + "."
		}
		columns := []page.Column{{Text: "From"}, {Text: "Stage"}, {Text: "Default"}}
		table := page.Tabulate(r, columns, life, func(s chart.Stage) []page.Cell {
			return []page.Cell{page.Linked(r.VersionLink(version.MustParse(s.From))), {Badges: []page.Badge{stageBadge(s.Name)}}, {Text: s.State}}
		})
		page.AddPanel(&data.Panels, page.Panel{Title: "Stages", Body: r.HTML("chart.html", chart.Stages(life)) + table})
	}
	page.AddPanel(&data.Panels, page.Panel{Title: "API fields", Remark: "By their markers, their descriptions or the notes that brought them.", Body: fieldTable(r, t)})
	var keps []page.Link
	for _, k := range t.RelatedOf(graph.KEP) {
		keps = append(keps, page.Link{Text: title(k), URL: r.ThingLink(k).URL})
	}
	page.AddFact(&data.Facts, "KEPs", keps...)
	if owner := t.OwningSIG(); owner != nil {
		page.AddFact(&data.Facts, "Owner", r.ThingLink(owner))
	}
	return t.Name + ": " + data.Head.Lead
}

func gateTable(r *page.Renderer, gates []*graph.Thing) template.HTML {
	columns := []page.Column{{Text: "Gate"}, {Text: "Stage"}, {Text: "Since", Class: "nowrap"}, {Text: "Default", Class: "wide"}, {Text: "KEP", Class: "wide"}}
	return page.Tabulate(r, columns, gates, func(t *graph.Thing) []page.Cell {
		cells := []page.Cell{page.Linked(r.ThingLink(t)), {}, {}, {}, page.Linked(r.ThingLinks(t.RelatedOf(graph.KEP))...)}
		if life := stages(t.Gate); len(life) > 0 {
			now := life[len(life)-1]
			cells[1].Badges, cells[2].Text, cells[3].Text = []page.Badge{stageBadge(now.Name)}, now.From, now.State
		}
		return cells
	})
}
