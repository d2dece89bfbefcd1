package search

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/written"
)

var thingLabels = []struct {
	graph.ThingType
	label string
}{
	{graph.Gate, "Feature gate"}, {graph.Flag, "Flag"}, {graph.Metric, "Metric"}, {graph.KEP, "KEP"}, {graph.CVE, "CVE"},
	{graph.SIG, "SIG"}, {graph.Area, "Area"}, {graph.Dependency, "Dependency"}, {graph.Author, "Author"}, {graph.PR, "Pull request"},
}

// thingClasses has a class for each type of thing. A PR that has notes is found as its change.
func thingClasses(g *graph.Graph, site route.Site) []class {
	var classes []class
	for _, t := range thingLabels {
		things := g.Things[t.ThingType]
		if t.ThingType == graph.PR {
			things = notelessPRs(g, site)
		}
		classes = append(classes, classOf(string(t.ThingType), t.label, things, func(r *record, t *graph.Thing) { thingRecord(r, t, site) }))
	}
	return classes
}

// notelessPRs returns the numbers that have a page but no note of their own.
func notelessPRs(g *graph.Graph, site route.Site) []*graph.Thing {
	if !site.PRPages {
		return nil
	}
	prs := slices.DeleteFunc(slices.Clone(g.Things[graph.PR]), func(pr *graph.Thing) bool { return len(pr.Notes) > 0 })
	for _, number := range slices.Sorted(maps.Keys(g.OnlyCited())) {
		key := strconv.Itoa(number)
		prs = append(prs, &graph.Thing{Type: graph.PR, Key: key, Name: "#" + key})
	}
	return prs
}

func isGroup(t *graph.Thing) bool { return t.Type == graph.SIG || t.Type == graph.Area }

func thingRecord(r *record, t *graph.Thing, site route.Site) {
	r.title, r.head, r.url, r.detail = t.Name, t.Name, site.Thing(t), noteSpan(t.Notes)
	rank := maxWeight
	switch t.Type {
	case graph.PR:
		r.head, r.detail = "", "Mentioned in other notes"
		r.callMarked(numberMark, maxWeight-2, t.Key)
		return
	case graph.Author:
		r.callMarked(handleMark, maxWeight, t.Key)
		return
	case graph.SIG, graph.Area:
		describeGroup(r, t)
	case graph.KEP:
		describeKEP(r, t)
	case graph.Gate:
		rank = maxWeight - 1
		r.detail = details(gateState(t), r.detail)
	case graph.Flag:
		rank = 3 // "--port" says that it is a flag; "port" more likely means a field
		for _, component := range t.Components {
			r.extra = append(r.extra, component.Name)
		}
		r.detail = details(strings.Join(r.extra[:min(len(r.extra), 3)], ", "), r.detail)
	case graph.Metric:
		describeMetric(r, t)
	case graph.CVE:
		describeCVE(r, t)
	case graph.Dependency:
		describeDependency(r, t)
	}
	r.call(rank, t.Name)
	r.call(rank-2, t.Aliases...)
	for _, related := range t.Related {
		if isGroup(related) && !isGroup(t) {
			r.sigs = include(r.sigs, related.Key)
		}
	}
}

// noteSpan says how many notes there are, and in which releases.
func noteSpan(notes []*graph.Note) string {
	if len(notes) == 0 {
		return ""
	}
	oldest, newest := notes[len(notes)-1].Release, notes[0].Release
	if oldest == newest {
		return counted(len(notes), "note") + " in " + newest.Version.String()
	}
	if oldest.Line == newest.Line {
		return counted(len(notes), "note") + " in " + lineName(newest)
	}
	return counted(len(notes), "note") + ", " + lineName(oldest) + " to " + lineName(newest)
}

func lineName(r *graph.Release) string {
	if r.Line == nil {
		return r.Version.String()
	}
	return r.Line.Version.String()
}

