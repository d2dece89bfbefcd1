package search_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/searchbench"
)

func TestFiltersNarrowTogether(t *testing.T) {
	t.Parallel()
	tab := open(t, "/docs")
	for parameters, want := range map[string][]string{
		"q=leak&sig=apps":              {note + "301"},
		"q=leak&sig=SIG+Node&kind=bug": {note + "300"},
		"q=leak&sig=node&kind=feature": {},
		"q=leak&release=v1.2.1":        {"/releases/v1.2.1/#pr-305"},
		"q=leak&release=1.2":           {"/releases/v1.2.1/#pr-305"},
		"q=leak&release=v1.2.0":        {},
		"q=leak&sig=nobody":            {},
		"q=deployment&type=note":       {note + "301"},
		"sig=apps&kind=feature":        {note + "311", note + "312"},
		"type=field&release=v1.3.0":    {retryLimit},
	} {
		if hits := searchbench.Open(tab, parameters); !slices.Equal(hits, want) {
			t.Errorf("?%s finds %v, want %v", parameters, hits, want)
		}
	}
}

func TestFiltersCountAndLiveInTheURL(t *testing.T) {
	t.Parallel()
	tab := open(t, "/docs")
	tab.Type("#q", "added")
	tab.WaitPath("/search/?q=added")
	expect := func(hits int, sigs ...string) {
		t.Helper()
		if got := searchbench.Hits(tab); len(got) != hits {
			t.Errorf("%s finds %v, want %d", tab.Path(), got, hits)
		}
		if got := tab.Texts("[data-filter=sig]"); !slices.Equal(got, sigs) {
			t.Errorf("%s offers %v, want %v", tab.Path(), got, sigs)
		}
	}
	expect(3, "Apps2", "Node2")
	tab.Click("[data-filter=sig][data-value=node]")
	tab.WaitPath("/search/?q=added&sig=node")
	expect(2, "Apps2", "Node2")
	if got := tab.Texts("[data-filter=kind]"); !slices.Equal(got, []string{"Feature2"}) {
		t.Errorf("the kinds are %v", got)
	}
	tab.Wait("document.activeElement.dataset.value == 'node'")
	tab.Do("history.back()")
	tab.Wait("!document.querySelector('#search--filters [aria-current]')")
	expect(3, "Apps2", "Node2")
}

