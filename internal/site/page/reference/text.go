package reference

import (
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
)

// summary returns the first sentence of a description as plain text.
func (s *shared) summary(description string) string {
	const limit = 160
	return s.summaries.Get(description, func() string {
		first, _, _ := strings.Cut(description, "\n\n")
		text := markdown.Plain(markdown.Shorten(first, 3*limit))
		for at := 0; ; {
			i := strings.Index(text[at:], ". ")
			if i < 0 {
				return markdown.Shorten(text, limit)
			}
			if at += i + 1; !isAbbreviation(text[strings.LastIndexAny(text[:at], " (")+1 : at]) {
				return markdown.Shorten(text[:at], limit)
			}
		}
	})
}

// isAbbreviation reports whether a word's full stop, as an initial's, ends no sentence.
func isAbbreviation(word string) bool {
	return word == "e.g." || word == "i.e." || word == "vs." || len(word) == 2 && 'A' <= word[0] && word[0] <= 'Z'
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", "\x00", "\uFFFD")

// escape makes text safe as an element's content, not as an attribute.
func escape(text string) string { return escaper.Replace(text) }

// describe renders a description. A Go comment says itself what it links to.
func (s *shared) describe(text string, links []api.DocLink, a *api.API) template.HTML {
	if len(links) == 0 {
		return s.Description(text)
	}
	var mentions []graph.Mention
	for _, link := range links {
		if t := a.Type(link.Key); t != nil {
			mentions = append(mentions, graph.Mention{Start: link.Start, End: link.End, API: a, Type: t, Field: t.Field(link.Path)})
		}
	}
	return s.Markdown(text, mentions, "")
}
