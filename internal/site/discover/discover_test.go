package discover

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/testenv"
)

const notes = "# Changelog\n\n## 1.0.0\n\n- First release (#1)\n"

func crdOf(group, kind string) string {
	return fmt.Sprintf("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: %s\n  names: {kind: %s, plural: many}\n", group, kind)
}

func goTypesOf(group string) string {
	return "// +groupName=" + group + "\npackage v1\n\ntype Widget struct {\n\tmetav1.TypeMeta `json:\",inline\"`\n}\n"
}

// find returns the result, and the files that its text gives once it is saved and built.
func find(t *testing.T, dir string) (*Result, string) {
	t.Helper()
	t.Chdir(dir)
	var problems diag.List
	r := Find(t.Context(), ".", &problems)
	if r == nil {
		t.Fatal(&problems)
	}
	set := source.Open(t.Context(), config.Parse("almanac.yaml", []byte(r.YAML), &problems), source.Options{}, &problems)
	if direct := source.Open(t.Context(), r.Config, source.Options{}, &problems); len(problems.All()) > 0 || len(direct.API) != len(set.API) {
		t.Errorf("%s\n%s", r.YAML, &problems)
	}
	var names []string
	for _, f := range append(set.Changelogs, set.API...) {
		names = append(names, strings.TrimSuffix(filepath.ToSlash(f.Name)+"="+f.Version.String(), "="))
	}
	return r, strings.Join(names, " ")
}

