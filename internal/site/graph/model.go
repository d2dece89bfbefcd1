// Package graph is the model of a project, and its queries: releases, notes, the
// things that they name, and the links between them. Package link fills it, and it
// is read-only from then on. It knows no HTML and no URL of the site.
package graph

import (
	"almanac/internal/site/api"
	"almanac/internal/site/catalog"
	"almanac/internal/site/changelog"
	"almanac/internal/site/version"
)

// Graph is a whole project.
type Graph struct {
	Repo     string
	Releases []*Release // newest first, so Unreleased leads
	Lines    []*Line    // newest first; Unreleased is in none
	Notes    []*Note    // by release, newest first, then in source order
	Changes  []*Change  // in the order of their newest notes
	API      *api.History
	Catalog  *catalog.Catalog // never nil
	Removals []Removal        // that the links file states
	Texts

	// Things holds each type's things sorted by key; PRs and KEPs by number.
	Things map[ThingType][]*Thing

	// FieldLinks and TypeLinks have an entry for each field and type that anything links to.
	FieldLinks map[*api.FieldHistory]*APILinks
	TypeLinks  map[*api.TypeHistory]*APILinks

	prs      map[int]*Thing
	things   map[thingKey]*Thing // all others, by key and by alias
	releases map[string]*Release // by version key
}

// Texts finds the mentions in texts that are no notes. They name only things that
// have a page, and the caller must not modify them.
type Texts interface {
	// Prose reads Markdown of a release (prose, an advisory) or, with a nil release, of a written page.
	Prose(text string, release *Release) []Mention
	// Description reads the description of an API type or field. It finds no
	// API mention, so equal texts give equal results.
	Description(text string) []Mention
}

// Line is the releases that share their first two numbers.
type Line struct {
	Version  version.Version  // v1.30
	Releases []*Release       // newest first
	Support  *catalog.Support // nil if unknown
}

// Release is a release with its notes linked.
type Release struct {
	*changelog.Release
	Line  *Line    // nil for Unreleased
	Notes []*Note  // parallel to Release.Notes
	CVEs  []*Thing // that it fixes: those of its advisories, then of its notes
	API   *api.API // the API version that is this release's own, or nil

	Brought    []*Note  // the notes of its pre-releases that it does not repeat, newest release first
	AffectedBy []*Thing // the CVEs whose Ranges hold it, by key
	Disputed   []*Thing // the CVEs for which OSV and a notice in its line disagree on that

	// Previous and Next are its neighbours: within its line, and from a line's
	// first release back to the first final release of the line before.
	Previous, Next *Release
}

// Note is one entry of one release.
type Note struct {
	*changelog.Note
	Index    int // in Graph.Notes
	Release  *Release
	Anchor   string    // "pr-125388"; unique in the release and independent of position
	Mentions []Mention // in Text, in order, not overlapping
	Things   []*Thing  // all that it links to, trailer and text, each once
	API      []APIRef  // the API types and fields that it names, each once
	Change   *Change   // never nil

	Statements []Statement // what it says happened to gates, flags and metrics
	Overruled  []string    // what lists say against those: "X is still listed in v1.2"
	RevertedBy []*Note     // the notes that say they revert its PR, newest first
}

// Mention is a span of a Markdown text that names something. Exactly one of
// Thing, Release and API is set; Type and Field narrow API down.
type Mention struct {
	Start, End int // bytes
	Thing      *Thing
	Release    *Release
	API        *api.API
	Package    string // with API alone: a group and version, such as "extensions/v1beta1"
	Type       *api.Type
	Field      *api.Field
}

// APIRef is an API type, or one of its fields, in the API version nearest to a note's release.
type APIRef struct {
	Type  *api.Type
	Field *api.Field // nil for the type itself
}

