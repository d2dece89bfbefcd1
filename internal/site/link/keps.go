package link

import (
	"strconv"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/link/scan"
)

// kepRule links a KEP by its number or its address.
var kepRule = rule{
	declare: func(r *reader, i int) {
		if number, _, sure := r.kepAt(i); sure {
			r.declares(graph.KEP, number)
		}
	},
	learn: func(l *linker, d *declared) {
		for _, number := range d.names[graph.KEP] {
			l.AddNumbered(graph.KEP, wholeNumber(number))
		}
	},
	find: (*reader).findKEP,
}

// A kepLink is the address that a text gives for a KEP.
type kepLink struct {
	kep *graph.Thing
	url string
}

// addSources gives each KEP the newest address that a text has for it.
func addSources(links []kepLink) {
	for _, link := range links {
		if link.kep.URL == "" {
			link.kep.URL = link.url
		}
	}
}

func (r *reader) findKEP(i int) {
	if token := r.Tokens[i]; token.Class != scan.URL && (token.Class != scan.Word || !token.Has(scan.Capital|scan.InnerUpper|scan.Digit)) {
		return
	}
	if number, last, _ := r.kepAt(i); number != "" {
		kep := r.l.Thing(graph.KEP, number)
		r.mention(i, last, kep)
		if url := r.Word(i); kep != nil && r.Tokens[i].Class == scan.URL && strings.HasPrefix(url, "https://") {
			url, _, _ = strings.Cut(url, "#")
			r.sources = append(r.sources, kepLink{kep, url})
		}
	}
}

// kepAt reads "KEP-123", "KEP 123" or a KEP's address at token i. It is not sure of an
// issue of the enhancements repository: a KEP has its issue's number, but not every issue has a KEP.
func (r *reader) kepAt(i int) (number string, last int, sure bool) {
	word := r.Word(i)
	switch token := r.Tokens[i]; {
	case len(word) < 3:
		return "", i, false
	case token.Class == scan.URL || token.Has(scan.Slash):
		number, sure = kepInURL(word)
		return number, i, sure
	case word[0]|0x20 != 'k' || !strings.EqualFold(word[:3], "kep"):
		return "", i, false
	}
	number, last = strings.TrimPrefix(word[3:], "-"), i
	if len(word) == 3 && (r.Joined(i+1) || r.Gap(i+1) == ":") {
		number, last = strings.TrimPrefix(r.Word(i+1), "#"), i+1
	}
	number, _, _ = strings.Cut(number, "-")
	// A link to the pull request that proposed a KEP is often named after the former.
	if !isKEPNumber(number) || r.At(last+1).Class == scan.URL && strings.Contains(r.Word(last+1), "/pull/"+number) {
		return "", i, false
	}
	return number, last, true
}

// isKEPNumber is false for the dates and the padded serial numbers that early KEPs were filed under.
func isKEPNumber(s string) bool { return wholeNumber(s) > 0 && len(s) <= 5 && s[0] != '0' }

func kepInURL(url string) (number string, sure bool) {
	url, _, _ = strings.Cut(url, "#")
	if _, folders, ok := strings.Cut(url, "/keps/"); ok {
		for folder := range strings.SplitSeq(folders, "/") {
			if number, _, ok := strings.Cut(folder, "-"); ok && isKEPNumber(number) {
				return number, true
			}
		}
		return "", false
	}
	for _, address := range kubernetes.KEPAddresses {
		if _, rest, ok := strings.Cut(url, address.Prefix); ok && isKEPNumber(strings.TrimSuffix(rest, "/")) {
			return strings.TrimSuffix(rest, "/"), address.Sure
		}
	}
	return "", false
}

// wholeNumber returns the number that is all of s, or 0.
func wholeNumber(s string) int {
	if s == "" || len(s) > 9 || strings.Trim(s, "0123456789") != "" {
		return 0
	}
	n, _ := strconv.Atoi(s)
	return n
}
