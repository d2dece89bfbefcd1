package link

import (
	"strings"

	"almanac/internal/site/graph"
)

// ownerRule reads what KEPs say of themselves.
var ownerRule = rule{learn: (*linker).relateKEPs}

// relateKEPs joins each KEP to its owner, gates and metrics, and each gate to its KEP's owner.
// A metric that only a KEP names was a plan, and gets no page.
func (l *linker) relateKEPs(*declared) {
	sigs := l.sigs()
	for _, t := range l.Things[graph.KEP] {
		if t.KEP == nil {
			continue
		}
		owner := sigs.find(t.KEP.OwningSIG)
		graph.Relate(t, owner)
		for _, name := range t.KEP.Gates {
			graph.Relate(t, l.Thing(graph.Gate, name))
		}
		for _, name := range t.KEP.Metrics {
			metric, _ := l.names.metricNamed(strings.ToLower(name))
			graph.Relate(t, metric)
		}
	}
	for _, gate := range l.Things[graph.Gate] {
		keps := gate.RelatedOf(graph.KEP)
		if home := gate.HomeKEP(); home != nil {
			keps = []*graph.Thing{home}
		}
		for _, kep := range keps {
			graph.Relate(gate, kep.OwningSIG())
		}
	}
}
