package reference

import (
	"html/template"
	"iter"

	"almanac/internal/site/theme"
)

// join is page.Each for parts that are rendered already.
func join[T any](items []T, part func(T) template.HTML) template.HTML {
	buf := theme.Buffer()
	defer theme.Release(buf)
	for _, item := range items {
		buf.WriteString(string(part(item)))
	}
	return template.HTML(buf.String())
}

// same is for page.Each, where the items are their own data.
func same[T any](item T) T { return item }

// runs yields the longest stretches of items that belong together.
func runs[T any](items []T, together func(x, y T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, i := 0, 1; i <= len(items); i++ {
			if i == len(items) || !together(items[start], items[i]) {
				if !yield(items[start:i]) {
					return
				}
				start = i
			}
		}
	}
}
