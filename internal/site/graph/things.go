package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/xslices"
)

// MaxLinks bounds what one text, or one trailer, links to. The page of each thing
// repeats the note, so without a bound a site grows with the square of a note's size.
const MaxLinks = 200

type thingKey struct {
	typ ThingType
	key string
}

// Thing returns the thing with a key or alias, in any case, or nil.
func (g *Graph) Thing(t ThingType, key string) *Thing {
	if t == PR && strings.Trim(key, "0123456789") == "" && !strings.HasPrefix(key, "0") {
		number, _ := strconv.Atoi(key)
		return g.prs[number]
	}
	return g.things[thingKey{t, strings.ToLower(key)}]
}

// Add returns the thing with a key, and makes it if there is none. The first spelling stays.
func (g *Graph) Add(typ ThingType, key string) *Thing {
	k := thingKey{typ, strings.ToLower(key)}
	t := g.things[k]
	if t == nil {
		t = &Thing{Type: typ, Key: k.key, Name: typ.Kind().Prefix + key}
		g.things[k] = t
		g.Things[typ] = append(g.Things[typ], t)
	}
	return t
}

// AddNumbered is Add for a PR or a KEP.
func (g *Graph) AddNumbered(typ ThingType, number int) *Thing {
	t := g.Numbered(typ, number)
	switch {
	case t != nil:
	case typ == KEP:
		t = g.Add(typ, strconv.Itoa(number))
	default:
		name := "#" + strconv.Itoa(number)
		t = &Thing{Type: PR, Key: name[1:], Name: name}
		g.prs[number], g.Things[PR] = t, append(g.Things[PR], t)
	}
	t.Number = number
	return t
}

// Numbered returns a PR or a KEP, or nil.
func (g *Graph) Numbered(typ ThingType, number int) *Thing {
	if typ == PR {
		return g.prs[number]
	}
	return g.things[thingKey{typ, strconv.Itoa(number)}]
}

// Alias lets another key lead to a thing, unless that key is taken.
func (g *Graph) Alias(t *Thing, key string) {
	k := thingKey{t.Type, strings.ToLower(key)}
	if g.things[k] == nil {
		g.things[k] = t
		t.Aliases = append(t.Aliases, k.key)
	}
}

// Relate joins two things, either of which may be nil.
func Relate(a, b *Thing) {
	if a != nil && b != nil {
		a.Related = xslices.AppendNew(a.Related, b)
		b.Related = xslices.AppendNew(b.Related, a)
	}
}

// SortThings puts the things in their final order, once all are added.
func (g *Graph) SortThings() {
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

// Link records that the note links to a thing, which may be nil.
func (n *Note) Link(t *Thing) {
	if t != nil {
		n.Things = xslices.AppendNew(n.Things, t)
	}
}
