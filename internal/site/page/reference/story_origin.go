package reference

import (
	"html/template"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/version"
)

// Origin is the data of api-origin.html: the PR that added a field, and what governs it.
type Origin struct {
	PR        page.Link     // the PR that added it; empty if unknown
	Evidence  string        // "named", "inferred", "history" or "stated"
	Inferred  bool          // the evidence is "inferred"
	SIG       page.Link     // the SIG of that PR
	Gates     template.HTML // of api-gate.html: the gates that govern it
	Mentioned template.HTML // links to other gates, which its description only names
	KEPs      template.HTML // links to its KEPs
}

func (r *stories) origin(links *graph.APILinks, a *api.API) template.HTML {
	if links == nil || links.Origin == nil && len(links.Gates)+len(links.Mentioned)+len(links.KEPs) == 0 {
		return ""
	}
	data := Origin{Gates: r.gates(links.Gates, a), Mentioned: r.thingLinks(links.Mentioned), KEPs: r.thingLinks(links.KEPs)}
	if o := links.Origin; o != nil {
		data.PR, data.Evidence, data.Inferred = r.prLink(o.PR), string(o.Evidence), o.Evidence == graph.Inferred
		if o.SIG != nil {
			data.SIG = r.ThingLink(o.SIG)
		}
	}
	return r.HTML("api-origin.html", &data)
}

// Gate is the data of api-gate.html: a feature gate with its stage in the page's
// version, which is not the maturity of the kind.
type Gate struct {
	Link  page.Link  // its name and page
	Stage page.Badge // empty if unknown
}

var stageTones = map[string]string{"Alpha": "amber", "Beta": "purple", "GA": "green", "Deprecated": "red"}

func (r *stories) gates(gates []*graph.Thing, a *api.API) template.HTML {
	return page.Each(r.Renderer, "api-gate.html", gates, func(t *graph.Thing) Gate { return Gate{Link: r.ThingLink(t), Stage: stageIn(t, a.Version)} })
}

// stageIn returns a gate's stage in a version. Past the end of the gate's list, that is what a
// later note says; or else the last stage listed, with the version that it is known for.
func stageIn(t *graph.Thing, v version.Version) (badge page.Badge) {
	gate, line := t.Gate, v.Line()
	if gate == nil {
		return badge
	}
	if !gate.Removed.IsZero() && version.Compare(gate.Removed.Line(), line) <= 0 {
		return page.Badge{Text: "Gate removed"}
	}
	if stage := gate.StageIn(v); stage != nil {
		badge = page.Badge{Text: stage.Name, Tone: stageTones[stage.Name]}
		if !stage.Default {
			badge.Text += ", off by default"
		}
	}
	if badge.Text == "" || version.Compare(line, gate.AsOf.Line()) <= 0 || !v.IsNumbered() {
		return badge
	}
	for _, s := range t.Statements { // newest first
		in := s.Note.Release.Version.Line()
		if version.Compare(in, gate.AsOf.Line()) <= 0 || version.Compare(in, line) > 0 {
			continue
		}
		switch s.What {
		case graph.Removed:
			return page.Badge{Text: "Gate removed, by a note of " + in.String()}
		case graph.Promoted:
			return page.Badge{Text: s.Stage + ", by a note of " + in.String(), Tone: stageTones[s.Stage]}
		}
	}
	badge.Text += ", as of " + gate.AsOf.Line().String()
	return badge
}