func TestWhatIsFound(t *testing.T) {
	widget, gadget := crdOf("apps.example.com", "Widget"), crdOf("ops.example.com", "Gadget")
	const rest = "openapi: 3.0.3\ninfo:\n  title: Shop\npaths: {}\n"
	const schema = `{"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"a": {"type": "string"}}}`
	proto := func(pkg string) string { return "syntax = \"proto3\";\npackage " + pkg + ";\n" }
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"nothing": {map[string]string{"main.go": "package main", "config.yaml": "a: 1"}, ""},
		"an operator, with copies": {map[string]string{
			"CHANGELOG.md": "See the folder.", "CHANGELOG/CHANGELOG-1.0.md": notes, "CHANGELOG/CHANGELOG-1.1.md": strings.ReplaceAll(notes, "1.0.0", "1.1.0"),
			"config/crd/bases/widget.yaml": widget, "config/crd/bases/gadget.yml": gadget, "config/crd/bases/all.yaml": widget + "---\n" + gadget,
			"config/crd/patches/hook.yaml": "kind: CustomResourceDefinition\nspec: {conversion: {}}", "charts/op/crds/all.yaml": widget + "---\n" + gadget,
			"charts/op/templates/crd.yaml": "{{- if .Values.crds }}\n" + widget, "deploy/monitoring.yaml": crdOf("monitoring.example.org", "Probe"),
			"bundle/0.1.0/w.yaml": widget, "bundle/0.2.0/w.yaml": widget, "test/crd.yaml": crdOf("test.example.com", "Fake"), "vendor/a/CHANGELOG.md": notes,
			"api/v1/widget_types.go": goTypesOf("apps.example.com"), "pkg/agent/agent.proto": proto("agent"),
		}, "CHANGELOG/CHANGELOG-1.0.md CHANGELOG/CHANGELOG-1.1.md config/crd/bases/gadget.yml config/crd/bases/widget.yaml"},
		"a REST API": {map[string]string{
			"HISTORY.md": notes, "news/12.feature.md": "A fragment", "api/openapi.yaml": rest, "docs/static/openapi.yaml": rest, "examples/pets.yaml": rest,
			"api/openapi.json": `{"openapi":"3.0.3","info":{"title":"Shop"},"paths":{}}`, "public/.almanac-manifest": "", "public/releases/v1.md": notes,
		}, "HISTORY.md news/12.feature.md api/openapi.yaml"},
		"protobuf, and swagger made from it": {map[string]string{
			"docs/release-notes.md": notes, "proto/a/v1/a.proto": proto("a.v1"), "proto/b/v1/b.proto": proto("b.v1"), "proto/c/v1/c.proto": proto("c.v1"),
			"proto/d/v1/d.proto": proto("d.v1"), "proto/testdata/x.proto": proto("x"), "proto/google/api/http.proto": proto("google.api"),
			"gen/a.swagger.json": `{"swagger":"2.0","info":{"title":"a/v1/a.proto"},"paths":{}}`,
		}, "docs/release-notes.md proto/a/v1/a.proto proto/b/v1/b.proto proto/c/v1/c.proto proto/d/v1/d.proto"},
		"Go types alone": {map[string]string{"pkg/apis/apps/v1/types.go": goTypesOf("apps.example.com"), "pkg/apis/apps/v1/generated.proto": proto("apps")},
			"pkg/apis/apps/v1/types.go"},
		"Go types in files of any name": {map[string]string{"apis/apps/v1/doc.go": "// +groupName=apps.example.com\npackage v1", "apis/apps/v1/widget.go": goTypesOf("apps.example.com")},
			"apis/apps/v1/doc.go apis/apps/v1/widget.go"},
		"CRDs of a second domain that the project declares": {map[string]string{
			"crds/a/w.yaml": widget, "crds/b/r.yaml": crdOf("example.org", "Report"), "api/report/v1/types.go": goTypesOf("example.org"),
		}, "crds/a/w.yaml crds/b/r.yaml"},
		"private and test protobuf": {map[string]string{
			"store/s.proto": proto("s"), "internal/ring/r.proto": proto("r"), "internal/v1/types.go": goTypesOf("example.org"),
			"rpc_testing/t.proto": proto("t"), "store/footestpb/u.proto": proto("u"),
		}, "store/s.proto"},
		"a schedule of support":    {map[string]string{"releases.md": "### v1.1\n- **End of Life**: 2025-01-01\n### v1.0\n- **End of Life**: 2024-01-01\n"}, ""},
		"a bundle and its variant": {map[string]string{"deploy/all-edge.yaml": widget, "deploy/all.yaml": widget}, "deploy/all.yaml"},
		"a server's API beside CRDs": {map[string]string{
			"crds/w.yaml": widget, "api/server.yaml": "openapi: 3.0.3\ninfo: {title: Server}\npaths: {/a: {}, /b: {}}\nx-kubernetes-group-version-kind: []",
			"pkg/a/part.yaml": "openapi: 3.0.3\ninfo: {title: Part}\npaths: {/a: {}}", "pkg/b/models.yaml": rest,
			"pkg/c/kinds.yaml": "openapi: 3.0.3\ninfo: {title: Kinds}\npaths: {/apis/apps.example.com/v1/many: {}}",
		}, "crds/w.yaml api/server.yaml"},
		"the newer of two copies": {map[string]string{"api/api.proto": proto("api"), "api/v2/api.proto": proto("api")}, "api/v2/api.proto"},
		"Go types beside only another project's CRDs": {map[string]string{"deploy/b.yaml": crdOf("example.org", "Bucket"), "pkg/apis/apps/v1/types.go": goTypesOf("apps.example.com")},
			"deploy/b.yaml pkg/apis/apps/v1/types.go"},
		"Go's lists":           {map[string]string{"api/go1.txt": "", "api/go1.1.txt": "", "api/except.txt": ""}, "api/go1.1.txt api/go1.txt"},
		"a folder per version": {map[string]string{"crds/v1.0.0/w.yaml": widget, "crds/v1.1.0/w.yaml": widget}, "crds/v1.0.0/w.yaml=v1.0.0 crds/v1.1.0/w.yaml=v1.1.0"},
		"a monorepo":           {map[string]string{"packages/a/CHANGELOG.md": notes, "packages/b/CHANGELOG.md": notes}, ""},
		"AsciiDoc, and the fragments of tools": {map[string]string{
			"CHANGELOG.adoc": "= Changes\n\n== 1.0.0\n\n* First release\n", ".chloggen/hose.yaml": "note: A hose", "releasenotes/notes/a.yaml": "fixes: [A leak]",
			"pyproject.toml": "[tool.towncrier]\nname = 'a'\n\ndirectory = \"upcoming/\"\n", "upcoming/5.bugfix.rst": "A drip", "history/state.yaml": "a: 1",
		}, "CHANGELOG.adoc .chloggen/hose.yaml releasenotes/notes/a.yaml upcoming/5.bugfix.rst"},
		"a site's theme": {map[string]string{
			"website/content/release-notes.md": notes, "website/themes/plain/CHANGELOG.md": notes, "website/themes/plain/demo.yaml": rest,
			"docs/js/grid/LICENSE": "", "docs/js/grid/CHANGELOG.md": notes,
		}, "website/content/release-notes.md"},
		"schemas and a chart": {map[string]string{
			"api/openapi.yaml": rest, "spec/config.json": schema, "pkg/check/inner.schema.json": schema, "tsconfig.json": `{"$schema": "https://example.com/ts"}`,
			"chart/Chart.yaml": "name: pump", "chart/values.yaml": "a: 1", "chart/values.schema.json": schema,
			"chart/charts/db/Chart.yaml": "name: db", "chart/charts/db/values.yaml": "a: 1", "deploy/values.yaml": "a: 1",
			"README.md": "# Pump", "make/acme/Chart.yaml": "name: acme", "make/acme/values.yaml": "a: 1",
		}, "chart/values.schema.json chart/values.yaml spec/config.json api/openapi.yaml"},
		"OpenAPI 2 beside 3": {map[string]string{
			"spec/a.json": `{"swagger": "2.0", "info": {}, "paths": {"/a": {}, "/b": {}}}`, "spec/b.json": `{"openapi": "3.0.0", "info": {}, "paths": {"/a": {}, "/b": {}, "/c": {}}}`,
		}, "spec/b.json"},
		"a Go library": {map[string]string{
			"go.mod": "module example.com/a", "a.go": "package a", "a_test.go": "package a", "b/b.go": "package b", "internal/c/c.go": "package c",
			"examples/d/d.go": "package d", "plugin/go.mod": "module example.com/a/plugin", "plugin/p.go": "package plugin",
		}, "a.go b/b.go"},
		"a Go program":  {map[string]string{"go.mod": "module example.com/a", "version.go": "package a", "pkg/b/b.go": "package b", "cmd/a/main.go": "package main"}, ""},
		"awkward names": {map[string]string{"Release Notes.md": notes, "it's: #1/é.yaml": rest}, "Release Notes.md it's: #1/é.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			if r, got := find(t, testenv.Write(t, c.files)); got != c.want || r.Empty() != (c.want == "") {
				t.Errorf("\n got %s\nwant %s\n%s", got, c.want, r.YAML)
			}
		})
	}
}

