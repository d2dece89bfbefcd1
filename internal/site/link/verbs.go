package link

import (
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/xstrings"
)

// Words that may stand between a verb and the thing that it is said of.
const (
	nouns      = " and also both the a an following these two three feature features gate gates featuregate featuregates feature-gate feature-gates flag flags option options argument arguments parameter parameters metric metrics command line command-line cli "
	adjectives = " alpha beta ga gaed stable general generally available generally-available graduated legacy obsolete dead unsupported non-functional unused old experimental previously long already no-op inoperative hidden withdrawn "
	links      = " is are was were has have been now also finally completely officially being marked as remains "

	removals     = " remove removed removes removing drop dropped drops delete deleted deletes "
	deprecations = " deprecate deprecated deprecates deprecating "
	// hedges before a verb make a plan or a condition of it.
	hedges = " to will would should must please not can may be before by when after then "
	// prepositions before a thing keep it from being the subject.
	prepositions = " of from in for on with by to when via using use behind under if unless than without "
	// aspects are what a thing has, and can lose while it stays.
	aspects = " value values default defaults defaulting label labels bucket buckets shorthand alias aliases validation check checks " +
		"warning warnings restriction requirement limit usage references "
)

// gateVerbs are said of gates alone. To turn one on or off is news only "by default".
var gateVerbs = map[string]graph.Event{
	"lock": graph.Locked, "locks": graph.Locked, "locked": graph.Locked, "enable": graph.Enabled, "enables": graph.Enabled, "enabled": graph.Enabled,
	"disable": graph.Disabled, "disables": graph.Disabled, "disabled": graph.Disabled, "disabling": graph.Disabled,
}

// verbOf returns what its sentence, or the one that leads in to its list, says of the thing at a word.
func (p phrase) verbOf(i int) graph.Event {
	what, object := p.verbBefore(i)
	// "Deprecated flag A is removed" starts with an adjective, not a verb.
	if after := p.verbAfter(p.pastAside(i), p[i].thing.Type); what == "" && !object || what == graph.Deprecated && after == graph.Removed {
		what = after
	} else if what == graph.Enabled || what == graph.Disabled {
		if next := p.pastNouns(i + 1); p.text(next) != "by" || p.text(next+1) != "default" {
			return ""
		}
	}
	if what == "" {
		what = p.verbOfLead(i)
	}
	switch {
	case what != graph.Removed && what != graph.Deprecated && p[i].thing.Type != graph.Gate:
		return ""
	case what == graph.Removed && p.fromFile(p.pastNouns(i+1)), (what == graph.Removed || what == graph.Deprecated) && p.isAspect(i):
		return ""
	}
	return what
}

// verbBefore reads "Removed the deprecated flags A and B" backwards from a thing.
// Object tells that the thing follows a preposition, so that it is not the subject.
func (p phrase) verbBefore(at int) (what graph.Event, object bool) {
	typ := p[at].thing.Type
	for i := at - 1; i >= max(0, at-maxReach); i-- {
		switch w, before := p[i].text, p.text(i-1); {
		case p.names(i, typ), xstrings.Among(w, nouns), xstrings.Among(w, adjectives), p[i].program:
		case w == "deprecated" && !p.opensClause(i-1):
		case xstrings.Among(w, " for about ") && xstrings.Among(before, " gate gates "):
		case xstrings.Among(w, " for from ") && p.names(i-1, typ) && p[i+1].program && p.find(i, at, " and ") >= 0: // "--a for `pump fill` and --b"
		case w == "for" && before == "support" && typ == graph.Flag:
			i--
		case gateVerbs[w] != "" && typ == graph.Gate && (p.opensClause(i-1) && !xstrings.Among(before, links) || before == "by" && w == "disabling"):
			return gateVerbs[w], true
		case xstrings.Among(w, removals) || xstrings.Among(w, deprecations):
			if xstrings.Among(before, hedges) || w == "remove" && !p.opensClause(i-1) {
				return "", true
			}
			return eventOf(w), true
		default:
			return "", xstrings.Among(w, prepositions) || xstrings.Among(before, " a an each ") && xstrings.Among(p.text(i-2), prepositions) // "in a single --x"
		}
	}
	return "", false
}

