package page

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/export"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/theme"
)

// Site is what every page knows of its site.
type Site struct {
	Title      string
	Base       string // the sub-path, or empty
	Home       string
	Search     string
	OpenSearch string
	SearchName string // what a browser calls the search: the title, cut to 16 characters
	Logo       string
	Image      string // absolute, where the host is known
	StyleSheet string
	Script     string
	Footer     template.HTML
}

// Layout is the data of layout.html.
type Layout struct {
	Site        *Site
	Title       string // in full, with the site's name
	Heading     string // without it
	Description string
	Canonical   string
	Redirect    string
	NoIndex     bool
	Feed        string
	Script      string
	Menu        template.HTML
	Body        template.HTML
}

// MenuItem is an entry of menu.html.
type MenuItem struct {
	Text, URL string
	Current   bool
}

const maxDescription = 160

func (r *Renderer) newSite() Site {
	return Site{
		Title: r.Config.Title, Base: r.Routes.Base, Home: r.Href(route.Home), Search: r.Href(route.Search),
		SearchName: export.SearchName(r.Config.Title),
		OpenSearch: r.Href(route.OpenSearch), Logo: r.Href(r.Theme.Logo()), Image: r.Routes.Absolute(r.Theme.Asset(theme.CardImage)),
		StyleSheet: r.Href(r.Theme.Asset(theme.StyleSheet)), Script: r.Href(r.Theme.Asset(theme.MainScript)),
		Footer: r.Markdown(r.Config.Footer, nil, ""),
	}
}

func (r *Renderer) layout(buf *bytes.Buffer, p Page, meta Meta, body template.HTML) error {
	data := Layout{
		Site: &r.site, Title: meta.Title + " · " + r.site.Title, Heading: meta.Title, Body: body,
		Description: markdown.Shorten(meta.Description, maxDescription), NoIndex: p.Unlisted && meta.Canonical == "",
		Menu: r.menus.Get(meta.Section, func() template.HTML { return r.HTML("menu.html", r.menu(meta.Section)) }),
	}
	if meta.Title == r.site.Title {
		data.Title = meta.Title
	}
	if meta.Canonical == "" {
		meta.Canonical = p.URL
	}
	data.Canonical = r.Routes.Absolute(meta.Canonical)
	if meta.Script != "" {
		data.Script = r.Href(r.Theme.Asset(meta.Script))
	}
	if meta.Feed != "" {
		data.Feed = r.Href(meta.Feed)
	}
	if meta.Redirect {
		data.Redirect, data.Script = r.Href(meta.Canonical), r.Href(r.Theme.Asset("redirect.js"))
	}
	return r.Theme.Render(buf, "layout.html", &data)
}

// HasUpgrade reports whether there is anything to upgrade from and to.
func HasUpgrade(g *graph.Graph) bool {
	numbered := 0
	for _, line := range g.Lines {
		numbered += len(line.Releases)
	}
	return numbered > 1 || len(g.API.Versions) > 1
}

// menu lists the parts that the site has.
func (r *Renderer) menu(section string) []MenuItem {
	g := r.Graph
	var items []MenuItem
	add := func(has bool, text, url string) {
		if has {
			items = append(items, MenuItem{text, r.Href(url), url == section})
		}
	}
	add(len(g.Releases) > 0, "Releases", route.Releases)
	add(HasUpgrade(g), "Upgrade", route.Upgrade)
	add(len(g.API.Versions) > 0, "API", route.APIIndex)
	for _, kind := range slices.SortedFunc(slices.Values(graph.Kinds), func(a, b graph.Kind) int { return a.Menu - b.Menu }) {
		add(kind.Menu > 0 && len(g.Things[kind.Type]) > 0, kind.Short, route.Index(kind.Type))
	}
	add(r.WrittenSection() != "", "Docs", r.WrittenSection())
	for _, own := range r.Config.Menu {
		if strings.HasPrefix(own.URL, "/") {
			own.URL = r.Href(own.URL)
		}
		items = append(items, MenuItem{Text: own.Text, URL: own.URL})
	}
	return items
}

// WrittenSection returns the URL of the menu entry for written pages, or "" if there are none.
func (r *Renderer) WrittenSection() string {
	for _, p := range r.Written {
		if p.URL != route.Home {
			return p.URL
		}
	}
	return ""
}
