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
		" nsenter xargs tini dumb-init go-runner hyperkube systemd-run RUN CMD ENTRYPOINT "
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
	if !r.runs(words, vars) {
		r.unplaced(words)
	}
}

// runs follows a command to the program that it runs, and reports whether it got there.
func (r *reader) runs(words []word, vars variables) bool {
	wrapped := false
	for i, w := range words {
		switch program := ProgramName(w.text); {
		case xstrings.Among(w.text, wrappers) || assignment.MatchString(w.text):
			wrapped = true
		case strings.HasPrefix(w.text, "-"):
			if !wrapped {
				return false
			}
		case r.knows(program):
			r.flags(program, vars.expand(program, words[i+1:]))
			return true
		case xstrings.Among(program, shells):
			c := slices.IndexFunc(words[i:], func(w word) bool { return isShort(w.text) && strings.Contains(w.text, "c") })
			return c >= 0 && i+c+1 < len(words) && r.runsScript(words[i+c+1])
		case xstrings.Among(program, engines):
			return r.runs(r.inEngine(words[i+1:]), vars)
		case program == "ssh":
			if words = overSSH(words[i+1:]); len(words) == 1 {
				return r.runsScript(words[0])
			}
			return len(words) > 0 && !slices.ContainsFunc(words, func(w word) bool { return ProgramName(w.text) == program }) && r.runs(words, vars)
		case xstrings.Among(program, wrappers):
			wrapped = true
		case !wrapped || !isShort(words[i-1].text) && strings.Trim(w.text, "0123456789smh") != "":
			return false // it is no value of a wrapper's option, nor a duration
		}
	}
	return false
}

func (r *reader) runsScript(script word) bool {
	r.nested(script.at, func() { r.script(script.text, script.at, true) })
	return true
}

// sshOption matches the options of ssh whose value is the next word.
var sshOption = regexp.MustCompile(`^-[A-Za-z46]*[BbcDEeFIiJLlmOoPpQRSWw]$`)

// overSSH returns the command among the arguments of ssh.
func overSSH(args []word) []word {
	host := false
	for i := 0; i < len(args); i++ {
		switch text := args[i].text; {
		case sshOption.MatchString(text):
			i++
		case strings.HasPrefix(text, "-"):
		case host:
			return args[i:]
		default:
			host = true
		}
	}
	return nil
}

// unplaced lists words that could not be followed, if they name a known program and then a flag that would matter to it.
func (r *reader) unplaced(words []word) {
	program, before := "", ""
	for _, w := range words {
		for _, field := range w.fields() {
			text := strings.Trim(assignment.ReplaceAllString(field.text, ""), `[],"'`)
			isValue := len(before) > 2 && strings.HasPrefix(before, "--") && !strings.Contains(before, "=") || strings.Contains(text, ":/")
			switch before = text; {
			case !strings.HasPrefix(text, "-"):
				if name := ProgramName(text); !isValue && r.knows(name) {
					program = name
				}
			case program != "" && r.watches(program, text):
				r.skip(w.at, "it is not clear whether "+program+" gets these flags")
				return
			}
		}
	}
}

// watches reports whether a flag, with or without its value, would matter to a program.
func (r *reader) watches(program, text string) bool {
	flag, _, _ := strings.Cut(text, "=")
	return FlagName(flag) == r.GateFlag || len(r.ByKey[FlagKey+program+" "+FlagName(flag)]) > 0
}

// psColumns is how many columns ps prints before a command.
const psColumns = 10

// launcherWords is how far into a command its launcher may stand, as in "sudo -E minikube".
const launcherWords = 4

// handedOn reads the flags and gates that any program takes for a known one, as k3s does with
// --kubelet-arg=a=b and minikube with --extra-config=kubelet.a=b.
func (r *reader) handedOn(words []word) {
	for i, w := range words {
		if !strings.HasPrefix(w.text, "--") {
			continue
		}
		flag, text, joined := strings.Cut(w.text, "=")
		value := word{text, w.at}
		if !joined && i+1 < len(words) {
			value = words[i+1]
		}
		p := r.placeAt(nil, PlaceKey(flag))
		for _, launcher := range words[:min(i, launcherWords)] {
			if name := ProgramName(launcher.text); p == nil && !r.knows(name) {
				p = r.placeAt([]string{name}, PlaceKey(flag))
			}
		}
		if part, rest, dotted := strings.Cut(value.text, "."); p == nil && dotted {
			if p = r.placeAt([]string{PlaceKey(flag)}, PlaceKey(part)); p != nil && len(p.Under) == 0 {
				continue // the flag has no part in it
			}
			value.text = rest
		}
		switch {
		case p == nil || value.text == "":
		case p.Holds == Flags:
			r.flags(p.Program, value.asFlags())
		case p.Holds == Gates:
			r.Checked.GateLists++
			r.gates(value)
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
		r.unplaced(args[end:])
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
