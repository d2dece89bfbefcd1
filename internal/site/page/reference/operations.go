package reference

import (
	"cmp"
	"html/template"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
)

// Operations is the data of api-operations.html.
type Operations struct {
	List   template.HTML // of api-operation.html
	Common template.HTML // of api-parameter.html: the parameters that several of them take
}

// Operation is the data of api-operation.html.
type Operation struct {
	Anchor      string        // its id
	Method      string        // "GET"
	Path        string        // "/pets/{id}"
	Tone        string        // the colour of the method's badge
	Summary     string        // one line of plain text
	Deprecated  bool          // the source marks it so
	Open        bool          // it starts unfolded
	Description template.HTML // rendered Markdown; empty if the summary says all
	Parameters  template.HTML // of api-parameter.html
	Common      template.HTML // links to the common parameters that it takes
	Responses   template.HTML // of api-parameter.html
	Servers     []string      // the first few URLs that Path is joined to, on a tag's page
	Security    []string      // likewise the credentials, of which any one will do
	Callbacks   template.HTML // of api-operation.html: the requests that the API makes in turn
}

var methodTones = map[string]string{"GET": "blue", "POST": "green", "PUT": "amber", "PATCH": "purple", "DELETE": "red"}

// operationRows renders operations.
type operationRows struct {
	*shared
	fields *fieldRows
	homes  func() homes
	parts  par.Memo[partKey, template.HTML]
}

// operationList renders the operations of one page.
type operationList struct {
	*operationRows
	in *api.API
	// old is the kind whose page this is, if a newer version has that too.
	old *api.Type
	// open is for a tag's page, where the operations are the subject: they start
	// open, and the named types of requests and responses unfold in place.
	open      bool
	common    map[*api.Parameter]template.HTML // links to the common parameters
	responses map[responseKey]template.HTML
}

// list renders the operations of a kind or, if that is nil, of a tag.
func (r *operationRows) list(ops []*api.Operation, a *api.API, kind *api.Type) template.HTML {
	l := &operationList{operationRows: r, in: a, open: kind == nil, common: map[*api.Parameter]template.HTML{}, responses: map[responseKey]template.HTML{}}
	if kind != nil && r.current(kind.History) != kind {
		l.old = kind
	}
	rows := join(commonParameters(ops), func(p *api.Parameter) template.HTML {
		l.common[p] = r.parts.Get(partKey{parameter: p, link: true}, func() template.HTML {
			return r.HTML("link.html", &page.Link{Text: p.Name, URL: route.Fragment(parameterAnchor(p))})
		})
		if l.old != nil && cmp.Or(l.homes().parameters[p], l.old) != l.old {
			return l.briefParameter(p)
		}
		return l.parameter(p, true)
	})
	anchors := make(map[string]bool, len(ops))
	list := page.Each(r.Renderer, "api-operation.html", ops, func(op *api.Operation) Operation {
		data := l.operation(op)
		if anchor := route.OperationAnchor(op); !anchors[anchor] {
			anchors[anchor], data.Anchor = true, anchor
		}
		return data
	})
	return r.HTML("api-operations.html", &Operations{List: list, Common: rows})
}

// commonParameters returns the optional parameters that are worth describing only
// once on a page. No two have one name.
func commonParameters(ops []*api.Operation) (common []*api.Parameter) {
	const repeatedBytes = 200
	counts, names := make(map[*api.Parameter]int, 32), make(map[string]bool, 32)
	for _, op := range ops {
		for _, p := range op.Parameters {
			if !p.Required && p.In != "body" && counts[p]*len(p.Description) >= repeatedBytes && !names[p.Name] {
				names[p.Name], common = true, append(common, p)
			}
			counts[p]++
		}
	}
	slices.SortFunc(common, func(x, y *api.Parameter) int { return cmp.Compare(x.Name, y.Name) })
	return common
}

func parameterAnchor(p *api.Parameter) string { return "parameter--" + route.Anchor(p.Name) }

