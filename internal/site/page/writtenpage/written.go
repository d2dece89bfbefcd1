// Package writtenpage puts written pages into the layout, with navigation and a contents list.
package writtenpage

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"

	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/theme"
	"almanac/internal/site/written"
)

// Written is the data of written.html.
type Written struct {
	Head           page.Head
	Navigation     []Entry
	Contents       []Entry
	Body           template.HTML
	Source         string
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
	pages := make([]page.Page, len(all))
	for i, p := range all {
		pages[i] = page.Page{URL: p.URL, Origin: p.Pos.File, Template: "written.html", Build: func() (page.Meta, any) {
			return page.Meta{Title: p.Title, Description: cmp.Or(p.Summary, p.Title), Section: r.WrittenSection(), Script: "contents.js"}, build(r, all, i)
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

func build(r *page.Renderer, all []*written.Page, i int) *Written {
	p := all[i]
	data := &Written{Head: page.Head{Title: p.Title, Lead: p.Description}, Body: Body(r, p), Source: p.SourceURL}
	open := map[*written.Page]bool{nil: true, p: true}
	for parent := p.Parent; parent != nil; parent = parent.Parent {
		data.Head.Crumbs, open[parent] = slices.Insert(data.Head.Crumbs, 0, Link(r, parent)), true
	}
	for _, other := range all {
		if open[other.Parent] && len(all) > 1 {
			data.Navigation = append(data.Navigation, Entry{other.Title, r.Href(other.URL), other.Parent != nil, other == p})
		}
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
