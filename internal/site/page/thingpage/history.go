package thingpage

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
)

// A happening is a row of a flag's or a metric's history.
type happening struct {
	graph.Fact
	words string // what the Fact's badge does not say
}

// maxHistory bounds the history of a flag that hundreds of commands share.
const maxHistory = 200

// history joins the facts of a thing to those events of its lists that are no facts, such as a new default.
type history []happening

func historyOf(t *graph.Thing) (h history) {
	for _, f := range t.Facts {
		row := happening{Fact: f}
		if f.What == graph.Unlisted {
			row.words = "It left the list, and may only be hidden."
		}
		if !f.Until.IsZero() {
			row.words = "Until " + f.Until.String() + "."
		}
		if t.Flag != nil && f.Command == "" {
			row.Command = "not stated"
		}
		if f.Use != nil {
			row.words = strings.TrimSpace(row.words + " Use " + f.Use.Name + ".")
		}
		h = append(h, row)
	}
	return h
}

func (h *history) addEvents(g *graph.Graph, program string, events []catalog.Event) {
	for _, e := range events {
		row := happening{Fact: graph.Fact{Evidence: graph.Listed, Version: e.Version, After: g.After(e.When), Command: program}}
		switch e.What {
		case catalog.Added:
			row.words = "Came into the list."
		case catalog.NewDefault, catalog.NewType, catalog.NewStability:
			row.words = "Its " + string(e.What) + " went from " + orNone(e.From) + " to " + orNone(e.To) + "."
		default:
			continue
		}
		same := slices.IndexFunc((*h)[max(0, len(*h)-maxHistory):], func(o happening) bool {
			return o.What == "" && o.words == row.words && o.Version == row.Version && o.After == row.After
		})
		if same < 0 {
			*h = append(*h, row)
		} else {
			(*h)[max(0, len(*h)-maxHistory)+same].Command += ", " + program
		}
	}
}

func orNone(value string) string {
	if value == "" {
		return "none"
	}
	return markdown.Shorten(value, 200)
}

// table renders the history, newest first.
func (h history) table(r *page.Renderer) template.HTML {
	slices.SortStableFunc(h, func(a, b happening) int { return version.Compare(a.Version, b.Version) })
	slices.Reverse(h)
	if len(h) > maxHistory {
		h = append(h[:maxHistory:maxHistory], happening{words: "Older changes are left out."})
	}
	columns := []page.Column{{Text: "Version", Class: "nowrap"}, {Text: "Change"}, {Text: "Program"}, {Text: "Note", Class: "below"}}
	return page.Tabulate(r, columns, h, func(row happening) []page.Cell {
		return []page.Cell{whenCell(r, row.Version, row.After), {Badges: stageBadges(string(row.What)), Text: row.words},
			{Text: markdown.Shorten(row.Command, 200)}, noteCell(r, row.Note, row.Evidence == graph.Noted)}
	})
}

// whenCell gives the version of a change, or the two between which it came.
func whenCell(r *page.Renderer, v, after version.Version) page.Cell {
	if after.IsZero() {
		return page.Linked(r.VersionLink(v))
	}
	return page.Cell{Text: "after " + after.String() + ", by " + v.String()}
}

// noteCell links to the note that explains a change, and says if that is its only source.
func noteCell(r *page.Renderer, n *graph.Note, only bool) page.Cell {
	if n == nil {
		return page.Cell{}
	}
	cell := page.Linked(r.NoteLink(n))
	if own := n.OwnPRs(); len(own) > 0 {
		cell.Links[0].Text = "#" + strconv.Itoa(own[0])
	}
	if only {
		cell.Text = "(the only source)"
	}
	return cell
}

// factDisputes says where notes and lists disagree about a thing.
func factDisputes(t *graph.Thing) (sentences []string) {
	const opening = "The sources disagree: "
	add := func(sentence string) {
		sentences = xslices.AppendNew(sentences, sentence)
	}
	for _, f := range t.Facts {
		if f.Dispute != "" {
			add("It is shown as " + string(f.What) + " in " + f.Version.String() + ", but " + strings.TrimPrefix(f.Dispute, opening))
		}
	}
	for _, s := range t.Statements {
		for _, sentence := range s.Note.Overruled {
			if rest, ok := strings.CutPrefix(sentence, t.Name+" "); ok && s.What != graph.Promoted && !slices.ContainsFunc(t.Facts, func(f graph.Fact) bool { return f.Dispute != "" }) {
				add("It " + rest + ", though " + s.Note.Name() + " reads as if it were " + string(s.What) + ".")
			}
		}
	}
	return sentences
}

// leaving returns the fact by which a thing has gone for good from a program or, with "", from the project; or nil.
func leaving(t *graph.Thing, program string) *graph.Fact {
	for i, f := range slices.Backward(t.Facts) {
		if f.What.IsRemoval() && f.Until.IsZero() && (program == "" || f.Command == program || slices.Contains(f.Programs, program) && f.Command == strings.Join(f.Programs, " and ")) {
			return &t.Facts[i]
		}
	}
	return nil
}

// leavingWords says how and when: "removed in v1.24".
func leavingWords(f *graph.Fact) string {
	words := string(f.What) + " in " + f.Version.String()
	if !f.After.IsZero() {
		words = string(f.What) + " after " + f.After.String() + ", by " + f.Version.String()
	}
	if f.Evidence == graph.Noted {
		words += ", by a release note"
	}
	return words
}

// reachWords says which versions a source describes: "v1.27 to v1.35, but for v1.33".
func reachWords(r *page.Renderer, reach catalog.Reach) string {
	if len(reach.Versions) == 1 && !reach.Last().IsNumbered() {
		return "one version, which it does not name"
	}
	words := reach.First().String()
	if len(reach.Versions) > 1 {
		words += " to " + reach.Last().String()
	}
	var gaps []version.Version
	for _, line := range slices.Backward(r.Graph.Lines) {
		if v := line.Version; version.Compare(reach.First(), v) < 0 && version.Compare(v, reach.Last()) < 0 && !reach.Has(v) {
			gaps = append(gaps, v)
		}
	}
	if gaps != nil {
		words += ", but not " + markdown.Shorten(joinVersions(gaps), 120)
	}
	if reach.Copies != nil {
		words += " (the page of " + markdown.Shorten(joinVersions(reach.Copies), 120) + " only repeats the one before)"
	}
	return words
}
