package searchbench

import (
	"compress/gzip"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"almanac/internal/browser"
)

// The default draw, which the test uses too. Figures to publish need a seed that no tuning has seen.
const (
	Seed    = 2
	PerSort = 15
)

// Right reports whether a URL is one of a query's targets, anchor and all.
func (q Query) Right(url string) bool { return slices.Contains(q.Targets, url) }

var apiVersion = regexp.MustCompile(`^/api/[^/]+/`)

// RightPage reports whether a URL is any page that shows a target, in any API
// version. It is the fair test for a search that knows only pages.
func (q Query) RightPage(url string) bool {
	page := func(url string) string {
		path, _, _ := strings.Cut(url, "#")
		return apiVersion.ReplaceAllString(path, "/api/")
	}
	return slices.ContainsFunc(slices.Concat(q.Targets, q.Also), func(target string) bool { return page(target) == page(url) })
}

// answer is a JavaScript function that puts a text into the open search page and waits for its hits.
const answer = `async text => {
	const input = document.getElementById('q'), results = document.getElementById('results'), filters = document.getElementById('search--filters');
	input.value = text;
	input.dispatchEvent(new Event('input'));
	await new Promise(done => {
		const observer = new MutationObserver(() => filters.ariaBusy == 'false' && done(observer.disconnect()));
		observer.observe(filters, {attributes: true});
	});
	return results;
}`

// Open loads the search page with a query string, and returns the targets of its hits.
func Open(tab *browser.Tab, parameters string) []string {
	tab.Go("/search/?" + parameters)
	return Hits(tab)
}

// targets is a JavaScript expression for the targets of the hits, from the site's root.
const targets = `[...document.querySelectorAll('#results > li')].map(
	li => li.querySelector('a').getAttribute('href').slice(document.documentElement.dataset.base?.length))`

// Hits waits for the search page's answer and its filters, and returns the targets of its hits.
func Hits(tab *browser.Tab) []string {
	tab.Wait(`document.getElementById('results').ariaBusy == 'false' && document.getElementById('search--filters').ariaBusy == 'false'`)
	return browser.Eval[[]string](tab, targets)
}

// Ask puts a query to the open search page and returns the targets of its hits.
func Ask(tab *browser.Tab, query string) []string { return AskAll(tab, []string{query})[0] }

// AskAll is Ask for many queries, with fewer trips to the browser.
func AskAll(tab *browser.Tab, queries []string) (hits [][]string) {
	for some := range slices.Chunk(queries, 25) {
		hits = append(hits, browser.Eval[[][]string](tab, `(async () => {
			const hits = [];
			for (const query of `+browser.JS(some)+`) await (`+answer+`)(query), hits.push(`+targets+`);
			return hits;
		})()`)...)
	}
	return hits
}

// FirstHits returns the first hit of each query, or "".
func FirstHits(tab *browser.Tab, queries []Query) (first []string) {
	for _, hits := range AskAll(tab, Texts(queries)) {
		first = append(first, append(hits, "")[0])
	}
	return first
}

// Keystrokes types a query twice into the open search page. For each key of the
// second time, it returns the milliseconds up to the laid-out answer, on the
// clock and on the processor.
func Keystrokes(tab *browser.Tab, query string) (clock, cpu []float64) {
	tab.Do("window.answer = " + answer + "; const text = " + browser.JS(query) +
		"; for (let n = 1; n <= text.length; n++) await answer(text.slice(0, n))")
	for i, key := range query {
		used := tab.CPU(func() {
			clock = append(clock, browser.Eval[float64](tab, `(start => answer(`+browser.JS(query[:i]+string(key))+`)
				.then(results => (results.offsetHeight, performance.now() - start)))(performance.now())`))
		})
		cpu = append(cpu, used.Seconds()*1000)
	}
	return clock, cpu
}

// Meter serves a site with caching off, and counts what each response would weigh gzipped.
type Meter struct {
	http.Handler
	mu    sync.Mutex
	bytes map[string]int
}

func (m *Meter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Header.Del("Accept-Encoding")
	response := httptest.NewRecorder()
	m.Handler.ServeHTTP(response, r)
	var size counter
	zipper := gzip.NewWriter(&size)
	_, _ = zipper.Write(response.Body.Bytes())
	_ = zipper.Close()
	m.mu.Lock()
	if m.bytes == nil {
		m.bytes = map[string]int{}
	}
	m.bytes[r.URL.Path] = int(size)
	m.mu.Unlock()

	maps.Copy(w.Header(), response.Header())
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(response.Code)
	_, _ = w.Write(response.Body.Bytes())
}

// Take returns the bytes of each file that was served since the last call, and their sum.
func (m *Meter) Take() (files map[string]int, total int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	files, m.bytes = m.bytes, nil
	for _, size := range files {
		total += size
	}
	return files, total
}

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

// Cost is what a cold search found and moved.
type Cost struct {
	Hits   int
	Files  map[string]int
	Bytes  int // until the hits are shown
	Counts int // after that, for the counts beside the filters
}

// Cold loads the search page for a query, in a tab whose server is the meter.
func (m *Meter) Cold(tab *browser.Tab, query string) Cost {
	m.Take()
	c := Cost{Hits: len(Open(tab, "q="+url.QueryEscape(query)))}
	c.Files, c.Bytes = m.Take()
	for path, size := range c.Files {
		// A version among the words makes the hits wait for the filters, and for the releases.
		if strings.Contains(path, "/index/facets.") && !version.MatchString(query) {
			c.Bytes, c.Counts = c.Bytes-size, size
		}
	}
	return c
}

var version = regexp.MustCompile(`\d\.\d.* | .*\d\.\d`)

// Percentile returns the value that a share of the values do not exceed, or 0 if there are none.
func Percentile[T int | float64](values []T, share float64) T {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[min(int(share*float64(len(values))), len(values)-1)]
}
