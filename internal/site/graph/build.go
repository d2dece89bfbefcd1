package graph

import (
	"almanac/internal/site/api"
	"almanac/internal/site/catalog"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph/linksfile"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

// Input is what a graph is built from. Build modifies none of it.
type Input struct {
	Repo     string
	Releases []*changelog.Release // newest first
	API      *api.History
	Catalog  *catalog.Catalog
	Links    []*source.File
}

// Build joins the input.
func Build(in Input, problems *diag.List) *Graph {
	if in.API == nil {
		in.API = &api.History{}
	}
	if in.Catalog == nil {
		in.Catalog = &catalog.Catalog{}
	}
	g := &Graph{
		Repo: in.Repo, API: in.API,
		Things:     map[ThingType][]*Thing{},
		FieldLinks: map[*api.FieldHistory]*APILinks{},
		TypeLinks:  map[*api.TypeHistory]*APILinks{},
		things:     map[thingKey]*Thing{},
		prs:        make(map[int]*Thing, countNotes(in.Releases)/2),
	}
	g.addReleases(in.Releases)
	g.addCatalog(in.Catalog)
	fixes := &corrections{File: linksfile.Load(in.Links, problems), g: g, problems: problems}
	g.names.refused = fixes.refused()
	par.Do(
		func() { g.linkTexts(fixes) },
		func() { g.groupChanges(fixes.regroupings()...) }, // reads only what the changelog gave
	)
	g.findFixes()
	g.findOrigins(fixes.statedOrigins())
	g.completeFeatures(fixes)
	fixes.warnUnused()
	g.listFields()
	g.sortThings()
	return g
}

// linkTexts makes all things, and links notes, prose and descriptions to them.
func (g *Graph) linkTexts(fixes *corrections) {
	sigs := g.newSIGFinder()
	var texts *corpus
	var descriptions *guarded
	par.Do(
		func() { g.indexAPI(); texts = g.gatherTexts() },
		func() { descriptions = g.gatherDescriptions() },
		func() { g.linkTrailers(sigs); g.addReleaseData() },
	)
	g.addMarkedGates(descriptions)
	g.declareThings(texts, descriptions)
	g.relateKEPs(sigs)

	fixes.prepare()
	g.linkMentions(texts, fixes)
	g.linkDescriptions(descriptions)
	g.listNotes()
	g.warnOfCrowds(descriptions, fixes.problems)
}

func countNotes(releases []*changelog.Release) (n int) {
	for _, r := range releases {
		n += len(r.Notes)
	}
	return n
}
