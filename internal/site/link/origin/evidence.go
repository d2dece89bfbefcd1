package origin

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/link/scan"
)

// The points for each piece of evidence, roughly by how seldom a PR that did not add a field has it.
// Every product is converted before it is added, which keeps processors from fusing the two and rounding differently.
const (
	linkedPoints      = 5 // a note links to the field
	spelledPoints     = 4 // at most, a note has the field's compound name
	insidePoints      = 1 // or has it only inside a longer name
	announcedPoints   = 2 // the name closely follows a word such as "added"
	namePoints        = 3 // at most, for the words of its name
	pairPoints        = 2 // at most, for two of those words side by side
	bringsPoints      = 2 // a note has the name of something that came with it, or that its description has
	gatePoints        = 4 // a note names the field's gate
	kepPoints         = 3 // a note is about the field's KEP
	topicPoints       = 3 // at most, for the words of its gate's name or its KEP's title
	descriptionPoints = 3 // at most, for the words of its description
	apiKindPoints     = 3 // filed as an API change, where the release has that heading
	addsPoints        = 1 // the note opens by adding something

	ownerPoints    = 0.5 // at most, for the words of its type's name
	sigPoints      = 0.5 // the owner of its KEP is on the note
	manySIGsPoints = 0.5 // a new field touches the folders of many SIGs

	laterPoints        = -1.5 // the note opens by promoting or removing
	fixPoints          = -3   // or by fixing, testing or documenting
	unfitPoints        = -6   // and is not filed as an API change either
	namesakePoints     = -2   // the note links to another field of the same name
	otherFeaturePoints = -1.5 // the note has gates or KEPs, but not the field's
)

// opening is how many words of a note may pass before it says what it does.
const opening = 10

// usualWords is how many distinct words a note of usual length has.
const usualWords = 25

var (
	newWords    = stems("add new introduce implement support")
	addingWords = slices.Concat(newWords, stems("allow extend enable"))
	laterWords  = stems("promote graduate move moving remove deprecate")
	fixWords    = stems("fix revert test conformance doc documentation typo example clarify")
)

type field struct {
	Field
	name, owner, description bag
	words, details           []stem    // the distinct stems of its description, and with those of what came with it
	pairs                    []float64 // for each two words of its name, one over the number of PRs that have them
	related                  []name
	topics                   [][]stem
}

// A name is a compound identifier.
type name struct {
	spelling string
	stems    []stem
}

type candidate struct {
	PR
	words, topics bag
	prior         float64
}

type judge struct {
	fields []field
	prs    []candidate
	rarity rarity
}

// evidence is what speaks for one PR having added one field.
type evidence struct {
	points   float64
	named    bool
	alludes  bool // a note has the name of a kind, or its first two words
	outright bool // a note links to the field, and says that it is new
	firm     bool
	spelled  bool
	gate     bool
	explain  bool
	reasons  []string
}

// add counts a piece of evidence. Only what weighs enough is given as a reason.
func (e *evidence) add(points float64, reason, detail string) {
	e.points += points
	if e.explain && points >= 1 {
		e.reasons = append(e.reasons, reason+detail)
	}
}

func newJudge(fields []Field, prs []PR) *judge {
	j := &judge{prs: make([]candidate, len(prs))}
	hasAPIKind := slices.ContainsFunc(prs, func(pr PR) bool { return pr.APIKind })
	for i, pr := range prs {
		j.prs[i] = candidate{PR: pr, words: newBag(pr.Text), topics: newBag(strings.Join(pr.Topics, " "))}
		j.prs[i].prior = prior(&j.prs[i], hasAPIKind)
	}
	j.rarity = newRarity(j.prs)
	for _, f := range fields {
		j.fields = append(j.fields, j.prepare(f))
	}
	return j
}

func (j *judge) prepare(f Field) field {
	p := field{Field: f, name: newBag(f.Name), owner: newBag(f.Owner), description: newBag(f.Description)}
	p.words, p.details = p.description.distinct, newBag(f.Details).distinct
	for i := 0; i+2 <= len(p.name.stems); i++ {
		count := 0
		for pi := range j.prs {
			if j.prs[pi].words.hasPhrase(p.name.stems[i : i+2]) {
				count++
			}
		}
		p.pairs = append(p.pairs, 1/float64(max(count, 1)))
	}
	related := slices.Clone(f.Brings)
	for word := range strings.FieldsSeq(f.Description) {
		word = strings.Trim(word, "`\"'().,")
		if scan.Humps(word) > 2 && !strings.ContainsAny(word, "/-.:_") && !slices.Contains(f.Gates, word) && !strings.EqualFold(word, f.Name) {
			related = append(related, word)
		}
	}
	for _, spelling := range related {
		if words := stems(spelling); len(words) > 1 {
			p.related = append(p.related, name{spelling, words})
		}
	}
	for _, topic := range slices.Concat(f.Gates, f.Topics) {
		p.topics = append(p.topics, newBag(topic).distinct)
	}
	return p
}

// prior is how likely a PR is to have added any field at all.
func prior(c *candidate, hasAPIKind bool) (points float64) {
	switch {
	case c.APIKind || !hasAPIKind && c.Feature:
		points = apiKindPoints
	case !hasAPIKind:
		points = apiKindPoints - 1
	}
	if len(c.SIGs) > 2 {
		points += manySIGsPoints
	}
	for i, word := range c.words.stems[:min(len(c.words.stems), opening)] {
		switch {
		case slices.Contains(fixWords, word) && i < 4 && !c.APIKind:
			return unfitPoints
		case slices.Contains(fixWords, word) && i < 4:
			return points + fixPoints
		case slices.Contains(laterWords, word):
			return points + laterPoints
		case slices.Contains(addingWords, word):
			if _, chore := common(c.words.stems[i+1:min(i+4, len(c.words.stems))], fixWords); chore && !c.APIKind {
				return unfitPoints // "Add tests for"
			}
			return points + addsPoints
		}
	}
	return points
}

