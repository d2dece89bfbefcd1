package graph

import (
	"slices"

	"almanac/internal/site/changelog"
	"almanac/internal/site/version"
)

// eachAPILinks visits the links of every type and field, in the order of the API's history.
func (g *Graph) eachAPILinks(visit func(*APILinks)) {
	for _, t := range g.API.Types {
		if links := g.TypeLinks[t]; links != nil {
			visit(links)
		}
		for _, f := range t.Fields {
			if links := g.FieldLinks[f]; links != nil {
				visit(links)
			}
		}
	}
}

// completeFeatures gives types and fields the rest of their story: the gate and KEP
// of the PR that added them, the SIG behind it, and what later notes say.
func (g *Graph) completeFeatures(fixes *corrections) {
	g.eachAPILinks(func(l *APILinks) {
		if l.Origin != nil {
			own := *l.Origin // several fields share one until here
			own.Reasons = slices.Clip(own.Reasons)
			l.Origin = &own
			l.adopt(Gate, &l.Gates)
			l.adoptGateOfKEP()
		}
	})
	fixes.correctFeature(Gate)
	g.eachAPILinks(func(l *APILinks) {
		if l.addKEPsOfGates(); l.Origin != nil {
			l.adopt(KEP, &l.KEPs)
		}
	})
	fixes.correctFeature(KEP)
	g.eachAPILinks(func(l *APILinks) {
		if l.Origin != nil {
			l.Origin.SIG, l.Origin.Later = l.owner(), l.laterNotes()
		}
	})
}

// originThings returns the things of one type that the origin's PR links to in its line.
func (l *APILinks) originThings(typ ThingType) (things []*Thing) {
	if first := l.Origin.Note; first != nil {
		for _, n := range first.Change.Notes {
			if n.Release.Line == first.Release.Line {
				for _, t := range n.Of(typ) {
					things = appendNew(things, t)
				}
			}
		}
	}
	return things
}

// adopt takes the gate or KEP of the origin's note, if it has one only and the API's text has none.
func (l *APILinks) adopt(typ ThingType, list *[]*Thing) {
	if things := l.originThings(typ); len(*list) == 0 && len(things) == 1 {
		*list = things
		l.Origin.Reasons = append(l.Origin.Reasons, things[0].Name+" is taken from the note")
	}
}

// adoptGateOfKEP takes the only gate of the note's KEP, if that gate was new in the same line.
func (l *APILinks) adoptGateOfKEP() {
	keps := l.originThings(KEP)
	if len(l.Gates) > 0 || len(keps) != 1 || keps[0].KEP == nil || len(keps[0].KEP.Gates) != 1 {
		return
	}
	gates, line := keps[0].RelatedOf(Gate), l.Origin.Note.Release.Version
	plans, facts := keps[0].KEP.Milestones, gates[0].Gate
	isNew := len(plans) > 0 && plans[0].Version.SameLine(line)
	if facts != nil && len(facts.Stages) > 0 {
		isNew = facts.Stages[0].Version.SameLine(line)
	}
	if isNew {
		l.Gates = gates
		l.Origin.Reasons = append(l.Origin.Reasons, gates[0].Name+" is taken from the note's KEP")
	}
}

// owner returns the SIG of the field's KEP or, failing that, the only SIG of its note.
func (l *APILinks) owner() *Thing {
	for _, t := range slices.Concat(l.KEPs, l.Gates) {
		if sig := t.OwningSIG(); sig != nil {
			return sig
		}
	}
	if sigs := l.originThings(SIG); len(sigs) == 1 {
		return sigs[0]
	}
	return nil
}

// laterNotes returns, oldest first and once for each change, the notes of later releases
// that name the field, its gate or its KEP. Passing mentions in bug fixes are left out.
func (l *APILinks) laterNotes() (later []*Note) {
	first := l.Origin.Note
	if first == nil {
		return nil
	}
	seen := map[*Change]bool{first.Change: true}
	add := func(notes []*Note, fixes bool) {
		for _, n := range notes {
			if n.Index > first.Index {
				break
			}
			isLater := !n.Release.Version.SameNumbers(first.Release.Version)
			if isLater && !seen[n.Change] && (fixes || n.Kind != changelog.Bug) {
				seen[n.Change] = true
				if final := n.Change.Final; version.Compare(final.Release.Version, first.Release.Version) > 0 {
					n = final
				}
				later = append(later, n)
			}
		}
	}
	add(l.Notes, true)
	for _, t := range slices.Concat(l.Gates, l.KEPs) {
		add(t.Notes, false)
	}
	slices.SortFunc(later, func(a, b *Note) int { return b.Index - a.Index })
	return later
}
