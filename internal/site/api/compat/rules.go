package compat

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/xstrings"
)

// rules compares CEL rules. They are not run: a new one is harmless only if it
// plainly follows from the old ones, or from what the old schema could hold.
func (w *walker) rules(old, v *view) {
	if slices.Equal(old.rules, v.rules) {
		return
	}
	went, came := rulesOnlyIn(old, v), rulesOnlyIn(v, old)
	var was, is []string
	for _, r := range old.rules {
		if !slices.Contains(went, r) && r.Message != "" {
			was = append(was, "message: "+r.Message)
		}
	}
	for _, r := range v.rules {
		if !slices.Contains(came, r) && r.Message != "" {
			is = append(is, "message: "+r.Message)
		}
	}
	if w.otherLines(was, is); len(went)+len(came) == 0 {
		return
	}
	f := finding{what: api.ChangedRules, from: ruleLines(went), to: ruleLines(came)}
	f.weigh(func(from, to *view) answer { a, _ := refusesByRule(from, to); return a }, old, v)
	switch a, rule := refusesByRule(old, v); a {
	case no:
		f.spares, f.why = both, "all that passed the rules still does"
	case maybe:
		f.why = "what was valid may fail the rule “" + cmp.Or(rule.Message, xstrings.OneLine(rule.Rule)) + "”"
	case yes:
		f.why = "all that was valid fails the rule “" + cmp.Or(rule.Message, xstrings.OneLine(rule.Rule)) + "”"
	}
	if f.effect == eitherWay && w.lens.apply(api.Sent) == api.Received {
		f.why = "what is received may no longer pass the rule “" + cmp.Or(went[0].Message, xstrings.OneLine(went[0].Rule)) + "”"
	}
	w.add(f)
}

func rulesOnlyIn(v, other *view) []api.Rule {
	has := map[string]bool{}
	for _, r := range other.rules {
		has[strings.Join(tokens(r.Rule), " ")] = true
	}
	return slices.DeleteFunc(slices.Clone(v.rules), func(r api.Rule) bool { return has[strings.Join(tokens(r.Rule), " ")] })
}

func ruleLines(rules []api.Rule) string {
	list := make([]string, len(rules))
	for i, r := range rules {
		list[i] = xstrings.OneLine(r.Rule)
	}
	return lines(list)
}

// refusesByRule also returns the rule that does.
func refusesByRule(from, to *view) (worst answer, rule api.Rule) {
	self := binding{from.resolved(), to.resolved()}
	known := scope{"self": self, "oldSelf": self}
	given := formula{op: and}
	for _, r := range from.rules {
		given.parts = append(given.parts, known.parse(tokens(r.Rule)))
	}
	for _, r := range rulesOnlyIn(to, from) {
		a, steps := maybe, maxProofSteps
		if f := known.parse(tokens(r.Rule)); f.isConstant(false) {
			a = yes
		} else if given.implies(f, &steps) {
			a = no
		}
		if a > worst {
			worst, rule = a, r
		}
	}
	return worst, rule
}

// binding is what a name in a rule stands for: a value that one schema took, as the other sees it.
type binding struct{ from, to *view }

// scope has the names that a rule may use.
type scope map[string]binding

// lookup follows a path such as self.a.b. absent means that no old value can have it.
func (s scope) lookup(path string) (b binding, absent bool) {
	names := strings.Split(path, ".")
	b = s[names[0]]
	for _, name := range names[1:] {
		if b.from == nil || b.to == nil {
			return binding{}, false
		}
		keepsUnknown := b.from.fact("preserveUnknownFields") != "" || len(b.from.values) > 0
		if b = (binding{b.from.field(name), b.to.field(name)}); b.from == nil && b.to != nil {
			return binding{}, !keepsUnknown && b.to.fallback == ""
		}
	}
	return b, false
}

// has returns the outcome of has(path), if every old value gives the same.
func (s scope) has(path string) (outcome, known bool) {
	if _, absent := s.lookup(path); absent {
		return false, true
	}
	i := strings.LastIndexByte(path, '.')
	if i < 0 {
		return false, false
	}
	parent, _ := s.lookup(path[:i])
	return true, parent.from != nil && parent.from.required[path[i+1:]]
}

// with returns the scope of a macro, in which a name stands for each item of a list.
func (s scope) with(name, list string) scope {
	inner := maps.Clone(s)
	delete(inner, name)
	if b, _ := s.lookup(list); b.from != nil && b.to != nil {
		inner[name] = binding{newView(b.from.in, b.from.items).resolved(), newView(b.to.in, b.to.items).resolved()}
	}
	return inner
}
