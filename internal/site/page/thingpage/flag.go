package thingpage

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
)

// Help is the data of help.html: a flag as the programs that agree on it describe it.
type Help struct {
	Programs string
	Usage    string       // its names and the type of its value
	Default  string       // empty if none is stated
	Badges   []page.Badge // "deprecated", "removed" or "unlisted"
	State    string       // when it went, or the version that the description is of
	Lines    []string     // the start of its help text
	More     []string     // the rest of a long one, which starts folded
}

const (
	shownHelpLines = 6
	maxHelps       = 30
)

func flag(r *page.Renderer, t *graph.Thing, data *Thing) string {
	data.Head.Lead = "A command-line flag, named in " + changes(t) + ", " + span(t.Notes) + "."
	h, description := historyOf(t), ""
	if t.Flag != nil {
		for _, p := range t.Flag.Programs {
			h.addEvents(r.Graph, p.Program, p.Events)
			description = cmp.Or(description, firstSentence(p.Help))
		}
		data.Head.Lead, data.Head.Badges = flagLead(t), stageBadges(flagState(t))
		panel, helps := page.Panel{Title: "Help"}, helpsOf(r, t)
		if len(helps) > maxHelps {
			panel.Remark = "The first " + english.Number(maxHelps) + " of " + english.Number(len(helps)) + " descriptions."
		}
		panel.Body = page.Each(r, "help.html", helps[:min(len(helps), maxHelps)], func(h *Help) Help { return *h })
		page.AddPanel(&data.Panels, panel)
	}
	data.Remarks = factDisputes(t)
	data.Panels = append(data.Panels, page.Panel{Title: "History", Remark: flagSources(r, t, len(h) == 0), Body: h.table(r)})
	columns := []page.Column{{Text: "Component"}, {Text: "First named"}, {Text: "Last named"}, {Text: "Changes", Class: "number"}}
	page.AddPanel(&data.Panels, page.Panel{Title: "By component", Remark: "Where a note says which program it means.",
		Body: page.Tabulate(r, columns, t.Components, func(c graph.Component) []page.Cell {
			return []page.Cell{{Text: c.Name}, page.Linked(r.NoteLink(c.Notes[len(c.Notes)-1])), page.Linked(r.NoteLink(c.Notes[0])), page.Counted(len(page.Distinct(c.Notes)))}
		})})
	return strings.TrimSpace(t.Name + ": " + data.Head.Lead + " " + description)
}

func firstSentence(help string) string {
	line, _, _ := strings.Cut(help, "\n")
	if end := strings.Index(line, ". "); end >= 0 {
		return line[:end+1]
	}
	return line
}

// flagLead names the programs that have a flag, and those that had it.
func flagLead(t *graph.Thing) string {
	var have, had []string
	for _, p := range t.Flag.Programs {
		if leaving(t, p.Program) == nil {
			have = append(have, p.Program)
		} else {
			had = append(had, p.Program)
		}
	}
	switch {
	case had == nil:
		return "A flag of " + names(have) + "."
	case have == nil:
		return "A flag that was listed for " + names(had) + "."
	}
	return "A flag of " + names(have) + ", and once listed for " + names(had) + "."
}

func names(list []string) string {
	const shown = 6
	if len(list) > shown+1 {
		return english.Some(list, shown)
	}
	return english.And(list)
}

func programState(t *graph.Thing, p *catalog.ProgramFlag) string {
	if gone := leaving(t, p.Program); gone != nil {
		return string(gone.What)
	}
	if p.Deprecation != "" {
		return "deprecated"
	}
	return ""
}

// flagState returns the mildest state that a listed flag has in any program. It is empty while one has it in good standing.
func flagState(t *graph.Thing) string {
	mildest := len(flagStates) - 1
	for _, p := range t.Flag.Programs {
		mildest = min(mildest, slices.Index(flagStates, programState(t, p)))
	}
	return flagStates[mildest]
}

// flagStates are the states of a flag in one program, mildest first.
var flagStates = []string{"", "deprecated", "unlisted", "removed"}

