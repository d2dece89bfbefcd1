package link

import "almanac/internal/site/graph"

// listedRule makes a thing of everything that the structured sources list.
var listedRule = rule{list: (*linker).addListed}

func (l *linker) addListed() {
	p := l.catalog
	l.Catalog = p
	for _, line := range l.Lines {
		line.Support = p.SupportOf(line.Version)
	}
	for _, sig := range p.SIGs {
		t := l.Add(graph.SIG, sig.Label)
		t.SIG, t.Name = sig, "SIG "+sig.Name
	}
	for _, gate := range p.Gates {
		l.Add(graph.Gate, gate.Name).Gate = gate
	}
	for _, flag := range p.Flags {
		l.Add(graph.Flag, flag.Name).Flag = flag
	}
	for _, advisory := range p.Advisories {
		l.Add(graph.CVE, advisory.ID).OSV = advisory
	}
	for _, advisory := range p.Advisories {
		for _, id := range advisory.Aliases {
			l.Alias(l.Thing(graph.CVE, advisory.ID), id)
		}
	}
	for _, metric := range p.Metrics {
		l.Add(graph.Metric, metric.Name).Metric = metric
	}
	for _, kep := range p.KEPs {
		t := l.AddNumbered(graph.KEP, kep.Number)
		t.KEP, t.URL = kep, kep.URL
		for _, name := range kep.Gates {
			l.Add(graph.Gate, name)
		}
	}
}
