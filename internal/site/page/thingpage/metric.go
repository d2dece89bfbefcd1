package thingpage

import (
	"cmp"
	"html/template"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
)

func metric(r *page.Renderer, t *graph.Thing, data *Thing) string {
	related(r, t, data, graph.KEP)
	data.Head.Badges, data.Remarks = metricBadges(t), factDisputes(t)
	h, m := historyOf(t), t.Metric
	panel := page.Panel{Title: "History", Remark: metricReach(r)}
	if m != nil {
		h.addEvents(r.Graph, "", m.Events)
		if m.Scraped && m.Gone() != nil {
			panel.Remark += " A saved /metrics page also lacks what the program had not yet counted."
		}
	}
	if panel.Body = h.table(r); len(h) == 0 {
		panel.Remark = "No change is known. " + panel.Remark
	}
	data.Panels = append(data.Panels, panel)
	gone := ""
	if f := leaving(t, ""); f != nil {
		gone = "It was " + leavingWords(f) + ". "
	}
	if m == nil {
		data.Head.Lead = strings.TrimSpace("A metric known only from release notes. " + gone)
		return "The metric " + t.Name + " is named " + span(t.Notes) + "."
	}
	data.Head.Lead = strings.TrimSpace(gone + m.Help)
	page.AddFact(&data.Facts, "Type", page.Link{Text: m.Type})
	if t.HasSeries() {
		series := []string{"_sum", "_count"}
		if strings.Contains(m.Type, "istogram") {
			series = append(series, "_bucket")
		}
		page.AddFact(&data.Facts, "Series", texts(series)...)
	}
	page.AddFact(&data.Facts, "Labels", texts(m.Labels)...)
	page.AddFact(&data.Facts, "Deprecated in", page.Link{Text: m.Deprecated})
	if m.Last.IsNumbered() {
		page.AddFact(&data.Facts, "As listed for", r.VersionLink(m.Last))
	}
	return cmp.Or(data.Head.Lead, "The history of the metric "+t.Name+".")
}

func metricBadges(t *graph.Thing) (badges []page.Badge) {
	if f := leaving(t, ""); f != nil {
		return stageBadges(string(f.What))
	}
	if t.Metric != nil {
		if badges = stageBadges(strings.ToLower(t.Metric.Stability)); t.Metric.Deprecated != "" {
			badges = append(badges, stageBadge("deprecated"))
		}
	}
	return badges
}

func metricReach(r *page.Renderer) string {
	if reach := r.Graph.Catalog.MetricReach; reach.Versions != nil {
		return "Metrics are listed for " + reachWords(r, reach) + ". Beyond that, only what release notes say is known."
	}
	return "This site has no list of metrics, so only what release notes say is known."
}

func metricTable(r *page.Renderer, metrics []*graph.Thing) template.HTML {
	columns := []page.Column{{Text: "Metric", Class: "name"}, {Text: "Type", Class: "wide"}, {Text: "State", Class: "number"}, {Text: "Changes", Class: "number wide"}}
	return page.Tabulate(r, columns, metrics, func(t *graph.Thing) []page.Cell {
		cells := []page.Cell{page.Linked(r.ThingLink(t)), {}, {Badges: metricBadges(t)}, page.Counted(len(page.Distinct(t.Notes)))}
		if t.Metric != nil {
			cells[1].Text = markdown.Shorten(t.Metric.Type, 24)
		}
		return cells
	})
}
