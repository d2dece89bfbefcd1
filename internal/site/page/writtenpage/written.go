// Package writtenpage puts written pages into the layout, with navigation and a contents list.
package writtenpage

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"

	"almanac/internal/site/english"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/theme"
	"almanac/internal/site/written"
)

// Written is the data of written.html.
type Written struct {
	Head           page.Head
	Navigation     []Entry // the pages around it
	Contents       []Entry // its headings
	Body           template.HTML
	Source         string // the URL of its file, if that is known
	Previous, Next page.Link
}

// Entry is a line of the navigation or of the contents list.
type Entry struct {
	Text, URL    string
	Sub, Current bool
}

// Pages returns the written pages, but for the one at the root, which is part of the home page.
func Pages(r *page.Renderer) []page.Page {
	all := slices.DeleteFunc(slices.Clone(r.Written), func(p *written.Page) bool { return p.URL == route.Home })
	top := slices.DeleteFunc(slices.Clone(all), func(p *written.Page) bool { return p.Parent != nil })
	pages := make([]page.Page, len(all))
	for i, p := range all {
		pages[i] = page.Page{URL: p.URL, Origin: p.Pos.File, Template: "written.html", Build: func() (page.Meta, any) {
			return page.Meta{Title: p.Title, Description: cmp.Or(p.Summary, p.Title), Section: r.WrittenSection(), Script: "contents.js"}, build(r, all, top, i)
		}}
	}
	return pages
}

func options(r *page.Renderer) written.Options {
	return written.Options{Base: r.Routes.Base, Taken: []string{"page--main"},
		Links: func(text string) []markdown.Link { return r.Links(r.Graph.Prose(text, nil)) }}
}

// Body renders the content of a written page.
func Body(r *page.Renderer, p *written.Page) template.HTML { return theme.Minify(p.HTML(options(r))) }

// Link returns a link to a written page.
func Link(r *page.Renderer, p *written.Page) page.Link {
	return page.Link{Text: p.Title, URL: r.Href(p.URL)}
}

func build(r *page.Renderer, all, top []*written.Page, i int) *Written {
	p := all[i]
	data := &Written{Head: page.Head{Title: p.Title, Lead: p.Description}, Body: Body(r, p), Source: p.SourceURL}
	trail := []*written.Page{p}
	for parent := p.Parent; parent != nil; parent = parent.Parent {
		data.Head.Crumbs, trail = slices.Insert(data.Head.Crumbs, 0, Link(r, parent)), slices.Insert(trail, 0, parent)
	}
	if len(all) > 1 {
		data.Navigation = navigation(r, top, trail)
	}
	for _, part := range p.Contents(options(r)) {
		data.Contents = append(data.Contents, Entry{Text: part.Title, URL: route.Fragment(url.PathEscape(part.Anchor)), Sub: part.Level > 2})
	}
	if i > 0 {
		data.Previous = Link(r, all[i-1])
	}
	if i+1 < len(all) {
		data.Next = Link(r, all[i+1])
	}
	return data
}

// maxSiblings bounds the pages of one folder that each page lists, or a site would grow with the square of its pages.
const maxSiblings = 40

// navigation lists siblings, and opens the one that trail, the way down to the current page, starts with.
func navigation(r *page.Renderer, siblings, trail []*written.Page) (entries []Entry) {
	from := 0
	if len(trail) > 0 {
		from = max(0, min(slices.Index(siblings, trail[0])-maxSiblings/2, len(siblings)-maxSiblings))
	}
	to := min(from+maxSiblings, len(siblings))
	entry := func(text string, p *written.Page) Entry {
		return Entry{Text: text, URL: r.Href(p.URL), Sub: p.Parent != nil, Current: len(trail) == 1 && p == trail[0]}
	}
	if from > 0 {
		entries = append(entries, entry(english.Count(from, "earlier page", "earlier pages")+"…", siblings[max(0, from-maxSiblings/2)]))
	}
	for _, p := range siblings[from:to] {
		if entries = append(entries, entry(p.Title, p)); len(trail) > 0 && p == trail[0] {
			entries = append(entries, navigation(r, p.Children, trail[1:])...)
		}
	}
	if rest := len(siblings) - to; rest > 0 {
		entries = append(entries, entry(english.Count(rest, "more page", "more pages")+"…", siblings[min(to+maxSiblings/2, len(siblings)-1)]))
	}
	return entries
}
