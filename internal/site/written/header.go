package written

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/yamlnode"
)

// header is what a page says of itself before its content.
type header struct {
	title, description string
	weight             float64 // infinite if it states none
	draft              bool
	language           string // of an HTML page's <pre> blocks
	goPath             string // where go.dev serves the page, if it has that site's header
	lines              int
}

// readHeader cuts off YAML or TOML front matter, or the JSON comment that starts the pages of go.dev.
func readHeader(f *source.File, text string, problems *diag.List) (header, string) {
	h := header{weight: math.Inf(1)}
	opener, rest, _ := strings.Cut(text, "\n")
	opener = strings.TrimRight(opener, " \t")
	matter, body, ok := cutAtLine(rest, opener)
	switch {
	case strings.HasPrefix(text, "<!--{"):
		if matter, body, ok = strings.Cut(text[len("<!--"):], "-->"); ok {
			h.readYAML(f, strings.ReplaceAll(matter, "\t", " "), 0, problems)
		}
	case ok && opener == "---" && startsWithKey(matter):
		h.readYAML(f, matter, 1, problems)
	case ok && opener == "+++":
		h.readTOML(f, matter, problems)
	default:
		ok = false
	}
	if !ok {
		return h, text
	}
	h.lines = strings.Count(text[:len(text)-len(body)], "\n")
	return h, body
}

func cutAtLine(text, want string) (before, after string, found bool) {
	at := 0
	for line := range strings.Lines(text) {
		if strings.TrimRight(line, " \t\n") == want {
			return text[:at], text[at+len(line):], true
		}
		at += len(line)
	}
	return "", "", false
}

// startsWithKey tells front matter from text between two rules.
func startsWithKey(matter string) bool {
	for line := range strings.Lines(matter) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			key, _, ok := strings.Cut(line, ":")
			return ok && !strings.Contains(key, " ")
		}
	}
	return !strings.Contains(matter, "#")
}

func (h *header) readYAML(f *source.File, matter string, offset int, problems *diag.List) {
	roots, err := yamlnode.Parse([]byte(matter))
	if err != nil {
		problems.Warn(f.Pos(offset+max(err.Line, 1)), "the page's header is ignored: "+err.What, "correct it; quote a value that has a colon")
		return
	}
	for _, root := range roots {
		for key, value := range yamlnode.Pairs(root) {
			h.set(key.Value, yamlnode.String(value), f.Pos(offset+key.Line), problems)
		}
	}
}

// readTOML reads the plain keys before the first table, which is all that a header needs.
func (h *header) readTOML(f *source.File, matter string, problems *diag.List) {
	for i, line := range strings.Split(matter, "\n") {
		if strings.HasPrefix(line, "[") {
			return
		}
		key, value, _ := strings.Cut(line, "=")
		value = strings.TrimSpace(value)
		if unquoted, err := strconv.Unquote(value); err == nil {
			value = unquoted
		} else {
			value = strings.Trim(value, "'")
		}
		h.set(strings.TrimSpace(key), value, f.Pos(i+2), problems)
	}
}

// set ignores unknown keys, which belong to other tools.
func (h *header) set(key, value string, pos diag.Pos, problems *diag.List) {
	value = strings.Join(strings.Fields(value), " ")
	switch strings.ToLower(key) {
	case "title":
		h.title = value
	case "description", "subtitle":
		h.description = value
	case "weight", "nav_order", "sidebar_position":
		if weight, err := strconv.ParseFloat(value, 64); err == nil && !math.IsNaN(weight) {
			h.weight = weight
		} else {
			problems.Warn(pos, key+" is not a number", "write it as in `weight: 10`")
		}
	case "draft":
		h.draft = strings.EqualFold(value, "true")
	case "code":
		h.language = value
	case "path":
		if key == "Path" {
			h.goPath = value
		}
	}
}

// lineOf returns the line where a text first has a string, or 0.
func lineOf(data []byte, s string) int {
	before, _, found := bytes.Cut(data, []byte(s))
	if !found {
		return 0
	}
	return 1 + bytes.Count(before, []byte("\n"))
}
