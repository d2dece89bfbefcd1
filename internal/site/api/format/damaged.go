package format

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/api/format/golist"
	"almanac/internal/site/api/format/helm"
	"almanac/internal/site/decode"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

const isEmptyFile = "is empty"

// notAnAPI matches the start of a failed download in other words than package decode knows.
var notAnAPI = regexp.MustCompile(`(?i)^(?:(?:error:? *|HTTP\S* +)?[45]\d\d\b.*$|<(?:!doctype|html|\?xml))`)

// findDamage says how a file shows that it did not arrive, or returns "".
func (l *loader) findDamage(f *File) string {
	const longestAnswer = 1000
	if f.isProse() || slices.Contains([]string{".xml", ".svg"}, path.Ext(f.Path)) {
		return ""
	}
	switch text := bytes.TrimSpace(f.Data()); {
	case !f.usable:
		return ""
	case len(text) == 0 && !golist.Detect(f.File, nil): // A release of Go may add nothing.
		return isEmptyFile
	case decode.IsAnswer(text) || notAnAPI.Match(text[:min(len(text), longestAnswer)]):
		return "holds a server's error message"
	case l.editions.IsCutShort(f.File, f.Data()):
		return "is cut short in the middle of a line"
	case helm.LacksName(f.File) && slices.ContainsFunc(l.editions.Near(f.File), func(twin *source.File) bool { return helm.Chart(twin) != "" }):
		return "is beside a Chart.yaml that names no chart"
	}
	return ""
}

// replaceDamaged puts another version's file in the place of each that did not
// arrive, so that what it defines does not seem to come or go. Where no file of
// the version arrived, the version is left out instead.
func (l *loader) replaceDamaged(v *loaded, files []*File) []*File {
	var sound, damaged []*File
	for _, f := range files {
		if f.damage != "" {
			damaged = append(damaged, f)
		} else {
			sound = append(sound, f)
		}
	}
	anyArrived := slices.ContainsFunc(sound, func(f *File) bool { return len(f.Formats) > 0 })
	for _, f := range damaged {
		if twin := l.soundTwin(f.File); twin != nil && anyArrived {
			standIn := "it is shown as it is in " + twin.Edition().String()
			l.problems.Warn(f.Pos(1), "the file "+f.damage+", so "+standIn, "get it again, or delete it if what it defined is gone")
			v.caveats = append(v.caveats, "One of this version's files did not arrive whole, so "+standIn+": `"+strings.ReplaceAll(f.Path, "`", "")+"`.")
			sound = append(sound, l.detect(twin))
		} else if twin != nil || f.damage != isEmptyFile {
			l.problems.Warn(f.Pos(1), "the file "+f.damage+", so it is left out", "get it again")
		}
	}
	return sound
}

// soundTwin returns the file of f's name in the nearest version in which it has an API, an older one if possible.
func (l *loader) soundTwin(f *source.File) *source.File {
	quiet := &loader{problems: new(diag.List), editions: l.editions}
	for _, twin := range l.editions.Near(f) {
		if found := quiet.detect(twin); len(found.Formats) > 0 && found.damage == "" {
			return twin
		}
	}
	return nil
}
