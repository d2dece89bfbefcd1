package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
)

// Origin is the data of api-origin.html: the PR that added a field, and what governs it.
type Origin struct {
	PR       page.Link // empty if unknown
	Evidence string    // "named", "inferred" or "stated"
	Inferred bool
	SIG      page.Link
	Gates    template.HTML // of api-gate.html
	KEPs     template.HTML // links
}

// Story is the data of api-story.html: the folded history of a field.
type Story struct {
	Label    string        // "3 changes, 2 release notes"
	Timeline template.HTML // of api-timeline.html
	Evidence template.HTML // of api-evidence.html
	Notes    template.HTML // of api-note.html
	All      page.Link     // on an old version's page that leaves notes out, where all of them are
}

// Evidence is the data of api-evidence.html: what an origin rests on.
type Evidence struct {
	PR       page.Link
	Inferred bool
	Stated   bool
	Reasons  []string
}

// NoteItem is the data of api-note.html: a release note on one line.
type NoteItem struct {
	Release page.Link
	Summary string
	PR      page.Link
}

// story is what the graph knows of a field, rendered once for all versions.
type story struct {
	evidence, notes template.HTML
	all             []*graph.Note
	gates           []string // the keys of those that origin links
}

func (b *builder) story(fh *api.FieldHistory) story {
	links := b.Graph.FieldLinks[fh]
	if links == nil {
		return story{}
	}
	return b.stories.Get(fh, func() story { return b.newStory(links) })
}

func (b *builder) newStory(links *graph.APILinks) (s story) {
	for _, gate := range links.Gates {
		s.gates = append(s.gates, gate.Key)
	}
	notes := links.Notes
	if o := links.Origin; o != nil {
		s.evidence = b.HTML("api-evidence.html", &Evidence{PR: b.prLink(o.PR), Inferred: o.Evidence == graph.Inferred, Stated: o.Evidence == graph.Stated, Reasons: o.Reasons})
		if notes = slices.Concat(notes, o.Later); o.Note != nil {
			notes = append(notes, o.Note)
		}
		slices.SortFunc(notes, func(x, y *graph.Note) int { return x.Index - y.Index })
		notes = slices.Compact(notes)
	}
	notes = page.Distinct(notes)
	s.notes, s.all = b.noteList(notes), notes
	return s
}

func (b *builder) origin(links *graph.APILinks, a *api.API) template.HTML {
	if links == nil || links.Origin == nil && len(links.Gates)+len(links.KEPs) == 0 {
		return ""
	}
	data := Origin{Gates: b.gates(links.Gates, a), KEPs: b.thingLinks(links.KEPs)}
	if o := links.Origin; o != nil {
		data.PR, data.Evidence, data.Inferred = b.prLink(o.PR), string(o.Evidence), o.Evidence == graph.Inferred
		if o.SIG != nil {
			data.SIG = b.ThingLink(o.SIG)
		}
	}
	return b.HTML("api-origin.html", &data)
}

// Gate is the data of api-gate.html: a feature gate with its stage in the page's
// version, which is not the maturity of the kind.
type Gate struct {
	Link  page.Link
	Stage page.Badge // empty if unknown
}

var stageTones = map[string]string{"Alpha": "amber", "Beta": "purple", "GA": "green", "Deprecated": "red"}

func (b *builder) gates(gates []*graph.Thing, a *api.API) template.HTML {
	return page.Each(b.Renderer, "api-gate.html", gates, func(t *graph.Thing) Gate {
		data := Gate{Link: b.ThingLink(t)}
		if t.Gate == nil {
			return data
		}
		for _, stage := range t.Gate.Stages {
			if version.Compare(stage.Version.Line(), a.Version.Line()) <= 0 {
				data.Stage = page.Badge{Text: stage.Name, Tone: stageTones[stage.Name]}
				if !stage.Default {
					data.Stage.Text += ", off by default"
				}
			}
		}
		if gone := t.Gate.Removed; !gone.IsZero() && version.Compare(gone.Line(), a.Version.Line()) <= 0 {
			data.Stage = page.Badge{Text: "Gate removed"}
		}
		return data
	})
}

func (b *builder) prLink(number int) page.Link {
	key := strconv.Itoa(number)
	if t := b.Graph.Thing(graph.PR, key); t != nil && (b.Routes.PRPages || len(t.Notes) > 0) {
		return b.ThingLink(t)
	}
	return page.Link{Text: "#" + key, URL: page.RepoURL(b.Graph.Repo, key, false)}
}

