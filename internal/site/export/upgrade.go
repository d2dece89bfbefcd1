package export

import (
	"bytes"
	"fmt"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
)

// Report is an upgrade report as JSON. ReportItem gives the items of its lists.
type Report struct {
	From           string       `json:"from"`
	To             string       `json:"to"`
	Caveats        []any        `json:"caveats"`
	Notes          []any        `json:"notes"`
	AlreadyHave    []any        `json:"already_have"`
	WouldLose      []any        `json:"would_lose"`
	KeepsAll       *string      `json:"keeps_all"`
	Notices        []any        `json:"notices"`
	RemovedKinds   []any        `json:"removed_kinds"`
	RemovedFields  []any        `json:"removed_fields"`
	BreakingFields []any        `json:"breaking_fields"`
	Operations     []any        `json:"breaking_operations"`
	Gates          []any        `json:"gates"`
	Flags          []any        `json:"flags"`
	Metrics        []any        `json:"metrics"`
	CVEs           []any        `json:"cves"`
	WouldLoseCVEs  []any        `json:"would_lose_cves"`
	Dependencies   []Dependency `json:"dependencies"`
}

type noteJSON struct {
	Note
	Release    string `json:"release"`
	FirstPatch string `json:"first_patch,omitempty"`
	Also       []Note `json:"also"`
}

type noticeJSON struct {
	Release    string `json:"release"`
	URL        string `json:"url"`
	Title      string `json:"title"`
	Text       string `json:"text"`
	KnownIssue bool   `json:"known_issue"`
}

type kindJSON struct {
	Group       string  `json:"group"`
	Version     string  `json:"version"`
	Kind        string  `json:"kind"`
	Use         *string `json:"use"`
	Release     string  `json:"release"`
	CameAndWent bool    `json:"came_and_went"`
	URL         string  `json:"url"`
}

type fieldJSON struct {
	Package string `json:"package"`
	Type    string `json:"type"`
	changeJSON
}

type operationJSON struct {
	Method   string `json:"method"`
	Endpoint string `json:"endpoint"`
	changeJSON
}

type changeJSON struct {
	Path    *string  `json:"path"`
	Change  api.What `json:"change"`
	From    *string  `json:"from"`
	To      *string  `json:"to"`
	Release string   `json:"release"`
	URL     string   `json:"url"`
}

type thingJSON struct {
	Name    string      `json:"name"`
	Change  graph.Event `json:"change"`
	Stage   *string     `json:"stage"`
	Command *string     `json:"command"`
	Release string      `json:"release"`
	Note    *string     `json:"note"`
	URL     string      `json:"url"`
}

type cveJSON struct {
	ID         string  `json:"id"`
	Title      *string `json:"title"`
	Rating     *string `json:"rating"`
	Release    string  `json:"release"`
	Inferred   bool    `json:"inferred"`
	FirstPatch string  `json:"first_patch,omitempty"`
	URL        string  `json:"url"`
}

// NewReport returns the JSON of a report.
func NewReport(r *upgrade.Report) *Report { return NewReportOf(r, ReportItem) }

