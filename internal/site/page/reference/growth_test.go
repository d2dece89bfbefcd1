package reference_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site/output"
	"almanac/internal/testenv"
)

// A shape is an API of size n in which a naive reference would repeat n things n times.
var shapes = []struct {
	name  string
	n     int
	files func(n int) map[string]string
}{
	{"SharedEnum", 60, sharedEnum},
	{"KindsThatReferToEachOther", 40, mutualKinds},
	{"Versions", 8, manyVersions},
	{"DeepCRD", 20, deepCRD},
}

func sharedEnum(n int) map[string]string {
	var b strings.Builder
	b.WriteString("syntax = \"proto3\";\npackage shop.v1;\nenum Code {\n")
	for i := range n {
		fmt.Fprintf(&b, "  // The code %d.\n  CODE_%[1]d = %[1]d;\n", i)
	}
	b.WriteString("}\n")
	for i := range n {
		fmt.Fprintf(&b, "message M%d { Code code = 1; }\n", i)
	}
	return map[string]string{"almanac.yaml": "api: a.proto\n", "a.proto": b.String()}
}

func mutualKinds(n int) map[string]string {
	var b strings.Builder
	b.WriteString("swagger: '2.0'\ndefinitions:\n")
	for i := range n {
		fmt.Fprintf(&b, "  a.v1.K%d:\n    x-kubernetes-group-version-kind: [{group: a, version: v1, kind: K%[1]d}]\n"+
			"    properties: {next: {$ref: '#/definitions/a.v1.K%d'}, far: {$ref: '#/definitions/a.v1.K%d'}}\n", i, (i+1)%n, (7*i+3)%n)
	}
	return map[string]string{"almanac.yaml": "api: a.yaml\n", "a.yaml": b.String()}
}

func manyVersions(n int) map[string]string {
	files := map[string]string{"almanac.yaml": "api: '{version}.yaml'\n"}
	for i := range n {
		files[fmt.Sprintf("v1.%d.yaml", i)] = fmt.Sprintf("swagger: '2.0'\ndefinitions: {T: {properties: {a: {description: take %d}}}}", i)
	}
	return files
}

func deepCRD(n int) map[string]string {
	schema := strings.Repeat(`{"description": "A level.", "properties": {"size": {"type": "integer"}, "inner": `, n) + "{}" + strings.Repeat("}}", n)
	return map[string]string{"almanac.yaml": "api: a.json\n", "a.json": `{"kind": "CustomResourceDefinition", "spec": {"group": "a.io", "names": {"kind": "Doll"},
		"versions": [{"name": "v1", "served": true, "schema": {"openAPIV3Schema": ` + schema + `}}]}}`}
}

// apiBytes builds an API's pages and JSON, and perhaps the search index, and returns their size.
func apiBytes(tb testing.TB, configFile string, search bool) (size int) {
	tb.Helper()
	plan := load(tb, configFile).Plan()
	files := slices.DeleteFunc(plan.Files, func(f output.File) bool {
		return !strings.HasPrefix(f.Path, "api/") && !strings.HasPrefix(f.Path, "data/")
	})
	for _, group := range plan.Groups {
		more, err := group.Files()
		if err != nil {
			tb.Fatal(err)
		}
		if search {
			files = append(files, more...)
		}
	}
	var buf bytes.Buffer
	for _, f := range files {
		buf.Reset()
		if err := f.Render(&buf); err != nil {
			tb.Fatal(err)
		}
		size += buf.Len()
	}
	return size
}

func TestBytesGrowInLine(t *testing.T) {
	for _, shape := range shapes {
		deep := shape.name == "DeepCRD"
		size := func(n int) int {
			return apiBytes(t, filepath.Join(testenv.Write(t, shape.files(n)), "almanac.yaml"), !deep)
		}
		small, large := size(shape.n), size(10*shape.n)
		if deep {
			// A field's id on the page and its path in the JSON have to spell every level above it.
			spelled := func(n int) int { return 2 * len("inner.") * n * n }
			small, large = small-spelled(shape.n), large-spelled(10*shape.n)
		}
		if large > 11*small {
			t.Errorf("%s: ten times the input makes %d bytes of %d", shape.name, large, small)
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, shape := range shapes {
		for _, n := range []int{shape.n, 10 * shape.n} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				configFile := filepath.Join(testenv.Write(b, shape.files(n)), "almanac.yaml")
				b.ReportAllocs()
				for b.Loop() {
					b.ReportMetric(float64(apiBytes(b, configFile, true))/1e6, "MB")
				}
			})
		}
	}
}

func TestALongEnumIsOnItsOwnPage(t *testing.T) {
	p := build(t, sharedEnum(60))
	p.says(t, "/api/latest/shop.v1/m0/", "#code li", "one of the 60 values of Code; field number 1")
	p.leads(t, "/api/latest/shop.v1/m0/", "#code .limits a", "/api/latest/shop.v1/code/")
	if n := p.find(t, "/api/latest/shop.v1/code/", ".values li").Length(); n != 60 {
		t.Errorf("the enum's page has %d values", n)
	}
}

func TestUsedBySaysThatItIsPartial(t *testing.T) {
	build(t, mutualKinds(60)).says(t, "/api/latest/a/v1/k0/", "#api--uses h2, #api--uses .reach",
		"Used by 24+; These are the nearest. More kinds may reach it through other types.")
	build(t, mutualKinds(10)).says(t, "/api/latest/a/v1/k0/", "#api--uses h2, #api--uses .reach", "Used by 9")
}

func TestADeepFieldKeepsItsAnchor(t *testing.T) {
	path := strings.Repeat("inner.", 99) + "size"
	build(t, deepCRD(100)).says(t, "/api/latest/a.io/v1/doll/", `[id="`+path+`"] b`, "…inner.size")
}
