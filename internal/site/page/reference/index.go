package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
)

// IndexPage is the data of api-index.html: one version, or one package of a very large one.
type IndexPage struct {
	Top        template.HTML // of api-top.html
	Stats      []Stat        // counts of kinds, fields and changes
	Reach      string        // which versions the history covers
	About      template.HTML // what the source says of the whole API
	LongAbout  bool          // About is long enough to fold
	Tags       []Entry       // the tags of its operations
	TagsFirst  bool          // an API with no kinds is about its operations
	GoPackages []Entry       // the packages of a Go API
	Packages   []Package     // the types of any other
}

// Package is the types of one package, or of one version of a group.
type Package struct {
	Anchor     string        // its id; empty on /api/
	Name       string        // "apps/v1"
	Contents   page.Link     // its entry in the contents, which only the first of a group has
	Badges     []page.Badge  // "Alpha" or "Beta"
	Main       template.HTML // of api-entry.html: its kinds and services
	Others     template.HTML // links to its other types
	OtherCount string        // "212 other types"
	Folded     bool          // the others start folded
	URL        string        // its own page, which lists the others instead
}

// Entry is the data of api-entry.html: a name with a line about it.
type Entry struct {
	Link    page.Link  // its name and page
	Badge   page.Badge // "New", "Deprecated", "To go in v1.40" or "Not served"; may be empty
	Summary string     // the first sentence of its description
}

// maxIndexed is how many types one index lists. Past it, each package has its own page.
const maxIndexed = 1800

// indexPages makes the index of each version.
type indexPages struct{ *shared }

func (r indexPages) pages(a *api.API) []page.Page {
	origin := "the API " + a.Version.String()
	packages := byPackage(a)
	split := isSplit(a, packages)
	pages := []page.Page{{URL: route.API(a), Origin: origin, Template: "api-index.html", Build: func() (page.Meta, any) { return r.page(a, packages, split) }}}
	for _, types := range packages {
		if name := types[0].Package; split {
			pages = append(pages, page.Page{URL: route.Package(types[0]), Origin: origin, Template: "api-index.html", Build: func() (page.Meta, any) {
				head := page.Head{Title: name, Code: true, Crumbs: r.crumbs(a)}
				picker := r.picker(a, func(other *api.API) string { return r.versions[other].link.URL })
				meta := page.Meta{Title: name + " · API " + a.Version.String(), Description: "The types of " + name + ".", Section: route.APIIndex, Script: script}
				return meta, &IndexPage{Top: r.top(head, picker), Packages: []Package{r.packageData(types, false)}}
			}})
		}
	}
	return pages
}

func isSplit(a *api.API, packages [][]*api.Type) bool {
	return len(a.Types) > maxIndexed && len(packages) > 1
}

// onlyPage is /api/ for an API of one version. A second version will take
// this URL, so the packages' anchors are only on the version's own index.
func (r indexPages) onlyPage(a *api.API) (page.Meta, *IndexPage) {
	packages := byPackage(a)
	meta, data := r.page(a, packages, isSplit(a, packages))
	meta.Canonical = route.API(a)
	for i := range data.Packages {
		p := &data.Packages[i]
		p.Anchor, p.Contents.URL = "", r.versions[a].link.URL+"#"+p.Anchor
	}
	return meta, data
}

// byPackage groups the types other than Go packages: the core group, the other
// groups with their preferred version first, then the packages with no group.
func byPackage(a *api.API) (packages [][]*api.Type) {
	index := map[string]int{}
	for _, t := range a.Types {
		if t.Form == api.GoPackage {
			continue
		}
		if _, ok := index[t.Package]; !ok {
			index[t.Package], packages = len(packages), append(packages, nil)
		}
		packages[index[t.Package]] = append(packages[index[t.Package]], t)
	}
	slices.SortStableFunc(packages, func(x, y []*api.Type) int { return compareGroups(x[0], y[0]) })
	return packages
}

func compareGroups(a, b *api.Type) int {
	return cmp.Or(cmp.Compare(groupOrder(a), groupOrder(b)), api.CompareGroupVersions(a.GroupVer, b.GroupVer))
}

