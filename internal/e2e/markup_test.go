package e2e

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"

	"almanac/internal/browser"
)

// markup would end an attribute, a title or a comment and then add elements, if it were not kept as text.
const markup = `'"--></title></script><img src=x id=hit onerror=hit=1><script>hit=1</script>]]>{{.}}`

// markupSite has markup in every field of every source.
func markupSite() map[string]string {
	quoted := string(must(json.Marshal(markup)))
	const links = " [a](javascript:hit=1) <a href=\"javascript:hit=1\" onclick=hit=1>b</a> ![c](data:text/html,x) "
	schema := func(extra string) string {
		return `{"openapi": "3.0.0", "info": {"title": Q}, "paths": {"/M": {"get": {"operationId": Q, "tags": [Q], "summary": Q, "description": Q,
			"parameters": [{"name": Q, "in": "query", "description": Q, "schema": {"type": Q}}], "responses": {Q: {"description": Q}}}}},
			"components": {"schemas": {Q: {"type": "object", "description": Q, "properties": {"a": {"type": "string"}}},
			"Widget": {"type": "object", "description": Q, "x-kubernetes-group-version-kind": [{"group": Q, "version": Q, "kind": "Widget"}],
			"properties": {Q: {"type": "string", "format": Q, "description": Q, "default": Q, "enum": [Q], "pattern": Q,
			"x-kubernetes-validations": [{"rule": Q, "message": Q}]}` + extra + `}}}}}`
	}
	files := map[string]string{
		"almanac.yaml": "title: Q\ndescription: Q\nfooter: Q\nrepo: https://example.com/a/b\nbase_url: https://example.com/\nchangelogs: [CHANGELOG.md, 'notes-{version}.json']\n" +
			"api: ['api/{version}/*']\nsigs: sigs.yaml\nkeps: kep.yaml\ngates: gates.yaml\nmetrics: metrics.yaml\npages: pages\n",
		"CHANGELOG.md": "# v1.1.0\n\n## M\n\nProse M" + links + "\n\n## Important Security Information\n\n### CVE-2099-0001: M\n\nM\n\n**CVSS Rating:** M\n\n" +
			"## Urgent Upgrade Notes\n\n- needle M" + links + "`--flagM` and the `BigGate` feature gate, KEP-1, `a_b_total` (#1, @sample-dev) [SIG Node]\n" +
			"- **M:** scoped ([#2](javascript:hit=1), @M) [SIG M]\n\n## Dependencies\n\n### Changed\n- example.com/M: [M → M](javascript:hit=1)\n- example.com/m: [v1.0.0 → v1.1.0](javascript:hit=1)\n\n# v1.0.0\n\n- First M (#3)\n",
		"notes-1.2.0.json":  `{"4": {"text": Q, "markdown": Q, "author": Q, "author_url": "javascript:hit=1", "pr_url": "javascript:hit=1", "pr_number": 4, "kinds": [Q], "sigs": [Q], "areas": [Q]}}`,
		"api/v1.0/api.json": schema(""),
		"api/v1.1/api.json": strings.ReplaceAll(schema(`, "new": {"type": Q}`), `"description": Q`, `"description": "now M"`),
		"api/v1.1/crd.yaml": "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: Q\n  scope: Q\n  names: {kind: Q, plural: Q, shortNames: [Q]}\n" +
			"  versions:\n  - {name: Q, served: true, deprecated: true, deprecationWarning: Q, additionalPrinterColumns: [{name: Q, type: Q, jsonPath: Q, description: Q}]}\n",
		"sigs.yaml": "sigs:\n- {label: node, name: Q, mission_statement: Q, contact: {slack: Q, mailing_list: 'javascript:hit=1'}, subprojects: [{name: Q}],\n" +
			"   leadership: {chairs: [{github: Q, name: Q}]}}\n- {label: Q, name: Q}\n",
		"kep.yaml":     "title: Q\nkep-number: 1\nowning-sig: sig-node\nauthors: [Q]\nstatus: Q\nstage: Q\nmilestone: {Q: v1.1}\nfeature-gates: [{name: BigGate}, {name: Q}]\nmetrics: [Q]\n",
		"gates.yaml":   "- {name: BigGate, versionedSpecs: [{version: '1.1', preRelease: Q, default: true}]}\n- {name: Q, versionedSpecs: []}\n",
		"metrics.yaml": "- {name: a_b_total, help: Q, type: Q, stabilityLevel: Q, labels: [Q], deprecatedVersion: Q}\n- {name: Q}\n",
		"pages/a.md":   "---\ntitle: Q\ndescription: Q\n---\n## M\n\nM" + links + "\n\n```M\nM\n```\n",
		"pages/b.html": "<h2 id='x' onclick='hit=1'>Heading</h2><script>hit=1</script><a href='javascript:hit=1'>a</a><svg onload='hit=1'></svg>",
	}
	for name, text := range files {
		inline := markup
		if path.Ext(name) == ".json" {
			inline = strings.Trim(quoted, `"`)
		}
		files[name] = strings.NewReplacer("CVSS", "CVSS", "Q", quoted, "M", inline).Replace(text)
	}
	return files
}

