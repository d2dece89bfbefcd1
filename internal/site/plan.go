package site

import (
	"slices"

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
	"almanac/internal/site/par"
	"almanac/internal/site/search"
	"almanac/internal/site/theme"
)

// A family lists one sort of pages.
type family func(*page.Renderer) []page.Page

var families = []family{
	homepage.Pages,
	releasepage.Pages,
	thingpage.Pages,
	writtenpage.Pages,
	searchpage.Pages,
	reference.Pages,
}

// Plan lists every file of the site.
func (s *Site) Plan() output.Plan {
	r := page.New(s.Config, s.Graph, s.Pages, s.Routes, s.Theme)
	upgrades := upgradepage.New(r)
	all := slices.Concat(par.Map(append(slices.Clip(families), upgrades.Pages), func(family family) []page.Page { return family(r) })...)
	pages, listed := make([]output.File, len(all)), make([]string, 0, len(all))
	for i, p := range all {
		if pages[i] = r.File(p); !p.Unlisted {
			listed = append(listed, p.URL)
		}
	}
	return output.Plan{
		Files: host.Add(slices.Concat(
			s.Theme.Files(),
			s.copies(),
			pages,
			homepage.PRLookups(r),
			upgrades.Files(),
			export.Files(s.Graph, s.Config, s.Routes, export.Assets{StyleSheet: s.Theme.Asset(theme.StyleSheet), FeedScript: s.Theme.Asset("feed.js")}, listed),
		), s.Config, s.Sources),
		Groups: []output.Group{search.Index(s.Graph, s.Pages, s.Routes)},
	}
}
