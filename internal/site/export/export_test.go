package export_test

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/export"
	"almanac/internal/site/route"
	"almanac/internal/testenv"
)

const changelog = `
## v1.2.0
### Bug or Regression
- The seal holds at last, even when it is <cold> & wet (#20, @ada) [SIG Node]
## v1.1.0 - 2024-02-01
### Feature
- Added ` + "`Pump.speed`" + ` and the flag ` + "`--max-speed`" + ` (#10, @ada) [SIG Node]
- A bell ` + "\a" + ` rings ]]> <script>alert(1)</script>
## v1.0.1 - 2024-03-05
- The seal holds at last, even when it is <cold> & wet (#21, @bo) [SIG Node]
- Fixed CVE-2024-1234 (#22, @bo)
## v1.0.0 - 2024-01-01
`

func swagger(fields string) string {
	return `{"swagger": "2.0", "info": {"title": "x", "version": "1"}, "paths": {},
		"definitions": {"Pump": {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}` + fields + `}}}}`
}

func load(tb testing.TB, file string) *site.Site {
	tb.Helper()
	var problems diag.List
	if cfg := config.Load(file, &problems); cfg != nil {
		if s := site.Load(context.Background(), cfg, site.Options{}, &problems); s != nil {
			return s
		}
	}
	tb.Fatal(problems.String())
	return nil
}

// files renders the exports of a small project.
func files(t *testing.T, baseURL string, pages ...string) map[string][]byte {
	t.Helper()
	s := load(t, filepath.Join(testenv.Write(t, map[string]string{
		"almanac.yaml": "title: Pumps & <Valves> of the North\nchangelogs: CHANGELOG.md\napi: v{version}.json\n",
		"CHANGELOG.md": changelog,
		"v1.0.json":    swagger(""),
		"v1.1.json":    swagger(`, "speed": {"type": "array", "items": {"type": "string", "enum": ["low", "high"]}}`),
	}), "almanac.yaml"))
	rendered := map[string][]byte{}
	for _, f := range export.Files(s.Graph, s.Config, route.NewSite(baseURL, true), export.Assets{}, pages) {
		var buf bytes.Buffer
		if err := f.Render(&buf); err != nil {
			t.Fatal(err)
		}
		rendered[f.Path] = buf.Bytes()
	}
	return rendered
}

// contains reports whether a JSON value has all that another has; objects may have more keys.
func contains(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for key, value := range want {
			own, has := object[key]
			ok = ok && has && contains(own, value)
		}
		return ok
	case []any:
		list, ok := got.([]any)
		ok = ok && len(list) == len(want)
		for i := range want {
			ok = ok && contains(list[i], want[i])
		}
		return ok
	}
	return reflect.DeepEqual(got, want)
}

func TestJSON(t *testing.T) {
	rendered := files(t, "https://example.com/docs/")
	for path, text := range map[string]string{
		"data/site.json": `{"format": 1, "title": "Pumps & <Valves> of the North", "api_versions": ["v1.1", "v1.0"], "releases": [
			{"version": "v1.2.0", "date": null, "url": "/releases/v1.2.0/"}, {"date": "2024-02-01"}, {}, {"version": "v1.0.0"}]}`,
		"data/releases/v1.0.0.json": `{"version": "v1.0.0", "date": "2024-01-01", "notes": [], "dependencies": []}`,
		"data/releases/v1.2.0.json": `{"date": null, "notes": [{"url": "/releases/v1.2.0/#pr-20", "text": "The seal holds at last, even when it is <cold> & wet",
			"prs": [20], "authors": ["ada"], "sigs": ["node"], "kind": "bug", "section": "Bug or Regression", "action_required": false,
			"keps": [], "gates": [], "flags": [], "metrics": [], "cves": [], "api": [], "same_change": [{"pr": 21, "release": "v1.0.1"}]}]}`,
		"data/releases/v1.1.0.json": `{"notes": [{"flags": ["--max-speed"], "api": ["/api/v1.1/schemas/pump/#speed"], "same_change": []}, {"prs": [], "authors": []}]}`,
		"data/releases/v1.0.1.json": `{"notes": [{"section": null}, {"cves": ["CVE-2024-1234"]}]}`,
		"data/api/v1.1.json": `{"version": "v1.1", "types": [{"id": "Pump", "package": "schemas", "name": "Pump", "url": "/api/v1.1/schemas/pump/",
			"since": null, "deprecated": false, "fields": [
			{"path": "name", "type": "string", "required": true, "enum": [], "since": null, "deprecated": false, "gates": [], "keps": [], "introduced_by": null},
			{"path": "speed", "type": "[]string", "required": false, "enum": ["low", "high"], "since": "v1.1", "introduced_by": {"pr": 10, "evidence": "named"}}]}]}`,
	} {
		var got, want any
		if err := json.Unmarshal([]byte(text), &want); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(rendered[path], &got); err != nil || !contains(got, want) {
			t.Errorf("%s (%v):\n got %s\nwant %s", path, err, rendered[path], text)
		}
	}
}

