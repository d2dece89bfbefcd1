package graph

import (
	"strings"

	"almanac/internal/site/graph/scan"
)

// stageWords may stand between a gate's name and "feature gate".
var stageWords = []string{"alpha", "beta", "ga", "stable", "deprecated", "experimental", "new"}

func (g *Graph) indexGates() {
	g.names.gates = make(map[string]*Thing, len(g.Things[Gate]))
	for _, t := range g.Things[Gate] {
		g.names.gates[t.Key] = t
	}
}

// findGate links a known gate. The more its name could be something else, the
// more the words around it must say that the gate is meant.
func (r *reader) findGate(i int) {
	word := r.Word(i)
	gate := scan.Lookup(r.g.names.gates, word)
	if gate == nil || r.g.names.never[target{thing: gate}] {
		return
	}
	called, humps := r.calledGate(i), scan.Humps(word)
	topical := r.SentenceHas(i, "feature", "features", "gate", "gates", "feature-gate", "feature-gates", "featuregate", "feature-gated", "--feature-gates")
	switch {
	case called:
	case r.Next(i, "feature") && humps > 1 && r.Tokens[i].Has(scan.Capital):
	case humps == 1 || word[0] != gate.Name[0] || r.g.names.api.Has(word):
		return
	case r.Next(i, "admission", "plugin", "controller", "field", "condition", "access", "api", "option", "policy", "manager"):
		return
	case humps == 2 && !topical && !(r.Alone(i) && r.SentenceHas(i, "alpha", "beta", "ga", "stable", "enabled", "disabled")):
		return
	}
	r.mention(i, i, gate)
	if called || topical || r.SentenceHas(i, "enabled", "enabling") {
		r.guards = appendNew(r.guards, gate)
	}
}

// declaresGate reports whether a word is a gate, although no list may have it.
func (r *reader) declaresGate(i int) bool {
	if !r.looksLikeGate(i) {
		return false
	}
	if scan.Humps(r.Word(i)) == 1 || !r.Tokens[i].Has(scan.InnerUpper) {
		// One word, such as `Sysctls`, is also how "Kubelet feature gate" starts.
		return r.Alone(i) && r.gateNounAt(i+1) > 0 && r.Joined(i+1) && !r.At(i+3).Has(scan.InnerUpper) && !r.Is(i, stageWords...)
	}
	return r.calledGate(i)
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
		return !isName(noun+length) || !r.Joined(noun+length)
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
	if r.Previous(i, "named", "called") {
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
	loose := r.g.names.hasGates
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
