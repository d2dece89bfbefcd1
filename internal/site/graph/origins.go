package graph

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/graph/linksfile"
	"almanac/internal/site/graph/origin"
	"almanac/internal/site/par"
)

// A verdict is the origin of an arrival, which is nil if the evidence is too weak.
type verdict struct {
	*arrival
	origin *Origin
}

// findOrigins links each new field to the PR that added it.
func (g *Graph) findOrigins(stated map[*api.FieldHistory]int) {
	// Oldest first, so that a field which left and came back has the PR of its return.
	for _, verdicts := range slices.Backward(par.Map(g.API.Versions, g.judge)) {
		g.recordOrigins(verdicts)
	}
	for field, number := range stated {
		if number != linksfile.None {
			g.fieldLinks(field).Origin = g.statedOrigin(field, number)
		} else if links := g.FieldLinks[field]; links != nil {
			links.Origin = nil
		}
	}
}

func (g *Graph) statedOrigin(field *api.FieldHistory, number int) *Origin {
	o := &Origin{PR: number, Evidence: Stated, Reasons: []string{"a maintainer states it in the links file"}}
	if pr := g.numbered(PR, number); pr != nil {
		o.Note = pr.Notes[0]
		for _, n := range pr.Notes {
			if n.Release.API != nil && n.Release.API == field.Newest.Since() {
				o.Note = n
			}
		}
	}
	return o
}

func (g *Graph) judge(a *api.API) []verdict {
	if a.Previous == nil {
		return nil
	}
	notes := g.notesFor(a)
	if len(notes) == 0 {
		return nil
	}
	arrivals := g.arrivalsIn(a)
	verdicts := make([]verdict, len(arrivals))
	if a.Gap {
		for i, arrival := range arrivals {
			verdicts[i] = verdict{arrival, g.announcedInGap(arrival, notes)}
		}
		return verdicts
	}
	fields := make([]origin.Field, len(arrivals))
	indexes := map[APIRef]int{}
	for i, arrival := range arrivals {
		fields[i] = g.describeArrival(arrival)
		for _, f := range arrival.fields {
			indexes[APIRef{f.Owner, f}] = i
		}
		for _, t := range arrival.kinds {
			indexes[APIRef{Type: t}] = i
		}
	}
	prs, leads := candidatePRs(notes, indexes)
	for i, answer := range origin.Find(fields, prs) {
		if verdicts[i].arrival = arrivals[i]; answer.PR >= 0 {
			n := leads[answer.PR]
			verdicts[i].origin = &Origin{PR: n.PRs[0], Note: n, Evidence: Inferred, Reasons: append([]string{"it came " + a.When() + ", as the PR did"}, answer.Reasons...)}
			if answer.Named {
				verdicts[i].origin.Evidence = Named
			}
		}
	}
	return verdicts
}

// maxBrought bounds how much of a large new kind is compared with each note.
const maxBrought = 40

func (g *Graph) describeArrival(a *arrival) origin.Field {
	f := origin.Field{Name: a.name, Owner: a.owner}
	feature := g.featureOf(a)
	feature.addKEPsOfGates()
	if len(a.fields) > 0 {
		f.Description = a.fields[0].Description
		f.Reshaped = !slices.ContainsFunc(a.fields, func(f *api.Field) bool { return f.Owner.Since() != f.Owner.API })
	} else {
		f.Description = a.kinds[0].Description
	}
	for _, t := range a.newTypes[:min(len(a.newTypes), maxBrought)] {
		f.Brings = appendNew(f.Brings, t.Name)
	}
	for _, below := range a.below[:min(len(a.below), maxBrought)] {
		f.Brings = appendNew(f.Brings, below.Name)
		sentence, _, _ := strings.Cut(below.Description, ". ")
		f.Details += sentence + " "
	}
	for _, gate := range feature.Gates {
		f.Gates = append(f.Gates, gate.Name)
	}
	for _, kep := range feature.KEPs {
		if f.KEPs = append(f.KEPs, kep.Number); kep.KEP != nil {
			f.Topics, f.SIGs = append(f.Topics, kep.KEP.Title), append(f.SIGs, kep.KEP.OwningSIG)
		}
	}
	return f
}

// featureOf returns the gates and KEPs that the API's own text gives for an arrival.
func (g *Graph) featureOf(a *arrival) *APILinks {
	feature := &APILinks{}
	for _, f := range a.fields {
		feature.addAll(g.FieldLinks[f.History])
	}
	for _, t := range slices.Concat(a.kinds, a.newTypes[:min(len(a.newTypes), len(a.fields), 1)]) {
		feature.addAll(g.TypeLinks[t.History])
	}
	return feature
}

