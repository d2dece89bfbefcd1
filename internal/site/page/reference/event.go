package reference

import (
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/par"
	"almanac/internal/site/xstrings"
)

// Event is the data of api-event.html: one change, in a timeline or on a version's page of changes.
type Event struct {
	Subject  page.Link // the version in a timeline; the field on a page of changes
	Code     bool      // the subject is an identifier
	What     string    // "Became required"
	Breaking bool
	Unsure   bool          // it only may break
	Why      string        // whom it breaks and how, or why it is harmless
	Accepted string        // the reason for which a maintainer accepted the break
	Summary  string        // of what was added
	Detail   template.HTML // a word diff, or what went and what came
	Fields   template.HTML // links to the fields that it is about, in a type's history
}

// events puts changes into words.
type events struct {
	*shared
	diffs par.Memo[[2]string, template.HTML]
}

func (r *events) when(a *api.API) page.Link {
	return page.Link{Text: strings.TrimPrefix(a.When(), "in "), URL: r.versions[a].changes}
}

func (r *events) of(c api.Change) Event {
	e := Event{Subject: r.when(c.In), What: c.Title(), Breaking: c.Breaking, Unsure: c.Unsure, Accepted: c.Accepted}
	if c.Breaking && c.Why != "" {
		e.Why = "For " + c.Breaks.Whom() + ": " + c.Why + "."
	}
	switch {
	case c.What == api.ChangedDeprecated && deprecatedEarlier(c.Field):
		e.What += ", now or earlier"
	case c.What == api.ChangedDescription:
		e.Detail = r.diffs.Get([2]string{c.From, c.To}, func() template.HTML { return wordDiff(c.From, c.To) })
	case c.What == api.ChangedEnum && c.To == api.AnyValue:
		e.Summary = "It allowed " + c.From + ", and these are still valid."
	case c.What == api.ChangedEnum && c.From == api.AnyValue:
		e.Summary = "It allows " + c.To + "."
	case c.HasDetail():
		e.Detail = lineDiff(c.From, c.To)
	}
	return e
}

func lineDiff(went, came string) template.HTML {
	var lines []string
	for _, side := range [][2]string{{"del", went}, {"ins", came}} {
		for line := range strings.SplitSeq(side[1], "\n") {
			if line = xstrings.OneLine(line); line != "" {
				lines = append(lines, "<"+side[0]+"><code>"+escape(line)+"</code></"+side[0]+">")
			}
		}
	}
	return template.HTML(strings.Join(lines, " "))
}
