package thingpage

import (
	"slices"

	"almanac/internal/site/catalog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/page/chart"
	"almanac/internal/site/route"
)

// How many notes of each sort a SIG's own page shows; its pages by line have them all.
const (
	recentAction = 8
	recentNotes  = 15
)

// sigLine is a SIG's changes in one line: those that need action, its own, and the rest.
type sigLine struct {
	line  *graph.Line
	notes []*graph.Note
	own   int
}

// ranks of a SIG's notes, in the order that its pages show them.
const (
	rankAction = iota
	rankOwn
	rankLabelled
)

func rank(t *graph.Thing, n *graph.Note) int {
	switch {
	case n.ActionRequired:
		return rankAction
	case t.Owns(n):
		return rankOwn
	}
	return rankLabelled
}

func ranked(t *graph.Thing, notes []*graph.Note) (ranks [3][]*graph.Note) {
	for _, n := range notes {
		i := rank(t, n)
		ranks[i] = append(ranks[i], n)
	}
	return ranks
}

func sigLines(t *graph.Thing) []sigLine {
	var lines []sigLine
	for rest := t.Notes; len(rest) > 0; {
		line, run := rest[0].Release.Line, 1
		for run < len(rest) && rest[run].Release.Line == line {
			run++
		}
		if line != nil {
			ranks := ranked(t, page.Distinct(rest[:run]))
			lines = append(lines, sigLine{line, slices.Concat(ranks[:]...), len(ranks[rankAction]) + len(ranks[rankOwn])})
		}
		rest = rest[run:]
	}
	return lines
}

func sigPages(r *page.Renderer, t *graph.Thing) []page.Page {
	lines := sigLines(t)
	pages := []page.Page{{URL: r.Routes.Thing(t), Origin: origin(t), Template: "sig.html", Build: func() (page.Meta, any) { return sigPage(r, t, lines) }}}
	for _, l := range lines {
		for _, part := range page.Split(route.ThingLine(t, l.line), l.notes, r.NoteSize) {
			pages = append(pages, page.Page{URL: part.URL, Origin: origin(t), Template: "sig.html", Build: func() (page.Meta, any) { return sigLinePage(r, t, l, part) }})
		}
	}
	return pages
}

const labelledRemark = "with several other SIGs"

func sigLinePage(r *page.Renderer, t *graph.Thing, l sigLine, part page.Part[*graph.Note]) (page.Meta, any) {
	name := t.Name + " in " + r.LineLink(l.line).Text
	lead := english.Count(l.own, "change", "changes") + " of its own"
	if others := len(l.notes) - l.own; others > 0 {
		lead += ", and " + english.Number(others) + " that only carry its label"
	}
	data := &Thing{Head: page.Head{Crumbs: []page.Link{r.IndexLink(t.Type), r.ThingLink(t)}, Title: name, Lead: lead + "."}, Pages: part.Pages(r),
		Actions: feedButton(r, feed(t))}
	ranks := ranked(t, part.Items)
	page.AddPanel(&data.Panels, page.Panel{Title: "Needs action", Body: r.Changes(ranks[rankAction])})
	page.AddPanel(&data.Panels, page.Panel{Title: "Its own changes", Body: r.Changes(ranks[rankOwn])})
	page.AddPanel(&data.Panels, page.Panel{Title: "Also labelled", Remark: labelledRemark, Body: r.Changes(ranks[rankLabelled]), Folded: len(data.Panels) > 0})
	page.AddFact(&data.Facts, "Line", r.LineLink(l.line))
	return page.Meta{Title: part.Title(name), Description: name + ": " + data.Head.Lead, Section: route.Index(t.Type), Feed: feed(t)}, data
}

func sigPage(r *page.Renderer, t *graph.Thing, lines []sigLine) (page.Meta, any) {
	data := &Thing{Head: head(r, t), Actions: feedButton(r, feed(t))}
	meta := page.Meta{Title: t.Name, Description: "The notes, KEPs and feature gates of " + t.Name + ".", Section: route.Index(t.Type), Feed: feed(t)}
	if s := t.SIG; s != nil {
		if data.Head.Text = r.Markdown(s.Mission, nil, ""); s.Mission != "" {
			meta.Description = markdown.Plain(s.Mission)
		}
		sigFacts(r, s, data)
	}

	var activity []chart.Activity
	var links []page.Link
	for _, l := range lines {
		activity = append(activity, chart.Activity{Line: l.line, Own: l.own, Other: len(l.notes) - l.own})
		links = append(links, page.Link{Text: l.line.Version.String() + " · " + english.Number(l.own), URL: r.Href(route.ThingLine(t, l.line))})
	}
	ranks := ranked(t, page.Distinct(t.Notes))
	newest := func(notes []*graph.Note, n int) []*graph.Note { return notes[:min(len(notes), n)] }
	keps := slices.DeleteFunc(slices.Clone(t.RelatedOf(graph.KEP)), func(k *graph.Thing) bool { return k.OwningSIG() != t })
	slices.Reverse(keps)
	gates := slices.DeleteFunc(slices.Clone(r.Graph.Things[graph.Gate]), func(g *graph.Thing) bool { return g.OwningSIG() != t })
	for _, panel := range []page.Panel{
		{Title: "Changes by release line", Remark: "Its own changes; the pale part of a bar only carries its label.", Body: r.HTML("chart.html", chart.Activities(activity)) + r.Chips(links)},
		{Title: "Needs action", Remark: "The newest; each line's page has all.", Body: r.Changes(newest(ranks[rankAction], recentAction))},
		{Title: "KEPs", Remark: english.Number(len(keps)) + " that it owns", Body: kepTable(r, keps, false), Folded: len(keps) > recentNotes},
		{Title: "Feature gates", Remark: english.Number(len(gates)) + " of its KEPs. " + gateReach(r), Body: gateTable(r, gates), Folded: len(gates) > recentNotes},
		{Title: "Recent changes", Body: r.Changes(newest(ranks[rankOwn], recentNotes))},
		{Title: "Also labelled", Remark: labelledRemark, Body: r.Changes(newest(ranks[rankLabelled], recentNotes)), Folded: true},
	} {
		page.AddPanel(&data.Panels, panel)
	}
	return meta, data
}

func sigFacts(r *page.Renderer, s *catalog.SIG, data *Thing) {
	people := func(label string, list []catalog.Person) {
		var links []page.Link
		for _, p := range list {
			links = append(links, person(r, p.Handle, p.Name))
		}
		page.AddFact(&data.Facts, label, links...)
	}
	people("Chairs", s.Chairs)
	people("Technical leads", s.TechLeads)
	var contacts, subprojects []page.Link
	if s.Slack != "" {
		contacts = append(contacts, page.Link{Text: "Slack: #" + s.Slack})
	}
	if url := page.WebURL(s.MailingList); url != "" {
		contacts = append(contacts, page.Link{Text: "Mailing list", URL: url})
	}
	page.AddFact(&data.Facts, "Contact", contacts...)
	for _, sub := range s.Subprojects {
		subprojects = append(subprojects, page.Link{Text: sub})
	}
	page.AddFact(&data.Facts, "Subprojects", subprojects...)
}
