package export

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
)

// Checklist writes reports as Markdown, to be pasted into an issue. It leaves
// out authors, whom an issue would notify.
type Checklist struct {
	Title string     // the project's
	Site  route.Site // linked to if its host is known

	Line func(*upgrade.Entry) string // gives the lines of entries that a built site has; else nil
}

// Format returns a whole report.
func (c Checklist) Format(r *upgrade.Report) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# %s from %s to %s\n", c.Heading(), r.From.Version, r.To.Version)
	for _, sentence := range r.Assumed {
		b.WriteString("\n" + Escape(sentence) + "\n")
	}
	var line *upgrade.Line
	for _, s := range r.Sections {
		if s.Line != nil && s.Line != line {
			line = s.Line
			fmt.Fprintf(&b, "\n## %s\n", line.Version)
		}
		writePart(&b, r, s.Part, len(s.Entries), func(i int) string { return string(c.AppendEntry(nil, s.Entries[i])) })
	}
	writePart(&b, r, upgrade.Dependencies, len(r.Moves), func(i int) string { return c.move(r.Moves[i]) })
	if r.Empty() {
		b.WriteString("\nNothing is listed between these versions.\n")
	}
	return b.String()
}

// Heading returns the start of a report's title.
func (c Checklist) Heading() string { return strings.TrimSpace("Upgrade " + Escape(c.Title)) }

func writePart(b *strings.Builder, r *upgrade.Report, part upgrade.Part, count int, item func(i int) string) {
	if count == 0 {
		return
	}
	info, level, bullet := part.Info(), "##", "- "
	if info.PerLine {
		level = "###"
	}
	if info.Task {
		bullet = "- [ ] "
	}
	fmt.Fprintf(b, "\n%s %s (%d)\n\n", level, info.Title, count)
	if hint := r.Hint(part); hint != "" {
		b.WriteString(hint + "\n\n")
	}
	for i := range count {
		b.WriteString(bullet + item(i) + "\n")
	}
}

// AppendEntry adds an entry as one line, less its bullet, to an empty buffer.
func (c Checklist) AppendEntry(out []byte, e *upgrade.Entry) []byte {
	if c.Line != nil {
		return append(out, c.Line(e)...)
	}
	if e.Note == nil && e.Prose == "" {
		return append(out, c.Spans(e.Describe())...)
	}
	if e.Note == nil {
		out = appendFlattened(out, strings.TrimPrefix(Escape(e.Title)+": ", ": ")+e.Prose)
		return appendAll(out, " (", c.Spans([]upgrade.Span{e.In.Span()}), ")")
	}
	out = c.appendNote(out, e.Note)
	for _, n := range e.Also {
		out = c.appendNote(append(out, " Also: "...), n)
	}
	if remark := e.Describe(); remark != nil {
		out = appendAll(out, " ", c.Spans(remark))
	}
	return out
}

// appendNote adds "Text (#123, v1.2.0)", linked where possible.
func (c Checklist) appendNote(out []byte, n *graph.Note) []byte {
	if n.NoText {
		out = append(out, "No release note text ("...)
	} else {
		out = append(appendFlattened(out, n.Text), " ("...)
	}
	if own := n.OwnPRs(); len(own) > 0 {
		number := strconv.Itoa(own[0])
		if c.Site.Repo.URL == "" {
			out = appendAll(out, "#", number, ", ")
		} else {
			out = appendAll(out, "[#", number, "](", escapeURL(c.Site.Repo.Number(number, slices.Contains(n.Issues, own[0]))), "), ")
		}
	}
	if c.Site.Origin == "" {
		return appendAll(out, n.Release.Version.String(), ")")
	}
	return appendAll(out, "[", n.Release.Version.String(), "](", escapeURL(c.Site.Absolute(route.Note(n))), "))")
}

func appendAll(out []byte, texts ...string) []byte {
	for _, text := range texts {
		out = append(out, text...)
	}
	return out
}

// Module returns the name of a module as it stands in a checklist.
func (c Checklist) Module(t *graph.Thing) string {
	return c.Spans([]upgrade.Span{upgrade.ThingSpan(t)})
}

func (c Checklist) move(m upgrade.Move) string {
	return c.Module(m.Thing) + ": " + cmp.Or(Escape(m.From), "none") + " → " + cmp.Or(Escape(m.To), "none")
}

// Spans returns a sentence as Markdown.
func (c Checklist) Spans(spans []upgrade.Span) string {
	var b strings.Builder
	for _, s := range spans {
		text := Escape(s.Text)
		if s.Code {
			text = CodeSpan(s.Text)
		}
		if s.URL != "" && c.Site.Origin != "" {
			text = "[" + text + "](" + escapeURL(c.Site.Absolute(s.URL)) + ")"
		}
		b.WriteString(text)
	}
	return b.String()
}
