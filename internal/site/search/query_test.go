package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/searchbench"
)

const (
	note       = "/releases/v1.3.0/#pr-"
	apps       = "/api/v1.3/apps/v1/"
	retryLimit = "/api/v1.3/example.com/v1/widget/#spec.retryLimit"
)

func TestFirstHit(t *testing.T) {
	t.Parallel()
	tab := open(t, "/docs")
	for want, queries := range map[string][]string{
		"/pr/300/": {"300", "#300", "PR 300", "https://example.com/sample/app/pull/300/files", "sample/app#300", "https://example.com/moved/App/pull/300", "https://example.com/docs/pr/300/",
			"300.", "(#300)", "pull request 300", "Pull Request #300?", "what is PR 300"},
		"/pr/305/":          {"305"},
		"/releases/v1.2.1/": {"v1.2.1", "1.2.1", " V1.2.1 "},
		"/releases/v1.2.x/": {"v1.2", "1.2.x"},
		"/gates/fastwidgets/": {"FastWidgets", "fastwidgets", "fast widgets", "FastWid", "FastWigdets", "`FastWidgets`",
			"FastWidgets=true", "FastWidgets=", "FastWidgets: false", "Other=true,FastWidgets=false", "FastWigdets=true",
			"feature gate FastWidgets", "the FastWidgets gate", "what is FastWidgets?", "FastWidgets broke qqqq"},
		"/flags/retry-budget/": {"--retry-budget", "retry-budget", "--retry-budget=3", "--retry-b", `--retry-budget="a b"`, "retry-budget=3", "-retry-budget=3", "the --retry-budget flag"},
		"/metrics/widget_sync_duration_seconds/": {"widget_sync_duration_seconds", "sync_duration", "widget_sync_duraton_seconds",
			"widget_sync_duration_seconds_bucket", "widget_sync_duration_seconds_sum", "widget_sync_duration_seconds_count", `widget_sync_duration_seconds_bucket{le="1"}`},
		"/keps/77/":             {"KEP-77", "kep 77", "kep77", "https://kep.k8s.io/77", "KEP-77."},
		"/cves/cve-2031-12345/": {"CVE-2031-12345", "cve-2031", "https://example.com/detail/CVE-2031-12345"},
		"/sigs/node/":           {"sig node", "SIG-Node", "sig/node"},
		"/authors/sample-ann/":  {"@sample-ann", "@Sample-Ann", "sample-ann", "@sample-a"},

		"/dependencies/example.com/sample/queue/": {"example.com/sample/queue", "sample/queue",
			"example.com/sample/queue@v0.2.0", "example.com/sample/queue@latest", "example.com/sample/queue v0.9.0 // indirect"},
		"/pr/57/":                       {"57", "#57", "https://example.com/sample/app/issues/57"},
		"/api/v1.3/#pkg-apps/v1":        {"apps/v1", "apiVersion: apps/v1"},
		"/api/v1.3/#pkg-apps/v2beta1":   {"apps/v2beta1"},
		"/api/v1.3/#pkg-example.com/v1": {"example.com/v1", "example/v1"},

		apps + "deployment/":           {"Deployment", "deployment", "deploym", "deploymnet", "eployment", "apps/v1 Deployment"},
		apps + "task/":                 {"Task", "task"},
		apps + "deploymentspec/#surge": {"surge", "DeploymentSpec.surge", "deployment.spec.surge", "spec.surge", "spec.sur"},
		apps + "task/#resources": {"deployment.spec.tasks.resources", "Deployment.spec.tasks[0].then.then.resources",
			".spec.tasks.resources", "tasks.then.resources", "deployment.spec.tasks.reso", "much of a machine"},
		"/api/v1.3/apps/v2beta1/deploymentspec/#pause":            {"pause"},
		"/api/v1.3/example.com/v1/widget/":                        {"Widget", "widgets", "wdg"},
		"/api/v1.3/example.com/v1/widget/#spec.probe.limits.rate": {"probe.limits.rate", "limits.rate"},
		retryLimit: {"retryLimit", "spec.retry", "retry limit", "Widget.spec.retryLimit", "widgets.spec.retryLimit", "wdg.spec.retryLimit", "field retryLimit"},

		"/api/v1.3/example.com/v1/widget/#spec.quotas": {"widget.spec.quotas.cpu", "spec.quotas.example.com/gpu"},

		note + "300":                     {"memory leak", `"memory leak"`, "“memory leak”", "memory leaks", "leak of the schedu", "memroy leak"},
		"/releases/v1.2.1/#pr-305":       {"leak 1.2", "v1.2.1 memory", "leak in v1.2.x"},
		note + "301":                     {"leak file handle", `"eats memory`},
		note + "302":                     {"policy", "10250", "IPv6Olny"},
		note + "313":                     {"调度器", "内存 修复"},
		note + "314":                     {"cafe pret", "CAFÉ", "ОШИБКА", "ошибак"},
		"/releases/v1.3.0/#known-issues": {"snapshots stall"},
		"/guide/":                        {"guide"},
		"/guide/#rolling-back":           {"rolling back", "earlier binary"},
	} {
		for i, hits := range searchbench.AskAll(tab, queries) {
			if len(hits) == 0 || hits[0] != want {
				t.Errorf("%s finds %v, want %s first", queries[i], hits, want)
			}
		}
	}
}

