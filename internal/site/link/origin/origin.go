// Package origin finds the PR that added each API field and kind. It weighs the
// evidence in a release's notes, and answers only where one PR stands out.
package origin

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/link/linksfile"
	"almanac/internal/site/link/scan"
	"almanac/internal/site/par"
	"almanac/internal/site/xslices"
)

// A verdict is the origin of an arrival, which is nil if the evidence is too weak.
type verdict struct {
	*arrival
	origin *graph.Origin
}

// A finder is a graph whose notes are linked.
type finder struct{ *graph.Graph }

// Find links each new field to the PR that added it. The commits outweigh the notes,
// and stated, the word of the links file, outweighs both.
func Find(linked *graph.Graph, added Added, stated map[*api.FieldHistory]int) {
	g := finder{linked}
	// Oldest first, so that a field which left and came back has the PR of its return.
	for _, verdicts := range slices.Backward(par.Map(g.API.Versions, g.judge)) {
		g.recordOrigins(verdicts)
	}
	for field, c := range added {
		links := g.LinksOfField(field)
		if links.Origin == nil || links.Origin.PR != c.PR {
			links.Origin = g.statedOrigin(field, c.PR)
		}
		known := *links.Origin // which other fields may share
		known.Evidence, known.Reasons = graph.History, []string{"the commit " + c.ID[:7] + " added it to the API's files"}
		links.Origin = &known
	}
	for field, number := range stated {
		if number != linksfile.None {
			g.LinksOfField(field).Origin = g.statedOrigin(field, number)
		} else if links := g.FieldLinks[field]; links != nil {
			links.Origin = nil
		}
	}
}

func (g finder) statedOrigin(field *api.FieldHistory, number int) *graph.Origin {
	o := &graph.Origin{PR: number, Evidence: graph.Stated, Reasons: []string{"a maintainer states it in the links file"}}
	if pr := g.Numbered(graph.PR, number); pr != nil {
		o.Note = pr.Notes[0]
		for _, n := range pr.Notes {
			if n.Release.API != nil && n.Release.API == field.Newest.Since() {
				o.Note = n
			}
		}
	}
	return o
}

func (g finder) judge(a *api.API) []verdict {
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
	fields := make([]Field, len(arrivals))
	indexes := map[graph.APIRef]int{}
	for i, arrival := range arrivals {
		fields[i] = g.describeArrival(arrival)
		for _, f := range arrival.fields {
			indexes[graph.APIRef{Type: f.Owner, Field: f}] = i
		}
		for _, t := range arrival.kinds {
			indexes[graph.APIRef{Type: t}] = i
		}
	}
	prs, leads := candidatePRs(notes, indexes)
	for i, answer := range weigh(fields, prs) {
		if verdicts[i].arrival = arrivals[i]; answer.PR >= 0 {
			n := leads[answer.PR]
			verdicts[i].origin = &graph.Origin{PR: n.PRs[0], Note: n, Evidence: graph.Inferred, Reasons: append([]string{"it came " + a.When() + ", as the PR did"}, answer.Reasons...)}
			if answer.Named {
				verdicts[i].origin.Evidence = graph.Named
			}
		}
	}
	return verdicts
}

// maxBrought bounds how much of a large new kind is compared with each note.
const maxBrought = 40

