package format_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

type files = map[string]string

// sources lists files by name. One in a folder such as v1.0 has that version,
// and one whose name starts with "_" is there, but not listed.
func sources(texts files) (list []*source.File) {
	root := fstest.MapFS{}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		root[name] = &fstest.MapFile{Data: []byte(texts[name])}
		if !strings.HasPrefix(path.Base(name), "_") {
			f := source.New(root, name)
			f.Version, _ = version.Parse(path.Dir(name))
			list = append(list, f)
		}
	}
	return list
}

func read(texts files) (*api.History, string) {
	var problems diag.List
	h := format.Load(sources(texts), &problems)
	return h, problems.String()
}

// clean reads files that must give no problem.
func clean(t *testing.T, texts files) *api.History {
	t.Helper()
	h, problems := read(texts)
	if problems != "" {
		t.Fatalf("problems:\n%s", problems)
	}
	return h
}

// spec returns an OpenAPI 3 document with schemas, each given as a line of YAML.
func spec(schemas ...string) string {
	return "openapi: 3.1.0\ncomponents:\n  schemas:\n    " + strings.ReplaceAll(strings.Join(schemas, "\n    "), "@", "#/components/schemas/") + "\n"
}

// definition returns a CRD with versions, each given in YAML's flow style.
func definition(group, kind string, versions ...string) string {
	return fmt.Sprintf("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: %s\n  names: {kind: %s}\n  versions:\n  - %s\n",
		group, kind, strings.Join(versions, "\n  - "))
}

func v1(properties string) string {
	return "{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {" + properties + "}}}}"
}

// show spells all that the model has of a field.
func show(f *api.Field) string {
	s := f.Path + " " + f.Schema.String()
	add := func(has bool, text string) {
		if has {
			s += " " + text
		}
	}
	add(f.Schema.Leaf().Ref != "", "@"+f.Schema.Leaf().Ref)
	add(f.Required, "required")
	add(f.Deprecated, "deprecated")
	add(f.Schema.Default != "", "="+f.Schema.Default)
	var values []string
	for _, v := range f.Enum() {
		values = append(values, "{"+v.Value+" "+v.Description+"}")
	}
	add(len(values) > 0, fmt.Sprint(values))
	add(len(f.Schema.AllFacts()) > 0, fmt.Sprint(f.Schema.AllFacts()))
	add(len(f.Schema.AllRules()) > 0, fmt.Sprint(f.Schema.AllRules()))
	add(len(f.Gates) > 0, fmt.Sprint(f.Gates))
	add(f.Description != "", "// "+f.Description)
	return s
}

func shown(ty *api.Type) (lines []string) {
	if ty == nil {
		return []string{"no such type"}
	}
	for f := range ty.AllFields() {
		lines = append(lines, show(f))
	}
	return lines
}

func keys(a *api.API) (all []string) {
	for _, ty := range a.Types {
		all = append(all, ty.Key())
	}
	return all
}

func changes(a *api.API) (lines []string) {
	for _, c := range a.Changes {
		line := c.Type.Key()
		if c.Breaking {
			line = "BREAKING " + line
		}
		if c.Field != nil {
			line += " " + c.Field.Path
		}
		if line += " " + string(c.What); c.From+c.To != "" {
			line += " " + c.From + " -> " + c.To
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}
