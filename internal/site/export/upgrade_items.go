package export

import (
	"cmp"
	"time"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
)

type noteJSON struct {
	Note
	Release    string   `json:"release"`
	FirstPatch string   `json:"first_patch,omitempty"`
	Also       []Note   `json:"also"`
	Disputes   []string `json:"disputes"`
}

type noticeJSON struct {
	Release    string `json:"release"`
	URL        string `json:"url"`
	Title      string `json:"title"`
	Text       string `json:"text"`
	KnownIssue bool   `json:"known_issue"`
}

type lineJSON struct {
	Line      string  `json:"line"`
	LastPatch string  `json:"last_patch,omitempty"`
	EndOfLife *string `json:"end_of_life"`
	Ended     bool    `json:"ended,omitzero"`
}

// factJSON is when a fact came, and what it rests on.
type factJSON struct {
	Release  string         `json:"release"`
	After    *string        `json:"after"`
	Evidence graph.Evidence `json:"evidence"`
	Dispute  *string        `json:"dispute"`
	URL      *string        `json:"url"`
}

type kindJSON struct {
	Group       string  `json:"group"`
	Version     string  `json:"version"`
	Kind        string  `json:"kind"`
	Use         *string `json:"use"`
	CameAndWent bool    `json:"came_and_went"`
	factJSON
}

type fieldJSON struct {
	Package string `json:"package"`
	Type    string `json:"type"`
	changeJSON
	Use       string `json:"use,omitempty"`
	RemovedIn string `json:"removed_in,omitempty"`
}

type operationJSON struct {
	Method   string `json:"method"`
	Endpoint string `json:"endpoint"`
	changeJSON
}

type changeJSON struct {
	Path   *string  `json:"path"`
	Change api.What `json:"change"`
	From   *string  `json:"from"`
	To     *string  `json:"to"`
	Unsure bool     `json:"unsure"`
	factJSON
}

type thingJSON struct {
	Name     string      `json:"name"`
	Change   graph.Event `json:"change"`
	Stage    *string     `json:"stage"`
	Command  *string     `json:"command"`
	Programs []string    `json:"programs"`
	Use      *string     `json:"use"`
	Note     *string     `json:"note"`
	factJSON
}

type cveJSON struct {
	ID         string         `json:"id"`
	Title      *string        `json:"title"`
	Rating     *string        `json:"rating"`
	Release    string         `json:"release"`
	Inferred   bool           `json:"inferred"`
	Evidence   graph.Evidence `json:"evidence"`
	FirstPatch string         `json:"first_patch,omitempty"`
	URL        string         `json:"url"`
}

// ReportItem returns an entry as JSON, and the key of the list that it belongs in.
func ReportItem(e *upgrade.Entry) (list string, value any) {
	type keys = map[upgrade.Part]string
	switch {
	case e.Note != nil:
		return noteList(e.Part), newNoteJSON(e, NewNote)
	case e.Prose != "":
		return "notices", noticeJSON{e.In.Version.String(), route.Release(e.In.Release), e.Title, e.Prose, e.Part == upgrade.KnownIssues}
	case e.Part == upgrade.Caveat:
		return "caveats", e.Describe()[0].Text
	case e.Part == upgrade.Path || e.Part == upgrade.Support:
		return e.Part.Info().Key, newLineJSON(e)
	case e.Part == upgrade.Kinds:
		return "removed_kinds", kindJSON{e.Kind.Group, e.Kind.Version, e.Kind.Name, OrNull(e.UseVersion), e.Passing, newFactJSON(e, kindURL(e.Kind))}
	case e.Operation != nil:
		c := e.Operation
		return keys{upgrade.Operations: "breaking", upgrade.Deprecations: "deprecated", upgrade.Additions: "added"}[e.Part] + "_operations",
			operationJSON{c.Operation.Method, c.Operation.Path, newChangeJSON(e, c.Path, route.ChangedOperation(c))}
	case e.Part == upgrade.Fields && e.Change.What == api.Removed:
		return "removed_fields", newFieldJSON(e)
	case e.Thing == nil:
		return keys{upgrade.Fields: "breaking_fields", upgrade.Deprecations: "deprecated_api", upgrade.Additions: "added_api"}[e.Part], newFieldJSON(e)
	case e.Part == upgrade.CVEs:
		return "cves", newCVEJSON(e)
	case e.Part == upgrade.WouldLose:
		return "would_lose_cves", newCVEJSON(e)
	case e.Part == upgrade.KnownIssues:
		return "new_cves", newCVEJSON(e)
	}
	return e.Part.Info().Key, newThingJSON(e)
}

