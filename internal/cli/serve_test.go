package cli

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// terminal collects what a running command prints.
type terminal struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *terminal) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *terminal) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// running is "almanac serve" in the working folder.
type running struct {
	t      *testing.T
	url    string // with no final slash
	screen terminal
}

func startServe(t *testing.T, args ...string) *running {
	t.Helper()
	r := &running{t: t}
	ctx, stop := context.WithCancel(context.Background())
	status := make(chan int)
	go func() {
		status <- RunContext(ctx, append([]string{"serve", "--addr", ":0"}, args...), &r.screen, &r.screen)
	}()
	t.Cleanup(func() {
		if stop(); <-status != exitOK {
			t.Errorf("serve did not end well:\n%s", &r.screen)
		}
	})
	r.until("its address", func() bool {
		r.url = strings.TrimSuffix(regexp.MustCompile(`http://127\.0\.0\.1:\S+`).FindString(r.screen.String()), "/")
		return r.url != ""
	})
	return r
}

func (r *running) until(what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("serve never showed %s; it printed:\n%s", what, &r.screen)
		}
	}
}

func (r *running) get(path string) string {
	r.t.Helper()
	response, err := http.Get(r.url + path)
	if err != nil {
		r.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func (r *running) shows(path, text string) {
	r.t.Helper()
	r.until(text+" at "+path, func() bool { return strings.Contains(r.get(path), text) })
}

func TestServeFollowsTheSources(t *testing.T) {
	const config = "changelogs: [CHANGELOG.md, 'notes/{version}/notes.md']\npages: docs\n"
	inProject(t, map[string]string{"almanac.yaml": config, "notes/v0.1.0/notes.md": "- First.\n", "docs/guide.md": "# Guide\n"})
	r := startServe(t, "--base-url", "/crates/")
	mentions(t, r.url, "/crates")
	r.shows("/releases/v1.1.0/", "stacked")

	for _, word := range []string{"nested", "folded"} { // as editors save: twice, since a watch on the file would not outlast the first
		save(t, "CHANGELOG.md~", strings.Replace(sampleLog, "stacked", word, 1))
		if err := os.Rename("CHANGELOG.md~", "CHANGELOG.md"); err != nil {
			t.Fatal(err)
		}
		r.shows("/releases/v1.1.0/", word)
	}
	if err := os.Mkdir("notes/v0.2.0", 0o777); err != nil {
		t.Fatal(err)
	}
	save(t, "docs/a/b/deep.md", "# Deep\n\nFirst words.\n")
	r.shows("/a/b/deep/", "First words")
	save(t, "docs/a/b/deep.md", "# Deep\n\nOther words.\n")
	r.shows("/a/b/deep/", "Other words")
	save(t, "notes/v0.2.0/notes.md", "- In a folder that was empty.\n")
	r.shows("/releases/v0.2.0/", "that was empty")
	os.RemoveAll("docs/a")
	r.until("the page gone", func() bool { return !strings.Contains(r.get("/a/b/deep/"), "Other words") })
	save(t, "almanac.yaml", config+"title: Renamed\n")
	r.shows("/", "Renamed")

	if _, err := os.Stat("public"); err == nil {
		t.Error("serve wrote to --out")
	}
}

func TestServeOutlastsFailedBuilds(t *testing.T) {
	inProject(t, map[string]string{"almanac.yaml": "titel: Crates\n"})
	r := startServe(t)
	r.shows("/", "almanac.yaml:1: ")
	save(t, "almanac.yaml", sampleConfig)
	r.shows("/releases/v1.1.0/", "stacked")

	// By renaming, since a config that is caught empty would become the last good site.
	save(t, "almanac.yaml~", sampleConfig+"pages: not/yet/there\n")
	if err := os.Rename("almanac.yaml~", "almanac.yaml"); err != nil {
		t.Fatal(err)
	}
	r.shows("/releases/v1.1.0/", "almanac.yaml:4: ")
	r.shows("/releases/v1.1.0/", "stacked")
	save(t, "not/yet/there/guide.md", "# Guide\n\nArrived.\n")
	r.shows("/guide/", "Arrived")
	if page := r.get("/"); strings.Contains(page, "The build failed") {
		t.Errorf("the failure still shows: %s", page)
	}
}

func TestServeFollowsAReferencedFile(t *testing.T) {
	lid := func(field string) string { return "Lid:\n  properties:\n    " + field + ": {type: string}\n" }
	inProject(t, map[string]string{
		"almanac.yaml":       "api: api/openapi.yaml\n",
		"api/openapi.yaml":   "openapi: 3.0.0\ncomponents:\n  schemas:\n    Crate:\n      properties:\n        lid: {$ref: 'parts/lid.yaml#/Lid'}\n",
		"api/parts/lid.yaml": lid("hinge"),
	})
	r := startServe(t)
	r.shows("/data/api/latest.json", "hinge")
	save(t, "api/parts/lid.yaml", lid("latch"))
	r.shows("/data/api/latest.json", "latch")
}

func TestServeBuildsOnlyForASource(t *testing.T) {
	inProject(t, nil)
	r := startServe(t)
	save(t, ".CHANGELOG.md.swp", "x")
	save(t, "serve.log", "x")
	time.Sleep(100 * time.Millisecond) // long enough for a build that should not happen to begin
	if builds := strings.Count(r.screen.String(), "Built in"); builds != 1 {
		t.Errorf("built %d times:\n%s", builds, &r.screen)
	}
}

func TestServeOnATakenPort(t *testing.T) {
	inProject(t, nil)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	mentions(t, expect(t, exitFailed, "serve", "--addr", taken.Addr().String()).stderr, "cannot listen on", "choose another --addr")
}

func TestServeReportsTwoSourcesForOnePath(t *testing.T) {
	inProject(t, map[string]string{"almanac.yaml": sampleConfig + "static: static\npages: docs\n", "static/a.txt": "a", "docs/guide.md": "# Guide\n"})
	r := startServe(t)
	save(t, "static/guide/index.html", "a")
	r.shows("/", "both make /guide/index.html")
}