func (b *builder) noteList(notes []*graph.Note) template.HTML {
	const summaryLength = 200
	return join(notes, func(n *graph.Note) template.HTML {
		return b.noteItems.Get(n, func() template.HTML {
			item := NoteItem{Release: b.NoteLink(n), Summary: b.Summary(n, summaryLength)}
			if len(n.PRs) > 0 {
				item.PR = b.prLink(n.PRs[0])
			}
			return b.HTML("api-note.html", &item)
		})
	})
}

// fieldHistory is empty for a field whose badges say all.
func (b *builder) fieldHistory(f *api.Field, s story) template.HTML {
	changes := f.History.Changes
	if len(s.all) == 0 && s.evidence == "" && !slices.ContainsFunc(changes, func(c api.Change) bool { return !inBadges(f, c) }) {
		return ""
	}
	key := historyKey{field: f.History}
	shown := nearest(b, changes, f.Owner.API, func(c api.Change) *api.API { return c.In })
	if len(shown) > 0 {
		key.first = &shown[0]
	}
	current := f
	if len(s.all) > maxFieldNotes {
		current = cmp.Or(b.current(f.Owner.History).Field(f.Path), f.History.Newest)
	}
	if f == current {
		return b.histories.Get(key, func() template.HTML { return b.storyHTML(changes, shown, s, page.Link{}) })
	}
	own := slices.DeleteFunc(slices.Clone(b.Graph.FieldLinks[f.History].Notes), func(n *graph.Note) bool {
		return !slices.ContainsFunc(n.API, func(ref graph.APIRef) bool { return ref.Field == f })
	})
	s.notes = b.noteList(page.Distinct(own))
	return b.storyHTML(changes, shown, s, page.Link{Text: "The notes of all releases", URL: b.Href(route.Field(current))})
}

// Past maxFieldNotes, an old version of a field lists only the notes that link to
// it, so that the site does not grow with the notes times the versions.
const maxFieldNotes = 8

// historyKey tells apart the histories of one field, which differ only if it has too many changes to show.
type historyKey struct {
	field *api.FieldHistory
	first *api.Change
}

func (b *builder) storyHTML(changes, shown []api.Change, s story, all page.Link) template.HTML {
	var label []string
	if len(changes) > 0 {
		label = append(label, page.Count(len(changes), "change", "changes"))
	}
	if len(s.all) > 0 {
		label = append(label, page.Count(len(s.all), "release note", "release notes"))
	}
	return b.HTML("api-story.html", &Story{Label: strings.Join(label, ", "), Timeline: b.timeline(shown, len(changes)), Evidence: s.evidence, Notes: s.notes, All: all})
}

func inBadges(f *api.Field, c api.Change) bool {
	return c.What == api.Added && !c.Breaking || c.What == api.ChangedDeprecated && c.In == f.DeprecatedSince()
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
func (b *builder) notesSection(t *api.Type) Section {
	links := b.Graph.TypeLinks[t.History]
	if links == nil || len(links.Notes) == 0 && links.Origin == nil {
		return Section{}
	}
	var data Notes
	if links.Origin != nil {
		only := &graph.APILinks{Origin: links.Origin}
		data.Origin, data.Evidence = b.origin(only, t.API), b.newStory(only).evidence
	}
	notes := links.Notes
	if current := b.current(t.History); current != t && len(notes) > 0 {
		data.All = page.Link{Text: "The notes of all releases", URL: b.types[current].url + "#api--notes"}
		notes = nil
		for _, n := range links.Notes {
			if slices.ContainsFunc(n.API, func(ref graph.APIRef) bool { return ref.Type == t }) {
				notes = append(notes, n)
			}
		}
	}
	notes = page.Distinct(notes)
	const shown = 8
	section := Section{ID: "api--notes", Title: "Release notes"}
	if len(notes) > 0 {
		section.Count = page.Number(len(notes))
	}
	if len(notes) > shown+2 {
		data.Rest, data.More = b.noteList(notes[shown:]), page.Count(len(notes)-shown, "earlier note", "earlier notes")
		notes = notes[:shown]
	}
	data.First = b.noteList(notes)
	section.Body = b.HTML("api-notes.html", &data)
	return section
}