func TestSymbolsAndOperations(t *testing.T) {
	t.Parallel()
	tab := browser.Open(t, serveTiny(t, map[string]string{
		"almanac.yaml": "api: [swagger.json, go1.txt]\n",
		"swagger.json": swagger,
		"go1.txt":      "pkg sample/text, type Cutter struct\npkg sample/text, method (*Cutter) Cut()\n",
	}, ""))
	searchbench.Open(tab, "")
	for query, want := range map[string]string{
		"readHealth": "GET /healthz", "get /healthz": "GET /healthz", "sample/text": "sample/text",
		"text.Cutter": "text.Cutter", "(*Cutter).Cut": "text.Cutter.Cut", "cut": "text.Cutter.Cut",
	} {
		searchbench.Ask(tab, query)
		if titles := tab.Texts(".hit-title"); len(titles) == 0 || titles[0] != want {
			t.Errorf("%s finds %v, want %s first", query, titles, want)
		}
	}
}

func TestGroupVersionLeadsToTheNewestListOfIt(t *testing.T) {
	t.Parallel()
	with := func(groupVersion string) string { return strings.ReplaceAll(swagger, "v2beta1", groupVersion) }
	tab := browser.Open(t, serveTiny(t, map[string]string{
		"almanac.yaml":          "api: api/{version}/*\n",
		"api/v1.1/swagger.json": swagger, "api/v1.2/swagger.json": swagger,
		"api/v1.3/swagger.json": with("v2"), "api/v1.4.0-rc.1/swagger.json": with("v3"),
	}, ""))
	searchbench.Open(tab, "")
	for query, want := range map[string]string{"apps/v2beta1": "v1.2", "apps/v1": "v1.3", "apps/v2": "v1.3", "apps/v3": "v1.4.0-rc.1"} {
		if hits := searchbench.Ask(tab, query); len(hits) == 0 || hits[0] != "/api/"+want+"/#pkg-"+query {
			t.Errorf("%s finds %v, want its list in %s first", query, hits, want)
		}
	}
}

func TestHitsAfterTheFirst(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	for query, want := range map[string][]string{
		"#57":                             {"/pr/57/", "/releases/v1.2.0/#pr-201"},
		"--retry-budget=FastWidgets=true": {"/flags/retry-budget/", "/gates/fastwidgets/", note + "311"},
	} {
		if hits := searchbench.Ask(tab, query); !slices.Equal(hits, want) {
			t.Errorf("%s finds %v, want %v", query, hits, want)
		}
	}
}

func TestOneHitEach(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	for query, want := range map[string]string{`"memory leak"`: note + "300", "surge": apps + "deploymentspec/#surge", "#305": "/pr/305/"} {
		if hits := searchbench.Ask(tab, query); !slices.Equal(hits, []string{want}) {
			t.Errorf("%s finds %v, want only %s", query, hits, want)
		}
	}
}

