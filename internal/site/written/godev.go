package written

import (
	"strings"

	"almanac/internal/site/frontmatter"
)

// goDev is where the pages of Go's own site link to, with paths from its root.
const goDev = "https://go.dev"

// cutGoDevHeader cuts off the JSON comment that starts the pages of go.dev.
func cutGoDevHeader(text string) (h frontmatter.Header, body string, found bool) {
	if !strings.HasPrefix(text, "<!--{") {
		return h, text, false
	}
	matter, body, found := strings.Cut(text[len("<!--"):], "-->")
	h = frontmatter.FromYAML(strings.ReplaceAll(matter, "\t", " "))
	h.Lines = strings.Count(matter, "\n")
	return h, body, found
}
