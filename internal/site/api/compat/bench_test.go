package compat_test

import (
	"path/filepath"
	"testing"

	"almanac/internal/site"
	"almanac/internal/site/api"
	"almanac/internal/site/api/compat"
	"almanac/internal/site/api/format"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/testenv"
)

// BenchmarkKubernetes joins and compares the corpus's 24 versions of Kubernetes' API.
func BenchmarkKubernetes(b *testing.B) {
	var problems diag.List
	cfg := config.Load(filepath.Join(testenv.Corpus(b, "kubernetes"), "complete.yaml"), &problems)
	if cfg == nil {
		b.Fatal(problems.String())
	}
	versions := format.Read(site.OpenSources(b.Context(), &config.Config{Dir: cfg.Dir, API: cfg.API}, source.Options{}, &problems).API, &problems)
	b.ReportAllocs()
	for b.Loop() {
		compat.Judge(api.NewHistory(versions))
	}
}
