// Package export writes what programs read: JSON, feeds, the sitemap and OpenSearch.
package export

import (
	"bytes"
	"cmp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/site/config"
	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
)

// Format counts the changes to the JSON that could break a reader.
const Format = 1

// Assets are the URLs, from the site's root, of what makes a feed readable in a browser.
type Assets struct{ StyleSheet, FeedScript string }

// Files returns the JSON files, feeds, sitemap and OpenSearch description.
// Pages has the URL of each page that the sitemap lists.
func Files(g *graph.Graph, cfg *config.Config, site route.Site, assets Assets, pages []string) []output.File {
	files := []output.File{JSONFile(route.SiteJSON, "the site's JSON", func() any { return newSiteIndex(g, cfg) })}
	for _, r := range g.Releases {
		files = append(files, JSONFile(route.ReleaseJSON(r), "the JSON of release "+r.Version.String(), func() any { return newRelease(g, r) }))
	}
	for _, a := range g.API.Versions {
		files = append(files, JSONFile(route.APIJSON(a), "the JSON of API "+a.Version.String(), func() any { return newAPI(g, a) }))
	}
	title := siteTitle(cfg.Title)
	files = append(files, newFeeds(g, title, site, assets).files()...)
	files = append(files, sitemaps(site, pages, sitemapLimit)...)
	return append(files, openSearch(title, site))
}

func siteTitle(title string) string { return cmp.Or(title, "Releases") }

// JSONFile returns a file that holds a value, which is made only when the file is rendered.
func JSONFile(url, origin string, value func() any) output.File {
	return output.File{Path: route.File(url), Origin: origin, Render: func(buf *bytes.Buffer) error {
		return WriteJSON(buf, value())
	}}
}

// WriteJSON appends a value as compact JSON. A nil slice is [], and a broken byte U+FFFD.
func WriteJSON(buf *bytes.Buffer, value any) error {
	// Allowing duplicate names only spares the search for them.
	return json.MarshalWrite(buf, value, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.Deterministic(true))
}

// OrNull returns nil for a zero value, which JSON then shows as unknown.
func OrNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

type siteIndex struct {
	Format      int           `json:"format"`
	Title       string        `json:"title"`
	Repo        *string       `json:"repo"`
	Releases    []siteRelease `json:"releases"`
	APIVersions []string      `json:"api_versions"`
}

type siteRelease struct {
	Version  string  `json:"version"`
	Date     *string `json:"date"`
	URL      string  `json:"url"`
	Released bool    `json:"released"`
}

func newSiteIndex(g *graph.Graph, cfg *config.Config) siteIndex {
	s := siteIndex{Format: Format, Title: cfg.Title, Repo: OrNull(g.Repo)}
	for _, r := range g.Releases {
		s.Releases = append(s.Releases, siteRelease{r.Version.String(), OrNull(r.Date), route.Release(r), r.Released()})
	}
	for _, a := range g.API.Versions {
		s.APIVersions = append(s.APIVersions, a.Version.String())
	}
	return s
}
