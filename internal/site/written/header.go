package written

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/diag"
	"almanac/internal/site/frontmatter"
	"almanac/internal/site/source"
	"almanac/internal/site/xstrings"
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

// looseDraft matches a text that opens like a header, in any generator's form, and calls itself a draft before any code.
var looseDraft = regexp.MustCompile(`(?i)^\s*(?:<!--[^>]*-->\s*)*(?:---|\+\+\+|;;;|\{)(?:[^\x60]*[\n,])?\s*"?(?:draft"?\s*[:=]\s*"?(?:true|yes)|published"?\s*[:=]\s*"?false)\b`)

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
		said := strings.ToLower(text[:len(text)-len(body)])
		h.draft = strings.Contains(said, "draft") || strings.Contains(said, "published")
		what := "the page's header is ignored: "
		if h.draft {
			what = "the page is left out, as it may be a draft, and its header cannot be read: "
		}
		problems.Warn(f.Pos(max(fault.Line, 1)), what+fault.What, "correct it; quote a value that has a colon")
	}
	if keyed := matter.Root != nil && matter.Root.Kind == yaml.MappingNode; !keyed && matter.Fault == nil && looseDraft.MatchString(text[:min(len(text), frontmatter.MaxTOML)]) {
		h.draft = true
		problems.Warn(f.Pos(1), "the page is left out, as it seems to be a draft, and its header cannot be read",
			"put it on the first line, as YAML between two lines of `---` or TOML between two of `+++`")
	}
	for key, value := range yamlnode.Pairs(matter.Root) {
		h.set(key.Value, yamlnode.String(value), f.Pos(key.Line), problems)
	}
	return h, body
}

// set ignores unknown keys, which belong to other tools.
func (h *header) set(key, value string, pos diag.Pos, problems *diag.List) {
	value = xstrings.OneLine(value)
	no := value != "" && listed(strings.ToLower(value), "false no n off 0")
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
		draft := !no && value != ""
		if h.draft = h.draft || draft; draft && !listed(strings.ToLower(value), "true yes y on 1") {
			problems.Warn(pos, key+" is neither true nor false, so the page is left out", "write `true` or `false`")
		}
	case "published": // Jekyll's word; other generators give it a date
		h.draft = h.draft || no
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