// feedScript is the site's own, which shows a feed to a reader.
var feedScript = regexp.MustCompile(`<script xmlns="http://www.w3.org/1999/xhtml" src="/assets/\w+/feed.js"></script>`)

func TestMarkupStaysTextInEveryFile(t *testing.T) {
	b, shown := fixture(t, markupSite()), 0
	b.crawl()
	b.each(func(name string, data []byte) {
		switch path.Ext(name) {
		case ".json":
			if !json.Valid(data) {
				t.Errorf("%s is not JSON", name)
			}
		case ".xml":
			for decoder := xml.NewDecoder(strings.NewReader(feedScript.ReplaceAllString(string(data), ""))); ; {
				token, err := decoder.Token()
				if start, ok := token.(xml.StartElement); err != nil && !errors.Is(err, io.EOF) || ok && (start.Name.Local == "img" || start.Name.Local == "script") {
					t.Errorf("%s: %v, %v", name, token, err)
				}
				if err != nil {
					break
				}
			}
		case ".html":
			doc := parse(t, string(data))
			if bad := doc.Find(`#hit, [onerror], [onclick], [onload], script:not([src]), [href^="javascript"], [href^="data"], [src^="data"], [href*=ZgotmplZ]`); bad.Length() > 0 {
				t.Errorf("%s has a live <%s %v>", name, bad.Get(0).Data, bad.Get(0).Attr)
			}
			if !strings.HasSuffix(doc.Find("head > title").Text(), markup) || doc.Find(".brand").Text() != markup {
				t.Errorf("%s does not show the title as typed", name)
			}
			shown += strings.Count(doc.Find("main").Text(), "<script>hit=1</script>")
		}
	})
	if shown < 100 {
		t.Errorf("the markup is shown as text only %d times", shown)
	}
}

func TestMarkupStaysTextInABrowser(t *testing.T) {
	files := markupSite()
	tab := browser.Open(t, browser.Fixture(t, files, "/sub"))
	tab.Allow("status of 404")
	clean := func() {
		t.Helper()
		if browser.Eval[bool](tab, `'hit' in window || document.querySelector('[onerror], script:not([src]), [href^="javascript"]') != null`) {
			t.Errorf("markup came alive on %s", tab.Path())
		}
	}
	fixture(t, files).each(func(name string, data []byte) {
		if path.Ext(name) == ".html" && !strings.Contains(string(data), "data-redirect") {
			tab.Go("/" + strings.TrimSuffix(name, "index.html"))
			clean()
		}
	})
	typed := url.QueryEscape(markup)
	for page, ready := range map[string]string{
		"/search/?q=needle": "#results[aria-busy=false] li", "/search/?q=script": "#results[aria-busy=false] li",
		"/search/?q=" + typed + "&sig=" + typed: "#results[aria-busy=false]",
		"/upgrade/?from=v1.0.0&to=v1.2.0":       "#report[aria-busy=false] [data-pr]",
		"/upgrade/?from=" + typed + "&to=v1.2":  "#report[aria-busy=false]",
		"/releases/v1.1.0/?text=" + typed:       "h1",
		"/" + url.PathEscape(markup):            "[data-rescue=done]",
	} {
		tab.Go(page)
		tab.Wait(`document.querySelector(` + browser.JS(ready) + `)`)
		clean()
	}
}
