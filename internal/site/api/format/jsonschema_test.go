package format_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/api"
)

func TestSingleSchemas(t *testing.T) {
	for name, text := range (files{
		"draft 4": `{"$schema": "http://json-schema.org/draft-04/schema#", "id": "https://example.com/pump.json", "required": ["rate"],
			"properties": {"rate": {"type": "number", "minimum": 0, "exclusiveMinimum": true}, "hose": {"$ref": "#hose"}, "spare": {"$ref": "#"}},
			"definitions": {"Hose": {"id": "#hose", "type": "string"}}}`,
		"2020-12": `{"$schema": "https://json-schema.org/draft/2020-12/schema", "$id": "https://example.com/pump", "required": ["rate"],
			"properties": {"rate": {"type": "number", "exclusiveMinimum": 0}, "hose": {"$ref": "/parts/hose"}, "spare": {"$ref": "https://example.com/pump"}},
			"$defs": {"Hose": {"$id": "parts/hose", "type": "string"}}}`,
		"an anchor": `{"type": "object", "required": ["rate"],
			"properties": {"rate": {"type": "number", "exclusiveMinimum": 0}, "hose": {"$ref": "#h"}, "spare": {"$ref": "#"}},
			"$defs": {"Hose": {"$anchor": "h", "type": "string"}}}`,
		"YAML as saved on Windows": "\ufefftype: object\r\nrequired: [rate]\r\nproperties:\r\n  rate: {type: number, exclusiveMinimum: 0}\r\n" +
			"  hose: {$ref: '#/$defs/Hose'}\r\n  spare: {$ref: '#'}\r\n$defs:\r\n  Hose: {type: string}\r\n",
	}) {
		t.Run(name, func(t *testing.T) {
			a := clean(t, files{"v1.2/pump-v1.2.schema.json": text}).Versions[0]
			expect(t, keys(a), "schemas/Hose", "schemas/pump")
			expect(t, shown(a.Type("schemas/pump")), "rate number required [{exclusiveMinimum 0}]", "hose Hose @schemas/Hose", "spare pump @schemas/pump")
		})
	}
}

func TestSchemasReferToEachOtherByIdentifier(t *testing.T) {
	a := clean(t, files{
		"a.json": `{"$id": "urn:example:a", "properties": {"b": {"$ref": "https://example.com/other#/$defs/Part"}}}`,
		"b.json": `{"$id": "https://example.com/other", "$defs": {"Part": {"type": "string", "description": "<b>&"}}}`,
	}).Versions[0]
	expect(t, keys(a), "schemas/Part", "schemas/a")
	expect(t, shown(a.Type("schemas/a")), "b Part @schemas/Part")
}

func TestFilesWithOneIdentifierKeepTheirOwnParts(t *testing.T) {
	const text = `{"$id": "https://example.com/root.json", "properties": {"a": {"type": "TYPE"}, "b": {"$ref": "#/properties/a"}}}`
	a := clean(t, files{"x.json": strings.Replace(text, "TYPE", "string", 1), "y.json": strings.Replace(text, "TYPE", "number", 1)}).Latest()
	expect(t, shown(a.Type("schemas/y")), "a number", "b number")
}

func TestADynamicReferenceIsALink(t *testing.T) {
	a := clean(t, files{"tree.json": `{"type": "object", "$dynamicAnchor": "node", "properties": {"a": {"$dynamicRef": "#node"}, "b": {"$recursiveRef": "#"}}}`}).Latest()
	expect(t, shown(a.Type("schemas/tree")), "a tree @schemas/tree", "b tree @schemas/tree")
}

func TestWhatIsNoSchema(t *testing.T) {
	a := clean(t, files{
		"api.yaml":      spec(`T: {properties: {x: {$ref: "part.yaml"}}}`),
		"part.yaml":     "type: object\nproperties: {y: {type: string}}\n",
		"unused.yaml":   "type: object\nproperties: {y: {type: string}}\n",
		"renovate.json": `{"$schema": "https://example.com/schema.json", "definitions": {"a": {"type": "b"}}}`,
		"point.json":    `{"type": "Feature", "properties": {"name": "a"}}`,
	}).Versions[0]
	expect(t, append(keys(a), a.Formats...), "schemas/T", "schemas/part", "openapi")
}

