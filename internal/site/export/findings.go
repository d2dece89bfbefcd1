package export

import (
	"fmt"
	"strconv"
	"strings"

	"almanac/internal/site/english"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/site/xslices"
)

// Findings is a report as JSON, with what its upgrade does to a user's files.
type Findings struct {
	*Report
	Findings  []findingJSON  `json:"findings"`
	YourNotes []yourNoteJSON `json:"your_notes"`
	Unread    []unreadJSON   `json:"unread"`
	Checked   checkedJSON    `json:"checked"`
}

type findingJSON struct {
	File     string  `json:"file"`
	Line     int     `json:"line"`
	What     string  `json:"what"`
	Name     string  `json:"name"`
	Program  *string `json:"program"`
	Change   string  `json:"change"`
	Release  string  `json:"release"`
	After    *string `json:"after"`
	Evidence string  `json:"evidence"`
	Breaks   bool    `json:"breaks"`
	Already  bool    `json:"already"`
	Use      *string `json:"use"`
	URL      string  `json:"url"`
	Note     *string `json:"note"`
	Text     string  `json:"text"`
}

type yourNoteJSON struct {
	URL       string   `json:"url"`
	Release   string   `json:"release"`
	Names     []string `json:"names"`
	OnlyKinds bool     `json:"only_kinds"`
}

type unreadJSON struct {
	File string `json:"file"`
	Line *int   `json:"line"`
	Why  string `json:"why"`
}

type checkedJSON struct {
	usage.Tally
	Reach   []string `json:"reach"`
	Partial bool     `json:"partial"`
}

// NewFindings adds the result of a check to a report.
func NewFindings(report *Report, r *usage.Result) *Findings {
	out := &Findings{Report: report, Checked: checkedJSON{r.Checked, r.Reach, r.Partial}}
	for _, f := range r.Findings {
		out.Findings = append(out.Findings, findingJSON{f.File, f.Line, f.What, f.Name, OrNull(f.Program), f.Change, f.Release,
			OrNull(f.After), f.Evidence, f.Breaks(), f.Already, OrNull(f.Use), f.URL, OrNull(f.Note), f.Sentence()})
	}
	for _, n := range r.Notes {
		out.YourNotes = append(out.YourNotes, yourNoteJSON{n.URL, n.Release, n.Names, n.OnlyKinds})
	}
	for _, u := range r.Unread {
		out.Unread = append(out.Unread, unreadJSON{u.File, OrNull(u.Line), u.Why})
	}
	return out
}

// How many unknown kinds are named, and how many places that were not checked for one reason.
const (
	maxNamed  = 12
	maxPlaces = 5
)

// Findings returns what an upgrade does to a user's files, with each finding once and its
// places below it. static/js/upgrade-findings-text.js writes the same.
func (c Checklist) Findings(report *upgrade.Report, r *usage.Result) string {
	var b strings.Builder
	headline, detail := r.Verdict()
	fmt.Fprintf(&b, "# %s from %s to %s\n\n**%s** %s\n", c.Heading(), report.From.Version, report.To.Version, headline, detail)
	for _, sentence := range report.Assumed {
		b.WriteString("\n" + Escape(sentence) + "\n")
	}
	part := ""
	add := func(title, item string) {
		if title != part {
			b.WriteString("\n## " + title + "\n\n")
		}
		part = title
		b.WriteString("- " + item + "\n")
	}
	for i, f := range r.Findings {
		if !r.Repeats(i) {
			add([...]string{"Breaks", "Worth a look", "Gone before this upgrade"}[f.Rank()],
				"[ ] "+c.sentence(append([]usage.Span{{Text: f.Name, Code: true, URL: f.URL}}, f.Text...)))
		}
		b.WriteString("  - " + place(f.File, f.Line) + "\n")
	}
	for _, n := range r.Notes {
		if names := some(xslices.Map(n.Names, CodeSpan)); n.OnlyKinds {
			add("Notes that need action and only name a kind that you use", names+": "+c.sentence(n.Gist))
		} else {
			add("Notes that need action and name what you use", "[ ] "+names+": "+n.Markdown)
		}
	}
	for _, item := range notChecked(r) {
		add("Not checked", item)
	}
	for _, sentence := range r.Reach {
		add("How far the sources reach", Escape(sentence))
	}
	return b.String()
}

// sentence returns spans as Markdown. A bare "#12" would lead to the reader's own repository.
func (c Checklist) sentence(spans []usage.Span) string {
	var b strings.Builder
	for _, s := range spans {
		if s.Forge != "" && c.Site.Origin == "" {
			b.WriteString("[" + Escape(s.Text) + "](" + escapeURL(s.Forge) + ")")
		} else {
			b.WriteString(c.Spans([]upgrade.Span{{Text: s.Text, Code: s.Code, URL: s.URL}}))
		}
	}
	return b.String()
}

func notChecked(r *usage.Result) (items []string) {
	var reasons []string
	places := map[string][]string{}
	for _, u := range r.Unread {
		if places[u.Why] == nil {
			reasons = append(reasons, u.Why)
		}
		places[u.Why] = append(places[u.Why], place(u.File, u.Line))
	}
	items = xslices.Map(reasons, func(why string) string {
		all := places[why]
		if len(all) == 1 {
			return all[0] + ": " + Escape(why)
		}
		item := english.Number(len(all)) + " parts: " + Escape(why) + "\n  - " + strings.Join(all[:min(len(all), maxPlaces)], "\n  - ")
		if len(all) > maxPlaces {
			item += "\n  - and " + english.Number(len(all)-maxPlaces) + " more"
		}
		return item
	})
	if kinds := r.Checked.UnknownKinds(); len(kinds) > 0 {
		items = append(items, "The fields of kinds that the site does not know: "+some(xslices.Map(kinds, func(kind string) string {
			return CodeSpan(kind) + " (" + english.Number(r.Checked.Unknown[kind]) + ")"
		})))
	}
	return items
}

func place(file string, line int) string {
	if line > 0 {
		file += ":" + strconv.Itoa(line)
	}
	return CodeSpan(file)
}

func some(names []string) string { return english.Some(names, maxNamed) }