func (g finder) describeArrival(a *arrival) Field {
	f := Field{Name: a.name, Owner: a.owner}
	feature := g.featureOf(a)
	feature.AddKEPsOfGates()
	if len(a.fields) > 0 {
		f.Description = a.fields[0].Description
		f.Reshaped = !slices.ContainsFunc(a.fields, func(f *api.Field) bool { return f.Owner.Since() != f.Owner.API })
	} else {
		f.Description = a.kinds[0].Description
	}
	for _, t := range a.newTypes[:min(len(a.newTypes), maxBrought)] {
		f.Brings = xslices.AppendNew(f.Brings, t.Name)
	}
	for _, below := range a.below[:min(len(a.below), maxBrought)] {
		f.Brings = xslices.AppendNew(f.Brings, below.Name)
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
func (g finder) featureOf(a *arrival) *graph.APILinks {
	feature := &graph.APILinks{}
	for _, f := range a.fields {
		feature.AddAll(g.FieldLinks[f.History])
	}
	for _, t := range slices.Concat(a.kinds, a.newTypes[:min(len(a.newTypes), len(a.fields), 1)]) {
		feature.AddAll(g.TypeLinks[t.History])
	}
	return feature
}

// candidatePRs joins the notes of each PR. It returns with them the newest note of each.
func candidatePRs(notes []*graph.Note, arrivals map[graph.APIRef]int) (prs []PR, leads []*graph.Note) {
	indexes := map[int]int{}
	for _, n := range notes {
		if n.Trailer == 0 || n.NoText || n.KnownIssue || !mayAddAPI(n) {
			continue
		}
		i, ok := indexes[n.PRs[0]]
		if !ok {
			i, indexes[n.PRs[0]] = len(prs), len(prs)
			prs, leads = append(prs, PR{Number: n.PRs[0]}), append(leads, n)
		}
		pr := &prs[i]
		if !strings.Contains(pr.Text, n.Text) {
			pr.Text += n.Text + "\n"
		}
		pr.APIKind = pr.APIKind || n.Is(changelog.APIChange)
		pr.Feature = pr.Feature || n.Is(changelog.Feature)
		for _, ref := range n.API {
			if arrival, ok := arrivals[ref]; ok {
				pr.Names = xslices.AppendNew(pr.Names, arrival)
			} else if ref.Field != nil {
				pr.Linked = append(pr.Linked, ref.Field.Name)
			}
		}
		addFeatures(pr, n)
	}
	return prs, leads
}

// mayAddAPI is false for a note that is filed only as a fix or as documentation.
func mayAddAPI(n *graph.Note) bool {
	return n.Kind != changelog.Bug && n.Kind != changelog.Documentation || n.Is(changelog.APIChange) || n.Is(changelog.Feature)
}

func addFeatures(pr *PR, n *graph.Note) {
	for _, t := range n.Things {
		kep := t
		switch t.Type {
		case graph.SIG:
			pr.SIGs = xslices.AppendNew(pr.SIGs, t.Key)
		case graph.Gate:
			pr.Gates, kep = xslices.AppendNew(pr.Gates, t.Name), t.HomeKEP()
		}
		if kep != nil && kep.Type == graph.KEP {
			if pr.KEPs = xslices.AppendNew(pr.KEPs, kep.Number); kep.KEP != nil {
				pr.Topics = xslices.AppendNew(pr.Topics, kep.KEP.Title)
			}
		}
	}
}

// announcedInGap handles a field that came in one of many releases with no API
// loaded. Only the first note to name it counts, and only if it calls the field new.
func (g finder) announcedInGap(a *arrival, notes []*graph.Note) *graph.Origin {
	var first *graph.Note
	for _, f := range a.fields {
		if links := g.FieldLinks[f.History]; links != nil && len(links.Notes) > 0 {
			if n := links.Notes[len(links.Notes)-1]; first == nil || n.Index > first.Index {
				first = n
			}
		}
	}
	if first == nil || first.Trailer == 0 || !slices.Contains(notes, first) || !announces(first, a) {
		return nil
	}
	return &graph.Origin{PR: first.PRs[0], Note: first, Evidence: graph.Named, Reasons: []string{
		"it came " + a.fields[0].Owner.API.When() + ", as the PR did", "the note is the first to name it, and says that it is new",
	}}
}

func announces(n *graph.Note, a *arrival) bool {
	var r scan.Text
	r.Reset(n.Text)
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
func (g finder) recordOrigins(verdicts []verdict) {
	inherited := map[*api.Field]*graph.Origin{}
	for _, v := range verdicts {
		var below *graph.Origin
		if v.origin != nil {
			below = &graph.Origin{PR: v.origin.PR, Note: v.origin.Note, Evidence: graph.Inferred}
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
			g.LinksOfType(t.History).Origin = v.origin
		}
		for _, f := range v.fields {
			links := g.LinksOfField(f.History)
			links.Origin = v.origin
			links.AddAll(feature)
		}
		// Much may have been added to a new type in the releases that are not loaded.
		for _, f := range v.below {
			if own := g.FieldLinks[f.History]; inherited[f] != nil && !f.Owner.API.Gap && (own == nil || len(own.Gates) == 0 || sharesGate(feature, own)) {
				links := g.LinksOfField(f.History)
				links.Origin = inherited[f]
				links.AddAll(feature)
			}
		}
	}
}

func sharesGate(l, other *graph.APILinks) bool {
	return slices.ContainsFunc(l.Gates, func(t *graph.Thing) bool { return slices.Contains(other.Gates, t) })
}
