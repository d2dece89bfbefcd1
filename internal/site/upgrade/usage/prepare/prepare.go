// Package prepare turns the facts of a project's upgrade reports into the rules by
// which users' files are checked. It decides nothing about what happened when: it
// says where in a file each fact shows, whether that breaks, and how to word it.
package prepare

import (
	"cmp"
	"slices"

	"almanac/internal/site/forge"
	"almanac/internal/site/graph"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/site/version"
)

// Render returns a note as a line of a checklist and, for a page, as a list item.
type Render func(*upgrade.Entry) (markdown, html string)

type preparer struct {
	*usage.Rules
	g         *graph.Graph
	repo      forge.Repo
	h         *upgrade.History
	branching map[string]bool    // the programs that notes give subcommands to
	shorts    map[string]int     // see countShorts
	watched   map[[2]string]bool // the shapes and fields that a rule or note is about
}

// Possible reports whether a project has anything that files can use.
func Possible(g *graph.Graph) bool {
	return len(g.Things[graph.Gate])+len(g.Things[graph.Flag])+len(g.Things[graph.Metric]) > 0 ||
		slices.ContainsFunc(g.API.Types, isKind) || slices.ContainsFunc(g.API.Types, isValues)
}

// Rules prepares the rules of a project with a title.
func Rules(g *graph.Graph, title string, repo forge.Repo, planner *upgrade.Planner, render Render) *usage.Rules {
	p := &preparer{g: g, repo: repo, h: planner.History, branching: map[string]bool{}, shorts: countShorts(g), watched: map[[2]string]bool{}, Rules: &usage.Rules{
		Programs: programs(g, title), GateFlag: kubernetes.GateFlag, Places: map[string][]usage.Place{},
		Kinds: map[string]string{}, Charts: map[string][]string{}, Shapes: map[string]map[string]string{}, ByKey: map[string][]usage.Rule{},
	}}
	for _, e := range planner.Facts() {
		for _, program := range e.Programs {
			p.branching[program] = p.branching[program] || subcommands(e.Command, program) != nil
		}
	}
	p.addPlaces()
	p.addShapes()
	kinds := map[string][]*upgrade.Entry{}
	for _, e := range slices.Concat(planner.Entries...) {
		switch {
		case e.Note != nil && e.Part == upgrade.Action:
			p.addNote(e, render)
		case e.Evidence == "" || e.Operation != nil || e.Part == upgrade.Additions:
		case e.Thing != nil:
			p.addThing(e)
		case e.Kind.Name != "":
			kinds[e.Kind.APIVersion()+" "+e.Kind.Name] = append(kinds[e.Kind.APIVersion()+" "+e.Kind.Name], e)
		case e.Change != nil && e.Change.Field != nil:
			p.addField(e)
		}
	}
	p.addKinds(kinds)
	p.pruneShapes()
	p.addReach()
	for _, rules := range p.ByKey {
		slices.SortStableFunc(rules, func(a, b usage.Rule) int { return cmp.Or(gravity(a)-gravity(b), b.Since-a.Since) })
	}
	return p.Rules
}

// gravity is lowest for the rule that says most about a use.
func gravity(r usage.Rule) int {
	switch {
	case r.Change == string(graph.Removed):
		return 0
	case r.Breaks:
		return 1
	case r.Change == string(graph.Unlisted) || r.Change == string(graph.Renamed) || r.Change == unsure:
		return 2
	case r.Change == usage.Unchecked || r.Change == scheduled:
		return 4
	}
	return 3
}

// newRule starts the rule of a fact, and words its sources. Unless the fact has a
// note, that is sought among some that name what it is about.
func (p *preparer) newRule(e *upgrade.Entry, what, change string, notes []*graph.Note) (r usage.Rule, sources sentence) {
	r = usage.Rule{Since: e.In.Index, What: what, Change: change, Release: e.In.Version.String(), Evidence: string(e.Evidence)}
	if !e.After.IsZero() {
		r.After = e.After.String()
	}
	if note := cmp.Or(e.Source, noteOf(change, e.In.Release, notes)); note != nil {
		link := p.linkTo(note)
		r.Note, sources = link.URL, append(sources.text(" See "), link).text(".")
	}
	if e.Dispute != "" {
		sources = sources.text(" " + e.Dispute)
	}
	return r, sources
}

// add files a rule under some keys, for the targets of a fact's windows.
func (p *preparer) add(r usage.Rule, when []upgrade.Window, keys ...string) {
	var targets [][2]int
	for _, w := range slices.SortedFunc(slices.Values(when), func(a, b upgrade.Window) int { return a.ToMin - b.ToMin }) {
		if last := len(targets) - 1; last >= 0 && w.ToMin <= targets[last][1] {
			targets[last][1] = max(targets[last][1], w.ToMax)
		} else {
			targets = append(targets, [2]int{w.ToMin, w.ToMax})
		}
	}
	for _, key := range keys {
		for _, target := range targets {
			r.Start, r.End = target[0], target[1]
			p.ByKey[key] = append(p.ByKey[key], r)
		}
		if r.After != "" && graph.Event(r.Change).IsRemoval() {
			p.addUnsure(r, key)
		}
	}
}

// unsure is the change of what goes somewhere in a gap of the sources, for a target in that gap.
const unsure = "unsure"

func (p *preparer) addUnsure(r usage.Rule, key string) {
	after, _ := version.Parse(r.After)
	i := slices.IndexFunc(p.h.Lines, func(l *upgrade.Line) bool { return version.Compare(l.Version, after.Line()) > 0 })
	if i < 0 || p.h.Lines[i].Start >= r.Since {
		return
	}
	r.Start, r.End, r.Change, r.Breaks, r.Past, r.Use, r.Note = p.h.Lines[i].Start, r.Since, unsure, false, usage.Due, "", ""
	text := sentence{}
	if r.Program != "" {
		text = text.text(" of " + r.Program)
	}
	r.Text = text.text(" may be gone in your target: it goes after " + r.After + ", by " + r.Release + ".")
	p.ByKey[key] = append(p.ByKey[key], r)
}

// sentence builds the text of a rule.
type sentence []usage.Span

func (s sentence) text(text string) sentence {
	if last := len(s) - 1; last >= 0 && s[last] == (usage.Span{Text: s[last].Text}) {
		return append(slices.Clip(s[:last]), usage.Span{Text: s[last].Text + text})
	}
	return append(slices.Clip(s), usage.Span{Text: text})
}

func (s sentence) code(text, url string) sentence {
	return append(slices.Clip(s), usage.Span{Text: text, Code: true, URL: url})
}

// since ends a sentence with a rule's release.
func (s sentence) since(r usage.Rule) sentence {
	if r.After != "" {
		return s.text(" (after " + r.After + ", by " + r.Release + ").")
	}
	return s.text(" as of " + r.Release + ".")
}

// instead adds what a rule has to use instead, if anything.
func (s sentence) instead(r usage.Rule, url string) sentence {
	if r.Use == "" {
		return s
	}
	return s.text(" Use ").code(r.Use, url).text(".")
}

// then adds another sentence.
func (s sentence) then(more sentence) sentence { return slices.Concat(s, more) }
