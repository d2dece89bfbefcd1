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

const sitemapNamespace = `xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"`

// writeText writes character data. What XML cannot hold, such as a control
// character or a broken byte, becomes U+FFFD.
func writeText(buf *bytes.Buffer, text string) {
	plain := !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' || r > '~' || r == '<' || r == '>' || r == '&' || r == '"' || r == '\''
	})
	if plain {
		buf.WriteString(text)
		return
	}
	_ = xml.EscapeText(buf, []byte(text)) // a buffer does not fail
}

func writeElement(buf *bytes.Buffer, name, text string) {
	buf.WriteString("<" + name + ">")
	writeText(buf, text)
	buf.WriteString("</" + name + ">")
}

func xmlFile(url, origin string, write func(buf *bytes.Buffer)) output.File {
	return output.File{Path: route.File(url), Origin: origin, Render: func(buf *bytes.Buffer) error {
		buf.WriteString(xml.Header)
		write(buf)
		return nil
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

func sitemap(site route.Site, url, root, entry string, paths []string) output.File {
	return xmlFile(url, "the sitemap", func(buf *bytes.Buffer) {
		var open bytes.Buffer
		open.WriteString("<" + entry + "><loc>")
		writeText(&open, site.Absolute(""))
		end := "</loc></" + entry + ">"
		buf.WriteString("<" + root + " " + sitemapNamespace + ">")
		for _, path := range paths {
			buf.Write(open.Bytes())
			writeText(buf, path)
			buf.WriteString(end)
		}
		buf.WriteString("</" + root + ">")
	})
}

func openSearch(title string, site route.Site) output.File {
	return xmlFile(route.OpenSearch, "the OpenSearch description", func(buf *bytes.Buffer) {
		buf.WriteString(`<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">`)
		writeElement(buf, "ShortName", shorten(title, 16, ""))
		writeElement(buf, "Description", shorten("Search "+title, 1024, ""))
		writeElement(buf, "InputEncoding", "UTF-8")
		buf.WriteString(`<Url type="text/html" template="`)
		writeText(buf, site.Absolute(route.Search)+"?q={searchTerms}")
		buf.WriteString(`"/><Url type="application/opensearchdescription+xml" rel="self" template="`)
		writeText(buf, site.Absolute(route.OpenSearch))
		buf.WriteString(`"/></OpenSearchDescription>`)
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
