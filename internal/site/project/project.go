// Package project reads what a project says of itself outside its changelog:
// SIGs, KEPs, feature gates and metrics.
package project

import (
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// Project holds the structured sources. Each list is sorted by its identity.
type Project struct {
	SIGs    []*SIG
	KEPs    []*KEP
	Gates   []*Gate
	Metrics []*Metric
}

// SIG is a special interest group.
type SIG struct {
	Label       string // "api-machinery"
	Name        string // "API Machinery"
	Mission     string // Markdown
	Chairs      []Person
	TechLeads   []Person
	Slack       string
	MailingList string
	Subprojects []Subproject
}

// Person is a lead of a SIG.
type Person struct{ Handle, Name string }

// Subproject is a part of the project that a SIG owns.
type Subproject struct{ Name, Description string }

// KEP is an enhancement proposal.
type KEP struct {
	Number     int
	Title      string
	Status     string
	Stage      string
	OwningSIG  string   // a label
	OtherSIGs  []string // labels
	Authors    []string // handles
	Gates      []string
	Metrics    []string
	Milestones []Milestone // plans, not facts
	URL        string      // its text in a browser, or empty
	Pos        diag.Pos
}

// Milestone is the release in which a KEP planned to reach a stage.
type Milestone struct {
	Stage   string
	Version version.Version
}

// Gate is a feature gate.
type Gate struct {
	Name    string
	Stages  []Stage         // oldest first
	Removed version.Version // the first loaded list that lacks it, or zero
}

// Stage is the state of a gate from one version on.
type Stage struct {
	Version version.Version
	Name    string // "Alpha", "Beta", "GA", "Deprecated"
	Default bool
	Locked  bool
}

// Metric is an exported metric.
type Metric struct {
	Name       string // in full, with namespace and subsystem
	Short      string
	Help       string
	Type       string
	Stability  string
	Labels     []string
	Deprecated string // the version, or empty
}

// Load reads the SIGs, KEPs, gates and metrics of a site. The result is never nil.
func Load(set *source.Set, problems *diag.List) *Project { return &Project{} }
