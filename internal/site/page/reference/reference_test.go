package reference_test

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"almanac/internal/testenv"
)

const (
	order     = "/api/v1.6/shop.io/v1/order/"
	orderSpec = "/api/v1.6/shop.io/v1/orderspec/"
	line      = "/api/v1.6/shop.io/v1/line/"
	widget    = "/api/v1.6/parts.io/v2/widget/"
)

func TestFields(t *testing.T) {
	p := build(t, shopSite())
	p.says(t, orderSpec, ".sig", "lines []Line required; tree Node; note string; gift boolean added after v1.0, by v1.5; express boolean since v1.6")
	p.says(t, orderSpec, "#lines .limits li", "list type atomic")
	p.leads(t, orderSpec, "#lines .nested a", line)
	p.says(t, line, "#prices .sig code", "map[string]Quantity")
	p.leads(t, line, "#prices .sig code a", "/api/v1.6/shop.io/v1/quantity/")
	p.says(t, line, "#mode .values li", "yes; no")
	p.leads(t, "/api/v1.6/shop.io/v1/node/", "#children .nested a", "/api/v1.6/shop.io/v1/node/")
	p.says(t, order, `[id="api-~2dfields"] .text`, "Form: <zone>/<rack> or {{ .Name }} | <script>alert(1)</script>")
	if n := p.find(t, order, "#api--fields, main script").Length(); n != 1 {
		t.Errorf("a field's name or text became markup: %d matches", n)
	}
}

func TestOriginAndGate(t *testing.T) {
	p := build(t, shopSite())
	p.says(t, orderSpec, "#express .origin > span", "Added by #7; Feature gate ExpressLane Alpha, off by default")
	p.says(t, order, ".badges .badge", "Kind; Stable")
	p.leads(t, orderSpec, "#express .mentions > li > a", "/releases/v1.6.0/#pr-7")
}

func TestCRD(t *testing.T) {
	p := build(t, shopSite())
	p.says(t, widget, `[id="spec"] > .limits li`, "exactly one of a, b")
	p.says(t, widget, ".rules li", "too large self.size < 9")
	p.says(t, widget, `[id="spec.size"] .limits li`, "default 3; maximum 8")
	p.says(t, widget, `[id="spec.port"] .sig`, "spec.port int or string")
	p.says(t, widget, ".nested:not([open]) > summary", "Embedded pod template, 3 fields")
	p.says(t, widget, ".facts .keep", "v2 default; v1 deprecated")
	p.says(t, widget, "#api--columns td", "Size; integer; .spec.size")
	const old = "/api/v1.6/parts.io/v1/widget/"
	p.says(t, old, ".badges .badge", "Kind; Stable; Served; Storage; Deprecated")
	p.says(t, old, ".callout", "Move on. Use parts.io/v2 Widget; This definition has no schema, so its fields are not described or checked.")
}

func TestSkeletonUsesAndOperations(t *testing.T) {
	p := build(t, shopSite())
	want := "apiVersion: shop.io/v1\nkind: Order\nmetadata:\n  name: example\n  namespace: default\nspec:\n  lines: # required\n    - mode: \"yes\" # required\n" +
		"  tree: {}\n  note: \"\"\n  gift: false\n  express: false\nq: \"\"\napi--fields: \"\""
	if got := p.find(t, order, ".skeleton pre").Text(); got != want {
		t.Errorf("the skeleton is\n%s", got)
	}
	p.says(t, "/api/v1.6/shop.io/v1/quantity/", ".uses a", "Order; spec.lines.prices")
	p.says(t, "/api/v1.6/shop.io/v1/node/", ".uses a", "Order; spec.tree; spec.tree.children; GET /health")
	p.says(t, order, "#op--listOrders summary", "GET /apis/shop.io/v1/namespaces/{namespace}/orders list orders")
	p.says(t, "/api/v1.6/operations/upkeep/", ".responses .sig", "200 Node")
}

func TestHistory(t *testing.T) {
	p := build(t, shopSite())
	p.says(t, orderSpec, "#note .events a, #note del, #note ins", "after v1.0, by v1.5; short; long")
	p.leads(t, orderSpec, `#api--history .names a:contains("fax")`, "/api/v1.0/shop.io/v1/orderspec/#fax")
	p.says(t, "/api/v1.5/changes/", "section h2", "Breaking changes 1; Added 1; Descriptions 1")
	p.says(t, "/api/v1.5/changes/", ".callout", "The versions in between are not loaded. Each of these changes came after v1.0, by v1.5.")
	p.says(t, "/api/v1.6/changes/", "#api--breaking li", "No longer served; use shop.io/v1 OrderFor those who send it: a manifest of this version is refused.")
	p.says(t, "/api/", `.served tr:has(.purple) > *`, "Order; ; v1beta1 v1.0 to v1.5")
}

