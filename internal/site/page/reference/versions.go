package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// VersionsPage is the data of api-versions.html.
type VersionsPage struct {
	Head     page.Head    // the title and lead
	Latest   page.Link    // the newest version that is no pre-release
	Versions []VersionRow // newest first
	Reach    string       // which versions the history covers
	HasNotes bool         // some version has a release
	Columns  []GridColumn // newest first; empty for an API with no kinds
	Groups   []GridGroup  // the rows of the grid
}

// VersionRow is one version in the list of all.
type VersionRow struct {
	Link     page.Link // its index
	Latest   bool      // it is the newest that is no pre-release
	Size     string    // "771 types"
	Changes  page.Link // its page of changes; empty for the oldest
	Breaking string    // "17 breaking", or empty
	Gap      bool      // the versions between it and the next older one are not loaded
	Release  page.Link // its release notes, if any
}

// GridColumn is a version in the grid of kinds.
type GridColumn struct {
	Link page.Link // its index
	Gap  bool      // the versions between it and the next older one are not loaded
}

// GridGroup is the rows of one API group.
type GridGroup struct {
	Name string        // "apps"
	Span string        // the number of columns
	Rows template.HTML // of api-grid-row.html
}

// GridRow is the data of api-grid-row.html: one version of one kind.
type GridRow struct {
	Kind   string     // its name
	Repeat bool       // the row above is of the same kind
	Cells  []GridCell // newest first
}

// GridCell is a run of versions that serve a kind, or that do not.
type GridCell struct {
	Span  string    // the number of versions, or empty for one
	Link  page.Link // empty if they do not serve it
	Tone  string    // the colour of its maturity
	Range string    // the versions in words: "v1.28 to v1.31"
}

// versionsPage makes /api/.
type versionsPage struct{ *shared }

func (p versionsPage) page(indexes indexPages) page.Page {
	root := page.Page{URL: route.APIIndex, Origin: "the API's versions", Template: "api-versions.html", Build: p.build}
	if len(p.history.Versions) == 1 {
		// With nothing to choose from, the reader gets the index at once.
		root.Template, root.Unlisted = "api-index.html", true
		root.Build = func() (page.Meta, any) { return indexes.onlyPage(p.latest) }
	}
	return root
}

func (p versionsPage) build() (page.Meta, any) {
	lead := "Every type and field, with its history across " + english.Count(len(p.history.Versions), "version", "versions") + "."
	data := &VersionsPage{Head: page.Head{Title: "API reference", Lead: lead}, Latest: p.versions[p.latest].link, Groups: p.grid(), Reach: p.reach}
	releases := map[*api.API]page.Link{}
	for _, release := range p.Graph.Releases {
		if release.API != nil && release.Version.Key() == release.API.Version.Key() {
			releases[release.API] = p.ReleaseLink(release)
		}
	}
	data.HasNotes = len(releases) > 0
	for _, a := range p.history.Versions {
		row := VersionRow{Link: p.versions[a].link, Latest: a == p.latest, Gap: a.Gap, Release: releases[a]}
		if stats := p.stats(a); len(stats) > 0 {
			row.Size = stats[0].Count + " " + stats[0].Noun
		}
		if a.Previous != nil {
			row.Changes = page.Link{Text: english.Count(countChanges(a), "change", "changes") + " since " + a.Previous.Version.String(), URL: p.versions[a].changes}
		}
		if n := countBreaking(a); n > 0 {
			row.Breaking = english.Number(n) + " breaking"
		}
		data.Versions = append(data.Versions, row)
		if len(data.Groups) > 0 {
			data.Columns = append(data.Columns, GridColumn{Link: row.Link, Gap: a.Gap})
		}
	}
	return page.Meta{Title: "API reference", Description: lead, Section: route.APIIndex, Script: script}, data
}

func (p versionsPage) grid() (groups []GridGroup) {
	var kinds []*api.Type
	for _, th := range p.history.Types {
		if slices.ContainsFunc(th.Versions, (*api.Type).Served) {
			kinds = append(kinds, th.Newest())
		}
	}
	slices.SortStableFunc(kinds, func(x, y *api.Type) int {
		return cmp.Or(cmp.Compare(groupOrder(x), groupOrder(y)), cmp.Compare(x.Name, y.Name), api.CompareGroupVersions(x.GroupVer, y.GroupVer))
	})
	for len(kinds) > 0 {
		n := 1
		for n < len(kinds) && kinds[n].Group == kinds[0].Group {
			n++
		}
		last := ""
		rows := page.Each(p.Renderer, "api-grid-row.html", kinds[:n], func(t *api.Type) GridRow {
			row := GridRow{Kind: t.Name, Repeat: t.Name == last, Cells: p.gridCells(t.History)}
			last = t.Name
			return row
		})
		groups = append(groups, GridGroup{Name: cmp.Or(kinds[0].Group, "no group"), Span: strconv.Itoa(len(p.history.Versions) + 1), Rows: rows})
		kinds = kinds[n:]
	}
	return groups
}

var maturityTones = map[api.Maturity]string{api.Alpha: "amber", api.Beta: "purple", api.Stable: "green", api.Unversioned: "blue"}

func (p versionsPage) gridCells(th *api.TypeHistory) (cells []GridCell) {
	state := func(a *api.API) [2]bool {
		t := th.In(a)
		return [2]bool{p.serves(t), p.serves(t) && t.Deprecated}
	}
	for versions := p.history.Versions; len(versions) > 0; {
		n := 1
		for n < len(versions) && state(versions[n]) == state(versions[0]) {
			n++
		}
		var cell GridCell
		if n > 1 {
			cell.Span = strconv.Itoa(n)
		}
		if t := th.In(versions[0]); p.serves(t) {
			cell.Link, cell.Tone = page.Link{Text: t.GroupVer, URL: p.types[t].url}, maturityTones[t.Maturity()]
			cell.Range = versions[n-1].Version.String()
			if next := p.next(versions[0]); next != nil && next.Gap {
				cell.Range += " to before " + next.Version.String()
			} else if n > 1 {
				cell.Range += " to " + versions[0].Version.String()
			}
			if t.Deprecated {
				cell.Link.Text, cell.Tone = t.GroupVer+", deprecated", "red"
			}
		}
		cells, versions = append(cells, cell), versions[n:]
	}
	return cells
}
