package format_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestDocumentsAmongOtherManifests(t *testing.T) {
	a := clean(t, files{
		"all.yaml": definition("a.io", "One", v1(`x: {type: string, description: "left --- right"}`)) + "---\nkind: Namespace\n---\n" +
			definition("a.io", "Two", v1(`x: {type: string, description: "{{ .Name }} <zone>/<rack> | b"}`)),
		"list.json":          `{"kind": "List", "items": [{"kind": "CustomResourceDefinition", "spec": {"group": "a.io", "names": {"kind": "Three"}, "version": "v1"}}]}`,
		"copy.yaml":          definition("a.io", "One", v1(`x: {type: string, description: "left --- right"}`)),
		"kustomization.yaml": "resources: [all.yaml]\n",
		"patch.yaml":         "kind: CustomResourceDefinition\nspec: {conversion: {strategy: Webhook}}\n",
		"deployment.yaml":    "{{- if .Values.on }}\nkind: Deployment\n{{- end }}\n",
		"README.md":          "# About\n\nEach CustomResourceDefinition: is: here.\n",
	}).Versions[0]
	expect(t, keys(a), "a.io/v1/One", "a.io/v1/Three", "a.io/v1/Two")
	expect(t, shown(a.Types[0]), "x string // left --- right")
	expect(t, shown(a.Types[2]), "x string // {{ .Name }} <zone>/<rack> | b")
	if a.Version.String() != "latest" || a.Types[0].ID != "a.io/v1/One" {
		t.Errorf("%s in %s", a.Types[0].ID, a.Version)
	}
}

func TestVersionsOfAKind(t *testing.T) {
	h := clean(t, files{"crd.yaml": definition("a.io", "Widget",
		"{name: v1, served: true, storage: true, deprecated: true, deprecationWarning: use v2}",
		"{name: v2, served: true, storage: false, additionalPrinterColumns: [{name: Age, type: date, jsonPath: .age}]}",
		"{name: v3, served: false, storage: false}")})
	var got []string
	for _, ty := range h.Siblings(h.Versions[0].Types[0]) {
		got = append(got, fmt.Sprint(ty.GroupVer, " ", ty.Served(), ty.Kind.Storage, ty.Deprecated, ty.Kind.Columns, ty.Kind.DeprecationWarning))
	}
	expect(t, got, "v2 true false false [{Age date .age }]", "v1 true true true []use v2", "v3 false false false []")
}

func TestV1beta1SharesItsSchema(t *testing.T) {
	a := clean(t, files{"crd.yaml": `apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
  group: a.io
  scope: Cluster
  names: {kind: Widget, plural: widgets, shortNames: [w]}
  additionalPrinterColumns: [{name: Size, JSONPath: .size}]
  versions: [{name: v1, served: true}, {name: v2, served: true}]
  validation: {openAPIV3Schema: {properties: {size: {type: integer}}, required: [size]}}
`}).Versions[0]
	expect(t, keys(a), "a.io/v1/Widget", "a.io/v2/Widget")
	for _, ty := range a.Types {
		expect(t, shown(ty), "size integer required")
		if k := ty.Kind; k.Scope != "Cluster" || k.ShortNames[0] != "w" || k.Columns[0].Path != ".size" || ty.Fields[0].Owner != ty {
			t.Errorf("%s: %+v", ty.ID, k)
		}
	}
}

