// Package kubernetes holds what only Kubernetes and the APIs in its style need: comment
// markers in Go and protobuf, its keywords in schemas, the names of its groups, the
// types that every API shares, and the shape of a manifest.
package kubernetes

import (
	"strconv"
	"strings"

	"almanac/internal/site/ascii"
)

// Comment is a doc comment, divided.
type Comment struct {
	Text    string
	Markers []Marker
}

// Marker is a line such as "+listType=map".
type Marker struct {
	Name, Value string
	Written     string // the whole line
}

// ParseComment reads a comment that has lost its slashes. The text ends at a
// "---" line, and has no TODO or marker lines.
func ParseComment(comment string) Comment {
	var c Comment
	var text []string
	ended := false
	for line := range strings.SplitSeq(comment, "\n") {
		line = strings.TrimRight(strings.ReplaceAll(line, "\u00a0", " "), " \t")
		switch trimmed := strings.TrimSpace(line); {
		case len(trimmed) > 1 && trimmed[0] == '+' && ascii.IsLetter(trimmed[1]):
			c.Markers = append(c.Markers, parseMarker(trimmed))
		case trimmed == "---":
			ended = true
		case ended, strings.HasPrefix(trimmed, "TODO"), strings.HasPrefix(trimmed, "nolint:"):
		case line != "" || len(text) > 0 && text[len(text)-1] != "":
			text = append(text, line)
		}
	}
	c.Text = strings.TrimSpace(strings.Join(text, "\n"))
	return c
}

// withArguments are the markers whose value is a list of "key=value" after a colon.
var withArguments = []string{"kubebuilder:validation:XValidation", "kubebuilder:validation:items:XValidation",
	"kubebuilder:printcolumn", "kubebuilder:resource", "kubebuilder:deprecatedversion"}

func parseMarker(written string) Marker {
	body := written[1:]
	// A stage only says how settled the marker inside it is: +k8s:beta(since: "1.37")=+k8s:optional.
	if strings.HasPrefix(body, "k8s:alpha") || strings.HasPrefix(body, "k8s:beta") {
		if _, inner, ok := strings.Cut(body, "=+"); ok {
			body = inner
		}
	}
	if strings.HasPrefix(body, "k8s:") {
		body, _, _ = strings.Cut(body, " #")
	}
	for _, name := range withArguments {
		if arguments, ok := strings.CutPrefix(body, name+":"); ok {
			return Marker{name, arguments, written}
		}
	}
	name, value, _ := strings.Cut(body, "=")
	return Marker{strings.TrimRight(name, ": "), strings.TrimSpace(value), written}
}

// Get returns the value of the first marker with one of the names.
func (c Comment) Get(names ...string) (value string, ok bool) {
	for _, name := range names {
		for _, m := range c.Markers {
			if m.Name == name {
				return m.Value, true
			}
		}
	}
	return "", false
}

// Has reports whether a marker with one of the names is there and not set to false.
func (c Comment) Has(names ...string) bool {
	value, ok := c.Get(names...)
	return ok && value != "false"
}

// split cuts s at the separators that stand outside quotes and brackets.
func split(s, separators string) (parts []string) {
	depth, from, quote := 0, 0, byte(0)
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case quote == '"' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '`':
			quote = c
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			parts, from = append(parts, strings.TrimSpace(s[from:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(s[from:]))
}

// Unquote returns a marker's value without its quotes, if it has any.
func Unquote(s string) string {
	if len(s) < 2 || s[0] != s[len(s)-1] || s[0] != '"' && s[0] != '`' {
		return s
	}
	if plain, err := strconv.Unquote(s); err == nil {
		return plain
	}
	return s[1 : len(s)-1]
}

// list reads "a;b" or "{a,b}".
func list(s string) (items []string) {
	if strings.HasPrefix(s, "{") {
		s = strings.TrimSuffix(s[1:], "}")
	}
	for _, item := range split(s, ";,") {
		if item != "" {
			items = append(items, Unquote(item))
		}
	}
	return items
}

// arguments reads `name="Age",type=date`. The keys are in lower case.
func arguments(s string) map[string]string {
	values := map[string]string{}
	for _, part := range split(s, ",") {
		key, value, _ := strings.Cut(part, "=")
		values[strings.ToLower(strings.TrimSpace(key))] = Unquote(strings.TrimSpace(value))
	}
	return values
}
