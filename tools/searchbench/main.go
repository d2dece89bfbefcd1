// Searchbench measures a site's search in Chromium: how often the first hit is
// right, how often a symptom finds its fix, what a cold search moves, and how long a
// warm keystroke takes. It then puts the known items to Pagefind, run over the same site.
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
	"strings"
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
	symptomFiles = flag.String("symptoms", "../shared/corpus/keys/symptoms.tsv,internal/searchbench/testdata/symptoms-tuning.tsv,internal/searchbench/testdata/symptoms-held-back.tsv",
		"`files` of PRs and the symptoms that they fix, parted by commas")
	verbose = flag.Bool("v", false, "list the queries that miss, and the bytes by kind of file")
)

type result = searchbench.Cost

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
		symptoms(r, server)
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
		s.known = append(s.known, meter.Cold(tab, text))
	}
	byKind, full := map[string]int{}, 0
	for _, topic := range topics {
		cost := meter.Cold(tab, topic)
		if s.topics = append(s.topics, cost); cost.Hits >= 10 {
			full++
			for path, size := range cost.Files {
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

var fileKind = regexp.MustCompile(`^/assets/\w+|\.\w+\.json$`)

// symptoms prints, for each file of symptoms, how many find their fix and what every fourth moves cold.
func symptoms(r browser.Reporter, server *browser.Server) {
	meter := &searchbench.Meter{Handler: server.Handler}
	metered := browser.Listen(meter, "")
	r.Cleanup(metered.Close)
	warm, cold := browser.Open(r, server), browser.Open(r, metered)
	searchbench.Open(warm, "")
	for file := range strings.FieldsFuncSeq(*symptomFiles, func(c rune) bool { return c == ',' }) {
		queries, err := searchbench.Symptoms(server.Site.Graph, file)
		if err != nil {
			r.Fatalf("%v", err)
		}
		var results []result
		for _, text := range sample(queries, 4) {
			results = append(results, meter.Cold(cold, text))
		}
		missed := searchbench.Missed(warm, queries)
		fmt.Printf("%s: %d of %d in the first %d hits; cold KB gzipped: %s\n", file, len(queries)-len(missed), len(queries), searchbench.FirstFew, moved(results, 0))
		for _, text := range missed {
			if *verbose {
				fmt.Println("  missed:", text)
			}
		}
	}
}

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
	var sizes, all []float64
	for _, r := range results {
		if r.Hits >= minHits {
			sizes, all = append(sizes, float64(r.Bytes)/1000), append(all, float64(r.Bytes+r.Counts)/1000)
		}
	}
	return fmt.Sprintf("%s; with the filters' counts %s (%d queries)", spread(sizes), spread(all), len(sizes))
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
