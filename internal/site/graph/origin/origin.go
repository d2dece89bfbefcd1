// Package origin weighs the evidence for which of a release's PRs added each of its
// new API fields. It works on plain values, and answers only where one PR stands out.
package origin

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Field is a new field, or a new kind.
type Field struct {
	Name        string
	Owner       string   // the name of its type; empty for a kind
	Description string   // with those of what came with it
	Brings      []string // the names of the new types and fields below it
	Gates       []string // that its description or markers name
	KEPs        []int    // likewise, and those of its gates
	Topics      []string // the titles of its KEPs
	SIGs        []string // that own its KEPs
}

// PR is a pull request with all its notes in the release.
type PR struct {
	Text    string
	APIKind bool // a note is filed as an API change
	Feature bool // or as a feature
	Gates   []string
	KEPs    []int
	SIGs    []string
	Names   []int    // the fields that a note links to, by index
	Topics  []string // the titles of its KEPs
}

// Answer is the PR that added a field.
type Answer struct {
	PR      int // its index, or -1 if the evidence is too weak
	Named   bool
	Reasons []string
	Score   float64
}

// The points for each piece of evidence. They are in proportion to how seldom a PR
// that did not add a field has it.
const (
	linkedPoints      = 5   // a note links to the field
	spelledPoints     = 4   // a note has the field's compound name
	bringsPoints      = 2   // a note has the name of something that came with it
	gatePoints        = 4   // a note names the field's gate
	kepPoints         = 3   // a note is about the field's KEP
	namePoints        = 3   // at most, for the words of its name
	ownerPoints       = 1   // at most, for the words of its type's name
	topicPoints       = 3   // at most, for the words of its gate's name or its KEP's title
	descriptionPoints = 3   // at most, for the words of its description
	sigPoints         = 0.5 // the owner of its KEP is on the note
	apiKindPoints     = 3   // filed as an API change, where the release has that heading
	addsPoints        = 1   // the note says that it adds something
	laterPoints       = -2  // the note only fixes, promotes or removes
	otherGatePoints   = -2  // the note has gates, but not the field's

	enough = 7.5 // points for an answer
	lead   = 1.0 // points ahead of the next PR
)

type field struct {
	Field
	name, owner bag
	words       []string // of its description
	brings      []bag
	topics      [][]string
}

type candidate struct {
	PR
	words    bag
	distinct []string
	topics   bag
	prior    float64
}

type judge struct {
	fields []field
	prs    []candidate
	rarity rarity
}

// evidence is what speaks for one PR having added one field.
type evidence struct {
	points  float64
	named   bool
	reasons []string
}

// Find returns an answer for each field.
func Find(fields []Field, prs []PR) []Answer {
	j := newJudge(fields, prs)
	scores := make([][]float64, len(fields))
	for f := range fields {
		scores[f] = make([]float64, len(prs))
		for p := range prs {
			scores[f][p] = j.weigh(f, p, false).points
		}
	}
	answers := make([]Answer, len(fields))
	for f := range fields {
		answers[f] = j.decide(f, scores[f])
	}
	// What is plain for one field helps those that came with it.
	settled := slices.Clone(answers)
	for f := range fields {
		if answers[f].PR < 0 {
			answers[f] = j.decideByCompany(f, scores[f], settled)
		}
	}
	return answers
}

func newJudge(fields []Field, prs []PR) *judge {
	j := &judge{rarity: rarity{notes: len(prs), counts: map[string]int{}}}
	hasAPIKind := slices.ContainsFunc(prs, func(pr PR) bool { return pr.APIKind })
	for _, pr := range prs {
		c := candidate{PR: pr, words: newBag(pr.Text), topics: newBag(strings.Join(pr.Topics, " "))}
		c.distinct = c.words.distinct()
		for _, stem := range c.distinct {
			j.rarity.counts[stem]++
		}
		c.prior = prior(c, hasAPIKind)
		j.prs = append(j.prs, c)
	}
	for _, f := range fields {
		prepared := field{Field: f, name: newBag(f.Name), owner: newBag(f.Owner), words: newBag(f.Description).distinct()}
		for _, name := range f.Brings {
			prepared.brings = append(prepared.brings, newBag(name))
		}
		for _, topic := range slices.Concat(f.Gates, f.Topics) {
			prepared.topics = append(prepared.topics, newBag(topic).distinct())
		}
		j.fields = append(j.fields, prepared)
	}
	return j
}

// prior is how likely a PR is to have added any field at all.
func prior(c candidate, hasAPIKind bool) (points float64) {
	switch {
	case c.APIKind:
		points = apiKindPoints
	case !hasAPIKind && c.Feature:
		points = apiKindPoints
	case !hasAPIKind:
		points = apiKindPoints - 1
	}
	if c.words.hasAny("add", "added", "new", "introduce", "implement", "support", "allow", "extend") {
		return points + addsPoints
	}
	if c.words.hasAny("fix", "promote", "graduate", "remove", "revert", "deprecate") {
		return points + laterPoints
	}
	return points
}

