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
	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// thingClasses has a class for each kind of thing. A PR that has notes is found as its change.
func thingClasses(g *graph.Graph, site route.Site) []class {
	var classes []class
	for _, kind := range slices.SortedFunc(slices.Values(graph.Kinds), func(a, b graph.Kind) int { return a.Search - b.Search }) {
		things := g.Things[kind.Type]
		if kind.Type == graph.PR {
			things = notelessPRs(g, site)
		}
		info := classInfo{ID: string(kind.Type), Label: kind.Label, Tone: kind.Tone, Code: kind.Code,
			One: kind.One, Folder: kind.Folder, Prefix: kind.Prefix, Numbers: kind.Numbers, Addresses: kind.Addresses}
		if kind.Nested || !kind.Topic && !kind.Group {
			info.Interest = 80 // the words of a module's path or of a handle say little
		}
		classes = append(classes, sparseClass(info, thingSlots(things), func(r *record, t *graph.Thing) { thingRecord(r, g, t, site) }))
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

// markOf returns the last character of the terms that name things of a kind.
func markOf(kind *graph.Kind) byte {
	if len(kind.Prefix) == 1 {
		return kind.Prefix[0]
	}
	return nameMark
}

// thingRecord describes a thing by its row of graph.Kinds, and by whatever the sources say of it.
func thingRecord(r *record, g *graph.Graph, t *graph.Thing, site route.Site) {
	kind := t.Type.Kind()
	r.title, r.head, r.url, r.detail = t.Name, t.Name, site.Thing(t), noteSpan(t.Notes)
	if t.Type == graph.PR {
		r.head, r.detail = "", "Mentioned in other notes"
		r.callMarked(markOf(kind), maxWeight-2, t.Key)
		return
	}
	rank := maxWeight
	if kind.Code && kind.Prefix != "" {
		rank = 3 // "--port" says that it is a flag; "port" more likely means a field
	} else if kind.Code {
		rank-- // after a kind of the API with its name
	}
	r.callMarked(markOf(kind), rank, t.Name)
	r.call(rank-2, t.Aliases...)
	if t.Type == graph.Gate {
		r.detail = details(g.GateState(t), r.detail)
	}
	for _, describe := range []func(*record, *graph.Thing){describeGroup, describeKEP, describeGate, describeFlag, describeMetric, describeCVE, describeDependency} {
		describe(r, t)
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

// describeGroup files a group under itself, and another thing under its groups.
func describeGroup(r *record, t *graph.Thing) {
	if !t.Type.Kind().Group {
		r.sigs = groupsOf(r.sigs, t.Related)
		return
	}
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

func describeGate(r *record, t *graph.Thing) {
	if t.Gate != nil {
		r.text = markdown.Plain(t.Gate.Description)
	}
}

// maxHelp keeps a flag whose help lists every gate from being a hit for each of them.
const maxHelp = 300

func describeFlag(r *record, t *graph.Thing) {
	programs := t.Programs()
	r.extra, r.detail = append(r.extra, programs...), details(strings.Join(programs[:min(len(programs), 3)], ", "), r.detail)
	if t.Flag != nil {
		help, _, _ := strings.Cut(t.Flag.Programs[0].Help, "\n")
		r.text = markdown.Shorten(help, maxHelp)
	}
}

func describeMetric(r *record, t *graph.Thing) {
	if m := t.Metric; m != nil {
		r.text, r.detail = m.Help, details(m.Type, strings.ToLower(m.Stability), r.detail)
	}
}

func describeCVE(r *record, t *graph.Thing) {
	if len(t.Advisories)+len(t.Fixes) > 0 || t.OSV != nil {
		r.kinds = append(r.kinds, changelog.Security)
	}
	var texts []string
	for _, a := range t.Advisories {
		r.releases, texts = xslices.AppendNew(r.releases, a.Release), xslices.AppendNew(texts, a.Text)
	}
	if t.OSV != nil {
		texts = xslices.AppendNew(texts, t.OSV.Details)
	}
	if texts == nil {
		return
	}
	r.title += xstrings.When(t.Headline() != "", ": "+markdown.Shorten(t.Headline(), maxHelp/2))
	r.head, r.text = r.title, markdown.Plain(texts[0])
	for _, text := range texts[1:] {
		r.extra = append(r.extra, markdown.Plain(text))
	}
	var fixed []string
	for _, v := range t.FixedIn() {
		fixed = append(fixed, v.String())
	}
	r.detail = details(t.Rating(), xstrings.When(fixed != nil, "Fixed in "+strings.Join(fixed, ", ")))
}

func describeDependency(r *record, t *graph.Thing) {
	if _, rest, ok := strings.Cut(t.Name, "/"); ok && t.Type.Kind().Nested && strings.Contains(rest, "/") {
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
	return classOf(classInfo{ID: "page", Label: "Page"}, records, copyRecord)
}
