package upgrade_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"almanac/internal/site/graph"
	"almanac/internal/site/upgrade"
	"almanac/internal/testenv"
)

var kubernetesGraph *graph.Graph

func kubernetes(tb testing.TB) *graph.Graph {
	tb.Helper()
	if testing.Short() {
		tb.Skip("reads the whole corpus")
	}
	if file := testenv.Corpus(tb, "kubernetes", "almanac.yaml"); kubernetesGraph == nil {
		s, err := loadConfig(file)
		if err != nil {
			tb.Fatal(err)
		}
		kubernetesGraph = s.Graph
	}
	return kubernetesGraph
}

func withPR(entries []*upgrade.Entry, pr int) *upgrade.Entry {
	for _, e := range entries {
		if e.Note != nil && slices.Contains(e.Note.PRs, pr) {
			return e
		}
	}
	return nil
}

func TestKubernetesBackports(t *testing.T) {
	g := kubernetes(t)
	for pr, want := range map[int]string{
		57749:  "57749@v1.10.0-alpha.2 57749@v1.9.1 57749@v1.8.7 57749@v1.7.13",
		115020: "114516@v1.27.0-alpha.1 115027@v1.26.1 115022@v1.25.6 115021@v1.24.10 115020@v1.23.16",
		121483: "120492@v1.29.0-alpha.1 120492@v1.28.4 121138@v1.27.8 121483@v1.26.11",
	} {
		var got []string
		for _, n := range g.Thing(graph.PR, strconv.Itoa(pr)).Notes[0].Change.FirstInLines() {
			got = append(got, strconv.Itoa(n.PRs[0])+"@"+n.Release.Version.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("#%d:\n got %s\nwant %s", pr, strings.Join(got, " "), want)
		}
	}
}

func TestKubernetesThreeMinors(t *testing.T) {
	r := between(t, upgrade.New(kubernetes(t)), "v1.32.0", "v1.35.0")
	if action := r.Entries(upgrade.Action); len(action) != 17 || withPR(action, 134298) == nil {
		t.Errorf("%d notes need action, want 17 with #134298", len(action))
	}
	notes := r.Entries(upgrade.Action, upgrade.KnownIssues, upgrade.Rest)
	for _, name := range []string{"v1.33.0", "v1.34.0", "v1.35.0"} {
		end, _ := upgrade.NewHistory(kubernetes(t)).Find(name)
		for _, n := range end.Release.Notes {
			i := slices.IndexFunc(notes, func(e *upgrade.Entry) bool { return e.Note != nil && e.Note.Change == n.Change })
			if i < 0 || n.ActionRequired && notes[i].Part != upgrade.Action {
				t.Errorf("%s %v is missing, or not marked as needing action", name, n.PRs)
			}
		}
	}
	kinds := outline(r, upgrade.Kinds)
	for _, want := range []string{
		"SelfSubjectReview is no longer served as authentication.k8s.io/v1beta1. Use authentication.k8s.io/v1.",
		"DeviceClass is no longer served as resource.k8s.io/v1alpha3. Use resource.k8s.io/v1.",
	} {
		if !strings.Contains(kinds, want) {
			t.Errorf("no %q in %s", want, kinds)
		}
	}
}

func TestKubernetesLostFix(t *testing.T) {
	p := upgrade.New(kubernetes(t))
	if e := withPR(between(t, p, "1.27.8", "1.28.0").Entries(upgrade.WouldLose), 121138); e == nil || e.Later.Version.String() != "v1.28.4" {
		t.Errorf("got %+v, want #121138 lost until v1.28.4", e)
	}
	if r := between(t, p, "1.27.8", "1.28.4"); withPR(r.Entries(upgrade.WouldLose), 121138) != nil || withPR(r.Entries(upgrade.AlreadyHave), 120492) == nil {
		t.Error("v1.28.4 has the fix, and so had v1.27.8")
	}
}

// For any pair, a change is there once, and so is every note of the target itself.
func TestKubernetesEachChangeOnce(t *testing.T) {
	p := upgrade.New(kubernetes(t))
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		i := random.IntN(len(p.Ends) - 1)
		from, to := p.Ends[i], p.Ends[min(len(p.Ends)-1, i+1+random.IntN(80))]
		seen := map[*graph.Change]bool{}
		for _, s := range p.Report(from, to).Sections {
			for _, e := range s.Entries {
				if e.Note != nil && seen[e.Note.Change] {
					t.Fatalf("%s to %s has %v twice", from.Version, to.Version, e.Note.PRs)
				} else if e.Note != nil {
					seen[e.Note.Change] = true
				}
			}
		}
		for _, n := range to.Release.Notes {
			if !seen[n.Change] {
				t.Fatalf("%s to %s lacks %v", from.Version, to.Version, n.PRs)
			}
		}
	}
}

func BenchmarkNew(b *testing.B) {
	g := kubernetes(b)
	b.ReportAllocs()
	for b.Loop() {
		upgrade.New(g)
	}
}

// With few lists, a report has less, but nothing false.
func TestKubernetesClaimsNothingFalse(t *testing.T) {
	p := upgrade.New(kubernetes(t))
	for _, c := range []struct{ from, to, has, lacks string }{
		{"1.35", "1.36", "The list of feature gates ends at v1.34", ""},
		{"1.35", "1.36", "MutatingAdmissionPolicy is now on by default", ""},
		{"1.31.4", "1.34.1", "ComponentSLIs is locked", "ComponentSLIs is removed"},
		{"1.31.4", "1.34.1", "--scheduler-manifest of kubeadm upgrade diff is removed", "--healthz-port"},
		{"1.26", "1.27", "scheduler_e2e_scheduling_duration_seconds is removed", ""},
		{"1.17", "1.18", "PodPriority is removed", "--feature-gates is removed"},
		{"1.16", "1.17", "", "kubelet_http_requests_total"},
		{"1.24", "1.25", "", "CVE-2022-27664"},
		{"1.20", "1.21", "", "CVE-2020-855"},
		{"1.22", "1.34", "", "CVE-2021-29923"},
		{"1.12", "1.28", "Deployment is no longer served as apps/v1beta2 (after v1.12, by v1.28)", ""},
		{"1.27.8", "1.28.0", "[121185]@v1.27.7 First listed again in v1.28.3", ""},
	} {
		got := outline(between(t, p, c.from, c.to), upgrade.Caveat, upgrade.WouldLose, upgrade.Kinds, upgrade.Gates, upgrade.Flags, upgrade.Metrics, upgrade.CVEs)
		if !strings.Contains(got, c.has) || c.lacks != "" && strings.Contains(got, c.lacks) {
			t.Errorf("%s to %s should have %q and lack %q", c.from, c.to, c.has, c.lacks)
		}
	}
}
