package jsonschema

import (
	"cmp"
	"net/url"

	"almanac/internal/site/api/tree"
	"almanac/internal/site/source"
)

// maxIdentifier is the longest $id that is followed, in bytes, with those around it.
const maxIdentifier = 2000

// identifiers knows the schemas that $id and $anchor name. Nothing is ever fetched.
type identifiers struct {
	schemas map[identifier]tree.Value
	bases   map[tree.Value]*url.URL // of each $ref
}

// identifier is an absolute URL within one file or, with no file, among all.
// Files that were copied from each other often have the same.
type identifier struct {
	file *source.File
	url  string
}

func identify(documents []tree.Value) *identifiers {
	ids := &identifiers{schemas: map[identifier]tree.Value{}, bases: map[tree.Value]*url.URL{}}
	for _, root := range documents {
		ids.walk(root, &url.URL{Scheme: "file", Path: "/" + root.File().Name})
	}
	return ids
}

func (ids *identifiers) walk(schema tree.Value, base *url.URL) {
	for item := range schema.Items() {
		ids.walk(item, base)
	}
	if id := cmp.Or(schema.Get("$id"), schema.Get("id")).Text(); id != "" {
		if own, err := base.Parse(id); err == nil && len(own.String()) <= maxIdentifier {
			base = own
			ids.add(own, schema)
		}
	}
	for key, value := range schema.Pairs() {
		switch string(key.Bytes()) {
		case "$ref", "$dynamicRef", "$recursiveRef":
			ids.bases[value] = base
		case "$anchor", "$dynamicAnchor":
			ids.add(base.ResolveReference(&url.URL{Fragment: value.Text()}), schema)
		case "properties", "patternProperties", "dependentSchemas", "definitions", "$defs":
			for _, member := range value.Pairs() {
				ids.walk(member, base)
			}
		case "default", "examples", "enum", "const": // data
		default:
			ids.walk(value, base)
		}
	}
}

func (ids *identifiers) add(id *url.URL, schema tree.Value) {
	for _, key := range []identifier{{schema.File(), id.String()}, {nil, id.String()}} {
		ids.schemas[key] = cmp.Or(ids.schemas[key], schema)
	}
}

func (ids *identifiers) locate(ref tree.Value) (schema tree.Value, pointer string) {
	base := ids.bases[ref]
	if base == nil || len(ids.schemas) == 0 {
		return schema, ""
	}
	target, err := base.Parse(ref.Text())
	if err != nil {
		return schema, ""
	}
	if target.Fragment != "" && target.Fragment[0] == '/' {
		pointer, target.Fragment = target.EscapedFragment(), ""
	}
	return cmp.Or(ids.schemas[identifier{ref.File(), target.String()}], ids.schemas[identifier{nil, target.String()}]), pointer
}
