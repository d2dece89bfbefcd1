package graph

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
	Command  string   // the same in the note's words, which may name a subcommand: "pump drain"
}
