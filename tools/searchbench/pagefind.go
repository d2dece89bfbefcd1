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
// and puts each query to it in a new page. Its bytes are those of its script,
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
	ask := func(text string) result {
		tab.Go("/pagefind/pagefind-entry.json") // any page of the origin will do
		meter.Take()
		hits := browser.Eval[[]string](tab, `import('/pagefind/pagefind.js')
			.then(pagefind => pagefind.search(`+browser.JS(text)+`))
			.then(found => Promise.all(found.results.slice(0, 10).map(async result => (await result.data()).url)))`)
		_, total := meter.Take()
		return result{hits, total}
	}
	for _, q := range queries {
		s.results = append(s.results, ask(q.Text))
	}
	for _, topic := range topics {
		s.topics = append(s.topics, ask(topic))
	}
	return s
}

func run(r browser.Reporter, program string, args ...string) {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		r.Fatalf("%s: %v", program, err)
	}
}
