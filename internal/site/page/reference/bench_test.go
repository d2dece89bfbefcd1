package reference_test

import (
	"bytes"
	"context"
	"testing"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/page"
	"almanac/internal/site/page/reference"
	"almanac/internal/testenv"
)

func load(tb testing.TB, configFile string) *site.Site {
	tb.Helper()
	var problems diag.List
	var s *site.Site
	if cfg := config.Load(configFile, &problems); cfg != nil {
		s = site.Load(context.Background(), cfg, site.Options{}, &problems)
	}
	if s == nil {
		tb.Fatal(problems.String())
	}
	return s
}

// render calls fn with each page of the reference.
func render(tb testing.TB, s *site.Site, fn func(url string, html []byte)) {
	tb.Helper()
	r := page.New(s.Config, s.Graph, s.Pages, s.Routes, s.Theme)
	var buf bytes.Buffer
	for _, p := range reference.Pages(r) {
		buf.Reset()
		if err := r.File(p).Render(&buf); err != nil {
			tb.Fatalf("%s: %v", p.URL, err)
		}
		fn(p.URL, buf.Bytes())
	}
}

func BenchmarkKubernetes(b *testing.B) {
	s := load(b, testenv.Corpus(b, "kubernetes", "almanac.yaml"))
	b.ReportAllocs()
	for b.Loop() {
		pages, size := 0, 0
		render(b, s, func(_ string, html []byte) { pages, size = pages+1, size+len(html) })
		b.ReportMetric(float64(pages), "pages")
		b.ReportMetric(float64(size)/1e6, "MB")
	}
}
