package page

import (
	"html/template"
	"time"

	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/theme"
)

// Markdown renders and minifies a text, with its mentions as links. Relative
// links resolve against sourceURL, which may be empty.
func (r *Renderer) Markdown(text string, mentions []graph.Mention, sourceURL string) template.HTML {
	return render(text, r.Links(mentions), sourceURL)
}

func render(text string, links []markdown.Link, sourceURL string) template.HTML {
	if text == "" {
		return ""
	}
	return theme.Minify(markdown.Render(text, markdown.Options{Links: links, SourceURL: sourceURL}))
}

// Links returns mentions as the spans that package markdown links.
func (r *Renderer) Links(mentions []graph.Mention) []markdown.Link {
	links := make([]markdown.Link, len(mentions))
	for i, m := range mentions {
		links[i] = markdown.Link{Start: m.Start, End: m.End, URL: r.Href(r.Routes.Mention(m))}
	}
	return links
}

// Description renders the description of an API type or field, once for each distinct text.
func (r *Renderer) Description(text string) template.HTML {
	return r.descriptions.Get(text, func() template.HTML {
		return theme.Minify(markdown.Render(text, markdown.Options{Links: r.Links(r.Graph.Description(text)), Description: true}))
	})
}

// Date spells a YYYY-MM-DD date as "13 Aug 2024". An unknown date stays empty.
func Date(iso string) string {
	day, err := time.Parse(time.DateOnly, iso)
	if err != nil {
		return iso
	}
	return Day(day)
}

// Day spells a time as "13 Aug 2024".
func Day(t time.Time) string { return t.Format("2 Jan 2006") }
