package reference_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

// crateSite has a kind in v1.0 and in v1.2 to v1.9, whose operations never change.
func crateSite() map[string]string {
	const crates = `swagger: '2.0'
parameters: {limit: {name: limit, in: query, type: integer, description: "LONG"}}
paths:
  /apis/a/v1/crates:
    get: {operationId: "crates:list", KIND, parameters: [{$ref: '#/parameters/limit'}], responses: {200: {description: OK, schema: {$ref: '@Crate'}}}}
    delete: {operationId: drop, KIND, parameters: [{$ref: '#/parameters/limit'}]}
definitions:
  a.v1.Crate:
    x-kubernetes-group-version-kind: [{group: a, version: v1, kind: Crate}]
    properties: {apiVersion: {type: string}, kind: {type: string}, metadata: {$ref: '@Size'}, status: {type: string}, spec: {$ref: '@CrateSpec'}}
  a.v1.Size: {properties: {width: {type: integer}, DEPTH}}
  a.v1.CrateSpec:
    properties: {boxes: {type: array, items: {$ref: '@Size'}}, note: {description: "NOTE"}, LID}
`
	files := map[string]string{"almanac.yaml": "api: 'v{version}.yaml'\n"}
	for _, i := range []int{0, 2, 3, 4, 5, 6, 7, 8, 9} {
		from := func(first int, text string) string { return map[bool]string{true: text}[i >= first] }
		files[fmt.Sprintf("v1.%d.yaml", i)] = strings.NewReplacer("@", "#/definitions/a.v1.", "KIND", "x-kubernetes-group-version-kind: {group: a, version: v1, kind: Crate}",
			"LONG", strings.Repeat("At most so many. ", 15), "NOTE", "A note."+from(5, " Be brief.")+strings.Repeat(" More.", 400),
			"DEPTH", from(3, "depth: {type: integer}, ")+from(8, "height: {type: integer}"), "LID", from(6, "lid: {$ref: '#/definitions/a.v1.Size'}")).Replace(crates)
	}
	files["v1.0.yaml"] += "  a.v1beta1.Crate:\n    x-kubernetes-group-version-kind: [{group: a, version: v1beta1, kind: Crate}]\n"
	return files
}

const crate, oldCrate = "/api/v1.9/a/v1/crate/", "/api/v1.4/a/v1/crate/"

func TestOldVersionsLinkToWhatIsTheSame(t *testing.T) {
	p := build(t, crateSite())
	p.says(t, oldCrate, ".picker li", "v1.9 latest; v1.5; v1.4; v1.3")
	p.leads(t, oldCrate, ".picker .elsewhere a", crate)
	p.leads(t, oldCrate, "#op--drop a", crate+"#op--drop")
	p.leads(t, oldCrate, "#parameter--limit a", crate+"#parameter--limit")
	p.leads(t, "/api/v1.4/a/v1/cratespec/", "#note .story a", "/api/v1.9/a/v1/cratespec/#note")
	p.leads(t, "/api/v1.4/a/v1/cratespec/", "#api--history a", "/api/v1.9/a/v1/cratespec/#api--history")
	p.says(t, "/api/v1.9/a/v1/cratespec/", "#note .events ins, .elsewhere", "Be brief.")
	p.says(t, crate, ".responses .sig, .elsewhere", "200 Crate")
}

func TestPagesSayWhereVersionsEnd(t *testing.T) {
	files := crateSite()
	files["almanac.yaml"] += "changelogs: log.md\n"
	files["log.md"] = "## v1.11.0-rc.1\n\n- C\n\n## v1.10.0\n\n- B\n\n## v1.9.0\n\n- A\n"
	p := build(t, files)
	const beyond = "The API is loaded up to v1.9, but releases go on to v1.10."
	for _, url := range []string{"/api/", "/api/v1.4/", "/api/v1.9/a/v1/size/"} {
		p.says(t, url, ".reach", "History is known from v1.0 to v1.9, but not between v1.0 and v1.2. "+beyond)
	}
	p.says(t, crate, ".old", beyond+" See the releases")
	p.says(t, crate, `.facts .keep, .facts dd:contains("earlier")`, "v1.0 or earlier; v1 default; v1beta1 removed after v1.0, by v1.2")
	p.says(t, crate, ".picker li:has(small)", "v1.9 latest; v1.2 after a gap")
	p.says(t, "/api/", ".served small", "v1.0 to v1.9; v1.0 to before v1.2")
}

