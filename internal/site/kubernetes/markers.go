package kubernetes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/site/api"
	"almanac/internal/site/version"
)

const (
	validation = "kubebuilder:validation:"
	maxLiteral = 32 // levels in a default value
)

// factNames are the facts that markers can state, in the order that schemas list them.
var factNames = []string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
	"pattern", "minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties", "oneOf", "anyOf", "nullable",
	"listType", "listMapKeys", "mapType", "patchStrategy", "patchMergeKey", "preserveUnknownFields", "embeddedResource"}

// otherSpellings maps markers, in lower case and less their prefix, to their facts.
var otherSpellings = map[string]string{"listmapkey": "listMapKeys", "structtype": "mapType", "xembeddedresource": "embeddedResource",
	"xpreserveunknownfields": "preserveUnknownFields", "kubebuilder:pruning:preserveunknownfields": "preserveUnknownFields"}

var choices = map[string]api.Fact{"ExactlyOneOf": {Name: "oneOf", Value: "exactly one of "},
	"AtMostOneOf": {Name: "oneOf", Value: "at most one of "}, "AtLeastOneOf": {Name: "anyOf", Value: "at least one of "}}

// Constants returns the JSON of a named constant, or "". It may be nil.
type Constants func(name string) string

// Field fills in what a field's comment says. Its Schema and Required must already
// be what the declaration implies.
func (c Comment) Field(f *api.Field, constants Constants) {
	f.Description = c.Text
	f.Deprecated = f.Deprecated || api.SaysDeprecated(f.Name, c.Text)
	// Where several forms stand, the plain one wins.
	for _, names := range [][2]string{{"k8s:required", "k8s:optional"}, {validation + "Required", validation + "Optional"}, {"required", "optional"}} {
		f.Required = c.Has(names[0]) || f.Required && !c.Has(names[1])
	}
	for _, m := range c.Markers {
		switch strings.TrimPrefix(strings.TrimPrefix(m.Name, "k8s:"), validation) {
		case "optional", "required", "Optional", "Required":
		case "featureGate", "openshift:enable:FeatureGate":
			f.Gates = append(f.Gates, list(m.Value)...)
		default:
			if !m.constrain(&f.Schema, constants) {
				f.Detail = cmp.Or(f.Detail, new(api.Detail))
				f.Detail.Markers = append(f.Detail.Markers, m.Written)
			}
		}
	}
	finish(&f.Schema)
}

// Type fills in what a type's comment says, as of a version. Its Kind must already be set.
func (c Comment) Type(t *api.Type, v version.Version, constants Constants) {
	t.Description = c.Text
	t.Deprecated = t.Deprecated || api.SaysDeprecated(t.Name, c.Text)
	s := cmp.Or(t.Schema, &api.Schema{Type: "object"})
	for _, m := range c.Markers {
		if m.constrain(s, constants) {
			t.Schema = s
		} else if (t.Kind == nil || !m.describeKind(t)) && !m.steersGenerator() {
			t.Markers = append(t.Markers, m.Written)
		}
	}
	if t.Kind != nil {
		c.applyLifecycle(t, v)
	}
	finish(s)
}

// MarksEnum reports whether a type's constants are all the values that it allows.
func (c Comment) MarksEnum() bool { return c.Has("enum", "k8s:enum") }

// MarksPattern reports whether a type's values are those that match a pattern.
func (c Comment) MarksPattern() bool { return c.Has("kubebuilder:validation:Pattern") }

// MarksAllOptional reports whether a package's fields are optional unless they say otherwise.
func (c Comment) MarksAllOptional() bool { return c.Has("kubebuilder:validation:Optional") }

// steersGenerator reports whether a marker is about Go code, not about the API.
func (m Marker) steersGenerator() bool {
	return m.Name == "enum" || m.Name == "k8s:enum" || slices.ContainsFunc(
		[]string{"genclient", "k8s:deepcopy-gen", "k8s:conversion-gen", "k8s:defaulter-gen", "k8s:openapi-gen", "kubebuilder:object:"},
		func(prefix string) bool { return strings.HasPrefix(m.Name, prefix) })
}

// describeKind reports whether the model now holds all that the marker says.
func (m Marker) describeKind(t *api.Type) bool {
	k := t.Kind
	switch m.Name {
	case "genclient", "kubebuilder:object:root":
		k.Scope = cmp.Or(k.Scope, "Namespaced")
	case "genclient:nonNamespaced":
		k.Scope = "Cluster"
	case "kubebuilder:storageversion":
		k.Storage = true
	case "kubebuilder:unservedversion", "kubebuilder:skipversion":
		k.Served = false
	case "kubebuilder:deprecatedversion":
		t.Deprecated, k.DeprecationWarning = true, arguments(m.Value)["warning"]
	case "kubebuilder:printcolumn":
		a := arguments(m.Value)
		k.Columns = append(k.Columns, api.Column{Name: a["name"], Type: a["type"], Path: a["jsonpath"], Description: a["description"]})
	case "kubebuilder:resource":
		a := arguments(m.Value)
		k.Scope, k.Plural = cmp.Or(a["scope"], k.Scope), cmp.Or(a["path"], k.Plural)
		k.ShortNames = append(k.ShortNames, list(a["shortname"])...)
		return a["categories"] == ""
	case lifecycle + "replacement":
		if parts := strings.Split(m.Value, ","); len(parts) == 3 {
			k.Replacement = strings.TrimPrefix(parts[0]+"/"+parts[1], "/")
		}
		return false
	default:
		return false
	}
	return true
}

