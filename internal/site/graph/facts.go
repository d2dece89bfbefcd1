package graph

import (
	"strconv"

	"almanac/internal/site/version"
)

// Event is what happens to a gate, flag or metric, as the JSON spells it.
type Event string

// The events.
const (
	Promoted   Event = "promoted" // to a stage
	Enabled    Event = "enabled"  // on by default
	Disabled   Event = "disabled" // off by default
	LockedOn   Event = "locked-on"
	LockedOff  Event = "locked-off"
	Locked     Event = "locked" // a note does not say which way
	Deprecated Event = "deprecated"
	Renamed    Event = "renamed"  // a note does not say whether the old name still works
	Unlisted   Event = "unlisted" // it left its list, and may only be hidden
	Removed    Event = "removed"
)

// Statement is what a note says happened to a gate, flag or metric.
type Statement struct {
	Note  *Note
	Thing *Thing
	What  Event
	Stage string // that it is promoted to: "Beta" or "GA"
	Use   *Thing // what the note says to use instead, or nil

	Programs []string // whose flag it is, where the note says
	Command  string   // the same in the note's words, which may name a subcommand: "pump drain". For a gate, the program that opens the note
}

// IsRemoval reports whether the thing goes, or at least leaves its list.
func (e Event) IsRemoval() bool { return e == Removed || e == Unlisted }

// IsLock reports whether a gate can no longer be set against its default.
func (e Event) IsLock() bool { return e == Locked || e == LockedOn || e == LockedOff }

// Fact is one thing that happened to a gate, flag or metric, by all sources together.
type Fact struct {
	What     Event
	Evidence Evidence        // Listed, Noted or Stated
	Version  version.Version // the first known to have the change
	After    version.Version // the last known to lack it, or zero if Version is exact
	Until    version.Version // the first in which it is undone, or zero

	Stage    string   // of a gate
	Programs []string // whose flag it is; empty if that is not known
	Command  string   // the same in words, which may name a subcommand; for a gate, the program that its note is about

	Note    *Note  // that it is read from, or that explains it; may be nil
	Early   *Note  // that tells of a removal before a list does which may be behind the code; or nil
	Use     *Thing // what to use instead, or nil
	Dispute string // a sentence on a source that says otherwise
}

// Removal is a maintainer's word that a kind is not served from a version on.
type Removal struct {
	Group, GroupVer, Kind string // the group is "core" for an apiVersion that has none
	In                    version.Version
	Use                   string // an apiVersion, or empty
}

// Name returns what a sentence calls the note: "the note of #123".
func (n *Note) Name() string {
	if own := n.OwnPRs(); len(own) > 0 {
		return "the note of #" + strconv.Itoa(own[0])
	}
	return "a note of " + n.Release.Version.String()
}
