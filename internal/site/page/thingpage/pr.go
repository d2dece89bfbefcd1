package thingpage

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/xslices"
)

func prPage(r *page.Renderer, t *graph.Thing) (page.Meta, any) {
	issue := slices.ContainsFunc(t.Notes, func(n *graph.Note) bool { return slices.Contains(n.Issues, t.Number) })
	name := "PR " + t.Name
	if issue {
		name = "Issue " + t.Name
	} else if len(t.Notes) > 0 && !slices.ContainsFunc(t.Notes, func(n *graph.Note) bool { return !slices.Contains(n.Bare, t.Number) }) {
		name = "Issue or PR " + t.Name
	}
	data := &Thing{Head: page.Head{Crumbs: []page.Link{r.IndexLink(graph.PR)}, Title: name}}
	meta := page.Meta{Title: name, Section: route.Releases}
	if url := r.Routes.Repo.Number(t.Key, issue); url != "" {
		page.AddFact(&data.Facts, "Source", page.Link{Text: "Open in the repository", URL: url})
	}
	notes, changes := wordings(t), changesOf(t)
	lines := byLine(r.Graph, listingsOf(t, changes))
	if len(notes) > 0 {
		meta.Title, meta.Description = name+": "+r.Summary(notes[0], 70), r.Summary(notes[0], 200)
		data.Panels = append(data.Panels, page.Panel{Body: r.NoteList(notes, r.NoteData)})
	}
	if first := firstReleases(lines); first != "" {
		meta.Description = "In " + first + ". " + meta.Description
	}
	for _, c := range t.Citations {
		if c.Relation == graph.RevertedBy && data.Head.Badges == nil {
			data.Head.Badges, meta.Description = []page.Badge{{Text: "Reverted", Tone: "red"}}, "Reverted by "+c.PR.Name+". "+meta.Description
		}
	}
	backports := ""
	for _, c := range changes {
		if slices.ContainsFunc(c.Basis, func(reason string) bool { return reason != graph.PickedInGit }) {
			backports = "Backports are inferred."
		} else if backports == "" && len(c.Basis) > 0 {
			backports = "Backports are from the git history."
		}
	}
	page.AddPanel(&data.Panels, page.Panel{Title: "Releases with this change", Remark: backports, Body: lineTable(r, lines, t)})
	page.AddPanel(&data.Panels, page.Panel{Title: "Related PRs", Body: citations(r, t)})
	page.AddPanel(&data.Panels, page.Panel{Title: "API fields that it added", Body: fieldTable(r, t)})
	page.AddPanel(&data.Panels, page.Panel{Title: "Possibly related", Remark: "Inferred from similar wording; these may be other changes.", Body: r.Changes(nearMatches(changes))})
	page.AddPanel(&data.Panels, page.Panel{Title: "Why these are linked", Body: reasons(r, t, changes), Folded: true})
	for _, number := range t.RevertsUnlisted {
		key := strconv.Itoa(number)
		page.AddFact(&data.Facts, "Reverts", page.Link{Text: "#" + key + " (no note)", URL: r.Routes.Repo.Number(key, false)})
	}
	prFacts(r, t, data)
	return meta, data
}

// wordings returns a note for each text that a PR has, its final wording first.
func wordings(t *graph.Thing) []*graph.Note {
	var notes []*graph.Note
	for _, list := range [][]*graph.Note{page.Distinct(t.Notes), t.Notes} {
		for _, n := range list {
			// Two notes of one release are both meant, even if only their case differs.
			if !slices.ContainsFunc(notes, func(o *graph.Note) bool {
				return o.Text == n.Text || o.Release != n.Release && strings.EqualFold(o.Text, n.Text)
			}) {
				notes = append(notes, n)
			}
		}
	}
	return notes
}

func changesOf(t *graph.Thing) []*graph.Change {
	var changes []*graph.Change
	for _, n := range t.Notes {
		changes = xslices.AppendNew(changes, n.Change)
	}
	return changes
}

// listingsOf returns the PR's own notes, then those of its backports, and then the releases that only git knows of.
func listingsOf(t *graph.Thing, changes []*graph.Change) []listing {
	listings := make([]listing, 0, 2*len(t.Notes))
	for _, n := range t.Notes {
		listings = append(listings, listing{n.Release, n})
	}
	for _, c := range changes {
		for _, n := range c.Notes {
			listings = append(listings, listing{n.Release, n})
		}
	}
	for _, s := range t.Shipped {
		listings = append(listings, listing{release: s.Release})
	}
	return listings
}

// reasons says why notes under other numbers count as the same change, and why fields count as the PR's.
func reasons(r *page.Renderer, t *graph.Thing, changes []*graph.Change) template.HTML {
	var rows [][]page.Cell
	var basis []string
	for _, c := range changes {
		for _, reason := range c.Basis {
			if reason = strings.TrimSuffix(reason, "."); !slices.Contains(basis, reason) {
				basis = append(basis, reason)
				rows = append(rows, []page.Cell{{Text: "Backports"}, {Text: reason}})
			}
		}
	}
	for _, h := range t.Fields {
		if links := r.Graph.FieldLinks[h]; links != nil && links.Origin != nil && len(links.Origin.Reasons) > 0 {
			rows = append(rows, []page.Cell{page.Linked(fieldLink(r, h.Newest)), {Text: strings.Join(links.Origin.Reasons, "; ")}})
		}
	}
	return page.Tabulate(r, []page.Column{{Text: "Link"}, {Text: "Rests on"}}, rows, func(row []page.Cell) []page.Cell { return row })
}

func nearMatches(changes []*graph.Change) []*graph.Note {
	var notes []*graph.Note
	for _, c := range changes {
		for _, near := range c.Possibly {
			if !slices.Contains(changes, near) && !slices.Contains(notes, near.Final) {
				notes = append(notes, near.Final)
			}
		}
	}
	return notes
}

func citations(r *page.Renderer, t *graph.Thing) template.HTML {
	columns := []page.Column{{Text: "This PR"}, {Text: "PR", Class: "nowrap"}, {Text: "Its note"}, {Text: "Said in", Class: "wide"}}
	return page.Tabulate(r, columns, t.Citations, func(c graph.Citation) []page.Cell {
		cells := []page.Cell{{Text: string(c.Relation)}, page.Linked(r.ThingLink(c.PR)), {}, page.Linked(r.NoteLink(c.Note))}
		if len(c.PR.Notes) > 0 {
			cells[2].Text = r.Summary(c.PR.Notes[0], 120)
		}
		return cells
	})
}

// prFacts lists what the notes of a PR name. Their authors and SIGs stand under each note.
func prFacts(r *page.Renderer, t *graph.Thing, data *Thing) {
	for _, kind := range graph.Kinds {
		var things []*graph.Thing
		for _, n := range t.Notes {
			for _, named := range n.Things {
				if kind.Topic && named.Type == kind.Type && !slices.Contains(things, named) {
					things = append(things, named)
				}
			}
		}
		page.AddFact(&data.Facts, kind.Title, r.ThingLinks(things)...)
	}
	var links []page.Link
	for _, n := range t.Notes {
		for _, ref := range n.API {
			link := page.Link{Text: ref.Type.Name, URL: r.Href(route.Type(ref.Type))}
			if ref.Field != nil {
				link = fieldLink(r, ref.Field)
			}
			if !slices.ContainsFunc(links, func(l page.Link) bool { return l.Text == link.Text }) {
				links = append(links, link)
			}
		}
	}
	page.AddFact(&data.Facts, "API", links...)
}
