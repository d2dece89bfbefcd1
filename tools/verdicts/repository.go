package main

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/version"
)

// fromRepository returns the last pairs of consecutive states of a path in a repository.
func fromRepository(arg string, most int) (pairs []pair, err error) {
	dir, file, _ := strings.Cut(arg, ":")
	git := func(args ...string) (string, error) {
		out, err := run(dir, append([]string{"git"}, args...)...)
		return string(out), err
	}
	tags, err := git("tag")
	if err != nil {
		return nil, err
	}
	refs := slices.DeleteFunc(strings.Fields(tags), func(tag string) bool {
		v, ok := version.Parse(tag)
		return !ok || !v.IsNumbered() || v.IsPre()
	})
	slices.SortFunc(refs, func(a, b string) int { return version.Compare(version.MustParse(b), version.MustParse(a)) })
	if len(refs) == 0 {
		commits, err := git("log", "--first-parent", "--format=%h", "--", file)
		if err != nil {
			return nil, err
		}
		refs = strings.Fields(commits)
	}
	var later map[string]string
	var laterRef, laterTree string
	for _, ref := range refs {
		tree, err := git("ls-tree", "-r", "--format=%(objectname) %(path)", ref, "--", file)
		if err != nil || tree == "" || tree == laterTree || len(pairs) == most {
			continue
		}
		files := map[string]string{}
		for line := range strings.Lines(tree) {
			if id, name, _ := strings.Cut(strings.TrimSpace(line), " "); name == file || path.Ext(name) == ".proto" {
				if strings.HasSuffix(file, "/") {
					name = strings.TrimPrefix(name, file)
				}
				if files[name], err = git("cat-file", "blob", id); err != nil {
					return nil, err
				}
			}
		}
		if later != nil && !maps.Equal(files, later) {
			pairs = append(pairs, pair{fmt.Sprintf("%s from %s to %s", arg, ref, laterRef), [2]map[string]string{files, later}})
		}
		later, laterRef, laterTree = files, ref, tree
	}
	return pairs, nil
}