// NewReportOf is NewReport with another source of the items.
func NewReportOf(r *upgrade.Report, item func(*upgrade.Entry) (list string, value any)) *Report {
	out := &Report{From: r.From.Version.String(), To: r.To.Version.String()}
	if keeps := r.KeepsAll(); keeps != nil {
		out.KeepsAll = OrNull(keeps.Version.String())
	}
	lists := map[string]*[]any{
		"caveats": &out.Caveats, "notes": &out.Notes, "already_have": &out.AlreadyHave, "would_lose": &out.WouldLose,
		"notices": &out.Notices, "removed_kinds": &out.RemovedKinds, "removed_fields": &out.RemovedFields,
		"breaking_fields": &out.BreakingFields, "breaking_operations": &out.Operations, "gates": &out.Gates,
		"flags": &out.Flags, "metrics": &out.Metrics, "cves": &out.CVEs, "would_lose_cves": &out.WouldLoseCVEs,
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

// ReportItem returns an entry as JSON, and the key of the list that it belongs in.
func ReportItem(e *upgrade.Entry) (list string, value any) {
	release := e.In.Version.String()
	switch {
	case e.Note != nil && e.Part == upgrade.AlreadyHave:
		return "already_have", newNoteJSON(e)
	case e.Note != nil && e.Part == upgrade.WouldLose:
		return "would_lose", newNoteJSON(e)
	case e.Note != nil:
		return "notes", newNoteJSON(e)
	case e.Prose != "":
		return "notices", noticeJSON{release, route.Release(e.In.Release), e.Title, e.Prose, e.Part == upgrade.KnownIssues}
	case e.Part == upgrade.Caveat:
		return "caveats", e.Describe()[0].Text
	case e.Part == upgrade.Kinds:
		t := e.Change.Type
		kind := kindJSON{Group: t.Group, Version: t.GroupVer, Kind: t.Name, Release: release, CameAndWent: e.Passing, URL: route.Type(t)}
		if e.Use != nil {
			kind.Use = OrNull(e.Use.APIVersion())
		}
		return "removed_kinds", kind
	case e.Part == upgrade.Fields && e.Change.What == api.Removed:
		return "removed_fields", newFieldJSON(e)
	case e.Part == upgrade.Fields:
		return "breaking_fields", newFieldJSON(e)
	case e.Part == upgrade.Operations:
		c := e.Operation
		return "breaking_operations", operationJSON{c.Operation.Method, c.Operation.Path, newChangeJSON(e, c.Path, route.ChangedOperation(c))}
	case e.Part == upgrade.Gates:
		return "gates", newThingJSON(e)
	case e.Part == upgrade.Flags:
		return "flags", newThingJSON(e)
	case e.Part == upgrade.Metrics:
		return "metrics", newThingJSON(e)
	case e.Part == upgrade.CVEs:
		return "cves", newCVEJSON(e)
	default:
		return "would_lose_cves", newCVEJSON(e)
	}
}

func firstPatch(e *upgrade.Entry) string {
	if e.Later == nil {
		return ""
	}
	return e.Later.Version.String()
}

func newNoteJSON(e *upgrade.Entry) noteJSON {
	out := noteJSON{Note: NewNote(e.Note), Release: e.In.Version.String(), FirstPatch: firstPatch(e)}
	for _, n := range e.Also {
		out.Also = append(out.Also, NewNote(n))
	}
	return out
}

func newChangeJSON(e *upgrade.Entry, path, url string) changeJSON {
	c := e.Change
	return changeJSON{OrNull(path), c.What, OrNull(c.From), OrNull(c.To), e.In.Version.String(), url}
}

func newFieldJSON(e *upgrade.Entry) fieldJSON {
	c := e.Change
	out := fieldJSON{c.Type.Package, c.Type.Name, newChangeJSON(e, "", route.Type(c.Type))}
	if c.Field != nil {
		out.Path, out.URL = &c.Field.Path, route.Field(c.Field)
	}
	return out
}

func newThingJSON(e *upgrade.Entry) thingJSON {
	out := thingJSON{Name: e.Thing.Name, Change: e.What, Stage: OrNull(e.Stage), Command: OrNull(e.Command),
		Release: e.In.Version.String(), URL: upgrade.ThingSpan(e.Thing).URL}
	if e.Source != nil {
		out.Note = OrNull(route.Note(e.Source))
	}
	return out
}

func newCVEJSON(e *upgrade.Entry) cveJSON {
	title, rating := upgrade.CVETitle(e.Thing)
	return cveJSON{ID: e.Thing.Name, Title: OrNull(title), Rating: OrNull(rating), Release: e.In.Version.String(),
		Inferred: e.Inferred, FirstPatch: firstPatch(e), URL: upgrade.ThingSpan(e.Thing).URL}
}
