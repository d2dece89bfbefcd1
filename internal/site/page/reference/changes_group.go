package reference

import (
	"cmp"
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/compat"
	"almanac/internal/site/english"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/xstrings"
)

// ChangeGroup is the data of api-change-group.html: the changes of one type or
// operation, or the types that came to or left one package.
type ChangeGroup struct {
	Title   page.Link     // the type, operation or package
	Package string        // the type's package, or the operation's tag
	Reach   string        // "In Deployment, Job and 9 more": the kinds that hold the type
	Others  string        // the names of those that Reach only counts, for the filter
	Events  template.HTML // of api-event.html
}

// changeGroups words the changes of one page.
type changeGroups struct {
	changesPages
	reach compat.Reach
}

// isPart reports whether a change is only the coming or going of a type that is no kind.
func isPart(c *change) bool {
	return c.Operation == nil && c.Type != nil && c.Path == "" && c.Type.Kind == nil && c.Type.Form != api.GoPackage &&
		!c.Breaking && (c.What == api.Added || c.What == api.Removed)
}

func sameGroup(x, y *change) bool {
	switch {
	case x.Operation != nil || y.Operation != nil || x.Type == nil || y.Type == nil:
		return x.Operation == y.Operation && x.Type == y.Type
	case isPart(x) || isPart(y):
		return isPart(x) == isPart(y) && x.Type.Package == y.Type.Package && x.What == y.What
	}
	return x.Type.History == y.Type.History
}

func (p *changeGroups) of(changes []*change) (group ChangeGroup) {
	first := changes[0]
	if isPart(first) {
		types := page.Each(p.Renderer, "link.html", changes, func(c *change) page.Link { return p.typeLink(c.Type) })
		event := Event{What: english.Count(len(changes), "type ", "types ") + string(first.What), Fields: types}
		return ChangeGroup{Title: page.Link{Text: first.Type.Package}, Events: p.HTML("api-event.html", &event)}
	}
	switch group.Events = page.Each(p.Renderer, "api-event.html", changes, p.event); {
	case first.Operation != nil:
		op := first.Operation
		group.Title, group.Package = page.Link{Text: op.Method + " " + op.Path, URL: p.Href(route.ChangedOperation(first))}, op.Headings()[0]
		if first.Type != nil {
			group.Package = first.Type.Name
		}
	case first.Type == nil:
		group.Title = page.Link{Text: "The API as a whole"}
	default:
		t := cmp.Or(first.Type.History.In(first.In), first.Type)
		if group.Title = p.typeLink(t); t.Form != api.GoPackage {
			group.Package = t.Package
		}
		group.Reach, group.Others = reachWords(p.reach.Kinds(t))
	}
	return group
}

func reachWords(kinds []string) (shown, others string) {
	const mostShown, mostNamed = 12, 150
	n := len(kinds)
	return xstrings.When(n > 0, "In "+english.Some(kinds, mostShown)), strings.Join(kinds[min(n, mostShown):min(n, mostNamed)], ", ")
}

func (p *changeGroups) event(c *change) Event {
	e := p.events.of(c.Change)
	e.Subject, e.Code, e.Breaking = page.Link{Text: c.Path}, c.Path != "", false
	if !c.Breaking && c.Why != "" {
		e.Why = "Harmless: " + c.Why + "."
	}
	switch f := c.Field; {
	case c.Operation != nil:
		if c.Path == "" && (c.What == api.Added || c.What == api.Removed) {
			e.Summary = cmp.Or(c.Operation.Summary, p.summary(c.Operation.Description))
		}
		if len(c.Also) > 0 {
			e.What += ", here and in " + english.Count(len(c.Also), "other operation", "other operations")
		}
	case f != nil:
		if e.Subject.URL = p.fieldURL(f); c.What == api.Added && c.IsOfField() {
			e.Fields, e.Summary = p.arrival(f), p.summary(cmp.Or(f.Description, f.History.Newest.Description))
		}
		if c.What == api.Added && !c.Breaking {
			e.What = "" // the section says it
		}
	case c.Type == nil || c.Path != "":
	case c.What == api.Added:
		e.What, e.Summary = p.news(c.Type), p.summary(cmp.Or(c.Type.Description, c.Type.History.Newest().Description))
	case c.Type.Kind != nil && (c.What == api.Removed || c.What == api.ChangedServed && c.To == "false"):
		if c.Breaking {
			e.What = "No longer served"
		}
		if use := p.history.Replacement(c.Type, c.In); use != nil {
			e.What, e.Fields = e.What+"; use", p.links([]page.Link{{Text: qualified(use), URL: p.types[use].url}})
		}
	}
	return e
}

// news words the arrival of a type.
func (p *changeGroups) news(t *api.Type) string {
	switch {
	case t.Form == api.GoPackage:
		return "New package"
	case t.Kind == nil:
		return "New type"
	case !t.Served():
		return "Defined, but not served"
	}
	for _, th := range p.history.Named(t.Name) {
		if before := th.In(t.API.Previous); before != nil && before.Kind != nil && before.Group == t.Group {
			return "New version of this kind"
		}
	}
	return "New kind"
}

// arrival returns a new field's type, and its gates or its proposal.
func (p *changeGroups) arrival(f *api.Field) template.HTML {
	links := []page.Link{{Text: cmp.Or(symbolOf(f), f.Schema.String())}}
	if links[0].Text == "" {
		links = nil
	}
	if f.Detail != nil && f.Detail.Proposal != 0 {
		links = append(links, p.proposalLink(f.Detail.Proposal))
	}
	if known := p.Graph.FieldLinks[f.History]; known != nil {
		links = append(links, p.ThingLinks(known.Gates)...)
	}
	return p.links(links)
}
