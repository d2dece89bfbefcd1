package apiname

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/link/scan"
)

// apiNouns follow a word that is meant as a type, whatever else it could be.
var apiNouns = []string{"api", "apis", "object", "objects", "resource", "kind", "crd", "type", "struct", "schema", "message", "spec"}

// otherNouns follow the name of something that is only named after a type.
var otherNouns = []string{
	"plugin", "plugins", "predicate", "predicates", "priority", "feature", "gate", "function", "func", "method", "methods",
	"interface", "call", "calls", "rpc", "condition", "conditions", "package", "flag", "flags", "option", "column", "label", "metric",
	"mode", "phase", "test", "tests", "filter", "score", "scoring", "cri", "grpc",
}

// typeName links a word, or the part of one from start to end, that is the name of a
// type. It reports whether the word is spoken for, even if it was too unclear to link.
func (s *search) typeName(i, start, end int) bool {
	word := s.Source[start:end]
	if !s.At(i).Has(scan.Capital) && (len(word) < 7 || !s.starts[startOf(word)]) {
		return false // most words: too short for a compound kind in lower case, or unlike any
	}
	histories := s.typesNamed(word)
	if histories == nil || s.Next(i, "field", "fields") && (word[0] >= 'a' || !slices.ContainsFunc(histories, hasKind)) {
		return false
	}
	name, q := histories[0].Versions[0].Name, s.qualifierOf(i)
	exact := strings.HasPrefix(word, name[:len(name)-1])
	if !exact && (scan.Humps(name) == 1 || !slices.ContainsFunc(histories, hasKind)) {
		return false
	}
	// "PodIPs" and "SuccessPolicy" are more often the fields that hold these types.
	if s.hasKinds && s.HasField(word) && !slices.ContainsFunc(histories, hasKind) && q.version == "" && !s.Next(i, apiNouns...) {
		return false
	}
	// "configMap volumes" are the field of a volume, not the kind that it holds.
	if s.HasField(word) && s.isVolumeType(i) {
		return true
	}
	if s.namesSomethingElse(i) || s.Previous(i, "name", "reason", "label") {
		return true
	}
	if m, ok := s.chooseType(i, q, histories); ok && s.standsOut(i, m.Type, q) {
		s.add(start, end, m)
	}
	return true
}

// isVolumeType reports whether a word, or a list that it is in, stands before "volumes".
func (s *search) isVolumeType(i int) bool {
	_, last := s.List(i, func(j int) bool { return s.At(j).Class == scan.Word && !s.Is(j, "and", "or") })
	return s.Next(last, "volume", "volumes")
}

func hasKind(h *api.TypeHistory) bool { return isKind(h.Versions[0]) }

func (s *search) chooseType(i int, q qualifier, histories []*api.TypeHistory) (Match, bool) {
	var candidates []Match
	for _, h := range histories {
		if m, ok := s.view.nearest(h, func(t *api.Type) (Match, bool) { return Match{API: t.API, Type: t}, true }); ok {
			candidates = append(candidates, m)
		}
	}
	// "The beta versions of A and B" are not in a stable one.
	first, _ := s.List(i, func(j int) bool { return s.At(j).Has(scan.Capital) })
	if s.Previous(first, "of") && s.Is(first-2, "version", "versions") && s.Is(first-3, "alpha", "beta") {
		stage := strings.ToLower(s.Word(first - 3))
		candidates = slices.DeleteFunc(candidates, func(m Match) bool { return !strings.Contains(m.Type.GroupVer, stage) })
	}
	return s.choose(i, q, candidates)
}

// namesSomethingElse sees through "the NodeAffinity plugin", "PodStatus()" and "--enable=ResourceQuota".
func (s *search) namesSomethingElse(i int) bool {
	after := s.After(i)
	if strings.HasPrefix(after, "(") && !strings.HasPrefix(after, "(s)") || s.Gap(i) == "=" || s.Gap(i) == "==" || s.Gap(i) == "/" && s.At(i).Has(scan.InCode) {
		return true
	}
	if strings.HasPrefix(after, `"`) && s.SentenceHas(i, "values") {
		return true
	}
	isName := func(j int) bool { return s.At(j).Has(scan.Capital) && s.At(j).Has(scan.InnerUpper) }
	first, last := s.List(i, isName)
	if s.Next(last, "admission", "scheduler", "scheduling") {
		return s.Next(last, "admission") || s.Next(last+1, otherNouns...)
	}
	return s.Next(last, otherNouns...) || s.Is(first-1, "plugin", "plugins", "predicate", "predicates", "function", "method", "cri") && s.At(first-1).Sentence == s.At(first).Sentence
}

// standsOut reports whether a word is clearly meant as the type. A compound name of a
// kind always is. A name that is also an ordinary word needs to be set apart as one.
func (s *search) standsOut(i int, t *api.Type, q qualifier) bool {
	token := s.At(i)
	resource := isKind(t) || !s.hasKinds
	if scan.Humps(t.Name) > 1 {
		return resource || !s.aboutOtherSchema(i) && !s.SentenceHas(i, "plugin", "plugins", "predicate", "predicates")
	}
	switch {
	case q.version != "" && q.token < i:
		return true
	case s.RangeHas(i-nearby, i+nearby+1, "audit"): // an audit log has records of its own, such as Event and Policy
		return false
	case !resource:
		return s.Alone(i) && s.Next(i, "type", "struct", "object", "objects")
	case s.Alone(i):
		return !s.Previous(i, "to", "is", "as") && !s.Next(i, "authorizer", "authorization", "value", "scope") || s.Next(i, apiNouns...)
	case token.Has(scan.InCode|scan.InHeading) || s.isCapitalized(i-1) && s.Joined(i):
		return false // "Vertical Pod Autoscaler"
	case s.Next(i, apiNouns...):
		return !token.Has(scan.Initial) || !s.Next(i, "resource", "type", "message")
	}
	return isKind(t) && !s.isAction(t) && !token.Has(scan.Initial) && (!s.At(i+1).Has(scan.Capital) || !s.Joined(i+1)) && !s.isPartOfTerm(i)
}

// isCapitalized reports whether a token has a capital that its place does not explain.
func (s *search) isCapitalized(i int) bool {
	token := s.At(i)
	return token.Has(scan.Capital) && !token.Has(scan.Initial|scan.InCode) && !s.Is(i, "kubernetes")
}

// isPartOfTerm reports whether a word and the next spell another type: "Service account".
func (s *search) isPartOfTerm(i int) bool {
	return s.Joined(i+1) && slices.ContainsFunc(s.typesNamed(s.Word(i)+s.Word(i+1)), hasKind) || s.Next(i, "mesh", "authorizer", "authorization")
}

// aboutOtherSchema reports whether the sentence is about a configuration file or a
// protocol, whose names often equal those of the API.
func (s *search) aboutOtherSchema(i int) bool {
	from, to := s.Sentence(i)
	for j := from; j < to; j++ {
		word := s.Word(j)
		if s.Is(j, "config", "configuration", "kubeconfig", "cri", "grpc", "rpc") {
			return true
		}
		if head, _, _ := strings.Cut(word, "."); s.At(j).Has(scan.Capital) && strings.HasSuffix(head, "Configuration") && s.typesNamed(head) == nil {
			return true
		}
	}
	return false
}
