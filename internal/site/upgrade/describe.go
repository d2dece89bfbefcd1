package upgrade

import (
	"fmt"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
)

// Span is a piece of a sentence, which pages and checklists each format their own way.
type Span struct {
	Text string
	Code bool
	URL  string // from the site's root, or empty
}

var eventWords = map[graph.Event]string{
	graph.Enabled: "is now on by default", graph.Disabled: "is now off by default", graph.LockedOn: "is locked on", graph.LockedOff: "is locked off",
	graph.Locked: "is locked", graph.Deprecated: "is deprecated", graph.Removed: "is removed",
}

// Describe words an entry that is a fact. For a note or prose it returns what
// the report adds to it, if anything.
func (e *Entry) Describe() []Span {
	var spans []Span
	switch {
	case e.Part == Caveat:
		return e.caveat
	case e.Part == Kinds:
		return e.describeKind()
	case e.Part == Fields:
		return e.describeField()
	case e.Part == Operations:
		return e.describeOperation()
	case e.Thing != nil && e.Thing.Type == graph.CVE:
		spans = e.describeCVE()
	case e.Thing != nil:
		return e.describeThing()
	}
	if e.Later != nil {
		if len(spans) > 0 {
			spans = append(spans, Span{Text: " "})
		}
		spans = append(spans, Span{Text: "First listed again in "}, e.Later.Span(), Span{Text: e.Later.warning() + "."})
	}
	return spans
}

// Span returns the version, linked to its page.
func (e *End) Span() Span {
	if e.Release == nil {
		return Span{Text: e.Version.String(), URL: route.API(e.API)}
	}
	return Span{Text: e.Version.String(), URL: route.Release(e.Release)}
}

func (e *Entry) describeKind() []Span {
	t := e.Change.Type
	spans := []Span{{Text: t.Name, Code: true, URL: route.Type(t)}, {Text: " is no longer served as "}, {Text: t.APIVersion(), Code: true}, {Text: gap(e.Change.In) + ". "}}
	switch {
	case e.Use == nil:
		spans = append(spans, Span{Text: "No other version of it is."})
	case e.Use.Group != t.Group && (t.Kind == nil || t.Kind.Replacement != e.Use.APIVersion()):
		spans = append(spans, Span{Text: "A kind of that name is in "}, Span{Text: e.Use.APIVersion(), Code: true, URL: route.Type(e.Use)}, Span{Text: "."})
	default:
		spans = append(spans, Span{Text: "Use "}, Span{Text: e.Use.APIVersion(), Code: true, URL: route.Type(e.Use)}, Span{Text: "."})
	}
	if e.Passing {
		spans = append(spans, Span{Text: " It came and went on the way."})
	}
	return spans
}

// gap owns up to the versions that are not loaded before one.
func gap(a *api.API) string {
	if !a.Gap {
		return ""
	}
	return " (" + a.When() + ")"
}

func (e *Entry) describeField() []Span {
	c := e.Change
	name := Span{Text: c.Type.Name, Code: true, URL: route.Type(c.Type)}
	if c.Field != nil {
		name.Text, name.URL = name.Text+"."+c.Field.Path, route.Field(c.Field)
	}
	return append([]Span{name, {Text: " in "}, {Text: c.Type.Package, Code: true}}, describeChange(c, c.Field != nil && c.Field.Required)...)
}

// describeChange ends a sentence about something that is, after the change, required or not.
func describeChange(c *api.Change, required bool) (spans []Span) {
	switch {
	case c.What == api.Removed:
		spans = append(spans, Span{Text: " is removed"})
	case c.What == api.Added:
		spans = append(spans, Span{Text: " is new and required"})
	case c.What == api.ChangedRequired && required:
		spans = append(spans, Span{Text: " is now required"})
	case len(c.From)+len(c.To) > 160:
		spans = append(spans, Span{Text: " has "}, Span{Text: "a change of " + string(c.What), URL: route.APIChanges(c.In)})
	case c.What == api.ChangedEnum || c.What == api.ChangedLimits || c.What == api.ChangedRules:
		spans = describeList(c)
	default:
		spans = append(spans, Span{Text: " changes its " + string(c.What) + " from "}, valueSpan(c.From), Span{Text: " to "}, valueSpan(c.To))
	}
	return append(spans, Span{Text: gap(c.In) + "."})
}

// describeList words a change whose From and To are only the lines that went and came.
func describeList(c *api.Change) (spans []Span) {
	add := func(verb, lines string) {
		for line := range strings.Lines(lines) {
			spans, verb = append(spans, Span{Text: verb}, valueSpan(strings.TrimSuffix(line, "\n"))), ", "
		}
	}
	switch add(" loses ", c.From); {
	case c.To == "":
		return append(spans, Span{Text: " from its " + string(c.What)})
	case c.From == "":
		add(" gains ", c.To)
	default:
		add(" and gains ", c.To)
	}
	return append(spans, Span{Text: " in its " + string(c.What)})
}

func valueSpan(value string) Span {
	if value == "" {
		return Span{Text: "none"}
	}
	return Span{Text: value, Code: true}
}

// ThingSpan returns the name of a thing, linked to its page.
func ThingSpan(t *graph.Thing) Span {
	return Span{Text: t.Name, Code: t.Type != graph.CVE, URL: route.Named(t.Type, t.Key)}
}

func (e *Entry) describeThing() []Span {
	spans := []Span{ThingSpan(e.Thing), {Text: " " + eventWords[e.What]}}
	if e.Command != "" {
		spans[1].Text = " of " + e.Command + spans[1].Text
	}
	if e.Stage != "" && e.What != graph.Deprecated {
		spans[1].Text += " (" + e.Stage + ")"
	}
	if n := e.Source; n != nil {
		spans = append(spans, Span{Text: ", going by "}, Span{Text: noteName(n), URL: route.Note(n)})
	}
	return append(spans, Span{Text: "."})
}

func noteName(n *graph.Note) string {
	if n.Trailer == 0 || len(n.PRs) == 0 {
		return "a note of " + n.Release.Version.String()
	}
	return fmt.Sprintf("the note of #%d", n.PRs[0])
}

// CVETitle returns what an advisory calls a CVE, less its id, and its rating.
func CVETitle(t *graph.Thing) (title, rating string) {
	if len(t.Advisories) == 0 {
		return "", ""
	}
	a := t.Advisories[0]
	return strings.Trim(strings.TrimPrefix(a.Title, t.Name), " :.-"), a.Rating
}

func (e *Entry) describeCVE() []Span {
	text := ""
	title, rating := CVETitle(e.Thing)
	if n := e.Thing.FixNote(); title == "" && n != nil {
		title = "“" + strings.TrimSuffix(markdown.Shorten(markdown.Plain(n.Text), 160), ".") + "”"
	}
	if title != "" {
		text = ": " + title
	}
	if rating != "" {
		text += ", rated " + rating
	}
	spans := []Span{ThingSpan(e.Thing), {Text: text + ". "}}
	if e.Inferred {
		return append(spans, Span{Text: "Inferred: only patches of older lines list it."})
	}
	return append(spans, Span{Text: "Listed in "}, e.In.Span(), Span{Text: e.In.warning() + "."})
}
