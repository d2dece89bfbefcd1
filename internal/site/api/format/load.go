// Package format detects the format of each API file and reads all of them into one history.
package format

import (
	"cmp"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format/crd"
	"almanac/internal/site/api/format/openapi"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// input is one file, recognised.
type input struct {
	file    *source.File
	format  string       // of a text format; empty for JSON and YAML
	openAPI []tree.Value // documents
	crds    []*api.Type
}

// loader reads the files of one history.
type loader struct {
	shared   openapi.Shared
	problems *diag.List
}

// loaded is one version, in parts that are yet to be merged.
type loaded struct {
	version version.Version
	files   []*source.File
	parts   []*api.API                // in order of precedence
	text    map[string][]*source.File // by format
}

// Load reads every version of the API. The result is never nil.
func Load(files []*source.File, problems *diag.List) *api.History {
	l := &loader{problems: problems}
	versions := byVersion(files)
	par.Each(len(versions), func(i int) { l.read(versions[i]) })
	versions = l.readAcrossVersions(versions)
	apis := slices.DeleteFunc(par.Map(versions, func(v *loaded) *api.API { return merge(v.version, v.parts) }),
		func(a *api.API) bool { return len(a.Types)+len(a.Operations) == 0 })
	if !problems.Failed() {
		l.reportEmpty(versions, len(apis) > 0)
	}
	return api.NewHistory(apis)
}

// reportEmpty keeps a version from going missing in silence, as after a failed download.
func (l *loader) reportEmpty(versions []*loaded, anyFound bool) {
	const fix = "give OpenAPI documents, CustomResourceDefinitions, .proto files, Go API types or Go's api/go1.N.txt lists"
	for _, v := range versions {
		switch {
		case len(v.files) == 0:
		case !anyFound:
			l.problems.Warn(v.files[0].Pos(0), "no API was found in this or any other API file", fix)
			return
		case len(v.parts)+len(v.text) == 0 && v.version != version.Latest:
			l.problems.Warn(v.files[0].Pos(0), "no API was found in this or any other file of "+v.version.String()+", so that version is left out", fix)
		}
	}
}

// byVersion groups files, oldest version first and by name within one, so that
// the order of the config's entries changes nothing.
func byVersion(files []*source.File) (versions []*loaded) {
	versionOf := func(f *source.File) version.Version { return cmp.Or(f.Version, version.Latest) }
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *source.File) int {
		return cmp.Or(version.Compare(versionOf(a), versionOf(b)), cmp.Compare(a.Name, b.Name))
	})
	for _, f := range files {
		if n := len(versions); n == 0 || version.Compare(versions[n-1].version, versionOf(f)) != 0 {
			versions = append(versions, &loaded{version: versionOf(f), text: map[string][]*source.File{}})
		}
		if v := versions[len(versions)-1]; len(v.files) == 0 || v.files[len(v.files)-1].Name != f.Name {
			v.files = append(v.files, f)
		}
	}
	return versions
}

func (l *loader) read(v *loaded) {
	var documents []tree.Value
	var crds []*api.Type
	for _, in := range par.Map(v.files, l.recognise) {
		documents, crds = append(documents, in.openAPI...), append(crds, in.crds...)
		if in.format != "" {
			v.text[in.format] = append(v.text[in.format], in.file)
		}
	}
	if len(documents) > 0 {
		v.add(openAPIFormat, openapi.Read(documents, &l.shared, l.problems))
	}
	if len(crds) > 0 {
		v.add(crdFormat, &api.API{Types: l.distinct(crds)})
	}
}

func (v *loaded) add(format string, part *api.API) {
	if part == nil {
		return
	}
	part.Formats = []string{format}
	for _, t := range part.Types {
		t.Format = format
	}
	v.parts = append(v.parts, part)
}

// distinct keeps one of each kind that several files define. Projects ship a CRD
// both alone and in a bundle, which is fine as long as the copies agree.
func (l *loader) distinct(types []*api.Type) []*api.Type {
	first := map[string]*api.Type{}
	return slices.DeleteFunc(types, func(t *api.Type) bool {
		kept := first[t.Key()]
		if kept == nil {
			first[t.Key()] = t
		} else if !sameFields(kept.Fields, t.Fields) {
			l.problems.Warn(t.Pos, t.ID+" is also defined, with other fields, at "+kept.Pos.String()+", which is used",
				"narrow the pattern to one set of "+crd.Kind+"s")
		}
		return kept != nil
	})
}

func sameFields(a, b []*api.Field) bool {
	return slices.EqualFunc(a, b, func(f, g *api.Field) bool { return f.Name == g.Name && sameFields(f.Fields, g.Fields) })
}
