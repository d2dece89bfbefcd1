package graph

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/catalog"
	"almanac/internal/site/changelog"
	"almanac/internal/site/version"
)

// New returns a graph of releases, given newest first, and an API, with nothing linked yet.
func New(repo string, releases []*changelog.Release, history *api.History) *Graph {
	g := &Graph{
		Repo: repo, API: history, Catalog: &catalog.Catalog{},
		Things:     map[ThingType][]*Thing{},
		FieldLinks: map[*api.FieldHistory]*APILinks{},
		TypeLinks:  map[*api.TypeHistory]*APILinks{},
		things:     map[thingKey]*Thing{},
		prs:        map[int]*Thing{},
	}
	g.addReleases(releases)
	return g
}

// Release returns the release of a version, in any spelling, or nil.
func (g *Graph) Release(v version.Version) *Release { return g.releases[v.Key()] }

// addReleases wraps the releases and their notes, and sorts them into lines.
func (g *Graph) addReleases(releases []*changelog.Release) {
	apis := map[string]*api.API{}
	for _, a := range g.API.Versions {
		apis[a.Version.Key()] = a
	}
	g.releases = make(map[string]*Release, len(releases))
	g.Notes = make([]*Note, 0, countNotes(releases))
	for _, source := range releases {
		r := &Release{Release: source, API: apis[source.Version.Key()]}
		g.Releases = append(g.Releases, r)
		g.releases[r.Version.Key()] = r
		g.addNotes(r)
		if !r.Version.IsNumbered() {
			continue
		}
		if len(g.Lines) == 0 || !g.Lines[len(g.Lines)-1].Version.SameLine(r.Version) {
			g.Lines = append(g.Lines, &Line{})
		}
		r.Line = g.Lines[len(g.Lines)-1]
		r.Line.Version = r.Version.Line() // as its oldest release spells it, which a new one does not change
		r.Line.Releases = append(r.Line.Releases, r)
	}
	g.joinNeighbours()
}

func (g *Graph) addNotes(r *Release) {
	notes := make([]Note, len(r.Release.Notes))
	r.Notes = make([]*Note, len(notes))
	for i, source := range r.Release.Notes {
		notes[i] = Note{Note: source, Index: len(g.Notes) + i, Release: r}
		r.Notes[i] = &notes[i]
	}
	g.Notes = append(g.Notes, r.Notes...)
	setAnchors(r.Notes)
}

func (g *Graph) joinNeighbours() {
	for i := 1; i < len(g.Releases); i++ {
		newer, older := g.Releases[i-1], g.Releases[i]
		older.Next, newer.Previous = newer, older
		if newer.Line != nil && older.Line != nil && newer.Line != older.Line {
			// A line branches from the start of the one before, not from its last patch.
			newer.Previous = older.Line.firstFinal()
		}
	}
}

// firstFinal returns the oldest release that is no pre-release or, failing that, the newest.
func (l *Line) firstFinal() *Release {
	for _, r := range slices.Backward(l.Releases) {
		if !r.Version.IsPre() {
			return r
		}
	}
	return l.Releases[0]
}

func countNotes(releases []*changelog.Release) (n int) {
	for _, r := range releases {
		n += len(r.Notes)
	}
	return n
}
