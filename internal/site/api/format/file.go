package format

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format/crd"
	"almanac/internal/site/api/format/gotypes"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// File is a file that may be part of an API. It is read and parsed once, when
// a format first asks, and is not safe for concurrent use.
type File struct {
	*source.File
	Formats []string // that it is in; a YAML file may have documents of several

	problems             *diag.List
	data                 []byte
	damage               string // how it shows that it did not arrive whole, if it does
	documents            []tree.Value
	read, usable, parsed bool
}

// Detect finds a file's formats. One that describes no API, such as another manifest, has none.
func Detect(f *source.File, problems *diag.List) *File {
	return (&loader{problems: problems}).detect(f)
}

func (l *loader) detect(src *source.File) *File {
	f := &File{File: src, problems: l.problems}
	stated := Named(f.Format)
	if stated == nil && gotypes.Detect(src, nil) { // by its name: most of a source tree need never be read
		stated = Named(api.GoTypes)
	}
	f.damage = l.findDamage(f)
	if stated != nil {
		f.Formats = []string{stated.Name}
	}
	if stated != nil || f.damage != "" {
		return f
	}
	for _, format := range Table {
		if format.detect != nil && format.detect(f) {
			f.Formats = []string{format.Name}
			return f
		}
	}
	for _, format := range Table {
		if format.detectDocument != nil && slices.ContainsFunc(f.Documents(), format.detectDocument) {
			f.Formats = append(f.Formats, format.Name)
		}
	}
	return f
}

// Is reports whether the file is in a format.
func (f *File) Is(format string) bool { return slices.Contains(f.Formats, format) }

// Data returns the file's text, or nil if it cannot be used.
func (f *File) Data() []byte {
	if !f.read {
		f.data, f.usable = f.AnyText(f.problems, diag.Error)
		f.read = true
	}
	return f.data
}

// Documents returns the file's JSON or YAML documents, if it may have an API in them.
func (f *File) Documents() []tree.Value {
	if data := f.Data(); !f.parsed && (f.Format != "" || tree.IsJSON(data) || mentionsAPI(data)) {
		f.documents = f.parse(data)
	}
	f.parsed = true
	return f.documents
}

// mentionsAPI spares parsing YAML that cannot be an API, and reporting its faults.
func mentionsAPI(data []byte) bool {
	words := []string{crd.Kind, "openapi", "swagger", "json-schema.org", "\npaths:", "\ndefinitions:", "\ncomponents:", "$defs:", "\nproperties:"}
	return bytes.HasPrefix(data, []byte("definitions:")) || slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(data, []byte(word)) })
}

func (f *File) parse(data []byte) []tree.Value {
	roots, fault := tree.Parse(f.File, data)
	if isTemplate(data, roots, fault) && !tree.IsJSON(data) {
		roots, fault = tree.Parse(f.File, f.withoutTemplates(data))
	}
	if fault != nil && (f.Format != "" || !f.isProse()) {
		f.problems.Error(f.Pos(fault.Line), fault.What, fault.Fix)
	}
	return roots
}

// isProse reports whether a file is the kind of text that lies beside API files and speaks of them.
func (f *File) isProse() bool {
	name := strings.ToLower(path.Base(f.Path))
	return slices.Contains([]string{".md", ".rst", ".adoc", ".html", ".sh", ".go", ".tpl", ".bazel"}, path.Ext(name)) ||
		slices.Contains([]string{"readme", "readme.txt", "notes.txt", "makefile"}, name)
}
