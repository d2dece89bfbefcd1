package export

import (
	"bytes"
	"fmt"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/site/upgrade"
)

// Report is an upgrade report as JSON. ReportItem gives the items of its lists.
type Report struct {
	From                 string       `json:"from"`
	To                   string       `json:"to"`
	Assumed              []string     `json:"assumed"`
	Caveats              []any        `json:"caveats"`
	Path                 []any        `json:"path"`
	Support              []any        `json:"support"`
	Notes                []any        `json:"notes"`
	AlreadyHave          []any        `json:"already_have"`
	WouldLose            []any        `json:"would_lose"`
	KeepsAll             *string      `json:"keeps_all"`
	Notices              []any        `json:"notices"`
	RemovedKinds         []any        `json:"removed_kinds"`
	RemovedFields        []any        `json:"removed_fields"`
	BreakingFields       []any        `json:"breaking_fields"`
	Operations           []any        `json:"breaking_operations"`
	Gates                []any        `json:"gates"`
	Flags                []any        `json:"flags"`
	Metrics              []any        `json:"metrics"`
	DeprecatedAPI        []any        `json:"deprecated_api"`
	DeprecatedOperations []any        `json:"deprecated_operations"`
	AddedAPI             []any        `json:"added_api"`
	AddedOperations      []any        `json:"added_operations"`
	CVEs                 []any        `json:"cves"`
	WouldLoseCVEs        []any        `json:"would_lose_cves"`
	NewCVEs              []any        `json:"new_cves"`
	Dependencies         []Dependency `json:"dependencies"`
}

// NewReport returns the JSON of a report.
func NewReport(r *upgrade.Report) *Report { return NewReportOf(r, ReportItem) }

// NewReportOf is NewReport with another source of the items.
func NewReportOf(r *upgrade.Report, item func(*upgrade.Entry) (list string, value any)) *Report {
	out := &Report{From: r.From.Version.String(), To: r.To.Version.String(), Assumed: r.Assumed}
	if keeps := r.KeepsAll(); keeps != nil {
		out.KeepsAll = OrNull(keeps.Version.String())
	}
	lists := map[string]*[]any{
		"caveats": &out.Caveats, "notes": &out.Notes, "already_have": &out.AlreadyHave, "would_lose": &out.WouldLose,
		"notices": &out.Notices, "removed_kinds": &out.RemovedKinds, "removed_fields": &out.RemovedFields,
		"breaking_fields": &out.BreakingFields, "breaking_operations": &out.Operations, "gates": &out.Gates,
		"flags": &out.Flags, "metrics": &out.Metrics, "cves": &out.CVEs, "would_lose_cves": &out.WouldLoseCVEs, "new_cves": &out.NewCVEs,
		"path": &out.Path, "support": &out.Support, "deprecated_api": &out.DeprecatedAPI, "added_api": &out.AddedAPI,
		"deprecated_operations": &out.DeprecatedOperations, "added_operations": &out.AddedOperations,
	}
	for _, s := range r.Sections {
		for _, e := range s.Entries {
			if name, value := item(e); lists[name] != nil {
				*lists[name] = append(*lists[name], value)
			}
		}
	}
	for _, m := range r.Moves {
		out.Dependencies = append(out.Dependencies, NewDependency(m.Dependency))
	}
	return out
}

// Indented returns a value as JSON that is safe to print on a terminal.
func Indented(value any) ([]byte, error) {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "))
	return append(escapeControls(data), '\n'), err
}

// escapeControls escapes what JSON allows as it is, but a terminal would obey.
func escapeControls(data []byte) []byte {
	out := bytes.NewBuffer(make([]byte, 0, len(data)+1))
	for _, r := range string(data) {
		if r >= 0x7f && (unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) {
			fmt.Fprintf(out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.Bytes()
}
