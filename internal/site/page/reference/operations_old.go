package reference

import (
	"cmp"
	"html/template"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/route"
)

// homes has, for each operation of a kind and each common parameter, the newest page
// that shows it. The pages of old versions link there.
type homes struct {
	operations map[*api.Operation]*api.Type
	parameters map[*api.Parameter]*api.Type
}

func findHomes(s *shared) homes {
	h := homes{map[*api.Operation]*api.Type{}, map[*api.Parameter]*api.Type{}}
	anchors := map[string]int{}
	for _, a := range append([]*api.API{s.latest}, s.history.Versions...) {
		for _, t := range a.Types {
			if !slices.ContainsFunc(t.Operations, func(op *api.Operation) bool { return h.operations[op] == nil }) {
				continue
			}
			clear(anchors)
			for _, op := range t.Operations {
				anchors[route.OperationAnchor(op)]++
			}
			for _, op := range t.Operations {
				if h.operations[op] == nil && anchors[route.OperationAnchor(op)] == 1 {
					h.operations[op] = t
				}
			}
			for _, p := range commonParameters(currentFirst(t.Operations)) {
				h.parameters[p] = cmp.Or(h.parameters[p], t)
			}
		}
	}
	return h
}

// briefParameter keeps the name and the anchor of a common parameter that another page describes.
func (l *operationList) briefParameter(p *api.Parameter) template.HTML {
	return l.parts.Get(partKey{parameter: p, brief: true}, func() template.HTML {
		home, anchor := l.homes().parameters[p], parameterAnchor(p)
		return l.HTML("api-parameter.html", &Parameter{Anchor: anchor, Name: p.Name, In: p.In, Type: template.HTML(escape(p.Schema.String())),
			Description: l.HTML("api-elsewhere.html", new(l.elsewhere("As for "+home.Name, home, anchor)))})
	})
}

// currentFirst returns a kind's operations in the order of its page.
func currentFirst(ops []*api.Operation) []*api.Operation {
	isDeprecated := func(op *api.Operation) bool { return op.Deprecated }
	return append(slices.DeleteFunc(slices.Clone(ops), isDeprecated), slices.DeleteFunc(slices.Clone(ops), func(op *api.Operation) bool { return !op.Deprecated })...)
}
