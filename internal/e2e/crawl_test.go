package e2e

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"almanac/internal/site"
	"almanac/internal/site/theme"
	"almanac/internal/testenv"
	"almanac/templates"
)

var baseURLs = map[string]string{"root": "https://example.com/", "sub-path": "https://example.com/a/b/"}

func TestCrawl(t *testing.T) {
	configs := map[string]func(*testing.T) string{
		"sample":      sampleConfig,
		"manual":      func(t *testing.T) string { return filepath.Join(testenv.Root(t), "docs", "almanac.yaml") },
		"kubernetes":  func(t *testing.T) string { return corpusConfig(t, "kubernetes") },
		"gateway-api": func(t *testing.T) string { return corpusConfig(t, "gateway-api") },
	}
	for name, config := range configs {
		for where, baseURL := range baseURLs {
			t.Run(name+"/"+where, func(t *testing.T) {
				if result := load(t, config(t), baseURL).crawl(); result.Links < len(result.Files) {
					t.Errorf("followed only %d links in %d files", result.Links, len(result.Files))
				}
			})
		}
	}
}

func TestCrawlWithoutPRPages(t *testing.T) {
	s := load(t, sampleConfig(t), "").Site
	s.Routes.PRPages = false
	b := planned(t, s)
	if b.crawl(); b.has("/pr/230/") || b.has("/pr/") {
		t.Error("the site still has PR pages")
	}
}

func TestKubernetesPagesAreSmallAndMinified(t *testing.T) {
	mayBeLarge := regexp.MustCompile(`^releases/v[^/]*[^x]/index.html$|^api/[^/]+/[^/]+/.+/index.html$`)
	pages, size, again := 0, 0, 0
	load(t, corpusConfig(t, "kubernetes"), baseURLs["sub-path"]).each(func(name string, data []byte) {
		if path.Ext(name) != ".html" {
			return
		}
		if len(data) > 300_000 && !mayBeLarge.MatchString(name) {
			t.Errorf("%s has %d bytes", name, len(data))
		}
		pages, size, again = pages+1, size+len(data), again+len(theme.Minify(string(data)))
	})
	t.Logf("%d pages of %d bytes; minified again, %d", pages, size, again)
	if pages < 20_000 || size > again+again/500 {
		t.Errorf("%d pages have %d bytes, and %d when minified again", pages, size, again)
	}
}

// outline is what a browser makes of a page, with runs of white space as one.
func outline(t *testing.T, html string) string {
	var b strings.Builder
	for n := range parse(t, html).Get(0).Descendants() {
		if text := strings.Join(strings.Fields(n.Data), " "); text != "" {
			b.WriteString("|" + text)
		}
		for _, a := range n.Attr {
			b.WriteString(" " + a.Key + "=" + strings.Join(strings.Fields(a.Val), " "))
		}
	}
	return b.String()
}

// stencilledShare renders a site, and returns the share of its templates' uses that stencils served.
func stencilledShare(t *testing.T, s *site.Site) float64 {
	var all, filled atomic.Int64
	s.Theme.Watch = func(_ string, _ any, stencilled bool) {
		if all.Add(1); stencilled {
			filled.Add(1)
		}
	}
	planned(t, s).each(func(string, []byte) {})
	return float64(filled.Load()) / float64(all.Load())
}

func TestCopiesOfTheTemplatesGetStencilsToo(t *testing.T) {
	files := markupSite()
	builtIn := stencilledShare(t, fixture(t, files).Site)
	files["almanac.yaml"] += "\ntemplates: own\n"
	for _, name := range theme.Names() {
		files["own/"+name] = string(must(templates.FS.ReadFile(name)))
	}
	if copied := stencilledShare(t, fixture(t, files).Site); copied < builtIn-0.01 {
		t.Errorf("stencils serve %.2f of the copies' uses, and %.2f of the built-in templates'", copied, builtIn)
	}
}

func TestStencilsChangeNoPage(t *testing.T) {
	for name, config := range map[string]string{"sample": sampleConfig(t), "markup": filepath.Join(testenv.Write(t, markupSite()), "almanac.yaml")} {
		fast, plain := load(t, config, ""), load(t, config, "")
		plain.Theme.WithoutStencils()
		if share := stencilledShare(t, fast.Site); share < 0.8 || stencilledShare(t, plain.Site) > 0 {
			t.Fatalf("%s: %.0f%% of templates were filled into stencils, so the two sides do not differ as they should", name, 100*share)
		}
		planned(t, plain.Site).each(func(file string, data []byte) {
			if path.Ext(file) == ".html" && outline(t, string(data)) != outline(t, fast.text("/"+file)) {
				t.Errorf("%s: %s differs:\n%s\n%s", name, file, data, fast.text("/"+file))
			}
		})
	}
}

func TestEveryPageSaysWhatItIsAbout(t *testing.T) {
	b, titles := load(t, sampleConfig(t), "https://example.com/docs/"), map[string]string{}
	b.each(func(name string, data []byte) {
		if path.Ext(name) != ".html" {
			return
		}
		doc := parse(t, string(data))
		meta := func(property string) string {
			return doc.Find(`meta[property="og:`+property+`"]`).AttrOr("content", "")
		}
		canonical, title := doc.Find("link[rel=canonical]").AttrOr("href", ""), doc.Find("head > title").Text()
		image, local := strings.CutPrefix(meta("image"), "https://example.com/docs")
		if !strings.HasPrefix(canonical, "https://example.com/docs/") || meta("url") != canonical || meta("title") != title ||
			meta("type") == "" || len(meta("description")) < 10 || !local || !strings.HasPrefix(b.text(image), "\x89PNG") {
			t.Errorf("%s has the head %s", name, must(goquery.OuterHtml(doc.Find("head"))))
		}
		if doc.Find("h1").Length() != 1 {
			t.Errorf("%s has %d h1 elements", name, doc.Find("h1").Length())
		}
		if doc.Find("[data-redirect]").Length() == 0 {
			if other, taken := titles[title]; taken {
				t.Errorf("%s and %s are both called %q", name, other, title)
			}
			titles[title] = name
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestPlainProjectSeesNoKubernetesWords(t *testing.T) {
	b := fixture(t, map[string]string{"almanac.yaml": "title: Plain\nchangelogs: CHANGELOG.md\n", "CHANGELOG.md": plainChangelog})
	foreign := regexp.MustCompile(`\b(Kubernetes|SIGs?|KEPs?|[Gg]ates?|API|CVEs?|[Mm]etrics)\b`)
	b.crawl()
	b.each(func(name string, data []byte) {
		if path.Ext(name) == ".html" {
			if word := foreign.FindString(outline(t, string(data))); word != "" {
				t.Errorf("%s says %q", name, word)
			}
		}
	})
	for _, url := range []string{"/api/", "/sigs/", "/keps/", "/gates/", "/cves/", "/metrics/", "/dependencies/"} {
		if b.has(url) {
			t.Errorf("the site has %s", url)
		}
	}
}

const plainChangelog = `# Changelog

## [Unreleased]
### Added
- A quiet mode (#9)

## [1.11.0-rc.1] - 2024-05-01
### Added
- Colours (#8)

## [1.9.9] - 2024-04-01
### Fixed
- A crash on empty files (#7)

## [1.10.0] - 2024-03-01
### Changed
- Faster start (#5)
`
