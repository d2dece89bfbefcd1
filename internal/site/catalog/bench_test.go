package catalog_test

import (
	"context"
	"testing"

	"almanac/internal/site/catalog"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/testenv"
)

func BenchmarkKubernetes(b *testing.B) {
	var problems diag.List
	set := source.Open(context.Background(), config.Load(testenv.Corpus(b, "kubernetes", "complete.yaml"), &problems), source.Options{}, &problems)
	b.ReportAllocs()
	for b.Loop() {
		catalog.Load(set, nil, &diag.List{})
	}
}
