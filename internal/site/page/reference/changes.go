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

// ChangesPage is the data of api-changes.html.
type ChangesPage struct {
	Top            template.HTML // of api-top.html
	Gap            string        // says which versions are not loaded, or is empty
	Stats          []Stat        // one for each section, on whichever page it starts
	Sections       []Section
	Previous, Next page.Link // the parts of a long list
}

// changesPages makes the pages of what each version changed.
type changesPages struct {
	*shared
	events *events
}

// change is one of a type, of an operation, or with neither of the API as a whole.
type change = api.OperationChange

// The sections, in order.
const (
	operationsBroken = iota
	breaking
	mayBreak
	added
	deprecated
	changed
	operationsChanged
	retired
	removed
	renamed
	unknown
	described
)

var changeSections = [...]struct{ id, title, noun, tone string }{
	operationsBroken:  {"api--operations-breaking", "Breaking changes of operations", "breaking in operations", "red"},
	breaking:          {"api--breaking", "Breaking changes", "breaking", "red"},
	mayBreak:          {"api--may-break", "Changes that may break", "may break", "amber"},
	added:             {"api--added", "Added", "added", "green"},
	deprecated:        {"api--deprecated", "Deprecated", "deprecated", "amber"},
	changed:           {"api--changed", "Changed", "changed", "blue"},
	operationsChanged: {"api--operations-changed", "New and changed operations", "harmless in operations", "blue"},
	retired:           {"api--unserved", "Removed versions of kinds that were not served", "unserved removed", ""},
	removed:           {"api--removed", "Removed types that no client uses by themselves", "types removed", ""},
	renamed:           {"api--renamed", "Schemas that were renamed, named or inlined", "renamed", ""},
	unknown:           {"api--other", "Other differences, which are not judged", "not judged", ""},
	described:         {"api--described", "Descriptions", "reworded", ""},
}

func sectionOf(c *change) int {
	switch isOfType := c.Operation == nil && c.Path == ""; {
	case c.Unsure:
		return mayBreak
	case c.Breaking && c.Operation != nil:
		return operationsBroken
	case c.Breaking:
		return breaking
	case c.What == api.ChangedDescription:
		return described
	case c.What == api.ChangedOther:
		return unknown
	case c.Operation != nil:
		return operationsChanged
	case c.Rewrite:
		return renamed
	case c.What == api.Added:
		return added
	case c.What == api.Removed && isOfType && c.Type.Kind != nil:
		return retired
	case c.What == api.Removed && isOfType:
		return removed
	case c.What == api.ChangedDeprecated && c.To == "true":
		return deprecated
	}
	return changed
}

// paginate orders a version's changes, and cuts them into parts that stay under 300 KB.
func (p changesPages) paginate(a *api.API) [][]*change {
	var all []*change
	for c := range a.AllChanges() {
		all = append(all, &c)
	}
	order := func(c *change) int {
		if isPart(c) {
			return 2*sectionOf(c) + 1
		}
		return 2 * sectionOf(c)
	}
	slices.SortStableFunc(all, func(x, y *change) int { return cmp.Compare(order(x), order(y)) })
	// Diffs are made now only for a list that may not fit.
	if parts := p.cut(all, func(c *change) int { return 2 * (len(c.From) + len(c.To)) }); len(parts) == 1 {
		return parts
	}
	return p.cut(all, func(c *change) int { return len(p.events.of(c.Change).Detail) })
}

func (p changesPages) cut(all []*change, detailBytes func(*change) int) (parts [][]*change) {
	const pageBytes, markupBytes, summaryBytes, reachBytes = 280_000, 100, 300, 150
	start, size := 0, 0
	for i, c := range all {
		link := len(p.Routes.Base) + markupBytes/2
		if c.Operation != nil {
			link += 2*len(c.Operation.Path) + len(c.Operation.ID)
		} else if c.Type != nil {
			link += len(c.Type.Package) + 2*len(c.Type.Name)
		}
		row := link
		if !isPart(c) {
			row += markupBytes + detailBytes(c) + 2*len(c.Path) + len(c.Why) + len(c.Accepted)
			if i == 0 || !sameGroup(all[i-1], c) {
				row += markupBytes + link + reachBytes
			}
			if c.What == api.Added {
				row += summaryBytes
			}
		}
		if size += row; size > pageBytes && i > start {
			parts, start, size = append(parts, all[start:i]), i, row
		}
	}
	return append(parts, all[start:])
}

