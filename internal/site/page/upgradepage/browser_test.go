package upgradepage_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/site/export"
	"almanac/internal/site/upgrade"
)

var morePairs = flag.Int("pairs", 0, "compare the page and the command on this many seeded pairs")

func TestMain(m *testing.M) { browser.Main(m) }

var project = map[string]string{
	"almanac.yaml": "title: Pump\nrepo: https://example.com/pump\nchangelogs: CHANGELOG.md\n",
	"CHANGELOG.md": `
# v1.2.0
## Known Issues
It hums <img src=x onerror="document.title='owned'"> a little.
## Feature
- ACTION REQUIRED: drain the tank before the first start (#30, @ada) [SIG Storage]
- Removed the flag ` + "`--hand-crank`" + ` (#31, @ada) [SIG Node]
- A café <script>document.title='owned'</script> mode
## Bug or Regression
- The seal no longer leaks when the water is near freezing (#20, @bo) [SIG Node]
- Fixed CVE-2024-1234 in the valve (#32, @bo) [SIG Network]
## Dependencies
### Changed
- example.com/hose_pipe: v1.0.0 → v1.1.0
# v1.1.1 (TBC)
- The seal no longer leaks when the water is near freezing (#21, @bo) [SIG Node]
# v1.1.0
- Added a gauge, in its final words (#10, @ada) [SIG Node]
# v1.1.0-rc.1
- add gauge (#10, @ada) [SIG Node]
# v1.0.1
- The seal no longer leaks when the water is near freezing (#22, @bo) [SIG Node]
# v1.0.0
- First (#1, @ada)
`}

const ready = `document.querySelector('#report').getAttribute('aria-busy') === 'false'`

func shownPRs(tab *browser.Tab) string {
	tab.Wait(ready)
	return browser.Eval[string](tab, `[...document.querySelectorAll('#report [data-pr]')].map((li) => li.dataset.pr).sort().join()`)
}

// copied presses the button, and returns what went to the clipboard.
func copied(tab *browser.Tab) string {
	return browser.Eval[string](tab, `new Promise((done) => {
		navigator.clipboard.writeText = async (text) => done(text);
		document.querySelector('#upgrade--copy').click();
	})`)
}

// agree checks the page against both forms of the command's output.
func agree(t *testing.T, tab *browser.Tab, r *upgrade.Report) {
	t.Helper()
	query := "?from=" + url.QueryEscape(r.From.Version.String()) + "&to=" + url.QueryEscape(r.To.Version.String())
	tab.Do(`history.pushState(null, '', ` + browser.JS(query) + `); dispatchEvent(new PopStateEvent('popstate'))`)

	type note struct{ PRs []int }
	var command struct {
		Notes []note
		Have  []note `json:"already_have"`
		Lose  []note `json:"would_lose"`
	}
	if data, err := export.Indented(export.NewReport(r)); err != nil || json.Unmarshal(data, &command) != nil {
		t.Fatalf("%s: no JSON: %v", query, err)
	}
	var prs []string
	for _, n := range slices.Concat(command.Notes, command.Have, command.Lose) {
		if prs = append(prs, ""); len(n.PRs) > 0 {
			prs[len(prs)-1] = strconv.Itoa(n.PRs[0])
		}
	}
	slices.Sort(prs)
	if got, want := shownPRs(tab), strings.Join(prs, ","); got != want {
		t.Fatalf("%s: the page has\n%s\nand the command\n%s", query, got, want)
	}

	s := tab.Server.Site
	got := strings.Split(copied(tab), "\n")
	want := strings.Split(export.Checklist{Title: s.Config.Title, Site: s.Routes}.Format(r), "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] || i == len(got)-1 != (i == len(want)-1) {
			t.Fatalf("%s: line %d of the page's checklist is\n%s\nand of the command's\n%s", query, i+1, got[i], want[i])
		}
	}
}

func openReport(t *testing.T, server *browser.Server) (*browser.Tab, *upgrade.Planner) {
	t.Helper()
	tab := browser.Open(t, server)
	tab.Go("/upgrade/")
	tab.Wait(ready)
	return tab, upgrade.New(server.Site.Graph)
}

