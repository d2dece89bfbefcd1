package reference

import (
	"html/template"
	"strings"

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
func stageIn(t *graph.Thing, v version.Version) page.Badge {
	var last graph.Step
	for _, step := range t.Steps() {
		if version.Compare(step.Version.Line(), v.Line()) <= 0 {
			last = step
		}
	}
	if last.Stage == "" && last.Default == "" {
		return page.Badge{}
	}
	badge := page.Badge{Text: last.Stage, Tone: stageTones[last.Stage]}
	switch state, _, _ := strings.Cut(last.Default, ","); {
	case last.Stage == graph.RemovedStage:
		badge.Text = "Gate removed"
	case last.Stage == "":
		badge.Text = state + " by default"
	case state == "off":
		badge.Text += ", off by default"
	}
	if last.Noted {
		badge.Text += ", by a note of " + last.Version.Line().String()
	} else if t.Gate != nil && last.Stage != graph.RemovedStage && v.IsNumbered() && version.Compare(v.Line(), t.Gate.AsOf.Line()) > 0 {
		badge.Text += ", as of " + t.Gate.AsOf.Line().String()
	}
	return badge
}
