package link_test

import (
	"context"
	"sync"
	"testing"

	"almanac/internal/site/api/format"
	"almanac/internal/site/catalog"
	"almanac/internal/site/changelog"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link"
	"almanac/internal/site/source"
	"almanac/internal/testenv"
)

// readInput reads all that a config names.
func readInput(tb testing.TB, file string, problems *diag.List) link.Input {
	tb.Helper()
	cfg := config.Load(file, problems)
	if cfg == nil {
		tb.Fatal(problems)
	}
	set := source.Open(context.Background(), cfg, source.Options{Offline: true}, problems)
	in := link.Input{
		Repo:     cfg.Repo,
		Releases: changelog.Load(changelog.Input{Files: set.Changelogs, Dates: set.Dates, Repo: cfg.Repo}, problems),
		API:      format.Load(set.API, problems),
		Catalog:  catalog.Load(set, nil, problems),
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
		g = link.Build(readInput(tb, testenv.Corpus(tb, name, "almanac.yaml"), &problems), &problems)
		corpusGraphs.Store(name, g)
	}
	return g
}

func kubernetes(tb testing.TB) *graph.Graph { return corpusGraph(tb, "kubernetes") }

func TestKubernetesThings(t *testing.T) {
	g := kubernetes(t)
	expect(t, "a gate from notes", len(g.Thing(graph.Gate, "PublicKeysECDSA").Notes) > 0, true)
	expect(t, "a short name", g.Thing(graph.Metric, "image_pull_duration_seconds").Name, "kubelet_image_pull_duration_seconds")
	expect(t, "a program", g.Thing(graph.Flag, "pod-max-pids").Components[0].Name, "kubelet")
	expect(t, "a KEP", names(g.Thing(graph.KEP, "4444").RelatedOf(graph.SIG)), "SIG Network")
	expect(t, "a revert", g.Thing(graph.PR, "63905").Citations[0].Relation, graph.RevertedBy)
	expect(t, "advisories", len(g.Thing(graph.CVE, "CVE-2023-2728").Advisories) >= 4, true)
	text := "Removed extensions/v1beta1."
	expect(t, "a group that is gone", spans(text, g.Prose(text, g.Releases[0])), "extensions/v1beta1>v1.12:extensions/v1beta1")
}

func TestKubernetesBuildRepeats(t *testing.T) {
	first := outline(kubernetes(t))
	var problems diag.List
	if outline(link.Build(readInput(t, testenv.Corpus(t, "kubernetes", "almanac.yaml"), &problems), &problems)) != first {
		t.Error("two builds differ")
	}
}

func TestGatewayNotesLinkToCRDFields(t *testing.T) {
	g := corpusGraph(t, "gateway-api")
	links := g.FieldLinks[g.API.Type("gateway.networking.k8s.io/v1/Gateway").Field("spec.infrastructure.parametersRef")]
	expect(t, "notes", links != nil && len(links.Notes) > 0, true)
	expect(t, "Kubernetes' things", len(g.Things[graph.Gate])+len(g.Things[graph.KEP])+len(g.Things[graph.SIG]), 0)
}

func BenchmarkBuild(b *testing.B) {
	var problems diag.List
	in := readInput(b, testenv.Corpus(b, "kubernetes", "almanac.yaml"), &problems)
	b.ReportAllocs()
	for b.Loop() {
		link.Build(in, &problems)
	}
}
