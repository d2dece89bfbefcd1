package export

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
	"sync"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/output"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
)

// How much a feed holds.
const (
	feedItems      = 50
	thingFeedItems = 20
	itemNotes      = 15
	noteLength     = 400 // characters
)

// feeds makes the feeds of a site.
type feeds struct {
	g      *graph.Graph
	title  string
	site   route.Site
	assets Assets
	// order ranks the releases by when they came out, 0 for the latest. Unreleased is not in it.
	order func() map[*graph.Release]int
	rows  par.Memo[*graph.Note, string]
}

type item struct {
	title, path, html string
	query             string // of its link, but not of its id
	date              string // YYYY-MM-DD, or empty
	rank              int
}

func newFeeds(g *graph.Graph, title string, site route.Site, assets Assets) *feeds {
	return &feeds{g: g, title: title, site: site, assets: assets, order: sync.OnceValue(func() map[*graph.Release]int { return releaseOrder(g) })}
}

// releaseOrder goes by date. A release with none stands just after the one it follows.
func releaseOrder(g *graph.Graph) map[*graph.Release]int {
	dates := map[*graph.Release]string{}
	var releases []*graph.Release
	for _, r := range slices.Backward(g.Releases) {
		if r.Line != nil {
			dates[r], releases = cmp.Or(r.Date, dates[r.Previous]), append(releases, r)
		}
	}
	slices.SortStableFunc(releases, func(a, b *graph.Release) int { return cmp.Compare(dates[a], dates[b]) })
	order := make(map[*graph.Release]int, len(releases))
	for i, r := range releases {
		order[r] = len(releases) - 1 - i
	}
	return order
}

func (f *feeds) files() (files []output.File) {
	if len(f.g.Releases) > 0 {
		files = append(files, f.file(route.Feed, route.Releases, "releases", "Each new release of "+f.title, f.releaseItems))
	}
	for _, t := range f.g.Groups() {
		files = append(files, f.file(route.ThingFeed(t), f.site.Thing(t), t.Name, "The notes of "+t.Name+" in each new release of "+f.title,
			func() []item { return f.thingItems(t) }))
	}
	if len(f.g.Things[graph.CVE]) > 0 {
		files = append(files, f.file(route.CVEFeed(), route.Index(graph.CVE), "CVEs", "The vulnerabilities that releases of "+f.title+" list", f.cveItems))
	}
	return files
}

// latest returns the releases that came out last, the latest first.
func (f *feeds) latest(releases []*graph.Release, limit int) []*graph.Release {
	order := f.order()
	releases = slices.DeleteFunc(slices.Clone(releases), func(r *graph.Release) bool { return !r.Released() })
	slices.SortFunc(releases, func(a, b *graph.Release) int { return order[a] - order[b] })
	releases = slices.Compact(releases)
	return releases[:min(limit, len(releases))]
}

func (f *feeds) releaseItems() (items []item) {
	for _, r := range f.latest(f.g.Releases, feedItems) {
		it := item{title: f.title + " " + r.Version.String(), path: route.Release(r), date: r.Date}
		if r.Yanked {
			it.title += " (yanked)"
		}
		for _, a := range r.Advisories {
			it.html += "<p><strong>Security:</strong> " + html.EscapeString(a.Title) + "</p>"
		}
		it.html += f.noteList(it.path, r.Notes, r.Brought)
		items = append(items, it)
	}
	return items
}

func (f *feeds) thingItems(t *graph.Thing) (items []item) {
	query := route.GroupQuery(t)
	notes := map[*graph.Release][]*graph.Note{}
	var releases []*graph.Release
	for _, n := range t.Notes {
		if notes[n.Release] == nil {
			releases = append(releases, n.Release)
		}
		notes[n.Release] = append(notes[n.Release], n)
	}
	for _, r := range f.latest(releases, thingFeedItems) {
		// What the SIG owns goes before what merely carries its label.
		var own, other []*graph.Note
		for _, n := range notes[r] {
			if t.Owns(n) {
				own = append(own, n)
			} else {
				other = append(other, n)
			}
		}
		items = append(items, item{title: t.Name + " in " + r.Version.String(), path: route.Release(r), query: query, date: r.Date,
			html: f.noteList(route.Release(r)+query, own, other)})
	}
	return items
}

