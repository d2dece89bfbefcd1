package format

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/compat"
	"almanac/internal/site/api/format/jsonschema"
	"almanac/internal/site/api/format/openapi"
	"almanac/internal/site/diag"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// loader reads the files of one history.
type loader struct {
	shared   openapi.Shared
	problems *diag.List
	editions source.Editions
}

// loaded is one version, in parts that are yet to be merged.
type loaded struct {
	version version.Version
	files   []*source.File
	parts   []*api.API                // one for each format
	waiting map[string][]*source.File // for readAll, by format
	caveats []string                  // what a reader must know of its sources, as Markdown
}

// Load reads every version of the API. The result is never nil.
func Load(files []*source.File, problems *diag.List) *api.History {
	h := api.NewHistory(Read(files, problems))
	compat.Judge(h)
	return h
}

// Read returns each version that has an API, not yet joined with the others.
func Read(files []*source.File, problems *diag.List) []*api.API {
	l := &loader{problems: problems, editions: source.NewEditions(files)}
	versions := byVersion(files)
	par.Each(len(versions), func(i int) { l.read(versions[i]) })
	versions = l.readAcrossVersions(versions)
	apis := slices.DeleteFunc(par.Map(versions, (*loaded).merge), isEmpty)
	if !problems.Failed() {
		l.reportEmpty(versions, len(apis) > 0)
	}
	return apis
}

func isEmpty(a *api.API) bool { return len(a.Types)+len(a.Operations) == 0 }

// reportEmpty keeps a version from going missing in silence, as after a failed download.
func (l *loader) reportEmpty(versions []*loaded, anyFound bool) {
	var titles []string
	for _, format := range Table {
		titles = append(titles, format.Title)
	}
	fix := "give files in one of these formats: " + strings.Join(titles, ", ")
	for _, v := range versions {
		switch {
		case len(v.files) == 0:
		case !anyFound:
			l.problems.Warn(v.files[0].Pos(0), "no API was found in this or any other API file", fix)
			return
		case len(v.parts)+len(v.waiting) == 0 && v.version != version.Latest:
			l.problems.Warn(v.files[0].Pos(0), "no API was found in this or any other file of "+v.version.String()+", so that version is left out", fix)
		}
	}
}

// byVersion groups files, oldest version first and by name within one, so that
// the order of the config's entries changes nothing.
func byVersion(files []*source.File) (versions []*loaded) {
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *source.File) int {
		return cmp.Or(version.Compare(a.Edition(), b.Edition()), cmp.Compare(a.Name, b.Name))
	})
	for _, f := range files {
		if n := len(versions); n == 0 || version.Compare(versions[n-1].version, f.Edition()) != 0 {
			versions = append(versions, &loaded{version: f.Edition(), waiting: map[string][]*source.File{}})
		}
		if v := versions[len(versions)-1]; len(v.files) == 0 || v.files[len(v.files)-1].Name != f.Name {
			v.files = append(v.files, f)
		}
	}
	return versions
}

// read reads what it can of one version, so that its parsed files need not be kept.
func (l *loader) read(v *loaded) {
	files := withoutFragments(l.replaceDamaged(v, par.Map(v.files, l.detect)))
	for _, format := range Table {
		own := slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return !f.Is(format.Name) })
		if len(own) == 0 {
			continue
		}
		if format.read != nil {
			v.add(format.Name, format.read(l, own))
		} else {
			v.waiting[format.Name] = sources(own)
		}
	}
}

// withoutFragments drops the files into which an OpenAPI document is split. They look like
// schemas of their own, but lie in its source and do not call themselves so.
func withoutFragments(files []*File) []*File {
	split := map[int]bool{}
	for _, f := range files {
		split[f.Entry] = split[f.Entry] || f.Is(api.OpenAPI)
	}
	return slices.DeleteFunc(files, func(f *File) bool {
		return split[f.Entry] && f.Format == "" && slices.Equal(f.Formats, []string{api.JSONSchema}) &&
			!strings.Contains(f.Path, ".schema.") && !slices.ContainsFunc(f.Documents(), jsonschema.Declared)
	})
}

// readAcrossVersions reads the formats that had to wait for all files. It may add versions, in any order.
func (l *loader) readAcrossVersions(versions []*loaded) []*loaded {
	for _, format := range Table {
		if len(waiting(versions, format.Name)) == 0 {
			continue
		}
		for _, part := range format.readAll(l, versions) {
			i := slices.IndexFunc(versions, func(v *loaded) bool { return version.Compare(v.version, part.Version) == 0 })
			if i < 0 {
				i, versions = len(versions), append(versions, new(loaded))
			}
			versions[i].version = part.Version // go{version}.txt would spell the first one "v1"
			versions[i].add(format.Name, part)
		}
	}
	return versions
}

// add keeps a part, unless it describes nothing: then its format is none of the version's.
func (v *loaded) add(format string, part *api.API) {
	if part == nil || isEmpty(part) && part.Description == "" {
		return
	}
	part.Formats = []string{format}
	for _, t := range part.Types {
		t.Format = format
	}
	v.parts = append(v.parts, part)
}

func (v *loaded) merge() *api.API {
	row := func(part *api.API) int {
		return slices.IndexFunc(Table, func(f Format) bool { return f.Name == part.Formats[0] })
	}
	slices.SortStableFunc(v.parts, func(a, b *api.API) int { return row(a) - row(b) })
	a := merge(v.version, v.parts)
	a.Description = strings.TrimSpace(strings.Join(append(v.caveats, a.Description), "\n\n"))
	return a
}
