package reference_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"almanac/internal/browser"
	"almanac/internal/testenv"
)

func TestMain(m *testing.M) { browser.Main(m) }

// shop is a Kubernetes-style API. Its placeholders are filled for each version.
const shop = `openapi: 3.0.0
paths:
  /apis/shop.io/v1/namespaces/{namespace}/orders:
    get: {operationId: listOrders, description: list orders, x-kubernetes-group-version-kind: {group: shop.io, version: v1, kind: Order}}
  /health:
    get: {tags: [Upkeep], summary: Says whether it is up, responses: {200: {description: Up, schema: {$ref: "@Node"}}}}
components:
  schemas:
    io.shop.v1.Order:
      description: An order.
      x-kubernetes-group-version-kind: [{group: shop.io, version: v1, kind: Order}]
      properties:
        spec: {$ref: "@OrderSpec"}
        q: {type: string}
        api--fields: {type: string, description: "Form: <zone>/<rack> or {{ .Name }} | <script>alert(1)</script>"}
    io.shop.v1.OrderSpec:
      required: [lines]
      properties:
        lines: {type: array, items: {$ref: "@Line"}, x-kubernetes-list-type: atomic}
        tree: {$ref: "@Node"}
        note: {type: string, description: "NOTE"}
        MORE
    io.shop.v1.Line:
      required: [mode]
      properties:
        mode: {type: string, enum: ["yes", "no"]}
        prices: {additionalProperties: {$ref: "@Quantity"}}
    io.shop.v1.Quantity: {type: string}
    io.shop.v1.Node:
      properties:
        children: {type: array, items: {$ref: "@Node"}}
`

const oldKind = `    io.shop.v1beta1.Order:
      x-kubernetes-group-version-kind: [{group: shop.io, version: v1beta1, kind: Order}]
`

const widgets = `kind: CustomResourceDefinition
spec:
  group: parts.io
  names: {kind: Widget, plural: widgets, shortNames: [wg]}
  versions:
  - {name: v1, served: true, storage: true, deprecated: true, deprecationWarning: Move on.}
  - name: v2
    served: true
    additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
    schema:
      openAPIV3Schema:
        properties:
          spec:
            oneOf: [{required: [a]}, {required: [b]}]
            x-kubernetes-validations: [{rule: self.size < 9, message: too large}]
            properties:
              size: {type: integer, default: 3, maximum: 8}
              port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
              template: {properties: {spec: {properties: {containers: {items: {properties: {image: {type: string}}}}}}}}
`

func shopSite() map[string]string {
	version := func(note, more string) string {
		return strings.NewReplacer("@", "#/components/schemas/io.shop.v1.", "NOTE", note, "MORE", more).Replace(shop)
	}
	const express = "express: {type: boolean, description: This is an alpha field and requires the ExpressLane feature gate.}"
	return map[string]string{
		"almanac.yaml":          "title: Shop\nrepo: https://example.com/shop\nchangelogs: CHANGELOG.md\ngates: gates.yaml\napi: api/{version}/*.yaml\n",
		"CHANGELOG.md":          "## v1.6.0\n\n### API changes\n\n- Added the field `OrderSpec.express`, behind the `ExpressLane` feature gate. (#7, @sample)\n",
		"gates.yaml":            "- name: ExpressLane\n  versionedSpecs:\n  - {default: false, preRelease: Alpha, version: \"1.6\"}\n",
		"api/v1.0/a.yaml":       version("A short note.", "fax: {type: string}") + oldKind,
		"api/v1.5/a.yaml":       version("A long note.", "gift: {type: boolean}") + oldKind,
		"api/v1.6/a.yaml":       version("A long note.", "gift: {type: boolean}\n        "+express),
		"api/v1.6/crd.yaml":     widgets,
		"api/v1.7-rc.1/a.yaml":  version("A long note.", "gift: {type: boolean}\n        "+express),
		"api/v1.7-rc.1/cr.yaml": widgets,
	}
}

type pages map[string][]byte

func build(t *testing.T, files map[string]string) pages {
	t.Helper()
	all := pages{}
	render(t, load(t, filepath.Join(testenv.Write(t, files), "almanac.yaml")), func(url string, html []byte) {
		if all[url] != nil {
			t.Errorf("two pages want %s", url)
		}
		all[url] = bytes.Clone(html)
	})
	return all
}

func (p pages) find(t *testing.T, url, selector string) *goquery.Selection {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(p[url]))
	if err != nil || p[url] == nil {
		t.Fatalf("no page %s: %v", url, err)
	}
	return doc.Find(selector)
}

// says checks the text of the elements that match a selector, joined by "; ".
func (p pages) says(t *testing.T, url, selector, want string) {
	t.Helper()
	texts := p.find(t, url, selector).Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
	if got := strings.Join(texts, "; "); got != want {
		t.Errorf("%s, %s:\n\tgot  %s\n\twant %s", url, selector, got, want)
	}
}

func (p pages) leads(t *testing.T, url, selector, want string) {
	t.Helper()
	if got := p.find(t, url, selector).AttrOr("href", ""); got != want {
		t.Errorf("%s, %s leads to %q, want %q", url, selector, got, want)
	}
}
