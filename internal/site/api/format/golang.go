package format

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format/golist"
	"almanac/internal/site/api/format/gotypes"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

// waiting returns the files of a format in all versions, newest first.
func waiting(versions []*loaded, format string) (files []*source.File) {
	for _, v := range slices.Backward(versions) {
		files = append(files, v.waiting[format]...)
	}
	return files
}

// readGo reads Go files as API types, unless they are the sources of the packages in Go's API lists.
// Files that have no API types, where nothing else has an API either, are a library.
func (l *loader) readGo(versions []*loaded) []*api.API {
	if len(waiting(versions, api.GoList)) > 0 {
		return nil
	}
	parts := par.Map(versions, func(v *loaded) *api.API {
		part := gotypes.Read(v.waiting[api.GoTypes], l.problems)
		part.Version = v.version
		return part
	})
	if !slices.ContainsFunc(parts, func(a *api.API) bool { return !isEmpty(a) }) && !slices.ContainsFunc(versions, func(v *loaded) bool { return len(v.parts) > 0 }) {
		for _, v := range versions {
			if unstated := slices.DeleteFunc(slices.Clone(v.waiting[api.GoTypes]), func(f *source.File) bool { return f.Format != "" }); len(unstated) > 0 {
				v.waiting[api.GoLibrary] = append(v.waiting[api.GoLibrary], unstated...)
			}
		}
	}
	return parts
}

func (l *loader) readGoLibrary(versions []*loaded) []*api.API {
	files := make([][]*source.File, len(versions))
	for i, v := range versions {
		files[i] = v.waiting[api.GoLibrary]
	}
	parts := golist.ReadModule(files, l.problems)
	for i, v := range versions {
		parts[i].Version = v.version
	}
	return parts
}

func (l *loader) readGoLists(versions []*loaded) []*api.API {
	return golist.Read(waiting(versions, api.GoList), waiting(versions, api.GoTypes), l.problems)
}
