package graph

import (
	"slices"

	"almanac/internal/site/catalog"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
)

// After returns the last version known to be without a change, or zero if the change's
// version is exact: the source states it, or no release lies between the two lists.
func (g *Graph) After(w catalog.When) version.Version {
	from, to := w.After, w.Version
	if from.IsZero() {
		return from
	}
	between := func(v, a, b version.Version) bool { return version.Compare(a, v) < 0 && version.Compare(v, b) < 0 }
	known, fromLine, toLine := 0, from.Line(), to.Line()
	for _, line := range g.Lines {
		switch {
		case between(line.Version, fromLine, toLine):
			return from
		case line.Version.SameLine(to):
			// A line branches from the start of the one before, so only its own earlier releases count.
			if slices.ContainsFunc(line.Releases, func(r *Release) bool { return !r.Version.IsPre() && between(r.Version, from, to) }) {
				return from
			}
			known++
		case line.Version.SameLine(from):
			known++
		}
	}
	if known < 2 && !from.SameLine(to) && (from.Major() != to.Major() || from.Minor()+1 != to.Minor()) {
		return from // the changelogs do not show that the lines are neighbours
	}
	return version.Version{}
}

// Programs returns the programs of a flag: those that list it, and then those that only notes name.
func (t *Thing) Programs() (programs []string) {
	if t.Flag != nil {
		for _, p := range t.Flag.Programs {
			programs = append(programs, p.Program)
		}
	}
	for _, c := range t.Components {
		programs = xslices.AppendNew(programs, c.Name)
	}
	return programs
}
