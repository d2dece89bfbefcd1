package origin

import (
	"context"
	"maps"
	"path"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/changelog/commits"
	"almanac/internal/site/diag"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// maxOlderFiles is how many bytes of older API files are searched, the newest first.
const maxOlderFiles = 1 << 30

// Added has the change whose commits added each field.
type Added map[*api.FieldHistory]*commits.Change

// InCommits finds the PR that added each new field: the only change, between two
// API versions, after which the API's files declare it more often than before.
func InCommits(h *changelog.History, apis *api.History, files []*source.File, problems *diag.List) Added {
	if h == nil || h.Shallow || apis == nil || len(apis.Versions) < 2 {
		return nil
	}
	known, folders := map[string]bool{}, map[string]bool{}
	for _, f := range files {
		if name := h.Locate(f); name != "" {
			known[name], folders[path.Dir(name)] = true, true
		}
	}
	oldest := apis.Versions[len(apis.Versions)-1].Version
	ranges := slices.DeleteFunc(slices.Clone(h.Ranges), func(r *commits.Release) bool { return version.Compare(r.Version, oldest) <= 0 })
	s := &search{wanted: wantedIn(apis), declared: map[string][]int32{}}
	edits, err := h.Edits(ranges, slices.Sorted(maps.Keys(folders)))
	if err == nil {
		for id := range edits {
			edits[id] = slices.DeleteFunc(edits[id], func(e gitrepo.Edit) bool { return !known[e.Path] })
		}
		s.edits = edits
		err = s.read(h, ranges, problems)
	}
	if err != nil {
		h.Report(err, diag.Info, ", so the PRs that added fields are only inferred", problems)
	}
	added := Added{}
	for _, a := range slices.Backward(apis.Versions[:len(apis.Versions)-1]) {
		adders := s.adders(a, ranges)
		for f := range newFields(a) {
			delete(added, f.History)
			if c := adders[s.wanted.of(f)]; c != nil && c.PR > 0 && !c.Routine {
				added[f.History] = c
			}
		}
	}
	return added
}

// search is what the older API files declare.
type search struct {
	wanted   wanted
	edits    map[string][]gitrepo.Edit // by commit
	declared map[string][]int32        // by the id of a file's content: the wanted fields in it
}

func (s *search) read(h *changelog.History, ranges []*commits.Release, problems *diag.List) error {
	var ids []string
	names := map[string]string{"": "none"}
	for _, r := range slices.Backward(ranges) {
		for _, c := range slices.Backward(r.Changes) {
			for _, e := range s.edits[c.ID] {
				for _, id := range [...]string{e.New, e.Old} {
					if names[id] == "" {
						names[id], ids = e.Path, append(ids, id)
					}
				}
			}
		}
	}
	s.declared[""] = nil
	size := 0
	return h.With(func(ctx context.Context, git *gitrepo.Repo) error {
		return git.Contents(ctx, ids, func(id string, data []byte) bool {
			s.declared[id] = s.wanted.in(names[id], data)
			if size += len(data); size > maxOlderFiles {
				problems.Info(h.Pos, "the API's files have over 1 GB of history, so the PRs that added older fields are only inferred", "")
			}
			return size <= maxOlderFiles
		})
	})
}

// adders returns the change that added each field on the way to an API version: nil
// for a field that several did, and none at all if some of the files were not read.
func (s *search) adders(a *api.API, ranges []*commits.Release) map[int32]*commits.Change {
	adders, seen := map[int32]*commits.Change{}, map[string]bool{}
	for _, r := range ranges {
		if version.Compare(r.Version, a.Previous.Version) <= 0 || version.Compare(r.Version, a.Version) > 0 && a.Version.IsNumbered() {
			continue
		}
		for _, c := range r.Changes {
			if seen[c.ID] || c.Wraps || c.Origins != nil {
				continue
			}
			seen[c.ID] = true
			more := map[int32]int{}
			for _, e := range s.edits[c.ID] {
				before, knownBefore := s.declared[e.Old]
				after, knownAfter := s.declared[e.New]
				if !knownBefore || !knownAfter {
					return nil
				}
				for _, field := range after {
					more[field]++
				}
				for _, field := range before {
					more[field]--
				}
			}
			for field, n := range more {
				if other, again := adders[field]; n > 0 && !again {
					adders[field] = c
				} else if n > 0 && (other == nil || other.PR != c.PR) {
					adders[field] = nil
				}
			}
		}
	}
	return adders
}
