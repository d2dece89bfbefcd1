package route

import (
	"strconv"
	"strings"

	"almanac/internal/site/graph"
)

// The anchors of the folded parts of a release's page.
const (
	DependenciesAnchor = "release--dependencies"
	DownloadsAnchor    = "release--downloads"
)

const maxAnchorWords = 8

// SectionAnchors returns the anchor of each section of a release, made from its
// title's words. A repeated title gets a number, and a section without one gets "".
func SectionAnchors(r *graph.Release) []string {
	taken := make(map[string]int, len(r.Notes)+len(r.Sections))
	for _, n := range r.Notes {
		taken[n.Anchor] = 1
	}
	anchors := make([]string, len(r.Sections))
	for i, s := range r.Sections {
		if s.Title == "" {
			continue
		}
		words := strings.FieldsFunc(strings.ToLower(s.Title), func(r rune) bool { return !isAlphanumeric(r) })
		base := strings.Join(words[:min(len(words), maxAnchorWords)], "-")
		if base == "" {
			base = "section"
		}
		anchor := base
		for taken[anchor] > 0 {
			taken[base]++
			anchor = base + "-" + strconv.Itoa(taken[base])
		}
		taken[anchor], anchors[i] = 1, anchor
	}
	return anchors
}
