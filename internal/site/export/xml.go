package export

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/output"
	"almanac/internal/site/route"
)

// sitemapLimit is how many URLs the standard allows in one sitemap.
const sitemapLimit = 50_000

// xmlFile returns a file that holds a value, which is made only when the file is rendered.
// What XML cannot hold, such as a control character or a broken byte, becomes U+FFFD.
func xmlFile(url, origin, prologue string, value func() any) output.File {
	return output.File{Path: route.File(url), Origin: origin, Render: func(buf *bytes.Buffer) error {
		buf.WriteString(xml.Header + prologue)
		return xml.NewEncoder(buf).Encode(value())
	}}
}

// sitemaps returns one sitemap or, for more pages than one may hold, an index and its parts.
func sitemaps(site route.Site, pages []string, limit int) []output.File {
	if len(pages) == 0 {
		pages = []string{route.Home}
	}
	if len(pages) <= limit {
		return []output.File{sitemap(site, route.Sitemap, "urlset", "url", pages)}
	}
	var files []output.File
	var parts []string
	for part := range slices.Chunk(pages, limit) {
		url := fmt.Sprintf("/sitemap-%d.xml", len(parts)+1)
		files, parts = append(files, sitemap(site, url, "urlset", "url", part)), append(parts, url)
	}
	return append(files, sitemap(site, route.Sitemap, "sitemapindex", "sitemap", parts))
}

// sitemap returns a list of paths, with the given names for its root and its entries.
func sitemap(site route.Site, url, root, entry string, paths []string) output.File {
	type location struct {
		XMLName xml.Name
		URL     string `xml:"loc"`
	}
	return xmlFile(url, "the sitemap", "", func() any {
		entries := make([]location, len(paths))
		for i, path := range paths {
			entries[i] = location{xml.Name{Local: entry}, site.Absolute(path)}
		}
		return struct {
			XMLName   xml.Name
			Namespace string `xml:"xmlns,attr"`
			Entries   []location
		}{xml.Name{Local: root}, "http://www.sitemaps.org/schemas/sitemap/0.9", entries}
	})
}

// SearchName returns what a browser calls the site's search. OpenSearch allows 16
// characters, and wants the title of a page's link to it to be the same.
func SearchName(title string) string { return shorten(siteTitle(title), 16, "") }

func openSearch(title string, site route.Site) output.File {
	type address struct {
		Type     string `xml:"type,attr"`
		Rel      string `xml:"rel,attr,omitempty"`
		Template string `xml:"template,attr"`
	}
	return xmlFile(route.OpenSearch, "the OpenSearch description", "", func() any {
		return struct {
			XMLName                               xml.Name `xml:"http://a9.com/-/spec/opensearch/1.1/ OpenSearchDescription"`
			ShortName, Description, InputEncoding string
			URLs                                  []address `xml:"Url"`
		}{
			ShortName: SearchName(title), Description: shorten("Search "+title, 1024, ""), InputEncoding: "UTF-8",
			URLs: []address{
				{Type: "text/html", Template: site.Absolute(route.Search) + "?q={searchTerms}"},
				{Type: "application/opensearchdescription+xml", Rel: "self", Template: site.Absolute(route.OpenSearch)},
			},
		}
	})
}

// shorten cuts a text to a number of characters, at a space if there is one, and marks the cut.
func shorten(text string, limit int, mark string) string {
	if len(text) <= limit {
		return text
	}
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	if space := strings.LastIndexByte(string(runes[:limit+1]), ' '); space > limit/3 {
		return string(runes[:limit+1])[:space] + mark
	}
	return string(runes[:limit]) + mark
}
