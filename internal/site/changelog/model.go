// Package changelog reads releases and their notes.
//
// Each file is read by itself, in one of these styles:
//
//   - markdown.go and plaintext.go: text with a heading for each release
//   - json_releases.go: the releases API of GitHub or GitLab
//   - json_notes.go: the output of the Kubernetes release-notes tool
//   - fragments.go: a file for each change, which fragments_place.go gives its release
//   - history.go and commits.go: the tags that no file has, read with package commits
//
// They share the steps below a file. Package markup makes Markdown of other markup;
// outline cuts that into headings, bullets and prose;
// release_*.go decide which headings start releases; section*.go
// sort what is under them; note_*.go read one entry, with package cite for its PRs,
// authors and SIGs. merge.go then joins the files, and sigs_and_areas.go settles
// what only the whole project shows.
package changelog

import (
	"slices"

	"almanac/internal/site/diag"
	"almanac/internal/site/version"
)

// Release is what all sources together say of one version.
type Release struct {
	Version   version.Version
	Date      string // YYYY-MM-DD, or empty
	Yanked    bool
	Pending   bool // it is not out yet: only a draft has it, or its source says so
	Pos       diag.Pos
	SourceURL string // the source file in a browser, or empty
	Origin    Origin

	Notes        []*Note    // in source order, each once
	Sections     []*Section // in source order; none is empty
	Advisories   []*Advisory
	Dependencies []Dependency

	drafted  bool // only drafts have it
	upcoming bool // its forge says that it is not out, though it has a tag
}

// Released reports whether the release is out.
func (r *Release) Released() bool { return r.Version.IsNumbered() && !r.Pending }

// ActionProse returns what the release asks of its users outside its notes, as Markdown.
func (r *Release) ActionProse() (texts []string) {
	for _, s := range r.Sections {
		for _, block := range s.Blocks {
			if s.Role == RoleAction && block.Prose != "" {
				texts = append(texts, "**"+s.Title+":**\n\n"+block.Prose)
			}
		}
	}
	return texts
}

// Role says what a section is for.
type Role string

// The roles of a section.
const (
	RoleNotes        Role = "notes"        // ordinary notes and prose, themes included
	RoleAction       Role = "action"       // urgent upgrade notes, breaking changes
	RoleKnownIssues  Role = "known-issues" // what is still wrong in the release
	RoleSecurity     Role = "security"     // holds advisories
	RoleDependencies Role = "dependencies" // what is left of a dependency list besides its data
	RoleRoutine      Role = "routine"      // the bumps of bots, shown folded
	RoleDownloads    Role = "downloads"    // tables of files and hashes, shown folded
)

// Section is a heading and what stands under it, up to the next heading. A
// section with no blocks is a heading whose content is all in deeper ones.
type Section struct {
	Title  string // plain text; empty for what precedes the first heading
	Depth  int    // 1 for the release's outermost headings
	Role   Role   // a subsection has its parent's role unless it has its own
	Blocks []Block
}

// Block is one piece of a section. Exactly one of Prose, Note and Advisory is set.
type Block struct {
	Prose    string // Markdown, with reference links resolved
	Note     *Note
	Advisory *Advisory
	Pos      diag.Pos
}

// Kind is the sort of change that a note describes.
type Kind string

// The kinds, as the JSON export spells them.
const (
	Feature       Kind = "feature"
	Bug           Kind = "bug"
	APIChange     Kind = "api-change"
	Deprecation   Kind = "deprecation"
	Removal       Kind = "removal"
	Security      Kind = "security"
	Documentation Kind = "documentation"
	Other         Kind = "other"
)

// Kinds lists every kind, the one that matters most to a reader first.
var Kinds = []Kind{Security, Removal, Deprecation, APIChange, Feature, Bug, Documentation, Other}

// Note is one entry of one release.
type Note struct {
	Text     string // Markdown, less the trailer; dedented, with reference links resolved
	Pos      diag.Pos
	Section  string // the title of the heading above it
	Headings string // the titles of all headings above it, one on each line
	Kind     Kind
	AlsoKind []Kind // further kinds, when the note is listed twice or labelled so
	PRs      []int  // numbers cited in the project's own repository, the trailer's first
	Trailer  int    // how many of PRs are the note's own (its trailer), not cited in its text
	Issues   []int  // those of PRs that the source marks as issues
	Bare     []int  // those of PRs that neither the source nor the history shows to be a PR or an issue
	Refs     []Ref  // the trailer's commits, and its PRs of other repositories
	Authors  []string
	SIGs     []string // labels such as "api-machinery"
	Areas    []string // scopes, in a project that has no SIGs
	KEPs     []int    // as stated by structured sources

	ActionRequired bool // by flag, section or words
	KnownIssue     bool
	Routine        bool // a bot's bump of a dependency
	NoText         bool // only "NONE" or a pasted template

	kindStated bool   // Kind is the source's, not the default
	heading    string // the section's title as a label, if it may name an area or a SIG
	prefix     string // likewise, the name before a colon that the text starts with
}

// Ref is a link out of the site.
type Ref struct {
	Text string
	URL  string // empty if unknown
}

// Advisory is a vulnerability that a release fixes.
type Advisory struct {
	CVEs     []string // upper case
	Title    string   // plain text
	Text     string   // the whole body as Markdown
	Affected []string // as listed: "kube-apiserver v1.32.0 - v1.32.5"
	Fixed    []string
	Rating   string // "Low (2.7)", or empty
	Pos      diag.Pos
}

// Dependency is a module that a release added (From is empty), removed (To is empty) or moved.
type Dependency struct {
	Module   string
	From, To string
	URL      string // the link that the source gives for the move, or empty
	Noted    bool   // it was read from a sentence, which is shown too
}

// Is reports whether a note is of a kind, if only besides another.
func (n *Note) Is(kind Kind) bool { return n.Kind == kind || slices.Contains(n.AlsoKind, kind) }
