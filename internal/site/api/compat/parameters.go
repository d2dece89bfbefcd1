package compat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
)

// input is a parameter under the name that a change gives it, and the key that pairs it.
type input struct {
	*api.Parameter
	key, label string
}

// inputsOf lists what a request holds. A path's parameters count by their place, and
// OpenAPI 2's form and body get the shape that they have in OpenAPI 3.
func inputsOf(op *api.Operation) (list []input) {
	_, places := template(op.Path)
	form := &api.Parameter{Name: "body", In: "body", Schema: api.Schema{Type: "object"}}
	for _, p := range op.Parameters {
		in := input{p, p.In + " " + p.Name, p.Name}
		switch p.In {
		case "formData":
			form.Fields = append(form.Fields, &api.Field{Name: p.Name, Description: p.Description, Required: p.Required, Schema: p.Schema})
			form.Required = form.Required || p.Required
			continue
		case "body":
			in = bodyOf(p, op)
		case "path":
			if i := slices.Index(places, p.Name); i >= 0 {
				in.key = "path " + strconv.Itoa(len(places)-i)
			}
		case "header":
			in = headerOf(p)
		case "cookie":
			in.label += " (cookie)"
		}
		list = append(list, in)
	}
	if len(form.Fields) > 0 {
		list = append(list, bodyOf(form, op))
	}
	return list
}

func bodyOf(p *api.Parameter, op *api.Operation) input {
	if p.Content == nil {
		p = new(*p)
		p.Content = []api.Content{{MediaTypes: op.Consumes, Schema: &p.Schema, Fields: p.Fields}}
	}
	return input{p, "body", "body"}
}

func headerOf(p *api.Parameter) input {
	label := strings.ToLower(p.Name) + " (header)"
	return input{p, label, label}
}

func (w *walker) parameters(old, list []input) {
	index := func(list []input, key string) int {
		return slices.IndexFunc(list, func(in input) bool { return in.key == key })
	}
	for _, p := range list {
		outer := w.enter(p.label)
		if i := index(old, p.key); i >= 0 {
			w.parameter(old[i].Parameter, p.Parameter)
		} else {
			w.add(arrival(p.Required && p.In != "path")) // the path had it, described or not
		}
		w.place = outer
	}
	for _, p := range old {
		if f := departure(p.Required); index(list, p.key) < 0 {
			if p.In == "path" {
				f = finding{what: api.Removed}
			}
			w.addAt(p.label, f)
		}
	}
}

func (w *walker) parameter(old, p *api.Parameter) {
	w.deprecations(old.Deprecated, p.Deprecated)
	w.descriptions(old.Description, p.Description)
	w.others(old.Other, p.Other)
	if old.Required != p.Required && p.In != "path" {
		w.add(requirement(p.Required))
	}
	if p.In == "path" {
		w.other("name", old.Name, p.Name)
	}
	if from, to := styleOf(old), styleOf(p); from != to && (old.Content == nil || p.Content == nil) {
		f := finding{what: api.ChangedEncoding, from: from, to: to}
		if v := newView(w.old, value{{&old.Schema, old.Fields}}).resolved(); v.types&^scalars != 0 || prefixOf(old) != prefixOf(p) {
			f.effect, f.why = eitherWay, "it is written in another way"
		}
		w.add(f)
	}
	if old.Content != nil && p.Content != nil {
		w.contents(old.Content, p.Content)
		return
	}
	w.text, w.shown = true, [2]*api.Schema{&old.Schema, &p.Schema}
	w.values(value{{&old.Schema, old.Fields}}, value{{&p.Schema, p.Fields}})
}

func styleOf(p *api.Parameter) string {
	if len(p.Content) > 0 {
		return lines(p.Content[0].MediaTypes)
	}
	return cmp.Or(p.Style, "the default style")
}

// prefixOf returns what a style puts before even a scalar.
func prefixOf(p *api.Parameter) string {
	style, _, _ := strings.Cut(p.Style, ",")
	return map[string]string{"label": ".", "matrix": ";"}[style]
}

func (w *walker) responses(old, list []api.Response) {
	index := func(list []api.Response, status string) int {
		return slices.IndexFunc(list, func(r api.Response) bool { return strings.EqualFold(r.Status, status) })
	}
	for i := range list {
		r := &list[i]
		outer := w.enter(r.Status)
		if k := index(old, r.Status); k >= 0 {
			w.response(&old[k], r)
		} else { // HTTP has a client expect statuses that it does not know
			w.add(finding{what: api.Added, effect: api.Widens, spares: both})
		}
		w.place = outer
	}
	for _, r := range old {
		if index(list, r.Status) >= 0 {
			continue
		}
		f := finding{what: api.Removed, effect: api.Narrows, spares: both}
		if r.IsSuccess() {
			f.also, f.why = both, "a client that expects this status gets another"
		}
		w.addAt(r.Status, f)
	}
}

func (w *walker) response(old, r *api.Response) {
	w.descriptions(old.Description, r.Description)
	w.others(old.Other, r.Other)
	headers := func(r *api.Response) (list []input) {
		for _, p := range r.Headers {
			list = append(list, headerOf(p))
		}
		return list
	}
	w.parameters(headers(old), headers(r))
	w.contents(old.Content, r.Content)
}
