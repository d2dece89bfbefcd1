package reference

import (
	"cmp"
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
)

// byForm returns a copy of an operation in which each form of a body is a parameter or a response of its own.
func byForm(op *api.Operation) *api.Operation {
	split := *op
	split.Parameters, split.Responses = nil, nil
	for _, p := range op.Parameters {
		forms := p.Content
		if p.In == "body" && forms == nil && len(op.Consumes) > 0 {
			forms = []api.Content{{MediaTypes: op.Consumes, Schema: &p.Schema, Fields: p.Fields}}
		}
		if len(forms) == 0 || len(p.Content) == 1 {
			split.Parameters = append(split.Parameters, p)
			continue
		}
		description := p.Description
		for i, form := range forms {
			split.Parameters = append(split.Parameters, &api.Parameter{Name: p.Name, In: p.In, Required: p.Required, Description: description,
				Schema: *cmp.Or(form.Schema, &api.Schema{Type: "any"}), Fields: form.Fields, Content: forms[i : i+1]})
			description = ""
		}
	}
	for _, r := range op.Responses {
		if len(r.Content) < 2 {
			split.Responses = append(split.Responses, r)
			continue
		}
		for i, form := range r.Content {
			split.Responses = append(split.Responses, api.Response{Status: r.Status, Description: r.Description, Headers: r.Headers,
				Schema: form.Schema, Fields: form.Fields, Content: r.Content[i : i+1]})
			r.Description, r.Headers = "", nil
		}
	}
	return &split
}

// encoding words how a body with one form is written.
func encoding(forms []api.Content) string {
	if len(forms) != 1 || len(forms[0].MediaTypes) == 0 {
		return ""
	}
	if forms[0].Stream {
		return "each item of " + strings.Join(forms[0].MediaTypes, ", ")
	}
	return "as " + strings.Join(forms[0].MediaTypes, ", ")
}

// addAccess adds what only a tag's page says of an operation. Those of kinds are all reached alike.
func (l *operationList) addAccess(data *Operation, op *api.Operation) {
	const mostServers = 5
	data.Servers = op.Servers[:min(len(op.Servers), mostServers)]
	for _, all := range op.Security {
		names := make([]string, len(all))
		for i, c := range all {
			names[i] = c.String()
		}
		data.Security = append(data.Security, cmp.Or(strings.Join(names, " and "), "none"))
	}
	data.Callbacks = page.Each(l.Renderer, "api-operation.html", op.Callbacks, func(callback *api.Operation) Operation {
		inner := l.operation(callback)
		inner.Summary = strings.TrimSuffix(callback.ID+": "+inner.Summary, ": ")
		return inner
	})
}

// headers returns the rows of a response's headers.
func (l *operationList) headers(r api.Response) template.HTML {
	return join(r.Headers, func(p *api.Parameter) template.HTML { return l.parameter(p, false) })
}
