package prepare

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
)

func isKind(th *api.TypeHistory) bool {
	return slices.ContainsFunc(th.Versions, func(t *api.Type) bool { return t.Served() && t.GroupVer != "" })
}

// scheduled is the change of a kind that the target serves, and a later version does not.
const scheduled = "scheduled"

// addKinds adds the removals and deprecations of kinds, which go by their names, and the removals to come.
func (p *preparer) addKinds(facts map[string][]*upgrade.Entry) {
	for name, entries := range facts {
		if _, known := p.Kinds[name]; !known {
			p.Kinds[name] = "" // only the links file tells of it
		}
		for _, e := range entries {
			p.addKind(name, e, entries)
		}
	}
	for _, th := range p.g.API.Types {
		if plan := th.Schedule(); isKind(th) && plan != nil && !plan.RemovedIn.IsZero() {
			if name := kindName(th.Newest()); !slices.ContainsFunc(facts[name], isRemoval) {
				r := usage.Rule{What: "kind", Name: name, Release: plan.RemovedIn.String(), Evidence: string(graph.Listed), URL: route.Type(th.Newest())}
				p.addScheduled(r, th.Newest(), len(p.h.Ends), nil)
			}
		}
	}
}

func isRemoval(e *upgrade.Entry) bool { return e.Part == upgrade.Kinds }

func (p *preparer) addKind(name string, e *upgrade.Entry, all []*upgrade.Entry) {
	t := e.Kind.Type
	var notes []*graph.Note
	if t != nil && p.g.TypeLinks[t.History] != nil {
		notes = p.g.TypeLinks[t.History].Notes
	}
	change := graph.Deprecated
	if isRemoval(e) {
		change = graph.Removed
	}
	if isRemoval(e) && t != nil && e.In.Release != nil {
		notes = slices.Concat(notes, sweeping(e.In.Release, t))
	}
	r, sources := p.newRule(e, "kind", string(change), notes)
	if r.Name, r.Use, r.URL = name, e.UseVersion, e.In.Span().URL; t != nil {
		r.URL = route.Type(t)
	}
	text := sentence{}.text(" is deprecated").since(r)
	switch next := slices.IndexFunc(all, func(o *upgrade.Entry) bool { return isRemoval(o) && o.In.Index > e.In.Index }); {
	case isRemoval(e):
		r.Breaks, r.Past = true, usage.Gone
		if text = (sentence{}).text(" is not served").since(r); r.Use == "" {
			text = text.text(" No version of it is left.")
		}
		if t != nil && e == all[slices.IndexFunc(all, func(o *upgrade.Entry) bool { return isRemoval(o) && o.In == e.In })] {
			p.addScheduled(r, t, e.In.Index, sources)
		}
	case next >= 0:
		text = text.text(" It is gone by " + all[next].In.Version.String() + ".")
	case !e.RemovedIn.IsZero():
		text = text.text(" It is to go in " + e.RemovedIn.String() + ".")
	}
	if r.Use == "" && t != nil && !isRemoval(e) {
		text = text.text(advice(t.Description))
	}
	r.Text = text.instead(r, typeURL(e.Use)).then(sources)
	p.add(r, e.When, usage.KindKey+name)
}

var sweeps = regexp.MustCompile(`(?i)\b(alpha|beta) APIs\b[^\n]* no longer served`)

// sweeping returns the notes of a release that end the APIs of a kind's maturity all at once, and name none.
func sweeping(release *graph.Release, t *api.Type) []*graph.Note {
	return slices.DeleteFunc(slices.Clone(release.Notes), func(n *graph.Note) bool {
		if len(n.API) > 0 || !strings.Contains(n.Text, "served") {
			return true
		}
		m := sweeps.FindStringSubmatch(n.Text)
		return m == nil || !strings.Contains(t.GroupVer, strings.ToLower(m[1]))
	})
}

// addScheduled warns of a removal in the targets before an end that serve the kind, each with what it has instead.
func (p *preparer) addScheduled(r usage.Rule, t *api.Type, end int, sources sentence) {
	r.Change, r.Breaks, r.Past = scheduled, false, usage.Due
	key := usage.KindKey + r.Name
	for start, next := 0, 0; start < end; start = next {
		a := p.h.Ends[start].API
		for next < end && p.h.Ends[next].API == a {
			next++
		}
		if a == nil || !t.History.In(a).Served() {
			continue
		}
		use := p.g.API.Replacement(t, a)
		if r.Use = ""; use != nil && api.CompareGroupVersions(use.GroupVer, t.GroupVer) <= 0 {
			r.Use = use.APIVersion()
		}
		if last := len(p.ByKey[key]) - 1; last >= 0 && p.ByKey[key][last].End == start && p.ByKey[key][last].Use == r.Use && p.ByKey[key][last].Change == scheduled {
			p.ByKey[key][last].End = next
			continue
		}
		r.Text = sentence{}.text(" will not be served").since(r).instead(r, typeURL(use)).then(sources)
		p.add(r, []upgrade.Window{{ToMin: start, ToMax: next}}, key)
	}
}

func typeURL(t *api.Type) string {
	if t == nil {
		return ""
	}
	return route.Type(t)
}