func TestAGateIsNotClaimedPastItsList(t *testing.T) {
	files := shopSite()
	const next = "/api/v1.7-rc.1/shop.io/v1/orderspec/"
	build(t, files).says(t, next, "#express .origin .badge", "Alpha, off by default, as of v1.6")
	files["CHANGELOG.md"] = "## v1.7.0-rc.1\n\n- Promoted the `ExpressLane` feature gate to beta. (#8)\n\n" + files["CHANGELOG.md"]
	p := build(t, files)
	p.says(t, next, "#express .origin .badge", "Beta, by a note of v1.7")
	p.says(t, orderSpec, "#express .origin .badge", "Alpha, off by default")
}

func TestAScheduledRemoval(t *testing.T) {
	p := build(t, map[string]string{"almanac.yaml": "api: {path: 'v1beta1/*.go', version: v1.4}\n", "v1beta1/types.go": `// +groupName=a.io
package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +genclient
// +k8s:prerelease-lifecycle-gen:deprecated=1.5
// +k8s:prerelease-lifecycle-gen:removed=1.8
type Crate struct {
	metav1.TypeMeta   ` + "`json:\",inline\"`" + `
	metav1.ObjectMeta ` + "`json:\"metadata\"`" + `
}`})
	p.says(t, "/api/v1.4/a.io/v1beta1/crate/", ".callout", "Its removal is scheduled for v1.8.")
	p.says(t, "/api/v1.4/", ".entries .red", "To go in v1.8")
}

func TestAnOperationIDMayHaveAColon(t *testing.T) {
	p := build(t, map[string]string{"almanac.yaml": "api: a.yaml\n", "a.yaml": "swagger: '2.0'\npaths: {/users: {get: {operationId: 'users:list'}}}\n"})
	p.leads(t, "/api/latest/operations/other/", ".toc a", "#op--users%3Alist")
}

func TestATemplateMayUseTheJoinedSlots(t *testing.T) {
	files := shopSite()
	files["almanac.yaml"] += "templates: mine\n"
	files["mine/api-field.html"] = `<li id="{{.Anchor}}"><b>{{upper .Name}}</b>{{.More}}</li>`
	files["mine/api-type.html"] = `<ul>{{.Fields}}</ul>`
	build(t, files).says(t, widget, `[id="spec"] > .limits, [id="spec.template"] b`, "exactly one of a, b; TEMPLATE; SPEC; CONTAINERS; IMAGE")
}

func TestAGateThatIsOnlyMentioned(t *testing.T) {
	files := shopSite()
	files["api/v1.6/a.yaml"] = strings.Replace(files["api/v1.6/a.yaml"], "A long note.", "A note. Couriers print it first under the ExpressLane feature gate.", 1)
	build(t, files).says(t, orderSpec, "#note .origin", "Mentions ExpressLane")
}

func TestAStatedRemovalBeatsTheSchema(t *testing.T) {
	files := shopSite()
	files["almanac.yaml"] += "links: links.yaml\n"
	files["links.yaml"] = "format: 1\nremoved:\n  - {kind: shop.io/v1beta1 Order, in: v1.5}\n"
	p := build(t, files)
	p.says(t, order, ".facts .keep", "v1 default; v1beta1 removed in v1.5")
	p.says(t, "/api/v1.5/shop.io/v1beta1/order/", ".callout.red",
		"shop.io/v1beta1 Order is still in the schema, but a maintainer states that it is not served from v1.5 on. Use shop.io/v1 Order")
	p.says(t, "/api/", ".served .purple", "v1beta1 v1.0 to before v1.5")
}

func TestTheJSONGivesARangeAndBoundsEnums(t *testing.T) {
	for want, files := range map[string]map[string]string{
		`"path":"gift","type":"boolean","required":false,"enum":[],"since":"v1.5","after":"v1.0"`: shopSite(),
		`"required":false,"enum":["CODE_0",`:                                                      sharedEnum(60),
		`"enum":[],"enum_of":"/api/latest/shop.v1/code/"`:                                         sharedEnum(200),
	} {
		var all bytes.Buffer
		for _, f := range load(t, filepath.Join(testenv.Write(t, files), "almanac.yaml")).Plan().Files {
			var buf bytes.Buffer
			if strings.HasPrefix(f.Path, "data/api/") && f.Render(&buf) == nil {
				all.Write(buf.Bytes())
			}
		}
		if !strings.Contains(all.String(), want) {
			t.Errorf("the JSON lacks %s", want)
		}
	}
}
