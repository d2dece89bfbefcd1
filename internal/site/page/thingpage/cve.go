package thingpage

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/page/chart"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
)

func cve(r *page.Renderer, t *graph.Thing, data *Thing) string {
	if data.Head.Badges = page.RatingBadges(t); t.Headline() != "" {
		data.Head.Lead = r.CVETitle(t)
	}
	switch {
	case t.Ranges != nil:
		page.AddPanel(&data.Panels, rangePanel(r, t))
		data.Remarks = disputes(r, t)
	case len(t.Fixes) > 0:
		page.AddPanel(&data.Panels, page.Panel{Title: "Fixed releases", Body: lineTable(r, fixListings(r.Graph, t), t),
			Remark: "Inferred: the first release of each line that lists its notice, its fix or a backport of that. No advisory here says which versions have it."})
	default:
		data.Panels = append(data.Panels, page.Panel{Title: "Affected versions", Remark: "Not known. No advisory here gives its versions, and no note says that it fixes it."})
	}
	if len(t.Advisories) > 0 {
		newest := t.Advisories[0]
		page.AddPanel(&data.Panels, page.Panel{Title: "Advisory", Remark: "As published with " + page.ReleaseName(newest.Release) + ".",
			Body: r.HTML("text.html", r.Advisory(newest.Advisory, newest.Release).Text)})
	} else if t.OSV != nil && t.OSV.Details != "" {
		page.AddPanel(&data.Panels, page.Panel{Title: "Advisory", Body: r.HTML("text.html", r.Description(t.OSV.Details))})
	}
	advisoryFacts(t, data)
	page.AddFact(&data.Facts, "Follow", page.Link{Text: "Feed of CVEs", URL: r.Href(route.CVEFeed())})
	if fixed := joinVersions(t.FixedIn()); fixed != "" && t.Ranges != nil {
		return "Fixed in " + fixed + ". " + r.CVETitle(t)
	} else if fixed != "" {
		return "Listed in " + fixed + ". " + r.CVETitle(t)
	}
	return t.Name + " in " + r.Config.Title + ". " + r.CVETitle(t)
}

func advisoryFacts(t *graph.Thing, data *Thing) {
	if a := t.OSV; a != nil {
		if !a.Published.IsZero() {
			page.AddFact(&data.Facts, "Published", page.Link{Text: page.Day(a.Published)})
		}
		page.AddFact(&data.Facts, "Packages", texts(a.Packages)...)
		page.AddFact(&data.Facts, "Also known as", texts(a.Aliases)...)
		var links []page.Link
		for _, url := range a.Links {
			if _, text, _ := strings.Cut(page.WebURL(url), "://"); text != "" && !strings.HasPrefix(text, "www.cve.org/") {
				links = append(links, page.Link{Text: markdown.Shorten(text, 60), URL: url})
			}
		}
		page.AddFact(&data.Facts, "References", links...)
	}
	if strings.HasPrefix(t.Key, "cve-") {
		page.AddFact(&data.Facts, "Record", page.Link{Text: "cve.org", URL: "https://www.cve.org/CVERecord?id=" + t.Name})
	}
}

func texts(values []string) []page.Link {
	links := make([]page.Link, len(values))
	for i, value := range values {
		links[i].Text = value
	}
	return links
}

func joinVersions(versions []version.Version) string {
	return strings.Join(xslices.Map(versions, version.Version.String), ", ")
}

// fixListings returns, for each line, the releases that list the fix of a vulnerability.
func fixListings(g *graph.Graph, t *graph.Thing) []lineListings {
	var listings, notices []listing // a note goes first, since it has a PR to show
	for _, fix := range t.Fixes {
		if fix.Note != nil {
			listings = append(listings, listing{fix.Release, fix.Note})
		} else {
			notices = append(notices, listing{release: fix.Release})
		}
	}
	return byLine(g, append(listings, notices...))
}

func rangePanel(r *page.Renderer, t *graph.Thing) page.Panel {
	remark := "Read from the notice in the changelog."
	if t.ByOSV() {
		remark = "By its advisory."
	}
	ranges := slices.Clone(t.Ranges)
	slices.Reverse(ranges)
	columns := []page.Column{{Text: "Affected"}, {Text: "Fixed in", Class: "nowrap"}, {Text: "Date", Class: "wide"}, {Text: "By", Class: "nowrap"}}
	table := page.Tabulate(r, columns, ranges, func(span catalog.Range) []page.Cell {
		cells := []page.Cell{{Text: rangeWords(span)}, {Text: "none stated"}, {}, {}}
		if !span.Fixed.IsZero() {
			cells[1] = page.Linked(r.VersionLink(span.Fixed))
		}
		if release := r.Graph.Release(span.Fixed); release != nil {
			cells[2].Text = page.Date(release.Date)
			for _, fix := range t.Fixes {
				if fix.Release == release && fix.Note != nil && len(fix.Note.PRs) > 0 {
					cells[3] = page.Linked(page.Link{Text: "#" + strconv.Itoa(fix.Note.PRs[0]), URL: r.NoteLink(fix.Note).URL})
				}
			}
		}
		return cells
	})
	return page.Panel{Title: "Affected versions", Remark: remark + " Of other versions it says nothing, which for a line past its end of life does not mean that it is safe.",
		Body: r.HTML("chart.html", chart.Affected(r.Graph.Lines, t.Ranges)) + table}
}

func rangeWords(span catalog.Range) string {
	from, before := span.Introduced.String(), cmp.Or(span.Fixed, span.Limit).String()
	switch {
	case span.Unsure:
		return "Before " + before + "; from which version is not stated"
	case from == "" && before != "":
		return "All before " + before
	case before != "":
		return "From " + from + ", before " + before
	case from == "" && span.LastAffected.IsZero():
		return "All versions"
	case span.LastAffected.IsZero():
		return from + " and later"
	case from == "":
		return "All up to " + span.LastAffected.String()
	case span.Introduced == span.LastAffected:
		return from
	}
	return from + " to " + span.LastAffected.String()
}

// disputes says where the notice in the changelog gives a line another fix than the advisory does.
func disputes(r *page.Renderer, t *graph.Thing) (sentences []string) {
	if !t.ByOSV() {
		return nil
	}
	listed := t.Ranges.Fixes()
	for _, fix := range slices.Backward(r.Graph.NoticeRanges(t).Fixes()) {
		i := slices.IndexFunc(listed, fix.SameLine)
		if i < 0 {
			sentences = append(sentences, "The notice in the changelog also gives "+fix.String()+" as a fix; the advisory, which this site follows, does not.")
		} else if listed[i].Key() != fix.Key() {
			sentences = append(sentences, "The advisory, which this site follows, has the fix in "+listed[i].String()+"; the notice in the changelog has it in "+fix.String()+".")
		}
	}
	return sentences
}

// CVETable lists vulnerabilities with the first release of each line that is without them.
func CVETable(r *page.Renderer, cves []*graph.Thing) template.HTML {
	columns := []page.Column{{Text: "CVE", Class: "nowrap"}, {Text: "What", Class: "below"}, {Text: "Rating", Class: "nowrap"}, {Text: "Fixed in", Class: "below fixed"}}
	return page.Tabulate(r, columns, cves, func(t *graph.Thing) []page.Cell {
		fixed := joinVersions(t.FixedIn())
		if fixed != "" && t.Ranges == nil {
			fixed += " (by the notes)"
		}
		return []page.Cell{page.Linked(r.ThingLink(t)), {Text: r.CVETitle(t)}, {Badges: page.RatingBadges(t)}, {Text: fixed}}
	})
}
