package compat

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"almanac/internal/site/api"
)

// answer says whether one view refuses a value that another takes.
type answer uint8

const (
	no answer = iota
	maybe
	yes
)

func yesIf(condition bool) answer {
	if condition {
		return yes
	}
	return no
}

// weigh asks a question both ways, which is why exchanging the versions exchanges the effects.
func (f *finding) weigh(refuses func(from, to *view) answer, old, v *view) {
	narrows, widens := refuses(old, v), refuses(v, old)
	f.effect, f.unsure = effectOf(narrows != no, widens != no), effectOf(narrows == maybe, widens == maybe)
}

// limit is a group of facts that together bound the values of some types.
type limit struct {
	names   []string
	on      types
	refuses func(from, to *view) answer // whether to refuses what from takes
	values  string                      // see finding.values
	spares  api.Flow
	tells   bool // a change with no effect is still worth listing, and not only another way to write the same
}

var limitTable = []limit{
	bound("minimum", "exclusiveMinimum", numbers, -1, math.Inf(-1), "with a smaller number"),
	bound("maximum", "exclusiveMaximum", numbers, 1, math.Inf(1), "with a larger number"),
	bound("minLength", "", texts, -1, 0, "with a shorter text"),
	bound("maxLength", "", texts, 1, math.Inf(1), "with a longer text"),
	bound("minItems", "", arrays, -1, 0, "with fewer items"),
	bound("maxItems", "", arrays, 1, math.Inf(1), "with more items"),
	bound("minContains", "", arrays, -1, 1, "with fewer such items"),
	bound("maxContains", "", arrays, 1, math.Inf(1), "with more such items"),
	bound("minProperties", "", objects, -1, 0, "with fewer entries"),
	bound("maxProperties", "", objects, 1, math.Inf(1), "with more entries"),
	{names: []string{"multipleOf"}, on: numbers, refuses: refusesMultiples, values: "with a number in between"},
	{names: []string{"pattern"}, on: texts, refuses: refusesByPattern, tells: true, values: "that does not match the pattern"},
	{names: []string{"format"}, on: scalars, refuses: refusesByFormat, tells: true, values: "with a value outside the format"},
	stated("contentEncoding", texts, "in another encoding"),
	stated("contentMediaType", texts, "of another media type"),
	stated("uniqueItems", arrays, "with an item twice"),
	stated("embeddedResource", objects, "that is no whole resource"),
	stated("discriminator", objects, "without that tag"),
	{names: []string{"oneOf", "anyOf"}, on: objects, refuses: refusesByChoice, values: "with another choice of these fields"},
	{names: []string{"additionalProperties"}, on: objects, values: "with other fields", refuses: func(from, to *view) answer {
		return yesIf(to.fact("additionalProperties") == "false" && from.fact("additionalProperties") != "false")
	}},
	{names: []string{"preserveUnknownFields"}, on: objects, values: "with other fields", spares: api.Received, refuses: func(from, to *view) answer {
		return yesIf(from.fact("preserveUnknownFields") != "" && to.fact("preserveUnknownFields") == "")
	}},
}

func (w *walker) limits(old, v *view) {
	if old.takesNull() != v.takesNull() && old.types != anything && v.types != anything || old.link() != nil && old.fact("nullable") != v.fact("nullable") {
		w.add(w.nullability(v.takesNull()))
	}
	if slices.Equal(old.facts, v.facts) {
		return
	}
	for _, l := range limitTable {
		f := finding{what: api.ChangedLimits, values: l.values, spares: l.spares}
		if f.from, f.to = w.factsChanged(old, v, l.names...); f.from == f.to || old.types&v.types&l.on == 0 {
			continue
		}
		if l.names[0] == "format" {
			if w.mixed {
				continue
			}
			f.what = api.ChangedType
			f.from, f.to = w.prefix+withFormat(old), w.prefix+withFormat(v)
		}
		if f.weigh(l.refuses, old, v); f.effect != neitherWay || l.tells {
			w.add(f)
		}
	}
	w.semantics(old, v)
}

func withFormat(v *view) string {
	if format := v.fact("format"); format != "" {
		return v.types.String() + " (" + format + ")"
	}
	return v.types.String()
}

func (w *walker) nullability(takesNull bool) finding {
	f := finding{what: api.ChangedLimits, from: w.prefix + "nullable: true", effect: effectOf(!takesNull, takesNull), values: "with null"}
	if takesNull {
		f.from, f.to = "", f.from
	}
	return f
}

// factsChanged returns the facts with some names that went and came.
func (w *walker) factsChanged(old, v *view, names ...string) (from, to string) {
	list := func(v *view) (list []string) {
		for _, f := range v.facts {
			if slices.Contains(names, f.Name) {
				list = append(list, w.prefix+f.Name+": "+f.Value)
			}
		}
		return list
	}
	went, came := difference(list(old), list(v))
	return lines(went), lines(came)
}

