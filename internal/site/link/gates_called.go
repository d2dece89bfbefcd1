package link

import (
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
)

// This file reads whether the words around a name call it a feature gate.

// declaresGate reports whether a word is a gate, although no list may have it.
func (r *reader) declaresGate(i int) bool {
	if r.isDottedName(i) {
		word := r.Word(i) // "client.FastStart" is the gate FastStart, if there is one
		return r.calledGate(i) && r.l.Thing(graph.Gate, word[strings.LastIndexByte(word, '.')+1:]) == nil
	}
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

// isDottedName reports whether a token is like "`pump.autoPrime`", as some projects name their gates.
func (r *reader) isDottedName(i int) bool {
	token, name := r.At(i), r.Word(i)
	return token.Class == scan.Word && token.Has(scan.Dot) && token.Has(scan.Lower) && !token.Has(scan.Capital|scan.Slash) &&
		name[0] >= 'a' && !strings.Contains(name, "[") && (name[0] != 'v' || name[1] > '9') && (r.SetOff(i) || r.Next(i, "feature"))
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
	dotted := r.isDottedName(i)
	isName := func(j int) bool {
		return dotted && r.isDottedName(j) || r.looksLikeGate(j) && r.At(j).Has(scan.InnerUpper|scan.InCode)
	}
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
