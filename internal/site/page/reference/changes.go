package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"

	"almanac/internal/site/api"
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

// ChangeGroup is the data of api-change-group.html: the changes of one type, or
// the types that came to or left one package.
type ChangeGroup struct {
	Title   page.Link
	Package string
	Events  template.HTML // of api-event.html
}

// changesPages makes the pages of what each version changed.
type changesPages struct {
	*shared
	events *events
}

// The sections, in order.
const (
	breaking = iota
	added
	deprecated
	changed
	removed
	described
)

var changeSections = [...]struct{ id, title, noun, tone string }{
	breaking:   {"api--breaking", "Breaking changes", "breaking", "red"},
	added:      {"api--added", "Added", "added", "green"},
	deprecated: {"api--deprecated", "Deprecated", "deprecated", "amber"},
	changed:    {"api--changed", "Changed", "changed", "blue"},
	removed:    {"api--removed", "Removed types that were only parts of others", "parts removed", ""},
	described:  {"api--described", "Descriptions", "reworded", ""},
}

func sectionOf(c *api.Change) int {
	switch {
	case c.Breaking:
		return breaking
	case c.What == api.Added:
		return added
	case c.What == api.Removed:
		return removed
	case c.What == api.ChangedDeprecated && c.To == "true":
		return deprecated
	case c.What == api.ChangedDescription:
		return described
	}
	return changed
}

// isPart reports whether a change is only the coming or going of a type that is no kind.
func isPart(c *api.Change) bool {
	return c.Field == nil && c.Type.Kind == nil && c.Type.Form != api.GoPackage && !c.Breaking && (c.What == api.Added || c.What == api.Removed)
}

// paginate orders a version's changes, and cuts them into parts that stay under 300 KB.
func (p changesPages) paginate(a *api.API) [][]*api.Change {
	all := make([]*api.Change, len(a.Changes))
	for i := range all {
		all[i] = &a.Changes[i]
	}
	order := func(c *api.Change) int {
		if isPart(c) {
			return 2*sectionOf(c) + 1
		}
		return 2 * sectionOf(c)
	}
	slices.SortStableFunc(all, func(x, y *api.Change) int { return cmp.Compare(order(x), order(y)) })
	// Diffs are made now only for a list that may not fit.
	if parts := p.cut(all, func(c *api.Change) int { return 2 * (len(c.From) + len(c.To)) }); len(parts) == 1 {
		return parts
	}
	return p.cut(all, func(c *api.Change) int { return len(p.events.of(*c).Detail) })
}

func (p changesPages) cut(all []*api.Change, detailBytes func(*api.Change) int) (parts [][]*api.Change) {
	const pageBytes, markupBytes, summaryBytes = 280_000, 100, 300
	start, size := 0, 0
	for i, c := range all {
		link := len(p.Routes.Base) + len(c.Type.Package) + 2*len(c.Type.Name) + markupBytes/2
		row := link
		if !isPart(c) {
			row += markupBytes + detailBytes(c)
			if i == 0 || !sameGroup(all[i-1], c) {
				row += markupBytes + link
			}
			if c.What == api.Added {
				row += summaryBytes
			}
			if c.Field != nil {
				row += 2 * len(c.Field.Path)
			}
		}
		if size += row; size > pageBytes && i > start {
			parts, start, size = append(parts, all[start:i]), i, row
		}
	}
	return append(parts, all[start:])
}

func changesURL(a *api.API, part int) string {
	if part == 0 {
		return route.APIChanges(a)
	}
	return route.APIChanges(a) + strconv.Itoa(part+1) + "/"
}

func (p changesPages) pages(a *api.API) (pages []page.Page) {
	parts := p.paginate(a)
	for i := range parts {
		pages = append(pages, page.Page{URL: changesURL(a, i), Origin: "the changes of the API " + a.Version.String(), Template: "api-changes.html",
			Build: func() (page.Meta, any) { return p.page(a, parts, i) }})
	}
	return pages
}

