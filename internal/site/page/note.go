package page

import (
	"html/template"
	"slices"
	"strconv"
	"strings"
	"sync"

	"almanac/internal/site/changelog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
)

// Note is the data of note.html: one item of a <ul class="notes">.
type Note struct {
	Anchor  string // set on its release's page, where it is the note's id
	Release Link   // set everywhere else: the note on its release's page
	PR      string // its first PR's number, or empty
	Kinds   string // for filters, separated by spaces
	Groups  string // its SIGs or areas, likewise
	Kind    Badge  // empty where the section says it already
	Action  bool
	Known   bool // a known issue
	NoText  bool
	Text    template.HTML
	PRs     []Link // and commits
	Authors []Link
	SIGs    []Link // or areas
	Also    string // a remark, such as "also in 3 other lines"
}

// noteParts is what is worked out once for a note, however many pages show it.
type noteParts struct {
	once    sync.Once
	text    template.HTML
	links   []Link // PRs, then authors, then SIGs
	prs     int
	authors int
	pr      string
	kinds   string
	groups  string

	plainOnce sync.Once
	plain     string
}

type textKey struct{ text, links, source string }

// NoteData returns a note as it is shown away from its release's page.
func (r *Renderer) NoteData(n *graph.Note) Note {
	p := &r.notes[n.Index]
	p.once.Do(func() { r.prepare(p, n) })
	data := Note{
		Release: r.NoteLink(n), PR: p.pr, Kinds: p.kinds, Groups: p.groups, Action: n.ActionRequired, Known: n.KnownIssue, NoText: n.NoText,
		Text: p.text, PRs: p.links[:p.prs], Authors: p.links[p.prs : p.prs+p.authors], SIGs: p.links[p.prs+p.authors:],
	}
	if n.Kind != changelog.Other {
		data.Kind = KindBadges[n.Kind]
	}
	return data
}

// Changes renders a list of notes that each stand for their change (see Distinct),
// and says of each how many other lines have it. Without notes it returns nothing.
func (r *Renderer) Changes(notes []*graph.Note) template.HTML {
	if len(notes) == 0 {
		return ""
	}
	return r.NoteList(notes, func(n *graph.Note) Note {
		data := r.NoteData(n)
		if others := linesOf(n.Change) - 1; others > 0 {
			data.Also = "also in " + english.Count(others, "other line", "other lines")
		}
		return data
	})
}

// NoteList renders notes.html, with the given data for each note.
func (r *Renderer) NoteList(notes []*graph.Note, data func(*graph.Note) Note) template.HTML {
	return r.HTML("notes.html", Each(r, "note.html", notes, data))
}

// Distinct keeps one note of each change, from notes that are newest first: the
// newest of a final release or, failing that, the newest. Different notes of one
// PR in that release all stay.
func Distinct(notes []*graph.Note) []*graph.Note {
	if len(notes) < 2 {
		return notes
	}
	best := make(map[*graph.Change]*graph.Release, len(notes))
	for _, n := range notes {
		if release := best[n.Change]; release == nil || !isFinal(release) && isFinal(n.Release) {
			best[n.Change] = n.Release
		}
	}
	return slices.DeleteFunc(slices.Clone(notes), func(n *graph.Note) bool { return n.Change != nil && best[n.Change] != n.Release })
}

func isFinal(release *graph.Release) bool { return release.Line != nil && !release.Version.IsPre() }

func linesOf(c *graph.Change) int {
	if c == nil {
		return 0
	}
	lines := 0
	var last *graph.Line
	for _, n := range c.Notes {
		if line := n.Release.Line; line != nil && line != last {
			lines, last = lines+1, line
		}
	}
	return lines
}

func (r *Renderer) prepare(p *noteParts, n *graph.Note) {
	p.text = r.noteText(n)
	if len(n.PRs) > 0 {
		p.pr = strconv.Itoa(n.PRs[0])
	}
	p.kinds = string(n.Kind)
	for _, kind := range n.AlsoKind {
		p.kinds += " " + string(kind)
	}
	p.links = make([]Link, 0, n.Trailer+len(n.Refs)+len(n.Authors)+len(n.SIGs)+len(n.Areas))
	for _, number := range n.PRs[:n.Trailer] {
		p.links = append(p.links, r.prLink(number, slices.Contains(n.Issues, number)))
	}
	for _, ref := range n.Refs {
		p.links = append(p.links, Link{ref.Text, WebURL(ref.URL)})
	}
	p.prs = len(p.links)
	for _, handle := range n.Authors {
		if t := r.Graph.Thing(graph.Author, handle); t != nil {
			p.links = append(p.links, r.ThingLink(t))
		} else {
			p.links = append(p.links, Link{Text: "@" + handle})
		}
	}
	p.authors = len(p.links) - p.prs
	for _, t := range n.Things {
		if t.Type == graph.SIG || t.Type == graph.Area {
			p.links = append(p.links, r.ThingLink(t))
			p.groups += " " + GroupKey(t)
		}
	}
	p.groups = strings.TrimPrefix(p.groups, " ")
}

// GroupKey returns a SIG or an area as it stands in a note's data-sigs attribute.
func GroupKey(t *graph.Thing) string { return strings.ReplaceAll(t.Key, " ", "-") }

// prLink leads to a PR's page or, on a site without them, to the repository.
func (r *Renderer) prLink(number int, issue bool) Link {
	key := strconv.Itoa(number)
	if t := r.Graph.Thing(graph.PR, key); t != nil && r.Routes.PRPages {
		return r.ThingLink(t)
	}
	return Link{"#" + key, r.Routes.Repo.Number(key, issue)}
}

// noteText renders a note's text, once for all the releases that have it with the same links.
func (r *Renderer) noteText(n *graph.Note) template.HTML {
	key := textKey{text: n.Text}
	if strings.Contains(n.Text, "](") || strings.Contains(n.Text, "href") {
		key.source = n.Release.SourceURL
	}
	links := r.Links(n.Mentions)
	for _, link := range links {
		key.links += strconv.Itoa(link.Start) + link.URL + " "
	}
	return r.texts.Get(key, func() template.HTML { return render(n.Text, links, key.source) })
}

// Summary returns the start of a note as plain text, for titles and previews.
func (r *Renderer) Summary(n *graph.Note, limit int) string {
	if n.NoText {
		return "No release note text"
	}
	p := &r.notes[n.Index]
	p.plainOnce.Do(func() { p.plain = markdown.Plain(n.Text) })
	return markdown.Shorten(p.plain, limit)
}
