package reference

import (
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Uses is the data of api-uses.html.
type Uses struct {
	First template.HTML // of api-use.html
	Rest  template.HTML // folded
	More  string        // "82 more"
}

// Use is the data of api-use.html: a kind, another type or an operation that has this type in it.
type Use struct {
	User    page.Link     // the kind, type or operation
	Package string        // its package
	Paths   template.HTML // links to the fields that lead from it to the type
}

// step is a path of fields, from its end back to a kind.
type step struct {
	field  *api.Field
	before *step
}

// use is one way to a type: from a type along a path, or from an operation.
type use struct {
	from *api.Type
	path *step // nil if from is a name for the type, or for a list of it
	op   *api.Operation
}

// findUses returns the kinds that reach each type, by their shortest paths. A type
// that no kind reaches gets the types and operations that name it.
func findUses(a *api.API) map[*api.Type][]use {
	edges := make(map[*api.Type][]edge, len(a.Types))
	for _, t := range a.Types {
		edges[t] = edgesOf(t)
	}
	uses := map[*api.Type][]use{}
	paths := map[*api.Type]int{}
	for _, kind := range a.Types {
		if kind.Kind != nil {
			clear(paths)
			reach(kind, edges, uses, paths)
		}
	}
	direct := map[*api.Type][]use{}
	for _, t := range a.Types {
		for _, e := range edges[t] {
			if len(uses[e.to]) == 0 && e.to != t {
				direct[e.to] = append(direct[e.to], use{from: t, path: e.after(nil)})
			}
		}
	}
	for t, found := range direct {
		uses[t] = found
	}
	for _, op := range a.Operations {
		for _, key := range operationRefs(op) {
			if t := a.Type(key); t != nil {
				uses[t] = append(uses[t], use{op: op})
			}
		}
	}
	return uses
}

type edge struct {
	field *api.Field // nil for the type's own schema
	to    *api.Type
}

func (e edge) after(path *step) *step {
	if e.field == nil {
		return path
	}
	return &step{e.field, path}
}

func edgesOf(t *api.Type) (edges []edge) {
	add := func(f *api.Field, s *api.Schema) {
		for key := range s.Refs() {
			if to := t.API.Type(key); to != nil {
				edges = append(edges, edge{f, to})
			}
		}
	}
	if t.Schema != nil {
		add(nil, t.Schema)
	}
	for f := range t.AllFields() {
		if add(f, &f.Schema); f.Detail != nil && f.Detail.Request != nil && f.Detail.Request.Ref != f.Schema.Ref {
			add(f, f.Detail.Request)
		}
	}
	return edges
}

// reach goes breadth first, and through each type once, since schemas recurse.
// It counts the paths to each type in paths, which starts empty.
func reach(kind *api.Type, edges map[*api.Type][]edge, uses map[*api.Type][]use, paths map[*api.Type]int) {
	const maxPaths = 3 // from one kind to one type
	type visit struct {
		t    *api.Type
		path *step
	}
	paths[kind] = maxPaths
	for queue := []visit{{t: kind}}; len(queue) > 0; queue = queue[1:] {
		for _, e := range edges[queue[0].t] {
			if paths[e.to]++; paths[e.to] > maxPaths {
				continue
			}
			path := e.after(queue[0].path)
			uses[e.to] = append(uses[e.to], use{from: kind, path: path})
			if paths[e.to] == 1 {
				queue = append(queue, visit{e.to, path})
			}
		}
	}
}

func operationRefs(op *api.Operation) (keys []string) {
	var add func(s *api.Schema, fields []*api.Field)
	add = func(s *api.Schema, fields []*api.Field) {
		if s != nil {
			keys = slices.AppendSeq(keys, s.Refs())
		}
		for _, f := range fields {
			add(&f.Schema, f.Fields)
		}
	}
	for _, p := range op.Parameters {
		add(&p.Schema, p.Fields)
	}
	for _, r := range op.Responses {
		add(r.Schema, r.Fields)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (s *step) String() string { return string(s.appendTo(make([]byte, 0, 128))) }

func (s *step) appendTo(path []byte) []byte {
	if s.before != nil {
		path = append(s.before.appendTo(path), '.')
	}
	return append(path, s.field.Path...)
}

func (p *typePages) usesSection(t *api.Type) Section {
	rows := slices.Collect(runs(p.uses[t.API]()[t], func(x, y use) bool { return x.op == nil && x.from == y.from }))
	if len(rows) == 0 {
		return Section{}
	}
	row := func(uses []use) Use { return p.useRow(uses, t.API) }
	const shown = 10
	section := Section{ID: "api--uses", Title: "Used by", Count: page.Number(len(rows))}
	var data Uses
	if len(rows) > shown+2 {
		data.Rest, data.More = page.Each(p.Renderer, "api-use.html", rows[shown:], row), page.Number(len(rows)-shown)+" more"
		rows = rows[:shown]
	}
	data.First = page.Each(p.Renderer, "api-use.html", rows, row)
	section.Body = p.HTML("api-uses.html", &data)
	return section
}

// useRow shows one operation, or one type with its paths. A path leads to the
// field at its end, on the page of the type that has that field.
func (p *typePages) useRow(uses []use, a *api.API) Use {
	first := uses[0]
	if op := first.op; op != nil {
		return Use{User: page.Link{Text: op.Method + " " + op.Path, URL: p.Href(route.Operation(a, op))}}
	}
	if noPath := func(u use) bool { return u.path == nil }; slices.ContainsFunc(uses, noPath) {
		uses = slices.DeleteFunc(slices.Clone(uses), noPath)
	}
	paths := page.Each(p.Renderer, "link.html", uses, func(u use) page.Link { return page.Link{Text: u.path.String(), URL: p.fieldURL(u.path.field)} })
	return Use{User: p.typeLink(first.from), Package: strings.TrimPrefix(first.from.Package, "schemas"), Paths: paths}
}
