package api

import (
	"iter"
	"slices"
	"strings"
)

// What names the aspect of a type, field or operation that changed.
type What string

// The aspects that are compared.
const (
	Added              What = "added"
	Removed            What = "removed"
	Renamed            What = "renamed"
	ChangedType        What = "type"
	ChangedRequired    What = "required"
	ChangedDefault     What = "default"
	ChangedEnum        What = "enum"
	ChangedLimits      What = "limits"
	ChangedRules       What = "rules"
	ChangedDescription What = "description"
	ChangedDeprecated  What = "deprecated"
	ChangedServed      What = "served"
	ChangedResource    What = "resource" // a kind's scope, names, subresources or storage
	ChangedEncoding    What = "encoding" // how a value is written: its media type, style, oneof or name in JSON
	ChangedSecurity    What = "security"
	ChangedServers     What = "servers"
	ChangedOther       What = "other" // what is not understood
)

// Effect is what a change does to the set of values that are valid.
type Effect uint8

// The effects. A change may have both, or neither.
const (
	Narrows Effect = 1 << iota
	Widens
)

func (e Effect) String() string { return [...]string{"neither", "narrows", "widens", "both"}[e] }

// Flow is the way that data goes, as a client sees it.
type Flow uint8

// The flows. Data may go both ways, or neither.
const (
	Sent Flow = 1 << iota
	Received
)

// Whom names the clients that have data go this way.
func (f Flow) Whom() string {
	return [...]string{"", "those who send it", "those who read it", "those who send or read it"}[f]
}

// AnyValue is one side of a ChangedEnum by which an enum came or went as a whole.
const AnyValue = "any value"

// FieldNumber starts both sides of a ChangedType that is about a protobuf field's number.
const FieldNumber = "field number "

// Change is one difference between a version and the one before it. What comes
// or goes with its type or parent field is in its own history, but not in API.Changes.
type Change struct {
	In    *API   // the version that made it
	Type  *Type  // in that version or, if removed, in the one before
	Field *Field // likewise; nil for a change of the type itself
	// Path is the dotted path of what changed. It goes on below Field where the
	// field's type was exchanged for another. An operation's are like "limit" or "200.id".
	Path     string
	What     What
	From, To string // for a list (enum, limits, rules), what went and what came, one on each line

	Effect   Effect
	Breaking bool   // it breaks or, if Unsure, may break
	Unsure   bool   // whether it breaks cannot be decided
	Breaks   Flow   // whom it breaks
	Why      string // it breaks, or is harmless though it may not seem so: "a request without it is refused"
	Accepted string // the reason that a maintainer gives for the break
	Rewrite  bool   // a schema got, lost or changed a name, which no client sees
}

// OperationChange is one difference in an operation. The Change has no Field, and
// its Type is the kind that the operation belongs to, if any.
type OperationChange struct {
	Change
	Operation *Operation   // in Change.In or, if it was removed, in the version before
	Also      []*Operation // others that changed in the same way
}

// IsOfField reports whether the change is about its Field itself, and not about something below it.
func (c *Change) IsOfField() bool { return c.Field != nil && c.Path == c.Field.Path }

var aspects = map[What]string{
	ChangedType: "Type", ChangedDefault: "Default", ChangedEnum: "Allowed values", ChangedLimits: "Limits", ChangedRules: "Validation rules",
	ChangedDescription: "Description", ChangedResource: "Resource", ChangedEncoding: "Encoding", ChangedSecurity: "Security",
	ChangedServers: "Servers", ChangedOther: "Something else",
}

// Title words what happened: "Became required".
func (c *Change) Title() string {
	pick := func(yes, no string) string {
		if c.To == "true" {
			return yes
		}
		return no
	}
	switch {
	case c.What == Added && c.Breaking:
		return "Added, and required"
	case c.What == Added:
		return "Added"
	case c.What == Removed:
		return "Removed"
	case c.What == Renamed:
		return "Renamed"
	case c.What == ChangedRequired:
		return pick("Became required", "Became optional")
	case c.What == ChangedDeprecated:
		return pick("Deprecated", "No longer deprecated")
	case c.What == ChangedServed:
		return pick("Now served", "No longer served")
	case c.What == ChangedEnum && c.To == AnyValue:
		return "No longer limited to a list of values"
	case c.What == ChangedEnum && c.From == AnyValue:
		return "Now limited to a list of values"
	case c.What == ChangedType && strings.HasPrefix(c.To, FieldNumber):
		return "Renumbered"
	}
	return aspects[c.What] + " changed"
}

// HasDetail reports whether From and To say more than the Title.
func (c *Change) HasDetail() bool {
	return c.From != c.To && c.What != ChangedRequired && c.What != ChangedDeprecated && c.What != ChangedServed
}

// AllChanges yields the changes of the version's operations, of its types and of the whole, each as that of an operation, which may be nil.
func (a *API) AllChanges() iter.Seq[OperationChange] {
	return func(yield func(OperationChange) bool) {
		for _, c := range a.OperationChanges {
			if !yield(c) {
				return
			}
		}
		for _, c := range slices.Concat(a.Changes, a.OtherChanges) {
			if !yield(OperationChange{Change: c}) {
				return
			}
		}
	}
}