func groupOrder(t *api.Type) string {
	switch t.Group {
	case "core":
		return "0"
	case "":
		return "2" + t.Package
	}
	return "1" + t.Group
}

func (r indexPages) page(a *api.API, packages [][]*api.Type, split bool) (page.Meta, *IndexPage) {
	name := "API " + a.Version.String()
	head := page.Head{Title: name, Crumbs: r.crumbs(a)[:1]}
	if len(r.history.Versions) == 1 {
		head.Crumbs = nil
	}
	if a.Version == version.Latest {
		head.Title = "API reference"
	}
	data := &IndexPage{Top: r.top(head, r.picker(a, func(other *api.API) string { return r.versions[other].link.URL })), Stats: r.stats(a), Reach: r.reach}
	const shortAbout = 800
	data.About, data.LongAbout = r.Description(a.Description), len(a.Description) > shortAbout
	for _, t := range r.versions[a].tags {
		count := english.Count(len(t.operations), "operation", "operations")
		data.Tags = append(data.Tags, Entry{Link: page.Link{Text: t.Name, URL: r.Href(route.Operations(a, t.Name))}, Summary: cmp.Or(r.summary(t.Description), count)})
	}
	for _, t := range a.Types {
		if t.Form == api.GoPackage {
			data.GoPackages = append(data.GoPackages, r.entry(t))
		}
	}
	for i, types := range packages {
		p := r.packageData(types, split)
		if i == 0 || groupOrder(packages[i-1][0]) != groupOrder(types[0]) {
			p.Contents = page.Link{Text: cmp.Or(types[0].Group, p.Name), URL: route.Fragment(p.Anchor)}
		}
		data.Packages = append(data.Packages, p)
	}
	data.TagsFirst = len(data.Tags) > 0 && !slices.ContainsFunc(a.Types, (*api.Type).Served)
	var counts []string
	for _, s := range data.Stats {
		counts = append(counts, s.Count+" "+s.Noun)
	}
	return page.Meta{Title: name, Description: "The reference of " + name + ": " + strings.Join(counts, ", ") + ".", Section: route.APIIndex, Script: script}, data
}

func (r indexPages) packageData(types []*api.Type, split bool) Package {
	first := types[0]
	p := Package{Anchor: route.PackageAnchor(first.Package), Name: first.Package}
	if m := first.Maturity(); m == api.Alpha || m == api.Beta {
		p.Badges = typeBadges(&api.Type{GroupVer: first.GroupVer})
	}
	var main, others []*api.Type
	for _, t := range types {
		if t.Kind != nil || t.Form == api.Service {
			main = append(main, t)
		} else {
			others = append(others, t)
		}
	}
	const few = 60
	if len(main) == 0 && len(others) <= few && !split {
		main, others = others, nil
	}
	p.Main = page.Each(r.Renderer, "api-entry.html", main, r.entry)
	if p.Folded = len(main) > 0; p.Folded {
		p.OtherCount = english.Count(len(others), "other type", "other types")
	} else {
		p.OtherCount = english.Count(len(others), "type", "types")
	}
	if split && len(others) > 0 {
		p.URL = r.Href(route.Package(first))
	} else {
		p.Others = page.Each(r.Renderer, "link.html", others, r.typeLink)
	}
	return p
}

func (r indexPages) entry(t *api.Type) Entry {
	e := Entry{Link: r.typeLink(t), Summary: r.summary(t.Description)}
	switch {
	case t.Kind != nil && !r.serves(t):
		e.Badge = page.Badge{Text: "Not served", Tone: "red"}
	case r.plannedRemoval(t) != "":
		e.Badge = page.Badge{Text: "To go in " + t.History.Schedule().RemovedIn.String(), Tone: "red"}
	case t.Deprecated:
		e.Badge = page.Badge{Text: "Deprecated", Tone: "red"}
	case t.Since() == t.API && !t.API.Gap:
		e.Badge = page.Badge{Text: "New", Tone: "green"}
	}
	return e
}
