package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// TagPage is the data of api-tag.html.
type TagPage struct {
	Top        template.HTML // of api-top.html
	Operations template.HTML // of api-operations.html
}

// Operations is the data of api-operations.html.
type Operations struct {
	List   template.HTML // of api-operation.html
	Common template.HTML // of api-parameter.html: the parameters that several of them take
}

// Operation is the data of api-operation.html.
type Operation struct {
	Anchor       string
	Method, Path string
	Tone         string
	Summary      string
	Deprecated   bool
	Open         bool
	Description  template.HTML
	Parameters   template.HTML // of api-parameter.html
	Common       template.HTML // links to the common parameters that it takes
	Responses    template.HTML // of api-parameter.html
}

// tag is the operations under one heading.
type tag struct {
	api.Tag
	key        string
	operations []*api.Operation
}

// byTag groups the operations that belong to no kind: the tags that the source
// describes in its order, then the rest by name.
func byTag(a *api.API) []tag {
	var tags []tag
	index := map[string]int{}
	at := func(name string) *tag {
		key := route.Segment(name)
		if _, ok := index[key]; !ok {
			index[key], tags = len(tags), append(tags, tag{Tag: api.Tag{Name: name}, key: key})
		}
		return &tags[index[key]]
	}
	for _, described := range a.Tags {
		at(described.Name).Tag = described
	}
	described := len(tags)
	for _, op := range a.Operations {
		for _, name := range op.Headings() {
			if t := at(name); len(t.operations) == 0 || t.operations[len(t.operations)-1] != op {
				t.operations = append(t.operations, op)
			}
		}
	}
	slices.SortFunc(tags[described:], func(x, y tag) int { return cmp.Compare(x.key, y.key) })
	return slices.DeleteFunc(tags, func(t tag) bool { return len(t.operations) == 0 })
}

func (b *builder) tagPages(a *api.API) (pages []page.Page) {
	for _, t := range b.versions[a].tags {
		pages = append(pages, page.Page{URL: route.Operations(a, t.Name), Origin: "the tag " + t.Name, Template: "api-tag.html", Build: func() (page.Meta, any) {
			count := page.Count(len(t.operations), "operation", "operations")
			head := page.Head{Title: t.Name, Badges: []page.Badge{{Text: count}}, Text: b.Description(t.Description),
				Crumbs: b.crumbs(a, page.Link{Text: "Operations", URL: b.versions[a].link.URL + "#api--operations"})}
			picker := b.picker(a, func(other *api.API) string {
				if slices.ContainsFunc(b.versions[other].tags, func(u tag) bool { return u.key == t.key }) {
					return b.Href(route.Operations(other, t.Name))
				}
				return ""
			})
			meta := page.Meta{Title: t.Name + " operations · API " + a.Version.String(), Section: route.APIIndex, Script: script,
				Description: cmp.Or(b.summary(t.Description), count+" tagged "+t.Name+", with parameters and responses.")}
			return meta, &TagPage{Top: b.top(head, picker), Operations: b.operations(t.operations, a, true)}
		}})
	}
	return pages
}

func (b *builder) operationsSection(t *api.Type) Section {
	if len(t.Operations) == 0 {
		return Section{}
	}
	ops := slices.Clone(t.Operations)
	slices.SortStableFunc(ops, func(x, y *api.Operation) int { return cmp.Compare(rank(x), rank(y)) })
	return Section{ID: "api--operations", Title: "Operations", Count: page.Number(len(ops)), Body: b.operations(ops, t.API, false)}
}

// operationChanges lists the operations that a REST API has in version a and not
// in the other. Where there are kinds, operations come and go with them.
func (b *builder) operationChanges(a, other *api.API, what, title string) []Section {
	if a == nil || other == nil || slices.ContainsFunc(a.Types, (*api.Type).Served) || len(other.Operations) == 0 {
		return nil
	}
	known := map[string]bool{}
	for _, op := range other.Operations {
		known[endpoint(op)] = true
	}
	ops := slices.DeleteFunc(slices.Clone(a.Operations), func(op *api.Operation) bool { return known[endpoint(op)] })
	if len(ops) == 0 {
		return nil
	}
	groups := slices.Collect(runs(ops, func(x, y *api.Operation) bool { return x.Headings()[0] == y.Headings()[0] }))
	body := page.Each(b.Renderer, "api-change-group.html", groups, func(ops []*api.Operation) ChangeGroup {
		return ChangeGroup{Title: page.Link{Text: ops[0].Headings()[0]}, Events: page.Each(b.Renderer, "api-event.html", ops, func(op *api.Operation) Event {
			return Event{Subject: page.Link{Text: op.Method + " " + op.Path, URL: b.Href(route.Operation(a, op))}, Code: true, What: what}
		})}
	})
	return []Section{{ID: "api--operations-" + strings.ToLower(what), Title: title, Count: page.Number(len(ops)), Body: body}}
}

