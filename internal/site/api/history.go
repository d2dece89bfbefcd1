package api

// History is every loaded version of an API, joined. It is read-only once built.
type History struct {
	Versions []*API         // newest first
	Types    []*TypeHistory // sorted by key
}

// TypeHistory is one type across versions.
type TypeHistory struct {
	Key      string
	Versions []*Type         // newest first
	Fields   []*FieldHistory // every path that any version has, sorted
	Changes  []Change        // of the type itself, oldest first
}

// FieldHistory is one field across versions.
type FieldHistory struct {
	Type    *TypeHistory
	Path    string
	Newest  *Field   // in the newest version that has it
	Changes []Change // oldest first
}

// What names the aspect of a type or field that changed.
type What string

// The aspects that are compared.
const (
	Added              What = "added"
	Removed            What = "removed"
	ChangedType        What = "type"
	ChangedRequired    What = "required"
	ChangedDefault     What = "default"
	ChangedEnum        What = "enum"
	ChangedLimits      What = "limits"
	ChangedRules       What = "rules"
	ChangedDescription What = "description"
	ChangedDeprecated  What = "deprecated"
	ChangedServed      What = "served"
)

// Change is one difference between a version and the one before it.
type Change struct {
	In       *API   // the version that made it
	Type     *Type  // in that version or, if removed, in the one before
	Field    *Field // likewise; nil for a change of the type itself
	What     What
	From, To string
	Breaking bool
}

// NewHistory joins the versions of an API, given in any order.
func NewHistory(versions []*API) *History { return &History{} }
