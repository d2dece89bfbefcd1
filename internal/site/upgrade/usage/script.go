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
	owner := r.owner(s.commands)
	vars := r.variables(s.commands, owner)
	for _, words := range s.commands {
		switch {
		case !isFlag(words[0]):
		case owner != "":
			r.flags(owner, words)
		case sure && slices.ContainsFunc(words, r.isWatched):
			r.skip(words[0].at, "no program stands before these flags")
		}
		r.handedOn(words)
		r.command(words, vars)
		for _, w := range words {
			if objectLine.MatchString(w.text) && !assignment.MatchString(w.text) { // as echo pipes it to kubectl
				r.embedded("", w.text, w.at)
			}
		}
	}
	for _, body := range s.hereDocuments {
		r.embedded("", hereEscapes.ReplaceAllString(body.text, "$1"), body.at)
	}
}

// hereEscapes matches what lets a backslash or a variable through a here-document.
var hereEscapes = regexp.MustCompile(`\\(\\ *\n|\$)`)

// isWatched reports whether a word is a flag that would matter to some program.
func (r *reader) isWatched(w word) bool {
	return slices.ContainsFunc(r.Programs, func(program string) bool { return r.watches(program, w.text) })
}

func isFlag(w word) bool { return strings.HasPrefix(w.text, "--") }

// owner returns the program that a file is named after, if it holds only flags and variables, as /etc/default/kubelet does.
func (r *reader) owner(commands [][]word) string {
	name, _, _ := strings.Cut(ProgramName(r.file), ".")
	if r.depth > 0 || !r.knows(name) || slices.ContainsFunc(commands, func(words []word) bool { return !isFlag(words[0]) && !assignment.MatchString(words[0].text) }) {
		return ""
	}
	return name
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
