package reference

import (
	"slices"
	"strings"

	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// reachOf says which versions the reference has, and whether the project's releases go on past them.
func reachOf(g *graph.Graph) (reach, beyond string) {
	versions := g.API.Versions
	newest, oldest := versions[0], versions[len(versions)-1]
	var gaps []string
	for _, a := range slices.Backward(versions) {
		if a.Gap {
			gaps = append(gaps, "between "+a.Previous.Version.String()+" and "+a.Version.String())
		}
	}
	const mostGaps = 3
	if len(gaps) > mostGaps {
		gaps = append(gaps[:mostGaps], "in "+english.Count(len(gaps)-mostGaps, "more gap", "more gaps"))
	}
	if newest != oldest {
		reach = "History is known from " + oldest.Version.String() + " to " + newest.Version.String()
		if len(gaps) > 0 {
			reach += ", but not " + strings.Join(gaps, ", nor ")
		}
		reach += "."
	}
	if last := lastLine(g, newest.Version); last != nil {
		beyond = "The API is loaded up to " + newest.Version.String() + ", but releases go on to " + last.Version.String() + "."
	}
	return strings.TrimSpace(reach + " " + beyond), beyond
}

// lastLine returns the newest line with a final release if that is after the line of v. If v
// has no line, the API and the releases are numbered apart, and it returns nil.
func lastLine(g *graph.Graph, v version.Version) (last *graph.Line) {
	if !v.IsNumbered() || !slices.ContainsFunc(g.Lines, func(l *graph.Line) bool { return version.Compare(l.Version, v.Line()) == 0 }) {
		return nil
	}
	for _, l := range g.Lines {
		isOut := slices.ContainsFunc(l.Releases, func(r *graph.Release) bool { return !r.Version.IsPre() })
		if isOut && version.Compare(l.Version, v.Line()) > 0 && (last == nil || version.Compare(l.Version, last.Version) > 0) {
			last = l
		}
	}
	return last
}
