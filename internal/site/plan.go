package site

import (
	"slices"

	"almanac/internal/site/diag"
	"almanac/internal/site/export"
	"almanac/internal/site/host"
	"almanac/internal/site/output"
	"almanac/internal/site/page"
	"almanac/internal/site/page/homepage"
	"almanac/internal/site/page/reference"
	"almanac/internal/site/page/releasepage"
	"almanac/internal/site/page/searchpage"
	"almanac/internal/site/page/thingpage"
	"almanac/internal/site/page/upgradepage"
	"almanac/internal/site/page/writtenpage"
	"almanac/internal/site/search"
)

// families are the makers of pages.
var families = []func(*page.Renderer) []page.Page{
	homepage.Pages,
	releasepage.Pages,
	thingpage.Pages,
	writtenpage.Pages,
	searchpage.Pages,
	reference.Pages,
}

// Plan lists every file of the site. It is of no use if an error was recorded.
func (s *Site) Plan(problems *diag.List) output.Plan {
	r := page.New(s.Config, s.Graph, s.Pages, s.Routes, s.Theme)
	var pages []output.File
	var listed []string
	upgrades := upgradepage.New(r)
	for _, family := range append(slices.Clip(families), upgrades.Pages) {
		for _, p := range family(r) {
			pages = append(pages, r.File(p))
			if !p.Unlisted {
				listed = append(listed, p.URL)
			}
		}
	}
	return output.Plan{
		Files: host.Add(slices.Concat(
			s.Theme.Files(),
			s.copies(),
			pages,
			homepage.PRLookups(r),
			upgrades.Files(),
			export.Files(s.Graph, s.Config, s.Routes, listed),
		), s.Config, s.Sources),
		Groups: []output.Group{search.Index(s.Graph, s.Pages, s.Routes)},
	}
}
