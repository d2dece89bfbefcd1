package link

import (
	"cmp"
	"slices"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/apiname"
	"almanac/internal/site/version"
)

// apiRule links the names of API groups, types and fields.
var apiRule = rule{read: (*reader).findAPI}

func (l *linker) indexAPI() {
	versions := make([]version.Version, len(l.Releases))
	for i, r := range l.Releases {
		versions[i] = r.Version
	}
	views := apiname.NewViews(l.API, versions)
	l.names.api = apiname.NewIndex(l.API)
	l.names.views = map[*graph.Release]*apiname.View{nil: views.Newest()}
	for _, r := range l.Releases {
		l.names.views[r] = views.From(r.Version)
	}
}

// findAPI adds the API's names. A text that says "Pod" five times links the first.
func (r *reader) findAPI() {
	if r.place.view == nil {
		return
	}
	things := len(r.mentions)
	seen := map[graph.Mention]bool{}
	matches := r.l.names.api.Find(&r.Text, r.place.view, r.taken)
	r.mentions = slices.Grow(r.mentions, len(matches))
	for _, m := range matches {
		mention := graph.Mention{API: m.API, Package: m.Package, Type: m.Type, Field: m.Field}
		if r.l.names.never[targetOf(mention)] {
			continue
		}
		if m.Field == nil {
			if seen[mention] {
				continue
			}
			seen[mention] = true
		}
		mention.Start, mention.End = m.Start, m.End
		r.mentions = append(r.mentions, mention)
	}
	if things > 0 && len(r.mentions) > things {
		slices.SortFunc(r.mentions, func(a, b graph.Mention) int { return cmp.Compare(a.Start, b.Start) })
	}
}
