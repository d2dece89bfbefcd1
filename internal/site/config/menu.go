package config

import (
	"fmt"
	"net/url"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/yamlnode"
)

// MenuLink is a link that the config adds to the top bar.
type MenuLink struct {
	Text string
	URL  string // absolute, or a path from the site's root
}

// menu reads "text: URL" pairs, as a map or a list. An item of a list may also name the two, as other generators' menus do.
func (r *reader) menu(_ string, n *yaml.Node) {
	for _, item := range yamlnode.Items(n) {
		switch {
		case item.Kind != yaml.MappingNode:
			r.fail(item, "a link of the menu needs a text and a URL", `write it like "Home: https://example.com/"`)
		case yamlnode.Get(item, "url") != nil:
			var link MenuLink
			text := r.text(&link.Text, oneLine)
			r.readMap(item, map[string]setter{"text": text, "name": text, "title": text, "url": r.text(&link.URL, menuURL)})
			r.addToMenu(item, link)
		default:
			for key, value := range yamlnode.Pairs(item) {
				var link MenuLink
				r.text(&link.Text, oneLine)("menu", key)
				r.text(&link.URL, menuURL)("menu", value)
				r.addToMenu(key, link)
			}
		}
	}
}

func (r *reader) addToMenu(at *yaml.Node, link MenuLink) {
	if link.Text != "" && link.URL != "" {
		r.cfg.Menu = append(r.cfg.Menu, link)
	} else if !r.failed {
		r.fail(at, "a link of the menu needs a text and a URL", `write it like "Home: https://example.com/"`)
	}
}

func menuURL(s string) (string, error) {
	u, err := url.Parse(s)
	if err != nil || !isWeb(u) && (s[0] != '/' || strings.HasPrefix(s, "//") || strings.Contains(s, `\`)) {
		return "", fmt.Errorf("%q is neither an http(s) URL nor a path from the site's root; write it like https://example.com/ or /guide/", Redact(s))
	}
	u.User = nil
	return u.String(), nil
}
