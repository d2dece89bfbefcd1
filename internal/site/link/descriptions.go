package link

import (
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/xslices"
)

// descriptionRule gives API types and fields the gates and KEPs that they name.
var descriptionRule = rule{list: (*linker).addMarkedGates, finish: (*linker).linkDescriptions}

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

func (l *linker) gatherDescriptions() *guarded {
	d := &guarded{index: map[string]int{}}
	borrows := kubernetes.BorrowsTypes(l.API.Types)
	for _, h := range l.API.Types {
		for _, t := range h.Versions {
			if t.Form != api.GoPackage {
				copied := borrows && kubernetes.IsOwnType(t)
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
		d.addFields(f.Fields, copied || kubernetes.IsCopy(f.Fields))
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
func (l *linker) addMarkedGates() {
	for _, use := range l.described.uses {
		for _, name := range use.markers {
			l.Add(graph.Gate, name)
		}
	}
}

// linkDescriptions gives types and fields the gates and KEPs that they name themselves.
func (l *linker) linkDescriptions() {
	d := l.described
	texts := make([]placedText, len(d.texts))
	for i, text := range d.texts {
		texts[i].text = text
	}
	found := l.findAll(texts)
	for _, use := range d.uses {
		var things []*graph.Thing
		for _, name := range use.markers {
			things = append(things, l.Thing(graph.Gate, name))
		}
		if use.text >= 0 {
			for _, guard := range found[use.text].guards {
				// A gate that an old field's description gains later mostly changes how it works.
				if guard.required || use.first {
					things = append(things, guard.gate)
				}
			}
			for _, m := range found[use.text].mentions {
				if m.Thing.Type == graph.KEP {
					things = append(things, m.Thing)
				} else if m.Thing.Type == graph.Gate && use.field != nil {
					links := l.LinksOfField(use.field)
					links.Mentioned = xslices.AppendNew(links.Mentioned, m.Thing)
				}
			}
		}
		for _, t := range things {
			if use.field != nil {
				l.LinksOfField(use.field).Add(t)
			} else {
				l.LinksOfType(use.owner.History).Add(t)
			}
		}
	}
}
