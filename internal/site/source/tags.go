package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/gitrepo"
	"almanac/internal/site/version"
)

// revision is a commit to read, and the version that it stands for.
type revision struct {
	gitrepo.Ref
	version version.Version
	spelled string // the version's part of the tag
}

// matchTags returns a revision for each version that the entry's tags name, oldest first.
func (e *entry) matchTags(tags []gitrepo.Ref) ([]revision, error) {
	globs, err := multiply(cmp.Or(e.Tags, projectTags(tags)))
	if err != nil {
		return nil, err
	}
	var found []revision
	for _, glob := range globs {
		expr, err := compileName(glob)
		if err != nil {
			return nil, err
		}
		for _, tag := range tags {
			if r, ok := e.matchTag(expr, tag); ok && !isMoving(tag.Name, tags) {
				found = append(found, r)
			}
		}
	}
	// Of v1.2 and v1.2.0, the shorter is the one that gets moved.
	slices.SortFunc(found, func(a, b revision) int {
		return cmp.Or(version.Compare(a.version, b.version), len(b.Name)-len(a.Name), cmp.Compare(a.Name, b.Name))
	})
	found = slices.CompactFunc(found, func(a, b revision) bool { return a.version.Key() == b.version.Key() })
	return choose(e.Source, found, func(r revision) version.Version { return r.version }), nil
}

func (e *entry) matchTag(expr *regexp.Regexp, tag gitrepo.Ref) (revision, bool) {
	spelled, ok := matchName(expr, tag.Name, "")
	if ok && spelled == "" {
		_, v, _ := version.SplitTag(tag.Name)
		spelled = v.String()
	}
	r := revision{Ref: tag, version: e.version(spelled), spelled: spelled}
	return r, ok && r.version.IsNumbered()
}

// isMoving reports whether a tag is a bare major version that follows its releases, as v1 does v1.2.0.
func isMoving(name string, tags []gitrepo.Ref) bool {
	return !strings.Contains(name, ".") && slices.ContainsFunc(tags, func(t gitrepo.Ref) bool { return strings.HasPrefix(t.Name, name+".") })
}

// projectTags returns the pattern of a project's own tags: plain versions, or else those
// with a prefix, if all have the same but for a stray. In a monorepo it cannot tell.
func projectTags(tags []gitrepo.Ref) string {
	counts, all, most := map[string]int{}, 0, ""
	for _, tag := range tags {
		if prefix, _, ok := version.SplitTag(tag.Name); ok {
			if counts[prefix]++; counts[prefix] > counts[most] {
				most = prefix
			}
			all++
		}
	}
	if others := all - counts[most]; others > 1 || counts[most] < 3*others || hasMeta(most) {
		return placeholder
	}
	return most + placeholder
}

// dateKey returns the release that a tag dates. With v{version}.1, that is v1.2.1 and not v1.2.
func (e *entry) dateKey(r revision) string {
	if _, whole, ok := version.SplitTag(r.Name); ok && e.Version == "" && !e.datesOnly() {
		return whole.Key()
	}
	return r.version.Key()
}