func parseXML[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := xml.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

type feed struct {
	Title string `xml:"channel>title"`
	Items []struct {
		Link        string `xml:"link"`
		GUID        string `xml:"guid"`
		Date        string `xml:"pubDate"`
		Description string `xml:"description"`
	} `xml:"channel>item"`
}

func TestFeeds(t *testing.T) {
	const feb, mar = " Thu, 01 Feb 2024 00:00:00 +0000", " Tue, 05 Mar 2024 00:00:00 +0000"
	ids := map[string]int{}
	for _, base := range []string{"https://example.com/docs", ""} {
		rendered := files(t, base+"/")
		for path, want := range map[string][]string{
			"feed.xml":           {"/releases/v1.0.1/" + mar, "/releases/v1.2.0/ ", "/releases/v1.1.0/" + feb, "/releases/v1.0.0/ Mon, 01 Jan 2024 00:00:00 +0000"},
			"sigs/node/feed.xml": {"/releases/v1.0.1/?sig=node" + mar, "/releases/v1.2.0/?sig=node ", "/releases/v1.1.0/?sig=node" + feb},
			"cves/feed.xml":      {"/cves/cve-2024-1234/" + mar},
		} {
			f := parseXML[feed](t, rendered[path])
			if len(f.Items) != len(want) || !strings.HasPrefix(f.Title, "Pumps & <Valves>") {
				t.Fatalf("%s: %s", path, rendered[path])
			}
			for i, item := range f.Items {
				if ids[item.GUID]++; item.Link+" "+item.Date != base+want[i] {
					t.Errorf("%s: got %s %s, want %s", path, item.Link, item.Date, base+want[i])
				}
				if strings.Contains(item.Description, "<script") || strings.Contains(item.Description, "<cold") {
					t.Errorf("%s: a note's text became markup: %s", path, item.Description)
				}
			}
		}
	}
	for id, count := range ids {
		if count != 2 {
			t.Errorf("the id %q is not unique, or depends on the host", id)
		}
	}
}

func TestSitemap(t *testing.T) {
	type sitemap struct {
		URLs  []string `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 url>loc"`
		Parts []string `xml:"sitemap>loc"`
	}
	got := parseXML[sitemap](t, files(t, "https://example.com/a&b/", "/", "/c/")["sitemap.xml"])
	if want := []string{"https://example.com/a&b/", "https://example.com/a&b/c/"}; !reflect.DeepEqual(got.URLs, want) {
		t.Errorf("got %q, want %q", got.URLs, want)
	}
	pages := make([]string, 50_001)
	for i := range pages {
		pages[i] = fmt.Sprintf("/pr/%d/", i)
	}
	rendered := files(t, "https://example.com/", pages...)
	index, last := parseXML[sitemap](t, rendered["sitemap.xml"]), parseXML[sitemap](t, rendered["sitemap-2.xml"])
	if len(index.URLs) != 0 || len(index.Parts) != 2 || index.Parts[1] != "https://example.com/sitemap-2.xml" ||
		bytes.Count(rendered["sitemap-1.xml"], []byte("<loc>")) != 50_000 || len(last.URLs) != 1 {
		t.Errorf("index %v, last part %v", index, last)
	}
}

func TestOpenSearch(t *testing.T) {
	got := parseXML[struct {
		ShortName string
		URLs      []struct {
			Template string `xml:"template,attr"`
		} `xml:"Url"`
	}](t, files(t, "https://example.com/docs/")["opensearch.xml"])
	if got.ShortName != "Pumps & <Valves>" || got.URLs[0].Template != "https://example.com/docs/search/?q={searchTerms}" {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkKubernetes(b *testing.B) {
	s := load(b, testenv.Corpus(b, "kubernetes", "almanac.yaml"))
	var buf bytes.Buffer
	b.ReportAllocs()
	for b.Loop() {
		size := 0
		for _, f := range export.Files(s.Graph, s.Config, s.Routes, export.Assets{}, nil) {
			if buf.Reset(); f.Render(&buf) != nil {
				b.Fatal(f.Path)
			}
			size += buf.Len()
		}
		b.SetBytes(int64(size))
	}
}
