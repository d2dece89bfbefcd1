package cli

import (
	"os"
	"testing"
)

func TestTheMenuLinksBackToTheProjectsOwnSite(t *testing.T) {
	for _, menu := range []string{
		"menu:\n  <Home>: https://me:secret@example.com/\n  Latest: /releases/v1.1.0/\n",
		"menu:\n  - <Home>: https://example.com/\n  - Latest: /releases/v1.1.0/\n",
		"menu:\n  - {text: <Home>, url: 'https://example.com/'}\n  - name: Latest\n    url: /releases/v1.1.0/\n",
	} {
		inProject(t, map[string]string{"almanac.yaml": sampleConfig + menu})
		expect(t, 0, "build", "--strict", "--base-url", "/crates/")
		home, _ := os.ReadFile("public/index.html")
		mentions(t, string(home), `<a href=https://example.com/>&lt;Home></a><a href=/crates/releases/v1.1.0/>Latest</a></nav>`)
	}
	for menu, want := range map[string]string{
		"menu: https://example.com/":     "almanac.yaml:4: a link of the menu needs a text",
		"menu:\n  Home:":                 "almanac.yaml:5: a link of the menu needs a text",
		"menu:\n  Home: javascript:go()": "almanac.yaml:5: menu: \"javascript:go()\" is neither",
		"menu:\n  - {txt: A, url: /a/}":  `did you mean "text"?`,
	} {
		inProject(t, map[string]string{"almanac.yaml": sampleConfig + menu})
		mentions(t, expect(t, 1, "build").stderr, want)
	}
}
