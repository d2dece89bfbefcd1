package page

import (
	"html/template"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/page/chart"
	"almanac/internal/site/route"
	"almanac/internal/site/xslices"
)

// Link is a text with a URL, which is empty where there is no page to lead to.
type Link struct{ Text, URL string }

// Badge is a short label. Its tone is "", "blue", "green", "amber", "red" or "purple".
type Badge struct{ Text, Tone string }

// Head is the data of head.html, the top of a page's body.
type Head struct {
	Crumbs []Link
	Title  string
	Code   bool // the title is an identifier
	Badges []Badge
	Lead   string        // a sentence under the title
	Text   template.HTML // or rendered Markdown
}

// KindBadges has the label of each kind of note.
var KindBadges = map[changelog.Kind]Badge{
	changelog.Feature:       {"Feature", "green"},
	changelog.Bug:           {"Fix", "blue"},
	changelog.APIChange:     {"API change", "purple"},
	changelog.Deprecation:   {"Deprecation", "amber"},
	changelog.Removal:       {"Removal", "red"},
	changelog.Security:      {"Security", "red"},
	changelog.Documentation: {"Docs", ""},
	changelog.Other:         {"Other", ""},
}

// ThingLink returns a link to the page of a thing.
func (r *Renderer) ThingLink(t *graph.Thing) Link {
	return r.links.Get(t, func() Link { return Link{t.Name, r.Href(r.Routes.Thing(t))} })
}

// ThingLinks returns a link to each thing.
func (r *Renderer) ThingLinks(things []*graph.Thing) []Link {
	return xslices.Map(things, r.ThingLink)
}

// IndexLink returns a link to the list of all things of a type.
func (r *Renderer) IndexLink(t graph.ThingType) Link {
	return Link{t.Kind().Title, r.Href(route.Index(t))}
}

// ReleaseName returns a release's version, or "Unreleased".
func ReleaseName(release *graph.Release) string {
	if release.Line == nil {
		return "Unreleased"
	}
	return release.Version.String()
}

// ReleaseLink returns a link to the page of a release.
func (r *Renderer) ReleaseLink(release *graph.Release) Link { return r.releases[release] }

// LineLink returns a link to the page of a line.
func (r *Renderer) LineLink(line *graph.Line) Link {
	return Link{line.Version.String() + ".x", r.Href(route.Line(line))}
}

// Track draws a release's line, filled from that release on.
func (r *Renderer) Track(release *graph.Release) template.HTML {
	return r.tracks.Get(release, func() template.HTML { return r.HTML("track.html", chart.TrackFrom(release)) })
}

// MoveCells returns the versions between which a dependency moved.
func MoveCells(d changelog.Dependency) (from, to Cell) {
	from, to = Cell{Text: d.From}, Linked(Link{d.To, WebURL(d.URL)})
	if d.From == "" {
		from.Badges = []Badge{{"added", "green"}}
	}
	if d.To == "" {
		to = Cell{Badges: []Badge{{"removed", "red"}}}
	}
	return from, to
}

// NoteLink returns a link to a note on its release's page, named after the release.
func (r *Renderer) NoteLink(n *graph.Note) Link {
	link := r.releases[n.Release]
	link.URL += "#" + n.Anchor
	return link
}

// WebURL returns a URL from the input if it leads to a web page, else "".
func WebURL(url string) string {
	if strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://") {
		return url
	}
	return ""
}
