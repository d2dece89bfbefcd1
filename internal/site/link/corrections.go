package link

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link/backport"
	"almanac/internal/site/link/linksfile"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
)

// corrections applies the links file, and warns of each entry that no longer does anything.
type corrections struct {
	*linksfile.File
	l        *linker
	problems *diag.List
	byNote   map[*graph.Note][]linksfile.Note
	used     map[linksfile.Name]bool // for each removal, whether it took a link away
}

const staleFix = "correct the entry or delete it"

var relationSorts = map[string]graph.Relation{"prs": graph.Cites, "reverts": graph.Reverts, "follows_up": graph.FollowsUp}

// typeOf returns the kind of thing that a name is of, or "".
func typeOf(name linksfile.Name) graph.ThingType {
	if _, isPR := relationSorts[name.Sort]; isPR {
		return graph.PR
	}
	for _, kind := range graph.Kinds {
		if kind.Folder == name.Sort {
			return kind.Type
		}
	}
	return ""
}

type thingKey struct {
	typ graph.ThingType
	key string
}

// keyOf takes a name as the site shows it, too: "--dry-run", "KEP-4444", "#123".
func keyOf(name linksfile.Name) thingKey {
	typ, key := typeOf(name), strings.ToLower(name.Value)
	if typ != "" {
		key = strings.TrimPrefix(key, strings.ToLower(typ.Kind().Prefix))
	}
	return thingKey{typ, key}
}

func (c *corrections) thing(name linksfile.Name) *graph.Thing {
	key := keyOf(name)
	return c.l.Thing(key.typ, key.key)
}

func (c *corrections) warnUnknown(name linksfile.Name) {
	c.problems.Warn(name.Pos, fmt.Sprintf("the site has no %q among its %s", name.Value, strings.ReplaceAll(name.Sort, "api", "API types and fields")), staleFix)
}

// targets returns what a name stands for, as mentions with no span, or warns.
func (c *corrections) targets(name linksfile.Name, release *graph.Release) (targets []graph.Mention) {
	switch name.Sort {
	case "api":
		targets = c.l.apiTargets(name.Value, release)
	case "releases":
		v, _ := version.Parse(name.Value)
		if r := c.l.Release(v); r != nil {
			targets = []graph.Mention{{Release: r}}
		}
	default:
		if t := c.thing(name); t != nil {
			targets = []graph.Mention{{Thing: t}}
		}
	}
	if targets == nil {
		c.warnUnknown(name)
	}
	return targets
}

// apiTargets reads "PodSpec", "PodSpec.hostAliases", "core/v1/Pod.spec.hostAliases" or "apps/v1".
// With no package, it gives the type in every group and version; with a release, in the nearest API.
func (l *linker) apiTargets(name string, release *graph.Release) (targets []graph.Mention) {
	slash := strings.LastIndexByte(name, '/') + 1
	typeName, path, _ := strings.Cut(name[slash:], ".")
	for _, h := range l.API.Types {
		if h.Newest().Package == name && h.Newest().Group != "" {
			return []graph.Mention{{API: h.Newest().API, Package: name}}
		}
		if h.Key != name[:slash]+typeName && (slash > 0 || h.Newest().Name != typeName) {
			continue
		}
		var best graph.Mention
		for _, t := range h.Versions {
			m := graph.Mention{API: t.API, Type: t}
			if path != "" {
				if m.Field = t.Resolve(path); m.Field == nil {
					continue
				}
				m.Type = m.Field.Owner
			}
			if best.Type == nil || release != nil && version.Compare(t.API.Version.Line(), release.Version.Line()) >= 0 {
				best = m
			}
		}
		if best.Type != nil {
			targets = append(targets, best)
		}
	}
	return targets
}

// A target is what a mention leads to, in any version of the API.
type target struct {
	thing   *graph.Thing
	release *graph.Release
	pkg     string
	typ     *api.TypeHistory
	field   *api.FieldHistory
}

func targetOf(m graph.Mention) target {
	switch {
	case m.Field != nil:
		return target{field: m.Field.History}
	case m.Type != nil:
		return target{typ: m.Type.History}
	}
	return target{thing: m.Thing, release: m.Release, pkg: m.Package}
}

// refused returns the names that no text may make a thing of.
func (c *corrections) refused() map[thingKey]bool {
	keys := map[thingKey]bool{}
	for _, name := range c.Never {
		keys[keyOf(name)] = false
	}
	return keys
}

// prepare resolves the entries that concern texts, once all things exist.
func (c *corrections) prepare() {
	names := &c.l.names
	names.never = map[target]bool{}
	for _, name := range c.Never {
		if names.refused[keyOf(name)] && c.thing(name) == nil {
			continue
		}
		for _, m := range c.targets(name, nil) {
			names.never[targetOf(m)] = true
		}
	}
	c.byNote, c.used = map[*graph.Note][]linksfile.Note{}, map[linksfile.Name]bool{}
	for _, entry := range c.Notes {
		notes := c.notesOf(entry)
		if len(notes) == 0 {
			c.problems.Warn(entry.Pos, "no note fits this entry", staleFix)
		}
		for _, n := range notes {
			c.byNote[n] = append(c.byNote[n], entry)
		}
	}
}

