package upgradepage

import (
	"bytes"
	"fmt"
	"hash/fnv"

	"almanac/internal/site/changelog"
	"almanac/internal/site/export"
	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
)

const (
	// static/js/upgrade-data.js reads the files of route.UpgradeData, and documents them. Built reads them too.
	indexFile  = route.UpgradeData + "index.json"
	jsonSuffix = "-json" // after the name of a line, for its jsonFile

	// dataFormat goes up with each change by which one version's command would misread another's
	// site: of these files, of the numbers of the parts, or of what the keys of the rules mean.
	dataFormat = 1
)

type index struct {
	Format  int         `json:"format"`
	Title   string      `json:"title"`
	URL     string      `json:"url"` // of the site, with its host if that is known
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
	Name  string `json:"name"`
	Key   string `json:"key,omitempty"`   // where it is not the name
	Label string `json:"label,omitempty"` // likewise
	Line  int    `json:"line"`
	Pre   bool   `json:"pre,omitzero"`

	OnlyAPI bool `json:"onlyAPI,omitzero"` // it has no release
	Pending bool `json:"pending,omitzero"`
	Yanked  bool `json:"yanked,omitzero"`
}

type indexLine struct {
	Name string `json:"name"`
	File string `json:"file"`
}

type indexPart struct {
	upgrade.PartInfo
	look
}

type module struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	Text string `json:"text"` // in a checklist
}

type moduleFile struct {
	Stamp   string   `json:"stamp"`
	Modules []module `json:"modules"`
}

func (m *Maker) dataFiles() []output.File {
	stamp := m.stamp()
	files := []output.File{export.JSONFile(indexFile, "the upgrade page's index", func() any { return m.index(stamp) })}
	add := func(name string, content func() any) {
		files = append(files, m.Data(route.File(route.UpgradeData+name+".json"), "the upgrade page's data", func(buf *bytes.Buffer) error {
			return export.WriteJSON(buf, content())
		}))
	}
	if len(m.Graph.Things[graph.Dependency]) > 0 {
		add("modules", func() any { return &moduleFile{stamp, m.modules()} })
	}
	add("rules", func() any { return m.rules(stamp) })
	for _, l := range m.history.Lines {
		add(route.Version(l.Version), func() any { return m.lineFile(l, stamp) })
		files = append(files, m.Data(route.File(route.UpgradeData+route.Version(l.Version)+jsonSuffix+".json"), "the upgrade command's data", func(buf *bytes.Buffer) error {
			return m.writeJSONFile(buf, l, stamp)
		}))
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
	out := &index{Format: dataFormat, Title: m.Config.Title, URL: m.Routes.Absolute("/"), Stamp: stamp, Heading: m.checklist.Heading(),
		To: to.Index, From: max(0, to.Index-1), Modules: len(m.Graph.Things[graph.Dependency]) > 0}
	if to.Line.Index > 0 {
		out.From = h.First(h.Lines[to.Line.Index-1]).Index
	}
	for _, e := range h.Ends {
		end := indexEnd{Name: e.Version.String(), Line: e.Line.Index, Pre: e.Version.IsPre(), OnlyAPI: e.Release == nil}
		if e.Release != nil {
			end.Pending, end.Yanked = e.Release.Pending, e.Release.Yanked
		}
		if e.Version.Key() != end.Name {
			end.Key = e.Version.Key()
		}
		if e.Label() != end.Name {
			end.Label = e.Label()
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

func (m *Maker) modules() (modules []module) {
	for _, t := range m.Graph.Things[graph.Dependency] {
		modules = append(modules, module{t.Name, m.ThingLink(t).URL, m.checklist.Module(t)})
	}
	return modules
}
