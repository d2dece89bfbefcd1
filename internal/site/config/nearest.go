package config

import (
	"slices"
	"strings"
)

// synonyms are what other tools call our keys. Spelling would not find them.
var synonyms = map[string][]string{
	"name": {"title"}, "site_name": {"title"}, "url": {"base_url", "git"}, "site_url": {"base_url"},
	"repo": {"git"}, "repository": {"repo", "git"}, "branch": {"ref"}, "commit": {"ref"},
	"file": {"path"}, "files": {"path"}, "glob": {"path"}, "dir": {"path"}, "type": {"format"}, "ignore": {"exclude"},
	"openapi": {"api"}, "swagger": {"api"}, "crds": {"api"}, "releases": {"changelogs"}, "docs": {"pages"},
	"color": {"accent"}, "colour": {"accent"}, "assets": {"static"}, "feature_gates": {"gates"},
}

// nearest returns the known word that a misspelt one most likely stands for.
func nearest(word string, known []string) string {
	word = strings.ToLower(word[:min(len(word), 64)])
	for _, meant := range synonyms[word] {
		if slices.Contains(known, meant) {
			return meant
		}
	}
	score := func(k string) int {
		if strings.HasPrefix(word, k) || len(word) > 2 && strings.HasPrefix(k, word) {
			return min(1, distance(word, k))
		}
		return distance(word, k)
	}
	return slices.MinFunc(known, func(a, b string) int { return score(a) - score(b) })
}

// distance counts the insertions, deletions, replacements and swaps from a to b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], d[i-2][j-2]+1)
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
