package format_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/testenv"
)

// loadTree reads the files of a folder that match the patterns, and wants no problem.
func loadTree(t *testing.T, root fs.FS, v string, patterns ...string) *api.History {
	t.Helper()
	var files []*source.File
	for _, pattern := range patterns {
		names, _ := doublestar.Glob(root, pattern, doublestar.WithFilesOnly())
		for _, name := range names {
			f := source.New(root, name)
			f.Version, _ = version.Parse(v)
			files = append(files, f)
		}
	}
	var problems diag.List
	h := format.Load(files, &problems)
	if text := problems.String(); text != "" {
		t.Fatal(text)
	}
	return h
}

func TestSourceCodeAddsToOpenAPI(t *testing.T) {
	root := os.DirFS(testenv.Write(t, map[string]string{
		"swagger.json": `{"swagger": "2.0", "definitions": {"io.k8s.api.networking.v1.Route": {"type": "object",
			"x-kubernetes-group-version-kind": [{"group": "networking.k8s.io", "version": "v1", "kind": "Route"}],
			"properties": {"mode": {"type": "string", "description": "From OpenAPI."}}}}}`,
		"v1/types.go": "// +groupName=networking.k8s.io\npackage v1\ntype Route struct {\n// From Go.\n// +featureGate=Modes\nMode Mode `json:\"mode\"`\n}\n" +
			"type Mode string\n// Fast is quick.\nconst Fast Mode = \"fast\"\n",
		"v1/generated.proto": `syntax = "proto2"; package k8s.io.api.networking.v1; message Route { optional string mode = 7; }
			message Former { optional k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta metadata = 1; }`,
	}))
	merged := loadTree(t, root, "v1.0", "**").Versions[0]
	if former := merged.Type("networking.k8s.io/v1/Former"); former.Kind == nil || former.Served() {
		t.Errorf("a kind that OpenAPI lacks is %+v", former.Kind)
	}
	mode := merged.Type("networking.k8s.io/v1/Route").Field("mode")
	got := fmt.Sprint([]any{mode.Schema.Type, mode.Description, mode.Gates, mode.Enum()[0].Description, mode.Detail.Number})
	if want := "[string From OpenAPI. [Modes] Fast is quick. 7]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGoStandardLibrary(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the standard library")
	}
	goroot, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	root := os.DirFS(strings.TrimSpace(string(goroot)))
	if _, missing := fs.Stat(root, "api/go1.txt"); err != nil || missing != nil {
		testenv.Missing(t, "a Go installation with its api folder")
	}
	newest := loadTree(t, root, "", "api/*", "src/{strings,net/http,net/http/internal}/*.go").Latest()
	for _, c := range []struct{ pkg, name, want string }{
		{"strings", "Cut", "added v1.18: func Cut(s, sep string) (before, after string, found bool)"},
		{"net/http", "Request.Pattern", "added v1.23: Pattern string"},
		{"strings", "Title", "deprecated v1.18: func Title(s string) string"},
	} {
		f := newest.Type(c.pkg).Field(c.name)
		change := f.History.Changes[0]
		if got := fmt.Sprint(change.What, " ", change.In.Version, ": ", f.Detail.Signature); got != c.want || f.Description == "" {
			t.Errorf("%s.%s: got %q and the description %q", c.pkg, c.name, got, f.Description)
		}
	}
}

// TestKubernetesAPIRepository needs KUBERNETES_API to name a checkout of kubernetes/api at v0.34.0.
func TestKubernetesAPIRepository(t *testing.T) {
	dir := os.Getenv("KUBERNETES_API")
	if dir == "" {
		t.Skip("KUBERNETES_API is not set")
	}
	protos := loadTree(t, os.DirFS(dir), "v0.34.0", "**/*.proto").Latest()
	fromGo := loadTree(t, os.DirFS(dir), "v0.34.0", "**/*.go").Latest()
	swagger := loadTree(t, os.DirFS(testenv.Corpus(t)), "v1.34", "kubernetes/openapi/v1.34/swagger.json").Latest()
	fields, found := 0, 0
	for _, want := range swagger.Types {
		if !strings.HasPrefix(want.ID, "io.k8s.api.") {
			continue
		}
		got := fromGo.Type(want.Key())
		if got == nil || protos.Type(want.Key()) == nil || got.Served() != want.Served() {
			t.Errorf("%s is missing, or differs in being served", want.Key())
			continue
		}
		for _, f := range want.Fields {
			if fields++; got.Field(f.Path) != nil && got.Field(f.Path).Required == f.Required {
				found++
			}
		}
	}
	t.Logf("%d of %d fields", found, fields)
	if found*100 < fields*99 {
		t.Error("too few")
	}
	for _, typ := range fromGo.Types {
		if typ.Served() && swagger.Type(typ.Key()) == nil {
			t.Logf("only in Go: %s", typ.Key())
		}
	}
}
