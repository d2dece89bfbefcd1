package graph

import (
	"strings"

	"almanac/internal/site/catalog"
)

// addCatalog makes a thing of everything that the structured sources list.
func (g *Graph) addCatalog(p *catalog.Catalog) {
	for _, sig := range p.SIGs {
		t := g.add(SIG, sig.Label, "")
		t.SIG, t.Name = sig, "SIG "+sig.Name
	}
	for _, gate := range p.Gates {
		g.add(Gate, gate.Name, "").Gate = gate
	}
	for _, metric := range p.Metrics {
		g.add(Metric, metric.Name, "").Metric = metric
	}
	for _, kep := range p.KEPs {
		t := g.addNumbered(KEP, kep.Number)
		t.KEP, t.URL = kep, kep.URL
		for _, name := range kep.Gates {
			g.add(Gate, name, "")
		}
	}
}

// relateKEPs joins each KEP to its owner, gates and metrics, and each gate to its KEP's owner.
// A metric that only a KEP names was a plan, and gets no page.
func (g *Graph) relateKEPs(sigs *sigFinder) {
	for _, t := range g.Things[KEP] {
		if t.KEP == nil {
			continue
		}
		owner := sigs.find(t.KEP.OwningSIG)
		relate(t, owner)
		for _, name := range t.KEP.Gates {
			relate(t, g.Thing(Gate, name))
		}
		for _, name := range t.KEP.Metrics {
			metric, _ := g.names.metricNamed(strings.ToLower(name))
			relate(t, metric)
		}
	}
	for _, gate := range g.Things[Gate] {
		keps := gate.RelatedOf(KEP)
		if home := gate.homeKEP(); home != nil {
			keps = []*Thing{home}
		}
		for _, kep := range keps {
			relate(gate, kep.OwningSIG())
		}
	}
}

// linkTrailers links each note to what its trailer and its labels name.
func (g *Graph) linkTrailers(sigs *sigFinder) {
	for _, n := range g.Notes {
		n.Things = make([]*Thing, 0, n.Trailer+len(n.Authors)+len(n.SIGs)+len(n.Areas)+1)
		for _, number := range n.OwnPRs() {
			pr := g.addNumbered(PR, number)
			pr.Notes = appendLast(pr.Notes, n)
			n.link(pr)
		}
		room := maxLinks
		for _, handle := range take(n, n.Authors, &room) {
			n.link(g.add(Author, strings.TrimPrefix(handle, "@"), "@"))
		}
		for _, label := range take(n, n.SIGs, &room) {
			n.link(sigs.find(label))
		}
		for _, area := range take(n, n.Areas, &room) {
			n.link(g.add(Area, area, ""))
		}
		for _, number := range take(n, n.KEPs, &room) {
			n.link(g.addNumbered(KEP, number))
		}
	}
}

// link records that the note links to a thing, which may be nil.
func (n *Note) link(t *Thing) {
	if t != nil {
		n.Things = appendNew(n.Things, t)
	}
}

// addReleaseData makes things of the CVEs of advisories and the modules of dependency lists.
func (g *Graph) addReleaseData() {
	for _, r := range g.Releases {
		for _, advisory := range r.Advisories {
			for _, id := range advisory.CVEs[:min(len(advisory.CVEs), maxLinks)] {
				cve := g.add(CVE, strings.ToUpper(id), "")
				cve.Advisories = append(cve.Advisories, Advisory{advisory, r})
			}
		}
		for _, dependency := range r.Dependencies {
			module := g.add(Dependency, dependency.Module, "")
			module.Moves = append(module.Moves, Move{dependency, r})
		}
	}
}