func firstPatch(e *upgrade.Entry) string {
	if e.Later == nil {
		return ""
	}
	return e.Later.Version.String()
}

func noteList(part upgrade.Part) string {
	return cmp.Or(map[upgrade.Part]string{upgrade.AlreadyHave: "already_have", upgrade.WouldLose: "would_lose"}[part], "notes")
}

func newNoteJSON(e *upgrade.Entry, note func(*graph.Note) Note) noteJSON {
	out := noteJSON{Note: note(e.Note), Release: e.In.Version.String(), FirstPatch: firstPatch(e), Disputes: e.Note.Overruled}
	for _, n := range e.Also {
		out.Also = append(out.Also, note(n))
	}
	return out
}

func newLineJSON(e *upgrade.Entry) lineJSON {
	out := lineJSON{Line: e.In.Line.Version.String(), LastPatch: e.Last.String()}
	if s := e.Support; s != nil && !s.EndOfLife.IsZero() {
		out.EndOfLife = OrNull(s.EndOfLife.Format(time.DateOnly))
	} else if s != nil {
		out.Ended = s.Ended
	}
	return out
}

func newFactJSON(e *upgrade.Entry, url string) factJSON {
	return factJSON{e.In.Version.String(), OrNull(e.After.String()), e.Evidence, OrNull(e.Dispute), OrNull(url)}
}

func kindURL(k upgrade.Kind) string {
	if k.Type == nil {
		return ""
	}
	return route.Type(k.Type)
}

func newChangeJSON(e *upgrade.Entry, path, url string) changeJSON {
	c := e.Change
	return changeJSON{OrNull(path), c.What, OrNull(c.From), OrNull(c.To), c.Unsure, newFactJSON(e, url)}
}

func newFieldJSON(e *upgrade.Entry) fieldJSON {
	if t := e.Kind.Type; t != nil {
		return fieldJSON{t.Package, t.Name, changeJSON{Change: api.ChangedDeprecated, factJSON: newFactJSON(e, route.Type(t))}, e.UseVersion, e.RemovedIn.String()}
	}
	c := e.Change
	path, url := c.Path, route.Type(c.Type)
	if c.Field != nil {
		path, url = cmp.Or(path, c.Field.Path), route.Field(c.Field)
	}
	return fieldJSON{Package: c.Type.Package, Type: c.Type.Name, changeJSON: newChangeJSON(e, path, url)}
}

func newThingJSON(e *upgrade.Entry) thingJSON {
	out := thingJSON{Name: e.Thing.Name, Change: e.What, Stage: OrNull(e.Stage), Command: OrNull(e.Command), Programs: e.Programs,
		factJSON: newFactJSON(e, upgrade.ThingSpan(e.Thing).URL)}
	if e.Source != nil {
		out.Note = OrNull(route.Note(e.Source))
	}
	if e.Successor != nil {
		out.Use = &e.Successor.Name
	}
	return out
}

func newCVEJSON(e *upgrade.Entry) cveJSON {
	title, rating := e.Thing.Headline(), e.Thing.Rating()
	out := cveJSON{ID: e.Thing.Name, Title: OrNull(title), Rating: OrNull(rating), Release: e.In.Version.String(),
		Inferred: e.Inferred, Evidence: graph.Noted, FirstPatch: firstPatch(e), URL: upgrade.ThingSpan(e.Thing).URL}
	if e.Thing.Ranges != nil {
		out.Evidence = graph.Listed
	}
	return out
}
