package link

import (
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/xstrings"
)

// statementRule reads what a note says happened to a gate, flag or metric. It knows
// sentences of a few shapes (see verbs.go), and stays silent on any other.
var statementRule = rule{read: (*reader).readStatements, apply: addStatements}

// typeNouns has the types of thing that statements are about, and what notes call them.
var typeNouns = map[graph.ThingType]string{
	graph.Gate:   " gate gates features feature-gate feature-gates featuregate featuregates --feature-gates ",
	graph.Flag:   " flag flags options arguments ",
	graph.Metric: " metric metrics ",
}

func isSubject(m graph.Mention) bool { return m.Thing != nil && typeNouns[m.Thing.Type] != "" }

// byHeading stands for the event of a note that only names things, and leaves the rest to its kind.
const byHeading graph.Event = "by heading"

var headingEvents = map[changelog.Kind]graph.Event{changelog.Removal: graph.Removed, changelog.Deprecation: graph.Deprecated}

func addStatements(_ *linker, n *graph.Note, f *findings) {
	for _, s := range f.statements {
		if s.What == byHeading {
			s.What = headingEvents[n.Kind]
		}
		if s.Note = n; s.What != "" && !n.KnownIssue && slices.Contains(n.Things, s.Thing) { // the links file may have taken it away
			n.Statements, s.Thing.Statements = append(n.Statements, s), append(s.Thing.Statements, s)
		}
	}
}

func (r *reader) readStatements() {
	if r.place.view == nil || !slices.ContainsFunc(r.mentions, isSubject) {
		return
	}
	words := r.words()
	soleGate := words.soleGate()
	for i, w := range words {
		if w.thing == nil {
			continue
		}
		what := words.verbOf(i)
		if what == "" && words.newName(i) != nil {
			what = graph.Renamed
		} else if what == "" && words.isBare(i) {
			what = byHeading
		}
		if what != "" {
			r.state(words, i, what, "")
		}
		if w.thing.Type != graph.Gate || what == graph.Removed {
			continue
		}
		if _, end := words.sentence(i); soleGate && words.text(end+1) == "it" && words.verbAfter(end+2, graph.Gate) == graph.Locked {
			r.state(words, i, graph.Locked, "") // "Deprecated X. It is now locked."
		}
		if stage := words.promotion(i); stage != "" {
			r.state(words, i, graph.Promoted, stage)
			if also := r.withPromotion(); also != "" && soleGate {
				r.state(words, i, also, "")
			}
		}
	}
}

// state records a statement about the thing at a word, unless the text has made it already.
func (r *reader) state(words phrase, i int, what graph.Event, stage string) {
	s := graph.Statement{Thing: words[i].thing, What: what, Stage: stage}
	opener := ""
	if words[0].colon {
		opener = r.programAt(0)
	}
	switch s.Thing.Type {
	case graph.Gate:
		s.Command = opener // which may have gates of its own, under names that others use too
	case graph.Flag:
		if s.Programs, s.Command = r.commandOf(words, i); opener != "" && len(s.Programs) > 0 && !slices.Contains(s.Programs, opener) {
			return // "pump: removed --x of the valve" is about what one passes to the other
		}
	}
	switch what {
	case graph.Removed, graph.Deprecated, byHeading:
		s.Use = words.successor(i)
	case graph.Renamed:
		s.Use = words.newName(i)
	}
	if len(r.statements) < graph.MaxLinks && !slices.ContainsFunc(r.statements, func(o graph.Statement) bool {
		return o.Thing == s.Thing && o.What == what && (o.Command == s.Command || s.Command == "")
	}) {
		r.statements = append(r.statements, s)
	}
}

// withPromotion reads the end of "Promoted X to beta and enabled it by default".
func (r *reader) withPromotion() graph.Event {
	text := xstrings.OneLine(strings.ToLower(r.Source))
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	}
	switch {
	case has("not ", "n't ", "disabled by", "off by", "will be locked", "will be enabled", "unlocked"):
		return ""
	case has(" locked"):
		return graph.Locked
	case has("enabled by default", "enabled it by default", "enabling it by default", "enabled-by-default", " on by default"):
		return graph.Enabled
	}
	return ""
}

// soleGate reports whether the text names just one gate.
func (p phrase) soleGate() bool {
	var gate *graph.Thing
	for i, w := range p {
		if p.names(i, graph.Gate) {
			if gate != nil && gate != w.thing {
				return false
			}
			gate = w.thing
		}
	}
	return gate != nil
}

var stages = map[string]string{"beta": "Beta", "ga": "GA", "stable": "GA", "general": "GA", "generally": "GA"}

// promotion returns the stage in "Promoted X to beta" or "X is now GA", or "". The
// sentence may name no other gate outside the list that X is in.
func (p phrase) promotion(i int) (stage string) {
	from, to := p.sentence(i)
	first, last := p.list(i)
	if xstrings.Among(p.text(p.beforeNouns(first)), " when if unless with behind under requires without ") {
		return "" // the gate is a condition of what is promoted
	}
	promoted := false
	for j := from; j < to; j++ {
		switch w := p[j].text; {
		case p.names(j, graph.Gate) && (j < first || j > last):
			return ""
		case stage != "":
		case xstrings.Among(w, " not will would once until since previously related revert reverts reverted "):
			return ""
		case strings.HasPrefix(w, "promot") || strings.HasPrefix(w, "graduat") || xstrings.Among(w, " moved moves move "):
			promoted = true
		case promoted && (xstrings.Among(p.text(j-1), " to as ") || w == "general"), j > last && j <= p.pastNouns(last+1)+3 && xstrings.Among(p.text(j-1), " now as "):
			stage = stages[w]
		}
	}
	return stage
}

// successor returns Y of "X is removed in favor of Y" or "Use Y instead", where each stands alone.
func (p phrase) successor(i int) *graph.Thing {
	alone := func(j int) bool { first, last := p.list(j); return first == last }
	typ := p[i].thing.Type
	for j := i + 1; alone(i) && j < min(len(p), i+maxReach/4) && !p[j].item; j++ {
		if p.names(j, typ) {
			cue := p.beforeNouns(j)
			replaces := p.text(cue) == "use" || xstrings.Among(p.text(cue-1), " favor favour replaced superseded ")
			if replaces && alone(j) && p[j].thing != p[i].thing {
				return p[j].thing
			}
			break
		}
	}
	return nil
}
