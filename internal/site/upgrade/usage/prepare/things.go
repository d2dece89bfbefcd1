package prepare

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/site/version"
)

// A word to which the notes give this many times fewer flags than to another is a tool that they only mention.
const passingMention = 25

// programs returns the project's own programs: those with a list of flags, those
// that notes give flags to and, where there is no list, the one named as the project is.
func programs(g *graph.Graph, title string) (all []string) {
	for _, reach := range g.Catalog.FlagReach {
		program, _ := splitCommand(reach.Name)
		all = append(all, program)
	}
	if name := usage.ProgramName(strings.ReplaceAll(title, " ", "-")); len(all) == 0 && name != "" {
		all = append(all, name)
	}
	flags, most := map[string]int{}, 0
	for _, flag := range g.Things[graph.Flag] {
		for _, c := range flag.Components {
			name := usage.ProgramName(c.Name)
			flags[name]++
			most = max(most, flags[name])
		}
	}
	known := slices.AppendSeq(slices.Clone(all), maps.Keys(flags))
	for name, count := range flags {
		// A note's "controller-manager" is short for one of ours, but in a file it is anybody's.
		if count*passingMention >= most && !slices.ContainsFunc(known, func(full string) bool { return strings.HasSuffix(full, "-"+name) }) {
			all = append(all, name)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// splitCommand cuts the name of a list, such as "pump drain", into its program and subcommand.
func splitCommand(name string) (program, subcommand string) {
	program, subcommand, _ = strings.Cut(name, " ")
	return usage.ProgramName(program), subcommand
}

// keysOf returns the keys under which files use a gate, flag or metric.
func (p *preparer) keysOf(t *graph.Thing, programs []string) (keys []string) {
	switch t.Type {
	case graph.Gate:
		return []string{usage.GateKey + strings.ToLower(t.Name)}
	case graph.Flag:
		for _, owner := range p.owners(t, programs) {
			program, _ := splitCommand(owner)
			keys = append(keys, usage.FlagKey+program+" "+usage.FlagName(t.Name))
			if listed := listing(t, owner); listed != nil && listed.Short != "" && p.shorts[owner+" "+usage.FlagName(listed.Short)] == 1 {
				keys = append(keys, usage.FlagKey+program+" "+usage.FlagName(listed.Short))
			}
		}
	case graph.Metric:
		if keys = []string{usage.MetricKey + t.Name}; t.HasSeries() || t.Metric == nil {
			for _, series := range []string{"_bucket", "_sum", "_count"} {
				if p.g.Thing(graph.Metric, t.Name+series) == nil || p.g.Thing(graph.Metric, t.Name+series) == t {
					keys = append(keys, keys[0]+series)
				}
			}
		}
	}
	return keys
}

// owners returns the programs, or their listed subcommands, whose flag is meant. Where none is named, it is the
// only one known to have the flag or, if none is known to, any that has no subcommands.
func (p *preparer) owners(flag *graph.Thing, named []string) (programs []string) {
	if len(named) == 0 {
		for _, c := range flag.Components {
			named = append(named, c.Name)
		}
		for _, listed := range listings(flag) {
			named = append(named, listed.Program)
		}
		slices.Sort(named)
		switch named = slices.Compact(named); len(named) {
		case 0:
			return slices.DeleteFunc(slices.Clone(p.Programs), func(program string) bool { return p.branching[program] })
		case 1:
		default:
			return nil
		}
	}
	for _, name := range named {
		programs = append(programs, commandName(name))
	}
	return programs
}

func commandName(name string) string {
	program, subcommand := splitCommand(name)
	return strings.TrimSpace(program + " " + subcommand)
}

// listing returns a flag as the list of one of its owners has it, or nil.
func listing(flag *graph.Thing, owner string) *catalog.ProgramFlag {
	for _, f := range listings(flag) {
		if commandName(f.Program) == owner {
			return f
		}
	}
	return nil
}

// countShorts counts the flags that have ever had each letter, by owner and letter. One that several had tells of none.
func countShorts(g *graph.Graph) map[string]int {
	counts := map[string]int{}
	for _, flag := range g.Things[graph.Flag] {
		for _, f := range listings(flag) {
			counts[commandName(f.Program)+" "+usage.FlagName(f.Short)]++
		}
	}
	return counts
}

func listings(flag *graph.Thing) []*catalog.ProgramFlag {
	if flag.Flag == nil {
		return nil
	}
	return flag.Flag.Programs
}

var happened = map[graph.Event]string{
	graph.Removed: " is removed", graph.Deprecated: " is deprecated", graph.Unlisted: " is hidden or removed",
	graph.Renamed: " is renamed or replaced",
	graph.Enabled: " is on by default", graph.Disabled: " is off by default", graph.Locked: " is locked to its default",
	graph.LockedOn: " is locked on", graph.LockedOff: " is locked off",
}

var useFlag = regexp.MustCompile(`(?i)\buse (?:the )?--([\w-]+)(?: flag)? instead`)

// addThing adds what happened to a gate, flag or metric.
func (p *preparer) addThing(e *upgrade.Entry) {
	t, what := e.Thing, e.What
	if what == graph.Locked && t.Gate != nil { // a note says that it is, and the list to what
		if stage := t.Gate.StageIn(e.In.Version); stage != nil {
			what = map[bool]graph.Event{true: graph.LockedOn, false: graph.LockedOff}[stage.Default]
		}
	}
	r, sources := p.newRule(e, string(t.Type), string(what), nil)
	r.Name, r.URL = t.Name, route.Named(t.Type, t.Key)
	if what == graph.Removed {
		if r.Breaks = true; e.Evidence != graph.Noted || !namedLater(e) && !p.isAnyones(t) {
			r.Past = usage.Gone
		}
	}
	useURL := ""
	if use := e.Successor; use != nil {
		r.Use, useURL = use.Name, route.Named(use.Type, use.Key)
	}
	words := func(r usage.Rule, lead sentence, cure string) usage.Rule {
		r.Text = lead.text(happened[what]).since(r).instead(r, useURL).text(cure).then(sources)
		return r
	}
	switch {
	case t.Type == graph.Flag:
		for _, owner := range p.owners(t, e.Programs) {
			r := r
			program, subcommand := splitCommand(owner)
			cure, of := "", program
			if listed := listing(t, owner); listed != nil && e.Successor == nil {
				cure = advice("Deprecated. " + listed.Deprecation)
			}
			if m := useFlag.FindStringSubmatch(cure); m != nil && p.g.Thing(graph.Flag, m[1]) != nil {
				use := p.g.Thing(graph.Flag, m[1])
				r.Use, useURL, cure = use.Name, route.Named(use.Type, use.Key), ""
			}
			if r.Program, r.Test.Command = program, subcommands(e.Command, program); subcommand != "" {
				r.Test.Command = []string{subcommand}
			}
			if r.Test.Command != nil {
				of += " " + strings.Join(r.Test.Command, " or ")
			}
			p.add(words(r, sentence{}.text(" of "+of), cure), e.When, p.keysOf(t, []string{owner})...)
		}
	case what == graph.LockedOn || what == graph.LockedOff:
		against := map[graph.Event]string{graph.LockedOn: "false", graph.LockedOff: "true"}[what]
		r.Test.Is = []string{""}
		p.add(words(r, nil, " Its value here cannot be read."), e.When, p.keysOf(t, nil)...)
		r.Breaks, r.Past, r.Test.Is = true, usage.Gone, []string{against}
		p.add(words(r, sentence{}.text(" is set to "+against+", but"), " Take the setting out."), e.When, p.keysOf(t, nil)...)
	case t.Type == graph.Gate && what == graph.Removed:
		p.add(words(r, nil, " Take the setting out."), e.When, p.keysOf(t, nil)...)
	case t.Metric != nil && r.Use == "" && happened[what] != "":
		p.add(words(r, nil, advice(t.Metric.Help)), e.When, p.keysOf(t, nil)...)
	case happened[what] != "":
		p.add(words(r, nil, ""), e.When, p.keysOf(t, nil)...)
	}
}

// isAnyones reports whether a metric's first word starts none that the project lists. Such a
// name, as http_request_size_bytes is, is likelier some other program's than a use of one long gone.
func (p *preparer) isAnyones(t *graph.Thing) bool {
	first, _, _ := strings.Cut(t.Name, "_")
	listed := p.g.Catalog.Metrics
	return t.Type == graph.Metric && len(listed) > 0 && !slices.ContainsFunc(listed, func(m *catalog.Metric) bool { return strings.HasPrefix(m.Name, first+"_") })
}

// namedLater reports whether a later line has a note that names a removed thing, and not as
// removed. Its name may then be in use again, so that nobody should be told that it is long gone.
func namedLater(e *upgrade.Entry) bool {
	return slices.ContainsFunc(e.Thing.Notes, func(n *graph.Note) bool {
		return version.Compare(n.Release.Version.Line(), e.In.Line.Version) > 0 &&
			!slices.ContainsFunc(n.Statements, func(s graph.Statement) bool { return s.Thing == e.Thing && s.What == graph.Removed })
	})
}

// subcommands returns the ones of a program that a note's words name, as in "pump fill|drain".
func subcommands(command, program string) (all []string) {
	for part := range strings.SplitSeq(strings.NewReplacer(", and ", ",", " and ", ",", " or ", ",", ", ", ",").Replace(command), ",") {
		words, ok := strings.CutPrefix(part, program+" ")
		if !ok {
			continue
		}
		last := strings.LastIndex(words, " ") + 1
		for _, choice := range strings.FieldsFunc(words[last:], func(r rune) bool { return r == '|' || r == '/' }) {
			all = append(all, words[:last]+choice)
		}
	}
	return all
}
