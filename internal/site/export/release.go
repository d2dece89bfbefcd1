package export

import (
	"cmp"
	"slices"
	"time"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
)

type release struct {
	Version        string          `json:"version"`
	Date           *string         `json:"date"`
	URL            string          `json:"url"`
	Yanked         bool            `json:"yanked"`
	EndOfLife      *string         `json:"end_of_life"`
	AffectedBy     *[]string       `json:"affected_by"` // null without a list of advisories
	ByNotices      []string        `json:"affected_by_notices"`
	AdvisoriesAsOf *string         `json:"advisories_as_of"`
	Released       bool            `json:"released"`
	NotesFrom      changelog.Style `json:"notes_from"`
	Notes          []Note          `json:"notes"`
	Brought        []Note          `json:"prerelease_notes"`
	Advisories     []advisory      `json:"advisories"`
	Dependencies   []Dependency    `json:"dependencies"`
}

// Note is a note as JSON.
type Note struct {
	URL            string         `json:"url"`
	Text           string         `json:"text"`
	PRs            []int          `json:"prs"`
	Authors        []string       `json:"authors"`
	SIGs           []string       `json:"sigs"`
	Areas          []string       `json:"areas"`
	Kind           changelog.Kind `json:"kind"`
	Section        *string        `json:"section"`
	ActionRequired bool           `json:"action_required"`
	KnownIssue     bool           `json:"known_issue"`
	KEPs           []int          `json:"keps"`
	Gates          []string       `json:"gates"`
	Flags          []string       `json:"flags"`
	Metrics        []string       `json:"metrics"`
	CVEs           []string       `json:"cves"`
	API            []string       `json:"api"`
	SameChange     []sameChange   `json:"same_change"`
}

type sameChange struct {
	PR      *int   `json:"pr"`
	Release string `json:"release"`
}

type advisory struct {
	CVEs     []string `json:"cves"`
	Title    string   `json:"title"`
	Rating   *string  `json:"rating"`
	Affected []string `json:"affected"`
	Fixed    []string `json:"fixed"`
}

// Dependency is the move of a module as JSON.
type Dependency struct {
	Module string  `json:"module"`
	From   *string `json:"from"`
	To     *string `json:"to"`
}

// NewDependency returns the JSON of a move.
func NewDependency(d changelog.Dependency) Dependency {
	return Dependency{d.Module, OrNull(d.From), OrNull(d.To)}
}

func newRelease(g *graph.Graph, r *graph.Release) *release {
	out := &release{Version: r.Version.String(), Date: OrNull(r.Date), URL: route.Release(r), Yanked: r.Yanked,
		Notes: make([]Note, len(r.Notes)), Dependencies: make([]Dependency, len(r.Dependencies))}
	out.setStanding(g, r)
	for i, n := range r.Notes {
		out.Notes[i] = newNote(n, out.URL)
	}
	out.Released, out.NotesFrom = r.Released(), r.Origin.Style
	for _, n := range r.Brought {
		out.Brought = append(out.Brought, NewNote(n))
	}
	for _, a := range r.Advisories {
		out.Advisories = append(out.Advisories, advisory{a.CVEs, a.Title, OrNull(a.Rating), a.Affected, a.Fixed})
	}
	for i, d := range r.Dependencies {
		out.Dependencies[i] = NewDependency(d)
	}
	return out
}

// setStanding adds a release's end of life, and the vulnerabilities that it has.
func (out *release) setStanding(g *graph.Graph, r *graph.Release) {
	day := func(t time.Time) *string {
		if t.IsZero() {
			return nil
		}
		return new(t.Format(time.DateOnly))
	}
	if r.Line != nil && r.Line.Support != nil {
		out.EndOfLife = day(r.Line.Support.EndOfLife)
	}
	var listed []string
	for _, t := range r.AffectedBy {
		if t.ByOSV() {
			listed = append(listed, t.Name)
		} else {
			out.ByNotices = append(out.ByNotices, t.Name)
		}
	}
	if g.Catalog.HasAdvisories && r.Line != nil {
		out.AffectedBy, out.AdvisoriesAsOf = &listed, day(g.Catalog.AdvisoriesAsOf)
	}
}

// NewNote returns the JSON of a note.
func NewNote(n *graph.Note) Note { return newNote(n, route.Release(n.Release)) }

func newNote(n *graph.Note, page string) Note {
	out := Note{URL: page + "#" + n.Anchor, Text: n.Text, PRs: n.PRs, Authors: n.Authors, Kind: cmp.Or(n.Kind, changelog.Other),
		ActionRequired: n.ActionRequired, KnownIssue: n.KnownIssue, SameChange: sameChanges(n)}
	if n.Section != "" {
		out.Section = &n.Section
	}
	for _, t := range n.Things {
		switch t.Type {
		case graph.SIG:
			out.SIGs = append(out.SIGs, t.Key)
		case graph.Area:
			out.Areas = append(out.Areas, t.Key)
		case graph.KEP:
			out.KEPs = append(out.KEPs, t.Number)
		case graph.Gate:
			out.Gates = append(out.Gates, t.Name)
		case graph.Flag:
			out.Flags = append(out.Flags, t.Name)
		case graph.Metric:
			out.Metrics = append(out.Metrics, t.Name)
		case graph.CVE:
			out.CVEs = append(out.CVEs, t.Name)
		}
	}
	for _, ref := range n.API {
		if ref.Field != nil {
			out.API = append(out.API, route.Field(ref.Field))
		} else {
			out.API = append(out.API, route.Type(ref.Type))
		}
	}
	return out
}

// sameChanges lists a note's change in other releases, each number and release once.
func sameChanges(n *graph.Note) (same []sameChange) {
	start := 0 // of the entries for the current release
	for i, other := range n.Change.Notes {
		if i > 0 && other.Release != n.Change.Notes[i-1].Release {
			start = len(same)
		}
		if other.Release == n.Release {
			continue
		}
		entry := sameChange{Release: other.Release.Version.String()}
		if len(other.PRs) > 0 {
			entry.PR = &other.PRs[0]
		}
		if !slices.ContainsFunc(same[start:], func(s sameChange) bool {
			return s.PR == entry.PR || s.PR != nil && entry.PR != nil && *s.PR == *entry.PR
		}) {
			same = append(same, entry)
		}
	}
	return same
}
