package origin

import (
	"slices"
	"strings"
)

// Field is a new field, or a new kind.
type Field struct {
	Name        string
	Owner       string // the name of its type; empty for a kind
	Description string
	Details     string   // the descriptions of what came with it
	Reshaped    bool     // it is only in a new version of its group, and may just have moved there
	Brings      []string // the names of the new types and fields below it
	Gates       []string // that its description or markers name
	KEPs        []int    // likewise, and those of its gates
	Topics      []string // the titles of its KEPs
	SIGs        []string // that own its KEPs
}

// PR is a pull request with all its notes in the release.
type PR struct {
	Number  int
	Text    string
	APIKind bool // a note is filed as an API change
	Feature bool // or as a feature
	Gates   []string
	KEPs    []int
	SIGs    []string
	Names   []int    // the fields that a note links to, by index
	Linked  []string // the names of the other fields that a note links to
	Topics  []string // the titles of its KEPs
}

// Answer is the PR that added a field.
type Answer struct {
	PR      int // its index, or -1 if the evidence is too weak
	Named   bool
	Reasons []string

	firm bool // it rests on a name, a gate or a KEP
}

// A PR needs a number of points, and a lead over the next one. The fewer its points, the larger the lead.
const (
	enough, lead          = 7.5, 1.0
	barelyEnough, bigLead = 6.5, 1.4
	enoughWords           = 8.5 // in place of enough, where it rests on shared words alone
)

// The points for evidence that lies in other PRs and fields.
const (
	firstPoints     = 2    // of the PRs that build one feature, the first brings its API
	outrightPoints  = 3    // no other PR links to the field and calls it new
	closeBehind     = 5    // how far behind the best such a PR may be
	companionPoints = 3    // the PR added a field with the same gate or name, or one that this refers to
	overtake        = 1    // how far behind the best a PR may be and still win by company
	strangerPoints  = -0.5 // the PR added other fields, none akin to this
	neighbourPoints = 1.5  // the PR added another field to the same type, or one that starts with the same rare word
)

// weigh returns an answer for each field.
func weigh(fields []Field, prs []PR) []Answer {
	if len(fields) == 0 {
		return nil
	}
	j := newJudge(fields, prs)
	scores := make([][]float64, len(fields))
	firsts := make([]int, len(fields))
	answers := make([]Answer, len(fields))
	for f := range fields {
		scores[f] = j.scores(f)
		if firsts[f] = j.firstOfFeature(f, scores[f]); firsts[f] >= 0 {
			scores[f][firsts[f]] += firstPoints
		}
		answers[f] = j.decide(f, scores[f], false)
	}
	// An answer that rests on words alone must agree with the fields that came with it.
	settled := slices.Clone(answers)
	for f := range fields {
		if !answers[f].firm {
			answers[f] = j.decideByCompany(f, scores[f], settled)
		}
		if answers[f].PR >= 0 && answers[f].PR == firsts[f] {
			answers[f].Reasons = append(answers[f].Reasons, "it is the first of the feature's PRs")
		}
	}
	return answers
}

// scores weighs each PR for a field.
func (j *judge) scores(f int) []float64 {
	scores := make([]float64, len(j.prs))
	var outright []int
	for p := range j.prs {
		e := j.weigh(f, p, false)
		if scores[p] = e.points; e.outright {
			outright = append(outright, p)
		}
	}
	if len(outright) == 1 {
		scores[outright[0]] += outrightPoints
	}
	return scores
}

// firstOfFeature returns the oldest of several likely PRs with one gate or KEP, or -1.
func (j *judge) firstOfFeature(f int, scores []float64) int {
	best, _ := bestOf(scores)
	var rivals []int
	for p, score := range scores {
		if score < enough || score < scores[best]-closeBehind || !j.prs[p].APIKind {
			continue
		}
		_, sameGate := common(j.prs[p].Gates, j.prs[best].Gates)
		if _, sameKEP := common(j.prs[p].KEPs, j.prs[best].KEPs); (sameGate || sameKEP) && j.weigh(f, p, false).named == j.weigh(f, best, false).named {
			rivals = append(rivals, p)
		}
	}
	if len(rivals) < 2 {
		return -1
	}
	return slices.MinFunc(rivals, func(a, b int) int { return j.prs[a].Number - j.prs[b].Number })
}

