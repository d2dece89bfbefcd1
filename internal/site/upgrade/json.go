package upgrade

import (
	"bytes"
	"fmt"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/site/api"
	"almanac/internal/site/export"
	"almanac/internal/site/route"
)

type reportJSON struct {
	From           string              `json:"from"`
	To             string              `json:"to"`
	Caveats        []string            `json:"caveats"`
	Notes          []noteJSON          `json:"notes"`
	AlreadyHave    []noteJSON          `json:"already_have"`
	WouldLose      []noteJSON          `json:"would_lose"`
	KeepsAll       *string             `json:"keeps_all"`
	Notices        []noticeJSON        `json:"notices"`
	RemovedKinds   []kindJSON          `json:"removed_kinds"`
	RemovedFields  []fieldJSON         `json:"removed_fields"`
	BreakingFields []fieldJSON         `json:"breaking_fields"`
	Operations     []operationJSON     `json:"breaking_operations"`
	Gates          []thingJSON         `json:"gates"`
	Flags          []thingJSON         `json:"flags"`
	Metrics        []thingJSON         `json:"metrics"`
	CVEs           []cveJSON           `json:"cves"`
	WouldLoseCVEs  []cveJSON           `json:"would_lose_cves"`
	Dependencies   []export.Dependency `json:"dependencies"`
}

type noteJSON struct {
	export.Note
	Release    string        `json:"release"`
	FirstPatch string        `json:"first_patch,omitempty"`
	Also       []export.Note `json:"also"`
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
	Name    string  `json:"name"`
	Change  Event   `json:"change"`
	Stage   *string `json:"stage"`
	Command *string `json:"command"`
	Release string  `json:"release"`
	Note    *string `json:"note"`
	URL     string  `json:"url"`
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

// JSON returns the report for scripts, indented.
func (r *Report) JSON() ([]byte, error) {
	out := &reportJSON{From: r.From.Version.String(), To: r.To.Version.String()}
	if keeps := r.KeepsAll(); keeps != nil {
		out.KeepsAll = export.OrNull(keeps.Version.String())
	}
	for _, s := range r.Sections {
		for _, e := range s.Entries {
			out.add(e)
		}
	}
	for _, m := range r.Moves {
		out.Dependencies = append(out.Dependencies, export.NewDependency(m.Dependency))
	}
	data, err := json.Marshal(out, jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "))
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

func (out *reportJSON) add(e *Entry) {
	release := e.In.Version.String()
	switch {
	case e.Note != nil && e.Part == AlreadyHave:
		out.AlreadyHave = append(out.AlreadyHave, e.noteJSON())
	case e.Note != nil && e.Part == WouldLose:
		out.WouldLose = append(out.WouldLose, e.noteJSON())
	case e.Note != nil:
		out.Notes = append(out.Notes, e.noteJSON())
	case e.Prose != "":
		out.Notices = append(out.Notices, noticeJSON{release, route.Release(e.In.Release), e.Title, e.Prose, e.Part == KnownIssues})
	case e.Part == Caveat:
		out.Caveats = append(out.Caveats, e.caveat[0].Text)
	case e.Part == Kinds:
		t := e.Change.Type
		kind := kindJSON{Group: t.Group, Version: t.GroupVer, Kind: t.Name, Release: release, CameAndWent: e.Passing, URL: route.Type(t)}
		if e.Use != nil {
			kind.Use = export.OrNull(e.Use.APIVersion())
		}
		out.RemovedKinds = append(out.RemovedKinds, kind)
	case e.Part == Fields && e.Change.What == api.Removed:
		out.RemovedFields = append(out.RemovedFields, e.fieldJSON())
	case e.Part == Fields:
		out.BreakingFields = append(out.BreakingFields, e.fieldJSON())
	case e.Part == Operations:
		c := e.Operation
		out.Operations = append(out.Operations, operationJSON{c.Operation.Method, c.Operation.Path, e.changeJSON(c.Path, route.ChangedOperation(c))})
	case e.Part == Gates:
		out.Gates = append(out.Gates, e.thingJSON())
	case e.Part == Flags:
		out.Flags = append(out.Flags, e.thingJSON())
	case e.Part == Metrics:
		out.Metrics = append(out.Metrics, e.thingJSON())
	case e.Part == CVEs:
		out.CVEs = append(out.CVEs, e.cveJSON())
	default:
		out.WouldLoseCVEs = append(out.WouldLoseCVEs, e.cveJSON())
	}
}

func (e *Entry) firstPatch() string {
	if e.Later == nil {
		return ""
	}
	return e.Later.Version.String()
}

func (e *Entry) noteJSON() noteJSON {
	out := noteJSON{Note: export.NewNote(e.Note), Release: e.In.Version.String(), FirstPatch: e.firstPatch()}
	for _, n := range e.Also {
		out.Also = append(out.Also, export.NewNote(n))
	}
	return out
}

func (e *Entry) changeJSON(path, url string) changeJSON {
	c := e.Change
	return changeJSON{export.OrNull(path), c.What, export.OrNull(c.From), export.OrNull(c.To), e.In.Version.String(), url}
}

func (e *Entry) fieldJSON() fieldJSON {
	c := e.Change
	out := fieldJSON{c.Type.Package, c.Type.Name, e.changeJSON("", route.Type(c.Type))}
	if c.Field != nil {
		out.Path, out.URL = &c.Field.Path, route.Field(c.Field)
	}
	return out
}

func (e *Entry) thingJSON() thingJSON {
	out := thingJSON{Name: e.Thing.Name, Change: e.What, Stage: export.OrNull(e.Stage), Command: export.OrNull(e.Command),
		Release: e.In.Version.String(), URL: thingSpan(e.Thing).URL}
	if e.Source != nil {
		out.Note = export.OrNull(route.Note(e.Source))
	}
	return out
}

func (e *Entry) cveJSON() cveJSON {
	title, rating := cveTitle(e.Thing)
	return cveJSON{ID: e.Thing.Name, Title: export.OrNull(title), Rating: export.OrNull(rating), Release: e.In.Version.String(),
		Inferred: e.Inferred, FirstPatch: e.firstPatch(), URL: thingSpan(e.Thing).URL}
}
