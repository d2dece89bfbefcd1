package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// Gate is a feature gate.
type Gate struct {
	Name         string
	Description  string          // Markdown, from its page
	Stages       []Stage         // oldest first
	Removed      version.Version // the first version known to lack it, or zero
	RemovedAfter version.Version // the last known to have it, or zero where Removed is stated outright
	AsOf         version.Version // the newest version that its sources describe
	Listed       version.Version // the newest version whose list has it; zero if only a page does, which people keep by hand
	Disputes     []Dispute       // where its page and the list disagree; Stages and Removed follow the list
}

// Stage is the state of a gate from one version on.
type Stage struct {
	Version version.Version
	Name    string // "Alpha", "Beta", "GA", "Deprecated"
	Default bool
	Locked  bool
}

func (s *Stage) words() string {
	text := s.Name + " and off by default"
	if s.Default {
		text = s.Name + " and on by default"
	}
	if s.Locked {
		text += ", locked"
	}
	return text
}

// Dispute is a disagreement between sources.
type Dispute struct {
	Version version.Version // that it is about
	Text    string          // a sentence
}

// loadGates joins the lists of all versions and the gates' pages.
func loadGates(files []*source.File, cache *source.Cache, problems *diag.List) (gates []*Gate, reach Reach) {
	var lists, pages editions[*Gate]
	parsed := parseEach("gates", files, cache, problems, parseGates)
	for i, found := range parsed {
		to := &lists
		if isGatePage(files[i]) {
			to = &pages
		}
		for _, gate := range found {
			to.add(files[i].Edition(), gate.Name, gate)
		}
	}
	for _, all := range []editions[*Gate]{lists, pages} {
		all.markUnread(files, parsed, func(g *Gate) string { return g.Name })
	}
	listed, listReach := followGates(lists)
	for _, gate := range listed {
		gate.Listed = gate.AsOf
	}
	described, pageReach := followGates(pages)
	for key, page := range described {
		listed[key] = mergeGate(listed[key], page, listReach.Last())
	}
	// Lists of each version tell of removals only where they are; pages tell of all.
	if reach = listReach; len(pages) > 0 {
		reach = Reach{Versions: slices.Concat(listReach.Versions, pageReach.Versions), Dated: true}
		slices.SortFunc(reach.Versions, version.Compare)
	}
	return slices.SortedFunc(maps.Values(listed), func(a, b *Gate) int { return cmp.Compare(a.Name, b.Name) }), reach
}

func isGatePage(f *source.File) bool {
	return slices.Contains(pageEndings, strings.ToLower(path.Ext(f.Path)))
}

func parseGates(f *source.File, text []byte, problems *diag.List) []*Gate {
	read := readGateList
	if isGatePage(f) {
		read = readGatePage
	}
	gates := bounded(f, read(f, text, problems), "gates", problems)
	for _, gate := range gates {
		slices.SortStableFunc(gate.Stages, func(a, b Stage) int { return version.Compare(a.Version, b.Version) })
		if len(gate.Stages) > maxNames {
			problems.Warn(f.Pos(1), fmt.Sprintf("%s has more than %d stages, so the oldest are left out", gate.Name, maxNames), "keep those that change something")
			gate.Stages = gate.Stages[len(gate.Stages)-maxNames:]
		}
	}
	return gates
}

// followGates takes each gate from the newest edition that has it. A removed gate
// just leaves a list, so the next edition dates its removal.
func followGates(all editions[*Gate]) (gates map[string]*Gate, reach Reach) {
	gates, reach = map[string]*Gate{}, Reach{Versions: all.versions(), Dated: len(all) == 1, NoRemovals: len(all) == 1}
	if last := len(all) - 1; reach.Last() == version.Latest {
		reach.Versions[last] = cmp.Or(newestNamed(all[last].items), version.Latest)
		if last > 0 && version.Compare(reach.Versions[last], reach.Versions[last-1]) <= 0 {
			reach.Versions[last] = version.Latest
		}
	}
	for i, e := range all {
		for key, listed := range e.items {
			gate := new(*listed)
			next := i + 1
			for next < len(all) && all[next].unread[key] {
				next++
			}
			if gate.AsOf = cmp.Or(gate.AsOf, reach.Versions[i]); next < len(all) && gate.Removed.IsZero() {
				gate.Removed, gate.RemovedAfter = reach.Versions[next], reach.Versions[i]
			} else if gate.Removed == version.Latest { // its page does not say when
				gate.Removed = newest(reach.Versions[i], nextLine(gate.RemovedAfter))
			}
			gates[key] = gate
		}
	}
	return gates, reach
}

