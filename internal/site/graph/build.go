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
func Build(in Input, problems *diag.List) *Graph { return &Graph{Repo: in.Repo, API: in.API} }

// Thing returns the thing with a key or alias, in any case, or nil.
func (g *Graph) Thing(t ThingType, key string) *Thing { return nil }

// Prose returns the mentions in a Markdown text of a release (prose, an advisory)
// or, with a nil release, of a written page. It names only things that have a page.
func (g *Graph) Prose(text string, release *Release) []Mention { return nil }

// Description returns the mentions in the description of an API type, or of one
// of its fields. They hold no API mention, so equal texts give equal results.
func (g *Graph) Description(text string) []Mention { return nil }
