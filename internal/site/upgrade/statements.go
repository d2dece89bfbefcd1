package upgrade

import (
	"slices"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// No list records when a flag went, nor a gate that has left its list. The notes
// do, in sentences of a few shapes, which this file reads. It stays silent on any other.

// maxReach is how many words may part a verb from the last name in its list.
const maxReach = 100

var thingParts = map[graph.ThingType]Part{graph.Gate: Gates, graph.Flag: Flags, graph.Metric: Metrics}

// appendStatements adds what a new note says of gates, flags and metrics, for the same upgrades as the note.
func appendStatements(entries []*Entry, note *Entry) []*Entry {
	if note.Part != Action && note.Part != Rest {
		return entries
	}
	start := len(entries)
	for i := -1; i < len(note.Also); i++ {
		n := note.Note
		if i >= 0 {
			n = note.Also[i]
		}
		for _, s := range statements(n) {
			if !listed(s.thing, s.what, note.In) && !slices.ContainsFunc(entries[start:], func(e *Entry) bool { return e.Thing == s.thing && e.What == s.what }) {
				entries = append(entries, &Entry{Part: thingParts[s.thing.Type], In: note.In, When: note.When, Thing: s.thing, What: s.what, Source: n})
			}
		}
	}
	return entries
}

// listed reports whether the structured sources settle an event, so that notes need not.
// A gate's list may be older than the release, and then knows nothing of it.
func listed(t *graph.Thing, what Event, in *End) bool {
	switch {
	case t.Gate == nil:
		return t.Metric != nil && what == Deprecated && t.Metric.Deprecated != ""
	case what == Removed:
		return !t.Gate.Removed.IsZero()
	case len(t.Gate.Stages) == 0:
		return false
	}
	last := t.Gate.Stages[len(t.Gate.Stages)-1]
	already := map[Event]bool{Enabled: last.Default, Disabled: !last.Default, Locked: last.Locked, Deprecated: strings.EqualFold(last.Name, "deprecated")}
	return already[what] || version.Compare(last.Version, in.Line.Version) >= 0
}

type statement struct {
	thing *graph.Thing
	what  Event
}

// token is a word in lower case, "." for the end of a sentence, or a mention.
type token struct {
	word  string
	thing *graph.Thing
}

func statements(n *graph.Note) (found []statement) {
	subject := func(m graph.Mention) bool { return m.Thing != nil && thingParts[m.Thing.Type] != 0 }
	if !slices.ContainsFunc(n.Mentions, subject) {
		return nil
	}
	lower := strings.ToLower(n.Text)
	if !containsAny(lower, "remov", "deprecat", "drop", "delet", "default", "lock", "no longer") {
		return nil
	}
	var tokens []token
	at := 0
	for _, m := range n.Mentions {
		if subject(m) {
			tokens, at = append(appendWords(tokens, n.Text[at:m.Start]), token{thing: m.Thing}), m.End
		}
	}
	tokens = appendWords(tokens, n.Text[at:])
	for i, t := range tokens {
		if t.thing == nil {
			continue
		}
		what, object := verbBefore(tokens[max(0, i-maxReach):i], t.thing.Type)
		// "Deprecated flag A is removed" starts with an adjective, not a verb.
		if after := verbAfter(tokens[i+1:min(len(tokens), i+maxReach)], t.thing.Type); what == "" && !object || what == Deprecated && after == Removed {
			what = after
		}
		if what == "" && t.thing.Type == graph.Gate && len(n.Of(graph.Gate)) == 1 {
			what = promotion(lower)
		}
		if what == Removed || what == Deprecated || what != "" && t.thing.Type == graph.Gate {
			found = append(found, statement{t.thing, what})
		}
	}
	return found
}

// promotion reads "Promoted X to beta and enabled it by default", in a note that names one gate.
func promotion(lower string) Event {
	switch {
	case !containsAny(lower, "promot", "graduat") || containsAny(lower, "not ", "n't ", "disabled by", "off by", "will be locked", "will be enabled", "unlocked"):
		return ""
	case containsAny(lower, " locked"):
		return Locked
	case containsAny(lower, "enabled by default", "enabled it by default", "enabled-by-default", " on by default"):
		return Enabled
	}
	return ""
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func appendWords(tokens []token, text string) []token {
	for field := range strings.FieldsSeq(strings.ToLower(text)) {
		word := strings.Trim(field, "`'\"*_,:;.!()[]-")
		if word != "" {
			tokens = append(tokens, token{word: word})
		}
		if end := strings.TrimRight(field, "`'\"*)"); strings.HasSuffix(end, ".") || strings.HasSuffix(end, ";") {
			tokens = append(tokens, token{word: "."})
		}
	}
	return tokens
}

func among(word, list string) bool { return word != "" && strings.Contains(list, " "+word+" ") }

// Words that may stand between a verb and the thing that it is said of.
const (
	nouns      = " and & also both the a an following these two three feature features gate gates featuregate featuregates feature-gate feature-gates flag flags option options argument arguments parameter metric metrics command line command-line cli "
	adjectives = " alpha beta ga ga'ed stable generally available generally-available graduated legacy obsolete unused old experimental previously long already no-op inoperative hidden "
	links      = " is are was were has have been now finally completely officially being marked as "
)

// isProgram reports whether a word is like the name of a component: "kubelet", "kube-proxy's".
func isProgram(word string) bool {
	return strings.HasSuffix(word, "'s") || strings.HasPrefix(word, "kube") || strings.HasSuffix(word, "server") || strings.HasSuffix(word, "manager") || word == "scheduler"
}

// verbBefore reads "Removed the deprecated flags A and B" backwards from a mention.
// Object tells that the mention follows a preposition, so that it is not the subject.
func verbBefore(tokens []token, typ graph.ThingType) (what Event, object bool) {
	word := func(i int) string {
		if i < 0 {
			return "."
		}
		return tokens[i].word
	}
	for i := len(tokens) - 1; i >= 0; i-- {
		w := word(i)
		switch {
		case tokens[i].thing != nil && tokens[i].thing.Type == typ, among(w, nouns), among(w, adjectives), isProgram(w):
		case w == "deprecated" && !opensClause(word(i-1)):
		case w == "of" && among(word(i-1), " removal deprecation "):
			return "", true // as often a plan as a fact
		case among(w, " remove removed removes removing drop dropped drops delete deleted deletes deprecate deprecated deprecates deprecating "):
			if among(word(i-1), " to will should must please not can may before by when after then ") || w == "remove" && !opensClause(word(i-1)) {
				return "", true
			}
			if strings.HasPrefix(w, "deprecat") {
				return Deprecated, true
			}
			return Removed, true
		default:
			return "", among(w, " of from in for on with by to when via using use behind under if unless than without ")
		}
	}
	return "", false
}

// opensClause reports whether a verb may follow a word.
func opensClause(word string) bool {
	return among(word, " . and also we required have has is are was were ") || isProgram(word) && !strings.HasSuffix(word, "'s")
}

// verbAfter reads "A and B of the kubelet have been removed" onwards from a mention.
func verbAfter(tokens []token, typ graph.ThingType) (what Event) {
	linked := false
	for i, t := range tokens {
		next := func(words ...string) bool {
			return len(tokens) > i+len(words) && slices.EqualFunc(tokens[i+1:i+1+len(words)], words, func(t token, w string) bool { return t.word == w })
		}
		switch w := t.word; {
		case among(w, links):
			linked = true
		case !linked && (t.thing != nil && t.thing.Type == typ || among(w, nouns) || among(w, " of for in from ") || isProgram(w)):
		case linked && (w == "and" || among(w, adjectives)):
		case among(w, " removed dropped deleted ") && (linked || i < 3):
			return Removed
		case w == "no" && linked && (next("longer", "supported") || next("longer", "available")):
			return Removed
		case w == "deprecated" && linked:
			what = Deprecated // unless "and removed" follows
		case w == "locked" && linked:
			return Locked
		case w == "enabled" && linked && next("by", "default"):
			return Enabled
		case w == "disabled" && linked && tokens[i-1].word == "now" && next("by", "default"): // a new gate is off too
			return Disabled
		default:
			return what
		}
	}
	return what
}
