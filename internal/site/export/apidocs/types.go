package apidocs

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

func (b *book) typePage(t *api.Type) {
	p := b.page(b.files[t], t.Title())
	defer p.done()
	p.block(line(xstrings.When(t.Form != api.GoPackage, p.link(t.Package, b.indexOf(b.folderOf(t)))), since(t.Since()), xstrings.When(t.Deprecated, "**deprecated**")))
	p.block(portable(t.Description))
	if k := t.Kind; k != nil {
		p.block(escape(k.DeprecationWarning))
		p.list("", []string{
			labelled("API version", code(t.APIVersion())), labelled("Scope", escape(k.Scope)), labelled("Resource", code(k.Plural)),
			labelled("Short names", code(strings.Join(k.ShortNames, ", "))), xstrings.When(!k.Served, "Not served"), labelled("Removal scheduled for", scheduled(t)),
		})
	}
	if t.Schema != nil {
		p.list("", append([]string{xstrings.When(t.Form == api.Value, labelled("Type", p.schema(t.Schema)))}, limits(t.Schema)...))
	}
	for f := range t.AllFields() {
		p.field(f)
	}
	if t.Kind != nil {
		p.block("## Manifest to start from")
		p.block(fenced(kubernetes.Skeleton(t), "yaml"))
	}
	p.list("Operations", xslices.Map(t.Operations, func(op *api.Operation) string { return code(op.Method + " " + op.Path) }))
	p.list("Appears in", xslices.Map(b.users[t], p.typeLink))
}

func scheduled(t *api.Type) string {
	if plan := t.History.Schedule(); plan != nil && !plan.RemovedIn.IsZero() {
		return escape(plan.RemovedIn.String())
	}
	return ""
}

func (b *book) folderOf(t *api.Type) string {
	folder, _, _ := strings.Cut(b.files[t], "/")
	return folder
}

// usersOf returns the types that name each type.
func usersOf(a *api.API) map[*api.Type][]*api.Type {
	users := map[*api.Type][]*api.Type{}
	for _, t := range a.Types {
		for f := range t.AllFields() {
			for key := range f.Schema.Refs() {
				if to := a.Type(key); to != nil && to != t && (len(users[to]) == 0 || users[to][len(users[to])-1] != t) {
					users[to] = append(users[to], t)
				}
			}
		}
	}
	return users
}

func (p *page) field(f *api.Field) {
	p.block("## " + code(f.Path))
	signature := cmp.Or(f.Detail, &api.Detail{}).Signature
	deprecated := xstrings.When(f.Deprecated, "**deprecated**")
	if in := f.DeprecatedSince(); in != nil && (f.Detail == nil || !f.Detail.DeprecatedEarlier) {
		deprecated += " " + escape(in.When())
	}
	p.block(line(xstrings.When(signature == "" || f.Owner.Form == api.Service, p.schema(&f.Schema)), xstrings.When(f.Required, "**required**"), since(f.Since()), deprecated))
	if signature != "" {
		p.block(fenced(signature, cmp.Or(xstrings.When(f.Owner.Form == api.Service, "protobuf"), "go")))
	}
	p.block(portable(f.Description))
	gates := slices.Clone(f.Gates)
	if links := p.graph.FieldLinks[f.History]; links != nil && len(gates) == 0 {
		gates = xslices.Map(links.Gates, func(gate *graph.Thing) string { return gate.Name })
	}
	p.list("", append(limits(&f.Schema), labelled("Feature gate", strings.Join(xslices.Map(gates, code), ", "))))
}

// limits lists all that constrains a value. The values of a named enum are on its own page.
func limits(s *api.Schema) []string {
	items := []string{labelled("Default", code(s.Default))}
	for _, f := range s.AllFacts() {
		items = append(items, labelled(escape(f.Name), code(f.Value)))
	}
	items = append(items, labelled("Example", code(s.Example)))
	enum := s.Enum
	if len(enum) == 0 {
		enum = s.Leaf().Enum
	}
	value := func(v api.EnumValue) string { return code(cmp.Or(v.Value, `""`)) }
	if slices.ContainsFunc(enum, func(v api.EnumValue) bool { return v.Description != "" }) {
		items = append(items, xslices.Map(enum, func(v api.EnumValue) string { return line("Value "+value(v), oneLine(v.Description)) })...)
	} else {
		items = append(items, labelled("One of", strings.Join(xslices.Map(enum, value), ", ")))
	}
	return append(items, xslices.Map(s.AllRules(), func(r api.Rule) string { return line("Rule: "+code(r.Rule), escape(r.Message)) })...)
}

func (p *page) operation(op *api.Operation) {
	p.block("## " + code(op.Method+" "+op.Path))
	p.block(line(escape(op.Summary), xstrings.When(op.Deprecated, "**deprecated**")))
	p.block(portable(op.Description))
	var inputs, outputs []string
	for _, in := range op.Parameters {
		inputs = append(inputs, line(code(in.Name), xstrings.When(in.In != in.Name, "in "+escape(in.In)), p.schema(&in.Schema), xstrings.When(in.Required, "**required**"), oneLine(in.Description)))
		inputs = p.inline(inputs, in.Name, in.Fields)
	}
	for _, out := range op.Responses {
		outputs = append(outputs, line(code(out.Status), p.schema(cmp.Or(out.Schema, &api.Schema{})), oneLine(out.Description)))
		outputs = p.inline(outputs, out.Status+" body", out.Fields)
	}
	p.block(xstrings.When(len(inputs) > 0, "**Parameters**"))
	p.list("", inputs)
	p.block(xstrings.When(len(outputs) > 0, "**Responses**"))
	p.list("", outputs)
}

// inline adds an item for each field of a request or response that has no named type.
func (p *page) inline(items []string, above string, fields []*api.Field) []string {
	for _, f := range fields {
		items = append(items, line(code(above+"."+f.Name), p.schema(&f.Schema), xstrings.When(f.Required, "**required**"), oneLine(f.Description)))
		items = p.inline(items, above+"."+f.Name, f.Fields)
	}
	return items
}