// agreeOnSome checks seeded pairs that are at most some ends apart.
func agreeOnSome(t *testing.T, tab *browser.Tab, p *upgrade.Planner, pairs, apart int) {
	t.Helper()
	random := rand.New(rand.NewPCG(4, 5))
	for range max(pairs, *morePairs) {
		i := random.IntN(len(p.Ends) - 1)
		agree(t, tab, p.Report(p.Ends[i], p.Ends[i+1+random.IntN(min(apart, len(p.Ends)-1-i))]))
	}
}

func TestAgreesOnEveryPair(t *testing.T) {
	tab, p := openReport(t, browser.Fixture(t, project, "/sub"))
	for i, from := range p.Ends {
		for _, to := range p.Ends[i+1:] {
			agree(t, tab, p.Report(from, to))
		}
	}
}

func TestTakesVersionsAsTheCommandDoes(t *testing.T) {
	tab, p := openReport(t, browser.Fixture(t, project, "/sub"))
	for _, typed := range []string{"v1.0.1-eks-7f9249a", "1.0.1+k3s1", "V1.0.1-gke.100", "1.0.1-1ubuntu2", "1.1.0-rc.1+k3s1", "1.0.9", "1.0.9-aks", "1.2.7",
		"1.0", "1.3.0", "0.9.1", "1.3.1-eks", "1.1.0-rc.2", "1.0.9-beta.1", "1.0.1-<b>", "soon"} {
		want := "-1"
		if end, assumed, err := p.Resolve(typed); err == nil {
			want = strings.Join(append([]string{strconv.Itoa(end.Index)}, assumed...), "|")
		}
		got := browser.Eval[string](tab, `(async () => {
			const { Data, find } = await import(new URL('upgrade-data.js', document.querySelector('script[type=module]').src));
			const { at, assumed } = find((await Data.load('/sub/upgrade/data/')).index, `+browser.JS(typed)+`);
			return [at, ...assumed].join('|');
		})()`)
		if got != want {
			t.Errorf("%s: the page has %q, and the command %q", typed, got, want)
		}
	}
}

func TestAgreesOnTheSample(t *testing.T) {
	tab, p := openReport(t, browser.Sample(t, ""))
	agreeOnSome(t, tab, p, 6, len(p.Ends))
}

func TestAgreesOnKubernetes(t *testing.T) {
	tab, p := openReport(t, browser.Corpus(t, "kubernetes", "/docs"))
	for _, pair := range [][2]string{{"1.32.4", "1.35.0"}, {"1.27.8", "1.28.0"}} {
		r, err := p.Between(pair[0], pair[1])
		if err != nil {
			t.Fatal(err)
		}
		agree(t, tab, r)
	}
	agreeOnSome(t, tab, p, 3, 25)
}

func TestPickersAndFilters(t *testing.T) {
	tab := browser.Open(t, browser.Fixture(t, project, "/sub"))
	check := func(prs, path string) {
		t.Helper()
		if got := shownPRs(tab); got != prs || tab.Path() != "/upgrade/"+path {
			t.Fatalf("got %q at %s, want %q at %s", got, tab.Path(), prs, path)
		}
	}
	tab.Go("/upgrade/")
	check(",20,30,31,32", "")
	if got := strings.Join(tab.Requests(), " "); strings.Contains(got, "v1.0") {
		t.Errorf("loaded more than the two lines: %s", got)
	}
	if title := browser.Eval[string](tab, "document.title"); !strings.HasPrefix(title, "Upgrade from v1.1.0 to v1.2.0") {
		t.Errorf("title %q", title)
	}
	tab.Select("#upgrade--from", "v1.0.1")
	const pair = "?from=v1.0.1&to=v1.2.0"
	check(",10,20,30,31,32", pair)
	tab.Select("#upgrade--sig", "node")
	check("10,20,31", pair+"&sig=node")
	tab.Select("#upgrade--kind", "bug")
	check("20", pair+"&sig=node&kind=bug")
	if text := copied(tab); !strings.Contains(text, "(filtered)") || strings.Contains(text, "gauge") {
		t.Errorf("the filtered checklist:\n%s", text)
	}
	tab.Click("#upgrade--clear")
	tab.Key("CAFE mode")
	check("", pair+"&q=CAFE+mode")
	if text := tab.Text("#report"); !strings.Contains(text, "<script>") {
		t.Errorf("the note is folded or its text is lost: %s", text)
	}
	tab.Do("history.go(-5)") // the words, the clearing, two filters and the version
	tab.Wait(`!location.search && document.querySelector('#upgrade--from').value === 'v1.1.0'`)
	check(",20,30,31,32", "")
	tab.Go("/upgrade/?from=1.0&to=1.2&sig=storage&q=tank")
	check("30", "?from=1.0&to=1.2&sig=storage&q=tank")
}

