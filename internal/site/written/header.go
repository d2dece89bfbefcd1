package written

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/frontmatter"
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

func readHeader(f *source.File, text string, problems *diag.List) (header, string) {
	matter, body, onGoDev := cutGoDevHeader(text)
	if !onGoDev {
		matter, body = frontmatter.Cut(text)
	}
	h := header{weight: math.Inf(1), lines: matter.Lines}
	if path := yamlnode.String(matter.Root, "Path"); path != "" {
		h.goPath, h.language = path, "go"
	}
	if fault := matter.Fault; fault != nil {
		// A header that cannot be read may be what keeps the page from being published.
		h.draft = strings.Contains(strings.ToLower(text[:len(text)-len(body)]), "draft")
		what := "the page's header is ignored: "
		if h.draft {
			what = "the page is left out, as it may be a draft, and its header cannot be read: "
		}
		problems.Warn(f.Pos(max(fault.Line, 1)), what+fault.What, "correct it; quote a value that has a colon")
	}
	for key, value := range yamlnode.Pairs(matter.Root) {
		h.set(key.Value, yamlnode.String(value), f.Pos(key.Line), problems)
	}
	return h, body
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
		h.draft = !listed(strings.ToLower(value), "false no n off 0") && value != ""
		if h.draft && !listed(strings.ToLower(value), "true yes y on 1") {
			problems.Warn(pos, key+" is neither true nor false, so the page is left out", "write `true` or `false`")
		}
	case "code":
		h.language = value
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
