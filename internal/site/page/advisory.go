package page

import (
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/version"
)

// Advisory is the data of advisory.html.
type Advisory struct {
	CVEs   []Link
	Title  string
	Rating Badge
	Text   template.HTML
}

// Advisory returns a security notice of a release.
func (r *Renderer) Advisory(a *changelog.Advisory, release *graph.Release) *Advisory {
	data := &Advisory{Title: graph.Advisory{Advisory: a}.Headline(), Rating: Rating(a.Rating), Text: r.Markdown(a.Text, r.Graph.Prose(a.Text, release), release.SourceURL)}
	for _, id := range a.CVEs {
		if t := r.Graph.Thing(graph.CVE, id); t != nil {
			data.CVEs = append(data.CVEs, r.ThingLink(t))
		}
	}
	return data
}

// Rating returns the badge of a vulnerability's rating, toned by its severity.
func Rating(rating string) Badge {
	badge := Badge{Text: rating}
	switch level, _, _ := strings.Cut(strings.ToLower(rating), " "); level {
	case "critical", "high":
		badge.Tone = "red"
	case "medium", "moderate":
		badge.Tone = "amber"
	}
	return badge
}

// CVETitle says what a vulnerability is: its advisory's title or the start of its first note.
func (r *Renderer) CVETitle(t *graph.Thing) string {
	if title := t.Headline(); title != "" {
		return markdown.Shorten(title, 200)
	}
	if n := t.FixNote(); n != nil {
		return r.Summary(n, 120)
	}
	return ""
}

// RatingBadges returns the badge of a CVE's rating, or none.
func RatingBadges(t *graph.Thing) []Badge {
	if t.Rating() == "" {
		return nil
	}
	return []Badge{Rating(markdown.Shorten(t.Rating(), 40))}
}

// VersionLink leads to the release of a version or, for one of two numbers, to its line. Its URL is empty if the site has neither.
func (r *Renderer) VersionLink(v version.Version) Link {
	link := Link{Text: v.String()}
	if v.String() == v.Line().String() {
		if i := slices.IndexFunc(r.Graph.Lines, func(l *graph.Line) bool { return l.Version.SameLine(v) }); i >= 0 {
			link.URL = r.LineLink(r.Graph.Lines[i]).URL
		}
	} else if release := r.Graph.Release(v); release != nil {
		link.URL = r.ReleaseLink(release).URL
	}
	return link
}

// AdvisoryReach says where the site's knowledge of vulnerabilities comes from, and where it ends.
func (r *Renderer) AdvisoryReach() string {
	switch c := r.Graph.Catalog; {
	case !c.HasAdvisories:
		return "This site reads no list of advisories, so it knows only the vulnerabilities that the release notes name."
	case c.AdvisoriesAsOf.IsZero():
		return "Known from a list of advisories and from the release notes."
	default:
		return "The list of advisories ends on " + Day(c.AdvisoriesAsOf) + "; of later vulnerabilities, only those that the release notes name are known."
	}
}
