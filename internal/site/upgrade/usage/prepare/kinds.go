package prepare

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
)

func isKind(th *api.TypeHistory) bool {
	return slices.ContainsFunc(th.Versions, func(t *api.Type) bool { return t.Kind != nil && t.GroupVer != "" })
}

func (p *preparer) typeNotes(t *api.Type) []*graph.Note {
	if links := p.g.TypeLinks[t.History]; links != nil {
		return links.Notes
	}
	return nil
}

func (p *preparer) addKind(e *upgrade.Entry) {
	t := e.Change.Type
	r, note := p.rule(e, "kind", string(graph.Removed), p.typeNotes(t))
	r.Name, r.URL, r.Breaks, r.Past = kindName(t), route.Type(t), true, usage.Gone
	text := sentence{}.text(" is not served").since(r)
	if e.Use == nil {
		text = text.text(" No other version of it is.")
	} else {
		r.Use = e.Use.APIVersion()
		text = text.instead(r, route.Type(e.Use))
	}
	r.Text = text.citing(note)
	p.add(r, e.When, usage.KindKey+r.Name)
}