func eventOf(verb string) graph.Event {
	if xstrings.Among(verb, deprecations) {
		return graph.Deprecated
	}
	return graph.Removed
}

// opensClause reports whether a verb may follow a word.
func (p phrase) opensClause(i int) bool {
	w := p.at(i)
	return xstrings.Among(w.text, " . and also we required have has is are was were ") || w.program && !w.owns || w.colon
}

// verbOfLead reads "The following flags are removed:" for each name of the list that
// follows, and for those that open the items of a Markdown list below it.
func (p phrase) verbOfLead(i int) graph.Event {
	first, _ := p.list(i)
	typ, end := p[i].thing.Type, first-1
	if p[first].item {
		end = p[first].lead
	}
	from, _ := p.sentence(end)
	noun := p.find(from, end+1, typeNouns[typ])
	if noun < 0 || !p[first].item && !p.at(end).colon && p.find(from, noun, " following ") < 0 || p.find(from, end+1, aspects+"use instead ") >= 0 {
		return ""
	}
	var what graph.Event
	for j := from; j <= end; j++ {
		switch w := p[j].text; {
		case p.names(j, typ) || xstrings.Among(w, " added add adds new renamed replaced "):
			return ""
		case xstrings.Among(w, " will would ") || xstrings.Among(w, " which that ") && what != "":
			return what
		case xstrings.Among(p.text(j-1), hedges):
		case j < noun && (xstrings.Among(w, removals) || xstrings.Among(w, deprecations)) && (p.opensClause(j-1) || w == "removes" || w == "deprecates") && what == "" && noun-j <= 8:
			what = eventOf(w)
		case j > noun && xstrings.Among(p.text(j-1), links) && xstrings.Among(w, " removed deprecated dropped deleted ") && what != graph.Removed:
			what = eventOf(w)
		case xstrings.Among(w, " from of ") && (j < noun || p.fromFile(j)):
			return ""
		}
	}
	return what
}

// newName returns Y of "Renamed the flag X to Y", "X is renamed to Y", "X is replaced by Y" or "renamed from X to Y", or nil.
func (p phrase) newName(i int) *graph.Thing {
	typ, next := p[i].thing.Type, i+1
	for xstrings.Among(p.text(next), nouns) && p.text(next) != "and" || p.at(next).program || xstrings.Among(p.text(next), " of in for ") {
		next++
	}
	verb := next
	for xstrings.Among(p.text(verb), links) && p.text(verb) != "being" {
		verb++
	}
	before := i - 1
	for xstrings.Among(p.text(before), nouns+"name ") || p.at(before).program && !p[before].colon {
		before--
	}
	switch w := p.text(before); {
	case p[i].valued:
		return nil
	case p.text(next) == "to" && (xstrings.Among(w, " rename renamed renames ") && !xstrings.Among(p.text(before-1), hedges) || w == "from" && p.text(before-1) == "renamed"):
	case xstrings.Among(w, prepositions) || p.names(before, typ):
		return nil
	case p.text(verb) == "renamed" && xstrings.Among(p.text(verb+1), " to as "), verb > next && p.text(verb) == "replaced" && xstrings.Among(p.text(verb+1), " by with "):
		next = verb + 1
	default:
		return nil
	}
	for next++; xstrings.Among(p.text(next), nouns+adjectives+"new level "); {
		next++
	}
	if !p.names(next, typ) || p[next].thing == p[i].thing {
		return nil
	}
	return p[next].thing
}

// isBare reports whether a note is only the names of things, as under a heading
// "Removed": "The flags A and B of the pump", or "A, use B instead".
func (p phrase) isBare(i int) bool {
	first, last := p.list(i)
	for j := range first {
		if !xstrings.Among(p[j].text, nouns+adjectives+"deprecated ") && !p[j].program {
			return false
		}
	}
	end := last + 1
	for xstrings.Among(p.text(end), nouns) && p.text(end) != "and" || p.at(end).program || xstrings.Among(p.text(end), " of for from ") && (p.at(end+1).program || p.text(end+1) == "the" && p.at(end+2).program) {
		end++
	}
	return !p[i].valued && (xstrings.Among(p.text(end), " . use ") || p.text(end) == "in" && xstrings.Among(p.text(end+1), " favor favour "))
}

