package format

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format/golist"
	"almanac/internal/site/api/format/gotypes"
	"almanac/internal/site/api/format/protobuf"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

const (
	goFormat     = "go"
	protoFormat  = "proto"
	goListFormat = "golist"
)

// textFormat is a format that is neither JSON nor YAML.
type textFormat struct {
	name    string   // as the config's format key and API.Formats have it
	aliases []string // other names that the config may use
	detect  func(f *source.File, data []byte) bool
}

// textFormats is in the order of detection.
var textFormats = []textFormat{
	{goFormat, []string{"gotypes"}, gotypes.Detect},
	{protoFormat, []string{"protobuf"}, protobuf.Detect},
	{goListFormat, []string{"go-api", "goapi"}, golist.Detect},
}

// readAcrossVersions reads the text formats, which has to wait until all files
// are recognised: beside Go's API lists, Go files are the sources of the listed
// packages, not API types. It may add versions, in any order.
func (l *loader) readAcrossVersions(versions []*loaded) []*loaded {
	var lists, sources []*source.File
	for _, v := range slices.Backward(versions) {
		lists, sources = append(lists, v.text[goListFormat]...), append(sources, v.text[goFormat]...)
	}
	par.Each(len(versions), func(i int) {
		v := versions[i]
		if files := v.text[goFormat]; len(files) > 0 && len(lists) == 0 {
			v.add(goFormat, unlessEmpty(gotypes.Read(files, l.problems)))
		}
		if files := v.text[protoFormat]; len(files) > 0 {
			v.add(protoFormat, unlessEmpty(protobuf.Read(files, l.problems)))
		}
	})
	for _, part := range golist.Read(lists, sources, l.problems) {
		i := slices.IndexFunc(versions, func(v *loaded) bool { return version.Compare(v.version, part.Version) == 0 })
		if i < 0 {
			i, versions = len(versions), append(versions, new(loaded))
		}
		versions[i].version = part.Version // go{version}.txt would spell the first one "v1"
		versions[i].add(goListFormat, part)
	}
	return versions
}

// unlessEmpty keeps files that describe nothing from counting as one of a version's formats.
func unlessEmpty(part *api.API) *api.API {
	if len(part.Types) == 0 {
		return nil
	}
	return part
}
