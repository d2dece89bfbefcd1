package changelog

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/commits"
	"almanac/internal/site/source"
)

// fromCommits builds a release from its merged PRs and commits.
func (l *loader) fromCommits(t *commits.Release) *Release {
	p := l.newParser(&source.File{Name: "tag " + t.Name}, l.problems)
	page := "compare/" + t.Since + "..." + t.Name
	if t.Since == "" {
		page = "commits/" + t.Name
	}
	r := &Release{Version: t.Version, Pos: p.pos(0), SourceURL: l.repo.Forge().Page(strings.ReplaceAll(page, "#", "%23")),
		Origin: Origin{Style: FromCommits, Tag: t.Name, Since: t.Since, Same: len(t.Changes) == 0, Partial: t.Partial}}
	var notes []*Note
	for _, c := range t.Changes {
		p.file = &source.File{Name: "commit " + c.ID[:12]}
		notes = append(notes, p.commitNotes(c)...)
		if d, ok := bumpIn(c.Title); ok {
			r.Dependencies = append(r.Dependencies, d)
		}
	}
	r.addByKind(notes)
	return r
}

// commitNotes returns a note for each release-note block of a change, or else one for its title.
func (p *parser) commitNotes(c *commits.Change) (notes []*Note) {
	title := marks{meanings: p.meanings}
	title.readScope(title.cutTags(c.Title))
	blocks := slices.DeleteFunc(slices.Clone(c.Notes), func(n commits.Note) bool { return saysNothing(n.Text) })
	if len(blocks) == 0 {
		blocks = []commits.Note{{Text: c.Title}}
	}
	for i, block := range blocks {
		if i == 0 && c.Breaking != "" {
			block.Text += "\n\n**Breaking change:** " + c.Breaking
		}
		t := p.classify(cmp.Or(block.Kind, c.Kind))
		n := p.note(entry{text: block.Text, trailer: p.signature(c), signed: true}, "", topic{kind: t.kind, role: t.role})
		if n == nil || title.ignored || t.ignored {
			continue
		}
		n.addKinds(title.kinds...)
		n.Areas = addNew(n.Areas, title.areas...)
		n.ActionRequired = n.ActionRequired || title.breaking
		n.Routine = c.Routine && !n.ActionRequired
		notes = append(notes, n)
	}
	return notes
}

// signature cites a change's PR, or else its commit, and its author.
func (p *parser) signature(c *commits.Change) cite.Trailer {
	cites := []cite.Cite{p.repo.Commit(c.ID)}
	if c.PR > 0 {
		cites[0] = cite.Cite{Kind: cite.PR, Number: c.PR}
	}
	if author, ok := cite.Person(c.Handle); ok && !c.Routine {
		cites = append(cites, author)
	}
	return cite.Trailer{Cites: cites}
}

var kindTitles = map[Kind]string{Security: "Security", Removal: "Removals", Deprecation: "Deprecations", APIChange: "API changes",
	Feature: "Features", Bug: "Bug fixes", Documentation: "Documentation", Other: "Other changes"}

// addByKind adds notes that came under no heading, with a section for each kind.
func (r *Release) addByKind(notes []*Note) {
	action := &Section{Title: "Action required", Depth: 1, Role: RoleAction}
	known := &Section{Title: "Known issues", Depth: 1, Role: RoleKnownIssues}
	routine := &Section{Title: "Automated updates", Depth: 1, Role: RoleRoutine}
	byKind := map[Kind]*Section{}
	r.Sections = append(r.Sections, action, known)
	for _, kind := range Kinds {
		byKind[kind] = &Section{Title: kindTitles[kind], Depth: 1, Role: RoleNotes}
		r.Sections = append(r.Sections, byKind[kind])
	}
	r.Sections = append(r.Sections, routine)
	if !slices.ContainsFunc(notes, func(n *Note) bool { return !n.Routine && (n.Kind != Other || n.ActionRequired) }) {
		byKind[Other].Title = "Changes"
	}
	for _, n := range notes {
		s := byKind[n.Kind]
		switch {
		case n.ActionRequired:
			s = action
		case n.KnownIssue:
			s = known
		case n.Routine:
			s, n.Kind = routine, Other
		}
		n.Section, s.Blocks = s.Title, append(s.Blocks, Block{Note: n, Pos: n.Pos})
	}
	r.tidy()
}
