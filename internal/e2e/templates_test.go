package e2e

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/cli"
	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/theme"
	"almanac/internal/testenv"
	"almanac/templates"
)

func TestEveryTemplateCanBeReplaced(t *testing.T) {
	files, unseen := map[string]string{}, map[string]bool{}
	for _, name := range theme.Names() {
		files[name], unseen[name] = "(my "+name+")"+string(must(templates.FS.ReadFile(name))), true
	}
	var problems diag.List
	cfg := config.Load(sampleConfig(t), &problems)
	cfg.Templates = []config.Source{{Path: filepath.ToSlash(testenv.Write(t, files))}}
	s := site.Load(t.Context(), cfg, site.Options{}, &problems)
	if s == nil {
		t.Fatal(&problems)
	}
	planned(t, s).each(func(_ string, data []byte) {
		maps.DeleteFunc(unseen, func(name string, _ bool) bool { return bytes.Contains(data, []byte("(my "+name+")")) })
	})
	if len(unseen) > 0 {
		t.Errorf("no file of the sample site shows these: %v", unseen)
	}
}

func TestTheTemplatesOfVersion1StillWork(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(sampleConfig(t)))); err != nil {
		t.Fatal(err)
	}
	stored := map[string]string{}
	for _, part := range strings.Split(string(must(os.ReadFile("testdata/templates-1.txt"))), "\n-- ")[1:] {
		name, text, _ := strings.Cut(part, "\n")
		stored[name] = text
	}
	config := filepath.Join(dir, "almanac.yaml")
	text := fmt.Appendf(must(os.ReadFile(config)), "templates: %s\n", filepath.ToSlash(testenv.Write(t, stored)))
	if err := os.WriteFile(config, text, 0o600); err != nil {
		t.Fatal(err)
	}
	load(t, config, "").crawl()

	// The tab fails the test on any error of a script.
	tab := browser.Open(t, browser.Serve(t, config, ""))
	for path, shown := range map[string]string{
		"/upgrade/?from=v1.0.0&to=v1.2.0":                   "#report[aria-busy=false] [data-pr]",
		"/search/?q=voyage":                                 "#results[aria-busy=false] a",
		"/releases/v1.2.0/?kind=bug":                        ".notes > li[hidden]",
		"/api/v1.2/ferry.example.com/v1/voyage/#spec.cargo": "[id='spec.cargo']",
		"/api/v1.2/changes/":                                "main input",
		"/api/":                                             "main table",
		"/gates/":                                           "main table",
	} {
		tab.Go(path)
		tab.Wait("document.querySelector(" + browser.JS(shown) + ")")
	}
}

func TestAFaultyTemplateIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{"<p>\n{{.Nothing}}": "can't evaluate field Nothing", "<p>\n{{if}}": "missing value for if"} {
		dir := testenv.Write(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\ntemplates: mine\n", "CHANGELOG.md": plainChangelog, "mine/note.html": text})
		var stdout, stderr strings.Builder
		status := cli.Run([]string{"build", "--config", filepath.Join(dir, "almanac.yaml"), "--out", filepath.Join(dir, "public")}, &stdout, &stderr)
		if got := stderr.String(); status != 1 || strings.Count(got, "note.html:2: ") != 1 || !strings.Contains(got, want) {
			t.Errorf("status %d:\n%s", status, got)
		}
	}
}
