package graph

import (
	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/project"
	"almanac/internal/site/source"
)

// Input is what a graph is built from. Build modifies none of it.
type Input struct {
	Repo     string
	Releases []*changelog.Release // newest first
	API      *api.History
	Project  *project.Project
	Links    []*source.File
}

// Build joins the input.
func Build(in Input, problems *diag.List) *Graph {
	if in.API == nil {
		in.API = &api.History{}
	}
	if in.Project == nil {
		in.Project = &project.Project{}
	}
	g := &Graph{
		Repo: in.Repo, API: in.API,
		Things:     map[ThingType][]*Thing{},
		FieldLinks: map[*api.FieldHistory]*APILinks{},
		TypeLinks:  map[*api.TypeHistory]*APILinks{},
		things:     map[thingKey]*Thing{},
	}
	g.addReleases(in.Releases)
	g.addProject(in.Project)
	sigs := g.newSIGFinder()
	g.linkTrailers(sigs)
	g.relateKEPs(sigs)
	g.addReleaseData()
	g.listNotes()
	g.sortThings()
	return g
}

// Prose returns the mentions in a Markdown text of a release (prose, an advisory)
// or, with a nil release, of a written page. It names only things that have a page.
func (g *Graph) Prose(text string, release *Release) []Mention { return nil }

// Description returns the mentions in the description of an API type, or of one
// of its fields. They hold no API mention, so equal texts give equal results.
func (g *Graph) Description(text string) []Mention { return nil }
