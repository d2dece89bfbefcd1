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
func (l *loader) readGo(versions []*loaded) []*api.API {
	if len(waiting(versions, GoList)) > 0 {
		return nil
	}
	return par.Map(versions, func(v *loaded) *api.API {
		part := gotypes.Read(v.waiting[GoTypes], l.problems)
		part.Version = v.version
		return part
	})
}

func (l *loader) readGoLists(versions []*loaded) []*api.API {
	return golist.Read(waiting(versions, GoList), waiting(versions, GoTypes), l.problems)
}