func mildness(h *Help) int {
	if h.Badges == nil {
		return 0
	}
	return slices.Index(flagStates, h.Badges[0].Text)
}

func helpsOf(r *page.Renderer, t *graph.Thing) (helps []*Help) {
	type key struct{ usage, value, help, state, words string }
	programs, byKey := map[*Help][]string{}, map[key]*Help{}
	for _, p := range t.Flag.Programs {
		k := key{usage: strings.TrimSpace(t.Name + " " + p.Type), value: p.Default, help: p.Help, state: programState(t, p)}
		if p.Short != "" {
			k.usage = "-" + p.Short + ", " + k.usage
		}
		if gone := leaving(t, p.Program); gone != nil {
			k.words = strings.TrimPrefix(leavingWords(gone), k.state+" ") + "; as it was in " + p.Last.String()
		} else if outruns(r, p.Last) {
			k.words = "as of " + p.Last.String()
		}
		if byKey[k] == nil {
			lines := slices.DeleteFunc(strings.Split(p.Help, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
			help := &Help{Usage: k.usage, Default: k.value, Badges: stageBadges(k.state), State: k.words, Lines: lines}
			if len(lines) > 2*shownHelpLines {
				help.Lines, help.More = lines[:shownHelpLines], lines[shownHelpLines:]
			}
			byKey[k], helps = help, append(helps, help)
		}
		programs[byKey[k]] = append(programs[byKey[k]], p.Program)
	}
	slices.SortStableFunc(helps, func(a, b *Help) int { return mildness(a) - mildness(b) })
	for _, help := range helps {
		help.Programs = names(programs[help])
	}
	return helps
}

// flagSources says what a flag's history rests on.
func flagSources(r *page.Renderer, t *graph.Thing, empty bool) (text string) {
	if empty {
		text = "No change is known. "
	}
	reach := r.Graph.Catalog.FlagReach
	if t.Flag == nil && reach == nil {
		return text + "This site has no lists of flags, and release notes do not tell of every change."
	}
	if t.Flag == nil {
		return text + "It is in none of this site's lists of flags, and release notes do not tell of every change."
	}
	own := slices.DeleteFunc(slices.Clone(reach), func(reach catalog.Reach) bool {
		_, found := slices.BinarySearchFunc(t.Flag.Programs, reach.Name, func(p *catalog.ProgramFlag, name string) int { return strings.Compare(p.Program, name) })
		return !found
	})
	return text + programReach(r, own) + " Beyond that, only what release notes say is known."
}

// programReach says which versions the lists of programs describe.
func programReach(r *page.Renderer, all []catalog.Reach) string {
	var order, sentences []string
	programs := map[string][]string{}
	for _, reach := range all {
		words := reachWords(r, reach)
		if programs[words] == nil {
			order = append(order, words)
		}
		programs[words] = append(programs[words], reach.Name)
	}
	for _, words := range order {
		sentences = append(sentences, "The flags of "+names(programs[words])+" are listed for "+words+".")
	}
	return markdown.Shorten(strings.Join(sentences, " "), 1000)
}

func flagReach(r *page.Renderer) string {
	if r.Graph.Catalog.FlagReach == nil {
		return "This site has no lists of flags, so these are only those that release notes name."
	}
	return programReach(r, r.Graph.Catalog.FlagReach) + " Other flags are known only from release notes."
}

func flagTable(r *page.Renderer, flags []*graph.Thing) template.HTML {
	columns := []page.Column{{Text: "Flag", Class: "name"}, {Text: "Components", Class: "wide"}, {Text: "State", Class: "number"}, {Text: "Changes", Class: "number wide"}}
	return page.Tabulate(r, columns, flags, func(t *graph.Thing) []page.Cell {
		cells := []page.Cell{page.Linked(r.ThingLink(t)), {Text: markdown.Shorten(strings.Join(t.Programs(), ", "), 90)}, {}, page.Counted(len(page.Distinct(t.Notes)))}
		if t.Flag != nil {
			cells[2].Badges = stageBadges(flagState(t))
		}
		return cells
	})
}
