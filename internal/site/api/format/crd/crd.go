// Package crd reads Kubernetes CustomResourceDefinitions, v1 and v1beta1.
package crd

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/schema"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
)

// Kind is the kind of a manifest that defines a custom resource.
const Kind = "CustomResourceDefinition"

// The words of the warning for a definition that is still a template.
const (
	HelmWhat = "this is a Helm template, not plain YAML, so it is left out"
	HelmFix  = "render it with `helm template` and use the result"
)

// Find returns the definitions in a document: itself, or the items of a List.
func Find(document tree.Value) (definitions []tree.Value) {
	switch kind := document.Get("kind"); {
	case kind.Is(Kind):
		// A kustomize patch has the kind too, but no group.
		if spec := document.Get("spec"); spec.Get("group").Exists() || spec.Get("names").Get("kind").Exists() {
			return []tree.Value{document}
		}
	case kind.Is("List"):
		for item := range document.Get("items").Items() {
			definitions = append(definitions, Find(item)...)
		}
	case kind.Is(Kind + "List"):
		return slices.Collect(document.Get("items").Items())
	}
	return definitions
}

// Read returns a type for each version of a definition.
func Read(definition tree.Value, problems *diag.List) []*api.Type {
	spec := definition.Get("spec")
	group, name := spec.Get("group").Text(), spec.Get("names").Get("kind").Text()
	versions := slices.Collect(spec.Get("versions").Items())
	if len(versions) == 0 && spec.Get("version").Text() != "" {
		versions = []tree.Value{spec}
	}
	if missing := firstMissing(group, name, len(versions)); missing != "" {
		problems.Error(definition.Pos(), "this "+Kind+" has no "+missing, "add it, or check whether the file is cut short")
		return nil
	}
	if strings.Contains(group+name, "{{") {
		problems.Warn(spec.Pos(), HelmWhat, HelmFix)
		return nil
	}
	reader := schema.Reader{Problems: problems, Prunes: true, Resolve: func(ref tree.Value) schema.Target {
		problems.Warn(ref.Pos(), "a CRD cannot use $ref, so "+strconv.Quote(ref.Text())+" is not followed", "write the schema in its place")
		return schema.Target{}
	}}
	var types []*api.Type
	for _, v := range versions {
		version := cmp.Or(v.Get("name").Text(), v.Get("version").Text())
		if version == "" {
			problems.Warn(v.Pos(), "a version of "+name+" has no name, so it is left out", "give it one, such as v1")
			continue
		}
		t := &api.Type{
			ID: group + "/" + version + "/" + name, Package: group + "/" + version, Name: name, Group: group, GroupVer: version,
			Kind: readKind(spec, v), Deprecated: v.Get("deprecated").True(), Pos: v.Pos(), SourceURL: v.File().URL,
		}
		if root := cmp.Or(v.Get("schema").Get("openAPIV3Schema"), spec.Get("validation").Get("openAPIV3Schema")); root.Kind() == tree.Map {
			reader.Type(t, root)
			t.Form = api.Object
		}
		types = append(types, t)
	}
	return types
}

func firstMissing(group, name string, versions int) string {
	switch {
	case group == "":
		return "spec.group"
	case name == "":
		return "spec.names.kind"
	case versions == 0:
		return "spec.versions"
	}
	return ""
}

// readKind reads one version. With v1beta1's single spec.version, that is the spec itself.
func readKind(spec, version tree.Value) *api.Kind {
	names, served := spec.Get("names"), version.Get("served")
	kind := &api.Kind{
		Served:             served.True() || !served.Exists(),
		Storage:            version.Get("storage").True() || version == spec,
		Scope:              cmp.Or(spec.Get("scope").Text(), "Namespaced"),
		Plural:             names.Get("plural").Text(),
		ShortNames:         names.Get("shortNames").Texts(),
		DeprecationWarning: strings.TrimSpace(version.Get("deprecationWarning").Text()),
	}
	kind.Subresources = readSubresources(cmp.Or(version.Get("subresources"), spec.Get("subresources")))
	kind.Other = readOther(spec, version)
	for c := range cmp.Or(version.Get("additionalPrinterColumns"), spec.Get("additionalPrinterColumns")).Items() {
		kind.Columns = append(kind.Columns, api.Column{
			Name: c.Get("name").Text(), Type: c.Get("type").Text(), Description: c.Get("description").Text(),
			Path: cmp.Or(c.Get("jsonPath"), c.Get("JSONPath")).Text(),
		})
		kind.Other = append(kind.Other, schema.Others("column "+c.Get("name").Text()+": ", c, "name", "type", "description", "jsonPath", "JSONPath")...)
	}
	return kind
}

func readSubresources(subresources tree.Value) (facts []api.Fact) {
	for name, settings := range subresources.Pairs() {
		facts = append(facts, api.Fact{Name: "subresource", Value: name.Text()})
		for key, value := range settings.Pairs() {
			facts = append(facts, api.Fact{Name: name.Text() + " " + key.Text(), Value: value.Text()})
		}
	}
	return facts
}

// readOther keeps the rest of a definition's spec, less what only repeats a default.
func readOther(spec, version tree.Value) []api.Fact {
	names, name := spec.Get("names"), spec.Get("names").Get("kind").Text()
	other := slices.Concat(schema.Others("", names, "kind", "plural", "shortNames", "categories"),
		schema.Others("", spec, "group", "names", "scope", "version", "versions", "validation", "subresources", "additionalPrinterColumns"))
	if version != spec {
		other = append(other, schema.Others("", version,
			"name", "served", "storage", "deprecated", "deprecationWarning", "schema", "subresources", "additionalPrinterColumns", "selectableFields")...)
	}
	for _, category := range names.Get("categories").Texts() {
		other = append(other, api.Fact{Name: "category", Value: category})
	}
	for field := range cmp.Or(version.Get("selectableFields"), spec.Get("selectableFields")).Items() {
		other = append(other, api.Fact{Name: "selectable field", Value: field.Get("jsonPath").Text()})
	}
	defaults := []api.Fact{{Name: "singular", Value: strconv.Quote(strings.ToLower(name))}, {Name: "listKind", Value: strconv.Quote(name + "List")},
		{Name: "preserveUnknownFields", Value: "false"}, {Name: "conversion", Value: `{"strategy":"None"}`}}
	return slices.DeleteFunc(other, func(f api.Fact) bool { return slices.Contains(defaults, f) })
}