// bound is a least or, with the sign 1, a greatest value or size.
func bound(name, exclusive string, on types, sign, unbounded float64, values string) limit {
	type edge struct {
		at   float64 // times sign, so that less is tighter
		rest float64 // likewise, what a large number has beyond at
		open bool
	}
	tighter := func(a, b edge) bool {
		order := cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.rest, b.rest))
		return order < 0 || order == 0 && a.open && !b.open
	}
	tightest := func(v *view, whole bool) edge {
		best, stated := edge{at: sign * unbounded}, false
		for _, f := range v.facts {
			if n, err := strconv.ParseFloat(f.Value, 64); err == nil && (f.Name == name || f.Name == exclusive) {
				e := edge{at: sign * n, open: f.Name == exclusive}
				if exact, isWhole := new(big.Int).SetString(f.Value, 10); isWhole && math.Abs(n) >= 1<<53 {
					rounded, _ := big.NewFloat(n).Int(nil)
					rest, _ := exact.Sub(exact, rounded).Float64()
					e.rest = sign * rest
				} else if whole && e.open {
					e = edge{at: math.Ceil(e.at) - 1}
				} else if whole {
					e.at = math.Floor(e.at)
				}
				if !stated || tighter(e, best) {
					best, stated = e, true
				}
			}
		}
		return best
	}
	return limit{names: []string{name, exclusive}, on: on, values: values, refuses: func(from, to *view) answer {
		whole := from.types&to.types&fractions == 0
		limit := tightest(to, whole)
		return yesIf(tighter(limit, tightest(from, whole)) && anyValue(from, func(text string) bool {
			n, err := strconv.ParseFloat(text, 64)
			if on == texts {
				n, err = float64(utf8.RuneCountInString(strings.Trim(text, `"`))), nil
			}
			return err != nil || tighter(limit, edge{at: sign * n})
		}))
	}}
}

// anyValue reports whether some value of a view may fail a test, which is known if it has an enum.
func anyValue(v *view, fails func(string) bool) bool {
	return v.enum == nil || slices.ContainsFunc(v.enum, fails)
}

// stated is a fact that binds a value by being there.
func stated(name string, on types, values string) limit {
	return limit{names: []string{name}, on: on, values: values, refuses: func(from, to *view) answer { return yesIf(!isSubset(to.all(name), from.all(name))) }}
}

func refusesMultiples(from, to *view) answer {
	known := from.all("multipleOf")
	if from.types&fractions == 0 {
		known = append(known, "1")
	}
	return yesIf(slices.ContainsFunc(to.all("multipleOf"), func(step string) bool {
		return !slices.ContainsFunc(known, func(old string) bool {
			a, _ := strconv.ParseFloat(old, 64)
			b, _ := strconv.ParseFloat(step, 64)
			return old == step || a/b >= 0.5 && math.Abs(a/b-math.Round(a/b)) < 1e-9
		})
	}))
}

// refusesByPattern decides only the plain cases: a pattern that takes anything, or all that an enum has.
func refusesByPattern(from, to *view) (worst answer) {
	known := from.all("pattern")
	for _, pattern := range without(to.all("pattern"), known) {
		re, err := regexp.Compile(pattern)
		switch {
		case slices.Contains([]string{".*", "^.*$", "^.*", ".*$", "^(.*)$"}, pattern):
		case slices.ContainsFunc(known, func(old string) bool {
			return strings.HasPrefix(pattern, old+"|") || strings.HasSuffix(pattern, "|"+old)
		}):
		case from.enum != nil && err == nil:
			worst = max(worst, yesIf(anyValue(from, func(text string) bool { return !re.MatchString(strings.Trim(text, `"`)) })))
		case len(without(known, to.all("pattern"))) > 0:
			worst = max(worst, maybe)
		default:
			worst = yes
		}
	}
	return worst
}

// widerFormats has, for a format, those that take all of its values. No format at all takes any value.
var widerFormats = map[string][]string{
	"int8": {"int16", "int32", "float"}, "int16": {"int32", "float"}, "int32": {"double", "float"}, "uint8": {"int16", "uint16", "int32", "uint32", "uint64"},
	"uint16": {"int32", "uint32", "uint64"}, "uint32": {"uint64"}, "uri": {"uri-reference", "iri"}, "email": {"idn-email"}, "hostname": {"idn-hostname"},
}

func refusesByFormat(from, to *view) answer {
	old, format := from.fact("format"), to.fact("format")
	takesAll := slices.Contains([]string{"", "password", "double"}, format) || format == "int64" && to.types&texts == 0
	return yesIf(old != format && !takesAll && !slices.Contains(widerFormats[old], format))
}
