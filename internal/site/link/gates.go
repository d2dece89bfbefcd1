package link

import (
	"slices"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
)

// gateRule links feature gates: those of the lists, and those that a text calls one.
var gateRule = rule{
	declare: func(r *reader, i int) {
		if token := r.Tokens[i]; token.Class == scan.Word && token.Has(scan.Capital) && r.declaresGate(i) {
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
	if token := r.Tokens[i]; token.Class != scan.Word || !token.Has(scan.Capital|scan.InnerUpper) {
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
	case called:
	case word == gate.Name && r.l.names.api.HasField(word) && !r.l.names.api.HasType(word) && !r.Next(i, "field", "fields") && r.namedBefore(gate):
	case r.Next(i, "feature") && humps > 1 && r.Tokens[i].Has(scan.Capital):
	case humps == 1 || !r.Tokens[i].Has(scan.Capital) || r.l.names.api.HasType(word):
		return
	case r.l.names.api.HasField(word) && !r.SentenceHas(i, "promote", "promoted", "graduate", "graduates", "graduated", "gate", "gates"):
		return
	case r.Next(i, "admission", "plugin", "controller", "field", "condition", "access", "api", "option", "policy", "manager", "volume", "volumes", "objects"):
		return
	case humps == 2 && (!r.Alone(i) || !topical && !r.SentenceHas(i, "alpha", "beta", "ga", "stable", "enabled", "disabled")):
		return
	}
	r.mention(i, i, gate)
	if (called || topical || r.SentenceHas(i, "enabled", "enabling")) && !r.guardsValue(i) {
		required := r.SentenceHas(i, "alpha", "beta", "alpha-level", "beta-level", "requires", "require", "gated", "guarded", "honored", "behind")
		required = required || r.RangeHas(i-8, i+4, "must", "only")
		r.guards = append(r.guards, guard{gate, required && r.speaksOfField(i)})
	}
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
func (r *reader) speaksOfField(i int) bool {
	from, to := r.Sentence(i)
	return r.RangeHas(from, to, "field", "fields") || r.Is(from, "this", "it", "requires", "alpha", "beta")
}

// declaresGate reports whether a word is a gate, although no list may have it.
func (r *reader) declaresGate(i int) bool {
	if word := r.Word(i); !r.looksLikeGate(i) || strings.HasPrefix(word, "Foo") || word == "MyFeature" {
		return false
	}
	if first, last := r.List(i, r.looksLikeGate); first == last && r.Next(i, "feature") && r.Next(i+1, "gates") && !r.Alone(i) {
		return false // "the ProxyConfiguration feature gates" are that one's
	}
	if scan.Humps(r.Word(i)) == 1 || !r.Tokens[i].Has(scan.InnerUpper) {
		// One word, such as `Sysctls`, is also how "Kubelet feature gate" starts.
		return r.Alone(i) && r.gateNounAt(i+1) > 0 && r.Joined(i+1) && !r.At(i+3).Has(scan.InnerUpper) && !r.Is(i, stageWords...)
	}
	return r.calledGate(i) || r.amongGates(i)
}

// amongGates reports whether a name is in a list that is mostly of listed gates.
func (r *reader) amongGates(i int) bool {
	first, last := r.List(i, r.looksLikeGate)
	names, listed := 0, 0
	for j := first; j <= last && last > first; j++ {
		if j == i || !r.looksLikeGate(j) {
			continue
		}
		if t := r.l.Thing(graph.Gate, r.Word(j)); t != nil && !r.l.names.api.HasType(t.Name) {
			listed++
		}
		names++
	}
	return (listed >= 2 && 2*listed >= names || listed == 1 && names == 1 && r.l.Thing(graph.Gate, r.Word(i)) != nil) && r.RangeHas(first-scan.Reach/2, last+8, "gate", "gates", "features", "feature-gates")
}

func (r *reader) looksLikeGate(i int) bool {
	token := r.At(i)
	return token.Class == scan.Word && token.Has(scan.Capital) && token.Has(scan.Lower) &&
		!token.Has(scan.Dot|scan.Slash|scan.Dash|scan.Underscore) && !strings.HasPrefix(r.After(i), "{") &&
		!r.Is(i, "featuregate", "featuregates", "featureflag", "gaed", "apis")
}

// calledGate reports whether the words around a name, or around the list that it is
// in, say that it is a gate: "the A and B feature gates", "feature gate A", "--feature-gates=A=true".
func (r *reader) calledGate(i int) bool {
	isName := func(j int) bool { return r.looksLikeGate(j) && r.At(j).Has(scan.InnerUpper|scan.InCode) }
	first, last := r.List(i, isName)
	noun := last + 1
	if r.Gap(noun) == "=" && r.Is(noun, "true", "false") {
		if r.inGateSettings(i) {
			return true
		}
		noun++
	}
	if r.Is(noun, stageWords...) && r.Joined(noun) {
		noun++
	}
	if length := r.gateNounAt(noun); length > 0 && r.Joined(noun) {
		// In "the CronJob feature gate `X`", the gate is X.
		return (!isName(noun+length) || len(r.Gap(noun+length)) > 0 && r.Gap(noun+length) != ":" && r.Gap(noun+length) != "(") && !r.Previous(first, "example")
	}
	return r.followsGateNoun(first) && !r.Next(last, "field", "fields", "api", "object", "objects", "admission")
}

// inGateSettings reports whether a name is in a list such as "--feature-gates=A=true,B=false".
func (r *reader) inGateSettings(i int) bool {
	for limit := i - scan.Reach; i > limit && r.Gap(i) == "," && r.Gap(i-1) == "=" && r.Is(i-1, "true", "false"); {
		i -= 2
	}
	return r.followsGateNoun(i)
}

func (r *reader) followsGateNoun(i int) bool {
	gap := r.Gap(i)
	if r.Previous(i, "named", "called") || r.Previous(i, "for") && r.Alone(i) && r.Is(i-3, "feature") && r.RangeHas(i-8, i-3, "removed", "remove") {
		i--
		gap = strings.TrimPrefix(r.Gap(i), ",")
	}
	if (gap == "" || gap == ":" || gap == "(" || gap == "[" || gap == "=") && r.At(i).Sentence == r.At(i-1).Sentence {
		if r.gateNounAt(i-1) == 1 || r.gateNounAt(i-2) == 2 {
			return true
		}
	}
	if gap != ":" {
		return false
	}
	// "The following feature gates are removed: A, B"
	from, _ := r.Sentence(i - 1)
	return r.RangeHas(from, i, "gates", "--feature-gates", "feature-gates") && r.RangeHas(from, i, "following", "these")
}

// gateNounAt returns how many tokens from i on spell "feature gate", or 0. Looser
// terms count only in a project that is known to have gates.
func (r *reader) gateNounAt(i int) int {
	loose := r.l.names.hasGates
	switch {
	case r.Is(i, "feature") && (r.Next(i, "gate", "gates") || loose && r.Next(i, "flag", "flags")):
		return 2
	case r.Is(i, "feature-gate", "feature-gates", "featuregate", "featuregates", "--feature-gates"):
		return 1
	case loose && r.Is(i, "gate", "gates", "feature-flag", "featureflag") && !r.Is(i-1, "scheduling", "readiness"):
		return 1
	}
	return 0
}
