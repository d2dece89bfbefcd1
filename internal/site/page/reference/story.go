package reference

import (
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
)

// Story is the data of api-story.html: the folded history of a field.
type Story struct {
	Label    string        // "3 changes, 2 release notes"
	Timeline template.HTML // of api-timeline.html
	Evidence template.HTML // of api-evidence.html
	Notes    template.HTML // of api-note.html
	All      page.Link     // on an old version's page, where the whole history is
}

// Evidence is the data of api-evidence.html: what an origin rests on.
type Evidence struct {
	PR       page.Link // the PR that added it
	Inferred bool      // no note names it
	Stated   bool      // the links file says so
	History  bool      // one of its commits added it
	Reasons  []string  // what speaks for that PR
}

// NoteItem is the data of api-note.html: a release note on one line.
type NoteItem struct {
	Release page.Link // the note on its release's page
	Summary string    // the start of its text
	PR      page.Link // its first PR, if any
}

// stories renders what the graph knows of a field or a type: its origin, gates and notes.
type stories struct {
	*shared
	events    *events
	known     par.Memo[*api.FieldHistory, *story]
	noteItems par.Memo[*graph.Note, template.HTML]
}

// story is what a field's history is in all versions.
type story struct {
	home  *api.Field // the version whose page tells it
	notes []*graph.Note
	label string
	brief template.HTML // of api-story.html, for other versions that no note links to
}

func (r *stories) newStory(fh *api.FieldHistory) *story {
	s := &story{home: fh.Versions[max(0, slices.IndexFunc(fh.Versions, func(f *api.Field) bool { return !f.Owner.API.Version.IsPre() }))]}
	if links := r.Graph.FieldLinks[fh]; links != nil {
		s.notes = notesOf(links)
	}
	var label []string
	if len(fh.Changes) > 0 {
		label = append(label, english.Count(len(fh.Changes), "change", "changes"))
	}
	if len(s.notes) > 0 {
		label = append(label, english.Count(len(s.notes), "release note", "release notes"))
	}
	if s.label = strings.Join(label, ", "); len(fh.Versions) > 1 {
		s.brief = r.brief(s, nil)
	}
	return s
}

// notesOf returns the notes that name a field, and those of the PR that added it.
func notesOf(links *graph.APILinks) []*graph.Note {
	notes := links.Notes
	if o := links.Origin; o != nil {
		if notes = slices.Concat(notes, o.Later); o.Note != nil {
			notes = append(notes, o.Note)
		}
		slices.SortFunc(notes, func(x, y *graph.Note) int { return x.Index - y.Index })
		notes = slices.Compact(notes)
	}
	return page.Distinct(notes)
}

// fieldHistory is empty for a field whose badges say all. Only the newest version
// has the whole of it; any other has the notes that link to that version.
func (r *stories) fieldHistory(f *api.Field, links *graph.APILinks) template.HTML {
	changes := f.History.Changes
	badgesSayAll := func(f *api.Field) bool {
		return len(links.Notes) == 0 && links.Origin == nil && !slices.ContainsFunc(changes, func(c api.Change) bool { return !inBadges(f, c) })
	}
	if badgesSayAll(f) {
		return ""
	}
	s := r.known.Get(f.History, func() *story { return r.newStory(f.History) })
	if f == s.home || badgesSayAll(s.home) {
		return r.HTML("api-story.html", &Story{
			Label: s.label, Timeline: timeline(r.shared, changes, "", r.events.of), Evidence: r.evidence(links.Origin), Notes: r.noteList(s.notes),
		})
	}
	if own := linking(links.Notes, func(ref graph.APIRef) bool { return ref.Field == f }); len(own) > 0 {
		return r.brief(s, own)
	}
	return s.brief
}

func (r *stories) brief(s *story, notes []*graph.Note) template.HTML {
	return r.HTML("api-story.html", &Story{Label: s.label, Notes: r.noteList(notes), All: r.elsewhere("All of it", s.home.Owner, route.Anchor(s.home.Path))})
}

// linking returns the notes that have a certain link into the API.
func linking(notes []*graph.Note, is func(graph.APIRef) bool) (found []*graph.Note) {
	for _, n := range notes {
		if slices.ContainsFunc(n.API, is) {
			found = append(found, n)
		}
	}
	return page.Distinct(found)
}

func (r *stories) evidence(o *graph.Origin) template.HTML {
	if o == nil {
		return ""
	}
	return r.HTML("api-evidence.html", &Evidence{
		PR: r.prLink(o.PR), Inferred: o.Evidence == graph.Inferred, Stated: o.Evidence == graph.Stated, History: o.Evidence == graph.History, Reasons: o.Reasons,
	})
}

func (r *stories) noteList(notes []*graph.Note) template.HTML {
	const summaryLength = 200
	return join(notes, func(n *graph.Note) template.HTML {
		return r.noteItems.Get(n, func() template.HTML {
			item := NoteItem{Release: r.NoteLink(n), Summary: r.Summary(n, summaryLength)}
			if len(n.PRs) > 0 {
				item.PR = r.prLink(n.PRs[0])
			}
			return r.HTML("api-note.html", &item)
		})
	})
}

func inBadges(f *api.Field, c api.Change) bool {
	return c.What == api.Added && !c.Breaking || c.What == api.ChangedDeprecated && c.In == f.DeprecatedSince()
}
