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
			repeats := func(e *Entry) bool {
				return e.Thing == s.thing && e.What == s.what && (e.Command == s.command || e.Source != n || !strings.Contains(s.command, " "))
			}
			if !listed(s.thing, s.what, note.In) && !slices.ContainsFunc(entries[start:], repeats) {
				entries = append(entries, &Entry{Part: thingParts[s.thing.Type], In: note.In, When: note.When, Thing: s.thing, What: s.what, Command: s.command, Source: n})
			}
		}
	}
	return entries
}

// listed reports whether the structured sources settle an event, so that notes need not.
// A gate's list may be older than the release, and then knows nothing of it.
func listed(t *graph.Thing, what graph.Event, in *End) bool {
	switch {
	case t.Gate == nil:
		return t.Metric != nil && what == graph.Deprecated && t.Metric.Deprecated != ""
	case what == graph.Removed:
		return !t.Gate.Removed.IsZero()
	case len(t.Gate.Stages) == 0:
		return false
	}
	last := t.Gate.Stages[len(t.Gate.Stages)-1]
	already := map[graph.Event]bool{graph.Enabled: last.Default, graph.Disabled: !last.Default, graph.Locked: last.Locked, graph.Deprecated: strings.EqualFold(last.Name, "deprecated")}
	return already[what] || version.Compare(last.Version, in.Line.Version) >= 0
}

type statement struct {
	thing   *graph.Thing
	what    graph.Event
	command string // of a flag
}

// token is a word in lower case, "." for the end of a sentence, or a mention.
type token struct {
	word    string
	thing   *graph.Thing
	mention int  // in Note.Mentions
	comma   bool // it follows the word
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
	for i, m := range n.Mentions {
		if subject(m) {
			tokens, at = append(appendWords(tokens, n.Text[at:m.Start]), token{thing: m.Thing, mention: i}), m.End
		}
	}
	tokens = appendWords(tokens, n.Text[at:])
	for i, t := range tokens {
		if t.thing == nil {
			continue
		}
		what, object := verbBefore(tokens[max(0, i-maxReach):i], t.thing.Type)
		rest := tokens[i+1 : min(len(tokens), i+maxReach)]
		if (what == graph.Enabled || what == graph.Disabled) && !byDefault(rest) || what == graph.Removed && fromFile(rest) || (what == graph.Removed || what == graph.Deprecated) && isAspect(rest) {
			continue
		}
		// "Deprecated flag A is removed" starts with an adjective, not a verb.
		if after := verbAfter(lessAside(rest), t.thing.Type); what == "" && !object || what == graph.Deprecated && after == graph.Removed {
			what = after
		}
		if what == "" && t.thing.Type == graph.Gate && len(n.Of(graph.Gate)) == 1 && isPromoted(tokens, i) {
			what = promotion(lower)
		}
		if what == graph.Removed || what == graph.Deprecated || what != "" && t.thing.Type == graph.Gate {
			s := statement{thing: t.thing, what: what}
			if t.thing.Type == graph.Flag {
				s.command = commandOf(n, n.Mentions[t.mention])
			}
			found = append(found, s)
		}
	}
	return found
}

// isPromoted reports whether the sentence of a token speaks of a promotion.
func isPromoted(tokens []token, at int) bool {
	for _, step := range []int{-1, 1} {
		for i := at; i >= max(0, at-maxReach) && i < min(len(tokens), at+maxReach) && tokens[i].word != "."; i += step {
			if containsAny(tokens[i].word, "promot", "graduat") {
				return true
			}
		}
	}
	return false
}

