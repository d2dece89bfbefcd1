package api

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// compatibility decides whether a changed type still takes every value that the old one did.
type compatibility struct {
	old, new *API
	seen     map[[2]string]bool
}

func (c *compatibility) accepts(old, s *Schema, depth int) bool {
	const maxDepth = 32
	before, after := c.old.Type(old.Ref), c.new.Type(s.Ref)
	switch {
	case depth > maxDepth:
		return false
	case s.Type == "any" || sameShape(old, s):
		return true
	case before != nil && before.Form == Value && before.Schema != nil:
		return c.accepts(before.Schema, s, depth+1)
	case after != nil && after.Form == Value && after.Schema != nil:
		return c.accepts(old, after.Schema, depth+1)
	case before != nil && after != nil:
		return c.acceptsFields(before, after, depth)
	case len(old.Union) > 0:
		return !slices.ContainsFunc(old.Union, func(u Schema) bool { return !c.accepts(&u, s, depth+1) })
	case len(s.Union) > 0:
		return slices.ContainsFunc(s.Union, func(u Schema) bool { return c.accepts(old, &u, depth+1) })
	case old.Elem != nil && s.Elem != nil:
		return old.Type == s.Type && old.Key == s.Key && c.accepts(old.Elem, s.Elem, depth+1)
	case old.Type == s.Type:
		return s.Format == "" || old.Format == "" && s.Type != "string" || old.Format == "int32" && s.Format == "int64" || old.Format == "float" && s.Format == "double"
	}
	return s.Type == IntOrString && (old.Type == "integer" || old.Type == "string") || s.Type == "number" && old.Type == "integer"
}

// acceptsFields compares a type with the one of another name that took its place.
func (c *compatibility) acceptsFields(old, t *Type, depth int) bool {
	pair := [2]string{old.Key(), t.Key()}
	if c.seen[pair] {
		return true
	}
	if c.seen == nil {
		c.seen = map[[2]string]bool{}
	}
	c.seen[pair] = true
	for before := range old.AllFields() {
		if f := t.Field(before.Path); f == nil || !c.accepts(&before.Schema, &f.Schema, depth+1) {
			return false
		}
	}
	return !slices.ContainsFunc(t.Fields, func(f *Field) bool {
		before := old.Field(f.Path)
		return f.Required && (before == nil || !before.Required)
	})
}

func (d *differ) compareConstraints(f *Field, old, s *Schema) {
	if old.Default != s.Default && !d.unknown(len(old.Default), len(s.Default)) {
		d.changed(f, ChangedDefault, old.Default, s.Default, old.Default != "")
	}
	if sameConstraints(old, s) {
		return
	}
	before, after := enumValues(old), enumValues(s)
	if went, came := difference(before, after); went+came != "" && !d.unknown(len(before), len(after)) {
		d.changed(f, ChangedEnum, went, came, len(after) > 0 && (went != "" || len(before) == 0))
	}
	oldFacts, facts := old.AllFacts(), s.AllFacts()
	if went, came := difference(factLines(oldFacts), factLines(facts)); went+came != "" && !d.unknown(len(went), len(came)) {
		d.changed(f, ChangedLimits, went, came, tightens(oldFacts, facts))
	}
	before, after = ruleLines(old), ruleLines(s)
	if went, came := difference(before, after); went+came != "" && !d.unknown(len(before), len(after)) {
		d.changed(f, ChangedRules, went, came, came != "" && (d.new == nil || !d.concernsNewFields(f, came)))
	}
}

