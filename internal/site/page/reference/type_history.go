package reference

import (
	"cmp"
	"html/template"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
)

// typeEvent is a change of a type, or all its fields that came or went in one version.
type typeEvent struct {
	api.Change
	fields []*api.Field
}

// typeEvents returns a type's history, oldest first.
func (p *typePages) typeEvents(th *api.TypeHistory) (events []typeEvent) {
	for _, c := range th.Changes {
		events = append(events, typeEvent{Change: c})
	}
	for _, a := range slices.Backward(p.history.Versions) {
		for _, what := range []api.What{api.Added, api.Removed} {
			if fields := p.moved[a]()[movedKey{th, what}]; len(fields) > 0 {
				events = append(events, typeEvent{api.Change{In: a, What: what}, fields})
			}
		}
	}
	slices.SortStableFunc(events, func(x, y typeEvent) int { return cmp.Compare(p.versions[y.In].index, p.versions[x.In].index) })
	return events
}

type movedKey struct {
	th   *api.TypeHistory
	what api.What
}

// findMoved returns the fields that a version added to, or removed from, each type.
func findMoved(a *api.API) map[movedKey][]*api.Field {
	moved := map[movedKey][]*api.Field{}
	for _, c := range a.Changes {
		if c.IsOfField() && (c.What == api.Added || c.What == api.Removed) {
			key := movedKey{c.Type.History, c.What}
			moved[key] = append(moved[key], c.Field)
		}
	}
	return moved
}

// historySection has the timeline on the type's current page, and a link to that on any other.
// A field's link leads to the version that added it, or to the last that had it.
func (p *typePages) historySection(t *api.Type) Section {
	events := p.events.Get(t.History, func() []typeEvent { return p.typeEvents(t.History) })
	if len(events) == 0 {
		return Section{}
	}
	section := Section{ID: "api--history", Title: "History"}
	if current := p.current(t.History); current != t {
		section.Body = p.HTML("api-story.html", &Story{Label: english.Count(len(events), "change", "changes"), All: p.elsewhere("All of it", current, section.ID)})
		return section
	}
	section.Body = timeline(p.shared, events, p.reach, func(e typeEvent) Event {
		event := p.stories.events.of(e.Change)
		if len(e.fields) > 0 {
			event.Breaking, event.Fields = e.What == api.Removed, p.fieldLinks(e.fields)
		}
		return event
	})
	return section
}

func (p *typePages) fieldLinks(fields []*api.Field) template.HTML {
	const most = 40
	links := make([]page.Link, 0, min(len(fields), most)+1)
	for _, f := range fields[:min(len(fields), most)] {
		links = append(links, page.Link{Text: f.Path, URL: p.fieldURL(f)})
	}
	if len(fields) > most {
		links = append(links, page.Link{Text: "and " + english.Number(len(fields)-most) + " more"})
	}
	return p.links(links)
}

// Notes is the data of api-notes.html: the release notes that name a type.
type Notes struct {
	Origin   template.HTML // of api-origin.html
	Evidence template.HTML // of api-evidence.html
	First    template.HTML // of api-note.html
	Rest     template.HTML // folded
	More     string        // "40 earlier notes"
	All      page.Link     // on an old version's page, where all of them are
}

// notesSection has every note on the type's current page. An old version's page
// has only the notes that link to it.
func (p *typePages) notesSection(t *api.Type) Section {
	links := p.Graph.TypeLinks[t.History]
	if links == nil || len(links.Notes) == 0 && links.Origin == nil {
		return Section{}
	}
	var data Notes
	if links.Origin != nil {
		only := &graph.APILinks{Origin: links.Origin}
		data.Origin, data.Evidence = p.stories.origin(only, t.API), p.stories.evidence(links.Origin)
	}
	notes := links.Notes
	if current := p.current(t.History); current != t && len(notes) > 0 {
		data.All = page.Link{Text: "The notes of all releases", URL: p.types[current].url + "#api--notes"}
		notes = linking(notes, func(ref graph.APIRef) bool { return ref.Type == t })
	}
	notes = page.Distinct(notes)
	const shown = 8
	section := Section{ID: "api--notes", Title: "Release notes"}
	if len(notes) > 0 {
		section.Count = english.Number(len(notes))
	}
	if len(notes) > shown+2 {
		data.Rest, data.More = p.stories.noteList(notes[shown:]), english.Count(len(notes)-shown, "earlier note", "earlier notes")
		notes = notes[:shown]
	}
	data.First = p.stories.noteList(notes)
	section.Body = p.HTML("api-notes.html", &data)
	return section
}