func TestVersions(t *testing.T) {
	p := build(t, shopSite())
	p.says(t, order, ".old", "")
	p.says(t, "/api/v1.5/shop.io/v1/order/", ".old", "This is v1.5, an old version of the API. Go to v1.6")
	p.says(t, "/api/v1.7-rc.1/shop.io/v1/order/", ".old", "This is v1.7-rc.1, a pre-release. Go to v1.6")
	p.says(t, "/api/v1.0/shop.io/v1beta1/order/", ".old", "This is v1.0, an old version of the API. shop.io/v1beta1 Order was removed in v1.6. Use shop.io/v1 Order")
	p.says(t, widget, ".picker li", "v1.7-rc.1; v1.6 latest; v1.5 not there; v1.0 not there")
	for url, want := range map[string]string{
		"": "/api/v1.6/", "changes/": "/api/v1.6/changes/", "shop.io/v1/order/": order,
		"shop.io/v1beta1/order/": "/api/v1.5/shop.io/v1beta1/order/", "operations/upkeep/": "/api/v1.6/operations/upkeep/",
	} {
		p.leads(t, "/api/latest/"+url, "main a", want)
	}
}

func TestLatestHoldsTheRealPages(t *testing.T) {
	p := build(t, map[string]string{
		"almanac.yaml": "api: [now.yaml, {path: old.yaml, version: v1}]\n",
		"now.yaml":     "swagger: '2.0'\ndefinitions: {Pet: {properties: {name: {type: string}}}}\n",
		"old.yaml":     "swagger: '2.0'\ndefinitions: {Pet: {type: object}, Cage: {}}\n",
	})
	p.says(t, "/api/latest/schemas/pet/", "#name b", "name")
	p.leads(t, "/api/latest/schemas/cage/", "main a", "/api/v1/schemas/cage/")
}

func restSite() map[string]string {
	const head = "openapi: 3.0.0\ninfo: {description: All about *pets*.}\n" +
		"components: {schemas: {Pet: {properties: {mother: {$ref: '#/components/schemas/Pet'}, name: {type: string, example: Rex}}}}}\n"
	const pet = "{content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}"
	return map[string]string{
		"almanac.yaml": "api: '{version}.yaml'\n",
		"v1.yaml":      head + "paths: {'/pets/{id}': {get: {}, put: {}}}\n",
		"v2.yaml": head + "paths: {'/pets/{name}': {get: {parameters: [{name: key, in: query, required: true}]}, " +
			"patch: {operationId: edit, summary: Edit a pet, requestBody: " + pet + ", responses: {200: " + pet + ", 404: " + pet + "}}}}\n",
	}
}

func TestREST(t *testing.T) {
	p := build(t, restSite())
	p.says(t, "/api/v2/changes/", "section h2, section h3 a, section li", "Breaking changes of operations 2; PUT /pets/{id}; RemovedFor those who send it: a request to it fails.; "+
		"GET /pets/{name}; key Added, and requiredFor those who send it: a request without it is refused.; "+
		"New and changed operations 1; PATCH /pets/{name}; AddedEdit a pet")
	p.says(t, "/api/v2/changes/", ".lead", "3 differences from v1, of which 2 may break what worked before.")
	p.says(t, "/api/", ".versions .red", "2 breaking")
	p.says(t, "/api/v2/", ".about em", "pets")
	p.says(t, "/api/v2/operations/other/", ".toc a", "/pets/{name} GET; Edit a pet PATCH")
	p.says(t, "/api/v2/operations/other/", "li:has(.nested) .sig b", "body; 200")
	p.says(t, "/api/v2/schemas/pet/", "#name .limits li", `example "Rex"`)
}

func TestOneVersionNeedsNoChoice(t *testing.T) {
	p := build(t, map[string]string{"almanac.yaml": "api: a.yaml\n", "a.yaml": "swagger: '2.0'\npaths: {/a: {get: {}}}\ndefinitions: {Pet: {}}\n"})
	p.says(t, "/api/", "h1, section h2, .entries a", "API reference; Operations; other; schemas; Pet")
	p.leads(t, "/api/", `.toc a:contains("schemas")`, "/api/latest/#pkg-schemas")
}