func describeGroup(r *record, t *graph.Thing) {
	r.sigs, r.weight = append(r.sigs, t.Key), prominent
	r.call(maxWeight, string(t.Type)+" "+t.Key)
	r.call(2, t.Key)
	if t.SIG != nil {
		r.text = markdown.Plain(t.SIG.Mission)
	}
}

func describeKEP(r *record, t *graph.Thing) {
	if t.KEP == nil {
		return
	}
	r.title += ": " + t.KEP.Title
	r.head, r.extra = r.title, append(r.extra, t.KEP.Gates...)
	r.detail = details(t.KEP.Status, r.detail)
	r.call(2, t.KEP.Title, r.title)
}

func gateState(t *graph.Thing) string {
	switch {
	case t.Gate == nil || len(t.Gate.Stages) == 0:
		return ""
	case !t.Gate.Removed.IsZero():
		return "Removed by " + t.Gate.Removed.String()
	}
	stage := t.Gate.Stages[len(t.Gate.Stages)-1]
	return stage.Name + " since " + stage.Version.String() + when(stage.Default, ", on by default")
}

// describeMetric also names a histogram's series, below any metric that has such a name as its own.
func describeMetric(r *record, t *graph.Thing) {
	if m := t.Metric; m != nil {
		r.text, r.detail = m.Help, details(m.Type, strings.ToLower(m.Stability), r.detail)
	}
	var series []string
	if t.HasSeries() {
		series = []string{"_bucket", "_sum", "_count"}
	} else if t.Metric == nil { // of unknown type, and a gauge may end in "_count" too
		series = []string{"_bucket", "_sum"}
	}
	for _, suffix := range series {
		r.call(maxWeight-3, t.Name+suffix)
		for _, alias := range t.Aliases {
			r.call(maxWeight-4, alias+suffix)
		}
	}
}

func describeCVE(r *record, t *graph.Thing) {
	r.kinds = append(r.kinds, changelog.Security)
	if len(t.Advisories) == 0 {
		return
	}
	newest := t.Advisories[0]
	title := strings.TrimLeft(strings.TrimPrefix(newest.Title, t.Name), ": ")
	r.title += when(title != "", ": "+title)
	r.head, r.text = r.title, markdown.Plain(newest.Text)
	var fixed []string
	texts := []string{newest.Text}
	for _, a := range t.Advisories {
		r.releases = include(r.releases, a.Release)
		fixed = include(fixed, a.Release.Version.String())
		texts = include(texts, a.Text)
	}
	for _, text := range texts[1:] {
		r.extra = append(r.extra, markdown.Plain(text))
	}
	r.detail = details(newest.Rating, "Fixed in "+strings.Join(fixed, ", "))
}

func describeDependency(r *record, t *graph.Thing) {
	if _, rest, ok := strings.Cut(t.Name, "/"); ok && strings.Contains(rest, "/") {
		r.call(maxWeight-2, rest) // "google/cadvisor", without its host
	}
	if len(t.Moves) > 0 {
		last := t.Moves[0]
		r.detail = cmp.Or(last.To, "Removed") + " in " + last.Release.Version.String()
	}
}

// pageClass has a record for each written page, and one for each of its headings.
func pageClass(pages []*written.Page) class {
	var records []record
	for _, page := range pages {
		whole := record{title: page.Title, head: page.Title, url: page.URL, extra: []string{page.Description}, weight: prominent}
		whole.call(maxWeight-2, page.Title)
		first := len(records)
		records = append(records, record{})
		for i, part := range page.Parts {
			if part.Anchor == "" || i == 0 && part.Title == page.Title {
				whole.text = strings.TrimSpace(whole.text + " " + part.Text)
				continue
			}
			r := record{title: part.Title, head: part.Title, url: page.URL + "#" + part.Anchor, detail: page.Title, text: part.Text}
			r.call(1, part.Title)
			records = append(records, r)
		}
		whole.text = cmp.Or(whole.text, page.Description)
		records[first] = whole
	}
	return classOf("page", "Page", records, copyRecord)
}
