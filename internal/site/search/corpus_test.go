package search_test

import (
	"bytes"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/searchbench"
	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
	"almanac/internal/site/search"
	"almanac/internal/testenv"
)

// kubernetes serves the corpus under one sub-path for all tests, so that its index is built once.
func kubernetes(t *testing.T) *browser.Server { return browser.Corpus(t, "kubernetes", "/k8s") }

func TestCorpusNames(t *testing.T) {
	t.Parallel()
	tab := browser.Open(t, kubernetes(t))
	searchbench.Open(tab, "")
	for _, c := range [][2]string{
		{"121719", "/pr/121719/"},
		{"#113104", "/pr/113104/"},
		{"https://github.com/kubernetes/kubernetes/pull/57749", "/pr/57749/"},
		{"v1.28.0", "/releases/v1.28.0/"},
		{"Deployment", "/api/v1.36/apps/v1/deployment/"},
		{"deploymnet", "/api/v1.36/apps/v1/deployment/"},
		{"pod", "/api/v1.36/core/v1/pod/"},
		{"Event", "/api/v1.36/core/v1/event/"},
		{"HorizontalPodAutoscaler", "/api/v1.36/autoscaling/v2/horizontalpodautoscaler/"},
		{"ResourceClaim", "/api/v1.36/resource.k8s.io/v1/resourceclaim/"},
		{"trafficDistribution", "/api/v1.36/core/v1/servicespec/#trafficDistribution"},
		{"PodSpec.hostAliases", "/api/v1.36/core/v1/podspec/#hostAliases"},
		{"pod.spec.containers.resources", "/api/v1.36/core/v1/container/#resources"},
		{"cronjob.spec.jobTemplate.spec.template.spec.containers.image", "/api/v1.36/core/v1/container/#image"},
		{"status.podIP", "/api/v1.36/core/v1/podstatus/#podIP"},
		{"containers.resources.limits", "/api/v1.36/core/v1/resourcerequirements/#limits"},
		{"dry-run", "/flags/dry-run/"},
		{"--concurrent-node-syncs", "/flags/concurrent-node-syncs/"},
		{"ServiceTrafficDistribution", "/gates/servicetrafficdistribution/"},
		{"kubelet_image_pull_duration_seconds", "/metrics/kubelet_image_pull_duration_seconds/"},
		{"KEP-4444", "/keps/4444/"},
		{"CVE-2023-2728", "/cves/cve-2023-2728/"},
		{"sig node", "/sigs/node/"},
		{"@liggitt", "/authors/liggitt/"},
		{"golang.org/x/net", "/dependencies/golang.org/x/net/"},
		{"golang.org/x/net@v0.17.0", "/dependencies/golang.org/x/net/"},
		{"extensions/v1beta1", "/api/v1.12/#pkg-extensions/v1beta1"},
		{"apps/v1", "/api/v1.36/#pkg-apps/v1"},
		{"apiserver_request_duration_seconds_bucket", "/metrics/apiserver_request_duration_seconds/"},
		{"SidecarContainers=true", "/gates/sidecarcontainers/"},
		{"#13580", "/pr/13580/"},
		{"feature gate SidecarContainers", "/gates/sidecarcontainers/"},
		{"pull request 126957", "/pr/126957/"},
		{"126957.", "/pr/126957/"},
		{"pdb", "/api/v1.36/policy/v1/poddisruptionbudget/"},
		{"svc", "/api/v1.36/core/v1/service/"},
		{"pvc.spec.storageClassName", "/api/v1.36/core/v1/persistentvolumeclaimspec/#storageClassName"},
		{"pod.spec.containers.resources.limits.cpu", "/api/v1.36/core/v1/resourcerequirements/#limits"},
	} {
		if hits := searchbench.Ask(tab, c[0]); len(hits) == 0 || hits[0] != c[1] {
			t.Errorf("%s finds %v, want %s first", c[0], hits, c[1])
		}
	}
	for _, query := range []string{"9999999", "KEP-99999", "CVE-2023-99999", "v1.28.99", "@no-such-author", "--no-such-flag"} {
		if hits := searchbench.Ask(tab, query); len(hits) > 0 {
			t.Errorf("%s finds %v", query, hits)
		}
	}
}

func TestCorpusNoteLeadsToItsRelease(t *testing.T) {
	t.Parallel()
	tab := browser.Open(t, kubernetes(t))
	tab.Go("/search/")
	tab.Type("#q", "image_pull_duration_seconds")
	const want = "/releases/v1.30.0/#pr-121719"
	if hits := searchbench.Hits(tab); !slices.Contains(hits, want) {
		t.Fatalf("the hits are %v", hits)
	}
	tab.Click(`.hit-title[href$="` + want + `"]`)
	tab.WaitPath(want)
	if text, heading := tab.Text(":target"), tab.Text("h1"); !strings.Contains(text, "image_pull_duration_seconds") || !strings.Contains(heading, "v1.30.0") {
		t.Errorf("landed on %q under %q", text, heading)
	}
}

