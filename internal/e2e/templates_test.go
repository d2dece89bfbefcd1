package e2e

import (
	"bytes"
	"maps"
	"path/filepath"
	"strings"
	"testing"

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
