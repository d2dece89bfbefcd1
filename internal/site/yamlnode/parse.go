package yamlnode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// The limits on one YAML text.
const (
	MaxDepth      = 256       // levels of nesting, aliases followed
	MaxMarks      = 2_000_000 // lines and separators, which bound the number of nodes
	MaxAliasNodes = 1_000_000 // nodes that aliases stand for
	MaxAliasBytes = 32 << 20  // text that aliases stand for
)

// Parse returns the root node of each document that is not empty. On a fault it
// returns the documents before it too. Nodes that aliases repeat are shared.
func Parse(data []byte) ([]*Node, *Error) {
	if len(data) > MaxMarks/2 && countMarks(data) > MaxMarks {
		return nil, &Error{Line: 1, What: fmt.Sprintf("the YAML has more than %d lines and separators", MaxMarks), Fix: "split it into several files"}
	}
	if bytes.Contains(data, []byte(noBreakSpace)) {
		// If this fails, the spaces may have been text after all.
		if roots, fault := parse(plainSpaces(data)); fault == nil {
			return roots, nil
		}
	}
	roots, fault := parse(data)
	if fault != nil && indentedWithTab(data, fault.Line) {
		if mended, ok := parseTabs(data); ok {
			return mended, nil
		}
		fault.What, fault.Fix = "the line is indented with a tab, whose width is unclear", "indent with spaces"
	}
	return roots, fault
}

func parse(data []byte) ([]*Node, *Error) {
	var roots []*Node
	var r resolver
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var doc Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return roots, explain(err, data)
		}
		for _, root := range doc.Content {
			root, _ = r.resolve(root, 1)
			if r.fault != nil {
				return roots, r.fault
			}
			if root.Kind != yaml.ScalarNode || root.Tag != "!!null" {
				roots = append(roots, root)
			}
		}
	}
}

func countMarks(data []byte) int {
	n := 0
	for _, mark := range []string{"\n", ",", "[", "{", "- ", "? "} {
		n += bytes.Count(data, []byte(mark))
	}
	return n
}

const noBreakSpace = "\u00a0"

// plainSpaces replaces the non-breaking spaces that YAML would take for part of
// a key: those that indent a line, or follow its "-" or its first ":".
func plainSpaces(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for line := range strings.Lines(string(data)) {
		rest := strings.TrimLeft(line, " \t-"+noBreakSpace)
		if key, value, ok := strings.Cut(rest, ":"); ok && !strings.Contains(key, " ") {
			rest = strings.TrimLeft(value, " "+noBreakSpace)
		}
		out = append(out, strings.ReplaceAll(line[:len(line)-len(rest)], noBreakSpace, " ")...)
		out = append(out, rest...)
	}
	return out
}

// indentedWithTab looks at a line and the next, since a fault that a tab causes
// is sometimes laid on the value before it.
func indentedWithTab(data []byte, number int) bool {
	n := 0
	for line := range bytes.Lines(data) {
		if n++; n > number+1 {
			break
		}
		if n >= number && bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")) {
			return true
		}
	}
	return false
}

// parseTabs reads a text that is indented with tabs, which YAML forbids. It
// succeeds only if every usual tab width that gives valid YAML gives the same shape.
func parseTabs(data []byte) (roots []*Node, ok bool) {
	for _, width := range []int{2, 4, 8} {
		found, fault := parse(expandTabs(data, width))
		switch {
		case fault != nil:
		case !ok:
			roots, ok = found, true
		case !slices.EqualFunc(roots, found, sameShape):
			return nil, false
		}
	}
	return roots, ok
}

func expandTabs(data []byte, width int) []byte {
	var out []byte
	for line := range bytes.Lines(data) {
		rest := bytes.TrimLeft(line, " \t")
		column := 0
		for _, c := range line[:len(line)-len(rest)] {
			if column++; c == '\t' {
				column += (width - column%width) % width
			}
		}
		out = append(append(out, strings.Repeat(" ", min(column, MaxDepth*width))...), rest...)
	}
	return out
}

func sameShape(a, b *Node) bool {
	return a.Kind == b.Kind && a.Line == b.Line && slices.EqualFunc(a.Content, b.Content, sameShape)
}