func (l *operationList) operation(op *api.Operation) Operation {
	data := Operation{Method: op.Method, Path: op.Path, Tone: methodTones[op.Method], Deprecated: op.Deprecated, Summary: op.Summary, Open: l.open}
	if data.Summary == "" {
		data.Summary = l.summary(op.Description)
	}
	if l.old != nil {
		if home := l.homes().operations[op]; home != nil && home != l.old {
			data.Description = l.HTML("api-elsewhere.html", new(l.elsewhere("As", home, route.OperationAnchor(op))))
			return data
		}
	}
	if data.Summary != op.Description {
		data.Description = l.Description(op.Description)
	}
	if l.open {
		l.addAccess(&data, op)
		op = byForm(op)
	}
	data.Parameters = join(op.Parameters, func(p *api.Parameter) template.HTML {
		if l.common[p] != "" {
			return ""
		}
		return l.parameter(p, false)
	})
	data.Common = join(op.Parameters, func(p *api.Parameter) template.HTML { return l.common[p] })
	data.Responses = join(op.Responses, l.response)
	return data
}

// Parameter is the data of api-parameter.html: a parameter or a response.
type Parameter struct {
	Anchor      string        // its id, for a common parameter
	Name        string        // or a response's status
	In          string        // "query", "path" and so on
	Type        template.HTML // its type, with links
	Required    bool          // a request must have it
	Description template.HTML // rendered Markdown
	Limits      template.HTML // of api-limits.html
	Nested      template.HTML // of api-nested.html
	More        template.HTML // Limits and Nested together
	Encoding    string        // "as application/json", or the style of a parameter
	Deprecated  bool          // the source marks it so
	Headers     template.HTML // of api-parameter.html, for a response
}

type partKey struct {
	parameter                 *api.Parameter
	in                        *api.API // nil if the HTML is the same in every version
	link, common, open, brief bool
}

func (l *operationList) parameter(p *api.Parameter, common bool) template.HTML {
	key := partKey{parameter: p, common: common}
	if leaf := p.Schema.Leaf(); leaf.Ref != "" || len(leaf.Union)+len(p.Fields) > 0 {
		key.in, key.open = l.in, l.open
	}
	return l.parts.Get(key, func() template.HTML {
		data := Parameter{Name: p.Name, Required: p.Required, Type: l.schemaHTML(&p.Schema, l.in), Description: l.Description(p.Description)}
		data.Encoding, data.Deprecated = cmp.Or(encoding(p.Content), p.Style), p.Deprecated
		if p.In != p.Name {
			data.In = p.In
		}
		if common {
			data.Anchor = parameterAnchor(p)
		}
		if data.Limits = l.limits(&p.Schema, l.in, nil); l.open || len(p.Fields) > 0 {
			data.Nested = l.fields.nested(&api.Field{Schema: p.Schema, Fields: p.Fields}, l.in, 0)
		}
		data.More = data.Limits + data.Nested
		return l.HTML("api-parameter.html", &data)
	})
}

// responseKey is all that there is to a response with no fields of its own. A page repeats a few of those.
type responseKey struct {
	status, description, encoding string
	schema                        template.HTML
}

func (l *operationList) response(r api.Response) template.HTML {
	key := responseKey{status: r.Status, description: r.Description}
	isPlain := len(r.Fields)+len(r.Headers) == 0
	if l.open {
		key.encoding = encoding(r.Content)
	}
	if r.Schema != nil {
		key.schema = l.schemaHTML(r.Schema, l.in)
	}
	if html := l.responses[key]; html != "" && isPlain {
		return html
	}
	data := Parameter{Name: r.Status, Description: l.Description(r.Description), Type: key.schema, Encoding: key.encoding, Headers: l.headers(r)}
	if len(r.Fields) > 0 || l.open && r.Schema != nil && r.IsSuccess() {
		data.Nested = l.fields.nested(&api.Field{Schema: *r.Schema, Fields: r.Fields}, l.in, 0)
		data.More = data.Nested
	}
	html := l.HTML("api-parameter.html", &data)
	if isPlain {
		l.responses[key] = html
	}
	return html
}