func TestARepositoryWithTags(t *testing.T) {
	testenv.IsolateGit(t)
	repo := testenv.NewRepo(t)
	repo.Git("remote", "add", "origin", "https://bot:s3cr3t@github.com/example/widget-operator.git")
	repo.Commit(map[string]string{"README.md": "# Widget Operator\n", "CHANGELOG.md": notes, ".gitignore": "out/"}, "v0.1.0")
	repo.Commit(map[string]string{"crds/w.yaml": crdOf("example.com", "Widget"), "out/g.yaml": crdOf("example.com", "Gadget")}, "v0.2.0", "v0.2.1", "v0.3.0-rc.1", "api/v0.9.0")
	r, got := find(t, repo.Dir)
	if want := "CHANGELOG.md crds/w.yaml v0.2.0:crds/w.yaml=v0.2.0 v0.2.1:crds/w.yaml=v0.2.1"; got != want {
		t.Errorf("got %s\n%s", got, r.YAML)
	}
	if c := r.Config; c.Title != "Widget Operator" || c.Repo != "https://github.com/example/widget-operator" || !c.Changelogs[1].Commits || strings.Contains(r.YAML, "s3cr3t") {
		t.Error(r.YAML)
	}

	for minor := 3; minor < 30; minor++ {
		repo.Git("tag", fmt.Sprintf("v0.%d.0", minor))
	}
	if _, got = find(t, repo.Dir); strings.Count(got, "=") != maxVersions || !strings.HasSuffix(got, "=v0.29") {
		t.Errorf("with many tags: %s", got)
	}

	shallow := t.TempDir()
	repo.Git("clone", "--quiet", "--depth=1", "--no-tags", repo.URL(), shallow)
	var problems diag.List
	if r = Find(t.Context(), shallow, &problems); len(r.Config.API) != 1 || !strings.Contains(problems.String(), "note: tags may be missing") {
		t.Errorf("%s\n%s", r.YAML, &problems)
	}
}

func TestAPackageOfAMonorepo(t *testing.T) {
	testenv.IsolateGit(t)
	repo := testenv.NewRepo(t)
	repo.Commit(map[string]string{
		"packages/cli/CHANGELOG.md": notes, "packages/cli/crds/w.yaml": crdOf("example.com", "Widget"),
		"packages/cli/package.json": "{\n  \"name\": \"@example/cli\",\n  \"repository\": {\"type\": \"git\", \"url\": \"git+https://github.com/example/tools.git\"}\n}",
	}, "@example/cli@1.0.0", "@example/core@2.0.0")
	r, got := find(t, filepath.Join(repo.Dir, "packages", "cli"))
	if !strings.HasSuffix(got, "crds/w.yaml=v1.0.0") || r.Config.Title != "cli" || r.Config.Repo != "https://github.com/example/tools" {
		t.Errorf("%s\n%s", got, r.YAML)
	}
}

func TestTheFoldersNameChangesNothing(t *testing.T) {
	files := map[string]string{"CHANGELOG.md": notes}
	a, _ := find(t, testenv.Write(t, files))
	if b, _ := find(t, testenv.Write(t, files)); !reflect.DeepEqual(a, b) {
		t.Errorf("%+v\n%+v", a, b)
	}
}

func TestEveryDialectIsFound(t *testing.T) {
	dirs, _ := filepath.Glob(testenv.Corpus(t, "dialects", "*"))
	for _, dir := range dirs {
		if r, _ := find(t, dir); len(r.Config.Changelogs) != 1 {
			t.Errorf("%s:\n%s", dir, r.YAML)
		}
	}
}

func TestTheChangelogChoosesAmongTagPrefixes(t *testing.T) {
	testenv.IsolateGit(t)
	repo := testenv.NewRepo(t)
	repo.Commit(map[string]string{"notes/pump-1.0.0.md": "- First release (#1)\n"}, "chart-4.0.0", "chart-4.1.0", "pump-v1.0.0")
	if r, got := find(t, repo.Dir); got != "notes/pump-1.0.0.md" || !strings.Contains(r.YAML, "tags: pump-v{version}") {
		t.Errorf("%s\n%s", got, r.YAML)
	}
}