// weigh adds up the evidence. It words the reasons only if asked to explain.
func (j *judge) weigh(fi, pi int, explain bool) evidence {
	f, pr := &j.fields[fi], &j.prs[pi]
	e := evidence{points: pr.prior, explain: explain}
	j.weighName(&e, f, pr, slices.Contains(pr.Names, fi))
	j.weighFeature(&e, f, pr)
	for _, related := range f.related {
		if pr.words.hasPhrase(related.stems) && j.rarity.sum(related.stems) >= 1 {
			e.add(bringsPoints, "the note names what belongs with it: ", related.spelling)
			break
		}
	}
	likeness := max(j.likeness(f.words, pr), j.likeness(f.details, pr))
	e.add(float64(descriptionPoints*likeness), "the note and its description share uncommon words", "")
	share, _ := j.rarity.share(f.owner.stems, &pr.words)
	e.points += float64(ownerPoints * share)
	e.firm = e.firm || e.named
	if explain && pr.APIKind {
		e.reasons = append(e.reasons, "the note is filed as an API change")
	}
	return e
}

func (j *judge) weighName(e *evidence, f *field, pr *candidate, linked bool) {
	words := f.name.stems
	share, weight := j.rarity.share(words, &pr.words)
	if weight == 0 && !linked {
		return
	}
	isSection := f.Name == "spec" || f.Name == "status"                                                       // of every kind
	linked = linked || share == 1 && weight >= 0.5 && !isSection && strings.Contains(pr.Text, "."+f.Name+".") // within a longer path
	announced := share == 1 && pr.words.announces(words)
	switch {
	case f.Owner == "" && !announced:
		// Many notes use a new kind; only one brings it.
		e.alludes = pr.words.hasPhrase(words[:min(len(words), 2)])
		if pr.words.hasPhrase(words) {
			e.add(namePoints, "the note has its name", "")
		}
		return
	case linked:
		e.named, e.outright = true, announced
		e.add(linkedPoints+namePoints, "the note names it", "")
	case len(words) > 1 && pr.words.hasPhrase(words):
		whole, apart := spelling(pr.Text, f.Name)
		if !whole && !apart {
			e.add(insidePoints, "the note has a longer name that holds its name", "")
			return
		}
		e.spelled = true
		e.named = whole && !slices.Contains(pr.Linked, f.Name)
		if slices.Contains(pr.Linked, f.Name) {
			e.points += namesakePoints
		}
		e.add(float64(spelledPoints*min(weight, 1))+namePoints, "the note has its name", "")
	case len(f.owner.stems) > 1 && share == 1 && pr.words.hasPhrase(slices.Concat(f.owner.stems, words)):
		e.add(spelledPoints, "the note has its name after its type's", "")
	default:
		pair := 0.0
		for i, rarity := range f.pairs {
			if pr.words.hasPhrase(words[i : i+2]) {
				pair = max(pair, rarity)
			}
		}
		// One word says little, and a long note has many words by chance.
		worth := min(weight, 1) * min(float64(len(words))/2, 1) * min(math.Sqrt(usualWords/float64(len(pr.words.distinct))), 1)
		e.add(float64(namePoints*share*worth)+float64(pairPoints*pair), "the note has words of its name", "")
		e.named = announced && (strings.Contains(pr.Text, "`"+f.Name+"`") || strings.Contains(pr.Text, "`"+strings.ToUpper(f.Name[:1])+f.Name[1:]+"`"))
		if announced = e.named; announced && len(f.owner.stems) > 1 && pr.words.hasAll(f.owner.stems) {
			e.add(namePoints, "the note has its name and its type's", "")
		}
	}
	if announced {
		e.add(announcedPoints, "the note says that it is new", "")
	}
}

func (j *judge) weighFeature(e *evidence, f *field, pr *candidate) {
	gate, sameGate := common(f.Gates, pr.Gates)
	kep, sameKEP := common(f.KEPs, pr.KEPs)
	e.gate, e.firm = sameGate, sameGate || sameKEP
	if sameGate {
		e.add(gatePoints, "the note names its feature gate, ", gate)
	}
	if sameKEP {
		e.add(kepPoints, "the note is about its KEP, ", strconv.Itoa(kep))
	}
	if !sameGate && !sameKEP && (len(f.Gates) > 0 && len(pr.Gates) > 0 || len(f.KEPs) > 0 && len(pr.KEPs) > 0) {
		e.points += otherFeaturePoints
	}
	if _, ok := common(f.SIGs, pr.SIGs); ok {
		e.points += sigPoints
	}
	best := 0.0
	for _, topic := range f.topics {
		share, weight := j.rarity.share(topic, &pr.words)
		best = max(best, float64(share*min(weight, 1)))
	}
	if sameGate {
		best = min(best, 0.3) // the gate's own name has been counted
	}
	e.add(float64(topicPoints*best), "the note has words of its gate's name or its KEP's title", "")
	if share, weight := j.rarity.share(f.name.stems, &pr.topics); share == 1 && weight >= 0.5 {
		e.add(bringsPoints, "the title of the note's KEP has the words of its name", "")
	}
}

// likeness compares a note with a description, from 0 to 1. Short texts count
// as a little longer than they are, so that one shared word is not enough.
func (j *judge) likeness(description []stem, pr *candidate) float64 {
	shared := 0.0
	for _, word := range description {
		if pr.words.has(word) {
			shared += j.rarity.of(word)
		}
	}
	return min(4*shared/math.Sqrt(float64((len(description)+10)*(len(pr.words.distinct)+10))), 1)
}
