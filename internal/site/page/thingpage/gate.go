package thingpage

import (
	"html/template"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/page/chart"
	"almanac/internal/site/version"
)

var stageTones = map[string]string{
	"alpha": "amber", "beta": "blue", "ga": "green", "stable": "green", "implemented": "green", "deprecated": "red", "removed": "red", "unlisted": "amber",
}

func stageBadge(name string) page.Badge {
	return page.Badge{Text: name, Tone: stageTones[strings.ToLower(name)]}
}

// stageBadges returns the badge of a stage, or none for one that is not known.
func stageBadges(name string) []page.Badge {
	if name == "" {
		return nil
	}
	return []page.Badge{stageBadge(markdown.Shorten(name, 24))}
}

func gate(r *page.Renderer, t *graph.Thing, data *Thing) string {
	data.Head.Lead = "A feature gate, known only from the texts that name it."
	if steps := t.Steps(); len(steps) > 0 {
		now := steps[len(steps)-1]
		state := r.Graph.GateState(t)
		if now.Default != "" {
			state += " (default: " + now.Default + ")"
		}
		data.Head.Badges, data.Head.Lead = stageBadges(now.Stage), "A feature gate. "+state+"."
		page.AddPanel(&data.Panels, page.Panel{Title: "Stages", Remark: stageSources(r, t), Body: stageTable(r, steps)})
	} else if t.Gate != nil {
		data.Head.Lead = "A feature gate, whose list dates no stage."
	}
	data.Remarks = factDisputes(t)
	if g := t.Gate; g != nil {
		data.Head.Text = r.Description(g.Description)
		for _, d := range g.Disputes {
			data.Remarks = append(data.Remarks, d.Text)
		}
	} else if reach := r.Graph.Catalog.GateReach; reach.Last().IsNumbered() && len(data.Panels) == 0 {
		data.Head.Lead += " " + stageSources(r, t)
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

// stageSources says what a gate's stages rest on.
func stageSources(r *page.Renderer, t *graph.Thing) string {
	const byNotes = "Release notes do not tell of every change."
	switch last := r.Graph.Catalog.GateReach.Last(); {
	case t.Gate == nil && last.IsNumbered():
		return "The lists of gates, as of " + last.String() + ", do not have it, so it may have been removed or be newer. " + byNotes
	case t.Gate == nil || len(t.Gate.Stages) == 0:
		return "No list gives its stages. " + byNotes
	case !t.Gate.Removed.IsZero() || !outruns(r, t.Gate.AsOf):
		return ""
	}
	return "Its list ends at " + t.Gate.AsOf.String() + ". Anything later is read from the release notes, which do not tell of every change."
}

// outruns reports whether the site has a line that is newer than a version.
func outruns(r *page.Renderer, v version.Version) bool {
	return len(r.Graph.Lines) > 0 && version.Compare(v.Line(), r.Graph.Lines[0].Version) < 0
}

func stageTable(r *page.Renderer, steps []graph.Step) template.HTML {
	drawn := make([]chart.Stage, len(steps))
	for i, s := range steps {
		drawn[i] = chart.Stage{From: s.Version.String(), Name: s.Stage, State: s.Default, Tone: stageBadge(s.Stage).Tone}
		if !s.After.IsZero() {
			drawn[i].From = "by " + drawn[i].From
		}
	}
	columns := []page.Column{{Text: "From", Class: "nowrap"}, {Text: "Stage"}, {Text: "Default"}, {Text: "Note"}}
	return r.HTML("chart.html", chart.Stages(drawn)) + page.Tabulate(r, columns, steps, func(s graph.Step) []page.Cell {
		stage := page.Cell{Badges: stageBadges(s.Stage)}
		if s.Program != "" {
			stage.Text = "in " + markdown.Shorten(s.Program, 200)
		}
		return []page.Cell{whenCell(r, s.Version, s.After), stage, {Text: s.Default}, noteCell(r, s.Note, s.Noted)}
	})
}

func gateTable(r *page.Renderer, gates []*graph.Thing) template.HTML {
	columns := []page.Column{{Text: "Gate", Class: "name"}, {Text: "Stage"}, {Text: "Since", Class: "nowrap"}, {Text: "Default", Class: "wide"}, {Text: "KEP", Class: "wide"}}
	return page.Tabulate(r, columns, gates, func(t *graph.Thing) []page.Cell {
		cells := []page.Cell{page.Linked(r.ThingLink(t)), {}, {}, {}, page.Linked(r.ThingLinks(t.RelatedOf(graph.KEP))...)}
		steps := t.Steps()
		if len(steps) == 0 {
			return cells
		}
		// A note on a gate that no list has may be far from its last word.
		if now := steps[len(steps)-1]; t.Gate != nil || now.Stage == graph.RemovedStage || !r.Graph.Catalog.GateReach.Has(now.Version) {
			cells[1].Badges, cells[2].Text, cells[3].Text = stageBadges(now.Stage), now.Version.String(), now.Default
			if now.Noted {
				cells[1].Text = "by a note"
			}
			if !now.After.IsZero() {
				cells[2].Text = "by " + cells[2].Text
			}
		}
		return cells
	})
}

// gateReach says how far the stages in a table of gates are known.
func gateReach(r *page.Renderer) string {
	reach := r.Graph.Catalog.GateReach
	if !reach.Last().IsNumbered() {
		return "No list dates the stages of gates, so those shown are read from release notes."
	}
	text := "Stages are as of " + reach.Last().String() + ", where the lists end, unless a note is later."
	if reach.NoRemovals {
		text += " The list does not keep removed gates."
	}
	return text
}
