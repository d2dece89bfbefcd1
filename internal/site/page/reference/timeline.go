package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
)

// Timeline is the data of api-timeline.html.
type Timeline struct {
	Events  template.HTML // of api-event.html, newest first
	Omitted string        // "3 other changes", which pages of other versions show
}

// Event is the data of api-event.html: one change, in a timeline or on a version's page of changes.
type Event struct {
	Subject  page.Link // the version in a timeline; the field on a page of changes
	Code     bool      // the subject is an identifier
	What     string    // "Became required"
	Breaking bool
	Summary  string        // of what was added
	Detail   template.HTML // a word diff, or what went and what came
	Fields   template.HTML // links to the fields that it is about, in a type's history
}

// maxEvents bounds a timeline, so that the site grows in line with the number of versions.
const maxEvents = 16

// timeline renders some of a field's changes, given oldest first.
func (b *builder) timeline(shown []api.Change, total int) template.HTML {
	if total == 0 {
		return ""
	}
	events := make([]Event, len(shown))
	for i, c := range shown {
		events[i] = b.event(c)
	}
	return b.timelineHTML(events, total)
}

// nearest returns the items, given oldest first, that a page of version a has room for.
func nearest[T any](b *builder, items []T, a *api.API, in func(T) *api.API) []T {
	if len(items) <= maxEvents {
		return items
	}
	at, _ := slices.BinarySearchFunc(items, b.versions[a].index, func(item T, index int) int { return cmp.Compare(index, b.versions[in(item)].index) })
	start := min(max(0, at-maxEvents/2), len(items)-maxEvents)
	return items[start : start+maxEvents]
}

// timelineHTML takes events oldest first, and reverses them.
func (b *builder) timelineHTML(events []Event, total int) template.HTML {
	slices.Reverse(events)
	data := Timeline{Events: page.Each(b.Renderer, "api-event.html", events, same)}
	if total > len(events) {
		data.Omitted = page.Count(total-len(events), "other change", "other changes")
	}
	return b.HTML("api-timeline.html", &data)
}

func (b *builder) when(a *api.API) page.Link {
	return page.Link{Text: strings.TrimPrefix(a.When(), "in "), URL: b.versions[a].changes}
}

func (b *builder) event(c api.Change) Event {
	e := Event{Subject: b.when(c.In), Breaking: c.Breaking}
	pick := func(yes, no string) string {
		if c.To == "true" {
			return yes
		}
		return no
	}
	switch c.What {
	case api.Added:
		e.What = "Added"
		if c.Breaking {
			e.What = "Added, and required"
		}
	case api.Removed:
		e.What = "Removed"
	case api.ChangedRequired:
		e.What = pick("Became required", "Became optional")
	case api.ChangedDeprecated:
		e.What = pick("Deprecated", "No longer deprecated")
		if deprecatedEarlier(c.Field) {
			e.What += ", now or earlier"
		}
	case api.ChangedServed:
		e.What = pick("Now served", "No longer served")
	case api.ChangedDescription:
		e.What, e.Detail = "Description changed", b.diffs.Get([2]string{c.From, c.To}, func() template.HTML { return wordDiff(c.From, c.To) })
	default:
		e.What, e.Detail = aspects[c.What]+" changed", lineDiff(c.From, c.To)
		if c.What == api.ChangedType && strings.HasPrefix(c.To, api.FieldNumber) {
			e.What = "Renumbered"
		}
	}
	return e
}

var aspects = map[api.What]string{
	api.ChangedType: "Type", api.ChangedDefault: "Default", api.ChangedEnum: "Allowed values", api.ChangedLimits: "Limits", api.ChangedRules: "Validation rules",
}

func lineDiff(went, came string) template.HTML {
	var lines []string
	for _, side := range [][2]string{{"del", went}, {"ins", came}} {
		for line := range strings.SplitSeq(side[1], "\n") {
			if line = strings.Join(strings.Fields(line), " "); line != "" {
				lines = append(lines, "<"+side[0]+"><code>"+escape(line)+"</code></"+side[0]+">")
			}
		}
	}
	return template.HTML(strings.Join(lines, " "))
}

// typeEvent is a change of a type, or all its fields that came or went in one version.
type typeEvent struct {
	api.Change
	fields []*api.Field
}

// typeEvents returns a type's history, oldest first.
func (b *builder) typeEvents(th *api.TypeHistory) (events []typeEvent) {
	for _, c := range th.Changes {
		events = append(events, typeEvent{Change: c})
	}
	for _, a := range slices.Backward(b.history.Versions) {
		for _, what := range []api.What{api.Added, api.Removed} {
			if fields := b.versions[a].moved()[movedKey{th, what}]; len(fields) > 0 {
				events = append(events, typeEvent{api.Change{In: a, What: what}, fields})
			}
		}
	}
	slices.SortStableFunc(events, func(x, y typeEvent) int { return cmp.Compare(b.versions[y.In].index, b.versions[x.In].index) })
	return events
}

type movedKey struct {
	th   *api.TypeHistory
	what api.What
}

// findMoved returns the fields that a version added to, or removed from, each type.
func findMoved(a *api.API) map[movedKey][]*api.Field {
	moved := map[movedKey][]*api.Field{}
	for _, c := range a.Changes {
		if c.Field != nil && (c.What == api.Added || c.What == api.Removed) {
			key := movedKey{c.Type.History, c.What}
			moved[key] = append(moved[key], c.Field)
		}
	}
	return moved
}

// historySection is the same on each version's page: a field's link leads to the
// version that added it, or to the last that had it.
func (b *builder) historySection(t *api.Type) Section {
	all := b.events.Get(t.History, func() []typeEvent { return b.typeEvents(t.History) })
	if len(all) == 0 {
		return Section{}
	}
	shown := nearest(b, all, t.API, func(e typeEvent) *api.API { return e.In })
	body := b.timelines.Get(&shown[0], func() template.HTML {
		events := make([]Event, len(shown))
		for i, e := range shown {
			if events[i] = b.event(e.Change); len(e.fields) > 0 {
				events[i].Breaking, events[i].Fields = e.What == api.Removed, b.fieldLinks(e.fields)
			}
		}
		return b.timelineHTML(events, len(all))
	})
	return Section{ID: "api--history", Title: "History", Body: body}
}

func (b *builder) fieldLinks(fields []*api.Field) template.HTML {
	const most = 40
	links := make([]page.Link, 0, min(len(fields), most)+1)
	for _, f := range fields[:min(len(fields), most)] {
		links = append(links, page.Link{Text: f.Path, URL: b.fieldURL(f)})
	}
	if len(fields) > most {
		links = append(links, page.Link{Text: "and " + page.Number(len(fields)-most) + " more"})
	}
	return b.links(links)
}

func (b *builder) links(links []page.Link) template.HTML {
	return page.Each(b.Renderer, "link.html", links, same)
}
