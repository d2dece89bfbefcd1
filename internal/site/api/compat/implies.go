package compat

import (
	"slices"
	"strconv"
	"strings"
)

// implies reports whether g plainly holds wherever f does.
func (f formula) implies(g formula, steps *int) bool {
	if *steps--; *steps < 0 {
		return false
	}
	switch {
	case g.op == and:
		return !slices.ContainsFunc(g.parts, func(part formula) bool { return !f.implies(part, steps) })
	case f.op == or:
		return !slices.ContainsFunc(f.parts, func(part formula) bool { return !part.implies(g, steps) })
	case f.op == and || g.op == or:
		return slices.ContainsFunc(f.parts, func(part formula) bool { return part.implies(g, steps) }) ||
			slices.ContainsFunc(g.parts, func(part formula) bool { return f.implies(part, steps) })
	}
	return f.entails(g)
}

// entails is implies for two tests: they are the same, or bound one thing by numbers.
func (f formula) entails(g formula) bool {
	if f.left != g.left || f.negated != g.negated {
		return false
	}
	a, errA := strconv.ParseFloat(f.right, 64)
	b, errB := strconv.ParseFloat(g.right, 64)
	switch {
	case f.op == g.op && f.right == g.right:
		return true
	case errA != nil || errB != nil || f.negated || f.op != "==" && f.op[0] != g.op[0]:
		return false
	case a == b:
		return strings.HasSuffix(g.op, "=")
	}
	return g.op[0] == '<' && a < b || g.op[0] == '>' && a > b
}