// candidatePRs joins the notes of each PR. It returns with them the newest note of each.
func candidatePRs(notes []*Note, arrivals map[APIRef]int) (prs []origin.PR, leads []*Note) {
	indexes := map[int]int{}
	for _, n := range notes {
		if n.Trailer == 0 || n.NoText || n.KnownIssue || !n.mayAddAPI() {
			continue
		}
		i, ok := indexes[n.PRs[0]]
		if !ok {
			i, indexes[n.PRs[0]] = len(prs), len(prs)
			prs, leads = append(prs, origin.PR{Number: n.PRs[0]}), append(leads, n)
		}
		pr := &prs[i]
		if !strings.Contains(pr.Text, n.Text) {
			pr.Text += n.Text + "\n"
		}
		pr.APIKind = pr.APIKind || n.isKind(changelog.APIChange)
		pr.Feature = pr.Feature || n.isKind(changelog.Feature)
		for _, ref := range n.API {
			if arrival, ok := arrivals[ref]; ok {
				pr.Names = appendNew(pr.Names, arrival)
			} else if ref.Field != nil {
				pr.Linked = append(pr.Linked, ref.Field.Name)
			}
		}
		addFeatures(pr, n)
	}
	return prs, leads
}

// mayAddAPI is false for a note that is filed only as a fix or as documentation.
func (n *Note) mayAddAPI() bool {
	return n.Kind != changelog.Bug && n.Kind != changelog.Documentation || n.isKind(changelog.APIChange) || n.isKind(changelog.Feature)
}

func (n *Note) isKind(kind changelog.Kind) bool {
	return n.Kind == kind || slices.Contains(n.AlsoKind, kind)
}

func addFeatures(pr *origin.PR, n *Note) {
	for _, t := range n.Things {
		kep := t
		switch t.Type {
		case SIG:
			pr.SIGs = appendNew(pr.SIGs, t.Key)
		case Gate:
			pr.Gates, kep = appendNew(pr.Gates, t.Name), t.homeKEP()
		}
		if kep != nil && kep.Type == KEP {
			if pr.KEPs = appendNew(pr.KEPs, kep.Number); kep.KEP != nil {
				pr.Topics = appendNew(pr.Topics, kep.KEP.Title)
			}
		}
	}
}

// announcedInGap handles a field that came in one of many releases with no API
// loaded. Only the first note to name it counts, and only if it calls the field new.
func (g *Graph) announcedInGap(a *arrival, notes []*Note) *Origin {
	var first *Note
	for _, f := range a.fields {
		if links := g.FieldLinks[f.History]; links != nil && len(links.Notes) > 0 {
			if n := links.Notes[len(links.Notes)-1]; first == nil || n.Index > first.Index {
				first = n
			}
		}
	}
	if first == nil || first.Trailer == 0 || !slices.Contains(notes, first) || !g.announces(first, a) {
		return nil
	}
	return &Origin{PR: first.PRs[0], Note: first, Evidence: Named, Reasons: []string{
		"it came " + a.fields[0].Owner.API.When() + ", as the PR did", "the note is the first to name it, and says that it is new",
	}}
}

func (g *Graph) announces(n *Note, a *arrival) bool {
	r := g.newReader(placedText{text: n.Text})
	defer r.release()
	if r.RangeHas(0, len(r.Tokens), "beta", "ga", "stable", "promote", "promoted", "graduate", "graduated", "graduates", "renamed") {
		return false
	}
	for _, m := range n.Mentions {
		if m.Field == nil || !slices.ContainsFunc(a.fields, func(f *api.Field) bool { return f.History == m.Field.History }) {
			continue
		}
		i := r.TokenAt(m.Start)
		for j := i - 1; j >= i-4 && !r.Is(j, "for", "to", "of", "in", "when", "on", "with", "if"); j-- {
			if r.Is(j, "add", "adds", "added", "new", "introduce", "introduces", "introduced") && r.RangeHas(j, i+2, "field", "fields") {
				return true
			}
		}
	}
	return false
}

// recordOrigins gives each field its origin, and its gates and KEPs to what came with it.
// A new type that the arrivals of two PRs hold has no clear origin.
func (g *Graph) recordOrigins(verdicts []verdict) {
	inherited := map[*api.Field]*Origin{}
	for _, v := range verdicts {
		var below *Origin
		if v.origin != nil {
			below = &Origin{PR: v.origin.PR, Note: v.origin.Note, Evidence: Inferred}
			below.Reasons = []string{"it came as part of " + strings.TrimPrefix(v.owner+"."+v.name, ".") + ", which that PR added"}
		}
		for _, f := range v.below {
			if other, seen := inherited[f]; !seen {
				inherited[f] = below
			} else if other != nil && (below == nil || other.PR != below.PR) {
				inherited[f] = nil
			}
		}
	}
	for _, v := range verdicts {
		if v.origin == nil {
			continue
		}
		feature := g.featureOf(v.arrival)
		for _, t := range v.kinds {
			g.typeLinks(t.History).Origin = v.origin
		}
		for _, f := range v.fields {
			links := g.fieldLinks(f.History)
			links.Origin = v.origin
			links.addAll(feature)
		}
		// Much may have been added to a new type in the releases that are not loaded.
		for _, f := range v.below {
			if own := g.FieldLinks[f.History]; inherited[f] != nil && !f.Owner.API.Gap && (own == nil || len(own.Gates) == 0 || feature.sharesGate(own)) {
				links := g.fieldLinks(f.History)
				links.Origin = inherited[f]
				links.addAll(feature)
			}
		}
	}
}
