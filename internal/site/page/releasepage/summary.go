package releasepage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Stat is a count at the top of a release. Filter is the kind that it counts, if any.
type Stat struct{ Count, Text, Tone, Filter string }

// Callout is something in a release that matters most.
type Callout struct {
	Title, Tone string
	Items       []Item
	More        []Item // folded
}

// Item is a line of a callout.
type Item struct {
	Text string
	Link page.Link
}

// Filters is what the notes of a release can be narrowed by.
type Filters struct {
	Group  string // "SIG" or "Area"
	Groups []Option
	Kinds  []Option
}

// Option is a choice of a filter.
type Option struct{ Value, Text string }

const (
	// actionFilter stands among the kinds for the notes that need action.
	actionFilter = "action"
	// fewNotes is as many notes as are quicker to read than to filter or sum up.
	fewNotes     = 5
	calloutItems = 5
)

func stats(release *graph.Release) []Stat {
	var stats []Stat
	add := func(n int, one, many, tone, filter string) {
		if n == 1 {
			many = one
		}
		if n > 0 || stats == nil {
			stats = append(stats, Stat{english.Number(n), many, tone, filter})
		}
	}
	add(len(release.Notes)+len(release.Brought), "note", "notes", "", "")
	add(len(release.Brought), "from a pre-release", "from pre-releases", "", "")
	add(len(NeedAction(release)), "needs action", "need action", "amber", actionFilter)
	add(len(CVEs(release)), "CVE fixed", "CVEs fixed", "red", "")
	for _, k := range countedKinds {
		add(countKind(release, k.kind), k.one, k.many, "", string(k.kind))
	}
	add(len(release.Dependencies), "dependency change", "dependency changes", "", "")
	return stats
}

func callouts(r *page.Renderer, release *graph.Release) []Callout {
	var callouts []Callout
	add := func(title, tone string, items []Item) {
		shown := len(items)
		if shown > calloutItems+1 {
			shown = calloutItems
		}
		if shown > 0 {
			callouts = append(callouts, Callout{title, tone, items[:shown], items[shown:]})
		}
	}
	summaries := func(keep func(*graph.Note) bool) (items []Item) {
		for _, n := range release.Notes {
			if keep(n) && len(release.Notes) > fewNotes {
				items = append(items, Item{Link: page.Link{Text: r.Summary(n, 170), URL: "#" + n.Anchor}})
			}
		}
		return items
	}
	add("Action required", "amber", summaries(func(n *graph.Note) bool { return n.ActionRequired }))
	var security []Item
	for _, cve := range CVEs(release) {
		security = append(security, Item{r.CVETitle(cve), r.ThingLink(cve)})
	}
	add("Security fixes", "red", append(security, summaries(func(n *graph.Note) bool { return n.Kind == changelog.Security && n.Of(graph.CVE) == nil })...))
	add("Known issues", "", summaries(func(n *graph.Note) bool { return n.KnownIssue }))
	add("API", "purple", apiSummary(r, release.API))
	return callouts
}

// apiSummary sums up what the schemas say changed in a release's API version.
func apiSummary(r *page.Renderer, a *api.API) []Item {
	if a == nil || a.Previous == nil || len(a.Changes)+len(a.OperationChanges) == 0 {
		return nil
	}
	breaking, types, fields := 0, 0, 0
	for _, c := range a.Changes {
		switch {
		case c.Breaking:
			breaking++
		case c.What == api.Added && c.Field == nil:
			types++
		case c.What == api.Added:
			fields++
		}
	}
	for _, c := range a.OperationChanges {
		if c.Breaking {
			breaking++
		}
	}
	counts := []string{english.Count(breaking, "breaking change", "breaking changes")}
	if types > 0 {
		counts = append(counts, english.Count(types, "new type", "new types"))
	}
	if fields > 0 {
		counts = append(counts, english.Count(fields, "new field", "new fields"))
	}
	return []Item{{
		strings.Join(counts, ", "),
		page.Link{Text: "Schema changes since " + a.Previous.Version.String(), URL: r.Href(route.APIChanges(a))},
	}}
}

func filters(release *graph.Release) *Filters {
	if len(release.Notes) <= fewNotes {
		return nil
	}
	f := &Filters{}
	if len(NeedAction(release)) > 0 {
		f.Kinds = append(f.Kinds, Option{actionFilter, "Action required"})
	}
	for _, kind := range changelog.Kinds {
		if countKind(release, kind) > 0 {
			f.Kinds = append(f.Kinds, Option{string(kind), page.KindBadges[kind].Text})
		}
	}
	groups := map[*graph.Thing]bool{}
	for _, n := range release.Notes {
		for _, t := range n.Things {
			if t.Type.Kind().Group {
				groups[t] = true
			}
		}
	}
	for _, t := range slices.SortedFunc(maps.Keys(groups), func(a, b *graph.Thing) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Type, b.Type)) }) {
		f.Group, f.Groups = t.Type.Kind().Many, append(f.Groups, Option{page.GroupKey(t), t.Name})
	}
	return f
}
