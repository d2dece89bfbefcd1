package compat

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
)

const (
	both       = api.Sent | api.Received
	eitherWay  = api.Narrows | api.Widens
	neitherWay = api.Effect(0)
)

// finding is a difference, before it is known which ways the data goes.
type finding struct {
	path     string
	what     api.What
	from, to string
	effect   api.Effect
	unsure   api.Effect // the part of effect that cannot be decided
	// also and spares are the exceptions to the rule that narrowing breaks what
	// is sent, and widening what is received.
	also, spares api.Flow
	// values words those that are valid on one side only, to follow "a request": "without it".
	values string
	why    string // takes the place of the sentence that is made of values
	lens   lens
}

// flowOf returns the flows that an effect breaks.
func flowOf(e api.Effect) (f api.Flow) {
	if e&api.Narrows != 0 {
		f |= api.Sent
	}
	if e&api.Widens != 0 {
		f |= api.Received
	}
	return f
}

func (f *finding) threatens() api.Flow { return flowOf(f.effect)&^f.spares | f.also }

func effectOf(narrows, widens bool) (e api.Effect) {
	if narrows {
		e |= api.Narrows
	}
	if widens {
		e |= api.Widens
	}
	return e
}

// lens gives the flow of a place in a value from that of the value.
type lens struct{ keep, add api.Flow }

func (l lens) apply(f api.Flow) api.Flow {
	if f == 0 {
		return 0
	}
	return f&l.keep | l.add
}

// only is the lens of a place that is there only when the value goes one way.
func (l lens) only(f api.Flow) lens { return lens{l.keep & f, l.add & f} }

// always is the lens of a place that goes a way of its own.
func always(f api.Flow) lens { return lens{add: f} }

// verdict judges a finding in a value that has a flow. t is the type that it is in, if any.
func (j *judge) verdict(f finding, flow api.Flow, t *api.Type) api.Change {
	used := flow != 0
	flow = f.lens.apply(flow)
	c := api.Change{In: j.new, Path: f.path, What: f.what, From: f.from, To: f.to, Effect: f.effect, Breaks: f.threatens() & flow, Why: f.why}
	c.Breaking = c.Breaks != 0
	c.Unsure = c.Breaking && c.Breaks&^flowOf(f.unsure) == 0
	switch {
	case c.Breaking:
		c.Why = cmp.Or(f.why, j.whyBroken(f, c.Breaks, t))
	case f.threatens() == 0:
	case flow == api.Sent:
		c.Why = "it is only sent, and what was valid still is"
	case flow == api.Received:
		c.Why = "it is only received, and brings nothing that could not come before"
	case used:
		c.Why = "it is read-only in what is only sent, or write-only in what is only received"
	default:
		c.Why = "it is judged where an operation uses it, if any does"
	}
	return c
}

func (j *judge) whyBroken(f finding, breaks api.Flow, t *api.Type) string {
	sent, received := "a request ", "a response "
	switch {
	case t != nil && j.hasKinds:
		sent, received = "a manifest ", "an object "
	case t != nil && isProto(t):
		sent, received = "a message ", "a message "
	case t != nil && !j.isREST:
		sent, received = "a document ", "a document "
	}
	if f.what == api.Removed {
		return [...]string{"", "what sets it is refused or ignored", "what reads it finds nothing", "what sets it is refused or ignored, and what reads it finds nothing"}[breaks]
	}
	var reasons []string
	refused, got := cmp.Or(f.values, "that was valid"), cmp.Or(f.values, "that was not valid before")
	if f.effect == eitherWay { // the same words cannot fit both sides
		refused, got = "that was valid", "that was not valid before"
	}
	switch {
	case breaks&api.Sent == 0:
	case f.unsure&api.Narrows != 0 || refused != f.values:
		reasons = append(reasons, sent+refused+" may be refused")
	default:
		reasons = append(reasons, sent+refused+" is refused")
	}
	if breaks&api.Received != 0 {
		reasons = append(reasons, "a client may get "+received+got)
	}
	return strings.Join(reasons, ", and ")
}

// difference returns the lines that only one of two lists has.
func difference(before, after []string) (went, came []string) {
	if slices.Equal(before, after) {
		return nil, nil
	}
	return without(before, after), without(after, before)
}

// without returns, once each, the items of list that other lacks.
func without(list, other []string) (rest []string) {
	has := make(map[string]bool, len(other))
	for _, item := range other {
		has[item] = true
	}
	for _, item := range list {
		if !has[item] {
			has[item], rest = true, append(rest, item)
		}
	}
	return rest
}

func isSubset(part, whole []string) bool { return len(without(part, whole)) == 0 }

func lines(list []string) string { return strings.Join(list, "\n") }

func factLines(facts []api.Fact) (list []string) {
	for _, f := range facts {
		list = append(list, f.Name+": "+f.Value)
	}
	return list
}
