package schema

import (
	"cmp"
	"slices"
	"strconv"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
)

func newTerm(keyword, key string, parts ...Shape) api.Term {
	term := api.Term{Keyword: keyword, Key: key}
	for _, part := range parts {
		if keyword == "allOf" || len(part.Enum) == 1 {
			part.Description = "" // the whole or the value has it
		}
		part.Deprecated = part.Deprecated && keyword != "allOf"
		term.Parts = append(term.Parts, &api.Field{Schema: part.Alone(), Fields: part.Fields})
	}
	return term
}

// readComposed finishes a schema that is more than one type with its constraints.
// Its terms say what it accepts, and the rest of s becomes a summary for a reader.
func (r *Reader) readComposed(s *Shape, k *keywords, v tree.Value, terms []api.Term) {
	own := *s
	s.Facts, s.Rules, s.Fields = slices.Clone(s.Facts), slices.Clip(s.Rules), slices.Clip(s.Fields)
	if k.rare {
		terms = append(terms, r.readTerms(s, v)...)
		own.Other = s.Other
	}
	parts := r.readAllOf(s, k)
	terms = slices.Concat(terms, r.readChoice(s, &own, "oneOf", k.oneOf), r.readChoice(s, &own, "anyOf", k.anyOf))
	s.require()
	terms = append(terms, newTerm("allOf", "", append(parts, own)...))
	s.Terms = terms
}

// readTerms reads the rarer keywords that hold schemas.
func (r *Reader) readTerms(s *Shape, v tree.Value) (terms []api.Term) {
	for key, value := range v.Pairs() {
		switch keyword := key.Text(); keyword {
		case "not", "contains", "propertyNames", "contentSchema", "unevaluatedProperties", "unevaluatedItems":
			if terms = append(terms, newTerm(keyword, "", r.read(value))); keyword == "unevaluatedProperties" && value.Is("false") {
				s.addFact("additionalProperties", "false")
			}
		case "additionalItems":
			if v.Get("items").Kind() == tree.List {
				terms = append(terms, newTerm(keyword, "", r.read(value)))
			} else {
				s.Other = append(s.Other, Other(key, value))
			}
		case "if", "then", "else":
			if binds := v.Get("if").Exists() && (v.Get("then").Exists() || v.Get("else").Exists()); !binds {
				s.Other = append(s.Other, Other(key, value))
				continue
			} else if keyword != "if" {
				continue
			}
			then, otherwise := r.read(v.Get("then")), r.read(v.Get("else"))
			terms = append(terms, newTerm(keyword, "", r.read(value), then, otherwise))
			s.unite([]Shape{{Fields: then.Fields}, {Fields: otherwise.Fields}})
		case "prefixItems", "items":
			terms = append(terms, r.readTuple(s, value)...)
		case "patternProperties":
			for pattern, schema := range value.Pairs() {
				values := r.Read(schema)
				if terms = append(terms, newTerm(keyword, pattern.Text(), values)); len(s.Fields) == 0 && s.Elem == nil {
					s.hold("map", values)
				} else if len(s.Fields) > 0 && s.Elem == nil {
					s.addFact("additionalProperties", values.String())
				}
			}
		case "dependentSchemas", "dependentRequired", "dependencies":
			for name, needs := range value.Pairs() {
				if needs.Kind() != tree.List {
					dependent := r.read(needs)
					terms = append(terms, newTerm("dependentSchemas", name.Text(), dependent))
					s.unite([]Shape{{Fields: dependent.Fields}})
				}
				for needed := range needs.Items() {
					terms = append(terms, api.Term{Keyword: "dependentRequired", Key: name.Text() + " needs " + needed.Text()})
				}
			}
		}
	}
	return terms
}

// readTuple reads a list of the schemas of the first items, which a reader sees as a list of any of them.
func (r *Reader) readTuple(s *Shape, list tree.Value) (terms []api.Term) {
	if list.Kind() != tree.List {
		return nil
	}
	var items []Shape
	for item := range list.Items() {
		items = append(items, r.read(item))
		terms = append(terms, newTerm("prefixItems", strconv.Itoa(len(terms)), items[len(terms)]))
	}
	var elem Shape
	if elem.unite(items); len(elem.Union) == 0 {
		elem.Type = cmp.Or(elem.Type, "any")
	}
	s.hold("array", elem)
	return terms
}