func TestCorpusSymptoms(t *testing.T) {
	t.Parallel()
	server := kubernetes(t)
	tab := browser.Open(t, server)
	searchbench.Open(tab, "")
	for _, file := range []string{testenv.Corpus(t, "keys", "symptoms.tsv"), testenv.Root(t) + "/internal/searchbench/testdata/symptoms-tuning.tsv"} {
		queries, err := searchbench.Symptoms(server.Site.Graph, file)
		if err != nil {
			t.Fatal(err)
		}
		if missed := searchbench.Missed(tab, queries); 10*len(missed) > len(queries) {
			t.Errorf("%s: of %d symptoms, %d do not find their fix:\n%s", file, len(queries), len(missed), strings.Join(missed, "\n"))
		}
	}
}

func TestCorpusQualityAndBytes(t *testing.T) {
	t.Parallel()
	server := kubernetes(t)
	queries := searchbench.Draw(server.Site.Graph, server.Site.Routes, searchbench.Seed, 10)
	tab := browser.Open(t, server)
	searchbench.Open(tab, "")
	var missed []string
	for i, first := range searchbench.FirstHits(tab, queries) {
		if !queries[i].Right(first) {
			missed = append(missed, queries[i].Text)
		}
	}
	if len(queries) < 200 || 20*len(missed) > len(queries) {
		t.Errorf("of %d queries, %d have a wrong first hit:\n%s", len(queries), len(missed), strings.Join(missed, "\n"))
	}

	// The benchmark loads more topics; nine are enough to see the median grow.
	topics := searchbench.Topics(server.Site.Graph, searchbench.Seed, 30)
	meter := &searchbench.Meter{Handler: server.Handler}
	metered := browser.Listen(meter, server.Base)
	t.Cleanup(metered.Close)
	cold := browser.Open(t, metered)
	var sizes []int
	for i, hits := range searchbench.AskAll(tab, topics) {
		if len(hits) == 10 && len(sizes) < 9 {
			sizes = append(sizes, meter.Cold(cold, topics[i]).Bytes)
		}
	}
	if median := searchbench.Percentile(sizes, 0.5); median == 0 || median > 80_000 {
		t.Errorf("a cold search with ten hits moves %d bytes before it shows them", median)
	}
}

func loadSite(tb testing.TB, file string) *site.Site {
	var problems diag.List
	var s *site.Site
	if cfg := config.Load(file, &problems); cfg != nil {
		s = site.Load(context.Background(), cfg, site.Options{}, &problems)
	}
	if s == nil {
		tb.Fatal(problems.String())
	}
	return s
}

// No crawl of the pages sees the links in the index, so they are checked here.
func TestCorpusHitsLeadSomewhere(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("reads the corpus")
	}
	for _, file := range []string{
		testenv.Corpus(t, "kubernetes", "almanac.yaml"), testenv.Corpus(t, "gateway-api", "almanac.yaml"),
		testenv.Root(t) + "/content/almanac.yaml", testenv.Root(t) + "/content/go/almanac.yaml",
	} {
		s := loadSite(t, file)
		pages := map[string]output.File{}
		for _, f := range s.Plan().Files {
			pages[f.Path] = f
		}
		var dead []string
		for url, anchors := range indexLinks(t, s) {
			page, ok := pages[route.File(url)]
			if !ok {
				dead = append(dead, url)
			} else if len(anchors) > 0 {
				ids := idsOf(render(t, page))
				for _, anchor := range slices.DeleteFunc(anchors, func(anchor string) bool { return ids[anchor] }) {
					dead = append(dead, url+"#"+anchor)
				}
			}
		}
		if slices.Sort(dead); len(dead) > 0 {
			t.Errorf("%s: %d hits lead nowhere, such as %v", file, len(dead), dead[:min(len(dead), 5)])
		}
	}
}

func render(t *testing.T, f output.File) []byte {
	var buf bytes.Buffer
	if err := f.Render(&buf); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

var idAttribute = regexp.MustCompile(` id="?([^ ">]+)`)

func idsOf(page []byte) map[string]bool {
	ids := map[string]bool{}
	for _, match := range idAttribute.FindAllSubmatch(page, -1) {
		ids[string(match[1])] = true
	}
	return ids
}

// indexLinks returns the anchors that hits lead to, for each page.
func indexLinks(t *testing.T, s *site.Site) map[string][]string {
	files, err := search.Index(s.Graph, s.Pages, s.Routes).Files()
	if err != nil {
		t.Fatal(err)
	}
	links := map[string][]string{}
	add := func(url, anchor string) { links[url] = append(links[url], strings.Fields(anchor)...) }
	isRecords := regexp.MustCompile(`/r\.`)
	for _, f := range files {
		var rows []string
		if isRecords.MatchString(f.Path) {
			if err := json.Unmarshal(render(t, f), &rows); err != nil {
				t.Fatal(err)
			}
		}
		for _, row := range slices.DeleteFunc(rows, func(row string) bool { return row == "" }) {
			columns := strings.Split(row, "\t")
			if url, anchor, _ := strings.Cut(columns[1], "#"); url != "" {
				add(url, anchor)
			}
			last := ""
			for place := range strings.FieldsSeq(columns[3]) {
				release, anchor, own := strings.Cut(place, "#")
				if own {
					last = anchor
				}
				add(route.Releases+release+"/", last)
			}
		}
	}
	return links
}

func BenchmarkIndex(b *testing.B) {
	s := loadSite(b, testenv.Corpus(b, "kubernetes", "almanac.yaml"))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := search.Index(s.Graph, s.Pages, s.Routes).Files(); err != nil {
			b.Fatal(err)
		}
	}
}
