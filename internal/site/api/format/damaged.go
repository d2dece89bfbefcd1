package format

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/api/format/golist"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

const isEmptyFile = "is empty"

// serverAnswer matches what a failed download leaves: a status line, a page, or an API's complaint.
var serverAnswer = regexp.MustCompile(`(?i)^(?:(?:error:? *|HTTP\S* +)?[45]\d\d\b|(?:not found|forbidden|unauthorized|bad gateway|too many requests)\W*$|<(?:!doctype|html|\?xml)|\{\s*"(?:message|errors?)"\s*:)`)

// damage says how a file shows that it did not arrive, or returns "".
func (f *File) damage() string {
	const longestAnswer = 1000
	if f.isProse() || slices.Contains([]string{".xml", ".svg"}, path.Ext(f.Path)) {
		return ""
	}
	switch text := bytes.TrimSpace(f.Data()); {
	case !f.usable:
		return ""
	case len(text) == 0 && !golist.Detect(f.File, nil): // A release of Go may add nothing.
		return isEmptyFile
	case (len(text) <= longestAnswer || text[0] == '<') && serverAnswer.Match(text[:min(len(text), longestAnswer)]):
		return "holds a server's error message"
	}
	return ""
}

// replaceDamaged puts another version's file in the place of each that did not
// arrive, so that what it defines does not seem to come or go. Where no file of
// the version arrived, the version is left out instead.
func (l *loader) replaceDamaged(v *loaded, files []*File) []*File {
	var sound, damaged []*File
	for _, f := range files {
		if f.damage() != "" {
			damaged = append(damaged, f)
		} else {
			sound = append(sound, f)
		}
	}
	anyArrived := slices.ContainsFunc(sound, func(f *File) bool { return len(f.Formats) > 0 })
	for _, f := range damaged {
		if twin := l.soundTwin(f.File); twin != nil && anyArrived {
			standIn := "it is shown as it is in " + cmp.Or(twin.Version, version.Latest).String()
			l.problems.Warn(f.Pos(1), "the file "+f.damage()+", so "+standIn, "get it again, or delete it if what it defined is gone")
			v.caveats = append(v.caveats, "One of this version's files did not arrive whole, so "+standIn+": `"+strings.ReplaceAll(f.Path, "`", "")+"`.")
			sound = append(sound, l.detect(twin))
		} else if twin != nil || f.damage() != isEmptyFile {
			l.problems.Warn(f.Pos(1), "the file "+f.damage()+", so it is left out", "get it again")
		}
	}
	return sound
}

// bareName returns a file's path less its version.
func bareName(f *source.File) string {
	return strings.ReplaceAll(f.Path, strings.TrimPrefix(f.Version.String(), "v"), "")
}

// byBareName lists the files of each name, oldest first.
func byBareName(versions []*loaded) map[string][]*source.File {
	files := map[string][]*source.File{}
	for _, v := range versions {
		for _, f := range v.files {
			files[bareName(f)] = append(files[bareName(f)], f)
		}
	}
	return files
}

// soundTwin returns the file of f's name in the nearest version in which it has an API, an older one if possible.
func (l *loader) soundTwin(f *source.File) *source.File {
	const reach = 5 // files in each direction
	twins := l.byName()[bareName(f)]
	at := slices.Index(twins, f)
	older := slices.Clone(twins[max(0, at-reach):at])
	slices.Reverse(older)
	for _, twin := range append(older, twins[at+1:min(len(twins), at+1+reach)]...) {
		if found := Detect(twin, new(diag.List)); twin.Version != f.Version && len(found.Formats) > 0 && found.damage() == "" {
			return twin
		}
	}
	return nil
}
