package usage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"almanac/internal/site/english"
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
	Names     []string
	OnlyKinds bool // it names no field, gate, flag, metric or apiVersion of theirs, so it is less likely to concern them
}

// Result is what an upgrade does to some files.
type Result struct {
	Findings []Finding // by rank, name and place
	Notes    []Named   // those with OnlyKinds last
	Unread   []Unread
	Checked  Tally
	Reach    []string // a sentence for each source that the files need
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
	var things [3]int // by rank
	for i, f := range r.Findings {
		if !r.Repeats(i) {
			things[f.Rank()]++
		}
	}
	switch places := r.Breaking(); {
	case places > things[0]:
		headline = english.Count(things[0], "thing breaks", "things break") + ", in " + english.Number(places) + " places."
	case places > 0:
		headline = english.Count(places, "thing breaks.", "things break.")
	case t.Empty():
		headline = "Nothing in these files could be checked."
	default:
		headline = "Nothing breaks in what was checked."
	}
	if things[2] > 0 {
		headline += " " + english.Count(things[2], "thing was", "things were") + " broken before this upgrade."
	}
	checked := slices.DeleteFunc([]string{english.Count(t.Objects, "object", "objects"), english.Count(t.Commands, "command line", "command lines"),
		english.Count(t.GateLists, "list of gates", "lists of gates"), english.Count(t.Queries, "query", "queries")}, func(text string) bool { return text[0] == '0' })
	if detail = "Read " + english.Count(t.Files, "file.", "files."); len(checked) > 0 {
		detail = "Checked " + english.And(checked) + " in " + english.Count(t.Files, "file.", "files.")
	}
	if unknown > 0 {
		detail += " Of " + english.Count(unknown, "object", "objects") + " whose kind the site does not know, only flags, gates and queries were read."
	}
	if len(r.Unread) > 0 {
		detail += " Not checked: " + english.Count(len(r.Unread), "part", "parts") + "."
	}
	if r.Partial {
		detail += " The sources do not cover all of this upgrade."
	}
	return headline, detail
}

// Repeats reports whether a finding says what the one before it says, of another place.
func (r *Result) Repeats(i int) bool {
	return i > 0 && r.Findings[i].Rank() == r.Findings[i-1].Rank() && r.Findings[i].Sentence() == r.Findings[i-1].Sentence()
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

	var passing []Named
	for i := range rules.Notes {
		if named := rules.Notes[i].named(used, from, to); named.OnlyKinds {
			passing = append(passing, named)
		} else if named.Note != nil {
			result.Notes = append(result.Notes, named)
		}
	}
	result.Notes = append(result.Notes, passing...)
	for _, reach := range rules.Reach {
		needed := slices.ContainsFunc(reach.Of, func(sort string) bool { return slices.Contains(u.Checked.sorts, sort) })
		switch {
		case !needed && !u.Checked.Empty():
		case reach.covers(from) && reach.covers(to):
			result.Reach = append(result.Reach, reach.Text+".")
		default:
			result.Reach, result.Partial = append(result.Reach, reach.Text+", which is not all of this upgrade."), result.Partial || needed
		}
	}
	return result
}

func (r *Reach) covers(end int) bool {
	return len(r.Spans) == 0 || slices.ContainsFunc(r.Spans, func(s [2]int) bool { return s[0] <= end && end < s[1] })
}

// named returns a note with what it names of the keys in use, if that is anything and an upgrade has the note.
func (n *Note) named(used map[string]bool, from, to int) Named {
	var names []string
	onlyKinds := true
	for key, name := range n.Names {
		if used[key] {
			names, onlyKinds = append(names, name), onlyKinds && strings.HasPrefix(key, ShapeKey)
		}
	}
	if names == nil || !slices.ContainsFunc(n.When, func(w [4]int) bool { return w[0] <= from && from < w[1] && w[2] <= to && to < w[3] }) {
		return Named{}
	}
	slices.Sort(names)
	return Named{n, slices.Compact(names), onlyKinds}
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