func TestBadInput(t *testing.T) {
	good, widget := definition("a.io", "Good", v1("")), definition("a.io", "Widget", v1(""))
	ref := func(target string) string { return spec(`T: {properties: {x: {$ref: "` + target + `"}}}`) }
	chain := func(n int, link string) string {
		var schemas []string
		for i := range n {
			schemas = append(schemas, fmt.Sprintf("S%d: %s", i, strings.ReplaceAll(link, "NEXT", fmt.Sprint("@S", i+1))))
		}
		return spec(append(schemas, fmt.Sprintf("S%d: {properties: {z: {}}}", n))...)
	}
	for _, c := range []struct{ name, text, want string }{
		{"helm.yaml", "# CRD\n{{- if .Values.crds }}\n" + widget + "{{- end }}\n", "helm.yaml:2: warning: this is a Helm template, not plain YAML, so it is left out; render it with `helm template`"},
		{"helm.yaml", widget + "metadata:\n  name: {{ .Values.name }}\n", "helm.yaml:9: warning: this is a Helm template"},
		{"helm.yaml", definition(`"{{ .Values.group }}"`, "Widget", v1("")), "helm.yaml:3: warning: this is a Helm template"},
		{"helm.yaml", definition("{{ .Values.group }}", "Widget", v1("")), "helm.yaml:4: warning: this is a Helm template"},
		{"api.yaml", ref("@Gone"), `api.yaml:4: warning: $ref "#/components/schemas/Gone" points at nothing`},
		{"api.yaml", ref("gone.yaml#/T"), `api.yaml:4: warning: $ref "gone.yaml#/T" names a file that is not there`},
		{"api.yaml", ref("https://example.com/t.json"), "is a URL, which is never fetched"},
		{"api.yaml", ref("../t.yaml"), "leaves the source's folder"},
		{"api.yaml", ref("/t.yaml"), "leaves the source's folder"},
		{"api.yaml", spec("T:", "  items:", "    $ref: #/components/schemas/T"), "api.yaml:6: warning: this $ref is empty"},
		{"api.yaml", "openapi: 3.0.0\npaths: {/a: {$ref: '#/paths/~1a'}}", "api.yaml:2: warning: this $ref leads through more than 32 others, or in a circle"},
		{"api.yaml", chain(40, `{allOf: [{$ref: "NEXT"}, {properties: {a: {}}}]}`), "warning: references nest more than 32 deep"},
		{"api.yaml", chain(25, `{allOf: [{$ref: "NEXT"}, {$ref: "NEXT"}]}`), ": references copy more than 200000 schemas"},
		{"api.yaml", spec("S: {description: "+strings.Repeat("x", 1<<20)+"}", "T: {allOf: ["+strings.Repeat(`{$ref: "@S"}, `, 40)+"]}"), "api.yaml:5: references copy more than 200000 schemas or 32 MB"},
		{"api.json", "{\n\"definitions\": {\n\"T\": {\"type\": \"obj", "api.json:3: the JSON ends too early"},
		{"api.json", "{\n\"swagger\": \"2.0\",\n\"a\": ]}", "api.json:3: this is not valid JSON"},
		{"api.json", strings.Repeat(`{"a":`, 600) + "1" + strings.Repeat("}", 600), "api.json:1: the JSON nests more than 500 levels"},
		{"api.json", "// Exported.\n{\n\"swagger\": \"2.0\"}", "api.json:1: this is not valid JSON: invalid character '/'"},
		{"v1.2/api.json", "", "v1.2/api.json: warning: no API was found in this or any other file of v1.2, so that version is left out"},
		{"v1.2/api.json", "404: Not Found", "so that version is left out"},
		{"crd.yaml", widget[:len(widget)-20], "crd.yaml:7: not valid YAML"},
		{"crd.yaml", strings.Split(widget, "  versions")[0], "crd.yaml:1: this CustomResourceDefinition has no spec.versions"},
		{"other.yaml", definition("a.io", "Good", v1("x: {}")), "other.yaml:7: warning: a.io/v1/Good is also defined, with other fields, at good.yaml:7"},
	} {
		h, problems := read(files{"good.yaml": good, c.name: c.text})
		if !strings.Contains(problems, c.want) || h.Type("a.io/v1/Good") == nil || h.Type("a.io/v1/Widget") != nil {
			t.Errorf("%.200s\ngives %v and\n%swant %s", c.text, keys(h.Versions[0]), problems, c.want)
		}
	}
}

func TestTemplateBesideAPlainDocument(t *testing.T) {
	h, problems := read(files{"all.yaml": definition("a.io", "Bad", v1("")) + "{{- end }}\n---\n" + definition("a.io", "Good", v1(""))})
	expect(t, keys(h.Versions[0]), "a.io/v1/Good")
	if !strings.HasPrefix(problems, "all.yaml:8: warning") || h.Versions[0].Types[0].Pos.Line != 16 {
		t.Errorf("Good is at %s; problems: %s", h.Versions[0].Types[0].Pos, problems)
	}
}

func TestNothingFound(t *testing.T) {
	if h, problems := read(files{"a.yaml": "kind: Service\n"}); len(h.Versions) != 0 || !strings.Contains(problems, "a.yaml: warning: no API was found") {
		t.Errorf("problems: %s", problems)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range (files{
		"api.yml":  spec("T:", "  properties:", "    x:", "      type: string", "      description: |", "        café", "        two"),
		"api.json": "{\"swagger\": \"2.0\",\n \"definitions\": {\"T\": {\"properties\": {\"x\": {\"type\": \"string\", \"description\": \"café\\ntwo\"}}}}}\n",
	}) {
		utf16 := "\xff\xfe"
		for _, r := range text {
			utf16 += string([]byte{byte(r), 0})
		}
		for _, saved := range []string{
			text, strings.ReplaceAll(text, "\n", "\r\n"), "\ufeff" + text, utf16,
			strings.TrimSuffix(text, "\n"), strings.ReplaceAll(text, "\n ", "\n\u00a0"),
		} {
			expect(t, shown(clean(t, files{name: saved}).Versions[0].Type("schemas/T")), "x string // café\ntwo")
		}
	}
}
