package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

type thingKey struct {
	typ ThingType
	key string
}

// Thing returns the thing with a key or alias, in any case, or nil.
func (g *Graph) Thing(t ThingType, key string) *Thing {
	return g.thing(thingKey{t, strings.ToLower(key)})
}

func (g *Graph) thing(k thingKey) *Thing {
	if k.typ == PR && !strings.HasPrefix(k.key, "0") {
		return g.prs[wholeNumber(k.key)]
	}
	return g.things[k]
}

// add returns the thing with a key, and makes it if there is none. The first spelling stays.
func (g *Graph) add(typ ThingType, key, prefix string) *Thing {
	k := thingKey{typ, strings.ToLower(key)}
	t := g.things[k]
	if t == nil {
		t = &Thing{Type: typ, Key: k.key, Name: prefix + key}
		g.things[k] = t
		g.Things[typ] = append(g.Things[typ], t)
	}
	return t
}

// addNumbered is add for a PR or a KEP.
func (g *Graph) addNumbered(typ ThingType, number int) *Thing {
	t := g.numbered(typ, number)
	switch {
	case t != nil:
	case typ == KEP:
		t = g.add(typ, strconv.Itoa(number), "KEP-")
	default:
		name := "#" + strconv.Itoa(number)
		t = &Thing{Type: PR, Key: name[1:], Name: name}
		g.prs[number], g.Things[PR] = t, append(g.Things[PR], t)
	}
	t.Number = number
	return t
}

// numbered returns a PR or a KEP, or nil.
func (g *Graph) numbered(typ ThingType, number int) *Thing {
	if typ == PR {
		return g.prs[number]
	}
	return g.things[thingKey{typ, strconv.Itoa(number)}]
}

// alias lets another key lead to a thing, unless that key is taken.
func (g *Graph) alias(t *Thing, key string) {
	k := thingKey{t.Type, strings.ToLower(key)}
	if g.things[k] == nil {
		g.things[k] = t
		t.Aliases = append(t.Aliases, k.key)
	}
}

// relate joins two things, either of which may be nil.
func relate(a, b *Thing) {
	if a != nil && b != nil {
		a.Related = appendNew(a.Related, b)
		b.Related = appendNew(b.Related, a)
	}
}

// appendNew adds an item to a short list that lacks it.
func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// appendLast adds an item to a list that is filled in order, where only the last can be the same.
func appendLast[T comparable](list []T, item T) []T {
	if len(list) > 0 && list[len(list)-1] == item {
		return list
	}
	return append(list, item)
}

// listNotes gives each thing the notes that link to it. A PR has its own notes already.
func (g *Graph) listNotes() {
	for _, n := range g.Notes {
		for _, t := range n.Things {
			if t.Type != PR {
				t.Notes = append(t.Notes, n)
			}
		}
	}
}

func (g *Graph) sortThings() {
	for _, things := range g.Things {
		slices.SortFunc(things, compareThings)
		for _, t := range things {
			slices.SortFunc(t.Related, compareThings)
			slices.Sort(t.Aliases)
		}
	}
}

func compareThings(a, b *Thing) int {
	if a.Number != b.Number && a.Type == b.Type {
		return cmp.Compare(a.Number, b.Number)
	}
	return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Key, b.Key))
}

// Of returns the things of one type that the note links to.
func (n *Note) Of(typ ThingType) []*Thing { return ofType(n.Things, typ) }

// RelatedOf returns the related things of one type.
func (t *Thing) RelatedOf(typ ThingType) []*Thing { return ofType(t.Related, typ) }

func ofType(things []*Thing, typ ThingType) (found []*Thing) {
	for _, t := range things {
		if t.Type == typ {
			found = append(found, t)
		}
	}
	return found
}
