package upgradepage

import (
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/upgrade"
)

// look is how a part is shown: its colour, and its name in a count.
type look struct {
	Tone string `json:"tone"`
	One  string `json:"one"`
	Many string `json:"many"`
}

var looks = [len(upgrade.Parts)]look{
	upgrade.WouldLose:    {"red", "fix lost", "fixes lost"},
	upgrade.Action:       {"amber", "needs action", "need action"},
	upgrade.KnownIssues:  {"amber", "known issue", "known issues"},
	upgrade.Removals:     {"red", "removal", "removals"},
	upgrade.Kinds:        {"red", "kind removed", "kinds removed"},
	upgrade.Fields:       {"red", "field change", "field changes"},
	upgrade.Operations:   {"red", "operation change", "operation changes"},
	upgrade.Gates:        {"purple", "gate change", "gate changes"},
	upgrade.Flags:        {"purple", "flag", "flags"},
	upgrade.Metrics:      {"purple", "metric", "metrics"},
	upgrade.Deprecations: {"amber", "deprecation", "deprecations"},
	upgrade.Additions:    {"", "API addition", "API additions"},
	upgrade.CVEs:         {"green", "CVE fixed", "CVEs fixed"},
	upgrade.Rest:         {"", "other change", "other changes"},
	upgrade.Routine:      {"", "automated update", "automated updates"},
	upgrade.AlreadyHave:  {"", "already yours", "already yours"},
	upgrade.Dependencies: {"", "dependency", "dependencies"},
}

var eventBadges = map[graph.Event]page.Badge{
	graph.Enabled: {Text: "On", Tone: "green"}, graph.Disabled: {Text: "Off", Tone: "amber"}, graph.Promoted: {Text: "GA", Tone: "blue"},
	graph.LockedOn: {Text: "Locked", Tone: "blue"}, graph.LockedOff: {Text: "Locked", Tone: "blue"}, graph.Locked: {Text: "Locked", Tone: "blue"},
	graph.Deprecated: {Text: "Deprecated", Tone: "amber"}, graph.Removed: {Text: "Removed", Tone: "red"}, graph.Unlisted: {Text: "Unlisted", Tone: "amber"},
	graph.Renamed: {Text: "Renamed", Tone: "amber"},
}

// Fact is the data of upgrade-fact.html: an item that is one sentence.
type Fact struct {
	Badge page.Badge
	Spans []upgrade.Span
}

// Prose is the data of upgrade-prose.html: an item that is a section of a release.
type Prose struct {
	Title   string
	Text    template.HTML
	Release page.Link
	Long    bool // it starts folded
}

// Remark is the data of upgrade-remark.html: what a report adds to the text of a note.
type Remark struct {
	Also  []page.Note
	Spans []upgrade.Span
}

// longProse is the size in bytes from which prose would bury the items after it.
const longProse = 1500

// item renders an entry as one <li>.
func (m *Maker) item(e *upgrade.Entry) template.HTML {
	switch {
	case e.Note != nil:
		data := m.NoteData(e.Note)
		if remark := (Remark{Spans: m.spans(e)}); len(e.Also)+len(remark.Spans) > 0 {
			for _, n := range e.Also {
				remark.Also = append(remark.Also, m.NoteData(n))
			}
			data.Text += m.HTML("upgrade-remark.html", &remark)
		}
		return m.HTML("note.html", &data)
	case e.Prose != "":
		release := e.In.Release
		return m.HTML("upgrade-prose.html", &Prose{Title: e.Title, Release: m.ReleaseLink(release), Long: len(e.Prose) > longProse,
			Text: m.Markdown(e.Prose, m.Graph.Prose(e.Prose, release), release.SourceURL)})
	}
	return m.HTML("upgrade-fact.html", &Fact{Badge: badgeOf(e), Spans: m.spans(e)})
}

func (m *Maker) spans(e *upgrade.Entry) []upgrade.Span {
	spans := slices.Clone(e.Describe())
	for i, s := range spans {
		if s.URL != "" {
			spans[i].URL = m.Href(s.URL)
		}
	}
	return spans
}

func badgeOf(e *upgrade.Entry) page.Badge {
	switch {
	case e.Change != nil && e.Change.Unsure:
		return page.Badge{Text: "May break", Tone: "amber"}
	case (e.Part == upgrade.Fields || e.Part == upgrade.Operations) && e.Change.What != api.Removed:
		return page.Badge{Text: "Breaking", Tone: "amber"}
	case e.Part == upgrade.Fields || e.Part == upgrade.Operations:
		return eventBadges[graph.Removed]
	}
	return eventBadges[e.What]
}

// facets returns the SIGs and kinds that the filters find an entry under, each
// separated by spaces. For what is no note, an empty facet means that it is not
// known, and a filter leaves the entry in.
func (m *Maker) facets(e *upgrade.Entry) (groups, kinds string) {
	switch {
	case e.Note != nil:
		data := m.NoteData(e.Note)
		groups, kinds = data.Groups, data.Kinds
		for _, n := range e.Also {
			data = m.NoteData(n)
			groups, kinds = groups+" "+data.Groups, kinds+" "+data.Kinds
		}
		return strings.TrimSpace(groups), kinds
	case e.Thing != nil && e.Thing.Type != graph.CVE:
		groups = m.groupsOf(e)
	}
	switch {
	case e.Part == upgrade.Deprecations:
		return groups, string(changelog.APIChange + " " + changelog.Deprecation)
	case e.Part == upgrade.Kinds || e.Change != nil && e.Change.What == api.Removed:
		return groups, string(changelog.APIChange + " " + changelog.Removal)
	case e.Change != nil:
		return groups, string(changelog.APIChange)
	case e.Thing == nil:
		return groups, ""
	case e.Thing.Type == graph.CVE:
		return groups, string(changelog.Security)
	case e.What.IsRemoval():
		return groups, string(changelog.Removal)
	case e.What == graph.Deprecated || e.What == graph.Renamed:
		return groups, string(changelog.Deprecation)
	}
	return groups, string(changelog.Feature)
}

// groupsOf returns the SIGs of a fact about a thing: its owner, and those of its notes in that line.
func (m *Maker) groupsOf(e *upgrade.Entry) string {
	var keys []string
	if sig := e.Thing.OwningSIG(); sig != nil {
		keys = append(keys, page.GroupKey(sig))
	}
	for _, n := range e.Thing.Notes {
		if n == e.Source || n.Release.Version.SameLine(e.In.Version) {
			keys = append(keys, strings.Fields(m.NoteData(n).Groups)...)
		}
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), " ")
}
