// Package link builds the graph. Each way in which something gets linked is a rule
// in a file of its own, and rules.go lists them.
package link

import (
	"cmp"
	"sync"

	"almanac/internal/site/api"
	"almanac/internal/site/catalog"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link/linksfile"
	"almanac/internal/site/link/origin"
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
	Facts    changelog.Facts // of the git history, if it was read
	Added    origin.Added    // likewise
}

// A linker is a graph, and what the rules share while they fill it.
type linker struct {
	*graph.Graph
	rules     []*rule
	catalog   *catalog.Catalog
	names     vocabulary
	described *guarded
	sigs      func() *sigFinder
	fixes     *corrections
	facts     changelog.Facts
	added     origin.Added
}

// Build joins the input.
func Build(in Input, problems *diag.List) *graph.Graph {
	l := &linker{Graph: graph.New(in.Repo, in.Releases, cmp.Or(in.API, &api.History{})), rules: rules, catalog: cmp.Or(in.Catalog, &catalog.Catalog{})}
	l.facts, l.added = in.Facts, in.Added
	l.Texts, l.sigs = l, sync.OnceValue(l.newSIGFinder)
	l.fixes = &corrections{File: linksfile.Load(in.Links, problems), l: l, problems: problems}
	l.names = vocabulary{refused: l.fixes.refused(), crowded: map[string]bool{}, crowdedNotes: map[*graph.Note]bool{}}

	var texts *corpus
	par.Do(
		func() { l.indexAPI(); texts = l.gatherTexts() },
		func() { l.described = l.gatherDescriptions() },
	)
	for _, rule := range l.rules {
		if rule.list != nil {
			rule.list(l)
		}
	}
	l.declareThings(texts)
	l.fixes.prepare()
	l.linkMentions(texts)
	l.listNotes()
	for _, rule := range l.rules {
		if rule.finish != nil {
			rule.finish(l)
		}
	}
	l.warnOfCrowds(problems)
	l.fixes.warnUnused()
	l.SortThings()
	return l.Graph
}

// appendLast adds an item to a list that is filled in order, where only the last can be the same.
func appendLast[T comparable](list []T, item T) []T {
	if len(list) > 0 && list[len(list)-1] == item {
		return list
	}
	return append(list, item)
}
