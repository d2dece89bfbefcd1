package reference

import (
	"cmp"
	"html/template"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
)

// Timeline is the data of api-timeline.html.
type Timeline struct {
	Events  template.HTML // of api-event.html, newest first
	Omitted string        // "3 other changes", which pages of other versions show
}

// maxEvents bounds a timeline, so that the site grows in line with the number of versions.
const maxEvents = 16

// timelines renders lists of changes.
type timelines struct {
	*shared
	events *events
}

// of renders some of a field's changes, given oldest first.
func (r *timelines) of(shown []api.Change, total int) template.HTML {
	if total == 0 {
		return ""
	}
	events := make([]Event, len(shown))
	for i, c := range shown {
		events[i] = r.events.of(c)
	}
	return r.html(events, total)
}

// nearest returns the items, given oldest first, that a page of version a has room for.
func nearest[T any](r *shared, items []T, a *api.API, in func(T) *api.API) []T {
	if len(items) <= maxEvents {
		return items
	}
	at, _ := slices.BinarySearchFunc(items, r.versions[a].index, func(item T, index int) int { return cmp.Compare(index, r.versions[in(item)].index) })
	start := min(max(0, at-maxEvents/2), len(items)-maxEvents)
	return items[start : start+maxEvents]
}

// html takes events oldest first, and reverses them.
func (r *timelines) html(events []Event, total int) template.HTML {
	slices.Reverse(events)
	data := Timeline{Events: page.Each(r.Renderer, "api-event.html", events, same)}
	if total > len(events) {
		data.Omitted = page.Count(total-len(events), "other change", "other changes")
	}
	return r.HTML("api-timeline.html", &data)
}
