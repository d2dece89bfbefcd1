package graph

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/graph/scan"
)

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
	flag    *Thing
	program string
}

func (r *reader) findFlag(i int) {
	flag := r.g.Thing(Flag, r.flagName(i))
	if flag == nil {
		return
	}
	r.mention(i, i, flag)
	for _, program := range r.programsOf(i) {
		r.usages = append(r.usages, usage{flag, program})
	}
}

func (r *reader) programAt(i int) string {
	if r.At(i).Class != scan.Word {
		return ""
	}
	if r.Is(i, "server", "manager") && r.Joined(i) { // "API server"
		if program := scan.Lookup(r.g.names.programs, r.Word(i-1)+r.Word(i)); program != "" {
			return program
		}
	}
	return scan.Lookup(r.g.names.programs, r.Word(i))
}

// programsOf returns the programs that the text gives a flag to: the command that it
// is part of, those in "--x flag of kubelet", or the last that its sentence named before it.
func (r *reader) programsOf(i int) []string {
	if head := r.commandHead(i); head >= 0 && r.programAt(head) != "" {
		return r.programList(head)
	}
	_, last := r.List(i, func(j int) bool { return r.At(j).Class == scan.Flag })
	j := last + 1
	for _, optional := range [][]string{{"command-line", "cli"}, {"flag", "flags", "option", "options", "argument"}, {"is", "was", "has", "have", "are", "were"}, {"been"}, {"added", "removed"}} {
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
	from, _ := r.Sentence(i)
	for j := i - 1; j >= from; j-- {
		if r.programAt(j) != "" {
			return r.programList(j)
		}
	}
	if r.Gap(1) == ":" && r.programAt(0) != "" {
		return r.programList(0)
	}
	return nil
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

// A programClue is a word seen where the name of a program may stand.
type programClue struct {
	word string
	role programRole
}

type programRole int

const (
	asCommand    programRole = iota // `word sub --flag`
	asSubcommand                    // `cmd word --flag`
	asPrefix                        // "word: the --flag ..."
	asOwner                         // "the word flag --x", "word's --x"
	programRoles
)

// plainWords stand where a program could, but are none.
var plainWords = []string{
	"the", "a", "an", "new", "deprecated", "removed", "add", "added", "remove", "fix", "fixed", "feature", "note", "warning", "use",
	"alpha", "beta", "experimental", "required", "flag", "flags", "cli", "command", "line", "config", "and", "or", "with", "to", "s",
}

func (r *reader) programClues(i int) (clues []programClue) {
	add := func(j int, role programRole) {
		token := r.At(j)
		if j >= 0 && token.Class == scan.Word && token.Has(scan.Lower) && !token.Has(scan.Slash|scan.Dot|scan.InnerUpper) && !r.Is(j, plainWords...) {
			clues = append(clues, programClue{strings.ToLower(r.Word(j)), role})
		}
	}
	if head := r.commandHead(i); head >= 0 {
		add(head, asCommand)
		for j := head + 1; r.At(j).Class == scan.Word && j < i; j++ {
			add(j, asSubcommand)
		}
	}
	if r.Gap(1) == ":" {
		add(0, asPrefix)
	}
	if r.Previous(i, "flag", "flags", "s") {
		add(i-2, asOwner)
	} else if r.Previous(i-1, "the") && r.Joined(i) {
		add(i-1, asOwner)
	}
	return clues
}

// choosePrograms learns the project's programs from the way its notes write commands.
// It maps each spelling to a name: "apiserver" to "kube-apiserver", if no other ends so.
func choosePrograms(clues []programClue) map[string]string {
	counts := map[string]*[programRoles]int{}
	for _, clue := range clues {
		if counts[clue.word] == nil {
			counts[clue.word] = new([programRoles]int)
		}
		counts[clue.word][clue.role]++
	}
	endings := map[string][]string{}
	programs := map[string]string{}
	for word, n := range counts {
		compound := strings.Contains(word, "-")
		if n[asCommand] > n[asSubcommand] || n[asSubcommand] == 0 && (n[asPrefix] > 0 && n[asOwner] > 0 || compound && n[asPrefix]+n[asOwner] > 1) {
			programs[word] = word
			if _, ending, ok := strings.Cut(word, "-"); ok {
				endings[ending] = append(endings[ending], word)
			}
		}
	}
	for ending, words := range endings {
		if len(words) == 1 && counts[ending] != nil && counts[ending][asSubcommand] == 0 && counts[ending][asCommand] <= counts[words[0]][asCommand] {
			programs[ending] = words[0]
		} else if len(words) > 1 {
			delete(programs, ending)
		}
	}
	return programs
}

// addUsages files a note under the programs of its flags.
func (n *Note) addUsages(usages []usage) {
	for _, u := range usages {
		if !slices.Contains(n.Things, u.flag) {
			continue // the links file took it away
		}
		components := u.flag.Components
		i, found := slices.BinarySearchFunc(components, u.program, func(c Component, name string) int { return cmp.Compare(c.Name, name) })
		if !found {
			components = slices.Insert(components, i, Component{Name: u.program})
		}
		components[i].Notes = appendLast(components[i].Notes, n)
		u.flag.Components = components
	}
}
