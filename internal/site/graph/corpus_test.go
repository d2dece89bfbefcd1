package graph_test

import (
	"context"
	"sync"
	"testing"

	"almanac/internal/site/api/formats"
	"almanac/internal/site/changelog"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/project"
	"almanac/internal/site/source"
	"almanac/internal/testenv"
)

// readInput reads all that a config names.
func readInput(tb testing.TB, file string, problems *diag.List) graph.Input {
	tb.Helper()
	cfg := config.Load(file, problems)
	if cfg == nil {
		tb.Fatal(problems)
	}
	set := source.Open(context.Background(), cfg, source.Options{Offline: true}, problems)
	in := graph.Input{
		Repo:     cfg.Repo,
		Releases: changelog.Load(changelog.Input{Files: set.Changelogs, Dates: set.Dates, Repo: cfg.Repo}, problems),
		API:      formats.Load(set.API, problems),
		Project:  project.Load(set, nil, problems),
		Links:    set.Links,
	}
	if problems.Failed() {
		tb.Fatal(problems)
	}
	return in
}

var corpusGraphs sync.Map

func corpusGraph(tb testing.TB, name string) *graph.Graph {
	tb.Helper()
	if testing.Short() {
		tb.Skip("reads the corpus")
	}
	found, _ := corpusGraphs.Load(name)
	g, ok := found.(*graph.Graph)
	if !ok {
		var problems diag.List
		g = graph.Build(readInput(tb, testenv.Corpus(tb, name, "almanac.yaml"), &problems), &problems)
		corpusGraphs.Store(name, g)
	}
	return g
}

func kubernetes(tb testing.TB) *graph.Graph { return corpusGraph(tb, "kubernetes") }

func BenchmarkBuild(b *testing.B) {
	var problems diag.List
	in := readInput(b, testenv.Corpus(b, "kubernetes", "almanac.yaml"), &problems)
	b.ReportAllocs()
	for b.Loop() {
		graph.Build(in, &problems)
	}
}
