package apiname

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/version"
)

// View is the API versions as they look from one release.
type View struct {
	order []*api.API       // nearest first, less those too new to be meant
	rank  map[*api.API]int // the index in order
	own   *api.API         // of the release's line, or nil
}

// Views makes the view of each release. Releases that see the same share one.
type Views struct {
	apis  []*api.API
	lines map[string]int // the place of each line, oldest first
	made  map[viewKey]*View
}

type viewKey struct{ line, newer int }

// NewViews prepares the views of some releases.
func NewViews(history *api.History, releases []version.Version) *Views {
	all := slices.Clone(releases)
	for _, a := range history.Versions {
		all = append(all, a.Version)
	}
	slices.SortFunc(all, version.Compare)
	v := &Views{apis: history.Versions, lines: map[string]int{}, made: map[viewKey]*View{}}
	place := 0
	for i, next := range all {
		if i == 0 || !next.SameLine(all[i-1]) {
			// Lines that nothing is loaded for still lie between the others.
			if place++; i > 0 && next.IsNumbered() && next.Major() == all[i-1].Major() {
				place += next.Minor() - all[i-1].Minor() - 1
			}
			v.lines[next.Line().Key()] = place
		}
	}
	return v
}

// Newest returns the view of a text that belongs to no release.
func (v *Views) Newest() *View {
	view := &View{order: v.apis, rank: map[*api.API]int{}}
	for i, a := range v.apis {
		view.rank[a] = i
	}
	return view
}

// From returns the view of a release. It is not safe for concurrent use.
func (v *Views) From(release version.Version) *View {
	key := viewKey{line: v.lines[release.Line().Key()]}
	for key.newer < len(v.apis) && isAfter(v.apis[key.newer].Version, release) {
		key.newer++
	}
	if v.made[key] == nil {
		v.made[key] = v.make(key)
	}
	return v.made[key]
}

// isAfter is false for a pre-release and its final release, which have one API.
func isAfter(a, b version.Version) bool { return version.Compare(a, b) > 0 && !a.SameNumbers(b) }

func (v *Views) make(key viewKey) *View {
	// What the next loaded version lacks did not exist yet: a later namesake is something else.
	order := slices.Clone(v.apis[key.newer:])
	if key.newer > 0 {
		next := v.apis[key.newer-1]
		ownIsLoaded := len(order) > 0 && v.lines[order[0].Version.Line().Key()] == key.line
		if !ownIsLoaded || !next.Gap {
			order = append(order, next)
		}
	}
	distance := map[*api.API]int{}
	for _, a := range order {
		d := v.lines[a.Version.Line().Key()] - key.line
		distance[a] = max(2*d, -2*d-1) // at equal distance, the older: notes tell of what was removed
	}
	slices.SortStableFunc(order, func(a, b *api.API) int { return cmp.Compare(distance[a], distance[b]) })
	view := &View{order: order, rank: make(map[*api.API]int, len(order))}
	for i, a := range order {
		view.rank[a] = i
	}
	if len(order) > 0 && distance[order[0]] == 0 {
		view.own = order[0]
	}
	return view
}

// nearest returns the match in the nearest version of a type for which find gives one.
func (v *View) nearest(h *api.TypeHistory, find func(*api.Type) (Match, bool)) (Match, bool) {
	for _, a := range v.order {
		if t := h.In(a); t != nil {
			if m, ok := find(t); ok {
				return m, true
			}
		}
	}
	return Match{}, false
}

// isGroupVer reports whether a word is a version such as v1 or v2beta1.
func isGroupVer(word string) bool {
	if len(word) < 2 || word[0] != 'v' || word[1] < '1' || word[1] > '9' {
		return false
	}
	rest := strings.Trim(word[1:], "0123456789")
	return rest == "" || rest == "alpha" || rest == "beta"
}
