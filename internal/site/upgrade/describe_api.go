package upgrade

import (
	"cmp"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
)

func (e *Entry) describeKind() []Span {
	k := e.Kind
	name, apiVersion := Span{Text: k.Name, Code: true}, Span{Text: k.APIVersion(), Code: true}
	if k.Type != nil {
		name.URL = route.Type(k.Type)
	}
	spans := []Span{name, {Text: " is no longer served as "}, apiVersion, {Text: e.within() + "."}}
	if e.Part == Deprecations {
		if spans[1].Text = " is deprecated as "; !e.RemovedIn.IsZero() {
			spans[3].Text = e.within() + ", and is to go in " + e.RemovedIn.String() + "."
		}
	}
	use := Span{Text: e.UseVersion, Code: true}
	if e.Use != nil {
		use.URL = route.Type(e.Use)
	}
	switch {
	case e.UseVersion == "" && e.Part == Kinds && k.Type != nil:
		spans = append(spans, Span{Text: " No other version of it is."})
	case e.UseVersion == "":
	case e.Use != nil && e.Use.Group != k.Group && e.Evidence != graph.Stated && !replacedBy(k.Type, e.UseVersion):
		spans = append(spans, Span{Text: " A kind of that name is in "}, use, Span{Text: "."})
	default:
		spans = append(spans, Span{Text: " Use "}, use, Span{Text: "."})
	}
	if e.Passing {
		spans = append(spans, Span{Text: " It came and went on the way."})
	}
	return spans
}

// replacedBy reports whether the source of a kind names an apiVersion, or its group, as its replacement.
func replacedBy(t *api.Type, apiVersion string) bool {
	plan := cmp.Or(t.History.Schedule(), t.Kind)
	group, _, _ := strings.Cut(apiVersion, "/")
	return plan != nil && plan.Replacement == apiVersion || strings.Contains(t.Description, " "+group+"/")
}

func (e *Entry) describeField() []Span {
	c := e.Change
	name := Span{Text: c.Type.Name, Code: true, URL: route.Type(c.Type)}
	if c.Field != nil {
		name.Text, name.URL = name.Text+"."+cmp.Or(c.Path, c.Field.Path), route.Field(c.Field)
	}
	if c.Type.Package == "schemas" { // it has none
		return append([]Span{name}, e.describeChange()...)
	}
	return append([]Span{name, {Text: " in "}, {Text: c.Type.Package, Code: true}}, e.describeChange()...)
}

func (e *Entry) describeOperation() []Span {
	c := e.Operation
	spans := []Span{{Text: c.Operation.Method + " " + c.Operation.Path, Code: true, URL: route.ChangedOperation(c)}}
	if c.Path != "" {
		spans = append([]Span{{Text: c.Path, Code: true}, {Text: " of "}}, spans...)
	}
	return append(spans, e.describeChange()...)
}

// describeChange ends a sentence about a type, a field or an operation.
func (e *Entry) describeChange() (spans []Span) {
	c := e.Change
	say := func(text string) { spans = append(spans, Span{Text: text}) }
	switch {
	case e.Part == Additions:
		say(" is new")
	case e.Part == Deprecations:
		say(" is deprecated")
	case c.What == api.Removed:
		say(" is removed")
	case c.What == api.Added && (c.Field == nil || c.Field.Required):
		say(" is new and required")
	case c.What == api.Added:
		say(" is new")
	case c.What == api.ChangedRequired && c.To == "true":
		say(" is now required")
	case c.What == api.ChangedRequired:
		say(" is no longer required")
	case c.What == api.Renamed:
		spans = append(spans, Span{Text: " is renamed from "}, valueSpan(c.From), Span{Text: " to "}, valueSpan(c.To))
	case c.What == api.ChangedOther:
		spans = append(spans, Span{Text: " has "}, Span{Text: "a change that is not understood", URL: route.APIChanges(c.In)})
	case c.What == api.ChangedEnum && c.To == api.AnyValue:
		say(" loses the enum in its schema")
	case len(c.From)+len(c.To) > 160:
		spans = append(spans, Span{Text: " has "}, Span{Text: "a change of " + string(c.What), URL: route.APIChanges(c.In)})
	case c.What == api.ChangedEnum && c.From == api.AnyValue:
		spans = append(spans, Span{Text: " gets an enum in its schema: "}, valueSpan(c.To))
	case c.What == api.ChangedEnum || c.What == api.ChangedLimits || c.What == api.ChangedRules:
		spans = describeList(c)
	default:
		spans = append(spans, Span{Text: " changes its " + string(c.What) + " from "}, valueSpan(c.From), Span{Text: " to "}, valueSpan(c.To))
	}
	say(e.within() + ".")
	if c.Unsure {
		say(" It may break clients; that could not be decided.")
	} else if c.Breaks == api.Received && c.What != api.Removed {
		say(" It concerns only " + c.Breaks.Whom() + ".")
	}
	if c.Accepted != "" {
		say(" The maintainers accept this: " + strings.TrimSuffix(c.Accepted, ".") + ".")
	}
	return spans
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
