package format

import (
	"bytes"

	"almanac/internal/site/api/format/crd"
	"almanac/internal/site/api/tree"
)

// isTemplate reports whether "{{" may be what broke the YAML. In a text it does no harm.
func isTemplate(data []byte, roots []tree.Value, fault *tree.Error) bool {
	return (fault != nil || len(roots) > 0 && roots[0].HasComplexKey()) && bytes.Contains(data, []byte("{{"))
}

// withoutTemplates blanks the documents that are templates, and keeps every line's number.
func (f *File) withoutTemplates(data []byte) []byte {
	var kept []byte
	line := 1
	for len(data) > 0 {
		document := data
		if end := bytes.Index(data, []byte("\n---")); end >= 0 {
			document = data[:end+1]
		}
		lines := bytes.Count(document, []byte("\n"))
		action := firstAction(document)
		if roots, fault := tree.Parse(f.File, document); action >= 0 && isTemplate(document, roots, fault) {
			if mentionsAPI(document) && !f.isProse() {
				f.problems.Warn(f.Pos(line+action), crd.HelmWhat, crd.HelmFix)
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
