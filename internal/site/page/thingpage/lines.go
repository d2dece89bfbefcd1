package thingpage

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/version"
)

// A listing is a release that lists a change or a fix, in a note if there is one.
type listing struct {
	release *graph.Release
	note    *graph.Note
}

// lineListings is the listings of one line, oldest first; none for a line that does not list it.
type lineListings struct {
	line     *graph.Line
	listings []listing
}

// maxUnlisted is the longest run of lines that is shown as not listing a change.
const maxUnlisted = 4

// byLine groups listings by line, newest line first, one listing for each release.
func byLine(g *graph.Graph, listings []listing) []lineListings {
	slices.SortStableFunc(listings, func(a, b listing) int { return version.Compare(b.release.Version, a.release.Version) })
	var lines []lineListings
	for _, l := range slices.CompactFunc(listings, func(a, b listing) bool { return a.release == b.release }) {
		line := l.release.Line
		if line == nil {
			continue
		}
		if len(lines) > 0 && lines[len(lines)-1].line != line {
			between := g.Lines[slices.Index(g.Lines, lines[len(lines)-1].line)+1 : slices.Index(g.Lines, line)]
			for i := 0; i < len(between) && len(between) <= maxUnlisted; i++ {
				lines = append(lines, lineListings{line: between[i]})
			}
		}
		if len(lines) == 0 || lines[len(lines)-1].line != line {
			lines = append(lines, lineListings{line: line})
		}
		last := &lines[len(lines)-1]
		last.listings = slices.Insert(last.listings, 0, l)
	}
	return lines
}

var lineColumns = []page.Column{{Text: "Line", Class: "nowrap"}, {Text: "First listed in"}, {Text: "Date", Class: "wide"}, {Text: "Again in", Class: "wide"}, {Text: "As", Class: "nowrap"}, {Text: "Along the line", Class: "track wide"}}

// lineTable shows, for each line, the first release that lists something. It names
// the PR of that listing where that is not own.
func lineTable(r *page.Renderer, lines []lineListings, own *graph.Thing) template.HTML {
	link := func(l listing) page.Link {
		if l.note != nil {
			return r.NoteLink(l.note)
		}
		return r.ReleaseLink(l.release)
	}
	return page.Tabulate(r, lineColumns, lines, func(l lineListings) []page.Cell {
		cells := make([]page.Cell, len(lineColumns))
		if cells[0] = page.Linked(r.LineLink(l.line)); l.listings == nil {
			cells[1].Text = "not listed"
			return cells
		}
		first := l.listings[0]
		cells[1], cells[2].Text = page.Linked(link(first)), page.Date(first.release.Date)
		if first.release.Pending {
			cells[2].Text = "not yet released"
		}
		for _, later := range l.listings[1:] {
			cells[3].Links = append(cells[3].Links, link(later))
		}
		if first.note != nil && len(first.note.PRs) > 0 && !slices.Contains(first.note.PRs, own.Number) {
			if pr := r.Graph.Thing(graph.PR, strconv.Itoa(first.note.PRs[0])); pr != nil {
				cells[4] = page.Linked(r.ThingLink(pr))
			}
		}
		if i := slices.IndexFunc(own.Shipped, func(s graph.Shipment) bool { return s.Release == first.release }); i >= 0 && first.note == nil {
			if cells[1].Badges = []page.Badge{{Text: "in its commits"}}; own.Shipped[i].As != own.Number {
				cells[4].Text = "#" + strconv.Itoa(own.Shipped[i].As)
			}
		}
		if len(lines) > 1 {
			cells[5].HTML = r.Track(first.release)
		}
		return cells
	})
}

// firstReleases names the first release of each line that lists something.
func firstReleases(lines []lineListings) string {
	var names []string
	for _, l := range lines {
		if l.listings != nil {
			names = append(names, l.listings[0].release.Version.String())
			if l.listings[0].release.Pending {
				names[len(names)-1] += " (not yet released)"
			}
		}
	}
	return strings.Join(names, ", ")
}
