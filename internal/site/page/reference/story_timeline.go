package reference

import (
	"html/template"
	"slices"

	"almanac/internal/site/english"
	"almanac/internal/site/page"
)

// Timeline is the data of api-timeline.html.
type Timeline struct {
	Events  template.HTML // of api-event.html, newest first
	Omitted string        // "3 other changes", which are on their versions' pages of changes
	Reach   string        // for a type, which versions its history covers
}

// maxEvents keeps the history of a field that changes all the time readable.
const maxEvents = 50

// timeline renders the newest of the changes, which are given oldest first.
func timeline[T any](s *shared, changes []T, reach string, event func(T) Event) template.HTML {
	if len(changes) == 0 {
		return ""
	}
	shown := slices.Clone(changes[max(0, len(changes)-maxEvents):])
	slices.Reverse(shown)
	data := Timeline{Events: page.Each(s.Renderer, "api-event.html", shown, event), Reach: reach}
	if len(changes) > len(shown) {
		data.Omitted = english.Count(len(changes)-len(shown), "other change", "other changes")
	}
	return s.HTML("api-timeline.html", &data)
}