func (p changesPages) page(a *api.API, parts [][]*api.Change, part int) (page.Meta, any) {
	name := a.Version.String()
	head := page.Head{Title: "API changes in " + name, Crumbs: p.crumbs(a), Lead: changesLead(a)}
	data := &ChangesPage{Stats: p.changeStats(a, parts)}
	if len(parts) > 1 {
		head.Badges = []page.Badge{{Text: "Part " + strconv.Itoa(part+1) + " of " + strconv.Itoa(len(parts))}}
	}
	if part > 0 {
		data.Previous = page.Link{Text: "Part " + strconv.Itoa(part), URL: p.Href(changesURL(a, part-1))}
	}
	if part+1 < len(parts) {
		data.Next = page.Link{Text: "Part " + strconv.Itoa(part+2), URL: p.Href(changesURL(a, part+1))}
	}
	if a.Gap {
		head.Title = "API changes from " + a.Previous.Version.String() + " to " + name
		data.Gap = "The versions in between are not loaded. Each of these changes came " + a.When() + "."
	}
	picker := p.picker(a, func(other *api.API) string { return p.versions[other].changes })
	picker.Notice = Notice{}
	data.Top = p.top(head, picker)
	var gone, came []Section
	if part == 0 {
		gone, came = p.operationSection(a, true), p.operationSection(a, false)
	}
	data.Sections = gone
	for changes := range runs(parts[part], func(x, y *api.Change) bool { return sectionOf(x) == sectionOf(y) }) {
		s := changeSections[sectionOf(changes[0])]
		body := page.Each(p.Renderer, "api-change-group.html", slices.Collect(runs(changes, sameGroup)), p.changeGroup)
		data.Sections = append(data.Sections, Section{ID: s.id, Title: s.title, Count: page.Number(len(changes)), Body: body})
	}
	data.Sections = append(data.Sections, came...)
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
	lead := page.Count(countChanges(a), "difference", "differences") + " from " + a.Previous.Version.String()
	if n := countBreaking(a); n > 0 {
		return lead + ", of which " + page.Number(n) + " may break what worked before."
	}
	return lead + "; none is known to break anything."
}

func (p changesPages) changeStats(a *api.API, parts [][]*api.Change) (stats []Stat) {
	var counts, starts [len(changeSections)]int
	for i, changes := range parts {
		for _, c := range changes {
			if counts[sectionOf(c)]++; counts[sectionOf(c)] == 1 {
				starts[sectionOf(c)] = i
			}
		}
	}
	stats = p.operationStat(a, true)
	for i, s := range changeSections {
		if counts[i] > 0 {
			stats = append(stats, Stat{page.Number(counts[i]), s.noun, p.Href(changesURL(a, starts[i])) + "#" + s.id, s.tone})
		}
	}
	return append(stats, p.operationStat(a, false)...)
}

func sameGroup(x, y *api.Change) bool {
	if isPart(x) || isPart(y) {
		return isPart(x) == isPart(y) && x.Type.Package == y.Type.Package
	}
	return x.Type.History == y.Type.History
}

func (p changesPages) changeGroup(changes []*api.Change) ChangeGroup {
	first := changes[0]
	if isPart(first) {
		types := page.Each(p.Renderer, "link.html", changes, func(c *api.Change) page.Link { return p.typeLink(c.Type) })
		event := Event{What: page.Count(len(changes), "type ", "types ") + string(first.What), Fields: types}
		return ChangeGroup{Title: page.Link{Text: first.Type.Package}, Events: p.HTML("api-event.html", &event)}
	}
	group := ChangeGroup{Title: p.typeLink(cmp.Or(first.Type.History.In(first.In), first.Type)), Events: page.Each(p.Renderer, "api-event.html", changes, p.changeEvent)}
	if first.Type.Form != api.GoPackage {
		group.Package = first.Type.Package
	}
	return group
}

func (p changesPages) changeEvent(c *api.Change) Event {
	e := p.events.of(*c)
	e.Subject, e.Breaking = page.Link{}, false
	switch f := c.Field; {
	case f != nil:
		e.Subject, e.Code = page.Link{Text: f.Path, URL: p.fieldURL(f)}, true
		if c.What == api.Added {
			e.Fields, e.Summary = p.arrival(f), p.summary(cmp.Or(f.Description, f.History.Newest.Description))
		}
		if c.What == api.Added && !c.Breaking {
			e.What = "" // the section says it
		}
	case c.What == api.Added:
		e.What, e.Summary = "New "+noun(c.Type), p.summary(cmp.Or(c.Type.Description, c.Type.History.Newest().Description))
	case c.Type.Kind != nil && (c.What == api.Removed || c.What == api.ChangedServed && c.To == "false"):
		if c.Breaking {
			e.What = "No longer served"
		}
		if use := p.history.Replacement(c.Type, c.In); use != nil {
			e.What, e.Fields = e.What+"; use", p.links([]page.Link{{Text: qualified(use), URL: p.types[use].url}})
		}
	}
	return e
}

func noun(t *api.Type) string {
	switch {
	case t.Kind != nil:
		return "kind"
	case t.Form == api.GoPackage:
		return "package"
	}
	return "type"
}

// arrival returns a new field's type, and its gates or its proposal.
func (p changesPages) arrival(f *api.Field) template.HTML {
	links := []page.Link{{Text: cmp.Or(symbolOf(f), f.Schema.String())}}
	if links[0].Text == "" {
		links = nil
	}
	if f.Detail != nil && f.Detail.Proposal != 0 {
		links = append(links, p.proposalLink(f.Detail.Proposal))
	}
	if known := p.Graph.FieldLinks[f.History]; known != nil {
		links = append(links, p.ThingLinks(known.Gates)...)
	}
	return p.links(links)
}
