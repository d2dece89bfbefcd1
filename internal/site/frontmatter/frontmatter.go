// Package frontmatter reads the header of a Markdown file: YAML between "---"
// lines, or TOML between "+++" lines.
package frontmatter

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"almanac/internal/site/yamlnode"
)

// MaxTOML bounds a TOML header. YAML has the limits of package yamlnode.
const MaxTOML = 64 << 10

// Header is a file's front matter. The zero value stands for a file with none.
type Header struct {
	// Root is its mapping, with lines counted from the top of the file; all of a
	// TOML header is on line 1. It is nil if the header is empty or has a fault.
	Root  *yamlnode.Node
	Lines int // how many lines precede the body
	Fault *yamlnode.Error
}

// Cut parts a text, whose lines end in "\n", into its header and its body.
func Cut(text string) (Header, string) {
	opener, rest, _ := strings.Cut(text, "\n")
	opener = strings.TrimRight(opener, " \t")
	if opener != "---" && opener != "+++" {
		return Header{}, text
	}
	matter, body, closed := cutAtLine(rest, opener)
	if !closed || opener == "---" && !startsWithKey(matter) {
		return Header{}, text
	}
	read := FromYAML
	if opener == "+++" {
		read = fromTOML
	}
	h := read("\n" + matter) // in place of the opener, so that lines are the file's
	h.Lines = strings.Count(matter, "\n") + 2
	return h, body
}

// FromYAML reads a header that the caller has cut off, in YAML or JSON.
func FromYAML(matter string) Header {
	roots, fault := yamlnode.Parse([]byte(matter))
	if fault != nil || len(roots) == 0 {
		return Header{Fault: fault}
	}
	return Header{Root: roots[0]}
}

func fromTOML(matter string) Header {
	if len(matter) > MaxTOML {
		return Header{Fault: &yamlnode.Error{Line: 1, What: "the TOML is longer than 64 KB", Fix: "shorten it"}}
	}
	var values map[string]any
	root := new(yamlnode.Node)
	err := toml.Unmarshal([]byte(matter), &values)
	if err == nil && depth(values) > yamlnode.MaxDepth {
		err = errors.New("the TOML is nested more than 256 levels deep")
	}
	if err == nil {
		err = root.Encode(values)
	}
	if err != nil {
		fault := &yamlnode.Error{Line: 1, What: strings.TrimPrefix(err.Error(), "toml: "), Fix: "correct the TOML"}
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = at.Position()
		}
		return Header{Fault: fault}
	}
	putOnFirstLine(root)
	return Header{Root: root}
}

func depth(value any) (levels int) {
	switch v := value.(type) {
	case map[string]any:
		return depth(slices.Collect(maps.Values(v)))
	case []any:
		for _, item := range v {
			levels = max(levels, depth(item))
		}
		levels++
	}
	return levels
}

func putOnFirstLine(n *yamlnode.Node) {
	n.Line = 1
	for _, child := range n.Content {
		putOnFirstLine(child)
	}
}

// Get returns the value of a top-level key in any case, or nil.
func (h Header) Get(key string) *yamlnode.Node {
	for name, value := range yamlnode.Pairs(h.Root) {
		if strings.EqualFold(name.Value, key) {
			return value
		}
	}
	return nil
}

// String returns the scalar under a top-level key in any case, or "".
func (h Header) String(key string) string { return yamlnode.String(h.Get(key)) }

func cutAtLine(text, want string) (before, after string, found bool) {
	at := 0
	for line := range strings.Lines(text) {
		if mark := strings.TrimRight(line, " \t\n"); mark == want || mark == "..." && want == "---" { // as YAML may end
			return text[:at], text[at+len(line):], true
		}
		at += len(line)
	}
	return "", "", false
}

// startsWithKey tells front matter from text between two rules.
func startsWithKey(matter string) bool {
	for line := range strings.Lines(matter) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "## ") {
			return false
		} else if line != "" && line[0] != '#' {
			key, _, ok := strings.Cut(line, ":")
			key = strings.TrimSpace(key)
			quoted := len(key) > 1 && strings.Trim(key, `"'`) == key[1:len(key)-1]
			return ok && (quoted || !strings.ContainsAny(key, " *"))
		}
	}
	return !strings.Contains(matter, "#")
}
