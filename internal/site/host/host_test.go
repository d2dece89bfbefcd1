package host

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/source"
)

// build returns the text of each file of a site that has one asset and the given static files.
func build(t *testing.T, cfg config.Config, static map[string]string) map[string]string {
	t.Helper()
	files := []output.File{output.Bytes("assets/site.0123abcd.css", "", nil)}
	var set source.Set
	for name, text := range static {
		files, set.Static = append(files, output.Bytes(name, name, []byte(text))), append(set.Static, source.New(nil, name))
	}
	texts := map[string]string{}
	for _, f := range Add(files, &cfg, &set) {
		var buf bytes.Buffer
		if _, twice := texts[f.Path]; twice || f.Render(&buf) != nil {
			t.Errorf("%s is there twice, or does not render", f.Path)
		}
		texts[f.Path] = buf.String()
	}
	return texts
}

func TestOnlyHashedFilesAreImmutable(t *testing.T) {
	for path, want := range map[string]bool{"/assets/a.1.css": true, "/search/index/a.json": true, "/search/index.json": false, "/search/": false, "/": false} {
		h := Headers(path)
		if strings.Contains(h.Get("Cache-Control"), "immutable") != want || h.Get("Content-Security-Policy") != CSP || strings.Contains(CSP, "unsafe") {
			t.Errorf("%s: %v", path, h)
		}
	}
	got := build(t, config.Config{}, map[string]string{"assets/photo.png": ""})["_headers"]
	if strings.Contains(got, "/assets/*") || strings.Contains(got, "photo") || !strings.Contains(got, "/assets/site.0123abcd.css\n  Cache-Control") {
		t.Errorf("with a static file among the assets:\n%s", got)
	}
}

func TestFilesOfEachHost(t *testing.T) {
	for host, want := range map[string]string{
		"": ".nojekyll _headers", config.Netlify: "_headers _redirects", config.CloudflarePages: "_headers", config.GitHubPages: ".nojekyll", config.Nginx: "",
	} {
		files := build(t, config.Config{Host: host}, nil)
		delete(files, "assets/site.0123abcd.css")
		if got := strings.Join(slices.Sorted(maps.Keys(files)), " "); got != want {
			t.Errorf("%q: %s", host, got)
		}
	}
}

func TestTheUsersOwnRulesWin(t *testing.T) {
	files := build(t, config.Config{Host: config.Netlify}, map[string]string{
		"_headers": "/*\r\n  content-security-policy: default-src *\r\n/own/*\r\n  X-Own: 1", "_redirects": "/old /new 301",
	})
	headers := files["_headers"]
	if strings.Contains(headers, CSP) || strings.Count(headers, "\n/*\n") != 1 || !strings.Contains(headers, "/*\n  X-Content-Type-Options") ||
		!strings.HasSuffix(headers, "  content-security-policy: default-src *\n/own/*\n  X-Own: 1\n") {
		t.Errorf("_headers:\n%s", headers)
	}
	if got := files["_redirects"]; got != "/old /new 301\n/pull/:number /pr/:number/ 301\n" {
		t.Errorf("_redirects:\n%s", got)
	}
}

func TestLimits(t *testing.T) {
	site := func(pages int, extra map[string]int64) map[string]int64 {
		files := map[string]int64{}
		maps.Copy(files, extra)
		for i := range pages {
			files[fmt.Sprintf("pr/%d/index.html", i)] = 1
		}
		return files
	}
	for _, c := range []struct {
		host  string
		files map[string]int64
		want  string
	}{
		{config.CloudflarePages, site(19_999, map[string]int64{"a": 25 << 20}), ""},
		{config.CloudflarePages, site(20_001, nil), "almanac.yaml:3: warning: the site has 20001 files, and Cloudflare Pages takes 20000 on its free plan; set `pr_pages: false`"},
		{config.CloudflarePages, site(0, map[string]int64{"film.mp4": 30 << 20}), "film.mp4 has 30.0 MiB"},
		{config.GitHubPages, site(0, map[string]int64{"a": 6e8, "b": 6e8}), "the site has 1200 MB"},
		{config.Netlify, site(54_001, nil), "the folder /pr has 54001 entries"},
		{config.Netlify, site(0, map[string]int64{"c#.html": 1}), "c#.html has a character"},
		{"", site(0, map[string]int64{"c#.html": 2e9}), ""},
	} {
		var problems diag.List
		CheckLimits(&config.Config{File: "almanac.yaml", Host: c.host, HostLine: 3, PRPages: true}, maps.All(c.files), &problems)
		if said := problems.String(); !strings.Contains(said, c.want) || len(problems.All()) != min(1, len(c.want)) {
			t.Errorf("%s: want %q, got:\n%s", c.host, c.want, said)
		}
	}
}
