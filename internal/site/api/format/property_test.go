package format_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/diag"
)

const randomTypes = 4

func randomSchema(r *rand.Rand, depth int) string {
	inner := func() string { return randomSchema(r, depth+1) }
	leaves := []string{
		"{type: string, enum: [a, b], default: a}", "{type: integer, minimum: 1}", "{description: 'Deprecated: no'}",
		fmt.Sprintf(`{$ref: "@T%d"}`, r.IntN(randomTypes)), "{x-kubernetes-validations: [{rule: r}]}",
	}
	switch n := r.IntN(len(leaves) + 5); {
	case n < len(leaves) || depth > 3:
		return leaves[n%len(leaves)]
	case n == len(leaves):
		return "{" + []string{"items", "additionalProperties"}[r.IntN(2)] + ": " + inner() + "}"
	case n == len(leaves)+1:
		return "{" + []string{"allOf", "oneOf", "anyOf"}[r.IntN(3)] + ": [" + inner() + ", " + inner() + "]}"
	}
	names := []string{"a", "b", "a.b", "c"}
	r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return fmt.Sprintf("{required: [a], properties: {%s: %s, %s: %s}}", names[0], inner(), names[1], inner())
}

func randomAPI(r *rand.Rand) string {
	var schemas []string
	for i := range randomTypes {
		schemas = append(schemas, fmt.Sprintf("T%d: %s", i, randomSchema(r, 0)))
	}
	return spec(schemas...)
}

func TestAnAPIDoesNotDifferFromItself(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text := randomAPI(r)
		if got := changes(clean(t, files{"v1.0/a.yaml": text, "v1.1/a.yaml": text}).Versions[0]); len(got) > 0 {
			t.Fatalf("%s\ndiffers from itself: %q", text, got)
		}
	}
}

func TestTheOrderOfSourcesChangesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	dump := func(h *api.History) (lines []string) {
		for _, a := range h.Versions {
			lines = slices.Concat(lines, keys(a), changes(a))
			for _, ty := range a.Types {
				lines = append(lines, shown(ty)...)
			}
		}
		return lines
	}
	for range 50 {
		list := sources(files{"v1.0/a.yaml": randomAPI(r), "v1.0/b.yaml": randomAPI(r), "v1.1/a.yaml": randomAPI(r), "c.yaml": randomAPI(r)})
		want := dump(format.Load(list, new(diag.List)))
		r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		expect(t, dump(format.Load(list, new(diag.List))), want...)
	}
}

// fuzz checks that any text gives a sound model, which does not differ from itself.
func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		h, problems := read(files{"v1.0/" + name: text, "v1.1/" + name: text, "v1.2/" + name: seeds[0]})
		for _, a := range h.Versions {
			if a.Version.String() == "v1.1" && len(a.Changes)+len(a.OperationChanges) > 0 && !strings.Contains(text, "v1.") {
				t.Fatalf("differs from itself: %q\n%s", changes(a), problems)
			}
			for _, ty := range a.Types {
				for field := range ty.AllFields() {
					if ref := field.Schema.Leaf().Ref; ty.Field(field.Path) != field || show(field) == "" || ref != "" && a.Type(ref) == nil {
						t.Fatalf("%s of %s is not sound", field.Path, ty.Key())
					}
				}
			}
		}
	})
}

func FuzzOpenAPI(f *testing.F) {
	r := rand.New(rand.NewPCG(5, 6))
	const rest = `{"openapi": "3.2.0", "servers": [{"url": "{a}/b", "variables": {"a": {"default": "c"}}}], "security": [{"k": ["s"]}], "paths": {"/a/{b}": {"query": {
		"callbacks": {"c": {"$ref": "#/components/callbacks/c"}}, "responses": {"200": {"headers": {"h": {}}, "content": {"a/*": {"itemSchema": {"if": {"not": false},
		"then": {"prefixItems": [{}], "patternProperties": {"a": true}, "dependencies": {"a": ["b"]}}}}}}}}}},
		"components": {"callbacks": {"c": {"u": {"post": {"callbacks": {"c": {"$ref": "#/components/callbacks/c"}}}}}}}}`
	fuzz(f, "a.json", randomAPI(r), randomAPI(r), rest, `{"swagger": "2.0", "paths": {"/a/{name}/b": {"get": {"parameters": [{"name": "a", "in": "query"}],
		"responses": {"200": {"schema": {"$ref": "#/definitions/a.B"}}}}}}, "definitions": {"a.C": {"$ref": "#/definitions/a.B", "description": "Deprecated."},
		"a.B": {"properties": {"x": {"$ref": "#/definitions/a.C", "default": {"a": "\n"}}}, "x-kubernetes-group-version-kind": [{"version": "v1"}]}}}`)
}

func FuzzCRD(f *testing.F) {
	text := definition("a.io", "W", v1("x: {type: array, items: {properties: {y: {enum: [1], maximum: 2}}}}"))
	fuzz(f, "a.yaml", text, "{{- if .On }}\n"+text+"---\n"+text)
}
