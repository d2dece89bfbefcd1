package prepare

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
)

// groupVersion matches an apiVersion that no schema need have, as those of configs.
var groupVersion = regexp.MustCompile(`\b[a-z][a-z0-9-]*(?:\.[a-z0-9-]+)+/v\d+(?:alpha|beta)\d+\b`)

// addNote adds a note that needs action, if it names anything that files can use.
func (p *preparer) addNote(e *upgrade.Entry, render Render) {
	names := map[string]string{}
	for _, n := range append([]*graph.Note{e.Note}, e.Also...) {
		for _, t := range n.Things {
			for _, key := range p.keysOf(t, programsIn(t, n)) {
				names[key] = t.Name
			}
		}
		for _, ref := range n.API {
			p.nameAPI(names, n, ref)
		}
		for _, apiVersion := range groupVersion.FindAllString(n.Text, -1) {
			names[usage.GroupKey+apiVersion] = apiVersion
		}
	}
	if len(names) == 0 {
		return
	}
	note := usage.Note{Names: names, Release: e.In.Version.String(), URL: route.Note(e.Note)}
	note.Markdown, note.HTML = render(e)
	for _, w := range e.When {
		note.When = append(note.When, [4]int{w.FromMin, w.FromMax, w.ToMin, w.ToMax})
	}
	for key := range names {
		p.ByKey[key] = append(p.ByKey[key], nil...)
	}
	p.Notes = append(p.Notes, note)
}

// programsIn returns the programs whose flag a note speaks of.
func programsIn(flag *graph.Thing, n *graph.Note) (programs []string) {
	for _, c := range flag.Components {
		if slices.Contains(c.Notes, n) {
			programs = append(programs, c.Name)
		}
	}
	return programs
}

// nameAPI adds a field or type in each version of its group or, if the note
// spells some of them, in those. Where it names a field, the types beside that are not its subject.
func (p *preparer) nameAPI(names map[string]string, n *graph.Note, ref graph.APIRef) {
	if ref.Field == nil && slices.ContainsFunc(n.API, func(o graph.APIRef) bool { return o.Field != nil }) {
		return
	}
	types := p.g.API.Siblings(ref.Type)
	unspelled := func(t *api.Type) bool { return t.Maturity() == api.Stable || !strings.Contains(n.Text, t.GroupVer) }
	if spelled := slices.DeleteFunc(slices.Clone(types), unspelled); len(spelled) > 0 {
		types = spelled
	}
	for _, t := range types {
		if ref.Field == nil {
			names[usage.ShapeKey+t.Key()] = t.Name
		} else if fh := t.History.Field(ref.Field.Path); fh != nil {
			if id := p.watch(fh.Newest, fh.Path); id != "" {
				names[usage.FieldKey+id] = t.Name + "." + fh.Path
			}
		}
	}
}
