package reference_test

import (
	"strings"
	"testing"
)

func TestAChangeNamesTheKindsThatItReaches(t *testing.T) {
	file := func(more string) string {
		return strings.NewReplacer("MORE", more, "@", "#/components/schemas/io.shop.v1.").Replace(shop)
	}
	p := build(t, map[string]string{"almanac.yaml": "api: '{version}.yaml'\n", "v1.yaml": file(""), "v2.yaml": file("gift: {type: boolean}")})
	p.says(t, "/api/v2/changes/", ".changed header > small", "In Order")
}

func TestAChangedOperationOfAKindLeadsToTheKindsPage(t *testing.T) {
	file := strings.NewReplacer("MORE", "", "@", "#/components/schemas/io.shop.v1.").Replace(shop)
	p := build(t, map[string]string{"almanac.yaml": "api: '{version}.yaml'\n", "v1.yaml": file, "v2.yaml": strings.Replace(file, "list orders", "list all orders", 1)})
	p.leads(t, "/api/v2/changes/", ".changed header a", "/api/v2/shop.io/v1/order/#op--listOrders")
}

func TestTheWordsForKindsEnumsAndRules(t *testing.T) {
	crd := func(kind string, versions ...string) string {
		return "---\nkind: CustomResourceDefinition\nspec: {group: a.io, names: {kind: " + kind + "}, versions: [" + strings.Join(versions, ", ") + "]}\n"
	}
	v1 := func(spec string) string {
		return "{name: v1, schema: {openAPIV3Schema: {properties: {spec: {type: string, " + spec + "}}}}}"
	}
	p := build(t, map[string]string{
		"almanac.yaml": "api: '{version}.yaml'\n",
		"v1.yaml":      crd("Pump", v1("enum: [a]"), "{name: v1alpha1, served: false}") + crd("Valve", v1("")),
		"v2.yaml": crd("Pump", v1(""), "{name: v2}", "{name: v3, served: false}") + crd("Tap", "{name: v1}") +
			crd("Valve", v1("x-kubernetes-validations: [{rule: self != 'x', message: <b>No x</b>}]")),
	})
	const url = "/api/v2/changes/"
	p.says(t, url, "#api--added li", "New kind; New version of this kind; Defined, but not served")
	p.says(t, url, "#api--changed li", "spec No longer limited to a list of valuesIt allowed only a, and these are still valid.Harmless: it is only sent, and what was valid still is.")
	p.says(t, url, "#api--changed del, #api--removed", "")
	p.says(t, url, "#api--unserved h3 a", "Pump")
	p.says(t, url, "#api--may-break .diff:last-child", "For those who send it: what was valid may fail the rule “<b>No x</b>”.")
}

func TestAllPartsOfAnOperationAreShown(t *testing.T) {
	p := build(t, map[string]string{"almanac.yaml": "api: a.yaml\n", "a.yaml": `openapi: 3.2.0
servers: [{url: "https://example.com/<v1>"}]
security: [{key: []}, {}]
components: {securitySchemes: {key: {type: apiKey, in: query, name: <k>}}}
paths:
  /photos:
    query:
      requestBody: {content: {application/json: {schema: {properties: {url: {}}}}, multipart/form-data: {schema: {properties: {upload: {}}}}}}
      callbacks: {done: {"{$url}": {post: {summary: Tells the caller}}}}
      responses: {200: {headers: {X-Quota: {schema: {type: integer}}}, content: {application/jsonl: {itemSchema: {type: string}}}}}
`})
	const url = "/api/latest/operations/other/"
	p.says(t, url, ".operations .label + p", "https://example.com/<v1>; API key in the query <k>, or none")
	p.says(t, url, ".operations .sig small", "as application/json; as multipart/form-data; each item of application/jsonl; in header")
	p.says(t, url, ".operations details details > summary > small", "done: Tells the caller")
}
