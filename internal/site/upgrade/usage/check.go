package usage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Finding is a rule that holds at one place.
type Finding struct {
	*Rule
	File    string
	Line    int
	Name    string
	Already bool // it happened before the upgrade, which so does not break it
}

// Breaks reports whether the upgrade breaks it.
func (f Finding) Breaks() bool { return f.Rule.Breaks && !f.Already }

// Rank is 0 for what breaks, 1 for what is worth knowing, and 2 for what had gone already.
func (f Finding) Rank() int {
	switch {
	case f.Already:
		return 2
	case f.Breaks():
		return 0
	}
	return 1
}

// Named is a note with what it names of the files.
type Named struct {
	*Note
	Names []string
}

// Result is what an upgrade does to some files.
type Result struct {
	Findings []Finding // by rank, name and place
	Notes    []Named
	Unread   []Unread
	Checked  Tally
	Reach    []string // a sentence for each sort of source
	Partial  bool     // some source that the files need does not cover the whole upgrade
}

// Breaking counts the findings that break.
func (r *Result) Breaking() (n int) {
	for _, f := range r.Findings {
		if f.Breaks() {
			n++
		}
	}
	return n
}

// Verdict sums up a result. "Nothing breaks" never comes without what was checked.
func (r *Result) Verdict() (headline, detail string) {
	t, unknown := r.Checked, 0
	for _, n := range t.Unknown {
		unknown += n
	}
	switch n := r.Breaking(); {
	case n > 0:
		headline = counted(n, "use breaks.", "uses break.")
	case t.Empty():
		headline = "Nothing in these files could be checked."
	default:
		headline = "Nothing breaks in what was checked."
	}
	if gone := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Already }); gone >= 0 {
		headline += " " + counted(len(r.Findings)-gone, "use was", "uses were") + " broken before this upgrade."
	}
	detail = "Checked in " + counted(t.Files, "file", "files") + ": " + counted(t.Objects, "object", "objects") + ", " +
		counted(t.Commands, "command line", "command lines") + " and " + counted(t.Queries, "query", "queries") + "."
	if unknown > 0 {
		detail += " Left alone: " + counted(unknown, "object", "objects") + " whose kind the site does not know."
	}
	if len(r.Unread) > 0 {
		detail += " Not checked: " + counted(len(r.Unread), "part", "parts") + "."
	}
	if r.Partial {
		detail += " The sources do not cover all of this upgrade."
	}
	return headline, detail
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// Check selects what holds for an upgrade, whose ends go by their numbers in the history.
func (rules *Rules) Check(u *Usage, from, to int) *Result {
	result := &Result{Unread: slices.Clone(u.Unread), Checked: u.Checked}
	used := map[string]bool{}
	for _, use := range u.Uses {
		used[use.Key] = true
		list := rules.ByKey[use.Key]
		i := slices.IndexFunc(list, func(r Rule) bool {
			return r.Start <= to && to < r.End && (from < r.Since || r.Past != "") && r.Test.takes(use.Value)
		})
		if i < 0 {
			continue
		}
		f := Finding{&list[i], use.File, use.Line, cmp.Or(use.Name, list[i].Name), from >= list[i].Since && list[i].Past == Gone}
		if f.Change == Unchecked {
			result.Unread = append(result.Unread, Unread{f.File, f.Line, f.Sentence()})
		} else {
			result.Findings = append(result.Findings, f)
		}
	}
	order := func(a, b Finding) int {
		return cmp.Or(a.Rank()-b.Rank(), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Change, b.Change), cmp.Compare(a.Program, b.Program),
			cmp.Compare(a.File, b.File), a.Line-b.Line)
	}
	slices.SortStableFunc(result.Findings, order)
	result.Findings = slices.CompactFunc(result.Findings, func(a, b Finding) bool { return order(a, b) == 0 })
	slices.SortStableFunc(result.Unread, func(a, b Unread) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	result.Unread = slices.Compact(result.Unread)

	for i := range rules.Notes {
		if names := rules.Notes[i].names(used, from, to); len(names) > 0 {
			result.Notes = append(result.Notes, Named{&rules.Notes[i], names})
		}
	}
	for _, reach := range rules.Reach {
		matters := map[string]int{"objects": u.Checked.Objects, "commands": u.Checked.Commands, "queries": u.Checked.Queries}[reach.Of] > 0
		if text := reach.Text; reach.covers(from) && reach.covers(to) {
			result.Reach = append(result.Reach, text+".")
		} else {
			result.Reach, result.Partial = append(result.Reach, text+", which is not all of this upgrade."), result.Partial || matters
		}
	}
	return result
}

func (r *Reach) covers(end int) bool {
	return len(r.Spans) == 0 || slices.ContainsFunc(r.Spans, func(s [2]int) bool { return s[0] <= end && end < s[1] })
}

// names returns what a note names of the keys in use, if an upgrade has the note.
func (n *Note) names(used map[string]bool, from, to int) (names []string) {
	if !slices.ContainsFunc(n.When, func(w [4]int) bool { return w[0] <= from && from < w[1] && w[2] <= to && to < w[3] }) {
		return nil
	}
	for key, name := range n.Names {
		if used[key] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (t *Test) takes(value string) bool {
	switch {
	case t.Is != nil:
		return slices.Contains(t.Is, value)
	case t.IsNot != nil:
		return !slices.Contains(t.IsNot, value) && !strings.Contains(value, "$") // a variable may stand for anything
	case t.Command != nil:
		return slices.ContainsFunc(t.Command, func(words string) bool { return strings.Contains(" "+value+" ", " "+words+" ") })
	case t.Below == nil && t.Above == nil:
		return true
	}
	n, err := strconv.ParseFloat(value, 64)
	if t.Length {
		n, err = float64(utf8.RuneCountInString(value)), nil
	}
	return err == nil && (t.Below != nil && n < *t.Below || t.Above != nil && n > *t.Above)
}

// Sentence returns the finding as plain text.
func (f Finding) Sentence() string {
	text := f.Name
	for _, s := range f.Text {
		text += s.Text
	}
	return text
}
