package upgradepage_test

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"almanac/internal/browser"
	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/page"
	"almanac/internal/site/page/upgradepage"
	"almanac/internal/testenv"
)

func renderer(tb testing.TB, file string) *page.Renderer {
	tb.Helper()
	var problems diag.List
	if cfg := config.Load(file, &problems); cfg != nil {
		if s := site.Load(context.Background(), cfg, site.Options{}, &problems); s != nil {
			return page.New(s.Config, s.Graph, s.Pages, s.Routes, s.Theme)
		}
	}
	tb.Fatal(problems.String())
	return nil
}

func filesOf(r *page.Renderer) []output.File {
	m := upgradepage.New(r)
	files := m.Files()
	for _, p := range m.Pages(r) {
		files = append(files, r.File(p))
	}
	return files
}

func render(tb testing.TB, r *page.Renderer) map[string]*bytes.Buffer {
	tb.Helper()
	rendered := map[string]*bytes.Buffer{}
	for _, f := range filesOf(r) {
		rendered[f.Path] = &bytes.Buffer{}
		if err := f.Render(rendered[f.Path]); err != nil {
			tb.Fatal(err)
		}
		if size := rendered[f.Path].Len(); strings.HasSuffix(f.Path, ".html") && size > 300_000 {
			tb.Errorf("%s has %d bytes", f.Path, size)
		}
	}
	return rendered
}

func renderChangelog(t *testing.T, text string) map[string]*bytes.Buffer {
	t.Helper()
	return render(t, renderer(t, filepath.Join(testenv.Write(t, map[string]string{"almanac.yaml": project["almanac.yaml"], "CHANGELOG.md": text}), "almanac.yaml")))
}

func parse(t *testing.T, html *bytes.Buffer) *goquery.Document {
	t.Helper()
	if html == nil {
		t.Fatal("no such page")
	}
	doc, err := goquery.NewDocumentFromReader(html)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestPlainPage(t *testing.T) {
	doc := parse(t, renderChangelog(t, project["CHANGELOG.md"])["upgrade/v1.1-v1.2/index.html"])
	parts := doc.Find("[data-part]").Map(func(_ int, s *goquery.Selection) string {
		return fmt.Sprint(s.AttrOr("data-part", ""), s.Find(".notes > li, tbody tr").Length())
	})
	if got, want := strings.Join(parts, " "), "caveat2 action1 issues1 flags1 cves1 rest4 dependencies1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if doc.Find("main script, main img").Length() > 0 {
		t.Error("text became markup")
	}
	doc.Find(`main a[href^="#"]`).Each(func(_ int, a *goquery.Selection) {
		if id := a.AttrOr("href", "")[1:]; doc.Find(`[id="`+id+`"]`).Length() != 1 {
			t.Errorf("#%s is not on the page once", id)
		}
	})
}

func TestLongPlainPageLinksOut(t *testing.T) {
	text := "## 1.1.0\n"
	for i := range 1000 {
		text += fmt.Sprintf("- ACTION REQUIRED: %s (#%d)\n- Plain (#%d)\n", strings.Repeat("word ", 80), i+2, i+2000)
	}
	doc := parse(t, renderChangelog(t, text+"## 1.0.0\n- First (#1)\n")["upgrade/v1.0-v1.1/index.html"])
	shown := doc.Find(`[data-part="action"] [data-pr]`).Length()
	if hint := doc.Find(`[data-part="action"] .upgrade-hint`).Text(); shown < 100 || !strings.HasPrefix(hint, fmt.Sprint(1000-shown, " more")) {
		t.Errorf("%d shown, and %q", shown, hint)
	}
	if doc.Find(`[data-part] .chips a[href="/releases/v1.1.0/"]`).Length() != 2 {
		t.Error("what is left out is not linked to")
	}
}

func TestOneReleaseHasNoUpgrade(t *testing.T) {
	if files := renderChangelog(t, "## 1.0.0\n- First (#1)\n"); len(files) > 0 {
		t.Errorf("got %d files", len(files))
	}
}

func TestKubernetesPagesAreSmall(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the whole corpus")
	}
	s := browser.Corpus(t, "kubernetes", "/docs").Site // read once for all tests
	files, size := render(t, page.New(s.Config, s.Graph, s.Pages, s.Routes, s.Theme)), 0
	for _, content := range files {
		size += content.Len()
	}
	if size > 20_000_000 {
		t.Errorf("/upgrade/ has %d bytes", size)
	}
	doc := parse(t, files["upgrade/v1.34-v1.35/index.html"])
	if doc.Find(`[data-part="action"] [data-pr="134298"]`).Length() != 1 {
		t.Error("#134298 is not among what needs action")
	}
}

// BenchmarkKubernetes leaves out the first rendering of each note's text, which all pages share.
func BenchmarkKubernetes(b *testing.B) {
	r := renderer(b, testenv.Corpus(b, "kubernetes", "almanac.yaml"))
	r.Changes(r.Graph.Notes)
	var buf bytes.Buffer
	b.ReportAllocs()
	for b.Loop() {
		size := 0
		for _, f := range filesOf(r) {
			if buf.Reset(); f.Render(&buf) != nil {
				b.Fatal(f.Path)
			}
			size += buf.Len()
		}
		b.SetBytes(int64(size))
	}
}
