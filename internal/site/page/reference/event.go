package reference

import (
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/par"
)

// Event is the data of api-event.html: one change, in a timeline or on a version's page of changes.
type Event struct {
	Subject  page.Link // the version in a timeline; the field on a page of changes
	Code     bool      // the subject is an identifier
	What     string    // "Became required"
	Breaking bool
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
	e := Event{Subject: r.when(c.In), Breaking: c.Breaking}
	pick := func(yes, no string) string {
		if c.To == "true" {
			return yes
		}
		return no
	}
	switch c.What {
	case api.Added:
		e.What = "Added"
		if c.Breaking {
			e.What = "Added, and required"
		}
	case api.Removed:
		e.What = "Removed"
	case api.ChangedRequired:
		e.What = pick("Became required", "Became optional")
	case api.ChangedDeprecated:
		e.What = pick("Deprecated", "No longer deprecated")
		if deprecatedEarlier(c.Field) {
			e.What += ", now or earlier"
		}
	case api.ChangedServed:
		e.What = pick("Now served", "No longer served")
	case api.ChangedDescription:
		e.What, e.Detail = "Description changed", r.diffs.Get([2]string{c.From, c.To}, func() template.HTML { return wordDiff(c.From, c.To) })
	default:
		e.What, e.Detail = aspects[c.What]+" changed", lineDiff(c.From, c.To)
		if c.What == api.ChangedType && strings.HasPrefix(c.To, api.FieldNumber) {
			e.What = "Renumbered"
		}
	}
	return e
}

var aspects = map[api.What]string{
	api.ChangedType: "Type", api.ChangedDefault: "Default", api.ChangedEnum: "Allowed values", api.ChangedLimits: "Limits", api.ChangedRules: "Validation rules",
}

func lineDiff(went, came string) template.HTML {
	var lines []string
	for _, side := range [][2]string{{"del", went}, {"ins", came}} {
		for line := range strings.SplitSeq(side[1], "\n") {
			if line = strings.Join(strings.Fields(line), " "); line != "" {
				lines = append(lines, "<"+side[0]+"><code>"+escape(line)+"</code></"+side[0]+">")
			}
		}
	}
	return template.HTML(strings.Join(lines, " "))
}