// Thing is something that notes link to. Names that differ only by case are one thing.
type Thing struct {
	Type    ThingType
	Key     string              // lower case: "125388", "node", "dry-run", "cve-2023-2728", "golang.org/x/net"
	Name    string              // "#125388", "SIG Node", "@liggitt", "KEP-4444", "--dry-run", "CVE-2023-2728"
	Number  int                 // of a PR or KEP
	Aliases []string            // other lower-case keys that lead here, such as a metric's short name
	Notes   []*Note             // that link to it, in the order of Graph.Notes; for a PR or an author, their own notes
	Related []*Thing            // by the structured sources: a KEP's gates, metrics and SIG, and the reverse
	Prose   []*Release          // whose prose or advisories name it, newest first
	Fields  []*api.FieldHistory // that a PR introduced, or that a gate or KEP governs

	SIG    *catalog.SIG // each nil where the structured sources lack the thing
	KEP    *catalog.KEP
	Gate   *catalog.Gate
	Flag   *catalog.Flag
	Metric *catalog.Metric
	OSV    *catalog.Advisory

	// Ranges are the versions that have a CVE: by OSV or, without that, by its newest notice in a changelog. Nil if unknown.
	Ranges catalog.Ranges

	Facts      []Fact      // of a gate, flag or metric, oldest first
	Statements []Statement // of a gate, flag or metric, in the order of Graph.Notes
	Components []Component // of a flag
	Advisories []Advisory  // of a CVE, newest first
	Fixes      []Fix       // of a CVE, newest first
	Shipped    []Shipment  // of a PR: the releases whose commits have it or a cherry-pick of it
	Moves      []Move      // of a dependency, newest first
	Citations  []Citation  // of a PR: how it and other PRs refer to each other

	RevertsUnlisted []int  // of a PR: those that it reverts and that have no note
	URL             string // of a KEP: its text, as its source or the newest note gives it; or empty
}

// Component is a program that notes say has a flag.
type Component struct {
	Name  string
	Notes []*Note
}

// Advisory is a security notice in one release.
type Advisory struct {
	*changelog.Advisory
	Release *Release
}

// Fix is a release that fixes a CVE, by a note or its backport or, without a note, by an advisory.
type Fix struct {
	Release *Release
	Note    *Note
}

// Move is a change of a dependency in one release.
type Move struct {
	changelog.Dependency
	Release *Release
}

// Shipment is a release whose commits have a change, and the PR that brought it there.
type Shipment struct {
	Release *Release
	As      int
}

// PickedInGit is the one basis of a change that is a fact of the commits.
const PickedInGit = "The git history shows the cherry-pick."

// Relation is how one PR stands to another, worded to follow "this PR".
type Relation string

// The relations between PRs.
const (
	Reverts      Relation = "reverts"
	RevertedBy   Relation = "is reverted by"
	FollowsUp    Relation = "follows up"
	FollowedUpBy Relation = "is followed up by"
	Cites        Relation = "mentions"
	CitedBy      Relation = "is mentioned by"
)

// Citation is a relation to another PR, and the note that states it.
type Citation struct {
	Relation Relation
	PR       *Thing
	Note     *Note
}

// Change is a PR with its backports.
type Change struct {
	Index    int       // in Graph.Changes
	Notes    []*Note   // in the order of Graph.Notes
	Final    *Note     // the one with its final wording
	Basis    []string  // why notes under other numbers are in it, worded for a reader
	Possibly []*Change // near matches, which are only possibly related
}

// APILinks is what the graph knows of an API type or field, in all its versions.
type APILinks struct {
	Notes       []*Note  // that name it, in the order of Graph.Notes
	Gates, KEPs []*Thing // that govern it
	Mentioned   []*Thing // other gates that its description names
	Origin      *Origin  // nil when the evidence is too weak
}

// Evidence is what an origin or a fact rests on.
type Evidence string

// The grades of evidence.
const (
	Named    Evidence = "named"
	Inferred Evidence = "inferred"
	History  Evidence = "history"
	Stated   Evidence = "stated"
	Listed   Evidence = "listed"
	Noted    Evidence = "note"
)

// Origin is the PR that added a field.
type Origin struct {
	PR       int
	Note     *Note // nil for a stated PR that has no note
	Evidence Evidence
	Reasons  []string // what the link rests on, worded for a reader
	SIG      *Thing   // may be nil
	Later    []*Note  // later notes on the same feature, such as its beta and GA; oldest first
}
