package site

import (
	"cmp"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/link"
	"almanac/internal/site/markdown"
)

const shownPlain = "it is shown as plain text; shorten or simplify it"

// warnOfLimits names each text of a release that is past a limit of the Markdown
// renderer, which shows it as plain text but knows nothing of where it came from.
func warnOfLimits(releases []*changelog.Release, problems *diag.List) {
	for _, release := range releases {
		for _, section := range release.Sections {
			for _, block := range section.Blocks {
				text, pos := block.Prose, block.Pos
				switch {
				case block.Note != nil:
					text, pos = block.Note.Text, block.Note.Pos
				case block.Advisory != nil:
					text, pos = block.Advisory.Text, block.Advisory.Pos
				}
				if limit := markdown.Check(text); limit != "" {
					problems.Warn(pos, limit, shownPlain)
				}
			}
		}
	}
}

// warnOfAPILimits does the same for descriptions. Each is named once, in the newest version that has it.
func warnOfAPILimits(history *api.History, problems *diag.List) {
	if history == nil {
		return
	}
	c := descriptionChecker{problems: problems, seen: map[string]bool{}, operations: map[*api.Operation]bool{}}
	for _, a := range history.Versions {
		c.check(a.Description, a.DescriptionPos, "the API")
		for _, tag := range a.Tags {
			c.check(tag.Description, tag.Pos, tag.Name)
		}
		c.checkOperations(a, a.Operations)
		for _, t := range a.Types {
			c.check(t.Description, t.Pos, t.Name)
			c.checkValues(t.Schema, t.Pos, t.Name)
			c.checkFields(t.Fields, t.Pos)
			c.checkOperations(a, t.Operations)
		}
	}
}

type descriptionChecker struct {
	problems   *diag.List
	seen       map[string]bool
	operations map[*api.Operation]bool // versions share equal ones
}

func (c *descriptionChecker) check(text string, pos diag.Pos, name string) {
	if text == "" || c.seen[text] {
		return
	}
	c.seen[text] = true
	if limit := markdown.Check(text); limit != "" {
		c.problems.Warn(pos, "in the description of "+name+", "+limit, shownPlain)
	}
}

func (c *descriptionChecker) checkValues(s *api.Schema, pos diag.Pos, name string) {
	for ; s != nil; s = s.Elem {
		for _, v := range s.Enum {
			c.check(v.Description, pos, name+" "+v.Value)
		}
	}
}

func (c *descriptionChecker) checkFields(fields []*api.Field, pos diag.Pos) {
	for _, f := range fields {
		c.check(f.Description, pos, f.Name)
		c.checkValues(&f.Schema, pos, f.Name)
		c.checkFields(f.Fields, pos)
	}
}

func (c *descriptionChecker) checkOperations(a *api.API, operations []*api.Operation) {
	for _, op := range operations {
		if c.operations[op] {
			continue
		}
		c.operations[op] = true
		pos := a.OperationPos[op]
		c.check(op.Description, pos, op.Method+" "+op.Path)
		for _, p := range op.Parameters {
			c.check(p.Description, pos, p.Name)
			c.checkValues(&p.Schema, pos, p.Name)
			c.checkFields(p.Fields, pos)
		}
		for _, r := range op.Responses {
			c.check(r.Description, pos, "the response "+r.Status)
			c.checkValues(r.Schema, pos, "the response "+r.Status)
			c.checkFields(r.Fields, pos)
		}
	}
}

// warnIfEmpty says so when the sources gave nothing to publish.
func warnIfEmpty(s *Site, in link.Input, problems *diag.List) {
	c := in.Catalog
	if len(in.Releases)+len(s.Pages)+len(s.Sources.Static)+len(c.SIGs)+len(c.KEPs)+len(c.Gates)+len(c.Flags)+len(c.Metrics)+len(c.Advisories) == 0 &&
		(in.API == nil || len(in.API.Versions) == 0) {
		problems.Warn(diag.Pos{File: cmp.Or(s.Config.File, "almanac.yaml")}, "the site is empty: its sources have no release, API or page",
			`name a changelog under changelogs, or tag a release and add "{git: ., commits: true}" there`)
	}
}
