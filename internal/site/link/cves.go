package link

import (
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
)

// cveRule links the id of a CVE, wherever it stands.
var cveRule = rule{
	list: (*linker).addAdvisories,
	declare: func(r *reader, i int) {
		for _, id := range r.cvesIn(i) {
			r.declares(graph.CVE, strings.ToUpper(id))
		}
	},
	learn: func(l *linker, d *declared) {
		for _, id := range d.names[graph.CVE] {
			l.Add(graph.CVE, id)
		}
	},
	find: (*reader).findCVEs,
}

func (l *linker) addAdvisories() {
	for _, r := range l.Releases {
		for _, advisory := range r.Advisories {
			for _, id := range advisory.CVEs[:min(len(advisory.CVEs), graph.MaxLinks)] {
				cve := l.Add(graph.CVE, strings.ToUpper(id))
				cve.Advisories = append(cve.Advisories, graph.Advisory{Advisory: advisory, Release: r})
			}
		}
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
	start, ids := r.Tokens[i].Start, r.cvesIn(i)
	if r.Tokens[i].Class == scan.URL && len(ids) > 0 {
		r.mention(i, i, r.l.Thing(graph.CVE, ids[0]))
	}
	if r.Tokens[i].Class != scan.Word {
		return
	}
	for _, id := range ids {
		start += strings.Index(r.Source[start:], id)
		if cve := r.l.Thing(graph.CVE, id); cve != nil && !r.l.names.never[target{thing: cve}] {
			r.mentions = append(r.mentions, graph.Mention{Start: start, End: start + len(id), Thing: cve})
			r.taken[i] = true
		}
		start += len(id)
	}
}
