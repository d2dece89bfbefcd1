package compat_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// load reads two versions of one file, which must give no problem, and returns the newer.
func load(t testing.TB, name, before, after string) *api.API {
	t.Helper()
	var files []*source.File
	for v, text := range map[string]string{"v1.0": before, "v1.1": after} {
		f := source.New(fstest.MapFS{name: {Data: []byte(text)}}, name)
		f.Version = version.MustParse(v)
		files = append(files, f)
	}
	var problems diag.List
	h := format.Load(files, &problems)
	if problems.String() != "" || len(h.Versions) != 2 {
		t.Fatalf("%s\n%s\n%s", before, after, problems.String())
	}
	return h.Versions[0]
}

// brief lists the changes that a client can see, each as "path what", after "!" if it breaks and "?" if it may.
func brief(a *api.API) string {
	var list []string
	for c := range a.AllChanges() {
		mark := ""
		if c.Unsure {
			mark = "?"
		} else if c.Breaking {
			mark = "!"
		}
		if !c.Rewrite {
			list = append(list, mark+strings.TrimSpace(c.Path+" "+string(c.What)))
		}
	}
	return strings.Join(list, "; ")
}

// table checks rows of a text before, a text after and the brief of their changes, each text put into a file by wrap.
func table(t *testing.T, name string, wrap func(string) string, rows [][3]string) {
	t.Helper()
	for _, row := range rows {
		if got := brief(load(t, name, wrap(row[0]), wrap(row[1]))); got != row[2] {
			t.Errorf("%s\n%s\n\tgot  %s\n\twant %s", row[0], row[1], got, row[2])
		}
	}
}

// document is OpenAPI with more lines of YAML, in which @T is a reference to a schema.
func document(lines ...string) string {
	return "openapi: 3.1.0\n" + strings.ReplaceAll(strings.Join(lines, "\n"), "@", "#/components/schemas/") + "\n"
}

func body(schema string) string { return "{content: {application/json: {schema: " + schema + "}}}" }

const (
	sends    = `paths: {/t: {post: {requestBody: {content: {application/json: {schema: {$ref: "@T"}}}}}}}`
	receives = `paths: {/t: {get: {responses: {200: {content: {application/json: {schema: {$ref: "@T"}}}}}}}}`
)

func crd(spec, version, properties string) string {
	return "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {group: a.io, " + spec +
		", versions: [{name: v1, " + version + ", schema: {openAPIV3Schema: {type: object, properties: {" + properties + "}}}}]}\n"
}

func kindWith(properties string) string {
	return crd("names: {kind: W, plural: ws}", "served: true", properties)
}
