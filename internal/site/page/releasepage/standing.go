package releasepage

import (
	"html/template"
	"slices"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/version"
)

// Standing is the data of standing.html: how long a release is supported, and the vulnerabilities that it has.
type Standing struct {
	EndOfLife template.HTML // of its line, or empty
	Active    string        // the date on which full support ends, or empty
	Latest    string        // its line's newest release by the support dates, if the changelogs lack that

	Title  string        // how many known CVEs affect it; empty if none does
	Advice string        // a sentence that leads up to Fix, or stands alone
	Fix    page.Link     // the first release without them
	Table  template.HTML // a row for each
	Reach  string        // where the knowledge of vulnerabilities ends
}

// maxAffecting bounds the table that each release repeats.
const maxAffecting = 100

func standing(r *page.Renderer, release *graph.Release) *Standing {
	if release.Line == nil {
		return nil
	}
	data := &Standing{EndOfLife: r.SupportDate(release.Line)}
	if s := release.Line.Support; s != nil {
		if !s.ActiveUntil.IsZero() {
			data.Active = page.Day(s.ActiveUntil)
		}
		if s.Latest.SameLine(release.Version) && version.Compare(s.Latest, release.Line.Releases[0].Version) > 0 {
			data.Latest = s.Latest.String()
		}
	}
	switch {
	case len(release.AffectedBy) > 0:
		data.affected(r, release)
	case r.Graph.Catalog.HasAdvisories:
		data.Reach = "No known CVE has " + release.Version.String() + " in its ranges. " + r.AdvisoryReach()
	case data.EndOfLife == "":
		return nil
	}
	return data
}

func (data *Standing) affected(r *page.Renderer, release *graph.Release) {
	v, cves := release.Version, graph.NewestFirst(release.AffectedBy)
	data.Title, data.Reach = page.Count(len(cves), "known CVE affects ", "known CVEs affect ")+v.String(), r.AdvisoryReach()
	fixes := map[*graph.Thing]version.Version{}
	fixed := slices.DeleteFunc(slices.Clone(cves), func(t *graph.Thing) bool {
		fixes[t] = r.Graph.FixFor(v, t)
		return fixes[t].IsZero()
	})
	them := "them"
	if len(cves) == 1 {
		them = "it"
	} else if len(fixed) < len(cves) {
		them = "those that have a fix"
	}
	switch fix := r.Graph.FixFor(v, fixed...); {
	case fix.IsZero():
		data.Advice = "No fixed release is known."
	case fix.SameLine(v):
		data.Advice, data.Fix = "The first patch without "+them+" is", r.VersionLink(fix)
	default:
		data.Advice, data.Fix = "No known patch of this line is enough. The first release without "+them+" is", r.VersionLink(fix)
	}
	if len(cves) > maxAffecting {
		cves, data.Reach = cves[:maxAffecting], "The newest "+page.Number(maxAffecting)+" are shown; the JSON has all. "+data.Reach
	}
	columns := []page.Column{{Text: "CVE", Class: "nowrap"}, {Text: "What", Class: "below"}, {Text: "Rating", Class: "nowrap"}, {Text: "Fixed in", Class: "nowrap"}}
	data.Table = page.Tabulate(r, columns, cves, func(t *graph.Thing) []page.Cell {
		cells := []page.Cell{page.Linked(r.ThingLink(t)), {Text: r.CVETitle(t)}, {Badges: page.RatingBadges(t)}, {Text: "no known fix"}}
		if !fixes[t].IsZero() {
			cells[3] = page.Linked(r.VersionLink(fixes[t]))
		}
		if !slices.ContainsFunc(t.Ranges, func(r catalog.Range) bool { return r.Holds(v) && !r.Unsure }) {
			cells[1].Text += " (inferred: its notice gives this line a fix, but no range)"
		}
		return cells
	})
}
