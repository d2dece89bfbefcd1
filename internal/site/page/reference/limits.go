package reference

import (
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/page"
)

// Limits is the data of api-limits.html: all that constrains a value.
type Limits struct {
	Items     template.HTML // of api-limit.html
	Values    template.HTML // of api-value.html
	Described bool          // some value has a description
	Rules     template.HTML // of api-rule.html
	RuleCount string        // "2 validation rules"
	FewRules  bool          // few enough to start unfolded
}

// Limit is the data of api-limit.html.
type Limit struct {
	Name string    // "default", "max length"
	Code string    // its value, or a marker as written
	Link page.Link // or a proposal, or the page of a long enum
}

// Value is the data of api-value.html: one value of an enum.
type Value struct {
	Value       string        // as a manifest has it
	Number      string        // in protobuf
	Description template.HTML // rendered Markdown
}

var factWords = map[string]string{
	"exclusiveMinimum": "greater than", "exclusiveMaximum": "less than", "multipleOf": "multiple of",
	"minLength": "min length", "maxLength": "max length", "minItems": "min items", "maxItems": "max items", "uniqueItems": "unique items",
	"minProperties": "min entries", "maxProperties": "max entries", "additionalProperties": "other fields", "readOnly": "read-only", "writeOnly": "write-only",
	"listType": "list type", "listMapKeys": "list keys", "mapType": "map type", "patchStrategy": "patch strategy", "patchMergeKey": "merge key",
	"preserveUnknownFields": "keeps unknown fields", "embeddedResource": "embedded resource",
}

func limitOf(f api.Fact) Limit {
	var prefix string
	name := f.Name
	if i := strings.LastIndexByte(name, '.'); i >= 0 {
		prefix, name = "each item: ", name[i+1:]
		if strings.HasPrefix(f.Name, "values.") {
			prefix = "each value: "
		}
	}
	switch {
	case name == "oneOf" || name == "anyOf":
		return Limit{Name: prefix + f.Value}
	case name == "additionalProperties" && f.Value == "false":
		return Limit{Name: prefix + "no other fields"}
	case f.Value == "true" && name != "pattern":
		f.Value = ""
	}
	if words, ok := factWords[name]; ok {
		name = words
	}
	return Limit{Name: prefix + name, Code: f.Value}
}

// isShort reports whether a named enum is worth repeating at each field that has it.
func isShort(enum []api.EnumValue) bool {
	room := 2000
	for _, v := range enum {
		if room -= 80 + len(v.Value) + len(v.Description); room < 0 {
			return false
		}
	}
	return true
}

// limits renders what constrains a schema of version a.
func (s *shared) limits(schema *api.Schema, a *api.API, markers []string, extra ...Limit) template.HTML {
	var items []Limit
	enum := a.Enum(schema)
	if named := a.EnumType(schema); named != nil && !isShort(enum) {
		items, enum = append(items, Limit{Name: "one of", Link: page.Link{Text: "the " + english.Count(len(enum), "value", "values") + " of " + named.Name, URL: s.types[named].url}}), nil
	}
	if schema.Default != "" {
		items = append(items, Limit{Name: "default", Code: schema.Default})
	}
	for _, f := range schema.AllFacts() {
		items = append(items, limitOf(f))
	}
	if schema.Example != "" {
		items = append(items, Limit{Name: "example", Code: schema.Example})
	}
	items = append(items, extra...)
	for _, marker := range markers {
		items = append(items, Limit{Code: marker})
	}
	rules := schema.AllRules()
	if len(items)+len(enum)+len(rules) == 0 {
		return ""
	}
	const fewRules = 2
	data := Limits{
		Items: page.Each(s.Renderer, "api-limit.html", items, same),
		Values: page.Each(s.Renderer, "api-value.html", enum, func(v api.EnumValue) Value {
			if v.Value == "" {
				v.Value = `""`
			}
			return Value{v.Value, v.Number, s.Description(v.Description)}
		}),
		Described: slices.ContainsFunc(enum, func(v api.EnumValue) bool { return v.Description != "" }),
		Rules:     page.Each(s.Renderer, "api-rule.html", rules, same),
	}
	if len(rules) > 0 {
		data.RuleCount, data.FewRules = english.Count(len(rules), "validation rule", "validation rules"), len(rules) <= fewRules
	}
	return s.HTML("api-limits.html", &data)
}
