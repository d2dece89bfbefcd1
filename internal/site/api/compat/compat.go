// Package compat says how each version of an API differs from the one before, and
// whom that breaks.
//
// It compares what schemas accept, not how they are written. Each difference
// narrows the valid values, widens them, or does both. Narrowing breaks those who
// send the value, and widening those who receive it.
//
// Each operation and each pair of named types is walked once. A walk stops where
// both versions name the same type, and notes an edge to that pair. The ways that
// data flows then spread along the edges, from the operations and the kinds, and
// give each finding its verdict.
package compat

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/par"
	"almanac/internal/site/xslices"
)

// Judge completes the changes of a history that NewHistory has joined.
func Judge(h *api.History) {
	par.Each(max(len(h.Versions)-1, 0), func(i int) { newJudge(h.Versions[i]).run() })
	dropPassingEnums(h)
	for _, a := range slices.Backward(h.Versions) {
		record(h, a)
	}
}

// judge compares one version with the one before.
type judge struct {
	old, new *api.API
	hasKinds bool
	isREST   bool // there are operations to tell the flows by

	pairs    map[[2]*api.Type]*pair
	order    []*pair
	absorbed map[*api.Type]bool // compared in the place of an inline schema or of another type
	steps    int                // what is left of the bound on work
}

// pair is a named type in the old version, and the same or what took its place in the new.
type pair struct {
	old, new *api.Type
	found    []finding
	edges    []edge
	flow     api.Flow
}

// edge leads to a pair that a value holds.
type edge struct {
	to   *pair
	lens lens
}

func newJudge(a *api.API) *judge {
	j := &judge{old: a.Previous, new: a, isREST: len(a.Previous.Operations) > 0,
		pairs: make(map[[2]*api.Type]*pair, len(a.Types)), absorbed: map[*api.Type]bool{}, steps: baseSteps + stepsPerPart*(len(a.Types)+len(a.Operations))}
	for _, t := range j.old.Types {
		j.hasKinds, j.isREST = j.hasKinds || t.Kind != nil, j.isREST || len(t.Operations) > 0
	}
	return j
}

func (j *judge) pair(old, t *api.Type) *pair {
	p := j.pairs[[2]*api.Type{old, t}]
	if p == nil {
		p = &pair{old: old, new: t}
		j.pairs[[2]*api.Type{old, t}], j.order = p, append(j.order, p)
	}
	return p
}

func (j *judge) run() {
	for _, t := range j.new.Types {
		if old := t.History.In(j.old); old != nil {
			j.pair(old, t)
		}
	}
	roots := j.compareOperations()
	done := j.walkPairs(0)
	j.findRenames()
	j.walkPairs(done)
	j.spreadFlows(roots)

	changes := j.typesThatMoved()
	for _, p := range j.order {
		changes = append(changes, j.changesOf(p)...)
	}
	slices.SortStableFunc(changes, func(a, b api.Change) int {
		if c := cmp.Compare(gravity(&a), gravity(&b)); c != 0 || a.Type.History == b.Type.History {
			return c
		}
		return cmp.Compare(a.Type.History.Key, b.Type.History.Key)
	})
	j.new.Changes, j.new.OtherChanges = changes, j.compareDocuments()
}

// gravity puts what breaks first, and then what may.
func gravity(c *api.Change) int {
	switch {
	case !c.Breaking:
		return 2
	case c.Unsure:
		return 1
	}
	return 0
}

// walkPairs compares the pairs from an index on, and those that they lead to.
func (j *judge) walkPairs(i int) int {
	for ; i < len(j.order); i++ {
		p, w := j.order[i], j.walker()
		w.compareTypes(p)
		p.found, p.edges = w.found, append(p.edges, w.edges...)
	}
	return i
}

// spreadFlows gives each pair the ways that its values go. A kind is what users
// send, whatever operations return it. With no operations to tell by, so is any
// type that no kind holds, and a protobuf message that no method holds goes both ways.
func (j *judge) spreadFlows(roots []edge) {
	var reach func(p *pair, flow api.Flow)
	reach = func(p *pair, flow api.Flow) {
		if p.new.Kind != nil && flow != 0 {
			flow = api.Sent
		}
		if p.flow|flow != p.flow {
			p.flow |= flow
			for _, e := range p.edges {
				reach(e.to, e.lens.apply(p.flow))
			}
		}
	}
	for _, e := range roots {
		reach(e.to, e.lens.apply(api.Sent))
	}
	for _, p := range j.order {
		if p.new.Kind != nil || p.new.Form == api.Service || p.new.Form == api.GoPackage {
			reach(p, both)
		}
	}
	for _, p := range slices.DeleteFunc(slices.Clone(j.order), func(p *pair) bool { return p.flow != 0 }) {
		if isProto(p.new) {
			reach(p, both)
		} else if !j.isREST || p.new.Format != api.OpenAPI {
			reach(p, api.Sent)
		}
	}
}

func isProto(t *api.Type) bool { return t.Format == api.Protobuf }

func (j *judge) changesOf(p *pair) (changes []api.Change) {
	for _, f := range xslices.Distinct(p.found) {
		c := j.verdict(f, p.flow, p.new)
		c.Type, c.Field = p.new, locate(p, f)
		if c.Field != nil {
			c.Type = c.Field.Owner
		}
		changes = append(changes, c)
	}
	return changes
}

// locate returns the field that a finding is about or, if that lies in another type, the one that leads there.
func locate(p *pair, f finding) *api.Field {
	if f.path == "" {
		return nil
	}
	if f.what == api.Removed && p.old.Field(f.path) != nil {
		return p.old.Field(f.path)
	}
	for end := len(f.path); end > 0; end-- {
		if end == len(f.path) || f.path[end] == '.' {
			if field := p.new.Field(f.path[:end]); field != nil {
				return field
			}
		}
	}
	return nil
}

// compareDocuments lists what differs in the API as a whole.
func (j *judge) compareDocuments() (changes []api.Change) {
	w := j.walker()
	w.mixed = !slices.Equal(j.old.Formats, j.new.Formats)
	w.descriptions(j.old.Description, j.new.Description)
	w.others(lessSyntaxOfMoved(j.old, j.new), lessSyntaxOfMoved(j.new, j.old))
	for _, f := range w.found {
		changes = append(changes, j.verdict(f, 0, nil))
	}
	return changes
}

// lessSyntaxOfMoved returns an API's other facts, but for the syntax of a package that the other version lacks.
func lessSyntaxOfMoved(a, other *api.API) []api.Fact {
	has := map[string]bool{}
	for _, f := range other.Other {
		has[f.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(a.Other), func(f api.Fact) bool { return strings.HasPrefix(f.Name, api.Syntax) && !has[f.Name] })
}