func (c *corrections) notesOf(entry linksfile.Note) (notes []*graph.Note) {
	among := c.l.Notes
	if entry.PR != 0 {
		if among = nil; c.l.Numbered(graph.PR, entry.PR) != nil {
			among = c.l.Numbered(graph.PR, entry.PR).Notes
		}
	}
	v, _ := version.Parse(entry.Release)
	for _, n := range among {
		if (entry.Anchor == "" || n.Anchor == entry.Anchor) && (entry.Release == "" || n.Release == c.l.Release(v)) {
			notes = append(notes, n)
		}
	}
	return notes
}

// correctNote changes what was found in a note. Notes with equal text share their findings, so it copies them.
func (c *corrections) correctNote(n *graph.Note, f *findings) {
	for _, entry := range c.byNote[n] {
		f.mentions, f.cited = slices.Clone(f.mentions), slices.Clone(f.cited)
		for _, name := range entry.Remove {
			c.unlink(n, f, name)
		}
		for _, name := range entry.Add {
			c.link(n, f, name)
		}
	}
}

func (c *corrections) unlink(n *graph.Note, f *findings, name linksfile.Name) {
	before := len(f.mentions) + len(f.cited) + len(n.Things)
	if _, isPR := relationSorts[name.Sort]; isPR {
		f.cited = slices.DeleteFunc(f.cited, func(cited citedPR) bool { return cited.number == wholeNumber(keyOf(name).key) })
		if c.thing(name) == nil && before > len(f.mentions)+len(f.cited)+len(n.Things) {
			c.used[name] = true
			return
		}
	}
	for _, unwanted := range c.targets(name, n.Release) {
		f.mentions = slices.DeleteFunc(f.mentions, func(m graph.Mention) bool { return targetOf(m) == targetOf(unwanted) })
		n.Things = slices.DeleteFunc(n.Things, func(t *graph.Thing) bool { return t == unwanted.Thing && t.Type == graph.KEP })
		c.used[name] = c.used[name] || before > len(f.mentions)+len(f.cited)+len(n.Things)
	}
}

func (c *corrections) link(n *graph.Note, f *findings, name linksfile.Name) {
	targets := c.targets(name, n.Release)
	switch {
	case len(targets) == 0:
	case len(targets) > 1:
		c.problems.Warn(name.Pos, fmt.Sprintf("%q is in several packages", name.Value), fmt.Sprintf("put its package in front, as in %q", targets[0].Type.Key()))
	case targets[0].Type != nil:
		n.API = xslices.AppendNew(n.API, graph.APIRef{Type: targets[0].Type, Field: targets[0].Field})
	case targets[0].Thing == nil || targets[0].Thing.Type == graph.Author:
		c.problems.Warn(name.Pos, fmt.Sprintf("a link to %q can only be removed", name.Value), "name it in the note's text instead")
	default:
		n.Link(targets[0].Thing)
		if relation, ok := relationSorts[name.Sort]; ok {
			number := targets[0].Thing.Number
			f.cited = append(slices.DeleteFunc(f.cited, func(cited citedPR) bool { return cited.number == number }), citedPR{number, relation})
		}
	}
}

// regroupings returns the stated groups.
func (c *corrections) regroupings() (stated []backport.Regrouping) {
	for _, group := range c.Groups {
		stated = append(stated, backport.Regrouping{PRs: group.PRs, Apart: group.Apart})
	}
	return stated
}

// fieldsOf returns the fields that an entry corrects.
func (c *corrections) fieldsOf(entry linksfile.Field) (fields []*api.Field) {
	for _, m := range c.targets(entry.Name, nil) {
		if m.Field == nil {
			c.problems.Warn(entry.Name.Pos, fmt.Sprintf("%q is no field", entry.Name.Value), `write it as "Type.field"`)
			return nil
		}
		fields = append(fields, m.Field)
	}
	return fields
}

// statedOrigins returns the PR, or linksfile.None, of each field that has one stated.
func (c *corrections) statedOrigins() map[*api.FieldHistory]int {
	stated := map[*api.FieldHistory]int{}
	for _, entry := range c.Fields {
		for _, f := range c.fieldsOf(entry) {
			if entry.Origin != 0 {
				stated[f.History] = entry.Origin
			}
		}
	}
	return stated
}

// correctFeature adds and removes the gates or the KEPs of fields.
func (c *corrections) correctFeature(typ graph.ThingType) {
	for _, entry := range c.Fields {
		for _, f := range c.fieldsOf(entry) {
			for i, name := range slices.Concat(entry.Remove, entry.Add) {
				if typeOf(name) != typ || c.targets(name, nil) == nil {
					continue
				}
				t, links := c.thing(name), c.l.LinksOfField(f.History)
				if i >= len(entry.Remove) {
					links.Add(t)
				} else {
					c.used[name] = links.Remove(t) || c.used[name]
				}
			}
		}
	}
}

// warnUnused reports the PRs of groups that have no note, and the removals that found nothing to remove.
func (c *corrections) warnUnused() {
	for _, group := range c.Groups {
		for _, number := range group.PRs {
			if c.l.Numbered(graph.PR, number) == nil {
				c.problems.Warn(group.Pos, fmt.Sprintf("PR %d has no note", number), staleFix)
			}
		}
	}
	for name, used := range c.used {
		if !used {
			c.problems.Warn(name.Pos, fmt.Sprintf("there is no link to %q here to remove", name.Value), staleFix)
		}
	}
}