// weigh adds up the evidence. It words the reasons only if asked to explain.
func (j *judge) weigh(fi, pi int, explain bool) (e evidence) {
	f, pr := &j.fields[fi], &j.prs[pi]
	add := func(points float64, reason, detail string) {
		e.points += points
		if explain && points >= 1 {
			e.reasons = append(e.reasons, reason+detail)
		}
	}
	share, weight := j.rarity.share(f.name.stems, pr.words)
	switch {
	case slices.Contains(pr.Names, fi):
		e.named = true
		add(linkedPoints+namePoints, "the note names it", "")
	case len(f.name.stems) > 1 && pr.words.hasPhrase(f.name):
		e.named = strings.Contains(strings.ToLower(pr.Text), strings.ToLower(f.Name))
		add(float64(spelledPoints*min(weight, 1))+namePoints, "the note has its name", "")
	default:
		add(float64(namePoints*share*min(weight, 1)), "the note has words of its name", "")
	}
	for i, name := range f.brings {
		if _, weight := j.rarity.share(name.stems, pr.words); len(name.stems) > 1 && weight >= 1 && pr.words.hasPhrase(name) {
			add(bringsPoints, "the note names what came with it: ", f.Brings[i])
			break
		}
	}
	j.weighFeature(f, pr, add)
	share, _ = j.rarity.share(f.owner.stems, pr.words)
	e.points += float64(ownerPoints * share)
	add(float64(descriptionPoints*j.likeness(f, pr)), "the note and its description share uncommon words", "")
	if e.points += pr.prior; explain && pr.APIKind {
		e.reasons = append(e.reasons, "the note is filed as an API change")
	}
	return e
}

func (j *judge) weighFeature(f *field, pr *candidate, add func(points float64, reason, detail string)) {
	gate, sameGate := common(f.Gates, pr.Gates)
	if sameGate {
		add(gatePoints, "the note names its feature gate, ", gate)
	} else if len(f.Gates) > 0 && len(pr.Gates) > 0 {
		add(otherGatePoints, "", "")
	}
	if kep, ok := common(f.KEPs, pr.KEPs); ok {
		add(kepPoints, "the note is about its KEP, ", fmt.Sprint(kep))
	}
	if _, ok := common(f.SIGs, pr.SIGs); ok {
		add(sigPoints, "", "")
	}
	best := 0.0
	for _, topic := range f.topics {
		share, weight := j.rarity.share(topic, pr.words)
		best = max(best, float64(share*min(weight, 1)))
	}
	if sameGate {
		best = min(best, 0.3) // the gate's own name has been counted
	}
	add(float64(topicPoints*best), "the note has words of its gate's name or its KEP's title", "")
	if share, weight := j.rarity.share(f.name.stems, pr.topics); share == 1 && weight >= 0.5 {
		add(bringsPoints, "the title of the note's KEP has the words of its name", "")
	}
}

// likeness compares a note with a description, from 0 to 1.
func (j *judge) likeness(f *field, pr *candidate) float64 {
	_, shared := j.rarity.share(f.words, pr.words)
	if shared == 0 {
		return 0
	}
	return min(4*shared/math.Sqrt(float64((len(f.words)+10)*(len(pr.distinct)+10))), 1)
}

func common[T comparable](a, b []T) (item T, ok bool) {
	for _, item := range a {
		if slices.Contains(b, item) {
			return item, true
		}
	}
	return item, false
}

// leader returns the PR with the most points, or -1 if it has too few or too small a lead.
func leader(scores []float64) int {
	best, next := -1, 0.0
	for p, score := range scores {
		if best < 0 || score > scores[best] {
			if best >= 0 {
				next = scores[best]
			}
			best = p
		} else {
			next = max(next, score)
		}
	}
	if best < 0 || scores[best] < enough || scores[best]-next < lead {
		return -1
	}
	return best
}

func (j *judge) decide(f int, scores []float64) Answer {
	best := leader(scores)
	if best < 0 {
		return Answer{PR: -1}
	}
	e := j.weigh(f, best, true)
	return Answer{PR: best, Named: e.named, Reasons: e.reasons, Score: e.points}
}

// companyPoints go to the PR that added a field with the same gate or the same name.
const companyPoints = 3

func (j *judge) decideByCompany(f int, scores []float64, settled []Answer) Answer {
	scores = slices.Clone(scores)
	companions := map[int]string{}
	for other, answer := range settled {
		a, b := &j.fields[f], &j.fields[other]
		if _, sameGate := common(a.Gates, b.Gates); answer.PR >= 0 && companions[answer.PR] == "" && (sameGate || a.Name == b.Name || isAkin(a, b)) {
			companions[answer.PR] = strings.TrimPrefix(b.Owner+"."+b.Name, ".")
			scores[answer.PR] += companyPoints
		}
	}
	answer := j.decide(f, scores)
	if name := companions[answer.PR]; name != "" {
		answer.Reasons = append(answer.Reasons, "it came with "+name+", which that PR added")
	}
	return answer
}

// isAkin reports whether one field holds or describes the other, by name.
func isAkin(a, b *field) bool {
	tells := func(a, b *field) bool {
		return len(b.name.stems) > 1 && (slices.Contains(a.Brings, b.Name) || strings.Contains(strings.ToLower(a.Description), strings.ToLower(b.Name)))
	}
	return cmp.Or(tells(a, b), tells(b, a))
}
