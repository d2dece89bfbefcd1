package upgrade

// Part is a section of a report. The parts are in the order of the report.
type Part int

// The parts. Those from Action to Routine are repeated for each line.
const (
	Caveat Part = iota
	Path
	Support
	WouldLose
	Action
	KnownIssues
	Removals
	Kinds
	Fields
	Operations
	Gates
	Flags
	Metrics
	Deprecations
	CVEs
	Additions
	Rest
	Routine
	AlreadyHave
	Dependencies
)

// PartInfo is how a part is presented.
type PartInfo struct {
	Key     string `json:"key"`
	Title   string `json:"title"`
	Hint    string `json:"hint"`
	PerLine bool   `json:"perLine"`
	Folded  bool   `json:"folded"`
	Task    bool   `json:"task"`  // its entries are boxes to tick in a checklist
	About   bool   `json:"about"` // its entries are about the upgrade, and no changes
}

// Parts describes each Part.
var Parts = [...]PartInfo{
	Caveat:       {Key: "caveat", Title: "What this report cannot tell", About: true},
	Path:         {Key: "path", Title: "The path", Hint: "Each line on the way, with its last known patch.", About: true},
	Support:      {Key: "support", Title: "Support", About: true},
	WouldLose:    {Key: "lose", Title: "Fixes you would lose", Hint: "Your release lists these. The target's line lists them only in a later release.", Task: true},
	Action:       {Key: "action", Title: "Needs action", PerLine: true, Task: true},
	KnownIssues:  {Key: "issues", Title: "Known issues", PerLine: true, Task: true},
	Removals:     {Key: "removals", Title: "Removed", PerLine: true, Task: true},
	Kinds:        {Key: "kinds", Title: "Kinds no longer served", PerLine: true, Task: true},
	Fields:       {Key: "fields", Title: "Removed and breaking fields", PerLine: true, Task: true},
	Operations:   {Key: "operations", Title: "Removed and breaking operations", PerLine: true, Task: true},
	Gates:        {Key: "gates", Title: "Feature gates", PerLine: true, Task: true},
	Flags:        {Key: "flags", Title: "Flags removed or deprecated", PerLine: true, Task: true},
	Metrics:      {Key: "metrics", Title: "Metrics removed or deprecated", PerLine: true, Task: true},
	Deprecations: {Key: "deprecations", Title: "Newly deprecated in the API", PerLine: true, Task: true},
	CVEs:         {Key: "cves", Title: "CVEs fixed", PerLine: true},
	Additions:    {Key: "additions", Title: "New in the API", PerLine: true, Folded: true},
	Rest:         {Key: "rest", Title: "Other changes", PerLine: true, Folded: true},
	Routine:      {Key: "routine", Title: "Automated updates", PerLine: true, Folded: true},
	AlreadyHave:  {Key: "have", Title: "Already in your release", Hint: "Your release got these early, as backports or in a pre-release.", Folded: true},
	Dependencies: {Key: "dependencies", Title: "Dependencies", Hint: "The net change, as far as the changelog lists it.", Folded: true},
}

// Info describes the part.
func (p Part) Info() PartInfo { return Parts[p] }
