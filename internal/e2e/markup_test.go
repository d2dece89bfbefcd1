package e2e

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"maps"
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
		"almanac.yaml": "title: Q\ndescription: Q\nfooter: Q\nrepo: https://example.com/a/b\nbase_url: https://example.com/\n" +
			"changelogs: [CHANGELOG.md, 'notes-{version}.json', old.rst, old.adoc, releases.json, {path: fragments, format: fragments}]\n" +
			"api: ['api/{version}/*', {path: 'lib/{version}', format: go-library}]\nsigs: sigs.yaml\nkeps: kep.yaml\ngates: [gates.yaml, gate.md]\n" +
			"metrics: [metrics.yaml, 'scrape/{version}/*']\nflags: 'help/{version}/*'\nadvisories: osv.json\nsupport: support.json\nlinks: links.yaml\npages: pages\n",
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
	maps.Copy(files, map[string]string{
		"old.rst":           "0.9.0 (M)\n=========\n\n- M ``M`` `M <javascript:hit=1>`_ :pr:`M` (#5)\n\n.. raw:: html\n\n   M\n\n.. warning:: M\n",
		"old.adoc":          "== 0.8.0\n\n=== M\n\n* M +++M+++ pass:[M] link:javascript:hit=1[M] (#6)\n\n++++\nM\n++++\n",
		"releases.json":     `[{"tag_name": "v0.7.0", "name": Q, "body": "- M (#7)", "html_url": "https://example.com/M"}]`,
		"fragments/a.yaml":  "{change_type: Q, component: Q, note: Q, subtext: Q}",
		"fragments/8.x.rst": "M",
		"gate.md":           "---\ntitle: OtherGate\nstages: [{stage: Q, fromVersion: '1.1'}]\n---\nM" + links,
		"osv.json": `{"id": "CVE-2099-0002", "aliases": [Q], "summary": Q, "details": Q, "database_specific": {"severity": Q}, "references": [{"url": "javascript:hit=1"}, {"url": "https://example.com/M"}],
			"affected": [{"package": {"name": Q}, "ranges": [{"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": "1.1.0"}]}]}]}`,
		"support.json": `[{"cycle": "1.1", "eol": "2099-01-01", "latest": Q}]`,
		"links.yaml":   "accepted: [{type: values, path: gone, reason: Q}]\n",
	})
	for version, c := range map[string]struct{ word, gone string }{"v1.0": {"old", "gone: 1\n"}, "v1.1": {"new", ""}} {
		for name, text := range map[string]string{
			"api/V/a.schema.json": `{"$schema": "http://json-schema.org/draft-07/schema", "title": Q, "properties": {"a": {"const": "W M", "examples": [Q], "x-W": Q, "description": Q}}}`,
			"api/V/Chart.yaml":    "name: Q\n",
			"api/V/values.yaml":   "# M\nQ: Q\nW: [Q]\n" + c.gone,
			"api/V/a.proto":       "syntax = \"proto3\";\n// M\nmessage A { string a = 1 [json_name = Q]; }\n",
			"api/V/types.go": "// +groupName=example.com\npackage v1\n\n// M\n// +kubebuilder:object:root=true\n// +k8s:prerelease-lifecycle-gen:deprecated=1.1\n" +
				"// +k8s:prerelease-lifecycle-gen:replacement=M,M,M\n// +W=M\ntype Box struct{ A string `json:\"a\"` }\n",
			"lib/V/go.mod":    "module example.com/lib\n",
			"lib/V/lib.go":    "// Package lib M\npackage lib\n\n// A is M\n//\n// Deprecated: M\nconst A = `W M`\n\n// B is M\ntype B struct{ C int `M` }\n",
			"help/V/tool.txt": "Flags:\n      --a <M>   M (default W M)\n      --W       M (DEPRECATED: M)\n",
			"help/V/tool.md":  "| Flag | Type | Default | Help |\n|-|-|-|-|\n| `--b` | M | W M | M |\n",
			"scrape/V/a.txt":  "# HELP c_total M\n# TYPE c_total W M\nc_total{<script>hit</script>=\"a\"} 1\n# HELP W_total M\n",
		} {
			files[strings.Replace(name, "V", version, 1)] = strings.ReplaceAll(text, "W", c.word)
		}
	}
	for name, text := range files {
		inline := markup
		if path.Ext(name) == ".json" {
			inline = strings.Trim(quoted, `"`)
		}
		files[name] = strings.NewReplacer("ECOSYSTEM", "ECOSYSTEM", "Q", quoted, "M", inline).Replace(text)
	}
	files["api/v1.1/crd.yaml"] = strings.ReplaceAll(files["api/v1.1/crd.yaml"], "{{.}}", "") // or it would be left out as a template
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
	for _, url := range []string{"/releases/v0.7.0/", "/releases/v0.8.0/", "/releases/v0.9.0/", "/releases/unreleased/", "/gates/othergate/", "/flags/a/", "/flags/b/",
		"/metrics/c_total/", "/cves/cve-2099-0002/", "/api/v1.1/example.com/lib/", "/api/v1.1/example.com/v1/box/", "/api/v1.1/changes/"} {
		if !strings.Contains(b.texts(url, "main"), "<script>hit=1</script>") {
			t.Errorf("%s does not show the markup of its source", url)
		}
	}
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
