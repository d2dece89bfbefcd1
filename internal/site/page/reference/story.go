package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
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
	All      page.Link     // on an old version's page that leaves notes out, where all of them are
}

// Evidence is the data of api-evidence.html: what an origin rests on.
type Evidence struct {
	PR       page.Link // the PR that added it
	Inferred bool      // no note names it
	Stated   bool      // the links file says so
	History  bool      // a commit of that PR added it
	Reasons  []string  // what speaks for that PR
}

// NoteItem is the data of api-note.html: a release note on one line.
type NoteItem struct {
	Release page.Link // the note on its release's page
	Summary string    // the start of its text
	PR      page.Link // its first PR, if any
}

// story is what the graph knows of a field, rendered once for all versions.
type story struct {
	evidence, notes template.HTML
	all             []*graph.Note
	gates           []string // the keys of those that origin links
}

// stories renders what the graph knows of a field or a type: its origin, gates and notes.
type stories struct {
	*shared
	timelines *timelines
	known     par.Memo[*api.FieldHistory, story]
	histories par.Memo[historyKey, template.HTML]
	noteItems par.Memo[*graph.Note, template.HTML]
}

func (r *stories) of(fh *api.FieldHistory) story {
	links := r.Graph.FieldLinks[fh]
	if links == nil {
		return story{}
	}
	return r.known.Get(fh, func() story { return r.newStory(links) })
}

func (r *stories) newStory(links *graph.APILinks) (s story) {
	for _, gate := range links.Gates {
		s.gates = append(s.gates, gate.Key)
	}
	notes := links.Notes
	if o := links.Origin; o != nil {
		s.evidence = r.HTML("api-evidence.html", &Evidence{PR: r.prLink(o.PR), Inferred: o.Evidence == graph.Inferred, Stated: o.Evidence == graph.Stated, History: o.Evidence == graph.History, Reasons: o.Reasons})
		if notes = slices.Concat(notes, o.Later); o.Note != nil {
			notes = append(notes, o.Note)
		}
		slices.SortFunc(notes, func(x, y *graph.Note) int { return x.Index - y.Index })
		notes = slices.Compact(notes)
	}
	notes = page.Distinct(notes)
	s.notes, s.all = r.noteList(notes), notes
	return s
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

// fieldHistory is empty for a field whose badges say all.
func (r *stories) fieldHistory(f *api.Field, s story) template.HTML {
	changes := f.History.Changes
	if len(s.all) == 0 && s.evidence == "" && !slices.ContainsFunc(changes, func(c api.Change) bool { return !inBadges(f, c) }) {
		return ""
	}
	key := historyKey{field: f.History}
	shown := nearest(r.shared, changes, f.Owner.API, func(c api.Change) *api.API { return c.In })
	if len(shown) > 0 {
		key.first = &shown[0]
	}
	current := f
	if len(s.all) > maxFieldNotes {
		current = cmp.Or(r.current(f.Owner.History).Field(f.Path), f.History.Newest)
	}
	if f == current {
		return r.histories.Get(key, func() template.HTML { return r.storyHTML(changes, shown, s, page.Link{}) })
	}
	own := slices.DeleteFunc(slices.Clone(r.Graph.FieldLinks[f.History].Notes), func(n *graph.Note) bool {
		return !slices.ContainsFunc(n.API, func(ref graph.APIRef) bool { return ref.Field == f })
	})
	s.notes = r.noteList(page.Distinct(own))
	return r.storyHTML(changes, shown, s, page.Link{Text: "The notes of all releases", URL: r.Href(route.Field(current))})
}

// Past maxFieldNotes, an old version of a field lists only the notes that link to
// it, so that the site does not grow with the notes times the versions.
const maxFieldNotes = 8

// historyKey tells apart the histories of one field, which differ only if it has too many changes to show.
type historyKey struct {
	field *api.FieldHistory
	first *api.Change
}

func (r *stories) storyHTML(changes, shown []api.Change, s story, all page.Link) template.HTML {
	var label []string
	if len(changes) > 0 {
		label = append(label, page.Count(len(changes), "change", "changes"))
	}
	if len(s.all) > 0 {
		label = append(label, page.Count(len(s.all), "release note", "release notes"))
	}
	return r.HTML("api-story.html", &Story{Label: strings.Join(label, ", "), Timeline: r.timelines.of(shown, len(changes)), Evidence: s.evidence, Notes: s.notes, All: all})
}

func inBadges(f *api.Field, c api.Change) bool {
	return c.What == api.Added && !c.Breaking || c.What == api.ChangedDeprecated && c.In == f.DeprecatedSince()
}
