package reference

import (
	"html/template"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
)

// typePicker also says where a type went that the latest version lacks.
func (p *typePages) typePicker(t *api.Type) Picker {
	url := func(a *api.API) string {
		if other := t.History.In(a); other != nil {
			return p.types[other].url
		}
		return ""
	}
	last := p.current(t.History)
	picker := p.pickerOf(t.API, last.API, url, func(a *api.API) template.HTML {
		other := t.History.In(a)
		if other == nil || other == t {
			return p.pickerItem(a, url(a), other == t)
		}
		parts := p.types[other]
		return parts.picked.get(func() template.HTML { return p.pickerItem(a, parts.url, false) })
	})
	if t.API == p.latest || picker.Notice.Keep || p.versions[last.API].index < p.versions[p.latest].index {
		return picker
	}
	when := p.next(last.API).When()
	if stated := p.statedRemoval(t); stated != nil {
		when = "in " + stated.In.Line().String()
	}
	picker.Notice.Text += " " + qualified(t) + " was removed " + when + "."
	if use := p.successor(t); use != nil {
		picker.Notice.Link, picker.Notice.Keep = page.Link{Text: "Use " + qualified(use), URL: p.types[use].url}, true
	} else if last != t {
		picker.Notice.Link, picker.Notice.Keep = page.Link{Text: "See its last version, " + last.API.Version.String(), URL: p.types[last].url}, true
	}
	return picker
}

// successor returns what the latest version has in the place of a type that it lacks, or nil.
func (p *typePages) successor(t *api.Type) *api.Type {
	if t.Kind != nil {
		return p.history.Replacement(t, p.latest)
	}
	var found []*api.Type
	for _, th := range p.history.Named(t.Name) {
		if other := th.In(p.latest); other != nil && t.Group != "" && other.Group == t.Group {
			found = append(found, other)
		}
	}
	return api.Preferred(found)
}
