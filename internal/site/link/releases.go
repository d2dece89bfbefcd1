package link

import (
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
	"almanac/internal/site/version"
)

// releaseRule links the project's own releases.
var releaseRule = rule{find: (*reader).findRelease}

// maxLinesBack is how old a release may be that a note names by its number alone.
const maxLinesBack = 3

// findRelease links "a regression in v1.27.0". Most versions in notes are those of
// other programs, so the release must follow "in" or "since", and be a recent one.
func (r *reader) findRelease(i int) {
	word := r.Word(i)
	if r.place.view == nil || r.Tokens[i].Class != scan.Word || strings.Count(word, ".") < 2 || !r.Previous(i, "in", "since") || r.Next(i, "of") {
		return
	}
	v, _ := version.Parse(word)
	release, own := r.l.Release(v), r.place.line
	if release == nil {
		return
	}
	if own == nil || v.Major() == own.Version.Major() && v.Minor() <= own.Version.Minor() && v.Minor() >= own.Version.Minor()-maxLinesBack {
		r.mentions = append(r.mentions, graph.Mention{Start: r.Tokens[i].Start, End: r.Tokens[i].End, Release: release})
		r.taken[i] = true
	}
}
