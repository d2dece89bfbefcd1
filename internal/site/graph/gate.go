package graph

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/version"
)

// Step is a stretch of a gate's life.
type Step struct {
	Version version.Version
	After   version.Version // the last version known to be before it, or zero if Version is exact
	Stage   string          // "Alpha", "Beta", "GA", "Deprecated" or "Removed"; empty if only a default is known
	Default string          // "on", "off", "on, locked"…; empty if unknown
	Noted   bool            // no list has it, so it is read from Note
	Note    *Note           // may be nil unless Noted
	Program string          // that Note is about, which may have a gate of its own under this name; or empty
}

// RemovedStage is the Stage of a gate's last Step, once it is gone.
const RemovedStage = "Removed"

// Steps returns the life of a gate, oldest first: by its lists as far as they reach, and then by the notes.
func (t *Thing) Steps() (steps []Step) {
	var listed version.Version // the last line of which the lists have spoken
	if t.Gate != nil {
		for _, s := range t.Gate.Stages {
			state := map[bool]string{true: "on", false: "off"}[s.Default]
			if s.Locked {
				state += ", locked"
			}
			steps, listed = append(steps, Step{Version: s.Version, Stage: s.Name, Default: state}), t.Gate.AsOf.Line()
		}
	}
	for at, f := range t.Facts {
		if f.What == Renamed || f.What == Removed && f.Command != "" && t.outlives(at) {
			continue
		}
		i := slices.IndexFunc(steps, func(s Step) bool { return s.Version.SameLine(f.Version) })
		switch {
		case f.What == Removed && f.Until.IsZero():
			steps = slices.DeleteFunc(steps, func(s Step) bool { return version.Compare(s.Version.Line(), f.Version.Line()) >= 0 && f.After.IsZero() })
			return append(steps, Step{Version: f.Version, After: f.After, Stage: RemovedStage, Noted: f.Evidence == Noted, Note: f.Note, Program: f.Command})
		case f.What == Locked && f.Evidence == Noted && len(steps) > 0 && version.Compare(f.Version.Line(), listed) <= 0:
			steps = lock(steps, f)
		case i >= 0 && !steps[i].Noted:
			steps[i].Note = cmp.Or(steps[i].Note, f.Note)
		case f.Evidence == Noted && version.Compare(f.Version.Line(), listed) > 0:
			steps = advance(steps, f)
		}
	}
	return steps
}

// outlives reports whether a gate is known in a line after the one in which a fact takes it from one program.
func (t *Thing) outlives(at int) bool {
	gone := t.Facts[at]
	return t.Gate != nil && version.Compare(t.Gate.AsOf.Line(), gone.Version.Line()) >= 0 ||
		slices.ContainsFunc(t.Facts[at+1:], func(f Fact) bool { return f.Command != gone.Command && !f.Version.SameLine(gone.Version) })
}

// lock adds to a listed life a lock that only a note tells of, as pages often leave that out.
func lock(steps []Step, f Fact) []Step {
	i := len(steps) - 1
	for i >= 0 && version.Compare(steps[i].Version.Line(), f.Version.Line()) > 0 {
		i--
	}
	if i < 0 {
		return steps
	}
	if !steps[i].Version.SameLine(f.Version) {
		steps = slices.Insert(steps, i+1, Step{Version: f.Version.Line(), Stage: steps[i].Stage, Default: steps[i].Default, Noted: true})
		i++
	}
	steps[i].Default, steps[i].Note = strings.TrimSuffix(steps[i].Default, ", locked")+", locked", f.Note
	return steps
}

// advance adds what a note says to a life, whose steps are no newer than the note's line.
func advance(steps []Step, f Fact) []Step {
	var last Step
	if len(steps) > 0 {
		last = steps[len(steps)-1]
	}
	next, sameLine := Step{Version: f.Version.Line(), Noted: true, Note: f.Note, Program: f.Command}, last.Version.SameLine(f.Version)
	if sameLine {
		next.Stage, next.Default = last.Stage, last.Default
	} else if last.Stage == "GA" || last.Stage == "Deprecated" { // an earlier stage may have ended with the new default
		next.Stage = last.Stage
	}
	switch f.What {
	case Promoted:
		if f.Stage == last.Stage || last.Stage == "GA" {
			return steps
		}
		next.Stage = f.Stage
	case Deprecated:
		if sameLine && last.Stage == "GA" { // a gate has done its work once its feature is GA
			return steps
		}
		next.Stage = "Deprecated"
	case Enabled, Disabled, Locked, LockedOn, LockedOff:
		next.Default = map[Event]string{Enabled: "on", Disabled: "off", Locked: "locked", LockedOn: "on, locked", LockedOff: "off, locked"}[f.What]
	default:
		return steps
	}
	if sameLine {
		steps = steps[:len(steps)-1]
	}
	return append(steps, next)
}

// GateState says in a few words where a gate stands, and how far that is known: "Beta since v1.33, as of v1.34".
// It is empty if nothing is known.
func (g *Graph) GateState(t *Thing) string {
	steps := t.Steps()
	if len(steps) == 0 {
		return ""
	}
	now := steps[len(steps)-1]
	if now.Stage == "" {
		return "Its default changed in " + now.Version.String() + ", by a release note that names no stage"
	}
	since := now
	for i := len(steps) - 1; i >= 0 && steps[i].Stage == now.Stage; i-- {
		since = steps[i]
	}
	switch {
	case now.Stage == RemovedStage && !now.After.IsZero():
		return "Removed after " + now.After.String() + ", by " + now.Version.String()
	case now.Stage == RemovedStage && !now.Noted:
		return "Removed in " + now.Version.String()
	case since.Noted && since.Program != "":
		return now.Stage + " in " + since.Version.String() + ", by a release note about " + since.Program
	case since.Noted:
		return now.Stage + " in " + since.Version.String() + ", by a release note"
	case now.Noted:
		return now.Stage + " since " + since.Version.String() + ", as of " + now.Version.String()
	case len(g.Lines) > 0 && version.Compare(t.Gate.AsOf.Line(), g.Lines[0].Version) < 0:
		return now.Stage + " since " + since.Version.String() + ", as of " + t.Gate.AsOf.String()
	}
	return now.Stage + " since " + since.Version.String()
}
