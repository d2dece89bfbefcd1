package site_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/source"
	"almanac/internal/testenv"
)

// upstreamFromCorpus lays the corpus out as the upstream repositories do, and has them stand in for GitHub.
func upstreamFromCorpus(t *testing.T) {
	corpus := os.DirFS(testenv.Corpus(t, "kubernetes"))
	testenv.IsolateGit(t)
	repo := func(name string) *testenv.Repo {
		r := testenv.NewRepo(t)
		r.Git("config", "core.compression", "0")
		r.StandIn("https://github.com/" + name)
		return r
	}
	// moved returns the files that match a glob, each under its upstream path.
	moved := func(glob string, to func(name string) string) map[string]string {
		names, _ := fs.Glob(corpus, glob)
		files := map[string]string{}
		for _, name := range names {
			data, err := fs.ReadFile(corpus, name)
			if err != nil {
				t.Fatal(err)
			}
			files[to(name)] = string(data)
		}
		return files
	}
	into := func(folder string) func(string) string { return func(name string) string { return folder + name } }

	kubernetes := repo("kubernetes/kubernetes")
	kubernetes.Commit(nil, "v1.4.0")
	for _, line := range []string{"v1.12", "v1.28", "v1.29", "v1.30", "v1.31", "v1.32", "v1.33", "v1.34", "v1.35", "v1.36"} {
		if line == "v1.34" {
			kubernetes.Commit(moved("versioned_feature_list.yaml", into("test/compatibility_lifecycle/reference/")))
		}
		kubernetes.Commit(moved("metrics/"+line+"/*", func(string) string { return "test/instrumentation/documentation/documentation-list.yaml" }))
		kubernetes.Commit(moved("openapi/"+line+"/swagger.json", func(string) string { return "api/openapi-spec/swagger.json" }), line+".0-rc.0", line+".0", line+".1")
	}
	kubernetes.Commit(moved("changelog/*", strings.NewReplacer("changelog/", "CHANGELOG/").Replace))
	repo("kubernetes/sig-release").Commit(moved("notes/*", strings.NewReplacer("notes/release-notes-", "releases/release-", ".0.", "/release-notes/release-notes-draft.").Replace))
	repo("kubernetes/community").Commit(moved("sigs.yaml", into("")))
	const reference = "content/en/docs/reference/command-line-tools-reference/"
	website := repo("kubernetes/website")
	for _, line := range []string{"v1.32", "v1.33"} {
		website.Commit(moved("help/"+line+"/*", strings.NewReplacer("help/"+line+"/", reference).Replace), "snapshot-initial-"+line, "snapshot-final-"+line)
	}
	website.Commit(moved("help/v1.35/*", strings.NewReplacer("help/v1.35/", reference).Replace), "snapshot-initial-v1.35")
	website.Commit(moved("gates/*", into(reference+"feature-")))
	repo("kubernetes-sigs/cve-feed-osv").Commit(moved("advisories/*", strings.NewReplacer("advisories/", "vulns/").Replace))
	repo("endoflife-date/endoflife.date").Commit(moved("support.md", func(string) string { return "products/kubernetes.md" }))
	repo("kubernetes/api").Commit(map[string]string{"core/v1/types.go": "package v1\n\n// Sample stands for the real types.\ntype Sample struct {\n\tSize int `json:\"size\"`\n}\n"}, "v0.35.0", "v0.36.0")
	enhancements := repo("kubernetes/enhancements")
	for depth := 1; depth <= 3; depth++ {
		enhancements.Commit(moved("keps/"+strings.Repeat("*/", depth)+"kep.yaml", into("")))
	}
}

func loadConfigFile(t *testing.T, file string, opts source.Options) *site.Site {
	t.Helper()
	var problems diag.List
	var s *site.Site
	if cfg := config.Load(file, &problems); cfg != nil {
		s = site.Load(t.Context(), cfg, site.Options{Options: opts}, &problems)
	}
	if s == nil {
		t.Fatal(&problems)
	}
	return s
}

func TestTheHostedConfigGivesTheCorpusSite(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the whole corpus")
	}
	upstreamFromCorpus(t)
	file := filepath.Join(testenv.Root(t), "content", "kubernetes", "almanac.yaml")
	hosted := loadConfigFile(t, file, source.Options{})
	local := loadConfigFile(t, testenv.Corpus(t, "kubernetes", "almanac.yaml"), source.Options{})

	if !slices.EqualFunc(hosted.Graph.Releases, local.Graph.Releases, func(a, b *graph.Release) bool {
		return a.Version.String() == b.Version.String() && len(a.Notes) == len(b.Notes)
	}) || len(hosted.Graph.Releases) < 680 {
		t.Errorf("%d releases from git and %d from the corpus, or their notes differ", len(hosted.Graph.Releases), len(local.Graph.Releases))
	}
	const template = 1 // the KEP that the config excludes
	got, want := hosted.Sources, local.Sources
	if !slices.EqualFunc(got.API[:len(got.API)-1], want.API, func(a, b *source.File) bool { return a.Version == b.Version }) ||
		len(got.KEPs) != len(want.KEPs)-template || len(got.SIGs) != 1 || got.API[len(got.API)-1].Version.String() != "v1.36" {
		t.Errorf("%d API versions, %d KEPs", len(got.API), len(got.KEPs))
	}
	c := hosted.Graph.Catalog
	if lists := fmt.Sprint(len(c.Gates), len(c.Advisories), len(c.Support), c.MetricReach.First(), len(c.FlagReach), c.FlagReach[0].Versions); lists != "445 43 21 v1.28 5 [v1.32 v1.33 v1.35]" {
		t.Errorf("the lists have %s", lists)
	}
	if url := got.API[9].URL; url != "https://github.com/kubernetes/kubernetes/blob/v1.36.0/api/openapi-spec/swagger.json" || got.TagDates["v1.30.1"] != "2024-01-15" {
		t.Errorf("link %s, dates %v", url, got.TagDates)
	}
	var problems diag.List
	wanted := map[string]string{"index.html": "The Kubernetes Authors", "_headers": "immutable", "_redirects": "/pull/"}
	for _, f := range hosted.Plan().Files {
		var buf bytes.Buffer
		if text, ok := wanted[f.Path]; ok && f.Render(&buf) == nil && strings.Contains(buf.String(), text) {
			delete(wanted, f.Path)
		}
	}
	if len(wanted) > 0 {
		t.Errorf("the site lacks %v", wanted)
	}
	if offline := source.Open(t.Context(), hosted.Config, source.Options{Offline: true}, &problems); problems.Failed() || len(offline.Changelogs) != len(want.Changelogs) {
		t.Errorf("offline: %d changelogs\n%s", len(offline.Changelogs), &problems)
	}
}
