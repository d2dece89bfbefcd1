package format

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api/format/crd"
	"almanac/internal/site/api/format/gotypes"
	"almanac/internal/site/api/format/openapi"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

const (
	openAPIFormat = "openapi"
	crdFormat     = "crd"
)

var structuredFormats = []string{openAPIFormat, "swagger", crdFormat}

// recognise finds a file's format, and parses it if it is JSON or YAML. A file
// that describes no API, such as another manifest, is passed over.
func (l *loader) recognise(f *source.File) input {
	in := input{file: f}
	if f.Format != "" && !slices.Contains(structuredFormats, f.Format) {
		in.format = l.statedFormat(f)
		return in
	}
	if f.Format == "" && gotypes.Detect(f, nil) { // by its name: most of a source tree need never be read
		in.format = goFormat
		return in
	}
	data, ok := f.Text(l.problems, diag.Error)
	if !ok {
		return in
	}
	if f.Format == "" && !tree.IsJSON(data) {
		for _, format := range textFormats {
			if format.detect(f, data) {
				in.format = format.name
				return in
			}
		}
		if !mentionsAPI(data) {
			return in
		}
	}
	for _, root := range l.parse(f, data) {
		if openapi.Detect(root) || f.Format != "" && f.Format != crdFormat {
			in.openAPI = append(in.openAPI, root)
		}
		for _, definition := range crd.Find(root) {
			in.crds = append(in.crds, crd.Read(definition, l.problems)...)
		}
	}
	return in
}

func (l *loader) statedFormat(f *source.File) string {
	known := []string{openAPIFormat, crdFormat}
	for _, format := range textFormats {
		if f.Format == format.name || slices.Contains(format.aliases, f.Format) {
			return format.name
		}
		known = append(known, format.name)
	}
	l.problems.Error(f.Pos(0), "the config gives this file the unknown format "+strconv.Quote(f.Format), "use one of "+strings.Join(known, ", ")+", or leave format out")
	return ""
}

// mentionsAPI spares parsing YAML that cannot be an API, and reporting its faults.
func mentionsAPI(data []byte) bool {
	for _, word := range []string{crd.Kind, "openapi", "swagger", "\npaths:", "\ndefinitions:", "\ncomponents:"} {
		if bytes.Contains(data, []byte(word)) {
			return true
		}
	}
	return false
}

func (l *loader) parse(f *source.File, data []byte) []tree.Value {
	roots, fault := tree.Parse(f, data)
	if isTemplate(data, roots, fault) && !tree.IsJSON(data) {
		roots, fault = tree.Parse(f, l.withoutTemplates(f, data))
	}
	if fault != nil && (f.Format != "" || !isProse(f)) {
		l.problems.Error(f.Pos(fault.Line), fault.What, fault.Fix)
	}
	return roots
}

// isProse reports whether a file is the kind of text that lies beside API files and speaks of them.
func isProse(f *source.File) bool {
	name := strings.ToLower(path.Base(f.Path))
	return slices.Contains([]string{".md", ".rst", ".adoc", ".html", ".sh", ".go", ".tpl", ".bazel"}, path.Ext(name)) ||
		slices.Contains([]string{"readme", "readme.txt", "notes.txt", "makefile"}, name)
}

// isTemplate reports whether "{{" may be what broke the YAML. In a text it does no harm.
func isTemplate(data []byte, roots []tree.Value, fault *tree.Error) bool {
	return (fault != nil || len(roots) > 0 && roots[0].HasComplexKey()) && bytes.Contains(data, []byte("{{"))
}

// withoutTemplates blanks the documents that are templates, and keeps every line's number.
func (l *loader) withoutTemplates(f *source.File, data []byte) []byte {
	var kept []byte
	line := 1
	for len(data) > 0 {
		document := data
		if end := bytes.Index(data, []byte("\n---")); end >= 0 {
			document = data[:end+1]
		}
		lines := bytes.Count(document, []byte("\n"))
		action := firstAction(document)
		if roots, fault := tree.Parse(f, document); action >= 0 && isTemplate(document, roots, fault) {
			if mentionsAPI(document) && !isProse(f) {
				l.problems.Warn(f.Pos(line+action), crd.HelmWhat, crd.HelmFix)
			}
			kept = append(kept, bytes.Repeat([]byte("\n"), lines)...)
		} else {
			kept = append(kept, document...)
		}
		data, line = data[len(document):], line+lines
	}
	return kept
}

// firstAction returns the index of the first line on which "{{" stands in the place
// of a key or a value, outside any block of text, or -1.
func firstAction(document []byte) int {
	index, block := -1, -1
	for line := range bytes.Lines(document) {
		index++
		text := bytes.TrimSpace(line)
		indent := len(line) - len(bytes.TrimLeft(line, " "))
		if len(text) == 0 || block >= 0 && indent > block {
			continue
		}
		block = -1
		_, value, _ := bytes.Cut(text, []byte(": "))
		value = bytes.TrimSpace(value)
		switch {
		case bytes.HasPrefix(bytes.TrimLeft(text, "- "), []byte("{{")), bytes.HasPrefix(value, []byte("{{")):
			return index
		case bytes.HasPrefix(value, []byte("|")), bytes.HasPrefix(value, []byte(">")):
			block = indent
		}
	}
	return -1
}
