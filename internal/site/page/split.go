package page

import (
	"strconv"

	"almanac/internal/site/graph"
	"almanac/internal/site/route"
)

// listBudget is the estimated size in bytes at which a list goes on to another
// page. It leaves room for the rest of a page, and for error, within 300 KB.
const listBudget = 200_000

// Part is one page's share of a long list.
type Part[T any] struct {
	Items  []T
	URL    string // the list's own for the first part, then "page/2/" below it
	Number int    // from 1
	Of     int

	list string
}

// Split cuts a list into pages by the estimated size of each item. An empty list has one part.
func Split[T any](url string, items []T, size func(T) int) []Part[T] {
	var parts []Part[T]
	start, used := 0, 0
	for i, item := range items {
		n := size(item)
		if used += n; used > listBudget && i > start {
			parts = append(parts, Part[T]{Items: items[start:i]})
			start, used = i, n
		}
	}
	parts = append(parts, Part[T]{Items: items[start:]})
	for i := range parts {
		parts[i].URL, parts[i].Number, parts[i].Of, parts[i].list = route.Part(url, i+1), i+1, len(parts), url
	}
	return parts
}

// Title adds the part's number to a title, from the second part on.
func (p Part[T]) Title(title string) string {
	if p.Number == 1 {
		return title
	}
	return title + ", page " + strconv.Itoa(p.Number)
}

// Pages returns the data of pages.html: a link to each part, or none for a list of one part.
func (p Part[T]) Pages(r *Renderer) []MenuItem {
	var items []MenuItem
	for n := 1; n <= p.Of && p.Of > 1; n++ {
		items = append(items, MenuItem{strconv.Itoa(n), r.Href(route.Part(p.list, n)), n == p.Number})
	}
	return items
}

// NoteSize estimates the bytes of a rendered note.
func (r *Renderer) NoteSize(n *graph.Note) int {
	return len(n.Text)*3/2 + 200 + (len(n.Mentions)+len(n.Things)+1)*(55+len(r.Routes.Base))
}
