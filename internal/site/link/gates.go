package link

import (
	"slices"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
)

// gateRule links feature gates: those of the lists, and those that a text calls one.
var gateRule = rule{
	declare: func(r *reader, i int) {
		if r.declaresGate(i) {
			r.declares(graph.Gate, r.Word(i))
		}
	},
	learn: func(l *linker, d *declared) {
		l.addDeclaredGates(d.names[graph.Gate])
		l.indexGates()
	},
	find: (*reader).findGate,
}

// stageWords may stand between a gate's name and "feature gate".
var stageWords = []string{"alpha", "beta", "ga", "stable", "deprecated", "experimental", "new"}

func (l *linker) indexGates() {
	l.names.gates = make(map[string]*graph.Thing, len(l.Things[graph.Gate]))
	for _, t := range l.Things[graph.Gate] {
		l.names.gates[t.Key] = t
		for _, alias := range t.Aliases {
			l.names.gates[alias] = t
		}
	}
}

// A guard is a gate that a text speaks of as a gate.
type guard struct {
	gate     *graph.Thing
	required bool // the text says that it is needed, not just that it changes something
}

// findGate links a known gate. The more its name could be something else, the
// more the words around it must say that the gate is meant.
func (r *reader) findGate(i int) {
	if token := r.Tokens[i]; token.Class != scan.Word || !token.Has(scan.Capital|scan.InnerUpper|scan.Dot) {
		return
	}
	word := r.Word(i)
	gate := scan.Lookup(r.l.names.gates, word)
	if gate == nil || r.l.names.never[target{thing: gate}] {
		return
	}
	called, humps := r.calledGate(i) || r.amongGates(i), scan.Humps(word)
	topical := r.SentenceHas(i, "feature", "features", "gate", "gates", "feature-gate", "feature-gates", "featuregate", "feature-gated", "--feature-gates")
	switch {
	case called, r.Tokens[i].Has(scan.Dot):
	case humps > 1 && r.isPromotedFeature(i):
	case word == gate.Name && r.l.names.api.HasField(word) && !r.l.names.api.HasType(word) && !r.Next(i, "field", "fields") && r.namedBefore(gate):
	case r.Next(i, "feature") && humps > 1 && r.Tokens[i].Has(scan.Capital):
	case humps == 1 || !r.Tokens[i].Has(scan.Capital) || r.l.names.api.HasType(word):
		return
	case r.l.names.api.HasField(word) && !r.SentenceHas(i, "promote", "promoted", "graduate", "graduates", "graduated", "gate", "gates"):
		return
	case r.Next(i, "admission", "plugin", "controller", "field", "condition", "access", "api", "option", "policy", "manager", "volume", "volumes", "objects"):
		return
	case humps == 2 && (!r.SetOff(i) || !topical && !r.SentenceHas(i, "alpha", "beta", "ga", "stable", "enabled", "disabled")):
		return
	}
	r.mention(i, i, gate)
	if (called || topical || r.SentenceHas(i, "enabled", "enabling")) && !r.guardsValue(i) && r.speaksOfField(i) {
		required := r.SentenceHas(i, "alpha", "beta", "alpha-level", "beta-level", "requires", "require", "gated", "guarded", "honored", "behind")
		required = required || r.RangeHas(i-8, i+4, "must", "only")
		r.guards = append(r.guards, guard{gate, required})
	}
}

// isPromotedFeature reads "Promoted X to GA. The feature is on by default", where X may be a type as well.
func (r *reader) isPromotedFeature(i int) bool {
	verb := i - 1
	if r.Previous(i, "the") {
		verb--
	}
	return r.Is(verb, "promote", "promotes", "promoted", "graduate", "graduates", "graduated") && r.Next(i, "to") &&
		r.RangeHas(i, i+scan.Reach/2, "feature", "gate") && r.RangeHas(i, i+scan.Reach/2, "default", "locked")
}

// namedBefore reports whether the text has named a gate already.
func (r *reader) namedBefore(gate *graph.Thing) bool {
	return slices.ContainsFunc(r.mentions[max(0, len(r.mentions)-scan.Reach):], func(m graph.Mention) bool { return m.Thing == gate })
}

// guardsValue sees that a gate is for one of a field's values: "This value is alpha. It needs the gate X."
func (r *reader) guardsValue(i int) bool {
	from, _ := r.Sentence(i)
	if r.Is(from, "it") {
		from, _ = r.Sentence(from - 1)
	}
	ofDefault := r.Is(from, "if") && r.Next(from, "not") // "If not set and the gate X is on"
	return (ofDefault || r.RangeHas(from, from+3, "value")) && !r.RangeHas(from, i, "field")
}

// speaksOfField reports whether a gate's sentence is about the whole of what is described.
// Any other sentence only mentions the gate.
func (r *reader) speaksOfField(i int) bool {
	from, to := r.Sentence(i)
	for j := from; j < to; j++ {
		if r.Is(j, "field", "fields") && (!r.Next(j, "of") || r.Previous(j, "this")) { // not "the name field of the source"
			return true
		}
	}
	return r.Is(from, "this", "it", "requires", "needs", "alpha", "beta", "only", "gated", "guarded", "behind", "available", "ignored", "used", "enable", "feature")
}