func TestLongFilterUnfolds(t *testing.T) {
	t.Parallel()
	var source strings.Builder
	for minor := 12; minor > 0; minor-- {
		fmt.Fprintf(&source, "# v1.%d.0\n\n- Mended a thing. (#%d, @sample)\n\n", minor, minor)
	}
	tab := browser.Open(t, serveTiny(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md", "CHANGELOG.md": source.String()}, ""))
	searchbench.Open(tab, "q=mended&release=v1.2.x")
	want := []string{"v1.121", "v1.111", "v1.101", "v1.91", "v1.81", "v1.71", "v1.21", "v1.2.01"} // each with its count
	if got := tab.Texts("[data-filter=release]"); !slices.Equal(got, want) {
		t.Errorf("the releases are %v, want %v", got, want)
	}
	tab.Click("#search--filters button")
	tab.Wait(`document.activeElement.dataset.value == 'v1.6.x' && !document.querySelector('#search--filters button')`)
	tab.Click("[data-group=release] summary")
	tab.Click("#search--status a")
	tab.WaitPath("/search/?q=mended&all=release&shut=by--release")
	tab.Wait(`results.children.length == 10 && !document.querySelector('[data-group=release]').open`)
}

func TestMoreResultsAndArrows(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	first := searchbench.Open(tab, "release=v1.3")
	tab.Click("#search--more")
	tab.Wait("document.activeElement == document.querySelectorAll('.hit-title')[10]")
	all := searchbench.Hits(tab)
	if len(first) != 10 || !slices.Equal(all[:10], first) || len(slices.Compact(slices.Sorted(slices.Values(all)))) != len(all) {
		t.Errorf("after %v, more results are %v", first, all)
	}
	searchbench.Open(tab, "")
	tab.Type("#q", "surge")
	searchbench.Hits(tab)
	tab.Key(browser.ArrowDown + browser.Enter)
	tab.WaitPath(apps + "deploymentspec/#surge")
}

func TestEachSearchIsAStepAndKeepsItsPlace(t *testing.T) {
	t.Parallel()
	tab := open(t, "/docs")
	tab.Viewport(1280, 500)
	tab.Type("#q", "memory leak")
	tab.WaitPath("/search/?q=memory+leak")
	tab.Type("#q", "surge")
	tab.WaitPath("/search/?q=surge")
	tab.Back("/search/?q=memory+leak")
	tab.Wait(`q.value == 'memory leak' && results.ariaBusy == 'false' && results.textContent.includes('scheduler cache')`)

	searchbench.Open(tab, "release=v1.3")
	tab.Click("#by--kind summary")
	tab.Click("#search--more")
	tab.Wait(`results.children.length > 10`)
	address := tab.Path()
	tab.Scroll(600)
	tab.Do(`results.children[10].querySelector('a').click()`)
	tab.Wait(`!document.getElementById('results')`)
	tab.Back(address)
	for range 2 {
		tab.WaitScroll(600)
		tab.Wait(`results.children.length > 10 && !document.getElementById('by--kind').open`)
		tab.Reload()
	}
	tab.Go("/")
	tab.Go(address)
	tab.Wait(`results.children.length > 10 && !document.getElementById('by--kind').open`)
}

func TestSearchBox(t *testing.T) {
	t.Parallel()
	tab := open(t, "/docs")
	const ready = `document.querySelector('[role=listbox]').ariaBusy == 'false'`
	tab.Go("/releases/v1.2.0/")
	tab.Key("/memory leak")
	tab.WaitFor("[role=option]")
	tab.Wait(ready)
	tab.Key(browser.Escape)
	tab.Wait(`document.querySelector('.search-popup').hidden && document.activeElement.value == 'memory leak'`)
	tab.Key(browser.ArrowDown + browser.Enter) // without waiting for the list
	tab.WaitPath(note + "300")

	tab.Key("k", browser.Ctrl)
	tab.Key("Widget")
	tab.WaitFor("[role=option]")
	tab.Wait(ready)
	tab.Click("[role=option]")
	tab.WaitPath("/api/v1.3/example.com/v1/widget/")

	tab.Key("/#999")
	tab.Wait(`document.querySelector('.search-popup p').textContent.includes('no pull request #999')`)
	tab.Key(browser.Enter)
	tab.WaitPath("/search/?q=%23999")
}

func TestKeysWaitForTheBoxsScript(t *testing.T) {
	t.Parallel()
	site, typed := serveTiny(t, sampleFiles(), ""), make(chan struct{})
	server := browser.Listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "search-box") {
			select {
			case <-typed:
			case <-r.Context().Done():
			}
		}
		site.Handler.ServeHTTP(w, r)
	}), "")
	t.Cleanup(server.Close)
	tab := browser.Open(t, server)
	tab.Go("/guide/")
	tab.Key("/memory leak" + browser.ArrowDown + browser.ArrowDown + browser.Enter)
	tab.Wait(`!document.querySelector('[role=listbox]')`)
	close(typed)
	tab.WaitPath(note + "301")
}

func TestAccessible(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	tab.Accessible()
	searchbench.Open(tab, "q=deployment")
	tab.Accessible()
	searchbench.Open(tab, "release=v1.2.1")
	tab.Accessible()

	tab.Go("/guide/")
	tab.Key("/deployment")
	tab.WaitFor("[role=option]")
	tab.Key(browser.ArrowDown)
	tab.WaitFor("[aria-selected=true]")
	tab.Accessible()
}