// bestOf returns the PR with the most points, or -1, and the points of the next.
func bestOf(scores []float64) (best int, next float64) {
	best = -1
	for p, score := range scores {
		if best >= 0 {
			next = max(next, min(score, scores[best]))
		}
		if best < 0 || score > scores[best] {
			best = p
		}
	}
	return best, next
}

// decide picks the leader. A PR is vouched for if it added a field of the same name.
func (j *judge) decide(f int, scores []float64, vouched bool) Answer {
	best, next := bestOf(scores)
	if best < 0 {
		return Answer{PR: -1}
	}
	score := scores[best]
	if leads := score >= enough && score-next >= lead || score >= barelyEnough && score-next >= bigLead && j.prs[best].APIKind; !leads {
		return Answer{PR: -1}
	}
	e := j.weigh(f, best, true)
	field, wordsAlone := &j.fields[f], !vouched && !e.firm && !e.spelled
	switch {
	// Shared words are enough only for a PR known to change the API, and a field known to be new.
	case wordsAlone && (!j.prs[best].APIKind || score < enoughWords && score-next < bigLead):
	case field.Reshaped && !vouched && !e.named && !e.gate:
	case field.Owner == "" && !e.named && !e.spelled && !e.alludes: // many PRs work on the feature of a new kind
	default:
		return Answer{PR: best, Named: e.named, Reasons: e.reasons, firm: e.firm}
	}
	return Answer{PR: -1}
}

func (j *judge) decideByCompany(f int, scores []float64, settled []Answer) Answer {
	points, companions := make([]float64, len(scores)), make([]*field, len(scores))
	for other, answer := range settled {
		if answer.PR < 0 || other == f {
			continue
		}
		if p := j.kinship(&j.fields[f], &j.fields[other]); p > max(points[answer.PR], 0) {
			points[answer.PR], companions[answer.PR] = p, &j.fields[other]
		} else if answer.firm && points[answer.PR] == 0 {
			points[answer.PR] = strangerPoints
		}
	}
	best, _ := bestOf(scores)
	for p, score := range scores {
		if points[p] += score; score < scores[best]-overtake {
			points[p] = min(points[p], scores[best]) // company can cast doubt on a clear leader, but not replace it
		}
	}
	best, _ = bestOf(points)
	answer := j.decide(f, points, best >= 0 && companions[best] != nil && companions[best].Name == j.fields[f].Name)
	if answer.PR >= 0 && companions[answer.PR] != nil {
		name := strings.TrimPrefix(companions[answer.PR].Owner+"."+companions[answer.PR].Name, ".")
		answer.Reasons = append(answer.Reasons, "it came with "+name+", which that PR added")
	}
	return answer
}

// kinship returns the points that one field's PR earns for another field.
func (j *judge) kinship(a, b *field) float64 {
	tells := func(a, b *field) bool {
		if b.Owner == "" { // a kind
			return a.Owner != "" && strings.Contains(a.Description, b.Name)
		}
		return len(b.name.stems) > 1 && (slices.Contains(a.Brings, b.Name) || a.description.hasPhrase(b.name.stems))
	}
	_, sameGate := common(a.Gates, b.Gates)
	sameStart := len(a.name.stems) > 2 && len(b.name.stems) > 2 && slices.Equal(a.name.stems[:2], b.name.stems[:2])
	switch {
	case sameGate || a.Name == b.Name || sameStart || tells(a, b) || slices.Contains(b.Brings, a.Name) && len(a.name.stems) > 1:
		return companionPoints
	case a.Owner != "" && a.Owner == b.Owner && (len(a.Gates) == 0 || len(b.Gates) == 0):
		return neighbourPoints
	case len(a.name.stems) > 1 && len(b.name.stems) > 1 && a.name.stems[0] == b.name.stems[0] && j.rarity.of(a.name.stems[0]) >= 0.6:
		return neighbourPoints
	}
	return 0
}

func common[T comparable](a, b []T) (item T, ok bool) {
	for _, item := range a {
		if slices.Contains(b, item) {
			return item, true
		}
	}
	return item, false
}
