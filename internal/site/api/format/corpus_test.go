package format_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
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
	h := format.Load(corpusFiles(tb, pattern), &problems)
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

// TestSwaggerFields checks the model against the file as encoding/json reads it.
func TestSwaggerFields(t *testing.T) {
	type schema struct {
		Ref                         string `json:"$ref"`
		Type, Format, Description   string
		Items, AdditionalProperties *schema
		Required                    []string
		Properties                  map[string]*schema
		ListType                    string   `json:"x-kubernetes-list-type"`
		ListMapKeys                 []string `json:"x-kubernetes-list-map-keys"`
		MapType                     string   `json:"x-kubernetes-map-type"`
		PatchStrategy               string   `json:"x-kubernetes-patch-strategy"`
		PatchMergeKey               string   `json:"x-kubernetes-patch-merge-key"`
	}
	a := in(t, corpus(t, kubernetes), "v1.36")
	var file struct{ Definitions map[string]*schema }
	data, err := os.ReadFile(testenv.Corpus(t, "kubernetes/openapi/v1.36/swagger.json"))
	if err = cmp.Or(err, json.Unmarshal(data, &file)); err != nil {
		t.Fatal(err)
	}
	var spell func(s *schema) (name, ref string)
	spell = func(s *schema) (name, ref string) {
		switch {
		case s.Ref != "":
			return path.Ext(s.Ref)[1:], path.Base(s.Ref)
		case s.Items != nil:
			name, ref = spell(s.Items)
			return "[]" + name, ref
		case s.AdditionalProperties != nil:
			name, ref = spell(s.AdditionalProperties)
			return "map[string]" + name, ref
		}
		return s.Type, ""
	}
	checked := 0
	for _, ty := range a.Types {
		want := file.Definitions[ty.ID]
		if want == nil || len(want.Properties) != len(ty.Fields) || strings.TrimSpace(want.Description) != ty.Description {
			t.Fatalf("%s is not as the file has it", ty.ID)
		}
		for _, f := range ty.Fields {
			p, target := want.Properties[f.Name], ""
			if f.Target() != nil {
				target = f.Target().ID
			}
			name, ref := spell(p)
			s := &f.Schema
			got := []any{s.String(), target, s.Format, f.Required, f.Description, s.Fact("listType"), s.Fact("listMapKeys"), s.Fact("mapType"), s.Fact("patchStrategy"), s.Fact("patchMergeKey")}
			expected := []any{name, ref, p.Format, slices.Contains(want.Required, f.Name), strings.TrimSpace(p.Description), p.ListType, strings.Join(p.ListMapKeys, ", "), p.MapType, p.PatchStrategy, p.PatchMergeKey}
			if checked++; !slices.Equal(got, expected) {
				t.Errorf("%s.%s is %v, want %v", ty.ID, f.Name, got, expected)
			}
		}
	}
	if checked != 3137 || len(a.Types) != len(file.Definitions) {
		t.Errorf("checked %d fields of %d types, want 3137 of %d", checked, len(a.Types), len(file.Definitions))
	}
}

func TestOpenAPI3MatchesOpenAPI2(t *testing.T) {
	v2, v3 := in(t, corpus(t, kubernetes), "v1.34"), corpus(t, "api/openapi-v3/*").Versions[0]
	var differences []string
	compared, defaults, reworded := 0, 0, 0
	for _, ty := range v3.Types {
		other := v2.Type(ty.Key())
		if other == nil || len(other.Fields) != len(ty.Fields) || (other.Kind == nil) != (ty.Kind == nil) {
			t.Fatalf("%s differs", ty.Key())
		}
		if a, b := other.Schema.String(), ty.Schema.String(); a != b {
			differences = append(differences, ty.Name+": "+a+" / "+b)
		}
		for _, f := range ty.Fields {
			// Only OpenAPI 3 has defaults.
			g, s := other.Field(f.Path), f.Schema
			if compared++; s.Default != "" {
				defaults, s.Default = defaults+1, ""
			}
			if !reflect.DeepEqual(s, g.Schema) || f.Required != g.Required {
				differences = append(differences, ty.Name+"."+f.Name)
			}
			if f.Description != g.Description {
				reworded++
			}
		}
	}
	// OpenAPI 2 has no oneOf, so it calls a quantity a string. The OpenAPI 3 files are
	// from some weeks after v1.34: six texts differ, and Status.details has no list type.
	if want := []string{"Status.details", "Quantity: string / string | number"}; !slices.Equal(differences, want) || compared != 1262 || reworded != 6 {
		t.Errorf("%d fields, %d of them reworded, differ in %q, want %q", compared, reworded, differences, want)
	}
	t.Logf("%d types, %d fields, %d defaults", len(v3.Types), compared, defaults)
}

