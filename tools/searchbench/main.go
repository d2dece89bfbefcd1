// Searchbench measures a site's search in Chromium: how often the first hit is
// right, what a cold search moves, and how long a warm keystroke takes. It then
// puts the same queries to Pagefind, run over the same site.
//
//	go run ./tools/searchbench
//	go run ./tools/searchbench -pagefind=false -v
package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"text/tabwriter"

	"almanac/internal/browser"
	"almanac/internal/searchbench"
	"almanac/internal/site/search"
)

var (
	configFile   = flag.String("config", "../shared/corpus/kubernetes/almanac.yaml", "the site's config `file`")
	seed         = flag.Uint64("seed", searchbench.Seed, "the seed of the queries")
	perSort      = flag.Int("n", searchbench.PerSort, "how many queries of each sort")
	withPagefind = flag.Bool("pagefind", true, "run Pagefind too; this needs npm")
	cache        = flag.String("cache", ".cache/searchbench", "the `folder` for Pagefind and the built site")
	verbose      = flag.Bool("v", false, "list the queries that miss, and the bytes by kind of file")
)

// A result is what a cold search found and moved.
type result struct{ hits, bytes int }

// A side is what one search engine did.
type side struct {
	name          string
	files         int
	first         []string // the first hit of each query, or ""
	known, topics []result // cold: of a sample of the queries, and of the topics
}

// sample returns the text of one query in so many.
func sample(queries []searchbench.Query, step int) (texts []string) {
	for i := 0; i < len(queries); i += step {
		texts = append(texts, queries[i].Text)
	}
	return texts
}

// coldStep is how many queries there are for each one that is also tried cold.
const coldStep = 5

func main() {
	flag.Parse()
	os.Exit(browser.Tool(func(r browser.Reporter) {
		server, err := browser.Load(*configFile, "")
		if err != nil {
			r.Fatalf("%v", err)
		}
		r.Cleanup(server.Close)
		queries := searchbench.Draw(server.Site.Graph, server.Site.Routes, *seed, *perSort)
		topics := searchbench.Topics(server.Site.Graph, *seed, 4**perSort)
		sides := []side{almanac(r, server, queries, topics)}
		clock, cpu := keystrokes(r, server, queries)
		// Deferred, so that a failure of Pagefind leaves the figures that there are.
		defer func() {
			report(queries, sides)
			fmt.Printf("\nMilliseconds for a warm keystroke in Almanac (median, 95th percentile, of %d): %s on the clock; %s on the processor\n",
				len(clock), spread(clock), spread(cpu))
		}()
		if *withPagefind {
			sides = append(sides, pagefind(r, queries, topics))
		}
	}))
}

func almanac(r browser.Reporter, server *browser.Server, queries []searchbench.Query, topics []string) side {
	files, err := search.Index(server.Site.Graph, server.Site.Pages, server.Site.Routes).Files()
	if err != nil {
		r.Fatalf("%v", err)
	}
	s := side{name: "Almanac", files: len(files)}
	tab := browser.Open(r, server)
	searchbench.Open(tab, "")
	s.first = searchbench.FirstHits(tab, queries)
	for i, q := range queries {
		if *verbose && !q.Right(s.first[i]) {
			fmt.Printf("missed (%s) %s: wanted %s, got %q\n", q.Sort, q.Text, q.Targets[0], s.first[i])
		}
	}

	meter := &searchbench.Meter{Handler: server.Handler}
	metered := browser.Listen(meter, "")
	r.Cleanup(metered.Close)
	tab = browser.Open(r, metered)
	for _, text := range sample(queries, coldStep) {
		hits, _, total := meter.Cold(tab, text)
		s.known = append(s.known, result{len(hits), total})
	}
	byKind, full := map[string]int{}, 0
	for _, topic := range topics {
		hits, moved, total := meter.Cold(tab, topic)
		s.topics = append(s.topics, result{len(hits), total})
		if len(hits) >= 10 {
			full++
			for path, size := range moved {
				byKind[fileKind.ReplaceAllString(path, "")] += size
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		if *verbose {
			fmt.Printf("%6d bytes on average, for a topic with ten hits: %s\n", byKind[kind]/full, kind)
		}
	}
	return s
}

var fileKind = regexp.MustCompile(`^/assets/\w+|\d*\.\w+\.json$`)

// keystrokes types one query in twenty, key by key.
func keystrokes(r browser.Reporter, server *browser.Server, queries []searchbench.Query) (clock, cpu []float64) {
	tab := browser.Open(r, server)
	searchbench.Open(tab, "")
	for _, text := range sample(queries, 20) {
		onClock, onCPU := searchbench.Keystrokes(tab, text)
		clock, cpu = append(clock, onClock...), append(cpu, onCPU...)
	}
	return clock, cpu
}

func spread(values []float64) string {
	return fmt.Sprintf("%.1f, %.1f", searchbench.Percentile(values, 0.5), searchbench.Percentile(values, 0.95))
}

// moved sums up the bytes of the results that have so many hits.
func moved(results []result, minHits int) string {
	var sizes []float64
	for _, r := range results {
		if r.hits >= minHits {
			sizes = append(sizes, float64(r.bytes)/1000)
		}
	}
	return fmt.Sprintf("%s (%d queries)", spread(sizes), len(sizes))
}

func report(queries []searchbench.Query, sides []side) {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	row := func(label string, cell func(side) string) {
		for _, s := range sides {
			label += "\t" + cell(s)
		}
		_, _ = fmt.Fprintln(w, label)
	}
	share := func(sort string, right func(searchbench.Query, string) bool) func(side) string {
		return func(s side) string {
			n, of := 0, 0
			for i, q := range queries {
				if sort == "" || q.Sort == sort {
					of++
					if right(q, s.first[i]) {
						n++
					}
				}
			}
			return fmt.Sprintf("%d of %d (%.1f%%)", n, of, 100*float64(n)/float64(of))
		}
	}
	row("The first hit is on a right page", func(s side) string { return s.name })
	for i, q := range queries {
		if i == 0 || q.Sort != queries[i-1].Sort {
			row("  "+q.Sort, share(q.Sort, searchbench.Query.RightPage))
		}
	}
	row("  all", share("", searchbench.Query.RightPage))
	row("The first hit is the very item", share("", searchbench.Query.Right))
	row("Cold KB gzipped: median, 95th percentile", func(s side) string { return moved(s.known, 0) })
	row("  of those with ten hits", func(s side) string { return moved(s.known, 10) })
	row("  of topics with ten hits", func(s side) string { return moved(s.topics, 10) })
	row("Files in the index", func(s side) string { return fmt.Sprint(s.files) })
	_ = w.Flush()
}
