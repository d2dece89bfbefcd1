package page

import (
	"html/template"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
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
	data := &Advisory{Title: advisoryTitle(a), Rating: Rating(a), Text: r.Markdown(a.Text, r.Graph.Prose(a.Text, release), release.SourceURL)}
	for _, id := range a.CVEs {
		if t := r.Graph.Thing(graph.CVE, id); t != nil {
			data.CVEs = append(data.CVEs, r.ThingLink(t))
		}
	}
	return data
}

// advisoryTitle drops the ids that lead a title, since they stand beside it as links.
func advisoryTitle(a *changelog.Advisory) string {
	title := a.Title
	for _, id := range a.CVEs {
		title = strings.TrimLeft(strings.TrimPrefix(title, id), ":,- ")
	}
	return title
}

// Rating returns an advisory's rating, toned by its severity. Its text is empty if there is none.
func Rating(a *changelog.Advisory) Badge {
	badge := Badge{Text: a.Rating}
	switch level, _, _ := strings.Cut(strings.ToLower(a.Rating), " "); level {
	case "critical", "high":
		badge.Tone = "red"
	case "medium", "moderate":
		badge.Tone = "amber"
	}
	return badge
}

// CVETitle says what a vulnerability is: its advisory's title or the start of its first note.
func (r *Renderer) CVETitle(t *graph.Thing) string {
	for _, a := range t.Advisories {
		if title := advisoryTitle(a.Advisory); title != "" {
			return title
		}
	}
	if n := t.FixNote(); n != nil {
		return r.Summary(n, 120)
	}
	return ""
}
