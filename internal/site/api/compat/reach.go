package compat

import (
	"slices"

	"almanac/internal/site/api"
)

// Reach tells which kinds a change of a type reaches. Its zero value is ready; it is not safe for concurrent use.
type Reach struct {
	holders map[*api.Type][]*api.Type
	known   map[*api.API]bool
}

// Kinds returns the sorted names of the served kinds that hold a type, at any depth. A kind is not among its own.
func (r *Reach) Kinds(t *api.Type) (names []string) {
	if !r.known[t.API] {
		r.learn(t.API)
	}
	seen, queue := map[*api.Type]bool{t: true}, []*api.Type{t}
	for i := 0; i < len(queue); i++ {
		for _, holder := range r.holders[queue[i]] {
			if seen[holder] {
				continue
			}
			if seen[holder], queue = true, append(queue, holder); holder.Served() {
				names = append(names, holder.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (r *Reach) learn(a *api.API) {
	if r.known == nil {
		r.known, r.holders = map[*api.API]bool{}, map[*api.Type][]*api.Type{}
	}
	if r.known[a] = true; !slices.ContainsFunc(a.Types, (*api.Type).Served) {
		return
	}
	for _, t := range a.Types {
		for key := range t.Refs() {
			held := a.Type(key)
			r.holders[held] = append(r.holders[held], t)
		}
	}
}
