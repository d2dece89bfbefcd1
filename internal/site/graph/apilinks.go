package graph

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
)

func (g *Graph) fieldLinks(h *api.FieldHistory) *APILinks { return linksOf(g.FieldLinks, h) }
func (g *Graph) typeLinks(h *api.TypeHistory) *APILinks   { return linksOf(g.TypeLinks, h) }

func linksOf[K comparable](all map[K]*APILinks, key K) *APILinks {
	if all[key] == nil {
		all[key] = &APILinks{}
	}
	return all[key]
}

// guarded is the types and fields whose descriptions or markers may name a gate or a
// KEP, in any version: a description loses its gate when the feature goes GA.
type guarded struct {
	texts []string // each once
	own   []bool   // for each text, whether it is anywhere but in a copy of a type of Kubernetes
	index map[string]int
	uses  []guardUse

	embeds bool // the API has copies of types of Kubernetes
}

type guardUse struct {
	owner   *api.Type
	field   *api.FieldHistory // nil for the type itself
	text    int               // or -1
	markers []string
	copied  bool // in a copy of a type of Kubernetes
	first   bool // in the oldest version that has it
}

func (g *Graph) gatherDescriptions() *guarded {
	d := &guarded{index: map[string]int{}}
	borrows := borrowsTypes(g.API.Types)
	for _, h := range g.API.Types {
		for _, t := range h.Versions {
			if t.Form != api.GoPackage {
				copied := borrows && isKubernetesType(t)
				d.add(guardUse{owner: t, copied: copied, first: t == h.Versions[len(h.Versions)-1]}, t.Description)
				d.addFields(t.Fields, copied)
			}
		}
	}
	return d
}

func (d *guarded) addFields(fields []*api.Field, copied bool) {
	for _, f := range fields {
		d.add(guardUse{owner: f.Owner, field: f.History, markers: f.Gates, copied: copied, first: f == f.History.Versions[len(f.History.Versions)-1]}, f.Description)
		d.addFields(f.Fields, copied || isKubernetesShape(f.Fields))
	}
}

func (d *guarded) add(use guardUse, text string) {
	d.embeds = d.embeds || use.copied
	i, seen := d.index[text]
	if !seen {
		i = -1
		if containsFold(text, "feature") || containsFold(text, "gate") || containsFold(text, "kep") || strings.Contains(text, "KEP") || strings.Contains(text, "enabl") {
			i = len(d.texts)
			d.texts, d.own = append(d.texts, text), append(d.own, false)
		}
		d.index[text] = i
	}
	if i >= 0 && !use.copied {
		d.own[i] = true
	}
	if use.text = i; i >= 0 || len(use.markers) > 0 {
		d.uses = append(d.uses, use)
	}
}

// ownTexts returns the descriptions that may tell of the project's own gates and KEPs.
func (d *guarded) ownTexts() (texts []string) {
	for i, text := range d.texts {
		if d.own[i] {
			texts = append(texts, text)
		}
	}
	return texts
}

// addMarkedGates makes a thing of each gate that a source marker names.
func (g *Graph) addMarkedGates(d *guarded) {
	for _, use := range d.uses {
		for _, name := range use.markers {
			g.add(Gate, name, "")
		}
	}
}

// linkDescriptions gives types and fields the gates and KEPs that they name themselves.
func (g *Graph) linkDescriptions(d *guarded) {
	texts := make([]placedText, len(d.texts))
	for i, text := range d.texts {
		texts[i].text = text
	}
	found := g.findAll(texts)
	for _, use := range d.uses {
		var things []*Thing
		for _, name := range use.markers {
			things = append(things, g.Thing(Gate, name))
		}
		if use.text >= 0 {
			for _, guard := range found[use.text].guards {
				// A gate that an old field's description gains later mostly changes how it works.
				if guard.required || use.first {
					things = append(things, guard.gate)
				}
			}
			for _, m := range found[use.text].mentions {
				if m.Thing.Type == KEP {
					things = append(things, m.Thing)
				}
			}
		}
		for _, t := range things {
			if use.field != nil {
				g.fieldLinks(use.field).add(t)
			} else {
				g.typeLinks(use.owner.History).add(t)
			}
		}
	}
}

// add records a gate or a KEP.
func (l *APILinks) add(t *Thing) {
	if t.Type == Gate {
		l.Gates = appendNew(l.Gates, t)
	} else {
		l.KEPs = appendNew(l.KEPs, t)
	}
}

// addAll records the gates and KEPs of other links, which may be nil.
func (l *APILinks) addAll(other *APILinks) {
	if other != nil {
		for _, t := range slices.Concat(other.Gates, other.KEPs) {
			l.add(t)
		}
	}
}

// remove takes a gate or a KEP away, and reports whether it was there.
func (l *APILinks) remove(t *Thing) bool {
	had := slices.Contains(l.Gates, t) || slices.Contains(l.KEPs, t)
	is := func(other *Thing) bool { return other == t }
	l.Gates, l.KEPs = slices.DeleteFunc(l.Gates, is), slices.DeleteFunc(l.KEPs, is)
	return had
}

func (l *APILinks) sharesGate(other *APILinks) bool {
	return slices.ContainsFunc(l.Gates, func(t *Thing) bool { return slices.Contains(other.Gates, t) })
}

// addKEPsOfGates adds the KEP that each gate belongs to.
func (l *APILinks) addKEPsOfGates() {
	for _, gate := range l.Gates {
		if kep := gate.homeKEP(); kep != nil {
			l.add(kep)
		}
	}
}

// homeKEP returns the KEP that a gate was made for, or nil if that is unclear.
// KEPs also list the gates that they build on, mostly after their own.
func (t *Thing) homeKEP() *Thing {
	keps := t.RelatedOf(KEP)
	for _, doubtful := range []func(*Thing) bool{
		func(kep *Thing) bool {
			return slices.Contains([]string{"replaced", "withdrawn", "rejected"}, kep.KEP.Status)
		},
		func(kep *Thing) bool { return !strings.EqualFold(kep.KEP.Gates[0], t.Name) },
		func(kep *Thing) bool { return len(kep.KEP.Gates) > 1 },
	} {
		if rest := slices.DeleteFunc(slices.Clone(keps), doubtful); len(rest) > 0 {
			keps = rest
		}
	}
	if len(keps) != 1 {
		return nil
	}
	return keps[0]
}

// listFields gives each gate, KEP and PR its fields, in the order of the API's history.
func (g *Graph) listFields() {
	for _, t := range g.API.Types {
		for _, f := range t.Fields {
			links := g.FieldLinks[f]
			if links == nil {
				continue
			}
			things := slices.Concat(links.Gates, links.KEPs)
			if links.Origin != nil && links.Origin.Note != nil {
				things = append(things, g.numbered(PR, links.Origin.PR))
			}
			for _, thing := range things {
				thing.Fields = append(thing.Fields, f)
			}
		}
	}
}
