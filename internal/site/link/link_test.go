package link_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link"
)

func TestLinesAndNeighbours(t *testing.T) {
	var releases []*changelog.Release
	for _, v := range []string{"unreleased", "1.3.0", "1.3.0-rc.1", "1.2.1", "1.2.0", "1.2.0-rc.1"} {
		releases = append(releases, releaseOf(v))
	}
	g, _ := widgets("", releases...)
	var got []string
	for _, r := range g.Releases[:5] {
		got = append(got, r.Previous.Version.String())
	}
	expect(t, "previous", got, "[v1.3.0 v1.3.0-rc.1 v1.2.0 v1.2.0 v1.2.0-rc.1]")
	expect(t, "next", g.Releases[4].Next.Version, "v1.2.1")
	expect(t, "lines", []any{len(g.Lines), g.Lines[1].Version, len(g.Lines[1].Releases), g.Releases[0].Line == nil}, "[2 v1.2 3 true]")
	expect(t, "own API", []any{g.Releases[4].API.Version, g.Releases[3].API == nil}, "[v1.2 true]")
}

func TestAnchorsAreUniqueAndStay(t *testing.T) {
	draw := rapid.Custom(func(t *rapid.T) *changelog.Note {
		return entry(rapid.IntRange(0, 3).Draw(t, "pr"), rapid.SampledFrom([]string{"One.", "Two.", "Three."}).Draw(t, "text"))
	})
	anchors := func(notes []*changelog.Note) (all []string) {
		for _, n := range link.Build(link.Input{Releases: []*changelog.Release{releaseOf("1.0.0", notes...)}}, &diag.List{}).Notes {
			all = append(all, n.Anchor)
		}
		return all
	}
	rapid.Check(t, func(t *rapid.T) {
		notes := rapid.SliceOfN(draw, 1, 12).Draw(t, "notes")
		before := anchors(notes)
		if len(slices.Compact(slices.Sorted(slices.Values(before)))) != len(before) {
			t.Fatalf("not unique: %v", before)
		}
		if notes[0].Trailer > 0 && before[0] != fmt.Sprint("pr-", notes[0].PRs[0]) {
			t.Fatalf("the first note is %s", before[0])
		}
		after := anchors(slices.Concat([]*changelog.Note{entry(0, "New."), entry(9, "One.")}, notes, []*changelog.Note{draw.Draw(t, "last")}))
		if !slices.Equal(before, after[2:len(after)-1]) {
			t.Fatalf("moved: %v, then %v", before, after)
		}
	})
}

func TestEqualTextsUnderOtherHeadingsStayApart(t *testing.T) {
	under := func(headings string, kind changelog.Kind) *changelog.Note {
		return &changelog.Note{Text: "The `foo` helper for widgets", Headings: headings, Kind: kind}
	}
	server, client := under("Server\nFixed", changelog.Bug), under("Client\nFixed", changelog.Bug)
	g := link.Build(link.Input{Releases: []*changelog.Release{
		releaseOf("2.0.0", under("Removed", changelog.Removal)), releaseOf("2.0.0-rc.1", under("Added", changelog.Feature)),
		releaseOf("1.0.0", server, client), releaseOf("1.0.0-rc.1", server, client), releaseOf("1.0.0-beta.1", client, server),
	}}, &diag.List{})
	var changes []int
	for _, n := range g.Notes {
		changes = append(changes, n.Change.Index)
	}
	expect(t, "changes", changes, "[0 1 2 3 2 3 3 2]")
	expect(t, "anchors in the other order", []string{g.Notes[7].Anchor, g.Notes[6].Anchor}, []string{g.Notes[2].Anchor, g.Notes[3].Anchor})
}

func TestEmbeddedKubernetesTypesDeclareNoGates(t *testing.T) {
	crd := typeOf("!shop.example.com/v1/Widget", "pace=Needs the OwnPace feature gate.", "disk")
	crd.Fields[1].Fields = typeOf("a/v1/B", "accessModes", "volumeMode", "source").Fields
	crd.Fields[1].Fields[2].Fields = typeOf("a/v1/C", "name=Needs the TheirSource feature gate. See https://kep.k8s.io/12").Fields
	named := typeOf("core/v1/Probe", "grpc=Needs the TheirProbe feature gate.")
	named.ID = "io.k8s.api.core.v1.Probe"
	build := func(types ...*api.Type) *graph.Graph {
		return link.Build(link.Input{API: api.NewHistory([]*api.API{apiOf("1.0", types...)})}, &diag.List{})
	}
	g := build(named, crd)
	expect(t, "an operator", names(g.Things[graph.Gate])+names(g.Things[graph.KEP]), "OwnPace")
	expect(t, "Kubernetes", names(build(named).Things[graph.Gate]), "TheirProbe")
}

func TestSIGs(t *testing.T) {
	labelled := func(pr int, text string, sigs ...string) *changelog.Note {
		n := entry(pr, text)
		n.SIGs = sigs
		return n
	}
	g, _ := widgets("", releaseOf("1.2.0",
		labelled(1, "A.", "api-machinary", "apimachinery", "networking", "stoarge", "big-data", "code"),
		labelled(2, "B.", "node", "network"),
		labelled(3, "C.", "node", "network", "storage"),
		labelled(4, "The SlowRetries feature gate is on.", "node", "network", "storage")))
	expect(t, "labels", names(g.Notes[0].Of(graph.SIG)), "SIG API Machinery SIG Network SIG Storage SIG Big Data SIG Code")
	node, network := g.Thing(graph.SIG, "node"), g.Thing(graph.SIG, "network")
	expect(t, "owns", []bool{node.Owns(g.Notes[1]), node.Owns(g.Notes[2]), node.Owns(g.Notes[3]), network.Owns(g.Notes[3])}, "[true false true false]")
	expect(t, "related", names(node.Related), "SlowRetries KEP-42")
}

// outline words all that a graph links.
func outline(g *graph.Graph) string {
	var b strings.Builder
	for _, n := range g.Notes {
		fmt.Fprintln(&b, n.Anchor, names(n.Things), spans(n.Text, n.Mentions))
	}
	for _, typ := range []graph.ThingType{graph.SIG, graph.Author, graph.KEP, graph.Gate, graph.Flag, graph.Metric, graph.CVE} {
		for _, t := range g.Things[typ] {
			fmt.Fprintln(&b, t.Name, t.Aliases, t.URL, names(t.Related), len(t.Notes), len(t.Fields), len(t.Components), len(t.Prose))
		}
	}
	for _, t := range g.API.Types {
		for _, f := range t.Fields {
			fmt.Fprintln(&b, story(g, t.Key, f.Path))
		}
	}
	return b.String()
}

func TestBuildRepeatsAndLeavesItsInputAlone(t *testing.T) {
	input := func() link.Input {
		return link.Input{Repo: repo, Releases: retryReleases(), API: widgetAPI(), Catalog: widgetProject()}
	}
	in := input()
	first := outline(link.Build(in, &diag.List{}))
	expect(t, "second build", outline(link.Build(in, &diag.List{})), first)
	if !reflect.DeepEqual(in, input()) {
		t.Error("Build changed its input")
	}
}
