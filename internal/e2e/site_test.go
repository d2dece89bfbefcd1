package e2e

import (
	"bytes"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"almanac/internal/browser"
	"almanac/internal/site"
	"almanac/internal/site/check"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
	"almanac/internal/testenv"
)

func TestMain(m *testing.M) { browser.Main(m) }

// built is a site whose files are rendered when a test asks for them.
type built struct {
	*site.Site
	t     *testing.T
	plan  output.Plan
	index *output.Index
}

func load(t *testing.T, configFile, baseURL string) *built {
	t.Helper()
	var problems diag.List
	cfg := config.Load(configFile, &problems)
	if cfg == nil {
		t.Fatal(&problems)
	}
	if baseURL != "" {
		cfg.BaseURL = baseURL
	}
	s := site.Load(t.Context(), cfg, site.Options{}, &problems)
	if s == nil {
		t.Fatal(&problems)
	}
	return planned(t, s)
}

func planned(t *testing.T, s *site.Site) *built {
	plan := s.Plan()
	return &built{s, t, plan, output.NewIndex(plan)}
}

func fixture(t *testing.T, files map[string]string) *built {
	t.Helper()
	return load(t, filepath.Join(testenv.Write(t, files), "almanac.yaml"), "")
}

func sampleConfig(t *testing.T) string {
	return filepath.Join(testenv.Root(t), "content", "almanac.yaml")
}

func corpusConfig(t *testing.T, name string) string {
	if testing.Short() {
		t.Skip("reads the whole corpus")
	}
	return testenv.Corpus(t, name, "almanac.yaml")
}

func (b *built) has(url string) bool {
	f, _ := b.index.Find(route.File(url))
	return f != nil
}

func (b *built) text(url string) string {
	b.t.Helper()
	f, err := b.index.Find(route.File(url))
	if f == nil {
		b.t.Fatalf("the site has no %s (%v)", url, err)
	}
	var buf bytes.Buffer
	if err := f.Render(&buf); err != nil {
		b.t.Fatal(err)
	}
	return buf.String()
}

func (b *built) page(url string) *goquery.Document {
	b.t.Helper()
	return parse(b.t, b.text(url))
}

func parse(t *testing.T, html string) *goquery.Document {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// texts returns the text of each match of a selector on a page, joined by " | ".
func (b *built) texts(url, selector string) string {
	b.t.Helper()
	return strings.Join(b.page(url).Find(selector).Map(func(_ int, s *goquery.Selection) string {
		return strings.Join(strings.Fields(s.Text()), " ")
	}), " | ")
}

func (b *built) want(url, selector, want string) {
	b.t.Helper()
	if got := b.texts(url, selector); got != want {
		b.t.Errorf("%s, %s:\n got %s\nwant %s", url, selector, got, want)
	}
}

// each renders every file. Visit is called for one file at a time.
func (b *built) each(visit func(path string, data []byte)) {
	b.t.Helper()
	var problems diag.List
	var mu sync.Mutex
	visitor := func(f *output.File, data []byte) bool {
		mu.Lock()
		defer mu.Unlock()
		visit(f.Path, data)
		return true
	}
	if !output.Render(b.t.Context(), b.plan, func() output.Visitor { return visitor }, nil, &problems) {
		b.t.Fatal(&problems)
	}
}

// crawl fails the test for each dead link or anchor, duplicate id and double escape.
func (b *built) crawl() check.Result {
	b.t.Helper()
	var problems diag.List
	result := check.Site(b.t.Context(), b.Site, b.plan, nil, &problems)
	if all := problems.All(); len(all) > 0 {
		b.t.Errorf("%d problems, such as:\n%v", len(all), all[:min(len(all), 10)])
	}
	return result
}