func TestNothingFound(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	for query, want := range map[string]string{
		"30":               "no pull request #30.",
		"#10250":           "no pull request #10250.",
		"sample/other#300": "another repository, other.",
		"https://example.com/sample/other/pull/300": "another repository, other.",
		"KEP-7":                           "no KEP-7.",
		"KEP-300":                         "no KEP-300.",
		"CVE-2031-1234":                   "no CVE-2031-1234.",
		"v1.2.2":                          "no release v1.2.2.",
		"v1.3.0-rc.9":                     "no release v1.3.0-rc.9.",
		"@scheduler":                      "no author @scheduler.",
		"--memory-leak":                   "no flag --memory-leak.",
		"--scheduler":                     "no flag --scheduler.",
		`"leak memory"`:                   "No results",
		`"memory leaks"`:                  "No results",
		"器调":                              "No results",
		"pull request 999":                "no pull request #999.",
		"999.":                            "no pull request #999.",
		"feature gate SlowWidgets":        "No results",
		"memory leak CVE-2031-1234":       "No results",
		"memory leak #999":                "No results",
		`"leak memory" scheduler cache`:   "No results",
		"IPv4Only":                        "No results",
		"constructor":                     "No results",
		"SlowWidgets=true":                "No results",
		`"FastWidgets=true"`:              "No results",
		"task=qqqq":                       "No results",
		"example.com/sample/stack@v0.2.0": "No results",
		"?!":                              "No results",
	} {
		if hits := searchbench.Ask(tab, query); len(hits) > 0 {
			t.Errorf("%s finds %v", query, hits)
		} else if got := tab.Text("#search--status"); !strings.Contains(got, want) {
			t.Errorf("%s says %q, want %q", query, got, want)
		}
	}
}

func TestHitShowsWhatItIs(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	for _, c := range []struct{ query, selector, want string }{
		{"memory leaks", "mark", "memory|leak"},
		{"memory leaks", ".badge", "Note"},
		{"memory leaks", ".hit-facts", "Fix · #300 · v1.3.0, v1.2.1"},
		{"nearby", ".hit-text mark", "nearby"}, // far into a long text
		{"retrylimit", ".hit-title mark", "retryLimit"},
		{"cafe", "mark", "café"},
		{"调度器", "mark", "调度器"},
	} {
		searchbench.Ask(tab, c.query)
		if got := strings.Join(tab.Texts("#results > li:first-child "+c.selector), "|"); got != c.want {
			t.Errorf("%s: %s has %q, want %q", c.query, c.selector, got, c.want)
		}
	}
	searchbench.Ask(tab, "deploymnet")
	if got := tab.Text("#search--status"); !strings.Contains(got, "for “deployment”") {
		t.Errorf("a correction is announced as %q", got)
	}
	searchbench.Ask(tab, "leak 1.2")
	if got := tab.Text("#search--status"); got != "1 result for “leak” in v1.2.x" {
		t.Errorf("a version that is taken for a filter is announced as %q", got)
	}
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	const markup = `<img src=x onerror="console.error('ran')">`
	searchbench.Ask(tab, "onerror tricky")
	if got := tab.Text(".hit-title"); !strings.Contains(got, markup+" and <script>") {
		t.Errorf("the snippet is %q", got)
	}
	tab.Wait(`!document.querySelector('main :is(img, script)')`)
	searchbench.Open(tab, "q=%22%3Cimg+src%3Dqqqq%3E&sig=%3Cimg+src%3Dx%3E")
	if got := tab.Text("main"); !strings.Contains(got, "<img src=qqqq>") || !strings.Contains(got, "<img src=x>") {
		t.Errorf("the page says %q", got)
	}
	tab.Wait(`!document.querySelector('main :is(img, script)')`)
}

func TestEveryRecordIsFound(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 7))
	syllables := []string{"ka", "lo", "Mi", "né", "sö", "_tu", "-vi", "жа", "Ξο", "語", "本", "9", "1.2", "𠮷", "zz"}
	var texts []string
	source := "# v1.0.0\n\n"
	for i := range 75 {
		var text strings.Builder
		for range 4 {
			text.WriteString(" x")
			for range 2 + random.IntN(4) {
				text.WriteString(syllables[random.IntN(len(syllables))])
			}
		}
		texts = append(texts, text.String())
		source += fmt.Sprintf("-%s (#%d, @sample)\n", text.String(), i+1)
	}
	tab := browser.Open(t, serveTiny(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md", "CHANGELOG.md": source}, ""))
	searchbench.Open(tab, "")
	var queries []string
	for i, text := range texts {
		queries = append(queries, [...]string{text, `"` + text + `"`, string([]rune(text)[:len([]rune(text))-1])}[i%3])
	}
	for i, hits := range searchbench.AskAll(tab, queries) {
		if want := fmt.Sprintf("/releases/v1.0.0/#pr-%d", i+1); !slices.Contains(hits, want) {
			t.Errorf("%s finds %v, want %s", queries[i], hits, want)
		}
	}
}
