package apidiff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/compat"
	"almanac/internal/site/diag"
	"almanac/internal/site/english"
	"almanac/internal/site/export"
	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// The groups of changes, in order.
const (
	breaking = iota
	mayBreak
	accepted
	harmless
	unknown
	reworded
	rewritten
)

var groups = [...]struct{ title, one, many string }{
	breaking:  {"Breaking", "breaking change", "breaking changes"},
	mayBreak:  {"May break", "change that may break", "changes that may break"},
	accepted:  {"Accepted", "accepted break", "accepted breaks"},
	harmless:  {"Harmless", "harmless change", "harmless changes"},
	unknown:   {"Not understood", "difference that is not understood", "differences that are not understood"},
	reworded:  {"Descriptions", "reworded description", "reworded descriptions"},
	rewritten: {"Schemas named, renamed or inlined", "schema under another name", "schemas under another name"},
}

func groupOf(c api.OperationChange) int {
	switch {
	case c.Accepted != "":
		return accepted
	case c.Unsure:
		return mayBreak
	case c.Breaking:
		return breaking
	case c.Rewrite:
		return rewritten
	case c.What == api.ChangedOther:
		return unknown
	case c.What == api.ChangedDescription:
		return reworded
	}
	return harmless
}

func (d *Diff) ordered() []api.OperationChange {
	return slices.SortedStableFunc(d.API.AllChanges(), func(a, b api.OperationChange) int { return cmp.Compare(groupOf(a), groupOf(b)) })
}

// subject names what a change is in, as an acceptance does. It is empty for the API as a whole.
func subject(c api.OperationChange) string {
	switch {
	case c.Operation != nil:
		return c.Operation.Method + " " + c.Operation.Path
	case c.Type == nil:
		return ""
	case c.Type.Form == api.GoPackage:
		return c.Type.Package
	}
	return c.Type.Name
}

// also returns the other operations that changed in the same way, or the kinds that a type's change reaches.
func also(c api.OperationChange, reach *compat.Reach) (names []string) {
	if c.Operation == nil && c.Type != nil {
		return reach.Kinds(c.Type)
	}
	for _, op := range c.Also {
		names = append(names, op.Method+" "+op.Path)
	}
	return names
}

// maxBytes keeps the Markdown within GitHub's 65,536 characters for a comment.
const maxBytes = 60_000

// Markdown returns the diff as a comment for a pull request: what breaks first, and the rest folded.
func (d *Diff) Markdown() string {
	var lists [len(groups)][]api.OperationChange
	for _, c := range d.ordered() {
		lists[groupOf(c)] = append(lists[groupOf(c)], c)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "## API changes from %s to %s\n\n%s\n", export.Escape(d.From), export.Escape(d.To), summary(lists[:]))
	for _, note := range d.notes() {
		b.WriteString("\n" + note + "\n")
	}
	var reach compat.Reach
	for group, list := range lists {
		if len(list) == 0 {
			continue
		}
		if group < harmless {
			fmt.Fprintf(&b, "\n### %s\n\n", groups[group].title)
		} else {
			fmt.Fprintf(&b, "\n<details><summary>%s (%d)</summary>\n\n", groups[group].title, len(list))
		}
		items := joinAlike(list)
		for i, c := range items {
			if b.Len() > maxBytes {
				fmt.Fprintf(&b, "- … and %d more, which `--format json` lists\n", len(items)-i)
				break
			}
			b.WriteString(item(c, also(c, &reach)))
		}
		if group >= harmless {
			b.WriteString("\n</details>\n")
		}
	}
	if open := slices.Concat(lists[breaking], lists[mayBreak]); len(open) > 0 {
		b.WriteString(howToAccept(open[0]))
	}
	return b.String()
}

// joinAlike makes one item of a change that several operations have at the same place.
func joinAlike(list []api.OperationChange) (items []api.OperationChange) {
	first := map[api.Change]int{}
	for _, c := range list {
		if i, ok := first[c.Change]; ok && c.Operation != nil && items[i].Operation != nil && c.Path != "" {
			items[i].Also = slices.Concat(items[i].Also, []*api.Operation{c.Operation}, c.Also)
		} else {
			first[c.Change], items = len(items), append(items, c)
		}
	}
	return items
}

