package releasepage

import (
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Release is the data of release.html.
type Release struct {
	Head           page.Head
	Newer          page.Link // the newest release of its line, if that is another
	Standing       *Standing // its support and the vulnerabilities that it has; nil if neither is known
	Origin         string    // where its notes came from, if not from a changelog; or that it is not out yet
	Stats          []Stat
	Counts         string // why Stats differ from the counts in Contents, if they do
	Callouts       []Callout
	Filters        *Filters // nil for a release with few notes
	Sections       template.HTML
	Dependencies   *Fold
	Downloads      *Fold
	Contents       []Entry
	Facts          []page.Fact
	Previous, Next page.Link
}

// Entry is a line of the contents list.
type Entry struct {
	Text, URL string
	Count     string
	Sub       bool
}

// Fold is bulk that starts folded.
type Fold struct {
	ID, Title, Remark string
	Body              template.HTML
}

func releasePage(r *page.Renderer, release *graph.Release) (page.Meta, any) {
	name := page.ReleaseName(release)
	data := &Release{
		Head:     page.Head{Crumbs: []page.Link{releasesLink(r)}, Title: name, Badges: Badges(r.Graph, release)},
		Standing: standing(r, release),
		Counts:   explainCounts(release),
		Stats:    stats(release),
		Filters:  filters(release),
		Callouts: callouts(r, release),
		Facts:    facts(r, release),
		Previous: r.ReleaseLink(release.Previous), Next: r.ReleaseLink(release.Next),
	}
	if release.Date != "" {
		data.Head.Lead = "Released " + page.Date(release.Date)
	}
	if data.Origin = release.Origin.String(); release.Pending {
		data.Origin = "This release is not out yet, so its notes may still change."
	}
	if release.Line != nil {
		data.Head.Crumbs = append(data.Head.Crumbs, r.LineLink(release.Line))
		if newest := Newest(release.Line); slices.Index(release.Line.Releases, newest) < slices.Index(release.Line.Releases, release) {
			data.Newer = r.ReleaseLink(newest)
		}
	}
	newBody(r, release).fill(data)
	return page.Meta{Title: name + " release notes", Description: describe(r, release, data.Stats),
		Section: route.Releases, Script: "release.js", Feed: route.Feed}, data
}

func describe(r *page.Renderer, release *graph.Release, stats []Stat) string {
	text := r.Config.Title + " " + page.ReleaseName(release)
	if release.Date != "" {
		text += ", released " + page.Date(release.Date)
	}
	var counts []string
	for _, s := range stats {
		counts = append(counts, s.Count+" "+s.Text)
	}
	return text + ": " + strings.Join(counts, ", ") + "."
}

func facts(r *page.Renderer, release *graph.Release) []page.Fact {
	var facts []page.Fact
	var upgrades []page.Link
	lines := r.Graph.Lines
	if i := slices.Index(lines, release.Line); i >= 0 && i+1 < len(lines) {
		upgrades = append(upgrades, page.Link{Text: "From " + lines[i+1].Version.String() + " to " + release.Line.Version.String(), URL: UpgradeLink(r, lines[i+1], release.Line).URL})
	}
	if release.Line != nil && page.HasUpgrade(r.Graph) {
		upgrades = append(upgrades, page.Link{Text: "From any release", URL: r.Href(route.UpgradeReport("", release.Version.String()))})
	}
	page.AddFact(&facts, "Upgrade", upgrades...)
	if release.API != nil {
		page.AddFact(&facts, "API", page.Link{Text: "Reference for " + release.API.Version.String(), URL: r.Href(route.API(release.API))})
	}
	sources := []page.Link{{Text: "JSON", URL: r.Href(route.ReleaseJSON(release))}}
	if release.SourceURL != "" && release.Origin.Style == changelog.FromCommits {
		sources = append(sources, page.Link{Text: "Commits", URL: release.SourceURL})
	} else if release.SourceURL != "" {
		sources = append(sources, page.Link{Text: "Source file", URL: release.SourceURL})
	}
	page.AddFact(&facts, "Data", sources...)
	return facts
}
