package graph

import (
	"strings"

	"almanac/internal/site/graph/scan"
	"almanac/internal/site/version"
)

// This file has the rules for names that need little context: CVEs, modules, people and releases.

func (r *reader) findInURL(i int) {
	r.findKEP(i)
	r.findPRURL(i)
	if ids := r.cvesIn(i); len(ids) > 0 {
		r.mention(i, i, r.g.Thing(CVE, ids[0]))
	}
}

// cvesIn returns the CVE ids in a token, as they are written.
func (r *reader) cvesIn(i int) (ids []string) {
	if token := r.Tokens[i]; token.Class != scan.URL && (!token.Has(scan.Dash) || !token.Has(scan.Digit)) {
		return nil
	}
	const shortest = len("CVE-2020-1234")
	word := r.Word(i)
	for at := 0; at+shortest <= len(word); at++ {
		if word[at+3] != '-' || word[at+8] != '-' || !strings.EqualFold(word[at:at+3], "cve") || wholeNumber(word[at+4:at+8]) < 1999 {
			continue
		}
		if end := len(word) - len(strings.TrimLeft(word[at+9:], "0123456789")); end-at >= shortest {
			ids = append(ids, word[at:end])
		}
	}
	return ids
}

func (r *reader) findCVEs(i int) {
	start := r.Tokens[i].Start
	for _, id := range r.cvesIn(i) {
		start += strings.Index(r.Source[start:], id)
		if cve := r.g.Thing(CVE, id); cve != nil && !r.g.names.never[target{thing: cve}] {
			r.mentions = append(r.mentions, Mention{Start: start, End: start + len(id), Thing: cve})
			r.taken[i] = true
		}
		start += len(id)
	}
}

// findDependency links a module's path. A name with no path, as npm has them, must be set as code.
func (r *reader) findDependency(i int) {
	if len(r.g.Things[Dependency]) > 0 && (r.Tokens[i].Has(scan.Slash) || r.Alone(i) && r.At(i).Has(scan.Dash|scan.Dot)) {
		r.mention(i, i, r.g.Thing(Dependency, r.Word(i)))
	}
}

// findHandle links a person who has a page, or a scoped package such as @babel/core.
func (r *reader) findHandle(i int) {
	switch token := r.Tokens[i]; {
	case token.Has(scan.Slash):
		r.mention(i, i, r.g.Thing(Dependency, r.Word(i)))
	case !token.Has(scan.InCode|scan.InBlock) && r.place.view != nil:
		r.mention(i, i, r.g.Thing(Author, r.Word(i)[1:]))
	}
}

// maxLinesBack is how old a release may be that a note names by its number alone.
const maxLinesBack = 3

// findRelease links "a regression in v1.27.0". Most versions in notes are those of
// other programs, so the release must follow "in" or "since", and be a recent one.
func (r *reader) findRelease(i int) {
	word := r.Word(i)
	if r.place.view == nil || strings.Count(word, ".") < 2 || !r.Previous(i, "in", "since") || r.Next(i, "of") {
		return
	}
	v, _ := version.Parse(word)
	release, own := r.g.Release(v), r.place.line
	if release == nil {
		return
	}
	if own == nil || v.Major() == own.Version.Major() && v.Minor() <= own.Version.Minor() && v.Minor() >= own.Version.Minor()-maxLinesBack {
		r.mentions = append(r.mentions, Mention{Start: r.Tokens[i].Start, End: r.Tokens[i].End, Release: release})
		r.taken[i] = true
	}
}
