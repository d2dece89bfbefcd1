package upgrade

import (
	"strings"
	"time"

	"almanac/internal/site/catalog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
)

// Span is a piece of a sentence, which pages and checklists each format their own way.
type Span struct {
	Text string
	Code bool
	URL  string // from the site's root, or empty

	Until  string // the day, if Text is the end of a line's support; only a browser says whether it has passed
	Active string // with Until: the day after which the line gets only urgent fixes, or empty
}

var eventWords = map[graph.Event]string{
	graph.Enabled: "is now on by default", graph.Disabled: "is now off by default", graph.LockedOn: "is locked on", graph.LockedOff: "is locked off",
	graph.Locked: "is locked", graph.Deprecated: "is deprecated", graph.Unlisted: "is no longer listed", graph.Removed: "is removed",
	graph.Renamed: "is renamed or replaced",
}

// Describe words an entry that is a fact. For a note or prose it returns what
// the report adds to it, if anything.
func (e *Entry) Describe() []Span {
	var spans []Span
	switch {
	case e.Part == Caveat:
		return e.caveat
	case e.Part == Path:
		return e.describePath()
	case e.Part == Support:
		return append([]Span{{Text: e.In.Line.Version.String() + ": "}}, describeSupport(e.Support)...)
	case e.Kind.Name != "":
		spans = e.describeKind()
	case e.Operation != nil:
		spans = e.describeOperation()
	case e.Change != nil:
		spans = e.describeField()
	case e.Thing != nil && e.Thing.Type == graph.CVE:
		return e.describeCVE()
	case e.Thing != nil:
		spans = e.describeThing()
	case e.Later != nil:
		return e.describeLater("First listed again in ")
	case e.Note != nil && e.Note.Overruled != nil:
		return []Span{{Text: "The sources disagree: " + english.And(e.Note.Overruled) + "."}}
	}
	if e.Evidence == graph.Stated {
		spans = append(spans, Span{Text: " The maintainers state this."})
	}
	if e.Dispute != "" {
		spans = append(spans, Span{Text: " " + e.Dispute})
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

func (e *Entry) describeLater(lead string) []Span {
	return []Span{{Text: lead}, e.Later.Span(), {Text: e.Later.warning() + "."}}
}

func (e *Entry) describePath() []Span {
	spans := []Span{e.In.Span(), {Text: e.In.warning()}}
	if e.In.Release == nil {
		spans = []Span{{Text: e.Last.String() + " (no notes)"}}
	} else if e.Last != e.In.Version {
		spans = []Span{{Text: e.Last.String() + " (notes up to "}, e.In.Span(), {Text: ")"}}
	}
	return spans
}

func describeSupport(s *catalog.Support) []Span {
	if s.EndOfLife.IsZero() {
		return []Span{{Text: "no longer supported"}}
	}
	day := Span{Text: s.EndOfLife.Format(time.DateOnly), Until: s.EndOfLife.Format(time.DateOnly)}
	if !s.ActiveUntil.IsZero() {
		day.Active = s.ActiveUntil.Format(time.DateOnly)
	}
	return []Span{{Text: "end of life on "}, day}
}

// within owns up to a fact that is only known to lie between two versions.
func (e *Entry) within() string {
	if e.After.IsZero() {
		return ""
	}
	return " (after " + short(e.After) + ", by " + short(e.In.Version) + ")"
}

// short returns a line's first release as that line.
func short(v version.Version) string {
	if v.Key() == v.Line().Key() {
		return v.Line().String()
	}
	return v.String()
}

// ThingSpan returns the name of a thing, linked to its page.
func ThingSpan(t *graph.Thing) Span {
	return Span{Text: t.Name, Code: t.Type != graph.CVE, URL: route.Named(t.Type, t.Key)}
}

func (e *Entry) describeThing() []Span {
	if e.What == graph.Promoted {
		return []Span{ThingSpan(e.Thing), {Text: " is now " + e.Stage + ", and may be locked; its page does not say."}}
	}
	text := " " + eventWords[e.What]
	if len(e.Programs) > 1 {
		text = " of " + english.And(e.Programs) + text
	} else if e.Command != "" {
		text = " of " + e.Command + text
	}
	if e.Stage != "" && e.What != graph.Deprecated {
		text += " (" + e.Stage + ")"
	}
	if text += e.within(); e.What == graph.Unlisted {
		text += ", so it is hidden or removed"
	}
	spans := []Span{ThingSpan(e.Thing), {Text: text}}
	if n := e.Source; n != nil && e.Evidence == graph.Noted {
		spans = append(spans, Span{Text: ", going by "}, Span{Text: n.Name(), URL: route.Note(n)})
	} else if n != nil {
		spans = append(spans, Span{Text: "; see "}, Span{Text: n.Name(), URL: route.Note(n)})
	}
	if !e.Back.IsZero() {
		spans = append(spans, Span{Text: ". It is listed again in " + short(e.Back)})
	}
	if e.Successor != nil {
		spans = append(spans, Span{Text: ". Use "}, ThingSpan(e.Successor))
	}
	return append(spans, Span{Text: "."})
}

func (e *Entry) describeCVE() []Span {
	text := ""
	title, rating := markdown.Shorten(strings.TrimSuffix(markdown.Plain(e.Thing.Headline()), "."), 200), e.Thing.Rating()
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
	byRange := e.Thing.Ranges != nil
	switch {
	case e.Inferred:
		return append(spans, Span{Text: "Inferred: only patches of older lines list it."})
	case byRange && e.Part == CVEs:
		return append(spans, Span{Text: "By its advisory, it is gone in "}, e.In.Span(), Span{Text: e.In.warning() + "."})
	case byRange && e.Later == nil:
		return append(spans, Span{Text: "By its advisory, the target has it, and so has every later release."})
	case byRange:
		return append(spans, e.describeLater("By its advisory, the target has it, and it is gone in ")...)
	}
	spans = append(spans, Span{Text: "Listed in "}, e.In.Span(), Span{Text: e.In.warning() + "."})
	if e.Later != nil {
		spans = append(spans, e.describeLater(" First listed again in ")...)
	}
	return spans
}
