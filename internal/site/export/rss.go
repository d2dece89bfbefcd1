package export

import (
	"encoding/xml"
	"html"
	"strings"
	"time"

	"almanac/internal/site/output"
)

// An rss is a feed in RSS 2.0, which unlike Atom lets an item have no date.
type rss struct {
	XMLName     xml.Name  `xml:"rss"`
	Version     string    `xml:"version,attr"`
	Atom        string    `xml:"xmlns:atom,attr"`
	Title       string    `xml:"channel>title"`
	Link        string    `xml:"channel>link"`
	Description string    `xml:"channel>description"`
	Self        *atomLink `xml:"channel>atom:link"`
	Items       []rssItem `xml:"channel>item"`
	Script      script    `xml:"http://www.w3.org/1999/xhtml script"`
}

// A script is for browsers, which run it in any XML; a feed reader skips what is of another namespace.
// It takes the place of XSLT, which browsers are dropping.
type script struct {
	Source string `xml:"src,attr"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr"`
	Href string `xml:"href,attr"`
}

type rssItem struct {
	Title string `xml:"title"`
	Link  string `xml:"link"`
	GUID  struct {
		IsPermaLink bool   `xml:"isPermaLink,attr"`
		Text        string `xml:",chardata"`
	} `xml:"guid"`
	Date        string `xml:"pubDate,omitempty"`
	Description string `xml:"description"`
}

// file returns the feed at a URL, whose items are those of a page.
func (f *feeds) file(url, page, name, description string, items func() []item) output.File {
	style := `<?xml-stylesheet type="text/css" href="` + html.EscapeString(f.site.Href(f.assets.StyleSheet)) + `"?>`
	return xmlFile(url, "the feed of "+name, style, func() any {
		feed := rss{Version: "2.0", Atom: "http://www.w3.org/2005/Atom", Title: f.title + ": " + name, Link: f.site.Absolute(page), Description: asText(description)}
		feed.Script.Source = f.site.Href(f.assets.FeedScript)
		if f.site.Origin != "" {
			feed.Self = &atomLink{"self", "application/rss+xml", f.site.Absolute(url)}
		}
		for _, it := range items() {
			entry := rssItem{Title: it.title, Link: f.site.Absolute(it.path + it.query), Description: it.html}
			// The id has no host, so that moving a site does not make every item new.
			entry.GUID.Text = f.title + ":" + name + ":" + it.path
			if day, err := time.Parse(time.DateOnly, it.date); err == nil {
				entry.Date = day.Format(time.RFC1123Z)
			}
			feed.Items = append(feed.Items, entry)
		}
		return feed
	})
}

// asText guards a channel's description, which many readers take for HTML.
func asText(s string) string { return strings.NewReplacer("<", "‹", ">", "›").Replace(s) }
