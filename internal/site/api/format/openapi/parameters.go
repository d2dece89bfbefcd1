package openapi

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/api"
	"almanac/internal/site/api/schema"
	"almanac/internal/site/api/tree"
)

// parameterKeys are those that the model has a place for.
var parameterKeys = []string{"name", "in", "description", "required", "deprecated", "schema", "content", "style", "explode", "collectionFormat"}

// readParameters returns the inherited parameters and those of a list, which replace any of their name.
func (r *reader) readParameters(list tree.Value, inherited []*api.Parameter) []*api.Parameter {
	parameters := append(make([]*api.Parameter, 0, len(inherited)+list.Len()), inherited...)
	for item := range list.Items() {
		p := r.readParameter(item, "")
		if p == nil {
			continue
		}
		if i := slices.IndexFunc(inherited, func(q *api.Parameter) bool { return q.Name == p.Name && q.In == p.In }); i >= 0 {
			parameters[i] = p
		} else {
			parameters = append(parameters, p)
		}
	}
	return parameters
}

// readParameter reads a parameter or, with a name, a request body.
func (r *reader) readParameter(v tree.Value, name string) *api.Parameter {
	if own := v.Get("description"); own.Exists() && v.Get("$ref").Exists() && r.deref(v).Kind() == tree.Map {
		v = r.deref(v)
		p := r.newParameter(v, cmp.Or(name, v.Get("name").Text()), cmp.Or(name, v.Get("in").Text()))
		p.Description = strings.TrimSpace(own.Text())
		return r.shareParameter(p)
	}
	if v = r.deref(v); v.Kind() != tree.Map {
		return nil
	}
	if p := r.parameters[v]; p != nil {
		return p
	}
	read := func() *api.Parameter {
		return r.shareParameter(r.newParameter(v, cmp.Or(name, v.Get("name").Text()), cmp.Or(name, v.Get("in").Text())))
	}
	// Kubernetes repeats a few long parameters in full, thousands of times.
	if source := v.Source(); source != nil && name == "" && !bytes.Contains(source, []byte("$ref")) {
		return r.shared.spelled.Get(xxh3.Hash128(source), read)
	}
	r.parameters[v] = read()
	return r.parameters[v]
}

func (r *reader) newParameter(v tree.Value, name, in string) api.Parameter {
	p := api.Parameter{Name: name, In: in, Required: v.Get("required").True(), Deprecated: v.Get("deprecated").True()}
	var s schema.Shape
	switch {
	case v.Get("content").Exists():
		p.Content, s = r.readContent(v.Get("content"))
		p.Other, s.Type = schema.Others("", v, parameterKeys...), cmp.Or(s.Type, anyUnless(s.Union))
	case v.Get("schema").Exists():
		s, p.Other = r.schemas.Read(v.Get("schema")), schema.Others("", v, parameterKeys...)
	default: // OpenAPI 2 has the keywords of a simple schema in the parameter itself
		s = r.schemas.Read(v)
		s.Other = slices.DeleteFunc(s.Other, func(f api.Fact) bool { return slices.Contains(parameterKeys, f.Name) })
	}
	if example := schema.Example(v.Get("example")); example != "" {
		if p.Other = slices.DeleteFunc(p.Other, func(f api.Fact) bool { return f.Name == "example" }); s.Example != "" && s.Example != example {
			p.Other = append(p.Other, api.Fact{Name: "the schema's example", Value: s.Example})
		}
		s.Example = example
	}
	if s.Type != "array" { // Kubernetes marks every parameter as unique
		s.Facts = slices.DeleteFunc(slices.Clone(s.Facts), func(f api.Fact) bool { return f.Name == "uniqueItems" })
	}
	p.Description, p.Deprecated = cmp.Or(strings.TrimSpace(v.Get("description").Text()), s.Description), p.Deprecated || s.Deprecated && p.Content == nil
	if s.Deprecated = false; s.Description == p.Description {
		s.Description = ""
	}
	p.Schema, p.Fields = s.Alone(), s.Fields
	p.Style = style(v, in)
	return p
}

func anyUnless(union []api.Schema) string {
	if len(union) > 0 {
		return ""
	}
	return "any"
}

// style words how a parameter is written, in the terms of OpenAPI 3, unless that is the default for its place.
func style(v tree.Value, in string) string {
	usual := "simple"
	if in == "query" || in == "cookie" || in == "formData" {
		usual = "form"
	}
	name := cmp.Or(v.Get("style").Text(), usual)
	explode := v.Get("explode").True() || !v.Get("explode").Exists() && name == "form"
	if v.Get("type").Is("array") { // OpenAPI 2
		format := v.Get("collectionFormat").Text()
		name, explode = cmp.Or(map[string]string{"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}[format], usual), format == "multi"
	}
	switch {
	case name == usual && explode == (name == "form"):
		return ""
	case name == "deepObject":
		return name
	case explode:
		return name + ", exploded"
	}
	return name + ", not exploded"
}

// readContent reads the forms of a body, and returns the schema to show first: JSON's, if
// there are several. Media types that follow one another with the same schema are one form.
func (r *reader) readContent(content tree.Value) (forms []api.Content, main schema.Shape) {
	var last tree.Value
	var s schema.Shape
	found := false
	for mediaType, value := range content.Pairs() {
		value = r.deref(value)
		key := "schema"
		if value.Get("itemSchema").Exists() {
			key = "itemSchema"
		}
		own := value.Get(key)
		if !last.Exists() || last.Size() != value.Size() || last.File() != value.File() || last.JSON() != value.JSON() {
			form := api.Content{Stream: value.Get("itemSchema").Exists(), Other: schema.Others("", value, key)}
			if own.Exists() {
				s = r.schemas.Read(own)
				form.Schema, form.Fields = new(s.Alone()), s.Fields
			}
			forms = append(forms, form)
		}
		form := &forms[len(forms)-1]
		form.MediaTypes, last = append(form.MediaTypes, mediaType.Text()), value
		if own.Exists() && (!found || mediaType.Is("application/json")) {
			main, found = s, true
		}
	}
	return forms, main
}

func (r *reader) readResponses(v tree.Value, produces []string) []api.Response {
	responses := make([]api.Response, 0, v.Len())
	for status, value := range v.Pairs() {
		if strings.HasPrefix(status.Text(), "x-") {
			continue
		}
		response := api.Response{Status: status.Text()}
		for key, part := range r.deref(value).Pairs() {
			switch string(key.Bytes()) {
			case "description":
				response.Description = strings.TrimSpace(cmp.Or(value.Get("description"), part).Text()) // one beside a $ref wins
			case "schema":
				s := r.schemas.Read(part)
				response.Schema, response.Fields = new(s.Alone()), s.Fields
				response.Content = []api.Content{{MediaTypes: produces, Schema: response.Schema, Fields: s.Fields}}
			case "content":
				var s schema.Shape
				if response.Content, s = r.readContent(part); s.Type != "" || len(s.Union) > 0 {
					response.Schema, response.Fields = new(s.Schema), s.Fields
				}
			case "headers":
				for name, header := range part.Pairs() {
					response.Headers = append(response.Headers, r.shareParameter(r.newParameter(r.deref(header), name.Text(), "header")))
				}
			default:
				response.Other = append(response.Other, schema.Other(key, part))
			}
		}
		responses = append(responses, response)
	}
	return responses
}
