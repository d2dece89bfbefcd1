// Package helm reads a chart's values.yaml as an API: each key is a field, its
// value the default, and the comment above it the description.
package helm

import (
	"cmp"
	"path"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/api"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/yamlnode"
)

// The limits on one file, beside those on all YAML.
const (
	maxFields  = 50_000 // with aliases followed; each KB of a comment counts as one more
	maxDefault = 1000   // bytes of a default that is shown
)

// Chart returns the name of the chart whose values or values' schema a file is, or "".
func Chart(f *source.File) string {
	name, _ := chartOf(f)
	return name
}

// LacksName reports whether a file is beside a Chart.yaml from which no name can be read.
func LacksName(f *source.File) bool {
	name, found := chartOf(f)
	return found && name == ""
}

func chartOf(f *source.File) (name string, found bool) {
	if base := path.Base(f.Path); base != "values.yaml" && base != "values.schema.json" {
		return "", false
	}
	chart, err := f.Sibling("Chart.yaml")
	if err != nil {
		return "", false
	}
	data, _ := chart.Text(new(diag.List), diag.Info) // Without it, the values just have no package.
	if roots, _ := yamlnode.Parse(data); len(roots) > 0 {
		return yamlnode.String(roots[0], "name"), true
	}
	return "", true
}

// Detect reports whether a file is a values.yaml beside its Chart.yaml.
func Detect(f *source.File) bool { return path.Ext(f.Path) == ".yaml" && Chart(f) != "" }

// Read returns a type for each chart.
func Read(files []*source.File, problems *diag.List) *api.API {
	out := new(api.API)
	for _, f := range files {
		data, _ := f.Text(problems, diag.Error)
		roots, fault := yamlnode.Parse(data)
		if fault != nil {
			problems.Error(f.Pos(fault.Line), fault.What, fault.Fix)
		}
		values, _ := tree.Parse(f, data)
		if len(roots) == 0 || len(values) == 0 {
			continue
		}
		r := reader{lines: strings.Split(string(data), "\n")}
		r.readParameters()
		t := &api.Type{ID: "values", Name: "values", Package: cmp.Or(Chart(f), "schemas"), Pos: f.Pos(1), SourceURL: f.URL}
		if t.Fields = r.fields(roots[0], values[0], ""); r.count > maxFields {
			problems.Error(f.Pos(1), "the values have more than 50,000 keys", "split the chart, or leave this file out")
		} else if len(t.Fields) > 0 {
			out.Types = append(out.Types, t)
		}
	}
	return out
}

// reader reads one file.
type reader struct {
	lines      []string
	parameters map[string]string // descriptions that name their key, by its path
	count      int
}

// fields reads a map, given as nodes for its lines and tags, and as a value for its JSON.
func (r *reader) fields(n *yamlnode.Node, value tree.Value, prefix string) (fields []*api.Field) {
	seen := map[string]bool{}
	for key, child := range yamlnode.Pairs(n) {
		if r.count++; r.count > maxFields || key.Kind != yaml.ScalarNode || seen[key.Value] {
			continue
		}
		seen[key.Value] = true
		f := &api.Field{Name: key.Value, Schema: schemaOf(child)}
		f.Description = cmp.Or(r.parameters[prefix+f.Name], r.comment(key, child))
		r.count += len(f.Description) >> 10
		f.Deprecated = api.SaysDeprecated(f.Name, f.Description)
		own := value.Lookup(f.Name)
		if f.Fields = r.fields(child, own, prefix+f.Name+"."); len(f.Fields) == 0 && own.Kind() != tree.Null && own.Size() <= maxDefault {
			f.Schema.Default = own.JSON()
		}
		fields = append(fields, f)
	}
	return fields
}

var typesByTag = map[string]string{"!!str": "string", "!!bool": "boolean", "!!int": "number", "!!float": "number", "!!map": "object"}

// schemaOf returns the type that a default suggests.
func schemaOf(n *yamlnode.Node) api.Schema {
	if n.Kind == yaml.SequenceNode {
		return api.Schema{Type: "array", Elem: &api.Schema{Type: "any"}}
	}
	return api.Schema{Type: cmp.Or(typesByTag[n.Tag], "any")}
}
