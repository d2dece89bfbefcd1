// Package page is what all pages share: the layout, notes, links and Markdown.
// Each subpackage makes one family of pages, with a Pages function that returns
// a Page for each URL and does no rendering itself.
//
// A page's data is a typed struct, and its template a file in templates/. Parts
// that repeat (a note, a field) are rendered with Renderer.HTML and placed in
// the page's data as template.HTML. URLs in template data carry the sub-path: see Href.
//
// Rendering is about ten times as fast when the template calls no function but
// and, or and not, and its data is plain: structs, slices, pointers, strings,
// template.HTML, bool and int, with no methods. Package theme then runs the
// template once for each shape of data. Numbers and the lengths of slices are
// part of the shape, so a frequent template takes numbers as strings and long
// lists as one piece of HTML (see Each).
//
// Minified HTML may lack its last closing tags, so HTML made of blocks comes last
// in its parent element. Ids that name no note, field or heading contain "--".
package page

import (
	"bytes"
	"errors"
	"html/template"

	"almanac/internal/site/config"
	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
	"almanac/internal/site/theme"
	"almanac/internal/site/written"
)

// Page is one HTML page, not yet rendered.
type Page struct {
	URL      string // from the site's root
	Origin   string // what it is made from, for messages
	Template string
	Unlisted bool // left out of the sitemap and of search engines
	// Build returns the page's description and its template's data. It may be
	// called from any goroutine, and more than once.
	Build func() (Meta, any)
}

// Meta is what the layout needs to know of a page.
type Meta struct {
	Title       string // plain text, without the site's name
	Description string // plain text; it is shortened to fit
	Section     string // the URL of the menu entry that the page belongs to
	Script      string // the page's own module in static/js, or empty
	Feed        string // the URL of the page's own feed, or empty
	Canonical   string // the URL to prefer, if not the page's own
	// Redirect sends the reader on to Canonical, with the anchor kept.
	Redirect bool
}

// Renderer renders the pages of one site. It is safe for concurrent use.
type Renderer struct {
	Config  *config.Config
	Graph   *graph.Graph
	Written []*written.Page
	Routes  route.Site
	Theme   *theme.Theme

	site         Site
	menus        par.Memo[string, template.HTML]
	descriptions par.Memo[string, template.HTML]
	notes        []noteParts
	texts        par.Memo[textKey, template.HTML]
	links        par.Memo[*graph.Thing, Link]
	tracks       par.Memo[*graph.Release, template.HTML]
	releases     map[*graph.Release]Link
}

// New returns the renderer of a site.
func New(cfg *config.Config, g *graph.Graph, pages []*written.Page, routes route.Site, t *theme.Theme) *Renderer {
	r := &Renderer{Config: cfg, Graph: g, Written: pages, Routes: routes, Theme: t,
		notes: make([]noteParts, len(g.Notes)), releases: make(map[*graph.Release]Link, len(g.Releases))}
	for _, release := range g.Releases {
		r.releases[release] = Link{Text: ReleaseName(release), URL: r.Href(route.Release(release))}
	}
	r.site = r.newSite()
	return r
}

// Href returns a URL from the site's root as a link carries it, with the sub-path.
func (r *Renderer) Href(url string) string { return r.Routes.Href(url) }

// File returns a page as a file of the site.
func (r *Renderer) File(p Page) output.File {
	return r.Data(route.File(p.URL), p.Origin, func(buf *bytes.Buffer) error {
		meta, data := p.Build()
		body := theme.Buffer()
		defer theme.Release(body)
		r.append(body, p.Template, data)
		return r.layout(buf, p, meta, template.HTML(body.String()))
	})
}

// Data returns a file that is no page, but whose render function calls HTML.
func (r *Renderer) Data(path, origin string, render func(*bytes.Buffer) error) output.File {
	return output.File{Path: path, Origin: origin, Render: func(buf *bytes.Buffer) (err error) {
		defer func() {
			if value := recover(); value != nil {
				var fault *theme.Error
				if err, _ = value.(error); !errors.As(err, &fault) {
					panic(value)
				}
			}
		}()
		return render(buf)
	}}
}

// HTML renders a template. It is for use under Page.Build or Data, where a
// fault in the template unwinds to, and becomes the error of, the file.
func (r *Renderer) HTML(name string, data any) template.HTML {
	buf := theme.Buffer()
	defer theme.Release(buf)
	r.append(buf, name, data)
	return template.HTML(buf.String())
}

func (r *Renderer) append(buf *bytes.Buffer, name string, data any) {
	if err := r.Theme.Render(buf, name, data); err != nil {
		panic(err)
	}
}

// Each renders a template for the data of each item, and joins the results.
func Each[T, D any](r *Renderer, name string, items []T, data func(T) D) template.HTML {
	buf := theme.Buffer()
	defer theme.Release(buf)
	var d D
	for _, item := range items {
		d = data(item)
		r.append(buf, name, &d)
	}
	return template.HTML(buf.String())
}