func TestFailedFileGetsARetry(t *testing.T) {
	t.Parallel()
	site := serveTiny(t, sampleFiles(), "")
	var broken atomic.Value
	var status atomic.Int32
	server := browser.Listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if prefix, _ := broken.Load().(string); prefix != "" && strings.HasPrefix(r.URL.Path, prefix) {
			w.Header().Set("Cache-Control", "max-age=3600")
			w.WriteHeader(int(status.Load()))
			_, _ = w.Write([]byte("<!doctype html>"))
			return
		}
		site.Handler.ServeHTTP(w, r)
	}), "")
	t.Cleanup(server.Close)
	tab := browser.Open(t, server)
	tab.Allow("Failed to load resource")
	for i, file := range []string{".json", "/t", "/r", "/p", "/s", "/facets"} {
		tab.ClearCache()
		broken.Store("/search/index" + file)
		status.Store([]int32{http.StatusServiceUnavailable, http.StatusOK, http.StatusNotFound}[i%3])
		searchbench.Open(tab, `q=%22memory+leak%22+schedluer`)
		if got := tab.Text("#search--status"); !strings.Contains(got, "could not be loaded") {
			t.Fatalf("without %s, the page says %q", file, got)
		}
		broken.Store("")
		tab.Click("#search--retry")
		if hits := searchbench.Hits(tab); !slices.Equal(hits, []string{note + "300"}) {
			t.Errorf("once %s is back, a retry finds %v", file, hits)
		}
	}

	tab.ClearCache()
	broken.Store("/search/index/")
	tab.Go("/guide/")
	tab.Key("/surge")
	tab.Wait(`document.querySelector('.search-popup p').textContent.includes('could not be loaded') && document.querySelector('[role=listbox]').ariaBusy == 'false'`)
	broken.Store("")
	tab.Key(browser.ArrowDown + browser.Enter)
	tab.WaitFor(".search-popup .hit")
}

func TestOpenPageOutlivesItsIndex(t *testing.T) {
	t.Parallel()
	files := sampleFiles()
	var current atomic.Pointer[browser.Server]
	current.Store(serveTiny(t, files, ""))
	server := browser.Listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { current.Load().Handler.ServeHTTP(w, r) }), "")
	t.Cleanup(server.Close)
	tab := browser.Open(t, server)
	tab.Allow("status of 404")
	searchbench.Open(tab, "q=guide")

	files["CHANGELOG.md"] = "# v1.4.0\n\n- Zebras are welcome. (#400, @sample-bo)\n\n" + files["CHANGELOG.md"]
	current.Store(serveTiny(t, files, ""))
	if hits := searchbench.Ask(tab, "zebras"); !slices.Equal(hits, []string{"/releases/v1.4.0/#pr-400"}) {
		t.Errorf("after a new build, the open page finds %v", hits)
	}
}

func TestPlainProject(t *testing.T) {
	t.Parallel()
	tab := browser.Open(t, serveTiny(t, map[string]string{
		"almanac.yaml": "title: Plain\nrepo: https://example.com/sample/app\nchangelogs: CHANGELOG.md\npr_pages: false\n",
		"CHANGELOG.md": "## Unreleased\n\n### Features\n\n* **cli:** be quicker (#12)\n\n## 1.0.0\n\n### Bug Fixes\n\n* **parser:** read tabs, as #7 asks (#11)\n",
	}, ""))
	searchbench.Open(tab, "")
	if text := tab.Text("main"); regexp.MustCompile(`SIG|KEP|API|gate`).MatchString(text) || !strings.Contains(text, "Area") {
		t.Errorf("the page says %q", text)
	}
	for parameters, want := range map[string]string{
		"q=%2311":                    "/releases/v1.0.0/#pr-11",
		"q=%237":                     "/releases/v1.0.0/#pr-11",
		"sig=parser&type=note":       "/releases/v1.0.0/#pr-11",
		"q=quick&release=unreleased": "/releases/unreleased/#pr-12",
	} {
		if hits := searchbench.Open(tab, parameters); !slices.Equal(hits, []string{want}) {
			t.Errorf("?%s finds %v, want %s", parameters, hits, want)
		}
	}
}

func TestEmptySite(t *testing.T) {
	t.Parallel()
	tab := browser.Open(t, serveTiny(t, map[string]string{"almanac.yaml": "title: Empty\npages: pages\n", "pages/index.md": "# ?\n"}, ""))
	if hits := searchbench.Open(tab, "q=anything"); len(hits) > 0 || !strings.HasPrefix(tab.Text("#search--status"), "No results") {
		t.Errorf("hits %v, and the page says %q", hits, tab.Text("#search--status"))
	}
}