// concernsNewFields reports whether each of the rules names a field that came with
// it, right below f. Such a rule guards the new field, which no old manifest has.
func (d *differ) concernsNewFields(f *Field, rules string) bool {
	fields := d.new.Fields
	if f != nil {
		fields = f.Fields
	}
	isNew := map[string]bool{}
	for _, child := range fields {
		isNew[strings.ToLower(child.Name)] = child.History.In(d.in.Previous) == nil
	}
	for rule := range strings.Lines(strings.ToLower(rules)) {
		words := strings.FieldsFunc(rule, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
		if !slices.ContainsFunc(words, func(word string) bool { return isNew[word] }) {
			return false
		}
	}
	return true
}

func sameConstraints(a, b *Schema) bool {
	if a == nil || b == nil {
		return a == b
	}
	return slices.Equal(a.Enum, b.Enum) && slices.Equal(a.Facts, b.Facts) && slices.Equal(a.Rules, b.Rules) && sameConstraints(a.Elem, b.Elem)
}

// AllFacts returns the schema's facts, then those of its items or values under
// names such as "items.maxLength".
func (s *Schema) AllFacts() []Fact {
	facts, prefix := slices.Clip(s.Facts), ""
	for ; s.Elem != nil; s = s.Elem {
		if s.Type == "map" {
			prefix += "values."
		} else {
			prefix += "items."
		}
		for _, f := range s.Elem.Facts {
			facts = append(facts, Fact{prefix + f.Name, f.Value})
		}
	}
	return facts
}

// AllRules returns the schema's rules, then those of its items or values.
func (s *Schema) AllRules() []Rule {
	rules := slices.Clip(s.Rules)
	for ; s.Elem != nil; s = s.Elem {
		rules = append(rules, s.Elem.Rules...)
	}
	return rules
}

func enumValues(s *Schema) (values []string) {
	for ; s != nil; s = s.Elem {
		for _, v := range s.Enum {
			if v.Value == "" {
				v.Value = `""`
			}
			values = append(values, v.Value)
		}
	}
	return values
}

func factLines(facts []Fact) (lines []string) {
	for _, f := range facts {
		lines = append(lines, f.Name+": "+f.Value)
	}
	return lines
}

func ruleLines(s *Schema) (lines []string) {
	for _, r := range s.AllRules() {
		lines = append(lines, strings.Join(strings.Fields(r.Rule), " "))
	}
	return lines
}

// difference returns the lines that only one of two lists has.
func difference(before, after []string) (went, came string) {
	only := func(list, other []string) string {
		has := make(map[string]bool, len(other))
		for _, line := range other {
			has[line] = true
		}
		return strings.Join(slices.DeleteFunc(slices.Clone(list), func(line string) bool { return has[line] }), "\n")
	}
	return only(before, after), only(after, before)
}

// tightens reports whether the new facts may refuse a value that the old ones
// allowed, or merge it in another way.
func tightens(old, facts []Fact) bool {
	before, after := Schema{Facts: old}, Schema{Facts: facts}
	for _, f := range facts {
		if !slices.Contains(old, f) && isTighter(f.baseName(), before.Fact(f.Name), f.Value) {
			return true
		}
	}
	return slices.ContainsFunc(old, func(f Fact) bool {
		return (f.baseName() == "nullable" || f.baseName() == "preserveUnknownFields") && after.Fact(f.Name) == ""
	})
}

func (f Fact) baseName() string { return f.Name[strings.LastIndexByte(f.Name, '.')+1:] }

func isTighter(name, from, to string) bool {
	a, errA := strconv.ParseFloat(from, 64)
	b, errB := strconv.ParseFloat(to, 64)
	numbers := errA == nil && errB == nil
	switch name {
	case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties":
		return !numbers || b < a
	case "minimum", "exclusiveMinimum":
		return !numbers || b > a
	case "minLength", "minItems", "minProperties":
		return b > a
	case "pattern", "multipleOf", "uniqueItems", "readOnly":
		return true
	case "additionalProperties":
		return to == "false"
	case "oneOf", "anyOf":
		return from == "" || !isSubset(strings.FieldsFunc(from, isSeparator), strings.FieldsFunc(to, isSeparator))
	case "listType", "listMapKeys", "mapType", "patchStrategy", "patchMergeKey":
		// A first annotation most often only writes down what was so already.
		return from != ""
	}
	return false
}

func isSeparator(r rune) bool { return r == ' ' || r == ',' }

func isSubset(part, whole []string) bool {
	went, _ := difference(part, whole)
	return went == ""
}
