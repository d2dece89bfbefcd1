package reference

import (
	"cmp"
	"slices"

	"almanac/internal/site/api"
)

// step is a path of fields, from its end back to a kind.
type step struct {
	field  *api.Field
	before *step
}

// use is one user of a type: a kind or another type with its paths to it, or an operation.
type use struct {
	from  *api.Type
	paths []*step // a path is nil if from is a name for the type, or for a list of it
	op    *api.Operation
}

// users is what uses one type.
type users struct {
	uses    []use
	partial bool // a limit may have kept some kinds out
}

// The limits keep the lists in line with the size of an API whose kinds all reach each other.
const (
	maxKinds = 24 // that reach a type through others
	maxPaths = 3  // from one kind to one type
	maxSteps = 16 // in a path
)

// tracedVersions is how many versions, from the latest back, show the paths from kinds.
const tracedVersions = 4

// findUses returns the kinds that reach each type, by their shortest paths. A type that no
// kind reaches, or any without trace, gets the types and operations that name it.
func findUses(a *api.API, trace bool) map[*api.Type]*users {
	edges, all := make(map[*api.Type][]edge, len(a.Types)), make(map[*api.Type]*users, len(a.Types))
	for _, t := range a.Types {
		edges[t], all[t] = edgesOf(t), &users{}
	}
	var cut []*api.Type
	if trace {
		cut = reach(a, edges, all)
	}
	for ; len(cut) > 0; cut = cut[1:] {
		if u := all[cut[0]]; !u.partial {
			u.partial = true
			for _, e := range edges[cut[0]] {
				cut = append(cut, e.to)
			}
		}
	}
	reached := make(map[*api.Type]bool, len(all))
	for t, u := range all {
		reached[t] = len(u.uses) > 0
		slices.SortFunc(u.uses, func(x, y use) int {
			return cmp.Or(cmp.Compare(x.from.Package, y.from.Package), cmp.Compare(x.from.Name, y.from.Name))
		})
	}
	for _, t := range a.Types {
		for _, e := range edges[t] {
			if u := all[e.to]; !reached[e.to] && e.to != t {
				if len(u.uses) == 0 || u.uses[len(u.uses)-1].from != t {
					u.uses = append(u.uses, use{from: t})
				}
				last := &u.uses[len(u.uses)-1]
				last.paths = append(last.paths, e.after(nil))
			}
		}
	}
	for _, op := range a.Operations {
		for _, key := range operationRefs(op) {
			if t := a.Type(key); t != nil {
				all[t].uses = append(all[t].uses, use{op: op})
			}
		}
	}
	return all
}

// reach goes breadth first from all kinds at once, so each type gets the nearest. Any kind
// that names a type is among its users. It returns the types at which a limit stopped a kind.
func reach(a *api.API, edges map[*api.Type][]edge, all map[*api.Type]*users) (cut []*api.Type) {
	type visit struct {
		kind, at *api.Type
		path     *step
		steps    int
	}
	var queue []visit
	for _, t := range a.Types {
		if t.Kind != nil {
			queue = append(queue, visit{kind: t, at: t})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		for _, e := range edges[v.at] {
			u := all[e.to]
			i := len(u.uses) - 1 // a kind's own fields come one after the other
			if i < 0 || u.uses[i].from != v.kind {
				i = slices.IndexFunc(u.uses[:min(len(u.uses), maxKinds)], func(known use) bool { return known.from == v.kind })
			}
			switch {
			case e.to == v.kind:
			case i >= 0:
				if len(u.uses[i].paths) < maxPaths {
					u.uses[i].paths = append(u.uses[i].paths, e.after(v.path))
				}
			case v.steps == maxSteps || v.steps > 0 && len(u.uses) >= maxKinds:
				cut = append(cut, e.to)
			default:
				path := e.after(v.path)
				u.uses = append(u.uses, use{from: v.kind, paths: []*step{path}})
				if len(u.uses) <= maxKinds {
					queue = append(queue, visit{v.kind, e.to, path, v.steps + 1})
				} else if len(u.uses) == maxKinds+1 {
					for _, below := range edges[e.to] {
						cut = append(cut, below.to)
					}
				}
			}
		}
	}
	return cut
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
