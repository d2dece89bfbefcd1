package link

import (
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/catalog"
	"almanac/internal/site/link/scan"
	"almanac/internal/site/xslices"
)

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
	asNeighbour                     // a compound word anywhere before the flag in its sentence
	programRoles
)

// plainWords stand where a program could, but are none.
var plainWords = []string{
	"the", "a", "an", "new", "deprecated", "removed", "add", "added", "remove", "fix", "fixed", "feature", "note", "warning", "use",
	"alpha", "beta", "experimental", "required", "action-required", "flag", "flags", "cli", "command", "line", "config", "and", "or", "with", "to", "s",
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
	for j := i - 1; j >= 0 && r.At(j).Sentence == r.At(i).Sentence && r.At(j).Class != scan.Flag; j-- {
		if r.At(j).Has(scan.Dash) {
			add(j, asNeighbour)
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

// roleCounts is how often a word was seen in each role.
type roleCounts [programRoles]int

func (n roleCounts) total() (sum int) {
	for _, count := range n {
		sum += count
	}
	return sum
}

func (n roleCounts) isProgram(word string) bool {
	if n[asSubcommand] > 0 || n[asCommand] > 0 {
		return n[asCommand] > n[asSubcommand]
	}
	return n[asPrefix] > 0 && n[asOwner] > 0 || strings.Contains(word, "-") && n[asPrefix]+n[asOwner] > 0 && n.total() > 2
}

// choosePrograms learns the project's programs from the way its notes write commands. It maps
// each spelling to a name: "apiserver" to "kube-apiserver", if that is more common and no other ends so.
func choosePrograms(clues []programClue) map[string]string {
	counts := map[string]roleCounts{}
	for _, clue := range clues {
		n := counts[clue.word]
		n[clue.role]++
		counts[clue.word] = n
	}
	programs := map[string]string{}
	longer := map[string][]string{} // by the name less its first word
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		if !counts[word].isProgram(word) {
			continue
		}
		name := word
		if _, ending, _ := strings.Cut(word, "-"); strings.Count(ending, "-") > 1 && counts[ending].total() > 0 {
			name = ending // three words name one program, with or without a fourth
		}
		programs[word], programs[name] = name, name
		if _, ending, ok := strings.Cut(name, "-"); ok {
			longer[ending] = xslices.AppendNew(longer[ending], name)
		}
	}
	for ending, names := range longer {
		n := counts[ending]
		switch {
		case len(names) > 1:
			delete(programs, ending)
		case n.total() > 0 && n[asSubcommand] == 0 && n.total() <= counts[names[0]].total():
			programs[ending] = names[0]
		}
	}
	return programs
}

// addListedPrograms makes a program of each that has a list of flags. A name that notes
// use for the end of just one of them, such as "apiserver", leads to that one.
func (l *linker) addListedPrograms() {
	programs := l.names.programs
	for spelling, name := range programs {
		var fits []string
		for _, list := range l.catalog.FlagReach {
			if _, ending, _ := strings.Cut(list.Name, "-"); squash(name) == squash(ending) {
				fits = append(fits, list.Name)
			}
		}
		if len(fits) == 1 && !slices.ContainsFunc(l.catalog.FlagReach, func(r catalog.Reach) bool { return r.Name == name }) {
			programs[spelling] = fits[0]
		}
	}
	for _, list := range l.catalog.FlagReach {
		name, _, _ := strings.Cut(list.Name, " ")
		programs[strings.ToLower(name)] = name
	}
}