// notes say where the comparison is less than the files.
func (d *Diff) notes() (list []string) {
	if len(d.edited) > 0 {
		list = append(list, "The text of "+codes(d.edited)+" has changed, but not the API that is read from it.")
	}
	if !d.newestOf.IsZero() {
		list = append(list, "Of the versions in "+export.Escape(d.To)+", only the newest is compared: "+export.Escape(d.newestOf.String())+".")
	}
	if d.warnings > 0 {
		list = append(list, "Reading "+export.Escape(d.To)+" gave warnings ("+strconv.Itoa(d.warnings)+"). What they say is left out is not compared.")
	}
	return list
}

func summary(lists [][]api.OperationChange) string {
	var counts []string
	for group, list := range lists {
		noun := groups[group].many
		if len(list) == 1 {
			noun = groups[group].one
		}
		if text := strconv.Itoa(len(list)) + " " + noun; len(list) > 0 && group < accepted {
			counts = append(counts, "**"+text+"**")
		} else if len(list) > 0 {
			counts = append(counts, text)
		}
	}
	switch {
	case len(counts) == 0:
		return "Nothing differs."
	case len(lists[breaking])+len(lists[mayBreak])+len(lists[accepted]) == 0:
		return "Nothing breaks: " + strings.Join(counts, ", ") + "."
	}
	return strings.Join(counts, ", ") + "."
}

func item(c api.OperationChange, also []string) string {
	var text string
	switch {
	case c.Operation != nil && c.Path != "":
		text = code(c.Path) + " of " + code(subject(c))
	case c.Operation == nil && c.Type == nil:
		text = "The API as a whole"
	default:
		text = code(strings.TrimSuffix(subject(c)+"."+c.Path, "."))
	}
	if c.Operation == nil && c.Type != nil && c.Type.Package != "schemas" && c.Type.Form != api.GoPackage {
		text += " in " + code(c.Type.Package)
	}
	title := c.Title()
	text += ": " + strings.ToLower(title[:1]) + title[1:]
	if c.HasDetail() && c.What != api.ChangedDescription {
		text += " (" + detail(c.From, c.To) + ")"
	}
	switch {
	case c.Breaking:
		text += ". For " + c.Breaks.Whom() + ": " + prose(c.Why)
	case c.Why != "":
		text += ": " + prose(c.Why)
	}
	if len(also) > 0 {
		text += ". Also in " + codes(also)
	}
	if c.Accepted != "" {
		text += ". **Accepted:** " + prose(strings.TrimSuffix(c.Accepted, "."))
	}
	return "- " + text + ".\n"
}

func detail(from, to string) string {
	switch {
	case from == "":
		return "gains " + codes(strings.Split(to, "\n"))
	case to == "":
		return "loses " + codes(strings.Split(from, "\n"))
	}
	return codes(strings.Split(from, "\n")) + " → " + codes(strings.Split(to, "\n"))
}

func codes(list []string) string { return english.Some(xslices.Map(list, code), 5) }

// oneLine makes a text fit for a line of a comment, or of a terminal.
func oneLine(text string) string {
	const most = 300
	if text = xstrings.OneLine(text); len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return diag.Printable(text)
}

// prose escapes a text, and keeps a name in it from mentioning anyone.
func prose(text string) string {
	return strings.ReplaceAll(export.Escape(oneLine(text)), "@", "@\u200b")
}

func code(text string) string { return cmp.Or(export.CodeSpan(oneLine(text)), "`  `") }

func howToAccept(c api.OperationChange) string {
	name, path := subject(c), ""
	if c.Operation == nil && c.Type != nil && c.Type.Group != "" { // its name alone would stand for each of its versions
		name = c.Type.Key()
	}
	if c.Path != "" {
		path = "    path: " + strconv.Quote(c.Path) + "\n"
	}
	return "\n<details><summary>To accept a break, name it in the links file</summary>\n\n```yaml\naccepted:\n  - type: " + strconv.Quote(name) + "\n" + path +
		"    change: " + string(c.What) + "\n    reason: # why it is meant\n```\n\n</details>\n"
}
