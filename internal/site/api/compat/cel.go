package compat

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"almanac/internal/site/xslices"
)

// The limits on reasoning about a rule. Past them it may break, like any that is not understood.
const (
	maxTokens     = 1000
	maxProofSteps = 20_000
)

var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[rR]?(?:"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|[\w.]+|&&|\|\||[<>=!]=|\S`)
})

// tokens cuts a rule into words, of which a dotted path is one. Plain strings all get single quotes.
func tokens(rule string) []string {
	list := token().FindAllString(rule, -1)
	for i, t := range list {
		if len(t) > 1 && t[0] == '"' && !strings.ContainsAny(t[1:len(t)-1], `'"\`) {
			list[i] = "'" + t[1:len(t)-1] + "'"
		}
	}
	return list
}

// formula is the logic of a rule, with each negation moved down to a comparison.
type formula struct {
	op          string // and, or, a comparison, or "" for any other test
	parts       []formula
	left, right string
	negated     bool // of a test or of "=="
}

const (
	and = "&&"
	or  = "||"
)

// constant is all of nothing, or any of nothing.
func constant(value bool) formula {
	if value {
		return formula{op: and}
	}
	return formula{op: or}
}

func (f formula) isConstant(value bool) bool { return f.op == constant(value).op && len(f.parts) == 0 }

func combine(op string, parts ...formula) formula {
	parts = slices.DeleteFunc(parts, func(f formula) bool { return f.isConstant(op == and) })
	if slices.ContainsFunc(parts, func(f formula) bool { return f.isConstant(op != and) }) {
		return constant(op != and)
	}
	return formula{op: op, parts: parts}
}

var opposites = map[string]string{and: or, or: and, "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

func (f formula) not() formula {
	if opposites[f.op] == "" {
		f.negated = !f.negated
		return f
	}
	f.op, f.parts = opposites[f.op], slices.Clone(f.parts)
	for i, part := range f.parts {
		f.parts[i] = part.not()
	}
	return f
}

// split cuts tokens at each separator that stands outside all brackets.
func split(list []string, separator string) (pieces [][]string) {
	depth, start := 0, 0
	for i, t := range list {
		switch {
		case t == "(" || t == "[" || t == "{":
			depth++
		case t == ")" || t == "]" || t == "}":
			depth--
		case depth == 0 && t == separator:
			pieces, start = append(pieces, list[start:i]), i+1
		}
	}
	return append(pieces, list[start:])
}

// inside returns what stands between a bracket that opens the tokens and the one that closes them.
func inside(list []string, open string) ([]string, bool) {
	depth := 0
	for i, t := range list {
		switch t {
		case "(", "[":
			depth++
		case ")", "]":
			depth--
		}
		if depth == 0 {
			if i == len(list)-1 && i > 0 && list[0] == open {
				return list[1:i], true
			}
			break
		}
	}
	return nil, false
}

// parse reads a rule, and puts true or false for each test whose outcome the scope knows.
func (s scope) parse(list []string) formula {
	test := formula{left: strings.Join(list, " ")}
	if len(list) == 0 || len(list) > maxTokens {
		return test
	}
	if condition := split(list, "?"); len(condition) > 1 {
		rest := list[len(condition[0])+1:]
		then := split(rest, ":")[0]
		if len(then) == len(rest) || len(split(then, "?")) > 1 || slices.Contains(condition[0], "?") {
			return test
		}
		c := s.parse(condition[0])
		return combine(and, combine(or, c.not(), s.parse(then)), combine(or, c, s.parse(rest[len(then)+1:])))
	}
	for _, op := range []string{or, and} {
		if pieces := split(list, op); len(pieces) > 1 {
			return combine(op, xslices.Map(pieces, s.parse)...)
		}
	}
	for _, op := range []string{"==", "!=", "<=", ">=", "<", ">", "in"} {
		if sides := split(list, op); len(sides) == 2 {
			return s.comparison(sides[0], op, sides[1])
		} else if len(sides) > 2 {
			return test
		}
	}
	if inner, ok := inside(list, "("); ok {
		return s.parse(inner)
	}
	switch arguments, isCall := inside(list[1:], "("); {
	case list[0] == "!":
		return s.parse(list[1:]).not()
	case test.left == "true" || test.left == "false":
		return constant(test.left == "true")
	case isCall && list[0] == "has" && len(arguments) == 1:
		if outcome, known := s.has(arguments[0]); known {
			return constant(outcome)
		}
	case s.macro(list, ".all").isConstant(true):
		return constant(true)
	case s.macro(list, ".exists").isConstant(false):
		return constant(false)
	}
	return test
}

// macro returns the test that a call such as self.all(x, …) puts to each item.
func (s scope) macro(call []string, name string) formula {
	if len(call) > 0 && strings.HasSuffix(call[0], name) {
		if arguments, ok := inside(call[1:], "("); ok && len(arguments) > 2 && len(split(arguments, ",")) == 2 {
			return s.with(arguments[0], strings.TrimSuffix(call[0], name)).parse(arguments[2:])
		}
	}
	return formula{}
}

func (s scope) comparison(left []string, op string, right []string) formula {
	if len(left) == 1 && isLiteral(left[0]) && op != "in" { // 1 < a
		left, right, op = right, left, strings.NewReplacer("<", ">", ">", "<").Replace(op)
	}
	if len(left) == 4 && left[0] == "size" { // size(a)
		left = []string{left[2] + ".size", "(", ")"}
	}
	f := formula{op: op, left: strings.Join(left, " "), right: strings.Join(right, " ")}
	switch items, isList := inside(right, "["); {
	case op == "!=":
		return s.comparison(left, "==", right).not()
	case op != "in" && counting().MatchString(f.left):
		return s.count(f, left)
	case op == "in" && isList:
		var parts []formula
		for _, item := range split(items, ",") {
			parts = append(parts, s.comparison(left, "==", item))
		}
		return combine(or, parts...)
	case op == "==" && len(left) == 1 && len(right) == 1 && len(f.right) > 2 && f.right[0] == '\'':
		if b, _ := s.lookup(f.left); b.from != nil && b.from.enum != nil && !slices.Contains(b.from.enum, strings.Trim(f.right, "'")) {
			return constant(false)
		}
	case strings.HasSuffix(f.left, ") .size ( )") && s.macro(left[:len(left)-3], ".filter").isConstant(false):
		if none := (formula{op: "==", left: f.left, right: "0"}); none.entails(f) {
			return constant(true)
		}
	}
	return f
}

func isLiteral(token string) bool { return strings.ContainsAny(token[:1], "'0123456789") }

// counting matches the two ways in which generators count the fields that are set.
var counting = sync.OnceValue(func() *regexp.Regexp {
	const has = `has \( [\w.]+ \)`
	return regexp.MustCompile(`^(?:\[ (?:` + has + ` (?:, )?)+\] \.filter \( \w+ , \w+ (?:== true )?\) \.size \( \)|(?:\( ` + has + ` \? 1 : 0 \)(?: \+ )?)+)$`)
})

// count leaves out of such a count the fields that no old value has. What is left may be too few to fail it.
func (s scope) count(f formula, left []string) formula {
	var paths []string
	least := 0
	for i, t := range left {
		if t != "has" || left[i+1] != "(" {
			continue
		}
		if outcome, known := s.has(left[i+2]); outcome || !known {
			if paths = append(paths, left[i+2]); known {
				least++
			}
		}
	}
	slices.Sort(paths)
	f.left = "count " + strings.Join(paths, " ")
	for n := least; n <= len(paths); n++ {
		if !(formula{op: "==", left: f.left, right: strconv.Itoa(n)}).entails(f) {
			return f
		}
	}
	return constant(true)
}
