package config

import (
	"slices"
	"strings"

	"almanac/internal/site/spelling"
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
			return min(1, spelling.Distance(word, k))
		}
		return spelling.Distance(word, k)
	}
	return slices.MinFunc(known, func(a, b string) int { return score(a) - score(b) })
}
