package link

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/link/backport"
	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// fixRule finds the releases that fix each CVE.
var fixRule = rule{finish: (*linker).findFixes}

// A note fixes a CVE if its words say so, or it opens or ends with the id, and the words next to that deny nothing.
const (
	negation = `(?:\b(?:not|never|nor|cannot)|n['’]t) (?:(?:yet|be|been|actually|directly|known to be) )*`
	denial   = `(?:` + negation + `(?:affect|impact|vulnerable|exposed|susceptible|exploitable|apply|applicable|fix|address|resolve|patched|mitigate)\w*` +
		`|\b(?:unaffected|unfixed|unpatched|immune|no fix|false[ -]positives?|(?:still|remains?) (?:affect\w*|vulnerable|open)|will (?:be )?fix\w*))`
	marks = "[ `*_\"'(\\[\\])]*"
)

var (
	deniedBefore = regexp.MustCompile(`(?:(?:` + denial + `|\brevert\w* (?:the )?(?:fix|patch|mitigation))(?: (?:yet )?(?:by|to|for|of)(?: [\w/-]+){0,4})?|\bas in):?` + marks + `$`)
	deniedAfter  = regexp.MustCompile(`^` + marks + `(?:https?://\S+ ?)?(?:\([^()]*\))?,? ?(?:[\w-]+ ){0,3}\w*?` + denial)
	deniedAtOnce = regexp.MustCompile(`^ ?(?:we are |is |does )?` + denial)
	// soThat makes a fix of "so that it is not vulnerable to".
	soThat  = regexp.MustCompile(`\b(?:so|ensures?|makes?) (?:[\w-]+ ){1,5}` + denial + `[^.;]*$`)
	fixWord = regexp.MustCompile(`\b(?:fix|address|resolv|mitigat|patch)\w*(?: for)?:?` + marks + `$`)
	// mends are the words of a sentence that is about a fix.
	mends = regexp.MustCompile(`\b(?:fix|addressed|resolv|patch|remediat|correct|prevent|bump|up(?:dat|grad)|no longer|so that)`)
	// compared is a CVE that only explains another, and eased one that is made less harmful, or mended in one place.
	compared = regexp.MustCompile(`\b(?:as|like|unlike|to|than|cf\.?|of|after|since|in|(?:incomplete|partial) fix\w* for)` + marks + `$`)
	unlike   = regexp.MustCompile(`\b(?:same|similar|related|compar\w+|akin|variant|class|such|like|unlike|cf|incomplete|partial|regression|described|discussed)\b`)
	eased    = regexp.MustCompile(`\b(?:mitigat|work ?-?around|tests?\b|detect|harden|reduc\w+ the)`)
	inPart   = regexp.MustCompile(`^` + marks + `for \w`)
	cited    = regexp.MustCompile(`(?:^(?:\[[^\]]*\] ?|security:? )?|[(\[])` + marks + `$`)
	// listGap is what may part the ids of one list.
	listGap = regexp.MustCompile(`^(?:[^\pL\pN.;]|https?://\S+|and|n?or)*$`)
)

// denialReach is how many bytes to each side of an id are read.
const denialReach = 160

// deniesFix reports whether a text says, of the CVEs from start to end, that it is no fix of them.
func deniesFix(text string, start, end int) bool {
	before, after := around(text, start, end)
	if deniedBefore.MatchString(before) {
		return !soThat.MatchString(before)
	}
	if title, ok := strings.CutPrefix(after, ":"); ok { // what follows mostly describes the flaw
		return deniedAtOnce.MatchString(title)
	}
	return !fixWord.MatchString(before) && deniedAfter.MatchString(after)
}

// claimsFix reports whether a note says, of the CVEs from start to end, that it fixes them.
func claimsFix(n *graph.Note, start, end int) bool {
	before, after := around(n.Text, start, end)
	if at := strings.LastIndex(before, ". "); at >= 0 {
		before = before[at+2:]
	}
	rest, _, _ := strings.Cut(after, ". ")
	words := strings.Fields(before)
	near := strings.Join(words[max(0, len(words)-5):], " ")
	switch {
	case compared.MatchString(near) && unlike.MatchString(near):
		return false
	case fixWord.MatchString(before):
		return !inPart.MatchString(after) && !eased.MatchString(near)
	case before == "" && start < denialReach/8 && strings.HasPrefix(strings.TrimLeft(after, "`*) "), ":"):
		return !strings.HasPrefix(strings.TrimLeft(after, "`*): "), "mitigat")
	}
	return !eased.MatchString(before) && (mends.MatchString(before+" "+rest) || cited.MatchString(before) || n.Kind == changelog.Security)
}

