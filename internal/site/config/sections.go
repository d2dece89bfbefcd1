package config

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/yamlnode"
)

// What a heading or tag under the sections key may mean, besides a kind of note.
const (
	Action = "action"
	Ignore = "ignore"
)

// Fragments is the format of changelogs that have a file for each change.
const Fragments = "fragments"

var meanings = []string{"feature", "bug", "api-change", "deprecation", "removal", "security", "documentation", "other", Action, Ignore}

// sections reads the map from a project's own headings and tags to what they mean.
func (r *reader) sections(key string, n *yaml.Node) {
	if n.Kind != yaml.MappingNode {
		r.fail(n, key+" is not a map from headings to what they mean", `write one on each line, such as "Important changes: action"`)
	}
	r.cfg.Sections = map[string]string{}
	for heading, value := range yamlnode.Pairs(n) {
		meaning := strings.ToLower(strings.TrimSpace(value.Value))
		switch {
		case heading.Kind != yaml.ScalarNode:
			r.fail(heading, "this heading is read as a list or a map", "put it in quotes")
		case !slices.Contains(meanings, meaning):
			r.fail(value, fmt.Sprintf("%s: %q is no kind of note", key, value.Value), "write one of "+strings.Join(meanings, ", "))
		}
		r.cfg.Sections[heading.Value] = meaning
	}
}