// constrain applies a marker that is about a value, and reports whether it is one.
func (m Marker) constrain(s *api.Schema, constants Constants) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(m.Name, validation), "k8s:"), "validation:")
	if rest, ok := strings.CutPrefix(name, "items:"); ok && s.Elem != nil {
		name, s = rest, s.Elem
	}
	switch name {
	case "default", "kubebuilder:default":
		if constant, ok := strings.CutPrefix(m.Value, "ref("); !ok {
			s.Default = literal(m.Value, s, 0)
		} else if constants != nil {
			s.Default = constants(strings.TrimSuffix(constant, ")"))
		}
		return s.Default != ""
	case "Enum":
		s.Enum = nil
		for _, value := range list(m.Value) {
			s.Enum = append(s.Enum, api.EnumValue{Value: value})
		}
	case "XValidation":
		a := arguments(m.Value)
		s.Rules = append(s.Rules, api.Rule{Rule: a["rule"], Message: cmp.Or(a["message"], a["messageexpression"])})
	case "Format", "format":
		s.Format = Unquote(m.Value)
	case "Type":
		if value := Unquote(m.Value); s.Elem == nil && s.Ref == "" && value != "" {
			s.Type = value
		}
	case "XIntOrString":
		if s.Ref == "" {
			s.Type, s.Elem = api.IntOrString, nil
		}
	case "ExactlyOneOf", "AtMostOneOf", "AtLeastOneOf":
		s.Facts = append(s.Facts, api.Fact{Name: choices[name].Name, Value: choices[name].Value + strings.Join(list(m.Value), ", ")})
	default:
		i := slices.IndexFunc(factNames, func(fact string) bool { return strings.EqualFold(fact, name) })
		switch other := otherSpellings[strings.ToLower(name)]; {
		case other != "":
			SetFact(s, other, cmp.Or(Unquote(m.Value), "true"))
		case i >= 0 && !strings.HasSuffix(name, "Of") || strings.EqualFold(name, "multipleOf"): // +oneOf names a group of fields
			SetFact(s, factNames[i], cmp.Or(Unquote(m.Value), "true"))
		default:
			return false
		}
	}
	return true
}

// SetFact states a fact. A second listMapKeys adds to the first.
func SetFact(s *api.Schema, name, value string) {
	i := slices.IndexFunc(s.Facts, func(f api.Fact) bool { return f.Name == name })
	switch {
	case value == "" || value == "false":
	case i < 0:
		s.Facts = append(s.Facts, api.Fact{Name: name, Value: value})
	case name != "listMapKeys":
		s.Facts[i].Value = value
	case len(s.Facts[i].Value) < 1000 && !slices.Contains(strings.Split(s.Facts[i].Value, ", "), value):
		s.Facts[i].Value += ", " + value
	}
}

// finish gives facts the form and order that they have when read from OpenAPI.
func finish(s *api.Schema) {
	for ; s != nil; s = s.Elem {
		for _, pair := range [][2]string{{"minimum", "exclusiveMinimum"}, {"maximum", "exclusiveMaximum"}} {
			if s.Fact(pair[1]) == "true" {
				SetFact(s, pair[1], s.Fact(pair[0]))
				s.Facts = slices.DeleteFunc(s.Facts, func(f api.Fact) bool { return f.Name == pair[0] })
			}
		}
		slices.SortStableFunc(s.Facts, func(a, b api.Fact) int {
			return cmp.Compare(slices.Index(factNames, a.Name), slices.Index(factNames, b.Name))
		})
	}
}

// literal turns a marker's value into JSON. Kubebuilder needs no quotes, and
// writes lists and objects alike in braces: {a,b} and {key: value}.
func literal(text string, s *api.Schema, depth int) string {
	if value := jsontext.Value(text); value.IsValid() && value.Compact() == nil {
		switch kind := value.Kind(); {
		case text == "{}" && s.Type == "array":
			return "[]"
		case s.Type != "string" || kind == '"':
			return string(value)
		}
	}
	if !strings.HasPrefix(text, "{") || !strings.HasSuffix(text, "}") || depth > maxLiteral {
		if s.Type == "array" && depth == 0 && s.Elem != nil {
			return literal("{"+strings.Join(split(text, ";"), ",")+"}", s, 1)
		}
		return Quote(Unquote(text))
	}
	brackets, items := "[]", split(text[1:len(text)-1], ",")
	for i, item := range items {
		if pair := split(item, ":"); len(pair) > 1 {
			brackets = "{}"
			items[i] = Quote(Unquote(pair[0])) + ":" + literal(strings.Join(pair[1:], ":"), new(api.Schema), depth+1)
		} else {
			items[i] = literal(item, cmp.Or(s.Elem, new(api.Schema)), depth+1)
		}
	}
	return brackets[:1] + strings.Join(items, ",") + brackets[1:]
}

// Quote returns a string as JSON.
func Quote(s string) string {
	quoted, err := jsontext.AppendQuote(nil, s)
	if err != nil {
		return strconv.Quote(s)
	}
	return string(quoted)
}