// noteList returns the notes that matter most as HTML: those that need action, then each tier by kind.
// It ends in a link to the page that has all.
func (f *feeds) noteList(all string, tiers ...[]*graph.Note) string {
	var urgent, rest []*graph.Note
	for _, tier := range tiers {
		start := len(rest)
		for _, n := range tier {
			if n.ActionRequired {
				urgent = append(urgent, n)
			} else if !n.NoText && !n.Routine {
				rest = append(rest, n)
			}
		}
		slices.SortStableFunc(rest[start:], func(a, b *graph.Note) int {
			return slices.Index(changelog.Kinds, a.Kind) - slices.Index(changelog.Kinds, b.Kind)
		})
	}
	shown := min(len(rest), max(0, itemNotes-len(urgent)))
	var b strings.Builder
	for _, n := range append(urgent, rest[:shown]...) {
		b.WriteString(f.rows.Get(n, func() string { return f.row(n) }))
	}
	list, more := "", "Read the release"
	if b.Len() > 0 {
		list = "<ul>" + b.String() + "</ul>"
	}
	if shown < len(rest) {
		more = fmt.Sprintf("And %d more", len(rest)-shown)
	}
	return list + "<p>" + f.link(all, more) + "</p>"
}

func (f *feeds) row(n *graph.Note) string {
	lead, label := "", "note"
	if n.ActionRequired {
		lead = "<strong>Needs action:</strong> "
	}
	if len(n.PRs) > 0 {
		label = fmt.Sprintf("#%d", n.PRs[0])
	}
	return "<li>" + lead + html.EscapeString(shorten(markdown.Plain(n.Text), noteLength, "…")) + " (" + f.link(route.Note(n), label) + ")</li>"
}

func (f *feeds) link(path, text string) string {
	return `<a href="` + html.EscapeString(f.site.Absolute(path)) + `">` + html.EscapeString(text) + "</a>"
}

func (f *feeds) cveItems() (items []item) {
	for _, t := range f.g.Things[graph.CVE] {
		releases := slices.Clone(t.Prose)
		for _, n := range t.Notes {
			releases = append(releases, n.Release)
		}
		for _, fix := range t.Fixes {
			releases = append(releases, fix.Release)
		}
		for _, a := range t.Advisories {
			releases = append(releases, a.Release)
		}
		if releases = f.latest(releases, len(releases)); len(releases) > 0 {
			items = append(items, f.cveItem(t, releases))
		}
	}
	slices.SortStableFunc(items, func(a, b item) int { return a.rank - b.rank })
	return items[:min(len(items), feedItems)]
}

// cveItem dates a vulnerability by the first release that lists it.
func (f *feeds) cveItem(t *graph.Thing, releases []*graph.Release) item {
	first := releases[len(releases)-1]
	it := item{title: t.Name, path: f.site.Thing(t), date: first.Date, rank: f.order()[first]}
	switch {
	case len(t.Advisories) > 0:
		a := t.Advisories[0]
		if it.title = a.Title; !strings.Contains(strings.ToUpper(a.Title), t.Name) {
			it.title = strings.TrimSuffix(t.Name+": "+a.Title, ": ")
		}
		it.html = "<p>" + html.EscapeString(shorten(markdown.Plain(a.Text), noteLength, "…")) + "</p>"
	case t.OSV != nil:
		it.title = strings.TrimSuffix(t.Name+": "+t.Headline(), ": ")
		it.html = "<p>" + html.EscapeString(shorten(markdown.Plain(t.OSV.Details), noteLength, "…")) + "</p>"
	case len(t.Notes) > 0:
		it.html = "<ul>" + f.row(t.Notes[0]) + "</ul>"
	}
	links := make([]string, len(releases))
	for i, r := range releases {
		links[i] = f.link(route.Release(r), r.Version.String())
	}
	it.html += "<p>Listed in " + strings.Join(links, ", ") + ".</p>"
	return it
}