func TestAChangeOfFormatIsNoChange(t *testing.T) {
	const definitions = `"definitions": {"io.k8s.apimachinery.pkg.api.resource.Quantity": %s, "io.k8s.api.core.v1.Tank": {"type": "object",
		"x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Tank"}], "properties": {"kind": {"type": "string"%s}}}}`
	bundle := "{" + fmt.Sprintf(definitions, `{"oneOf": [{"type": "string"}, {"type": "number"}]}`, `, "enum": ["Tank"]`) + "}"
	swagger := `{"swagger": "2.0", "paths": {"/version": {"get": {"operationId": "version"}}}, ` + fmt.Sprintf(definitions, `{"type": "string", "description": "An amount."}`, "") + "}"
	h := clean(t, files{"v1.0/a.json": swagger, "v1.1/a.json": bundle, "v1.2/a.json": swagger})
	for _, a := range h.Versions {
		if expect(t, changes(a)); len(a.OperationChanges) > 0 || !a.Type("core/v1/Tank").Served() {
			t.Errorf("%s: %v", a.Version, a.OperationChanges)
		}
	}
}

func TestHelmValues(t *testing.T) {
	const values = `## @param image.tag [string] Which <b>build</b> to run

# Not this.
# -- (int) How many
# run at once.
replicas: 1
image:
  name: pump # Where it is.
  tag:
limits: {}
  # cpu: 1
# @schema type: array
hosts: [a]
`
	want := []string{"replicas number =1 // How many\nrun at once.", "image object", `image.name string ="pump" // Where it is.`,
		"image.tag any // Which <b>build</b> to run", "limits object ={}", `hosts []any =["a"]`}
	for _, saved := range []string{values, "\ufeff" + strings.ReplaceAll(values, "\n", " \r\n")} {
		expect(t, shown(clean(t, files{"Chart.yaml": "name: pump\n", "values.yaml": saved}).Versions[0].Type("pump/values")), want...)
	}
	want[0] = "replicas integer required =1 // How many\nrun at once."
	a := clean(t, files{"a/Chart.yaml": "name: pump\n", "a/values.yaml": values, "b/values.yaml": values,
		"a/values.schema.json": `{"$ref": "#/$defs/all", "$defs": {"all": {"required": ["replicas"], "properties": {"replicas": {"$ref": "#/$defs/count"}}}, "count": {"type": "integer"}}}`}).Versions[0]
	expect(t, keys(a), "pump/values")
	expect(t, shown(a.Types[0]), want...)
}

func TestScheduledRemovals(t *testing.T) {
	kind := func(name, markers string) string {
		return strings.ReplaceAll(markers, "+", "\n// +k8s:prerelease-lifecycle-gen:") + "\ntype " + name +
			" struct {\nmetav1.TypeMeta `json:\",inline\"`\nmetav1.ObjectMeta `json:\"metadata\"`\n}\n"
	}
	h := clean(t, files{
		"v1.30/crd.yaml": definition("a.io", "Stated", "{name: v1beta1}"),
		"v1.31/crd.yaml": definition("a.io", "Stated", "{name: v1beta1}"),
		"v1.30/types.go": "// +groupName=a.io\npackage v1beta1\n" + kind("Implied", "+introduced=1.26") + kind("Unplanned", "") +
			kind("Stated", "+introduced=1.20+deprecated=1.31+removed=1.40+replacement=a.io,v1,Stated"),
	})
	var got []string
	for _, name := range []string{"Implied", "Stated", "Unplanned"} {
		if k := h.Type("a.io/v1beta1/" + name).Schedule(); k != nil {
			got = append(got, fmt.Sprint([]any{name, k.DeprecatedIn, k.RemovedIn, k.Replacement}))
		}
	}
	expect(t, got, "[Implied v1.29 v1.32 ]", "[Stated v1.31 v1.40 a.io/v1]")
}

func TestSchemasOfKubernetesJoinItsOpenAPI(t *testing.T) {
	a := in(t, corpus(t, "kubernetes/{schemas/v1.27,openapi/v1.28}/*.json"), "v1.28")
	for _, c := range a.Changes {
		if name := c.Type.Name; name == "Quantity" || name == "IntOrString" || c.Field != nil && c.Field.Name == "kind" && c.What == api.ChangedEnum {
			t.Errorf("%s: %s from %q to %q", c.Type.Key(), c.What, c.From, c.To)
		}
	}
	if a.Gap || !a.Previous.Type("batch/v1/CronJob").Served() {
		t.Error("v1.27 lacks its kinds")
	}
}

func FuzzSchemaAndValues(f *testing.F) {
	f.Add(`{"$id": "a", "properties": {"a": {"$ref": "a#/properties/a"}}, "$defs": {"b": {"$id": "%", "$anchor": "c"}}}`, "# -- a\nb: &c {d: [1]}\ne: *c\n")
	f.Add("$defs: {a: true, b: {type: string}}", "? [a]\n: b\n<<: {c: d}\n")
	f.Fuzz(func(t *testing.T, schema, values string) {
		h, problems := read(files{"Chart.yaml": "name: a\n", "values.schema.json": schema, "values.yaml": values})
		if len(h.Versions) == 0 && problems == "" {
			t.Error("nothing was read, and nothing said")
		}
	})
}