// around returns the words before and after a span, in lower case.
func around(text string, start, end int) (before, after string) {
	words := func(s string) string { return xstrings.OneLine(strings.ToLower(s)) }
	return words(text[max(0, start-denialReach):start]), words(text[end:min(len(text), end+denialReach)])
}

// fixedCVEs returns the CVEs that a note itself says it fixes. A known issue is no fix.
func fixedCVEs(n *graph.Note) (fixed []*graph.Thing) {
	if fixed = n.Of(graph.CVE); n.KnownIssue || fixed == nil {
		return nil
	}
	var named, claimed, denied []*graph.Thing
	mentions := slices.DeleteFunc(slices.Clone(n.Mentions), func(m graph.Mention) bool { return m.Thing == nil || m.Thing.Type != graph.CVE })
	for len(mentions) > 0 {
		size := 1
		for size < len(mentions) && listGap.MatchString(n.Text[mentions[size-1].End:mentions[size].Start]) {
			size++
		}
		start, end := mentions[0].Start, mentions[size-1].End
		claims, denies := claimsFix(n, start, end), deniesFix(n.Text, start, end)
		for _, m := range mentions[:size] {
			if named = xslices.AppendNew(named, m.Thing); denies {
				denied = xslices.AppendNew(denied, m.Thing)
			} else if claims {
				claimed = xslices.AppendNew(claimed, m.Thing)
			}
		}
		mentions = mentions[size:]
	}
	// One that the text does not name was linked by the links file.
	return slices.DeleteFunc(fixed, func(t *graph.Thing) bool {
		return slices.Contains(denied, t) || slices.Contains(named, t) && !slices.Contains(claimed, t)
	})
}

// findFixes gives each CVE the releases that fix it, and the reverse. A backport
// fixes what its change does, whether or not its own note names the CVE.
func (l *linker) findFixes() {
	if len(l.Things[graph.CVE]) == 0 {
		return
	}
	own, shared := map[*graph.Note][]*graph.Thing{}, map[*graph.Change][]*graph.Thing{}
	for _, n := range l.Notes {
		for _, cve := range fixedCVEs(n) {
			own[n] = append(own[n], cve)
			if len(n.Change.Notes) <= backport.MaxJoined && len(shared[n.Change]) < graph.MaxLinks {
				shared[n.Change] = xslices.AppendNew(shared[n.Change], cve)
			}
		}
	}
	ranged := map[*graph.Release][]*graph.Thing{}
	for _, cve := range l.Things[graph.CVE] {
		for _, v := range cve.Ranges.Fixes() {
			ranged[l.Release(v)] = append(ranged[l.Release(v)], cve)
		}
	}
	for _, r := range l.Releases {
		for _, a := range r.Advisories {
			for _, id := range a.CVEs[:min(len(a.CVEs), graph.MaxLinks)] {
				before, after, named := strings.Cut(a.Title, id)
				if !named {
					before, after = "", a.Title
				}
				if !deniesFix(before+after, len(before), len(before)) {
					addFix(r, l.Thing(graph.CVE, id), nil)
				}
			}
		}
		for _, n := range r.Notes {
			for _, cve := range own[n] {
				addFix(r, cve, n)
			}
			for _, cve := range shared[n.Change] {
				if !n.KnownIssue && !slices.Contains(n.Things, cve) {
					addFix(r, cve, n)
				}
			}
		}
		for _, cve := range ranged[r] {
			if !slices.Contains(r.CVEs, cve) {
				addFix(r, cve, nil)
			}
		}
	}
}

// addFix records that a release fixes a CVE, unless an advisory says that it has it.
func addFix(r *graph.Release, cve *graph.Thing, n *graph.Note) {
	if cve.Ranges.Hold(r.Version) {
		return
	}
	if len(cve.Fixes) == 0 || cve.Fixes[len(cve.Fixes)-1].Release != r {
		r.CVEs = append(r.CVEs, cve)
	}
	cve.Fixes = append(cve.Fixes, graph.Fix{Release: r, Note: n})
}