// fromFile reports whether the words from i on say that a flag is only taken out of a file: "from /etc/pump.env".
func (p phrase) fromFile(i int) bool {
	_, to := p.sentence(i)
	for j := i + 1; p.text(i) == "from" && j < min(to, i+5); j++ {
		if xstrings.Among(p[j].text, " file files manifest manifests script scripts example examples docs documentation help ") || p[j].thing == nil && !p[j].program && strings.Count(p[j].text, "/") > 1 {
			return true
		}
	}
	return false
}

// isAspect reports whether a thing only qualifies what is meant: "--x=fast", "--x empty default value", "the --x flags".
func (p phrase) isAspect(at int) bool {
	if first, last := p.list(at); p[at].valued || first == last && p[at].thing.Type == graph.Flag && p.text(at+1) == "flags" && p.text(at-1) == "corresponding" {
		return true
	}
	i := at + 1
	for ; i < min(len(p), at+maxReach) && (p[i].thing != nil || xstrings.Among(p[i].text, nouns) && !p[i].comma); i++ {
		if p[i].text == "and" && p.at(i+1).thing == nil {
			return false // "--x and its alias"
		}
	}
	for j := i; j < i+4 && !p.at(j-1).comma && !p.at(j-1).colon; j++ {
		w := p.at(j)
		if xstrings.Among(w.text, aspects) {
			return true
		}
		if w.thing != nil || xstrings.Among(w.text, links) || xstrings.Among(w.text, " . and or but of from in for on with by to which that since because so use it its ") {
			break
		}
	}
	return false
}

// pastAside returns where the verb is looked for: after a thing, or after the aside in
// "A, which was deprecated, has been removed" or "A that graduated has been removed".
func (p phrase) pastAside(at int) int {
	start := p.pastNouns(at + 1)
	relative := xstrings.Among(p.text(start), " which that ")
	if _, to := p.sentence(at); relative || p.at(start-1).comma && xstrings.Among(p.text(start), adjectives+"formerly deprecated ") {
		for i := start + 2; i < to && p[i].thing == nil; i++ {
			if p[i-1].comma && xstrings.Among(p[i].text, " is are was were has have ") || relative && xstrings.Among(p[i].text, " has have ") && p.text(i+2) == "removed" && p[i-1].text != "and" {
				return i
			}
		}
	}
	return at + 1
}

// verbAfter reads "A and B of the kubelet have been removed" onwards from a word.
func (p phrase) verbAfter(start int, typ graph.ThingType) (what graph.Event) {
	linked := false
	for i := start; i < min(len(p), start+maxReach); i++ {
		byDefault := p.text(i+1) == "by" && p.text(i+2) == "default"
		switch w := p[i].text; {
		case xstrings.Among(w, links):
			linked = true
		case !linked && (p.names(i, typ) || xstrings.Among(w, nouns) || xstrings.Among(w, " of for in from ") || p.isOwner(i)):
		case !linked && xstrings.Among(w, adjectives) && xstrings.Among(p.text(i+1), nouns): // "the X alpha feature gate"
		case linked && (w == "and" || xstrings.Among(w, adjectives)):
		case xstrings.Among(w, " removed dropped deleted ") && (linked || i-start < 3):
			if p.fromFile(i + 1) {
				return what
			}
			return graph.Removed
		case w == "not" && linked && p.text(i+2) == "but": // "is not removed, but is deprecated"
			i += 2
		case w == "no" && linked && p.text(i+1) == "longer" && xstrings.Among(p.text(i+2), " supported available ") && !xstrings.Among(p.text(i+3), " for with when on "):
			return graph.Removed
		case w == "deprecated" && linked && p.text(i-1) != "remains":
			what = graph.Deprecated // unless "and removed" follows
		case w == "deprecated" && linked:
		case w == "locked" && linked:
			return graph.Locked
		case xstrings.Among(w, " enabled re-enabled ") && linked && byDefault:
			return graph.Enabled
		case w == "disabled" && linked && p.text(i-1) == "now" && byDefault: // a new gate is off too
			return graph.Disabled
		default:
			return what
		}
	}
	return what
}
