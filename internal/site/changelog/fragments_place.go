package changelog

import (
	"maps"
	"path"
	"regexp"
	"slices"

	"almanac/internal/site/changelog/commits"
	"almanac/internal/site/diag"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/version"
)

// renoID is the part of a file's name that reno keeps when the rest is renamed.
var renoID = regexp.MustCompile(`-[0-9a-f]{16}\.yaml$`)

func fragmentID(file string) string {
	if id := renoID.FindString(file); id != "" {
		return id
	}
	return path.Base(file)
}

// arrival is the change that brought a fragment into a release.
type arrival struct {
	in *commits.Release
	by *commits.Change
}

// placeFragments returns the notes of fragments by version key: that of each
// release whose commits add the file, or else Unreleased.
func (l *loader) placeFragments(files []*parsed) map[string][]*Note {
	located, folders := map[int]string{}, map[string]bool{}
	for i, f := range files {
		if f.fragment != nil && l.History != nil {
			if name := l.History.Locate(l.Files[i]); name != "" {
				located[i], folders[path.Dir(name)] = fragmentID(name), true
			}
		}
	}
	arrivals := l.arrivals(slices.Sorted(maps.Keys(folders)))
	placed := map[string][]*Note{}
	for i, f := range files {
		places := arrivals[located[i]]
		if places == nil {
			places = []arrival{{in: &commits.Release{}}}
			places[0].in.Version, places[0].in.Wanted = version.Unreleased, true
		}
		for _, at := range places {
			for _, shared := range f.fragment {
				n := *shared
				if at.by != nil && at.by.PR > 0 && len(n.PRs) == 0 {
					n.PRs, n.Trailer = []int{at.by.PR}, 1
				}
				if key := at.in.Version.Key(); at.in.Wanted {
					placed[key] = append(placed[key], &n)
				}
			}
		}
	}
	return placed
}

// arrivals finds the releases that add each file of some folders. A move adds nothing.
func (l *loader) arrivals(folders []string) map[string][]arrival {
	if len(folders) == 0 {
		return nil
	}
	edits, err := l.History.Edits(l.History.Ranges, folders)
	if err != nil {
		l.History.Report(err, diag.Error, "", l.problems)
	}
	found := map[string][]arrival{}
	for _, r := range l.History.Ranges {
		for _, c := range r.Changes {
			gone := map[string]bool{}
			for _, e := range edits[c.ID] {
				gone[fragmentID(e.Path)] = gone[fragmentID(e.Path)] || e.New == ""
			}
			for _, e := range slices.DeleteFunc(slices.Clone(edits[c.ID]), func(e gitrepo.Edit) bool { return e.Old != "" }) {
				id := fragmentID(e.Path)
				if known := found[id]; !gone[id] && (known == nil || known[len(known)-1].in != r) {
					by := c
					if r.Partial && len(c.Parents) == 0 {
						by = nil // The oldest commit of a shallow clone seems to add every file.
					}
					found[id] = append(known, arrival{r, by})
				}
			}
		}
	}
	return found
}

// addFragments adds placed notes to their releases, making those that are missing.
func (l *loader) addFragments(byKey map[string]*Release, placed map[string][]*Note) {
	add := func(v version.Version, t *commits.Release) {
		notes, r := placed[v.Key()], byKey[v.Key()]
		if notes == nil {
			return
		}
		if r == nil {
			r = &Release{Version: v, Pos: notes[0].Pos, Date: t.Date}
			byKey[v.Key()] = r
		}
		if r.empty() {
			r.Origin = Origin{Style: FromFragments, Tag: t.Name, Partial: t.Partial}
		}
		r.addByKind(notes)
	}
	add(version.Unreleased, &commits.Release{})
	if l.History != nil {
		for _, t := range l.History.Ranges {
			if t.Version.IsNumbered() {
				add(t.Version, t)
			}
		}
	}
}
