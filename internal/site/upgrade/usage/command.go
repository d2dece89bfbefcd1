package usage

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/xstrings"
)

// word is one argument of a command.
type word struct {
	text string
	at   origin
}

// fields splits a word at its spaces, as a shell does with a variable.
func (w word) fields() (words []word) {
	for _, text := range strings.Fields(w.text) {
		words = append(words, word{strings.Trim(text, `"'`), origin{w.at.line, true}})
	}
	return words
}

// asFlags returns the flags of a word that is "--a --b", or one flag less its dashes.
func (w word) asFlags() []word {
	if strings.HasPrefix(w.text, "-") {
		return w.fields()
	}
	return []word{{"--" + w.text, w.at}}
}

// Programs that run another one, which their arguments name.
const (
	shells   = " sh bash ash dash zsh "
	engines  = " docker podman nerdctl "
	wrappers = " if then elif else do while until ! { $ sudo doas env exec command nohup time timeout nice ionice setsid" +
		" nsenter xargs tini dumb-init go-runner hyperkube "
)

var (
	assignment = regexp.MustCompile(`^([A-Za-z_]\w*)\+?=`)
	cpuTime    = regexp.MustCompile(`^[\d:-]+:\d\d$`)
	platform   = regexp.MustCompile(`(?:\.exe|-amd64|-arm64)$`)
)

// ProgramName returns the program that a path, an image or a variable such as $KUBECTL names.
func ProgramName(text string) string {
	if len(text) > longLine {
		return ""
	}
	text, _, _ = strings.Cut(text, "@")
	text, _, _ = strings.Cut(text[strings.LastIndexAny(text, `/\`)+1:], ":")
	return platform.ReplaceAllString(strings.ToLower(strings.ReplaceAll(strings.Trim(text, "${}"), "_", "-")), "")
}

func (r *reader) knows(program string) bool { return slices.Contains(r.Programs, program) }

// command reads a command line.
func (r *reader) command(words []word, vars variables) {
	for i := min(len(words)-1, psColumns); i > 3; i-- {
		if cpuTime.MatchString(words[i-1].text) && r.knows(ProgramName(words[i].text)) {
			words = words[i:] // a line of ps
			break
		}
	}
	wrapped := false
	for i, w := range words {
		switch program := ProgramName(w.text); {
		case xstrings.Among(w.text, wrappers) || assignment.MatchString(w.text):
			wrapped = true
		case strings.HasPrefix(w.text, "-"):
			if !wrapped {
				return
			}
		case r.knows(program):
			r.flags(program, vars.expand(program, words[i+1:]))
			return
		case xstrings.Among(program, shells):
			if c := slices.IndexFunc(words[i:], func(w word) bool { return isShort(w.text) && strings.Contains(w.text, "c") }); c >= 0 && i+c+1 < len(words) {
				script := words[i+c+1]
				r.nested(script.at, func() { r.script(script.text, script.at, true) })
			}
			return
		case xstrings.Among(program, engines):
			r.command(r.inEngine(words[i+1:]), vars)
			return
		case xstrings.Among(program, wrappers):
			wrapped = true
		case !wrapped || !isShort(words[i-1].text) && strings.Trim(w.text, "0123456789smh") != "":
			return // it is no value of a wrapper's option, nor a duration
		}
	}
}

// psColumns is how many columns ps prints before a command.
const psColumns = 10

// handedOn reads the flags that any program takes for a known one, as k3s does with --kubelet-arg.
func (r *reader) handedOn(words []word) {
	for i, w := range words {
		if !strings.HasPrefix(w.text, "--") {
			continue
		}
		flag, value, joined := strings.Cut(w.text, "=")
		switch p := r.placeAt(nil, PlaceKey(flag)); {
		case p == nil || p.Holds != Flags:
		case joined:
			r.flags(p.Program, word{value, w.at}.asFlags())
		case i+1 < len(words):
			r.flags(p.Program, words[i+1].asFlags())
		}
	}
}

func isShort(text string) bool { return len(text) > 1 && text[0] == '-' && text[1] != '-' }

// inEngine returns the arguments of "docker run" from the image or program on that the site knows.
func (r *reader) inEngine(args []word) []word {
	if len(args) == 0 || args[0].text != "run" {
		return nil
	}
	for i := 1; i < len(args); i++ {
		if text := args[i].text; r.knows(ProgramName(text)) && !strings.HasPrefix(text, "-") && !strings.Contains(text, ":/") && args[i-1].text != "--name" {
			return args[i:]
		}
	}
	return nil
}

// flags reads the arguments of a known program.
func (r *reader) flags(program string, args []word) {
	r.Checked.Commands++
	r.Checked.met(FlagKey + program)
	if end := slices.IndexFunc(args, func(w word) bool { return w.text == "--" }); end >= 0 {
		args = args[:end] // the rest is another program's
	}
	var subcommand []string
	for _, w := range args {
		if len(subcommand) < 6 && !strings.HasPrefix(w.text, "-") && len(w.text) < 40 {
			subcommand = append(subcommand, w.text)
		}
	}
	words := strings.Join(subcommand, " ")
	for i, w := range args {
		if !strings.HasPrefix(w.text, "-") {
			continue
		}
		flag, value, joined := strings.Cut(w.text, "=")
		r.use(Use{Key: FlagKey + program + " " + FlagName(flag), Value: words}, w.at, strings.TrimLeft(flag, "-"))
		switch {
		case FlagName(flag) != r.GateFlag:
		case joined:
			r.gates(word{value, w.at})
		case i+1 < len(args):
			r.gates(args[i+1])
		}
	}
}

// gates reads "A=true,B=false". A name may have its component before it, as in "kube:A".
func (r *reader) gates(w word) {
	r.Checked.met(GateKey)
	for setting := range strings.SplitSeq(w.text, ",") {
		if name, value, ok := strings.Cut(setting, "="); strings.ContainsAny(name, "${") {
			r.skip(w.at, "a variable holds feature gates, and its value is not in the file")
		} else if ok {
			r.gate(word{name[strings.LastIndex(name, ":")+1:], origin{w.at.line, true}}, value)
		}
	}
}

func (r *reader) gate(name word, value string) {
	const around = " \t\n\"'"
	switch value = strings.ToLower(strings.Trim(value, around)); {
	case xstrings.Among(value, " true t 1 yes on "):
		value = "true"
	case xstrings.Among(value, " false f 0 no off "):
		value = "false"
	default:
		value = ""
	}
	text := strings.Trim(name.text, around)
	r.use(Use{Key: GateKey + strings.ToLower(text), Value: value}, name.at, text)
}