func (p changesPages) pages(a *api.API) (pages []page.Page) {
	parts := p.paginate(a)
	for i := range parts {
		pages = append(pages, page.Page{URL: route.APIChangesPart(a, i), Origin: "the changes of the API " + a.Version.String(), Template: "api-changes.html",
			Build: func() (page.Meta, any) { return p.page(a, parts, i) }})
	}
	return pages
}

func (p changesPages) page(a *api.API, parts [][]*change, part int) (page.Meta, any) {
	name := a.Version.String()
	head := page.Head{Title: "API changes in " + name, Crumbs: p.crumbs(a), Lead: changesLead(a)}
	data := &ChangesPage{Stats: p.changeStats(a, parts)}
	if len(parts) > 1 {
		head.Badges = []page.Badge{{Text: "Part " + strconv.Itoa(part+1) + " of " + strconv.Itoa(len(parts))}}
	}
	if part > 0 {
		data.Previous = page.Link{Text: "Part " + strconv.Itoa(part), URL: p.Href(route.APIChangesPart(a, part-1))}
	}
	if part+1 < len(parts) {
		data.Next = page.Link{Text: "Part " + strconv.Itoa(part+2), URL: p.Href(route.APIChangesPart(a, part+1))}
	}
	if a.Gap {
		head.Title = "API changes from " + a.Previous.Version.String() + " to " + name
		data.Gap = "The versions in between are not loaded. Each of these changes came " + a.When() + "."
	}
	picker := p.picker(a, func(other *api.API) string { return p.versions[other].changes })
	picker.Notice = Notice{}
	data.Top = p.top(head, picker)
	groups := &changeGroups{changesPages: p}
	for changes := range runs(parts[part], func(x, y *change) bool { return sectionOf(x) == sectionOf(y) }) {
		s := changeSections[sectionOf(changes[0])]
		body := page.Each(p.Renderer, "api-change-group.html", slices.Collect(runs(changes, sameGroup)), groups.of)
		data.Sections = append(data.Sections, Section{ID: s.id, Title: s.title, Count: english.Number(len(changes)), Body: body})
	}
	if part > 0 {
		head.Title += ", part " + strconv.Itoa(part+1)
	}
	return page.Meta{Title: head.Title, Description: head.Lead, Section: route.APIIndex, Script: script}, data
}

func changesLead(a *api.API) string {
	switch {
	case a.Previous == nil:
		return a.Version.String() + " is the oldest version here, so there is none to compare it with."
	case countChanges(a) == 0:
		return "Nothing differs from " + a.Previous.Version.String() + "."
	}
	lead := english.Count(countChanges(a), "difference", "differences") + " from " + a.Previous.Version.String()
	if n := countBreaking(a); n > 0 {
		return lead + ", of which " + english.Number(n) + " may break what worked before."
	}
	return lead + "; none is known to break anything."
}

func (p changesPages) changeStats(a *api.API, parts [][]*change) (stats []Stat) {
	var counts, starts [len(changeSections)]int
	for i, changes := range parts {
		for _, c := range changes {
			if counts[sectionOf(c)]++; counts[sectionOf(c)] == 1 {
				starts[sectionOf(c)] = i
			}
		}
	}
	for i, s := range changeSections {
		if counts[i] > 0 {
			stats = append(stats, Stat{english.Number(counts[i]), s.noun, p.Href(route.APIChangesPart(a, starts[i])) + "#" + s.id, s.tone})
		}
	}
	return stats
}

func countChanges(a *api.API) int {
	return len(a.Changes) + len(a.OperationChanges) + len(a.OtherChanges)
}

func countBreaking(a *api.API) (n int) {
	for c := range a.AllChanges() {
		if c.Breaking {
			n++
		}
	}
	return n
}
