package reference

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// The sections of a page of changes that are about operations, by whether they break anything.
var operationSections = map[bool]struct{ id, title, noun, tone string }{
	true:  {"api--operations-breaking", "Breaking changes of operations", "breaking in operations", "red"},
	false: {"api--operations-changed", "New and changed operations", "harmless in operations", "blue"},
}

func operationChanges(a *api.API, breaking bool) []api.OperationChange {
	return slices.DeleteFunc(slices.Clone(a.OperationChanges), func(c api.OperationChange) bool { return c.Breaking != breaking })
}

// operationStat is empty if there are no such changes, as operationSection is.
func (p changesPages) operationStat(a *api.API, breaking bool) []Stat {
	n, s := len(operationChanges(a, breaking)), operationSections[breaking]
	if n == 0 {
		return nil
	}
	return []Stat{{page.Number(n), s.noun, p.versions[a].changes + "#" + s.id, s.tone}}
}

func (p changesPages) operationSection(a *api.API, breaking bool) []Section {
	changes, s := operationChanges(a, breaking), operationSections[breaking]
	if len(changes) == 0 {
		return nil
	}
	groups := slices.Collect(runs(changes, func(x, y api.OperationChange) bool { return x.Operation == y.Operation }))
	body := page.Each(p.Renderer, "api-change-group.html", groups, func(changes []api.OperationChange) ChangeGroup {
		op := changes[0].Operation
		return ChangeGroup{
			Title: page.Link{Text: op.Method + " " + op.Path, URL: p.Href(route.ChangedOperation(&changes[0]))}, Package: op.Headings()[0],
			Events: page.Each(p.Renderer, "api-event.html", changes, p.operationEvent),
		}
	})
	return []Section{{ID: s.id, Title: s.title, Count: page.Number(len(changes)), Body: body}}
}

func (p changesPages) operationEvent(c api.OperationChange) Event {
	e := p.events.of(c.Change)
	e.Subject, e.Code, e.Breaking = page.Link{Text: c.Path}, c.Path != "", false
	if c.Path == "" {
		e.Summary = c.Operation.Summary
	}
	return e
}
