package usage

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/xstrings"
)

// variable matches a word that is a variable, or a flag whose value is one.
var variable = regexp.MustCompile(`^(--[\w-]+=)?\$[{(]?(\w+)(?:\[[@*]\]|:-)?[})]?$`)

// Words that may stand before an assignment. What echo prints is on its way to a file of variables.
const declares = " export local readonly declare echo printf -a -e -n -r -x "

// variables has all that is ever assigned to each name.
type variables map[string]*assigned

type assigned struct {
	words []word
	given map[string]bool // the programs and flags that have had them
}

func (vars variables) set(name string, value []word) {
	if vars[name] == nil {
		vars[name] = &assigned{given: map[string]bool{}}
	}
	vars[name].words = append(vars[name].words, value...)
}

// expand returns what a program's arguments stand for. It gives each variable once, so that its work stays in line with the text.
func (vars variables) expand(program string, args []word) (all []word) {
	for _, w := range args {
		m := variable.FindStringSubmatch(w.text)
		if m == nil || vars[m[2]] == nil {
			all = append(all, w)
		} else if v, flag := vars[m[2]], m[1]; !v.given[program+flag] && len(v.given) < maxGiven {
			v.given[program+flag] = true
			for _, value := range v.words {
				all = append(all, word{flag + value.text, value.at})
			}
		}
	}
	return all
}

const maxGiven = 100

// variables reads the assignments of a script. A variable that is named after a program,
// as KUBELET_EXTRA_ARGS is, holds that program's flags; any other, those of the file's owner.
func (r *reader) variables(commands [][]word, owner string) variables {
	vars := variables{}
	for _, words := range commands {
		for _, w := range words {
			m := assignment.FindStringSubmatch(w.text)
			if m == nil {
				if xstrings.Among(w.text, declares) {
					continue
				}
				break
			}
			value := word{w.text[len(m[0]):], w.at}.fields()
			if len(words) > 1 && isFlag(words[1]) && w == words[0] {
				value = append(value, words[1:]...) // a file of variables needs no quotes
			}
			vars.set(m[1], value)
			if !slices.ContainsFunc(value, isFlag) {
				continue
			}
			r.handedOn(value)
			program := owner
			for _, name := range r.Programs { // they are sorted, so the longest name wins
				if strings.HasPrefix(ProgramName(m[1]), name+"-") {
					program = name
				}
			}
			if program != "" {
				r.flags(program, value)
			}
		}
	}
	return vars
}