// newestNamed returns the version that a source with none of its own describes: the newest
// line in which more than a fiftieth of its gates change. A lone entry beyond that is a plan.
func newestNamed(gates map[string]*Gate) version.Version {
	var changed []version.Version
	for _, gate := range gates {
		if gate.Removed.IsNumbered() {
			changed = append(changed, gate.Removed.Line())
		} else if n := len(gate.Stages); n > 0 {
			changed = append(changed, gate.Stages[n-1].Version.Line())
		}
	}
	if changed == nil {
		return version.Version{}
	}
	slices.SortFunc(changed, version.Compare)
	return changed[len(changed)-1-len(changed)/50]
}

func newest(a, b version.Version) version.Version {
	if version.Compare(a, b) < 0 {
		return b
	}
	return a
}

// mergeGate joins a gate's page to its entry in the list, which may be nil. The list is made
// from the code, so it wins as far as it reaches; the page goes on from there.
func mergeGate(gate, page *Gate, listEnd version.Version) *Gate {
	if gate == nil {
		if listEnd.IsNumbered() && len(page.Stages) > 0 && page.Removed.IsZero() && version.Compare(page.Stages[0].Version, listEnd) < 0 {
			page.dispute(listEnd, "The gate list of %s lacks it, though its page tells of no removal.", listEnd)
		}
		return page
	}
	if gate.Description = page.Description; len(gate.Stages) == 0 {
		gate.Stages = page.Stages
	}
	agree := gate.compareStages(page)
	for _, s := range page.Stages {
		last := gate.Stages[len(gate.Stages)-1]
		if version.Compare(s.Version, newest(last.Version, gate.AsOf)) > 0 && (gate.Removed.IsZero() || version.Compare(s.Version, gate.Removed) < 0) {
			s.Locked = s.Locked || last.Locked && last.Name == s.Name && last.Default == s.Default // pages often leave it out
			gate.Stages, agree = append(slices.Clip(gate.Stages), s), true
		}
	}
	switch outlives := version.Compare(page.Removed, gate.AsOf) > 0; {
	case page.Removed.IsZero():
	case outlives && (gate.Removed.IsZero() || version.Compare(page.Removed, gate.Removed) <= 0):
		gate.Removed, gate.RemovedAfter = page.Removed, page.RemovedAfter
		if !page.RemovedAfter.IsZero() {
			gate.RemovedAfter = newest(page.RemovedAfter, gate.AsOf)
		}
	case outlives:
		gate.dispute(gate.Removed, "Its page has it until before %s, but the gate list of %s lacks it.", page.Removed, gate.Removed)
	case page.RemovedAfter.IsZero() || gate.Removed.IsZero():
		gate.dispute(page.Removed, "Its page has it removed by %s, but the gate list of %s still has it.", page.Removed, gate.AsOf)
		agree = false
	}
	if agree && gate.Removed.IsZero() {
		gate.AsOf = newest(gate.AsOf, page.AsOf)
	}
	return gate
}

// compareStages records where a page differs from the list, and reports whether they agree at the list's end.
func (g *Gate) compareStages(page *Gate) (agree bool) {
	if len(page.Stages) == 0 {
		return false
	}
	listed, described := g.Stages[0], page.Stages[0]
	// A list has the behaviour from before a gate was made to retire it as a first stage of GA.
	if !listed.Version.SameLine(described.Version) && listed.Name != "GA" {
		g.dispute(listed.Version, "The gate list has it from %s, and its page from %s.", listed.Version, described.Version)
	}
	var lines []version.Version
	for _, s := range slices.Concat(g.Stages, page.Stages) {
		lines = append(lines, s.Version.Line())
	}
	slices.SortFunc(lines, version.Compare)
	agree = true
	for _, line := range slices.CompactFunc(lines, version.Version.SameLine) {
		a, b := g.StageIn(line), page.StageIn(line)
		if a == nil || b == nil || version.Compare(line, g.AsOf) > 0 {
			continue
		}
		if agree = a.Name == b.Name && a.Default == b.Default && (a.Locked || !b.Locked); !agree {
			g.dispute(line, "For %s, the gate list says %s; its page says %s.", line, a.words(), b.words())
		}
	}
	return agree
}

// StageIn returns the stage in which a gate ends the line of a version, or nil before its first.
func (g *Gate) StageIn(v version.Version) *Stage {
	for i, s := range slices.Backward(g.Stages) {
		if version.Compare(s.Version.Line(), v.Line()) <= 0 {
			return &g.Stages[i]
		}
	}
	return nil
}

func (g *Gate) dispute(v version.Version, format string, args ...any) {
	g.Disputes = append(g.Disputes, Dispute{v, fmt.Sprintf(format, args...)})
}
