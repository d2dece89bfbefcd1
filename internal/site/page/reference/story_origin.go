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
	PR       page.Link     // the PR that added it; empty if unknown
	Evidence string        // "named", "inferred", "history" or "stated"
	Inferred bool          // the evidence is "inferred"
	SIG      page.Link     // the SIG of that PR
	Gates    template.HTML // of api-gate.html
	KEPs     template.HTML // links to its KEPs
}

func (r *stories) origin(links *graph.APILinks, a *api.API) template.HTML {
	if links == nil || links.Origin == nil && len(links.Gates)+len(links.KEPs) == 0 {
		return ""
	}
	data := Origin{Gates: r.gates(links.Gates, a), KEPs: r.thingLinks(links.KEPs)}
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
	return page.Each(r.Renderer, "api-gate.html", gates, func(t *graph.Thing) Gate {
		data := Gate{Link: r.ThingLink(t)}
		if t.Gate == nil {
			return data
		}
		for _, stage := range t.Gate.Stages {
			if version.Compare(stage.Version.Line(), a.Version.Line()) <= 0 {
				data.Stage = page.Badge{Text: stage.Name, Tone: stageTones[stage.Name]}
				if !stage.Default {
					data.Stage.Text += ", off by default"
				}
			}
		}
		if gone := t.Gate.Removed; !gone.IsZero() && version.Compare(gone.Line(), a.Version.Line()) <= 0 {
			data.Stage = page.Badge{Text: "Gate removed"}
		}
		return data
	})
}