func TestWrongVersions(t *testing.T) {
	tab := browser.Open(t, browser.Fixture(t, project, ""))
	for query, want := range map[string]string{
		"from=1.0.7%2Bk3s1&to=1.2": "so v1.0.1 stands in for it",
		"from=1.0&to=1.1.0-rc.2":   "The nearest are v1.1.0-rc.1 and v1.1.0.",
		"from=1.0&to=7":            "The nearest is v1.2.0.",
		"from=<b>x&to=latest":      "“<b>x” is not a known version.",
		"from=1.1&to=V1.1.0":       "Both versions are v1.1.0.",
	} {
		tab.Go("/upgrade/?" + query)
		if tab.Wait(ready); !strings.Contains(tab.Text("#report"), want) {
			t.Errorf("%s: got %q, want %q", query, tab.Text("#report"), want)
		}
	}
	tab.Go("/upgrade/?from=1.1.0&to=1.0.1")
	if tab.Wait(ready); !strings.Contains(tab.Text("#report"), "reversed") {
		t.Errorf("got %q", tab.Text("#report"))
	}
	tab.Click("#report a")
	tab.WaitPath("/upgrade/?from=v1.0.1&to=v1.1.0")
	if got := tab.Text(`[data-part="lose"]`); !strings.Contains(got, "First listed again in v1.1.1 (not yet released)") {
		t.Errorf("got %q", got)
	}
}

func TestFailedLoad(t *testing.T) {
	inner := browser.Fixture(t, project, "")
	var fault atomic.Value
	server := browser.Listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case fault.Load() == "outdated" && strings.HasSuffix(r.URL.Path, "v1.2.json"):
			_, _ = fmt.Fprint(w, `{"stamp": "other", "items": []}`)
		case strings.HasSuffix(r.URL.Path, "/"+fault.Load().(string)):
			http.Error(w, "down", http.StatusServiceUnavailable)
		default:
			inner.Handler.ServeHTTP(w, r)
		}
	}), "")
	defer server.Close()
	tab := browser.Open(t, server)
	tab.Allow("status of 503")
	for broken, want := range map[string]string{"index.json": "could not be loaded", "v1.2.json": "could not be loaded", "outdated": "has been updated"} {
		fault.Store(broken)
		tab.Go("/upgrade/")
		if got := shownPRs(tab); got != "" || !strings.Contains(tab.Text("#report"), want) {
			t.Errorf("%s: got %q", broken, tab.Text("#report"))
		}
		fault.Store("nothing")
		tab.Click("#report button")
		tab.WaitFor(`#report [data-pr="30"]`)
	}
}

func TestWithoutJavaScript(t *testing.T) {
	tab := browser.Open(t, browser.Fixture(t, project, "/sub"))
	tab.JavaScript(false)
	tab.Go("/upgrade/")
	if text := browser.Eval[string](tab, "document.body.innerText"); strings.Contains(text, "Loading") || !strings.Contains(text, "v1.0 → v1.1") {
		t.Errorf("got %q", text)
	}
	tab.Click(".upgrade-plain a")
	tab.WaitPath("/upgrade/v1.1-v1.2/")
	if got := tab.Text(`[data-part="action"]`); !strings.Contains(got, "drain the tank") {
		t.Errorf("got %q", got)
	}
}

func TestAccessible(t *testing.T) {
	tab := browser.Open(t, browser.Fixture(t, project, ""))
	for _, query := range []string{"?from=1.0.1&to=1.2.0", "?from=0.7"} {
		tab.Go("/upgrade/" + query)
		tab.Wait(ready)
		tab.Accessible()
	}
	tab.Go("/upgrade/v1.1-v1.2/")
	tab.Accessible()
}
