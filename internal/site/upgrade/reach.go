package upgrade

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"almanac/internal/site/catalog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// reachCaveats says where the lists and the changelog end or have a gap, in each upgrade that goes there.
func (h *History) reachCaveats() (entries []*Entry) {
	c, all := h.g.Catalog, len(h.Ends)
	gates, flags, metrics := h.hasFacts(graph.Gate), h.hasFacts(graph.Flag), h.hasFacts(graph.Metric)
	var programs []string
	for _, r := range c.FlagReach {
		program, _, _ := strings.Cut(r.Name, " ")
		programs = append(programs, program)
	}
	programs = slices.Compact(programs)
	for _, l := range h.Lines {
		leaving, reaching := Window{l.Start, l.End, l.End, all}, Window{0, l.Start, l.Start, l.End}
		passing := Window{0, l.Start, l.End, all}
		add := func(text string, when ...Window) {
			entries = append(entries, &Entry{Part: Caveat, In: h.Ends[l.Start], When: when, caveat: []Span{{Text: text}}})
		}
		// say words the limits of some lists of one sort of thing. Lists with the same limit share a sentence.
		say := func(noun string, noted bool, lists ...catalog.Reach) {
			lists = slices.DeleteFunc(slices.Clone(lists), func(r catalog.Reach) bool { return len(r.Versions) == 0 })
			if len(lists) == 0 && noted {
				add(fmt.Sprintf("No list of %s is loaded, so only what could be read from notes is here.", noun), reaching)
			}
			for len(lists) > 0 {
				limit := h.limitAt(lists[0], l)
				var names []string
				lists = slices.DeleteFunc(lists, func(r catalog.Reach) bool {
					same := h.limitAt(r, l) == limit
					if same && r.Name != "" {
						names = append(names, r.Name)
					}
					return same
				})
				subject := "The list of " + noun
				if names != nil && len(names) < len(c.FlagReach) {
					subject += " of " + english.And(names)
				}
				switch limit.sort {
				case single:
					add(subject+" is of one version only, so what went is here only where it could be read from notes.", reaching)
				case ended:
					add(fmt.Sprintf("%s ends at %s, so later changes are here only where they could be read from notes.", subject, limit.at), reaching)
				case unbegun:
					add(fmt.Sprintf("%s starts at %s, so changes up to then are here only where they could be read from notes.", subject, limit.at), leaving)
				case skipped:
					when := []Window{leaving}
					if limit.opens { // the first line of a gap speaks for all, unless the upgrade starts in a later one
						when = append(when, reaching, passing)
					}
					add(fmt.Sprintf("%s has a gap %s, so a change around it is dated by a range, or may be missing.", subject, limit.gap), when...)
				}
			}
		}
		say("feature gates", gates, c.GateReach)
		if len(c.Gates) > 0 && c.GateReach.NoRemovals {
			add("The list of feature gates lacks those that were removed, so these are here only where they could be read from notes.", reaching)
		}
		say("flags", flags, c.FlagReach...)
		if len(programs) > 0 {
			add("Flags are listed for "+english.And(programs)+". Those of other commands, and hidden ones, are here only where they could be read from notes.", reaching)
		}
		say("metrics", metrics, c.MetricReach)
		if text, first := h.advisoryLimit(l); text != "" {
			add(text, Window{0, l.End, first, l.End})
		}
		if len(h.g.Releases) > 0 && l.Version.IsNumbered() && !slices.ContainsFunc(h.Ends[l.Start:l.End], func(e *End) bool { return e.Release != nil }) {
			add("No release notes are loaded for "+l.Version.String()+".", reaching, passing)
		}
	}
	return entries
}

// A limit is why a list says nothing of a line.
type limit struct {
	sort  int
	at    version.Version // where the list starts or ends
	gap   string          // "at v1.2", or "from v1.2 to v1.4"
	opens bool            // the line is the first of its gap
}

const (
	covered = iota
	single
	ended
	unbegun
	skipped
)

func (h *History) limitAt(r catalog.Reach, l *Line) limit {
	switch line := l.Version; {
	case !r.Dated && len(r.Versions) == 1:
		return limit{sort: single}
	case r.Has(line):
		return limit{sort: covered}
	case version.Compare(line, r.Last()) > 0:
		return limit{sort: ended, at: r.Last()}
	case version.Compare(line, r.First()) < 0:
		return limit{sort: unbegun, at: r.First()}
	case !line.IsNumbered():
		return limit{sort: covered}
	}
	first, last := l.Index, l.Index
	for first > 0 && !r.Has(h.Lines[first-1].Version) {
		first--
	}
	for last+1 < len(h.Lines) && !r.Has(h.Lines[last+1].Version) {
		last++
	}
	if first == last {
		return limit{sort: skipped, opens: true, gap: "at " + l.Version.String()}
	}
	return limit{sort: skipped, opens: first == l.Index, gap: "from " + h.Lines[first].Version.String() + " to " + h.Lines[last].Version.String()}
}

func (h *History) hasFacts(typ graph.ThingType) bool {
	return slices.ContainsFunc(h.g.Things[typ], func(t *graph.Thing) bool { return len(t.Facts) > 0 })
}

// advisoryLimit says what is not known of the CVEs of a line, from an end of it on.
func (h *History) advisoryLimit(l *Line) (text string, first int) {
	c := h.g.Catalog
	if !c.HasAdvisories && len(h.g.Things[graph.CVE]) > 0 {
		return "No list of advisories is loaded, so only the CVEs that the changelog names are here.", l.Start
	}
	if c.AdvisoriesAsOf.IsZero() {
		return "", 0
	}
	day := c.AdvisoriesAsOf.Format(time.DateOnly)
	for _, e := range h.Ends[l.Start:l.End] {
		if e.pending() || e.Release != nil && e.Release.Date > day {
			return "The advisories were last changed on " + day + ", so a later CVE is here only if the changelog names it.", e.Index
		}
	}
	return "", 0
}
