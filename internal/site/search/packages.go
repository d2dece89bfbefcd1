package search

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/route"
	"almanac/internal/site/xstrings"
)

// maxKindsShown is how many kinds the hit of a group's version names.
const maxKindsShown = 4

// packageClass has a record for each Go package, and one for each version of a group, such as apps/v1.
func (ref *reference) packageClass(goPackages []*family) class {
	lists := ref.groupVersions()
	info := apiClass("package", "Package")
	info.Count = len(goPackages) + len(lists)
	return class{classInfo: info, fill: func(r *record, i int) {
		if i < len(goPackages) {
			ref.typeRecord(r, goPackages[i])
		} else {
			ref.groupVersionRecord(r, lists[i-len(goPackages)])
		}
	}}
}

// groupVersions returns the types of each version of a group, in the newest API version that has it.
func (ref *reference) groupVersions() (lists [][]*api.Type) {
	position := map[string]int{}
	for _, a := range stableFirst(ref.g) {
		for _, t := range a.Types {
			if _, groupVersion := groupOf(t); groupVersion == "" {
				continue
			}
			if i, ok := position[t.Package]; !ok {
				position[t.Package], lists = len(lists), append(lists, []*api.Type{t})
			} else if lists[i][0].API == a {
				lists[i] = append(lists[i], t)
			}
		}
	}
	slices.SortFunc(lists, func(a, b []*api.Type) int { return strings.Compare(a[0].Package, b[0].Package) })
	return lists
}

func (ref *reference) groupVersionRecord(r *record, types []*api.Type) {
	t := types[0]
	r.title, r.head, r.url = t.Package, t.Package, route.PackageOnIndex(t.API, t.Package)
	rank, in := maxWeight, xstrings.When(t.API.Version.IsNumbered(), t.API.Version.String())
	if !isCurrent(t, ref.g.API) {
		rank, r.weight, in = rank-2, minor, "last in "+t.API.Version.String()
	}
	r.call(rank, t.Package)
	if short, _, ok := strings.Cut(t.Group, "."); ok {
		r.call(rank-3, short+"/"+t.GroupVer) // networking/v1, as Go imports it
	}
	var kinds []string
	for _, member := range types {
		if member.Served() {
			kinds = append(kinds, member.Name)
		}
	}
	shown := strings.Join(kinds[:min(len(kinds), maxKindsShown)], ", ") + xstrings.When(len(kinds) > maxKindsShown, ", …")
	r.detail = details(shown, counted(len(types), "type"), in)
}
