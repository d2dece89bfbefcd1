package kubernetes

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
)

const (
	maxSkeletonDepth = 12
	maxSkeletonLines = 400
)

type manifest struct {
	strings.Builder
	lines int
	dash  bool         // the next key starts an item of a list
	open  []*api.Field // the fields that are being written, to end recursion
}

// Skeleton returns a manifest with the kind's own fields and those of its spec,
// and below them what is required.
func Skeleton(t *api.Type) string {
	var w manifest
	w.line(0, "apiVersion", plainOrQuoted(t.APIVersion()), false)
	w.line(0, "kind", plainOrQuoted(t.Name), false)
	w.line(0, "metadata", "", false)
	w.line(1, "name", "example", false)
	if t.Kind.Scope == "Namespaced" {
		w.line(1, "namespace", "default", false)
	}
	for _, f := range t.Fields {
		if !slices.Contains(standardFields, f.Name) && f.Name != "status" && isWritten(f) {
			w.field(0, f, f.Name == "spec")
		}
	}
	return strings.TrimSuffix(w.String(), "\n")
}

func isWritten(f *api.Field) bool {
	return f.Required || !f.Deprecated && f.Schema.Fact("readOnly") == ""
}

// field writes a field with all its children or, failing all, those that it needs.
func (w *manifest) field(depth int, f *api.Field, all bool) {
	var children []*api.Field
	if (all || f.Required || leadsOn(f)) && len(w.open) < maxSkeletonDepth && w.lines < maxSkeletonLines && !slices.Contains(w.open, f) {
		for _, c := range f.Children() {
			if all && isWritten(c) || c.Required || leadsOn(c) {
				children = append(children, c)
			}
		}
	}
	s := valueSchema(f)
	isList := s.Type == "array" && s.Elem != nil && s.Elem.Elem == nil
	if len(children) == 0 || s.Elem != nil && !isList {
		w.line(depth, f.Name, sample(f, s), f.Required)
		return
	}
	w.line(depth, f.Name, "", f.Required)
	if w.dash = isList; isList {
		depth++
	}
	w.open = append(w.open, f)
	for _, c := range children {
		w.field(depth+1, c, false)
	}
	w.open = w.open[:len(w.open)-1]
}

// leadsOn reports whether a field is a template or its spec, which schemas leave
// optional although a manifest is of no use without them.
func leadsOn(f *api.Field) bool {
	return (f.Name == "spec" || f.Name == "template") && len(f.Children()) > 0
}

// valueSchema looks through a named scalar or list.
func valueSchema(f *api.Field) *api.Schema {
	if t := f.Owner.API.Type(f.Schema.Ref); t != nil && t.Form == api.Value && t.Schema != nil {
		return t.Schema
	}
	return &f.Schema
}

// sample returns a field's default, its first allowed value, or its type's zero.
func sample(f *api.Field, s *api.Schema) string {
	const maxDefault = 60
	switch enum := f.Enum(); {
	case f.Schema.Default != "" && len(f.Schema.Default) <= maxDefault:
		return f.Schema.Default
	case s.Type == "array":
		return "[]"
	case len(enum) > 0 && s.Type == "string":
		return plainOrQuoted(enum[0].Value)
	}
	switch s.Type {
	case "string":
		return `""`
	case "boolean":
		return "false"
	case "integer", "number", api.IntOrString:
		if minimum := s.Fact("minimum"); minimum != "" && strings.Trim(minimum, "0123456789") == "" {
			return minimum
		}
		return "0"
	}
	return "{}"
}

// plainOrQuoted quotes a text that YAML could read as anything but that text.
func plainOrQuoted(text string) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	lower := strings.ToLower(text)
	if text == "" || strings.Trim(lower, letters+"0123456789./-_") != "" || !strings.Contains(letters, lower[:1]) ||
		slices.Contains([]string{"true", "false", "yes", "no", "on", "off", "null", "y", "n"}, lower) {
		return strconv.Quote(text)
	}
	return text
}

// line writes a key with its value, or with none if the lines below have that.
func (w *manifest) line(depth int, name, value string, required bool) {
	indent := strings.Repeat("  ", depth)
	if w.dash {
		indent = indent[2:] + "- "
	}
	w.WriteString(strings.TrimSuffix(indent+plainOrQuoted(name)+": "+value, " "))
	if required {
		w.WriteString(" # required")
	}
	w.WriteByte('\n')
	w.dash = false
	w.lines++
}
