package upgrade

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// End is a version that an upgrade can start or end at: a release, or an API version that has none.
type End struct {
	Index   int // in History.Ends
	Version version.Version
	Line    *Line
	Release *graph.Release // nil for an API version alone
	API     *api.API       // the newest loaded API version up to this one, or nil

	// until is the first end that is not built on this one: the start of the next
	// line for a patch on a release branch, and otherwise past the newest end.
	until  int
	summed *End // of a pre-release whose notes are its commits: its final release, if that has written ones
	patch  bool // it is not the first version of its line, nor a pre-release of that
}

// pending reports whether the changelog says that the release is not out yet.
func (e *End) pending() bool { return e.Release != nil && e.Release.Pending }

// Label returns the version, with a warning if nobody can or should install it.
func (e *End) Label() string { return e.Version.String() + e.warning() }

func (e *End) warning() string {
	switch {
	case e.pending():
		return " (not yet released)"
	case e.Release != nil && e.Release.Yanked:
		return " (yanked)"
	}
	return ""
}

// in reports whether the end with an index is this one or is built on it.
func (e *End) in(index int) bool { return e.Index <= index && index < e.until }

// cameBetween reports whether an upgrade passes through the end.
func (e *End) cameBetween(from, to int) bool { return e.in(to) && !e.in(from) }

// Line is the ends that share their first two numbers.
type Line struct {
	Index      int // in History.Lines
	Version    version.Version
	Start, End int // its ends are History.Ends[Start:End]
}

// History is the versions of a project, oldest first, and which is built on which.
type History struct {
	Ends  []*End
	Lines []*Line

	g         *graph.Graph
	ofRelease map[*graph.Release]*End
}

// NewHistory orders the releases and API versions of a project.
func NewHistory(g *graph.Graph) *History {
	h := &History{g: g, ofRelease: make(map[*graph.Release]*End, len(g.Releases))}
	for _, r := range g.Releases {
		h.ofRelease[r] = &End{Version: r.Version, Release: r, API: r.API}
		h.Ends = append(h.Ends, h.ofRelease[r])
	}
	for _, a := range g.API.Versions {
		if g.Release(a.Version) == nil {
			h.Ends = append(h.Ends, &End{Version: a.Version, API: a})
		}
	}
	slices.SortFunc(h.Ends, func(a, b *End) int { return version.Compare(a.Version, b.Version) })
	h.number()
	h.findBranches()
	h.findSummaries()
	return h
}

// number gives the ends their places and their lines.
func (h *History) number() {
	for i, e := range h.Ends {
		if i == 0 || !e.Version.SameLine(h.Ends[i-1].Version) {
			h.Lines = append(h.Lines, &Line{Index: len(h.Lines), Version: e.Version.Line(), Start: i})
		}
		if e.API == nil && i > 0 {
			e.API = h.Ends[i-1].API
		}
		e.Index, e.Line, e.until = i, h.Lines[len(h.Lines)-1], len(h.Ends)
		e.Line.End, e.patch = i+1, !e.Version.SameNumbers(e.Line.Version)
	}
}

// Of returns the end of a release.
func (h *History) Of(r *graph.Release) *End { return h.ofRelease[r] }

// First returns a line's first final release or, failing that, its newest pre-release.
func (h *History) First(l *Line) *End {
	for _, e := range h.Ends[l.Start:l.End] {
		if !e.Version.IsPre() {
			return e
		}
	}
	return h.Ends[l.End-1]
}

func (h *History) findSummaries() {
	var written *End
	for _, e := range slices.Backward(h.Ends) {
		switch {
		case e.Release == nil:
		case e.Release.Origin.Style != changelog.FromCommits:
			if !e.Version.IsPre() && len(e.Release.Notes) > 0 {
				written = e
			}
		case e.Version.IsPre() && written != nil && written.Version.SameNumbers(e.Version):
			e.summed = written
		}
	}
}

// findBranches marks the patches that the next line is not built on.
func (h *History) findBranches() {
	branches := h.usesBranches()
	for i := 1; i < len(h.Lines); i++ {
		line, next := h.Lines[i-1], h.First(h.Lines[i])
		first := h.First(line)
		for _, e := range h.Ends[first.Index:line.End] {
			if e.patch && (branches || cameAfter(e.Release, next.Release, first.Release)) {
				e.until = line.End
			}
		}
	}
}

// usesBranches reports whether the patches of the newest line of their day are
// backports, which the next line lists again. With one linear history next to none
// are, and each patch counts. Later patches are backports in either history.
func (h *History) usesBranches() bool {
	patches, repeated := 0, 0
	for _, n := range h.g.Notes {
		e := h.ofRelease[n.Release]
		if line := n.Release.Line; line == nil || line == h.g.Lines[0] || !e.patch || n.NoText ||
			cameAfter(n.Release, h.First(h.Lines[e.Line.Index+1]).Release, h.First(e.Line).Release) {
			continue
		}
		if patches++; n.Change.Notes[0].Release.Line != n.Release.Line {
			repeated++
		}
	}
	return repeated*5 > patches*2
}

// cameAfter reports whether a patch came out after the next line's first release:
// by date or else by its place in a file, which also has its own line's first.
func cameAfter(patch, next, first *graph.Release) bool {
	switch {
	case patch == nil || next == nil:
		return false
	case patch.Pending != next.Pending:
		return patch.Pending
	case patch.Date != "" && next.Date != "":
		return patch.Date > next.Date
	case first == nil || patch.Pos.File != next.Pos.File || patch.Pos.File != first.Pos.File:
		return false
	}
	return first.Pos.Line > next.Pos.Line && next.Pos.Line > patch.Pos.Line || first.Pos.Line < next.Pos.Line && next.Pos.Line < patch.Pos.Line
}

// at returns the index of the first end that is not older than a version, and whether it is that version.
func (h *History) at(v version.Version) (int, bool) {
	return slices.BinarySearchFunc(h.Ends, v, func(e *End, v version.Version) int { return version.Compare(e.Version, v) })
}

// Latest returns the newest final release or, failing that, the newest end. It is nil without ends.
func (h *History) Latest() *End {
	for _, e := range slices.Backward(h.Ends) {
		if e.Version.IsNumbered() && !e.Version.IsPre() && (e.Release != nil && e.warning() == "" || len(h.g.Releases) == 0) {
			return e
		}
	}
	if len(h.Ends) == 0 {
		return nil
	}
	return h.Ends[len(h.Ends)-1]
}
