package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/kubernetes"
)

// factOrder is the order in which a schema lists its facts.
var factOrder = [...]string{
	"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "pattern",
	"contentEncoding", "contentMediaType", "minItems", "maxItems", "uniqueItems", "minContains", "maxContains",
	"minProperties", "maxProperties", "additionalProperties", "oneOf", "anyOf", "discriminator",
	"nullable", "readOnly", "writeOnly", "listType", "listMapKeys", "mapType", "patchStrategy", "patchMergeKey",
	"preserveUnknownFields", "embeddedResource",
}

func sortFacts(facts []api.Fact) {
	if len(facts) > 1 {
		slices.SortStableFunc(facts, func(a, b api.Fact) int {
			return cmp.Compare(slices.Index(factOrder[:], a.Name), slices.Index(factOrder[:], b.Name))
		})
	}
}

// addFact keeps the first value of a fact, but for choices, of which a schema may have several.
func (s *Shape) addFact(name, value string) {
	isChoice := name == "oneOf" || name == "anyOf"
	if value != "" && (s.Fact(name) == "" || isChoice && !slices.Contains(s.Facts, api.Fact{Name: name, Value: value})) {
		s.Facts = append(s.Facts, api.Fact{Name: name, Value: value})
	}
}

func (s *Shape) addFlag(name string, value tree.Value) {
	if value.True() {
		s.addFact(name, "true")
	}
}

// readKeyword reads a keyword of schema that holds no other schema.
func (r *Reader) readKeyword(s *Shape, key, value, schema tree.Value) {
	switch string(key.Bytes()) {
	case "description":
		s.Description = cmp.Or(strings.TrimSpace(value.Text()), s.Description)
	case "title":
		// Generators put a one-line comment here, and people the schema's name.
		if title := value.Text(); strings.Contains(title, " ") && strings.TrimSpace(schema.Get("description").Text()) == "" {
			s.Description = title
		} else {
			s.Other = append(s.Other, Other(key, value))
		}
	case "type":
		s.readType(value)
	case "format":
		s.Format = value.Text()
	case "required":
		if value.Kind() == tree.List {
			s.required = value.Texts()
		}
	case "deprecated":
		s.Deprecated = value.True()
	case "default":
		s.Default = value.JSON()
		if r.SkipZeroDefaults && slices.Contains([]string{"{}", `""`, "0", "false"}, s.Default) {
			s.Default = ""
		}
	case "example":
		if s.Example = Example(value); s.Example == "" {
			s.Other = append(s.Other, Other(key, value))
		}
	case "examples":
		for first := range value.Items() {
			s.Example = cmp.Or(s.Example, Example(first))
		}
		s.Other = append(s.Other, Other(key, value))
	case "enum":
		if schema.Get("const").Exists() {
			s.Other = append(s.Other, Other(key, value))
		} else {
			s.readEnum(value, schema)
		}
	case "const":
		s.Enum = []api.EnumValue{{Value: enumText(value)}}
	case "minimum":
		s.readBound("minimum", "exclusiveMinimum", value, schema)
	case "maximum":
		s.readBound("maximum", "exclusiveMaximum", value, schema)
	case "exclusiveMinimum", "exclusiveMaximum":
		if !value.True() && !value.Is("false") {
			s.addFact(key.Text(), value.Text())
		}
	case "multipleOf", "minLength", "maxLength", "pattern", "minItems", "maxItems", "minProperties", "maxProperties",
		"minContains", "maxContains", "contentEncoding", "contentMediaType":
		s.addFact(key.Text(), value.Text())
	case "uniqueItems", "nullable", "readOnly", "writeOnly":
		s.addFlag(key.Text(), value)
	case "x-nullable":
		s.addFlag("nullable", value)
	case "discriminator":
		s.addFact("discriminator", cmp.Or(value.Text(), value.Get("propertyName").Text()))
		for tag, target := range value.Get("mapping").Pairs() {
			name := target.Text()
			if !strings.ContainsAny(name, "#/") { // a schema's name, and no reference
				name = "#/" + name
			}
			s.Other = append(s.Other, api.Fact{Name: api.Mapping + tag.Text(), Value: Name(name)})
		}
		s.Other = append(s.Other, Others("the discriminator's ", value, "propertyName", "mapping")...)
	case "$schema", "$id", "$anchor", "$defs", "definitions", kubernetes.KindExtension, "x-enum-descriptions", "x-enumDescriptions":
		// They say where the schema is, or are read with another keyword.
	default:
		s.readExtension(key, value)
	}
}

