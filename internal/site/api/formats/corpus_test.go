package formats_test

import (
	"os"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/site/api"
	"almanac/internal/site/api/formats"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/testenv"
)

// corpusFiles returns the files that match a glob. One in a folder such as v1.36 has that version.
func corpusFiles(tb testing.TB, pattern string) (files []*source.File) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("reads the corpus")
	}
	root := os.DirFS(testenv.Corpus(tb))
	names, err := doublestar.Glob(root, pattern)
	if err != nil || len(names) == 0 {
		tb.Fatalf("no file matches %s: %v", pattern, err)
	}
	for _, name := range names {
		f := source.New(root, name)
		f.Version, _ = version.Parse(path.Base(path.Dir(name)))
		files = append(files, f)
	}
	return files
}

var corpora sync.Map

// corpus loads real files, which must give no problem at all.
func corpus(tb testing.TB, pattern string) *api.History {
	tb.Helper()
	if h, ok := corpora.Load(pattern); ok {
		return h.(*api.History)
	}
	var problems diag.List
	h := formats.Load(corpusFiles(tb, pattern), &problems)
	if text := problems.String(); text != "" {
		tb.Errorf("%s has problems:\n%s", pattern, text)
	}
	corpora.Store(pattern, h)
	return h
}

const (
	kubernetes = "kubernetes/openapi/*/swagger.json"
	gateway    = "gateway-api/crds/*/*.yaml"
)

func in(tb testing.TB, h *api.History, name string) *api.API {
	tb.Helper()
	for _, a := range h.Versions {
		if a.Version.String() == name {
			return a
		}
	}
	tb.Fatalf("no version %s", name)
	return nil
}

func TestDump(t *testing.T) {
	for _, p := range []string{kubernetes, gateway, "api/istio/*", "api/calico/*", "api/petstore/*", "api/openapi-v3/*"} {
		h := corpus(t, p)
		for _, a := range h.Versions {
			n := 0
			for _, c := range a.Changes {
				if c.Breaking && !a.Gap && c.Field != nil {
					if n++; n < 12 {
						t.Logf("  %s %s %s %.60q %.60q", c.Type.Key(), c.Field.Path, c.What, c.From, c.To)
					}
				}
			}
			t.Log(a.Version, len(a.Types), len(a.Operations), len(a.Changes), n)
		}
		var dep []string
		pk := map[string]bool{}
		for _, ty := range h.Versions[0].Types {
			pk[ty.Package] = true
			if ty.Deprecated {
				dep = append(dep, ty.Name)
			}
			for f := range ty.AllFields() {
				if f.Deprecated {
					dep = append(dep, ty.Name+"."+f.Path)
				} else if i := strings.Index(strings.ToLower(f.Description), "deprecated"); i >= 0 && p == kubernetes {
					t.Logf("NOT %s.%s %q", ty.Name, f.Path, f.Description[max(0, i-50):min(len(f.Description), i+30)])
				}
			}
		}
		t.Log(pk, dep)
	}
}

func BenchmarkKubernetes(b *testing.B) { benchmark(b, kubernetes) }
func BenchmarkGateway(b *testing.B)    { benchmark(b, gateway) }

func benchmark(b *testing.B, pattern string) {
	files := corpusFiles(b, pattern)
	b.ReportAllocs()
	for b.Loop() {
		formats.Load(files, new(diag.List))
	}
}