// endpoint identifies an operation whatever its path's parameters are called.
func endpoint(op *api.Operation) string {
	steps := strings.Split(op.Path, "/")
	for i, step := range steps {
		if strings.HasPrefix(step, "{") && strings.HasSuffix(step, "}") {
			steps[i] = "{}"
		}
	}
	return op.Method + strings.Join(steps, "/")
}

func rank(op *api.Operation) int {
	if op.Deprecated {
		return 1
	}
	return 0
}

var methodTones = map[string]string{"GET": "blue", "POST": "green", "PUT": "amber", "PATCH": "purple", "DELETE": "red"}

func (b *builder) operations(ops []*api.Operation, a *api.API, open bool) template.HTML {
	common := commonParameters(ops)
	anchors := map[string]bool{}
	list := page.Each(b.Renderer, "api-operation.html", ops, func(op *api.Operation) Operation {
		data := b.operation(op, a, common)
		if anchor := route.OperationAnchor(op); !anchors[anchor] {
			anchors[anchor], data.Anchor = true, anchor
		}
		data.Open = open
		return data
	})
	rows := join(common, func(p *api.Parameter) template.HTML { return b.parameter(p, a, true) })
	return b.HTML("api-operations.html", &Operations{List: list, Common: rows})
}

// commonParameters returns the optional parameters that are worth describing only
// once on a page. No two have one name.
func commonParameters(ops []*api.Operation) (common []*api.Parameter) {
	const repeatedBytes = 200
	counts, names := map[*api.Parameter]int{}, map[string]bool{}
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

func (b *builder) operation(op *api.Operation, a *api.API, common []*api.Parameter) Operation {
	data := Operation{Method: op.Method, Path: op.Path, Tone: methodTones[op.Method], Deprecated: op.Deprecated, Summary: op.Summary}
	if data.Summary == "" {
		data.Summary = b.summary(op.Description)
	}
	if data.Summary != op.Description {
		data.Description = b.Description(op.Description)
	}
	data.Parameters = join(op.Parameters, func(p *api.Parameter) template.HTML {
		if slices.Contains(common, p) {
			return ""
		}
		return b.parameter(p, a, false)
	})
	data.Common = join(op.Parameters, func(p *api.Parameter) template.HTML {
		if !slices.Contains(common, p) {
			return ""
		}
		return b.parts.Get(partKey{parameter: p, link: true}, func() template.HTML {
			return b.HTML("link.html", &page.Link{Text: p.Name, URL: "#" + parameterAnchor(p)})
		})
	})
	data.Responses = page.Each(b.Renderer, "api-parameter.html", op.Responses, func(r api.Response) Parameter { return b.response(r, a) })
	return data
}

// Parameter is the data of api-parameter.html: a parameter or a response.
type Parameter struct {
	Anchor      string // set for a common parameter
	Name        string // or the status
	In          string
	Type        template.HTML
	Required    bool
	Description template.HTML
	More        template.HTML // of api-limits.html and api-nested.html
}

type partKey struct {
	parameter    *api.Parameter
	in           *api.API // nil if the HTML is the same in every version
	link, common bool
}

func (b *builder) parameter(p *api.Parameter, a *api.API, common bool) template.HTML {
	key := partKey{parameter: p, common: common}
	if leaf := p.Schema.Leaf(); leaf.Ref != "" || len(leaf.Union)+len(p.Fields) > 0 {
		key.in = a
	}
	return b.parts.Get(key, func() template.HTML {
		data := Parameter{Name: p.Name, Required: p.Required, Type: b.schemaHTML(&p.Schema, a), Description: b.Description(p.Description)}
		if p.In != p.Name {
			data.In = p.In
		}
		if common {
			data.Anchor = parameterAnchor(p)
		}
		f := &api.Field{Schema: p.Schema, Fields: p.Fields}
		data.More = b.limits(&p.Schema, f.Enum(), nil) + b.nested(f, a, 0)
		return b.HTML("api-parameter.html", &data)
	})
}

func (b *builder) response(r api.Response, a *api.API) Parameter {
	data := Parameter{Name: r.Status, Description: b.Description(r.Description)}
	if r.Schema != nil {
		data.Type = b.schemaHTML(r.Schema, a)
	}
	if len(r.Fields) > 0 {
		data.More = b.nested(&api.Field{Fields: r.Fields}, a, 0)
	}
	return data
}
