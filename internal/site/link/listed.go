package link

import "almanac/internal/site/graph"

// listedRule makes a thing of everything that the structured sources list.
var listedRule = rule{list: (*linker).addListed}

func (l *linker) addListed() {
	p := l.catalog
	for _, sig := range p.SIGs {
		t := l.Add(graph.SIG, sig.Label, "")
		t.SIG, t.Name = sig, "SIG "+sig.Name
	}
	for _, gate := range p.Gates {
		l.Add(graph.Gate, gate.Name, "").Gate = gate
	}
	for _, metric := range p.Metrics {
		l.Add(graph.Metric, metric.Name, "").Metric = metric
	}
	for _, kep := range p.KEPs {
		t := l.AddNumbered(graph.KEP, kep.Number)
		t.KEP, t.URL = kep, kep.URL
		for _, name := range kep.Gates {
			l.Add(graph.Gate, name, "")
		}
	}
}
