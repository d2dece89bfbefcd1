package discover

import (
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/gitrepo"
	"almanac/internal/site/version"
)

// release is a tag that has a version.
type release struct {
	gitrepo.Ref
	prefix  string
	version version.Version
}

func (p *project) listTags() {
	if p.repo == nil {
		return
	}
	tags, _ := p.repo.Tags(p.ctx) // Then there is no history to offer.
	for _, tag := range tags {
		if prefix, v, ok := version.SplitTag(tag.Name); ok && strings.ContainsAny(v.String(), ".-") && !strings.ContainsAny(prefix, "{},") {
			p.tags = append(p.tags, release{tag, prefix, v})
		}
	}
}

// packageName returns "cli" for the prefixes "cli-", "tools/cli/" and "@example/cli@".
func packageName(prefix string) string { return path.Base(strings.TrimRight(prefix, "-_/@")) }

// releases returns the tags of this project, oldest first, and their pattern.
func (p *project) releases() (found []release, pattern string) {
	byPrefix := maps.Collect(groupBy(p.tags, func(r release) string { return r.prefix }))
	own, ok := p.ownPrefix(byPrefix)
	if !ok {
		return nil, ""
	}
	found, prefixes := byPrefix[own], []string{own}
	for _, other := range slices.Sorted(maps.Keys(byPrefix)) {
		if other != own && p.repo.Prefix == "" && p.continues(byPrefix[other], byPrefix[own]) {
			found, prefixes = append(found, byPrefix[other]...), append(prefixes, other)
		}
	}
	if pattern = own; len(prefixes) > 1 {
		pattern = "{" + strings.Join(prefixes, ",") + "}"
	}
	if !slices.ContainsFunc(found, func(r release) bool { return !strings.HasPrefix(r.Name, r.prefix+"v") }) {
		pattern += "v"
	}
	slices.SortStableFunc(found, func(a, b release) int { return version.Compare(a.version, b.version) })
	return found, pattern + "{version}"
}

// ownPrefix chooses among the prefixes of the tags. The evidence, best first, is the
// name of a package's folder, the changelog's versions, and the number of tags.
func (p *project) ownPrefix(byPrefix map[string][]release) (own string, ok bool) {
	prefixes := slices.Sorted(maps.Keys(byPrefix))
	best := func(score func(prefix string) int) (own string, most int) {
		for _, prefix := range prefixes {
			if n := score(prefix); n > most {
				own, most = prefix, n
			}
		}
		return own, most
	}
	if len(prefixes) == 0 {
		return "", false
	}
	plain := len(byPrefix[""])
	if p.repo.Prefix != "" {
		named := filter(prefixes, func(prefix string) bool { return packageName(prefix) == path.Base(p.repo.Prefix) })
		if len(named) > 0 {
			return named[len(named)-1], true
		}
	}
	// A chart's tags often repeat the project's versions, so plain tags count double.
	if own, most := best(func(prefix string) int { return p.inChangelog(byPrefix[prefix]) * (2 - min(len(prefix), 1)) }); most > 0 &&
		(p.repo.Prefix == "" || own == "" || most > len(p.released)/2) {
		return own, true
	}
	if p.repo.Prefix == "" && !slices.ContainsFunc(prefixes, p.namesPackage) {
		// Beside many of one prefix, a few other tags are strays.
		if own, most := best(func(prefix string) int { return len(byPrefix[prefix]) }); most >= 3*(len(p.tags)-most) {
			return own, true
		}
	}
	// A few plain tags among those of packages are from before there were any.
	return "", plain > 0 && (len(p.packages) == 0 || 10*plain > len(p.tags) || p.newestIsPlain())
}

func (p *project) newestIsPlain() bool {
	return slices.MaxFunc(p.tags, func(a, b release) int { return version.Compare(a.version, b.version) }).prefix == ""
}

func (p *project) inChangelog(tags []release) int {
	return len(filter(tags, func(r release) bool { return p.released[r.version.Key()] }))
}

// namesPackage reports whether a prefix is the name of one of a monorepo's packages.
func (p *project) namesPackage(prefix string) bool {
	return slices.ContainsFunc(p.packages, func(folder string) bool { return path.Base(folder) == packageName(prefix) })
}

// continues reports whether the project named its tags otherwise for a time:
// the changelog has most of their versions, and its own tags have none of them.
func (p *project) continues(other, own []release) bool {
	tagged := map[string]bool{}
	for _, r := range own {
		tagged[r.version.Key()] = true
	}
	return p.inChangelog(other) > max(1, len(other)/2) && !slices.ContainsFunc(other, func(r release) bool { return tagged[r.version.Key()] })
}

// addTaggedPackages notes the folders that have tags of their own, if there are several.
func (p *project) addTaggedPackages() {
	named := map[string]bool{}
	for _, r := range p.tags {
		named[packageName(r.prefix)] = r.prefix != ""
	}
	var folders []string
	for _, file := range p.files {
		if base := path.Base(file); named[path.Base(path.Dir(file))] && (base == "go.mod" || base == "Chart.yaml" || slices.Contains(manifests, base)) {
			folders = append(folders, path.Dir(file))
		}
	}
	if folders = slices.Compact(folders); len(folders) > 1 {
		p.packages = append(p.packages, folders...)
	}
}