func TestASummaryIsTheFirstSentence(t *testing.T) {
	p := build(t, map[string]string{"almanac.yaml": "api: a.yaml\n", "a.yaml": "swagger: '2.0'\ndefinitions: {Pet: {description: 'A pet (e.g. a cat) after J. Doe. More.'}}\n"})
	p.says(t, "/api/", ".entries p", "A pet (e.g. a cat) after J. Doe.")
}

func sourceSite() map[string]string {
	return map[string]string{
		"almanac.yaml": "api: [go1*.txt, {path: a.proto, version: v1.1}]\n",
		"go1.txt":      "pkg text/cut, func Old(string) string\npkg text/cut, type Knife struct\n",
		"go1.1.txt": "pkg text/cut, func Old //deprecated #9\npkg text/cut, method (*Knife) Hone(...Knife) stone.Grit #8\n" +
			"pkg text/cut, type Knife struct, Knife *Knife\npkg text/cut, method (Knife) Pick(rand.Source)\npkg a/stone, type Grit int\n" +
			"pkg a/rand, type Source int\npkg a/rand/v2, type Source int\n",
		"a.proto": "syntax = \"proto3\";\npackage acme.v1;\nservice Till { rpc Pay(Bill) returns (stream Bill); }\n" +
			"message Bill { State state = 4; }\nenum State { OPEN = 0; }\n",
	}
}

func TestGoAndProtobuf(t *testing.T) {
	p := build(t, sourceSite())
	p.says(t, "/api/v1.1/text/cut/", ".sig", "Old func Deprecated in v1.1; Knife type; Knife.Knife *Knife since v1.1; Knife.Hone method since v1.1; Knife.Pick method since v1.1")
	p.says(t, "/api/v1.1/text/cut/", ".sig code a, pre a", "Knife; Knife; Knife; stone.Grit; Knife")
	p.leads(t, "/api/v1.1/text/cut/", `pre a:contains("Grit")`, "/api/v1.1/a/stone/#Grit")
	p.leads(t, "/api/v1.1/text/cut/", `[id="Knife.Hone"] .limits a`, "https://go.dev/issue/8")
	p.says(t, "/api/v1.1/changes/", "#api--deprecated li code", "Old")
	p.says(t, "/api/v1.1/acme.v1/till/", "#Pay pre, #Pay pre a", "rpc Pay(Bill) returns (stream Bill); Bill; Bill")
	p.says(t, "/api/v1.1/acme.v1/bill/", "#state li", "field number 4; OPEN = 0")
}

func TestLongListsAreSplit(t *testing.T) {
	version := func(text string) string {
		var b strings.Builder
		b.WriteString("swagger: '2.0'\ndefinitions:\n")
		for i := range 4000 {
			fmt.Fprintf(&b, "  package%d.SomeQuiteLongNameOfAType%d: {description: %s}\n", i%4, i, text)
		}
		return b.String()
	}
	p := build(t, map[string]string{"almanac.yaml": "api: '{version}.yaml'\n", "v1.yaml": version("one"), "v2.yaml": version("two")})
	changes := 0
	for url, html := range p {
		if len(html) > 300_000 {
			t.Errorf("%s has %d bytes", url, len(html))
		}
		if strings.HasPrefix(url, "/api/v2/changes/") {
			changes += p.find(t, url, ".changed li").Length()
		}
	}
	if types := p.find(t, "/api/v2/package3/", ".others a").Length(); changes != 4000 || types != 1000 {
		t.Errorf("%d changes and %d types are listed", changes, types)
	}
}

func TestCorpusPages(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the corpus")
	}
	for _, name := range []string{"kubernetes", "gateway-api"} {
		render(t, load(t, testenv.Corpus(t, name, "almanac.yaml")), func(url string, html []byte) {
			isSchema := strings.Contains(string(html), "id=api--fields")
			if len(html) > 300_000 && (!isSchema || name == "kubernetes") {
				t.Errorf("%s has %d bytes", url, len(html))
			}
			if strings.HasPrefix(url, "/api/v1.6.0/") || strings.HasPrefix(url, "/api/v1.36/") && strings.Contains(string(html), "id=api--yaml") {
				var manifest map[string]any
				text := pages{url: html}.find(t, url, ".skeleton pre").Text()
				if err := yaml.Unmarshal([]byte(text), &manifest); err != nil || isSchema && manifest["kind"] == nil {
					t.Errorf("the skeleton of %s is no manifest: %v\n%s", url, err, text)
				}
			}
		})
	}
}