// Example returns an example as JSON, or "" if it would not fit on a line or two.
func Example(value tree.Value) string {
	const maxBytes = 200
	if value.Kind() == tree.Null || value.Size() > maxBytes {
		return ""
	}
	return value.JSON()
}

// Other keeps a key that the model has no place for.
func Other(key, value tree.Value) api.Fact { return api.Fact{Name: key.Text(), Value: Abridged(value)} }

// Abridged returns a value as JSON. A long one is cut, and ends in its hash.
func Abridged(value tree.Value) string {
	const maxBytes = 200
	text := value.JSON()
	if len(text) > maxBytes {
		text = fmt.Sprintf("%s… (%08x)", strings.ToValidUTF8(text[:maxBytes], ""), uint32(xxh3.HashString(text)))
	}
	return text
}

// Others is Other for each key of a map but the known ones, with a prefix to its name.
func Others(prefix string, m tree.Value, known ...string) (facts []api.Fact) {
	for key, value := range m.Pairs() {
		if !slices.ContainsFunc(known, key.Is) {
			facts = append(facts, api.Fact{Name: prefix + key.Text(), Value: Abridged(value)})
		}
	}
	return facts
}

func (s *Shape) readExtension(key, value tree.Value) {
	switch name := key.Text(); {
	case kubernetes.FactExtensions[name] != "":
		s.addFact(kubernetes.FactExtensions[name], strings.Join(value.Texts(), ", "))
	case kubernetes.FlagExtensions[name] != "":
		s.addFlag(kubernetes.FlagExtensions[name], value)
	case name == kubernetes.IntOrStringExtension:
		if value.True() {
			s.Type = api.IntOrString
		}
	case name == kubernetes.RulesExtension:
		for rule := range value.Items() {
			shown := "message"
			if rule.Get(shown).Text() == "" {
				shown = "messageExpression"
			}
			s.Rules = append(s.Rules, api.Rule{Rule: strings.TrimSpace(rule.Get("rule").Text()), Message: rule.Get(shown).Text()})
			s.Other = append(s.Other, Others("a rule's ", rule, "rule", shown)...)
		}
	case name == kubernetes.UnionsExtension:
		for union := range value.Items() {
			var names []string
			for name := range union.Get("fields-to-discriminateBy").Pairs() {
				names = append(names, name.Text())
			}
			if len(names) > 1 {
				s.addFact("oneOf", "at most one of "+strings.Join(names, ", "))
			}
			s.addFact("discriminator", union.Get("discriminator").Text())
		}
	default:
		s.Other = append(s.Other, Other(key, value))
	}
}

// readType reads one type, or OpenAPI 3.1's list of them.
func (s *Shape) readType(value tree.Value) {
	if s.Type == api.IntOrString {
		return
	}
	if value.Kind() != tree.List {
		s.Type = value.Text()
		return
	}
	for _, name := range value.Texts() {
		if name == "null" || name == "" {
			s.addFact("nullable", "true")
		} else {
			s.Union = append(s.Union, api.Schema{Type: name})
		}
	}
	s.simplifyUnion()
}

// readBound gives OpenAPI 3.0's flag for an exclusive bound the form that 3.1 has.
func (s *Shape) readBound(name, exclusive string, value, schema tree.Value) {
	if schema.Get(exclusive).True() {
		name = exclusive
	}
	s.addFact(name, value.Text())
}

func (s *Shape) readEnum(values, schema tree.Value) {
	descriptions := cmp.Or(schema.Get("x-enum-descriptions"), schema.Get("x-enumDescriptions"))
	byPosition := descriptions.Texts()
	for value := range values.Items() {
		v := api.EnumValue{Value: enumText(value)}
		if descriptions.Kind() == tree.Map {
			v.Description = descriptions.Lookup(v.Value).Text()
		} else if len(s.Enum) < len(byPosition) {
			v.Description = byPosition[len(s.Enum)]
		}
		s.Enum = append(s.Enum, v)
	}
}

func enumText(value tree.Value) string {
	if value.Kind() == tree.String && !value.Is("null") { // which would be taken for null itself
		return value.Text()
	}
	return value.JSON()
}

// enumType returns the type that a schema's values imply, or "".
func enumType(schema tree.Value) string {
	for value := range schema.Get("enum").Items() {
		if value.Kind() != tree.String {
			return ""
		}
	}
	if constant := schema.Get("const"); constant.Exists() && constant.Kind() != tree.String {
		return ""
	}
	return "string"
}