// promotion reads "Promoted X to beta and enabled it by default", in a note that names one gate.
func promotion(lower string) graph.Event {
	switch {
	case containsAny(lower, "not ", "n't ", "disabled by", "off by", "will be locked", "will be enabled", "unlocked"):
		return ""
	case containsAny(lower, " locked"):
		return graph.Locked
	case containsAny(lower, "enabled by default", "enabled it by default", "enabling it by default", "enabled-by-default", " on by default"):
		return graph.Enabled
	}
	return ""
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func appendWords(tokens []token, text string) []token {
	for field := range strings.FieldsSeq(lessBrackets(strings.ToLower(text))) {
		word := strings.Trim(field, "`'\"*_,:;.!()[]-")
		if word != "" {
			tokens = append(tokens, token{word: word, comma: strings.HasSuffix(field, ",")})
		}
		if end := strings.TrimRight(field, "`'\"*)"); strings.HasSuffix(end, ".") || strings.HasSuffix(end, ";") {
			tokens = append(tokens, token{word: "."})
		}
	}
	return tokens
}

// lessBrackets drops remarks such as "(GA since 1.28)".
func lessBrackets(text string) string {
	var kept strings.Builder
	for {
		before, rest, opened := strings.Cut(text, " (")
		_, after, closed := strings.Cut(rest, ")")
		if !opened || !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}

func among(word, list string) bool { return word != "" && strings.Contains(list, " "+word+" ") }

// Words that may stand between a verb and the thing that it is said of.
const (
	nouns      = " and & also both the a an following these two three feature features gate gates featuregate featuregates feature-gate feature-gates flag flags option options argument arguments parameter parameters metric metrics command line command-line cli "
	adjectives = " alpha beta ga ga'ed gaed stable general generally available generally-available graduated legacy obsolete dead unsupported non-functional unused old experimental previously long already no-op inoperative hidden "
	links      = " is are was were has have been now finally completely officially being marked as "
)

// verbs are said of gates alone. To turn one on or off is news only "by default".
var verbs = map[string]graph.Event{
	"lock": graph.Locked, "locks": graph.Locked, "locked": graph.Locked, "enable": graph.Enabled, "enables": graph.Enabled, "enabled": graph.Enabled,
	"disable": graph.Disabled, "disables": graph.Disabled, "disabled": graph.Disabled, "disabling": graph.Disabled,
}

// isProgram reports whether a word is like the name of a component: "kubelet", "kube-proxy's".
func isProgram(word string) bool {
	return strings.HasSuffix(word, "'s") || strings.HasPrefix(word, "kube") || strings.HasSuffix(word, "server") || strings.HasSuffix(word, "manager") || word == "scheduler"
}

// verbBefore reads "Removed the deprecated flags A and B" backwards from a mention.
// Object tells that the mention follows a preposition, so that it is not the subject.
func verbBefore(tokens []token, typ graph.ThingType) (what graph.Event, object bool) {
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
		case w == "for" && among(word(i-1), " gate gates "):
		case w == "for" && word(i-1) == "support" && typ == graph.Flag:
			i--
		case verbs[w] != "" && typ == graph.Gate && (opensClause(word(i-1)) && !among(word(i-1), links) || word(i-1) == "by" && w == "disabling"):
			return verbs[w], true
		case w == "of" && among(word(i-1), " removal deprecation "):
			return "", true // as often a plan as a fact
		case among(w, " remove removed removes removing drop dropped drops delete deleted deletes deprecate deprecated deprecates deprecating "):
			if among(word(i-1), " to will should must please not can may before by when after then ") || w == "remove" && !opensClause(word(i-1)) {
				return "", true
			}
			if strings.HasPrefix(w, "deprecat") {
				return graph.Deprecated, true
			}
			return graph.Removed, true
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

// pastNouns drops "and B feature gates of the kubelet" from what follows a mention.
func pastNouns(tokens []token) []token {
	for len(tokens) > 0 && (tokens[0].thing != nil || among(tokens[0].word, nouns) || among(tokens[0].word, " of in for ") || isProgram(tokens[0].word)) {
		tokens = tokens[1:]
	}
	return tokens
}

func byDefault(tokens []token) bool {
	tokens = pastNouns(tokens)
	return len(tokens) > 1 && tokens[0].word == "by" && tokens[1].word == "default"
}

// fromFile reports whether a flag is only taken out of a file: "from /etc/pump.env".
func fromFile(tokens []token) bool {
	if tokens = pastNouns(tokens); len(tokens) == 0 || tokens[0].word != "from" {
		return false
	}
	return slices.ContainsFunc(tokens[:min(len(tokens), 4)], func(t token) bool {
		return among(t.word, " file files manifest manifests script scripts example examples docs documentation help ") || strings.HasPrefix(t.word, "/")
	})
}

// aspects are what a thing has, and can lose while it stays.
const aspects = " value values default defaults defaulting label labels bucket buckets shorthand alias aliases validation check checks " +
	"warning warnings restriction requirement limit usage references "

// isAspect reports whether a mention only qualifies what is meant: "--x=fast", "--x empty default value".
func isAspect(tokens []token) bool {
	if len(tokens) > 0 && strings.HasPrefix(tokens[0].word, "=") {
		return true
	}
	for len(tokens) > 0 && (tokens[0].thing != nil || among(tokens[0].word, nouns) && !tokens[0].comma) {
		if tokens[0].word == "and" && len(tokens) > 1 && tokens[1].thing == nil {
			return false // "--x and its alias"
		}
		tokens = tokens[1:]
	}
	for _, t := range tokens[:min(len(tokens), 4)] {
		if among(t.word, aspects) {
			return true
		}
		if t.comma || t.thing != nil || among(t.word, links) || among(t.word, " . and or but of from in for on with by to which that since because so use it its ") {
			break
		}
	}
	return false
}

// lessAside skips to the verb in "A, which was deprecated, has been removed".
func lessAside(tokens []token) []token {
	rest := pastNouns(tokens)
	if len(rest) == 0 || !among(rest[0].word, " which formerly ") {
		return tokens
	}
	for i := 1; i < len(rest) && rest[i].word != "."; i++ {
		if rest[i-1].comma && among(rest[i].word, " is are was were has have ") {
			return rest[i:]
		}
	}
	return tokens
}

// verbAfter reads "A and B of the kubelet have been removed" onwards from a mention.
func verbAfter(tokens []token, typ graph.ThingType) (what graph.Event) {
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
			return graph.Removed
		case w == "no" && linked && (next("longer", "supported") || next("longer", "available")):
			return graph.Removed
		case w == "deprecated" && linked:
			what = graph.Deprecated // unless "and removed" follows
		case w == "locked" && linked:
			return graph.Locked
		case among(w, " enabled re-enabled ") && linked && next("by", "default"):
			return graph.Enabled
		case w == "disabled" && linked && tokens[i-1].word == "now" && next("by", "default"): // a new gate is off too
			return graph.Disabled
		default:
			return what
		}
	}
	return what
}
