package thingpage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

func changes(t *graph.Thing) string {
	return english.Count(len(page.Distinct(t.Notes)), "change", "changes")
}

func area(r *page.Renderer, t *graph.Thing, data *Thing) string {
	data.Head.Lead = changes(t) + " in this area, " + span(t.Notes) + "."
	data.Actions = feedButton(r, route.ThingFeed(t))
	return data.Head.Lead
}

func author(r *page.Renderer, t *graph.Thing, data *Thing) string {
	data.Head.Lead = changes(t) + " in " + r.Config.Title + ", " + span(t.Notes) + "."
	page.AddFact(&data.Facts, "Profile", profile(r, strings.TrimPrefix(t.Name, "@")))
	for _, typ := range []graph.ThingType{graph.SIG, graph.Area} {
		page.AddFact(&data.Facts, "Most often in", r.ThingLinks(commonest(t.Notes, typ, 5))...)
	}
	related(r, t, data, graph.KEP)
	return t.Name + ": " + data.Head.Lead
}

// profile links to a handle on the host of the repository. Its text is empty without one.
func profile(r *page.Renderer, handle string) page.Link {
	url := r.Routes.Repo.Profile(handle)
	_, text, _ := strings.Cut(url, "://")
	return page.Link{Text: text, URL: url}
}

// person links to an author's page or, for someone with no note, to their profile.
func person(r *page.Renderer, handle, name string) page.Link {
	link := page.Link{Text: cmp.Or(name, "@"+handle), URL: profile(r, handle).URL}
	if t := r.Graph.Thing(graph.Author, handle); t != nil {
		link.URL = r.ThingLink(t).URL
	}
	return link
}

// commonest returns the things of a type that most of the notes link to.
func commonest(notes []*graph.Note, typ graph.ThingType, limit int) []*graph.Thing {
	counts := map[*graph.Thing]int{}
	for _, n := range notes {
		for _, t := range n.Things {
			if t.Type == typ {
				counts[t]++
			}
		}
	}
	things := slices.SortedFunc(maps.Keys(counts), func(a, b *graph.Thing) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a.Key, b.Key)) })
	return things[:min(len(things), limit)]
}

func kep(r *page.Renderer, t *graph.Thing, data *Thing) string {
	page.AddPanel(&data.Panels, page.Panel{Title: "Feature gates", Remark: gateReach(r), Body: gateTable(r, t.RelatedOf(graph.Gate))})
	page.AddPanel(&data.Panels, page.Panel{Title: "API fields", Remark: "Inferred from their gates and the notes that brought them.", Body: fieldTable(r, t)})
	if t.URL != "" {
		page.AddFact(&data.Facts, "Proposal", page.Link{Text: "Read " + t.Name, URL: t.URL})
	}
	k := t.KEP
	if k == nil {
		data.Head.Lead = "Known only from release notes."
		return t.Name + " is named " + span(t.Notes) + "."
	}
	data.Head.Title, data.Head.Badges = title(t), kepBadges(t)
	description := title(t) + "."
	if owner := t.OwningSIG(); owner != nil {
		page.AddFact(&data.Facts, "Owner", r.ThingLink(owner))
		description += " Owned by " + owner.Name + "."
	}
	var sigs, authors, milestones []page.Link
	for _, label := range k.OtherSIGs {
		if sig := r.Graph.Thing(graph.SIG, label); sig != nil {
			sigs = append(sigs, r.ThingLink(sig))
		}
	}
	for _, handle := range k.Authors {
		authors = append(authors, person(r, handle, ""))
	}
	for _, m := range k.Milestones {
		milestones = append(milestones, page.Link{Text: m.Stage + " in " + m.Version.String()})
	}
	page.AddFact(&data.Facts, "With", sigs...)
	page.AddFact(&data.Facts, "Authors", authors...)
	page.AddFact(&data.Facts, "Planned", milestones...)
	related(r, t, data, graph.Metric)
	return description + " Its gates, API fields and release notes."
}

func kepBadges(t *graph.Thing) (badges []page.Badge) {
	if t.KEP != nil {
		for _, text := range []string{t.KEP.Stage, t.KEP.Status} {
			if text != "" {
				badges = append(badges, stageBadge(markdown.Shorten(text, 24)))
			}
		}
	}
	return badges
}

// maxMoves keeps the page of a module that every release moves within its size.
// The page says so, and each release's page has all of its own.
const maxMoves = 600

func dependency(r *page.Renderer, t *graph.Thing, data *Thing) string {
	data.Head.Lead = "A dependency of " + r.Config.Title + ", changed in " + english.Count(len(t.Moves), "release", "releases") + "."
	panel := page.Panel{Title: "Versions"}
	if len(t.Moves) > maxMoves {
		panel.Remark = "The newest " + english.Number(maxMoves) + "; older ones are on their releases' pages."
	}
	columns := []page.Column{{Text: "Release"}, {Text: "Date", Class: "wide"}, {Text: "From"}, {Text: "To"}}
	panel.Body = page.Tabulate(r, columns, t.Moves[:min(len(t.Moves), maxMoves)], func(m graph.Move) []page.Cell {
		from, to := page.MoveCells(m.Dependency)
		return []page.Cell{page.Linked(r.ReleaseLink(m.Release)), {Text: page.Date(m.Release.Date)}, from, to}
	})
	page.AddPanel(&data.Panels, panel)
	return "Which release of " + r.Config.Title + " moved " + t.Name + " to which version."
}
