// Package format has the table of API formats. It detects the format of each
// file, and reads all of them into one history.
package format

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format/golist"
	"almanac/internal/site/api/format/gotypes"
	"almanac/internal/site/api/format/helm"
	"almanac/internal/site/api/format/jsonschema"
	"almanac/internal/site/api/format/openapi"
	"almanac/internal/site/api/format/protobuf"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/xslices"
)

// Format is one way to write an API down.
type Format struct {
	Name    string   // as the config's format key and API.Formats have it
	Aliases []string // other names that the config may use
	Title   string   // as messages call it
	Endings []string // of the files that a folder is searched for

	// A format knows its files, or else its documents among those of JSON and YAML files.
	// With neither, it has the files that the config or an earlier format gives it.
	detect         func(*File) bool
	detectDocument func(tree.Value) bool

	// It has one of these too: read takes its files of one version, and readAll is
	// for a format whose reading depends on other versions or formats.
	read    func(*loader, []*File) *api.API
	readAll func(*loader, []*loaded) []*api.API
}

var structured = []string{".yaml", ".yml", ".json"}

// Table has every format. Where several define a type, the first gives its shape.
var Table = []Format{
	{Name: api.OpenAPI, Aliases: []string{"swagger"}, Title: "OpenAPI", Endings: structured, detectDocument: openapi.Detect, read: (*loader).readOpenAPI},
	{Name: api.CRD, Title: "CRDs", Endings: structured, detectDocument: isCRD, read: (*loader).readCRDs},
	{Name: api.JSONSchema, Aliases: []string{"json-schema"}, Title: "JSON Schema", Endings: structured, detectDocument: isSchema, read: (*loader).readSchemas},
	{Name: api.HelmValues, Aliases: []string{"helm"}, Title: "Helm values", Endings: []string{"values.yaml"}, detect: byName(helm.Detect), read: fromFiles(helm.Read)},
	{Name: api.GoTypes, Aliases: []string{"gotypes"}, Title: "Go types", Endings: []string{".go"}, detect: byText(gotypes.Detect), readAll: (*loader).readGo},
	{Name: api.GoLibrary, Title: "Go packages", Endings: []string{".go"}, readAll: (*loader).readGoLibrary},
	{Name: api.Protobuf, Aliases: []string{"protobuf"}, Title: "protobuf", Endings: []string{".proto"}, detect: byText(protobuf.Detect), read: fromFiles(protobuf.Read)},
	{Name: api.GoList, Aliases: []string{"go-api", "goapi"}, Title: "Go's API lists", Endings: []string{".txt"}, detect: byText(golist.Detect), readAll: (*loader).readGoLists},
}

// Known returns the table as the stages before this one need it.
func Known() (known []config.Format) {
	for _, f := range Table {
		known = append(known, config.Format{Name: f.Name, Aliases: f.Aliases, Endings: f.Endings})
	}
	return known
}

// Named returns the format with a name or an alias, or nil.
func Named(name string) *Format {
	if i := slices.IndexFunc(Table, func(f Format) bool { return f.Name == name || slices.Contains(f.Aliases, name) }); i >= 0 {
		return &Table[i]
	}
	return nil
}

func byName(detect func(*source.File) bool) func(*File) bool {
	return func(f *File) bool { return detect(f.File) }
}

func byText(detect func(*source.File, []byte) bool) func(*File) bool {
	return func(f *File) bool { return !tree.IsJSON(f.Data()) && detect(f.File, f.Data()) }
}

func fromFiles(read func([]*source.File, *diag.List) *api.API) func(*loader, []*File) *api.API {
	return func(l *loader, files []*File) *api.API { return read(sources(files), l.problems) }
}

func sources(files []*File) []*source.File {
	return xslices.Map(files, func(f *File) *source.File { return f.File })
}

// documents returns the documents that detect accepts, and all of a file whose format is stated.
func documents(files []*File, detect func(tree.Value) bool) (roots []tree.Value) {
	for _, f := range files {
		for _, root := range f.Documents() {
			if f.Format != "" || detect(root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

func (l *loader) readOpenAPI(files []*File) *api.API {
	return openapi.Read(documents(files, openapi.Detect), &l.shared, l.problems)
}

func isSchema(root tree.Value) bool { return !openapi.Detect(root) && jsonschema.Detect(root) }

func (l *loader) readSchemas(files []*File) *api.API {
	return jsonschema.Read(documents(files, isSchema), &l.shared, l.problems)
}
