package compat

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
)

// The bound, for one pair of versions, on the work that may not be in line with their
// size: going into named types, and trying alternatives against one another.
const (
	baseSteps    = 200_000
	stepsPerPart = 200 // for each type and operation
)

// walker compares the two sides of one type or operation.
type walker struct {
	*judge
	place
	found []finding
	edges []edge

	mixed    bool                  // the two sides were read from different formats, and each may lack what it cannot state
	kind     bool                  // the type is a kind, whose status is received
	defaults bool                  // a server fills in defaults before it validates, as Kubernetes does
	prunes   bool                  // a server drops what the schema does not name, as it does for a CRD
	implicit bool                  // a list or map with no marker has the default semantics
	open     map[visit]bool        // the values met since the walk went into a named type
	trial    bool                  // the findings are only looked at
	tried    map[attempt]attempted // shared by a walk and its trials
	spent    bool                  // the walk has said that the bound on work is reached
	hasty    bool                  // and the first one is enough
}

// place is where a walk stands.
type place struct {
	path   []string
	prefix string         // of the names of facts: "items."
	shown  [2]*api.Schema // of the field, to spell its type
	lens   lens
	text   bool // the value is written as text, as in a query or a header
	strict bool // the schema is a condition on fields that are declared elsewhere
}

type visit struct {
	old, new string
	lens     lens
}

func (j *judge) walker() *walker { return &walker{judge: j, place: place{lens: lens{keep: both}}} }

// enter goes down to a named part, and returns the place to go back to.
func (w *walker) enter(name string) place {
	outer := w.place
	w.path, w.prefix = append(w.path, name), ""
	return outer
}

func (w *walker) add(f finding) {
	if w.mixed && isOneSided(f) || w.trial && f.effect == neitherWay && f.also == 0 {
		return
	}
	f.path, f.lens = strings.Join(w.path, "."), w.lens
	w.found = append(w.found, f)
}

// addAt is add for a part of the value in hand.
func (w *walker) addAt(name string, f finding) {
	outer := w.enter(name)
	w.add(f)
	w.place = outer
}

// isOneSided reports whether a finding may only mean that one side's format cannot state the thing.
func isOneSided(f finding) bool {
	switch f.what {
	case api.Added, api.Removed, api.ChangedType:
		return false
	case api.ChangedEnum:
		return f.from == api.AnyValue || f.to == api.AnyValue
	}
	return f.from == "" || f.to == ""
}

// try returns what a comparison would find.
func (w *walker) try(hasty bool, compare func(*walker)) []finding {
	if w.tried == nil {
		w.tried = map[attempt]attempted{}
	}
	t := &walker{judge: w.judge, tried: w.tried, place: w.place, mixed: w.mixed, defaults: w.defaults, implicit: w.implicit, trial: true, hasty: hasty || w.hasty}
	if t.path = slices.Clip(t.path); w.trial {
		t.open = w.open
	}
	compare(t)
	return t.found
}

type attempt struct {
	visit
	hasty, strict, text bool
}

// attempted is all that a trial needs to know of an earlier one.
type attempted struct {
	differs bool
	effect  api.Effect
}

// recall reports whether two values have been tried, and repeats the outcome.
func (w *walker) recall(key visit) bool {
	outcome, known := w.tried[attempt{key, w.hasty, w.strict, w.text}]
	if outcome.differs {
		w.found = append(w.found, finding{what: api.ChangedType, effect: outcome.effect})
	}
	return known
}

// remember keeps the outcome of trying two values, whose findings start at an index.
func (w *walker) remember(key visit, start int) {
	delete(w.open, key)
	w.tried[attempt{key, w.hasty, w.strict, w.text}] = attempted{len(w.found) > start, effects(w.found[start:])}
}

func effects(found []finding) (e api.Effect) {
	for _, f := range found {
		e |= f.effect
	}
	return e
}

// spend takes a step of the budget. With none left, it says so once and returns false.
func (w *walker) spend() bool {
	if w.steps--; w.steps < 0 && !w.spent {
		w.spent = true
		w.add(finding{what: api.ChangedOther, from: "not compared", to: "not compared", effect: eitherWay, unsure: eitherWay, why: tooLarge})
	}
	return w.steps >= 0
}

const tooLarge = "its alternatives and exchanged types are too many to compare"

// descriptions ignores how the text is wrapped.
func (w *walker) descriptions(from, to string) {
	if from != to && !w.trial && !slices.Equal(strings.Fields(from), strings.Fields(to)) {
		w.add(finding{what: api.ChangedDescription, from: from, to: to})
	}
}

func (w *walker) deprecations(from, to bool) {
	if from != to {
		w.add(finding{what: api.ChangedDeprecated, from: strconv.FormatBool(from), to: strconv.FormatBool(to)})
	}
}
