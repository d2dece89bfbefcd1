package link

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
)

// flagRule links flags, and files each note under the programs that it gives them to.
var flagRule = rule{
	declare: func(r *reader, i int) {
		if r.Tokens[i].Class == scan.Flag {
			r.declares(graph.Flag, r.flagName(i))
			r.taught.programs = append(r.taught.programs, r.programClues(i)...)
		}
	},
	learn: func(l *linker, d *declared) {
		for _, name := range d.names[graph.Flag] {
			l.Add(graph.Flag, name)
		}
		l.names.programs = choosePrograms(d.programs)
		l.addListedPrograms()
	},
	find:  (*reader).findFlag,
	apply: addUsages,
}

// flagName returns a flag without its dashes, or "" for a pattern or a placeholder.
func (r *reader) flagName(i int) string {
	name := strings.ReplaceAll(r.Word(i)[2:], `\`, "")
	if r.Tokens[i].Has(scan.Partial) || strings.HasPrefix(r.After(i), "--") || slices.Contains([]string{"foo", "bar", "flag", "flags", "xxx"}, strings.ToLower(name)) {
		return ""
	}
	return name
}

// A usage says that a program has a flag.
type usage struct {
	flag    *graph.Thing
	program string
}

func (r *reader) findFlag(i int) {
	var flag *graph.Thing
	switch token := r.Tokens[i]; {
	case token.Class == scan.Flag:
		flag = r.l.Thing(graph.Flag, r.flagName(i))
	case token.Class == scan.Word && token.Has(scan.Dash|scan.InCode) && r.place.view != nil:
		flag = r.bareFlag(i)
	}
	if flag == nil {
		return
	}
	r.mention(i, i, flag)
	for _, program := range r.programsOf(i) {
		r.usages = append(r.usages, usage{flag, program})
	}
}

// bareFlag returns a known flag that is named without its dashes, in "the flag `dry-run`", or nil.
func (r *reader) bareFlag(i int) *graph.Thing {
	flag := r.l.Thing(graph.Flag, r.Word(i))
	if flag == nil || strings.HasSuffix(r.Between(i), "-") || r.programAt(i) != "" || r.gateNounAt(i) > 0 || r.Tokens[i].Span != 0 && !r.Alone(i) {
		return nil
	}
	first, last := r.List(i, func(j int) bool { return r.At(j).Class == scan.Flag || r.At(j).Has(scan.Dash) || r.Alone(j) })
	named := r.Is(first-1, "flag", "flags") && !r.Is(first-2, "feature") && (r.Joined(first) || r.Gap(first) == ":") && r.At(last+1).Class != scan.Flag
	describes := r.At(last+2).Class == scan.Flag && r.Joined(last+2) // "the `etcd` flag --x"
	if named || r.Next(last, "flag", "flags") && !describes && (r.Next(last, "flag") || first < last) {
		return flag
	}
	return nil
}

func (r *reader) programAt(i int) string {
	if r.At(i).Class != scan.Word {
		return ""
	}
	if r.Is(i, "server", "manager", "controller-manager") && r.Joined(i) { // "API server", "cloud controller manager"
		two := r.Word(i-1) + "-" + r.Word(i)
		for _, spelling := range []string{r.Word(i-2) + "-" + two, two, r.Word(i-1) + r.Word(i)} {
			if program := scan.Lookup(r.l.names.programs, spelling); program != "" {
				return program
			}
		}
		if !r.Is(i, "controller-manager") && !r.Is(i-1, "controller") {
			return "" // "service manager", "metrics server"
		}
	}
	return scan.Lookup(r.l.names.programs, r.Word(i))
}

// nearProgram is how many words before a flag a program is its owner, whatever else the sentence names.
const nearProgram = 4

// programsOf returns the programs that the text gives a flag to: the command that it
// is part of, those in "--x flag of kubelet", or the last that its sentence named before it.
func (r *reader) programsOf(i int) []string {
	if head := r.commandHead(i); head >= 0 && r.programAt(head) != "" {
		return r.programList(head)
	}
	first, last := r.List(i, func(j int) bool { return r.At(j).Class == scan.Flag })
	j := last + 1
	for _, optional := range [][]string{{"command-line", "cli", "command"}, {"line"}, {"flag", "flags", "option", "options", "argument"}, {"is", "was", "has", "have", "are", "were"}, {"been"}, {"added", "removed"}} {
		if r.Is(j, optional...) {
			j++
		}
	}
	if r.Is(j, "of", "to", "for", "in", "on", "from") && r.At(j).Sentence == r.At(i).Sentence {
		if j++; r.Is(j, "the") {
			j++
		}
	} else {
		j = last + 1 // "the --x kubelet flag"
		if !r.Next(j, "flag", "flags", "option") {
			j = -1
		}
	}
	if r.programAt(j) != "" {
		return r.programList(j)
	}
	if r.Previous(first, "flag", "flags") && r.Alone(first-2) && r.At(first-2).Class == scan.Word && r.programAt(first-2) == "" {
		return nil // "the `etcd` flag --x", of a program that is not the project's
	}
	return r.programsBefore(first)
}

// programsBefore returns the last programs that a flag's sentence names before it, or
// those that open the text, unless the flag may be one that they pass to another.
func (r *reader) programsBefore(i int) []string {
	from, to := r.Sentence(i)
	at := i - 1
	for at >= from && r.programAt(at) == "" {
		at--
	}
	if at < from {
		if at, from = 0, max(0, i-scan.Reach); r.Gap(1) != ":" || r.programAt(0) == "" {
			return nil
		}
	}
	programs := r.programList(at)
	if i-at <= nearProgram && !r.RangeHas(at, i, "sets", "passes", "passing", "writes") && r.Joined(at+1) {
		return programs
	}
	for j := from; j < to; j++ {
		other := r.programAt(j)
		if other != "" && !slices.Contains(programs, other) || r.At(j).Has(scan.Slash) && strings.Contains(r.Word(j), "flags") ||
			r.Is(j, "sets", "passes", "passing", "writes", "manifest", "manifests", "components") {
			return nil
		}
	}
	return programs
}

func (r *reader) programList(i int) (programs []string) {
	first, last := r.List(i, func(j int) bool { return r.programAt(j) != "" })
	for j := first; j <= last; j++ {
		if program := r.programAt(j); program != "" {
			programs = append(programs, program)
		}
	}
	return programs
}

// commandHead returns the first word of the code span that a flag is in, or -1.
func (r *reader) commandHead(i int) int {
	head, span := i, r.Tokens[i].Span
	for span != 0 && i-head < scan.Reach && r.At(head-1).Span == span {
		head--
	}
	if r.Is(head, "sudo") {
		head++
	}
	if r.At(head).Class != scan.Word || !r.Joined(head+1) {
		return -1
	}
	return head
}

// addUsages files a note under the programs of its flags.
func addUsages(_ *linker, n *graph.Note, f *findings) {
	for _, u := range f.usages {
		if !slices.Contains(n.Things, u.flag) {
			continue // the links file took it away
		}
		components := u.flag.Components
		i, found := slices.BinarySearchFunc(components, u.program, func(c graph.Component, name string) int { return cmp.Compare(c.Name, name) })
		if !found {
			components = slices.Insert(components, i, graph.Component{Name: u.program})
		}
		components[i].Notes = appendLast(components[i].Notes, n)
		u.flag.Components = components
	}
}
