package releasepage

import (
	"html/template"
	"slices"

	"almanac/internal/site/catalog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/version"
)

// Standing is the data of standing.html: how long a release is supported, and the vulnerabilities that it has.
type Standing struct {
	EndOfLife template.HTML // of its line, or empty
	Active    string        // the date on which full support ends, or empty
	Latest    string        // its line's newest release by the support dates, if the changelogs lack that

	Title    string        // how many known CVEs affect it; empty if none does
	Advice   []Advice      // where to go to be without them
	Disputed []page.Link   // CVEs of which the advisory and the changelog's notice say different things for this release
	Table    template.HTML // a row for each
	Reach    string        // where the knowledge of vulnerabilities ends
}

// Advice is a sentence on vulnerabilities, which may end in a release.
type Advice struct {
	Text string    // up to the release, or the whole sentence
	Fix  page.Link // the release, or empty
}

// maxAffecting bounds the table that each release repeats.
const maxAffecting = 100

func standing(r *page.Renderer, release *graph.Release) *Standing {
	if release.Line == nil {
		return nil
	}
	data := &Standing{EndOfLife: r.SupportDate(release.Line), Disputed: r.ThingLinks(release.Disputed)}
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
	data.Title, data.Reach = english.Count(len(cves), "known CVE affects ", "known CVEs affect ")+v.String(), r.AdvisoryReach()
	fixes := map[*graph.Thing]version.Version{}
	var patched, fixed []*graph.Thing // in this line; at all
	for _, t := range cves {
		if fixes[t] = r.Graph.FixFor(v, t); fixes[t].SameLine(v) {
			patched = append(patched, t)
		}
		if !fixes[t].IsZero() {
			fixed = append(fixed, t)
		}
	}
	advise := func(what string, without []*graph.Thing) {
		them := english.Number(len(without)) + " of them"
		if len(without) == len(cves) {
			them = map[bool]string{true: "it", false: "them"}[len(cves) == 1]
			if len(patched) > 0 && len(patched) < len(cves) {
				them = "any of them"
			}
		}
		if fix := r.Graph.FixFor(v, without...); !fix.IsZero() {
			data.Advice = append(data.Advice, Advice{"The first " + what + " without " + them + " is", r.VersionLink(fix)})
		}
	}
	advise("patch", patched)
	if rest := len(fixed) - len(patched); rest > 0 {
		data.Advice = append(data.Advice, Advice{Text: "This line has no known fix for " + english.Count(rest, "CVE", "CVEs") + "."})
		advise("release", fixed)
	}
	if rest := len(cves) - len(fixed); rest > 0 {
		data.Advice = append(data.Advice, Advice{Text: english.Count(rest, "CVE has", "CVEs have") + " no known fix at all."})
	}
	if len(cves) > maxAffecting {
		cves, data.Reach = cves[:maxAffecting], "The newest "+english.Number(maxAffecting)+" are shown; the JSON has all. "+data.Reach
	}
	columns := []page.Column{{Text: "CVE", Class: "nowrap"}, {Text: "What", Class: "below"}, {Text: "Rating", Class: "nowrap"}, {Text: "Fixed in", Class: "nowrap fixed"}}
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
