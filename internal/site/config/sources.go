package config

import (
	"io/fs"
	"path"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/yamlnode"
)

// sources returns the setter of a key that takes one source or a list.
func (r *reader) sources(to *[]Source) setter {
	return func(key string, n *yaml.Node) {
		r.lists = append(r.lists, to)
		for _, item := range yamlnode.Items(n) {
			s := Source{Pos: r.pos(item)}
			switch {
			case item.Tag == "!!null":
			case item.Kind == yaml.MappingNode:
				if r.readSource(key, item, &s) {
					*to = append(*to, s)
				}
			case item.Kind == yaml.ScalarNode:
				if r.text(&s.Path, filePath)(key, item); s.Path != "" {
					*to = append(*to, s)
				}
			default:
				r.fail(item, key+" has a list within its list", `give each source one "- " of its own`)
			}
		}
	}
}

// readSource reports whether the source is sound.
func (r *reader) readSource(key string, n *yaml.Node, s *Source) bool {
	failedBefore, prereleases := r.failed, true
	r.failed = false
	r.readMap(n, map[string]setter{
		"path": r.text(&s.Path, filePath), "git": r.text(&s.Git, gitAddress),
		"ref": r.text(&s.Ref, refName), "tags": r.text(&s.Tags, nil),
		"version": r.text(&s.Version, versionName), "format": r.text(&s.Format, formatName),
		"since": r.text(&s.Since, versionName), "prereleases": r.flag(&prereleases),
		"commits": r.flag(&s.Commits), "draft": r.flag(&s.Draft),
		"last": func(_ string, value *yaml.Node) {
			if s.Last, _ = strconv.Atoi(value.Value); s.Last < 1 {
				r.fail(value, "last is not a count of versions", "write a whole number from 1 up")
			}
		},
		"packages": func(name string, value *yaml.Node) {
			for _, item := range yamlnode.Items(value) {
				var pkg string
				r.text(&pkg, nil)(name, item)
				s.Packages = append(s.Packages, pkg)
			}
		},
		"exclude": func(name string, value *yaml.Node) {
			for _, item := range yamlnode.Items(value) {
				var glob string
				r.text(&glob, filePath)(name, item)
				s.Exclude = append(s.Exclude, glob)
			}
		},
	})
	s.Stable = !prereleases
	if s.Git != "" && s.Path != "" {
		s.Path = path.Clean(strings.TrimLeft(s.Path, "/"))
	}
	// Keys that could not be read would show up here again, as missing.
	if what, fix := conflict(key, s); what != "" && !r.failed {
		r.fail(n, what, fix)
	}
	sound := !r.failed
	r.failed = r.failed || failedBefore
	return sound
}

// conflict says what is wrong with the keys of a source, taken together.
func conflict(key string, s *Source) (what, fix string) {
	tagDates := key == "dates" && s.Git != "" && s.Path == ""
	versioned := s.Tags != "" || tagDates || s.Commits || strings.Contains(s.Path, "{version}")
	derived := strings.Contains(s.Version, "{version}")
	switch {
	case (s.Commits || s.Draft) && key != "changelogs":
		return "commits and draft are for changelogs", "remove it here"
	case s.Commits && s.Git == "":
		return "commits need a repository", `add "git:" with its URL, or "git: ." for this one`
	case s.Commits && (s.Ref != "" || s.Draft || strings.ContainsAny(s.Path, "*{")):
		return "commits are read by tag, and their path is a folder", "name a changelog's files in a source of their own"
	case s.Path == "" && !tagDates && !s.Commits:
		return "the source has no path", `add "path:" with the files to read`
	case s.Packages != nil && key != "advisories":
		return "packages chooses among advisories, and this is a source of " + key, "remove it"
	case s.Git == "" && (s.Ref != "" || s.Tags != ""):
		return "ref and tags need a repository", `add "git:" with its URL, or "git: ." for this one`
	case s.Ref != "" && s.Tags != "":
		return "the source has both ref and tags", "keep ref for one revision, or tags for a version per tag"
	case s.Ref != "" && tagDates:
		return "dates from a ref need a file", `add "path:", or remove ref to take the dates from tags`
	case s.Version != "" && s.Tags != "" && !derived:
		return "the source has both version and tags", "remove version, or use ref in place of tags"
	case derived && !strings.Contains(s.Tags+s.Path, "{version}"):
		return "version has a {version}, but neither path nor tags does", "state the version in full"
	case s.Git != "" && s.Path != "" && !fs.ValidPath(s.Path):
		return "the path leaves the repository", "write it from the repository's root"
	case !versioned && (s.Since != "" || s.Last > 0 || s.Stable):
		return "since, last and prereleases choose among versions, but the source has none", "add tags, or {version} to the path"
	}
	return "", ""
}
