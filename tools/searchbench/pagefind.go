package main

import (
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"

	"almanac/internal/browser"
	"almanac/internal/searchbench"
)

const pagefindPackage = "pagefind@1.6.0"

// pagefind builds the site, has Pagefind index the main element of each page,
// and puts the queries to it. Its bytes are those of its script,
// its index and ten results, with no page or interface around them.
func pagefind(r browser.Reporter, queries []searchbench.Query, topics []string) side {
	dir, err := filepath.Abs(*cache)
	if err != nil {
		r.Fatalf("%v", err)
	}
	site := filepath.Join(dir, "site")
	r.Cleanup(func() { _ = os.RemoveAll(site) })
	run(r, "npm", "install", "--silent", "--prefix", dir, pagefindPackage)
	run(r, "go", "run", "./cmd/build", "--quiet", "--config", *configFile, "--out", site, "--base-url", "/")
	run(r, filepath.Join(dir, "node_modules", ".bin", "pagefind"), "--quiet", "--site", site, "--root-selector", "main")

	s := side{name: "Pagefind"}
	_ = filepath.WalkDir(filepath.Join(site, "pagefind"), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s.files++
		}
		return err
	})
	meter := &searchbench.Meter{Handler: http.FileServer(http.Dir(site))}
	server := browser.Listen(meter, "")
	r.Cleanup(server.Close)
	tab := browser.Open(r, server)
	const blank = "/pagefind/pagefind-entry.json" // any page of the origin will do
	ask := func(text, hits string) []string {
		return browser.Eval[[]string](tab, `import('/pagefind/pagefind.js')
			.then(pagefind => pagefind.search(`+browser.JS(text)+`))
			.then(found => Promise.all(found.results.slice(0, `+hits+`).map(async result => (await result.data()).url)))`)
	}
	cold := func(texts []string) (results []result) {
		for _, text := range texts {
			tab.Go(blank)
			meter.Take()
			hits := ask(text, "10")
			_, total := meter.Take()
			results = append(results, result{Hits: len(hits), Bytes: total})
		}
		return results
	}
	tab.Go(blank)
	for _, q := range queries {
		s.first = append(s.first, append(ask(q.Text, "1"), "")[0])
	}
	s.known, s.topics = cold(sample(queries, coldStep)), cold(topics)
	return s
}

func run(r browser.Reporter, program string, args ...string) {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		r.Fatalf("%s: %v", program, err)
	}
}
