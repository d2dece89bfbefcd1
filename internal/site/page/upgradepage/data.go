package upgradepage

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"html/template"
	"slices"

	"almanac/internal/site/changelog"
	"almanac/internal/site/export"
	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
)

// dataFolder holds the files that static/js/upgrade-data.js reads, and documents.
const dataFolder = route.Upgrade + "data/"

type index struct {
	Stamp   string      `json:"stamp"`
	Heading string      `json:"heading"`
	Ends    []indexEnd  `json:"ends"`
	Lines   []indexLine `json:"lines"`
	Parts   []indexPart `json:"parts"`
	Groups  [][2]string `json:"groups"`
	Kinds   [][2]string `json:"kinds"`
	From    int         `json:"from"`
	To      int         `json:"to"`
	Modules bool        `json:"modules"`
}

type indexEnd struct {
	Name string `json:"name"`
	Key  string `json:"key,omitempty"` // where it is not the name
	Line int    `json:"line"`
	Pre  bool   `json:"pre,omitzero"`
}

type indexLine struct {
	Name string `json:"name"`
	File string `json:"file"`
}

type indexPart struct {
	upgrade.PartInfo
	look
}

// record is the entries that look the same, and differ only in their part.
type record struct {
	Order  int           `json:"order"`
	When   [][5]int      `json:"when"` // a part, then a window
	HTML   template.HTML `json:"html"`
	Text   string        `json:"text"`           // its line in a checklist
	Later  int           `json:"later,omitzero"` // the end that lists a lost fix again
	Note   bool          `json:"note,omitzero"`
	Groups string        `json:"groups,omitempty"`
	Kinds  string        `json:"kinds,omitempty"`
}

type module struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	Text string `json:"text"` // in a checklist
}

type pin struct {
	Module   int    `json:"module"` // its place among the modules
	Version  string `json:"version"`
	Markdown string `json:"markdown,omitempty"` // where it is not the version
	Start    int    `json:"start"`
	End      int    `json:"end"`
}

func (m *Maker) dataFiles() []output.File {
	stamp := m.stamp()
	files := []output.File{export.JSONFile(dataFolder+"index.json", "the upgrade page's index", func() any { return m.index(stamp) })}
	add := func(name string, items func() any) {
		files = append(files, m.Data(route.File(dataFolder+name+".json"), "the upgrade page's data", func(buf *bytes.Buffer) error {
			return export.WriteJSON(buf, map[string]any{"stamp": stamp, "items": items()})
		}))
	}
	hasModules := len(m.Graph.Things[graph.Dependency]) > 0
	if hasModules {
		add("modules", func() any { return m.modules() })
	}
	for _, l := range m.history.Lines {
		name := route.Version(l.Version)
		add(name, func() any { return m.records(l, false) })
		if slices.ContainsFunc(m.history.Ends[l.Start:l.End], func(e *upgrade.End) bool { return e.Version.IsPre() }) {
			add(name+"-pre", func() any { return m.records(l, true) })
		}
		if hasModules {
			add(name+"-pins", func() any { return m.pins(l) })
		}
	}
	return files
}

// stamp changes with the numbering of the versions and modules, so that a page
// which is open while the site is rebuilt never mixes two numberings.
func (m *Maker) stamp() string {
	hash := fnv.New32a()
	for _, e := range m.history.Ends {
		hash.Write([]byte(e.Version.Key() + " "))
	}
	for _, t := range m.Graph.Things[graph.Dependency] {
		hash.Write([]byte(t.Key + " "))
	}
	return fmt.Sprintf("%08x", hash.Sum32())
}

func (m *Maker) index(stamp string) *index {
	h := m.history
	to := h.Latest()
	out := &index{Stamp: stamp, Heading: m.checklist.Heading(), To: to.Index, From: max(0, to.Index-1), Modules: len(m.Graph.Things[graph.Dependency]) > 0}
	if to.Line.Index > 0 {
		out.From = h.First(h.Lines[to.Line.Index-1]).Index
	}
	for _, e := range h.Ends {
		end := indexEnd{Name: e.Version.String(), Line: e.Line.Index, Pre: e.Version.IsPre()}
		if e.Version.Key() != end.Name {
			end.Key = e.Version.Key()
		}
		out.Ends = append(out.Ends, end)
	}
	for _, l := range h.Lines {
		out.Lines = append(out.Lines, indexLine{l.Version.String(), route.Version(l.Version)})
	}
	for i, info := range upgrade.Parts {
		out.Parts = append(out.Parts, indexPart{info, looks[i]})
	}
	for _, t := range m.groups() {
		out.Groups = append(out.Groups, [2]string{page.GroupKey(t), t.Name})
	}
	for _, kind := range changelog.Kinds {
		out.Kinds = append(out.Kinds, [2]string{string(kind), page.KindBadges[kind].Text})
	}
	return out
}

// records returns a line's entries: those that only an upgrade to one of its
// pre-releases can have, which most readers never load, or all others.
func (m *Maker) records(l *upgrade.Line, pre bool) []record {
	entries := m.ordered.Get(l, func() []*upgrade.Entry {
		// Without regard to parts, the entries of one note stand together.
		return slices.SortedStableFunc(slices.Values(m.planner().Entries[l.Index]), upgrade.CompareEntries)
	})
	records := make([]record, 0, len(entries)/2)
	var last *upgrade.Entry
	for i, e := range entries {
		if m.onlyForPre(e) != pre {
			continue
		}
		if last == nil || e.Note == nil || e.Note != last.Note || e.Later != last.Later || !slices.Equal(e.Also, last.Also) {
			r := record{Order: i, HTML: m.item(e), Text: m.checklist.Entry(e), Note: e.Note != nil}
			r.Groups, r.Kinds = m.facets(e)
			if e.Later != nil {
				r.Later = e.Later.Index
			}
			records, last = append(records, r), e
		}
		r := &records[len(records)-1]
		for _, w := range e.When {
			r.When = append(r.When, [5]int{int(e.Part), w.FromMin, w.FromMax, w.ToMin, w.ToMax})
		}
	}
	return records
}

func (m *Maker) onlyForPre(e *upgrade.Entry) bool {
	for _, w := range e.When {
		for _, to := range m.history.Ends[w.ToMin:w.ToMax] {
			if !to.Version.IsPre() || to.Line != e.In.Line {
				return false
			}
		}
	}
	return true
}

func (m *Maker) modules() (modules []module) {
	for _, t := range m.Graph.Things[graph.Dependency] {
		modules = append(modules, module{t.Name, m.ThingLink(t).URL, m.checklist.Module(t)})
	}
	return modules
}

func (m *Maker) pins(l *upgrade.Line) []pin {
	from := m.planner().Pins[l.Index]
	pins := make([]pin, len(from))
	modules, order := m.Graph.Things[graph.Dependency], 0
	for i, p := range from {
		for modules[order] != p.Module {
			order++
		}
		pins[i] = pin{Module: order, Version: p.Version, Start: p.Start, End: p.End}
		if escaped := upgrade.Escape(p.Version); escaped != p.Version {
			pins[i].Markdown = escaped
		}
	}
	return pins
}
