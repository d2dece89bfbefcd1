package link

import (
	"slices"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
)

// featureRule gives each type and field its whole story, once origins are known.
var featureRule = rule{finish: func(l *linker) {
	l.completeFeatures()
	l.listFields()
}}

// eachAPILinks visits the links of every type and field, in the order of the API's history.
func (l *linker) eachAPILinks(visit func(*graph.APILinks)) {
	for _, t := range l.API.Types {
		if links := l.TypeLinks[t]; links != nil {
			visit(links)
		}
		for _, f := range t.Fields {
			if links := l.FieldLinks[f]; links != nil {
				visit(links)
			}
		}
	}
}

// completeFeatures gives types and fields the rest of their story: the gate and KEP
// of the PR that added them, the SIG behind it, and what later notes say.
func (l *linker) completeFeatures() {
	fixes := l.fixes
	l.eachAPILinks(func(links *graph.APILinks) {
		if links.Origin != nil {
			own := *links.Origin // several fields share one until here
			own.Reasons = slices.Clip(own.Reasons)
			links.Origin = &own
			adopt(links, graph.Gate, &links.Gates)
			adoptGateOfKEP(links)
		}
	})
	fixes.correctFeature(graph.Gate)
	l.eachAPILinks(func(links *graph.APILinks) {
		if links.AddKEPsOfGates(); links.Origin != nil {
			adopt(links, graph.KEP, &links.KEPs)
		}
	})
	fixes.correctFeature(graph.KEP)
	l.eachAPILinks(func(links *graph.APILinks) {
		links.Mentioned = slices.DeleteFunc(links.Mentioned, func(t *graph.Thing) bool { return slices.Contains(links.Gates, t) })
		if links.Origin != nil {
			links.Origin.SIG, links.Origin.Later = owner(links), laterNotes(links)
		}
	})
}

// originThings returns the things of one type that the origin's PR links to in its line.
func originThings(links *graph.APILinks, typ graph.ThingType) (things []*graph.Thing) {
	if first := links.Origin.Note; first != nil {
		for _, n := range first.Change.Notes {
			if n.Release.Line == first.Release.Line {
				for _, t := range n.Of(typ) {
					things = xslices.AppendNew(things, t)
				}
			}
		}
	}
	return things
}

// adopt takes the gate or KEP of the origin's note, if it has one only and the API's text has none.
func adopt(links *graph.APILinks, typ graph.ThingType, list *[]*graph.Thing) {
	if things := originThings(links, typ); len(*list) == 0 && len(things) == 1 {
		*list = things
		links.Origin.Reasons = append(links.Origin.Reasons, things[0].Name+" is taken from the note")
	}
}

// adoptGateOfKEP takes the only gate of the note's KEP, if that gate was new in the same line.
func adoptGateOfKEP(links *graph.APILinks) {
	keps := originThings(links, graph.KEP)
	if len(links.Gates) > 0 || len(keps) != 1 || keps[0].KEP == nil || len(keps[0].KEP.Gates) != 1 {
		return
	}
	gates, line := keps[0].RelatedOf(graph.Gate), links.Origin.Note.Release.Version
	plans, facts := keps[0].KEP.Milestones, gates[0].Gate
	isNew := len(plans) > 0 && plans[0].Version.SameLine(line)
	if facts != nil && len(facts.Stages) > 0 {
		isNew = facts.Stages[0].Version.SameLine(line)
	}
	if isNew {
		links.Gates = gates
		links.Origin.Reasons = append(links.Origin.Reasons, gates[0].Name+" is taken from the note's KEP")
	}
}

// owner returns the SIG of the field's KEP or, failing that, the only SIG of its note.
func owner(links *graph.APILinks) *graph.Thing {
	for _, t := range slices.Concat(links.KEPs, links.Gates) {
		if sig := t.OwningSIG(); sig != nil {
			return sig
		}
	}
	if sigs := originThings(links, graph.SIG); len(sigs) == 1 {
		return sigs[0]
	}
	return nil
}

// laterNotes returns, oldest first and once for each change, the notes of later releases
// that name the field, its gate or its KEP. Passing mentions in bug fixes are left out.
func laterNotes(links *graph.APILinks) (later []*graph.Note) {
	first := links.Origin.Note
	if first == nil {
		return nil
	}
	seen := map[*graph.Change]bool{first.Change: true}
	add := func(notes []*graph.Note, fixes bool) {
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
	add(links.Notes, true)
	for _, t := range slices.Concat(links.Gates, links.KEPs) {
		add(t.Notes, false)
	}
	slices.SortFunc(later, func(a, b *graph.Note) int { return b.Index - a.Index })
	return later
}

// listFields gives each gate, KEP and PR its fields, in the order of the API's history.
func (l *linker) listFields() {
	for _, t := range l.API.Types {
		for _, f := range t.Fields {
			links := l.FieldLinks[f]
			if links == nil {
				continue
			}
			things := slices.Concat(links.Gates, links.KEPs)
			if links.Origin != nil && links.Origin.Note != nil {
				things = append(things, l.Numbered(graph.PR, links.Origin.PR))
			}
			for _, thing := range things {
				thing.Fields = append(thing.Fields, f)
			}
		}
	}
}
