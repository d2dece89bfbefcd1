// Package reference makes the pages of the API reference: the versions, each
// version's index and changes, a page for each type, and operations by tag.
//
// A type's page holds only its own fields. The browser opens the fields of a
// named type in place by fetching that type's page, so no schema is expanded here.
//
// What is the same in every version, such as a field's history, stands only on the
// newest page that has it. Older pages link there, and the browser loads it in place.
//
// Each family of pages has a type, in the files that start with its name:
// versionsPage, indexPages, changesPages, tagPages and typePages. They are made of
// parts that render once what is the same in every version: fieldRows,
// operationRows, stories and events.
package reference

import (
	"slices"
	"sync"

	"almanac/internal/site/page"
)

const script = "api.js"

// Pages returns every page under /api/.
func Pages(r *page.Renderer) []page.Page {
	if h := r.Graph.API; h == nil || len(h.Versions) == 0 {
		return nil
	}
	s := newShared(r)
	events := &events{shared: s}
	stories := &stories{shared: s, events: events}
	fields := newFieldRows(s, stories)
	operations := &operationRows{shared: s, fields: fields, homes: sync.OnceValue(func() homes { return findHomes(s) })}
	indexes, changes, tags := indexPages{s}, changesPages{s, events}, tagPages{s, operations}
	types := newTypePages(s, fields, operations, stories)

	pages := []page.Page{versionsPage{s}.page(indexes)}
	for _, a := range s.history.Versions {
		pages = append(pages, slices.Concat(indexes.pages(a), changes.pages(a), tags.pages(a), types.pages(a))...)
	}
	return append(pages, latestPages(s)...)
}
