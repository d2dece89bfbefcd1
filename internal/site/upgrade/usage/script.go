package usage

import (
	"regexp"
	"slices"
	"strings"
)

var unitCommand = regexp.MustCompile(`^\s*(?:Exec\w+\s*=\s*[-@+!:]*|Environment\s*=)`)

// script reads a shell script, a file of variables or a unit file. If it is sure
// to be one, what cannot be read of it is listed.
func (r *reader) script(text string, at origin, sure bool) {
	if _, first := firstLine(text); unitStart.MatchString(first) || unitCommand.MatchString(first) {
		text = unitAsScript(text)
	}
	s := &shell{text: text, at: at}
	s.list(0, 0)
	if s.unclosed != nil && sure {
		r.skip(*s.unclosed, "a quote or bracket is not closed")
	}
	variables := r.variables(s.commands)
	expanded := map[string]bool{}
	expand := func(program string, args []word) (all []word) {
		for _, w := range args {
			if m := variable.FindStringSubmatch(w.text); m == nil {
				all = append(all, w)
			} else if id := program + " " + m[1]; !expanded[id] {
				expanded[id], all = true, append(all, variables[m[1]]...)
			}
		}
		return all
	}
	for _, words := range s.commands {
		if sure && strings.HasPrefix(words[0].text, "--") && slices.ContainsFunc(words, r.isWatched) {
			r.skip(words[0].at, "no program stands before these flags")
		}
		r.command(words, expand)
	}
	for _, body := range s.hereDocuments {
		r.embedded("", hereEscapes.ReplaceAllString(body.text, "$1"), body.at)
	}
}

// hereEscapes matches what lets a backslash or a variable through a here-document.
var hereEscapes = regexp.MustCompile(`\\(\\ *\n|\$)`)

// isWatched reports whether a word is a flag that would matter to some program.
func (r *reader) isWatched(w word) bool {
	flag, _, _ := strings.Cut(w.text, "=")
	return FlagName(flag) == r.GateFlag || slices.ContainsFunc(r.Programs, func(program string) bool {
		return len(r.ByKey[FlagKey+program+" "+FlagName(flag)]) > 0
	})
}

// variables returns all that is ever assigned to each variable. One that is named
// after a program, as KUBELET_EXTRA_ARGS is, holds that program's flags.
func (r *reader) variables(commands [][]word) map[string][]word {
	variables := map[string][]word{}
	for _, words := range commands {
		for _, w := range words {
			m := assignment.FindStringSubmatch(w.text)
			if m == nil {
				if among(w.text, " export local readonly declare -a -r -x ") {
					continue
				}
				break
			}
			value := word{w.text[len(m[0]):], w.at}.fields()
			if len(words) > 1 && strings.HasPrefix(words[1].text, "--") && w == words[0] {
				value = append(value, words[1:]...) // a file of variables needs no quotes
			}
			variables[m[1]] = append(variables[m[1]], value...)
			for _, program := range r.Programs {
				if strings.HasPrefix(ProgramName(m[1]), program+"-") && slices.ContainsFunc(value, func(w word) bool { return strings.HasPrefix(w.text, "--") }) {
					r.flags(program, value)
				}
			}
		}
	}
	return variables
}

// unitAsScript keeps the commands and variables of a systemd unit, each on its line.
func unitAsScript(text string) string {
	lines, continued := strings.Split(text, "\n"), false
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch key := unitCommand.FindString(line); {
		case continued && (strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";")):
			line = `\`
		case !continued && key == "":
			line = ""
		case !continued:
			line = line[len(key):]
		}
		lines[i], continued = line, strings.HasSuffix(line, `\`)
	}
	return strings.Join(lines, "\n")
}
