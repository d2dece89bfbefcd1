package link

import (
	"almanac/internal/site/graph"
	"almanac/internal/site/link/backport"
	"almanac/internal/site/link/origin"
)

// A rule is one way in which something gets linked. It fills in the steps that it
// needs. Each step runs for all rules, in the order of the list, before the next does.
type rule struct {
	// list makes the things that a source lists outright.
	list func(l *linker)
	// declare looks at a token, and tells reader.declares of a name that only texts know.
	// Of plain lower-case words it sees only "kep".
	declare func(r *reader, i int)
	// learn makes things of what all texts declared.
	learn func(l *linker, d *declared)
	// find looks at a token that no earlier rule took, and tells reader.mention what it names.
	// It sees no plain lower-case word. Like declare and read, it runs on all cores.
	find func(r *reader, i int)
	// read looks at a whole text, once its tokens are taken.
	read func(r *reader)
	// apply keeps what was found in a note's text, less what the links file took away.
	apply func(l *linker, n *graph.Note, f *findings)
	// finish runs when all notes are linked.
	finish func(l *linker)
}

var rules = []*rule{
	&listedRule,
	&trailerRule,
	&kepRule,
	&citationRule,
	&cveRule,
	&gateRule,
	&flagRule,
	&metricRule,
	&dependencyRule,
	&handleRule,
	&releaseRule,
	&statementRule,
	&apiRule,
	&ownerRule,
	&descriptionRule,
	{finish: func(l *linker) { backport.Group(l.Graph, append(l.fixes.regroupings(), l.picks()...)...) }},
	&shipmentRule,
	&candidateRule,
	&rangeRule,
	&fixRule,
	&factRule,
	{finish: func(l *linker) { origin.Find(l.Graph, l.added, l.fixes.statedOrigins()) }},
	&featureRule,
}