func TestKubernetesHistory(t *testing.T) {
	h := corpus(t, kubernetes)
	newest := h.Latest()
	for _, c := range []struct{ key, path, want string }{
		{"core/v1/Service", "spec.trafficDistribution", "in v1.30"},
		{"core/v1/Pod", "spec.ephemeralContainers", "after v1.12, by v1.28"},
	} {
		if got := newest.Type(c.key).Resolve(c.path).Since().When(); got != c.want {
			t.Errorf("%s came %s, want %s", c.path, got, c.want)
		}
	}
	if f := newest.Type("apps/v1/Deployment").Resolve("spec.template.spec.containers.resources"); f.Owner.Name != "Container" || f.Since() != nil {
		t.Errorf("resolved to %s.%s", f.Owner.Name, f.Path)
	}
	for key, want := range map[string]string{
		"core/v1/Pod": "Namespaced pods", "core/v1/Node": "Cluster nodes", "authentication.k8s.io/v1/TokenReview": "Cluster tokenreviews",
		"core/v1/PodList": "", "meta/v1/Status": "", "resource/Quantity": "", "networking.k8s.io/v1/IngressSpec": "",
	} {
		got := ""
		if k := newest.Type(key).Kind; k != nil {
			got = k.Scope + " " + k.Plural
		}
		if got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
	if !slices.ContainsFunc(newest.Type("core/v1/Pod").Operations, func(op *api.Operation) bool { return strings.HasSuffix(op.Path, "/exec") }) {
		t.Error("Pod lacks exec")
	}
	if old := in(t, h, "v1.12"); len(old.Types) != 871-307 || len(old.Type("core/v1/Pod").Aliases) != 1 {
		t.Errorf("v1.12 has %d types; its 307 old names should be none", len(old.Types))
	}
	for key, want := range map[string]string{
		"extensions/v1beta1/Ingress": "networking.k8s.io/v1", "extensions/v1beta1/Deployment": "apps/v1", "policy/v1beta1/PodSecurityPolicy": "none",
		"authentication.k8s.io/v1beta1/SelfSubjectReview": "authentication.k8s.io/v1", "resource.k8s.io/v1alpha3/DeviceClass": "resource.k8s.io/v1",
	} {
		got := "none"
		old := h.Types[slices.IndexFunc(h.Types, func(th *api.TypeHistory) bool { return th.Versions[0].Key() == key })]
		if use := h.Replacement(old.Versions[0], in(t, h, "v1.35")); use != nil {
			got = use.Package
		}
		if got != want {
			t.Errorf("%s gives way to %q, want %q", key, got, want)
		}
	}
}

func TestGatewayAPI(t *testing.T) {
	want := "BREAKING gateway.networking.k8s.io/v1beta1/ReferenceGrant spec required false -> true"
	if got := changes(in(t, corpus(t, gateway), "v1.6.0")); !slices.Contains(got, want) {
		t.Errorf("v1.6.0 lacks %q", want)
	}
}

func TestOtherProjects(t *testing.T) {
	for pattern, want := range map[string][2]int{"api/istio/*": {33, 0}, "api/calico/*": {17, 0}, "api/petstore/*": {6, 19}} {
		if a := corpus(t, pattern).Versions[0]; len(a.Types) != want[0] || len(a.Operations) != want[1] {
			t.Errorf("%s has %d types and %d operations, want %v", pattern, len(a.Types), len(a.Operations), want)
		}
	}
}

func BenchmarkKubernetes(b *testing.B) { benchmark(b, kubernetes) }
func BenchmarkGateway(b *testing.B)    { benchmark(b, gateway) }

func benchmark(b *testing.B, pattern string) {
	files := corpusFiles(b, pattern)
	b.ReportAllocs()
	for b.Loop() {
		format.Load(files, new(diag.List))
	}
}

func BenchmarkReferenceBomb(b *testing.B) {
	var schemas []string
	for i := range 30 {
		schemas = append(schemas, fmt.Sprintf(`S%d: {allOf: [{$ref: "@S%d"}, {$ref: "@S%[2]d"}, {properties: {a%[1]d: {}}}]}`, i, i+1))
	}
	text := spec(append(schemas, "S30: {}")...)
	b.ReportAllocs()
	for b.Loop() {
		read(files{"api.yaml": text})
	}
}
