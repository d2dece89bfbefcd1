package upgradepage

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
)

// plainBudget is how many bytes of items a plain page holds. What does not fit is linked to.
const plainBudget = 240_000

// Plain is the data of upgrade-plain.html.
type Plain struct {
	Head           page.Head
	Picker         string    // the same upgrade on the page with the pickers
	Stats          []Stat    // a count for each part
	Before, After  []Section // about the whole upgrade
	Steps          []Step    // oldest first
	Empty          bool      // nothing is listed
	Previous, Next page.Link // the neighbouring upgrades
}

// Stat is the count of one part over all lines.
type Stat struct{ Count, Label, Tone, Anchor string }

// Step is what one line brings.
type Step struct {
	Anchor, Title string
	Sections      []Section // most urgent first
}

// Section is the data of upgrade-section.html: one part of a report.
type Section struct {
	Anchor, Key, Title, Hint, Tone, Count string

	PerLine bool // it stands under a line's heading
	Folded  bool // it starts closed

	Items     template.HTML // <li> elements
	Moves     template.HTML // or <tr> elements
	Left      string        // how many items did not fit, or empty
	Elsewhere []page.Link   // the pages that have them
}

// Move is the data of upgrade-move.html.
type Move struct {
	Module   page.Link
	From, To string // empty for a module that came or went
}

// plain builds the page from the line with an index in Graph.Lines to the next newer one.
func (m *Maker) plain(i int) (page.Meta, any) {
	older, newer := m.Graph.Lines[i], m.Graph.Lines[i-1]
	start := func(l *graph.Line) *upgrade.End { return m.history.First(m.history.Of(l.Releases[0]).Line) }
	report := m.planner().Report(start(older), start(newer))
	from, to := report.From.Version.String(), report.To.Version.String()
	title := "Upgrade from " + older.Version.String() + " to " + newer.Version.String()
	data := &Plain{
		Head: page.Head{Crumbs: []page.Link{{Text: "Upgrade", URL: m.Href(route.Upgrade)}}, Title: title,
			Lead: "What changes between " + from + " and " + to + ", most urgent first."},
		Picker:   m.Href(route.UpgradeReport(from, to)),
		Previous: m.plainLink(i + 1), Next: m.plainLink(i - 1), Empty: report.Empty(),
	}
	m.fill(data, report)
	var counts []string
	for _, s := range data.Stats {
		counts = append(counts, s.Count+" "+s.Label)
	}
	description := m.Config.Title + " " + from + " to " + to + ": " + cmp.Or(strings.Join(counts, ", "), "nothing is listed") + "."
	return page.Meta{Title: title, Description: description, Section: route.Upgrade}, data
}

func (m *Maker) fill(data *Plain, report *upgrade.Report) {
	sections := make([]Section, len(report.Sections))
	room := plainBudget
	// The folded parts get what room the others leave.
	for _, folded := range []bool{false, true} {
		for i, s := range report.Sections {
			if s.Part.Info().Folded == folded {
				sections[i] = m.section(s, &room)
				sections[i].Hint = report.Hint(s.Part)
			}
		}
	}
	var counts [len(upgrade.Parts)]int
	var anchors [len(upgrade.Parts)]string
	for i, s := range report.Sections {
		counts[s.Part], anchors[s.Part] = counts[s.Part]+len(s.Entries), cmp.Or(anchors[s.Part], sections[i].Anchor)
		switch {
		case s.Line != nil:
			if i == 0 || report.Sections[i-1].Line != s.Line {
				data.Steps = append(data.Steps, Step{Anchor: "line--" + route.Version(s.Line.Version), Title: s.Line.Version.String()})
			}
			step := &data.Steps[len(data.Steps)-1]
			step.Sections = append(step.Sections, sections[i])
		case s.Part < upgrade.Action:
			data.Before = append(data.Before, sections[i])
		default:
			data.After = append(data.After, sections[i])
		}
	}
	if len(report.Moves) > 0 {
		moves := m.moves(report.Moves, room)
		data.After, counts[upgrade.Dependencies], anchors[upgrade.Dependencies] = append(data.After, moves), len(report.Moves), moves.Anchor
	}
	for part, count := range counts {
		if l := looks[part]; count > 0 && l.One != "" {
			stat := Stat{english.Number(count), l.Many, l.Tone, anchors[part]}
			if count == 1 {
				stat.Label = l.One
			}
			data.Stats = append(data.Stats, stat)
		}
	}
}

func newSection(part upgrade.Part, line *upgrade.Line, count int) Section {
	info := part.Info()
	s := Section{Anchor: "part--" + info.Key, Key: info.Key, Title: info.Title, Hint: info.Hint, Tone: looks[part].Tone,
		Count: english.Number(count), PerLine: info.PerLine, Folded: info.Folded}
	if line != nil {
		s.Anchor = route.Version(line.Version) + "--" + info.Key
	}
	return s
}

// section renders as many entries as there is room for, and links to the pages that have the rest.
func (m *Maker) section(s upgrade.Section, room *int) Section {
	const markup = 500 // about what a note needs beyond its text
	out := newSection(s.Part, s.Line, len(s.Entries))
	left, need := s.Entries, 0
	for _, e := range left {
		if e.Note != nil && out.Folded {
			need += len(e.Note.Text) + markup
		}
	}
	var items strings.Builder
	// Half of a folded list would be of no use, so it is whole or left to its releases.
	for fits := need < *room/2; fits && len(left) > 0; {
		item := m.item(left[0])
		if fits = len(item) <= *room; fits {
			items.WriteString(string(item))
			*room, left = *room-len(item), left[1:]
		}
	}
	out.Items = template.HTML(items.String())
	if len(left) > 0 {
		out.Left = english.Number(len(left))
	}
	for _, e := range left {
		if link := m.pageOf(e); !slices.Contains(out.Elsewhere, link) && len(out.Elsewhere) < 50 {
			out.Elsewhere = append(out.Elsewhere, link)
		}
	}
	return out
}

// pageOf returns a page that lists an entry among others.
func (m *Maker) pageOf(e *upgrade.Entry) page.Link {
	switch {
	case e.Change != nil:
		return page.Link{Text: "API changes in " + e.Change.In.Version.String(), URL: m.Href(route.APIChanges(e.Change.In))}
	case e.Thing != nil:
		return m.IndexLink(e.Thing.Type)
	case e.In.Release == nil:
		return page.Link{Text: "API " + e.In.Version.String(), URL: m.Href(e.In.Span().URL)}
	}
	return m.ReleaseLink(e.In.Release)
}

func (m *Maker) moves(moves []upgrade.Move, room int) Section {
	const spare = 30_000 // kept free for the table, beyond the budget
	out := newSection(upgrade.Dependencies, nil, len(moves))
	out.Moves = page.Each(m.Renderer, "upgrade-move.html", moves, func(move upgrade.Move) Move {
		return Move{m.ThingLink(move.Thing), move.From, move.To}
	})
	if len(out.Moves) > room+spare {
		out.Moves, out.Left, out.Elsewhere = "", out.Count, []page.Link{m.IndexLink(graph.Dependency)}
	}
	return out
}
