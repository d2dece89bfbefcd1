// Package upgradepage makes the upgrade pages: one on which the reader picks any
// two versions, the data that it selects from, and a plain page for each two
// adjacent lines. The rules are all in package upgrade.
package upgradepage

import (
	"slices"
	"sync"

	"almanac/internal/site/export"
	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage/prepare"
)

// Maker makes the upgrade pages of a site and their data, from one set of reports.
type Maker struct {
	*page.Renderer
	history   *upgrade.History
	planner   func() *upgrade.Planner
	checklist export.Checklist
}

// New returns the maker for a site. The reports are prepared when the first file needs them.
func New(r *page.Renderer) *Maker {
	h := upgrade.NewHistory(r.Graph)
	return &Maker{Renderer: r, history: h, planner: sync.OnceValue(h.Plan),
		checklist: export.Checklist{Title: r.Config.Title, Site: r.Routes}}
}

// Pages is the family of upgrade pages, which is empty if there is nothing to upgrade between.
func (m *Maker) Pages(*page.Renderer) []page.Page {
	if !page.HasUpgrade(m.Graph) {
		return nil
	}
	pages := []page.Page{{URL: route.Upgrade, Origin: "the upgrade page", Template: "upgrade.html", Build: m.picker}}
	for i := 1; i < len(m.Graph.Lines); i++ {
		from, to := m.Graph.Lines[i], m.Graph.Lines[i-1]
		pages = append(pages, page.Page{URL: route.UpgradeBetween(from, to), Origin: "the upgrade to " + to.Version.String(),
			Template: "upgrade-plain.html", Build: func() (page.Meta, any) { return m.plain(i) }})
	}
	return pages
}

// Files returns the data that the page with the pickers loads.
func (m *Maker) Files() []output.File {
	if !page.HasUpgrade(m.Graph) {
		return nil
	}
	return m.dataFiles()
}

// Picker is the data of upgrade.html.
type Picker struct {
	Head   page.Head
	Data   string      // the folder of the prepared data
	Groups string      // "SIG" or "Area"; empty if the project has neither
	Files  bool        // the project has something that a reader's files can be checked for
	Plain  []page.Link // the plain pages, newest first
}

func (m *Maker) picker() (page.Meta, any) {
	const lead = "What needs action, what goes away and what gets fixed, one minor version at a time."
	data := &Picker{Head: page.Head{Title: "Plan an upgrade", Lead: lead}, Data: m.Href(route.UpgradeData), Files: prepare.Possible(m.Graph)}
	if len(m.Graph.Things[graph.SIG]) > 0 {
		data.Groups = "SIG"
	} else if len(m.Graph.Things[graph.Area]) > 0 {
		data.Groups = "Area"
	}
	for i := 1; i < len(m.Graph.Lines); i++ {
		data.Plain = append(data.Plain, m.plainLink(i))
	}
	return page.Meta{Title: "Plan an upgrade", Section: route.Upgrade, Script: "upgrade.js",
		Description: "What an upgrade between any two versions of " + m.Config.Title + " needs, breaks and fixes."}, data
}

// plainLink leads to the plain page that starts at a line, by its index in Graph.Lines.
func (m *Maker) plainLink(i int) page.Link {
	if i < 1 || i >= len(m.Graph.Lines) {
		return page.Link{}
	}
	from, to := m.Graph.Lines[i], m.Graph.Lines[i-1]
	return page.Link{Text: from.Version.String() + " → " + to.Version.String(), URL: m.Href(route.UpgradeBetween(from, to))}
}

// groups returns the SIGs and areas of a site.
func (m *Maker) groups() []*graph.Thing {
	return slices.Concat(m.Graph.Things[graph.SIG], m.Graph.Things[graph.Area])
}
