package upgrade

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/graph"
)

// A flag that goes from one command often stays in others. This file reads which command a note means.

const (
	quote       = "[`'\"]"
	commandWord = `[a-z][\w./|-]*`
	quotedName  = quote + commandWord + `(?: ` + commandWord + `)*` + quote
)

var (
	// toCommand passes " and --y flags are deprecated for the ", from a flag to its command.
	toCommand = regexp.MustCompile("^(?:[\\s,*`'\"]|--[\\w-]+|\\([^()]*\\)|(?i:" +
		strings.Join(strings.Fields(nouns+adjectives+links+"removed dropped deleted deprecated no longer supported"), "|") + `)\b)*` +
		`(?:from|for|in|of|on|under)\s+(?:the\s+)?(?:(?:sub)?commands?\s+)?`)
	quotedList = regexp.MustCompile(`^` + quotedName + `(?:(?:,? and |,? or |, )` + quotedName + `)*`)
	bareWords  = regexp.MustCompile(`^[a-z][\w-]*(?: [a-z][a-z/|-]*){0,4}`)
	isVersion  = regexp.MustCompile(`^v\d`)
)

// afterCommand is words that end a command that is written without quotes.
const afterCommand = nouns + links + " commands subcommand subcommands binary component config configuration or but to in on of for from with " +
	"since because that which it will itself entirely too instead after before when if so now "

// commandReach is how many bytes to each side of a flag are searched for its command.
const commandReach = 400

// commandOf returns the programs or commands whose flag a mention is, in the note's words, or "".
func commandOf(n *graph.Note, m graph.Mention) string {
	var programs []string
	for _, c := range m.Thing.Components {
		if slices.Contains(c.Notes, n) {
			programs = append(programs, c.Name)
		}
	}
	command := commandAfter(n.Text[m.End:min(len(n.Text), m.End+commandReach)], programs)
	if len(programs) == 1 && (command == "" || command == programs[0]) {
		command = commandBefore(n.Text[max(0, m.Start-commandReach):m.Start], programs[0])
	}
	if command == "" || slices.Contains(programs, command) {
		return strings.Join(programs, " and ")
	}
	return command
}

// commandAfter reads "from `pump drain`" in the text that follows a flag.
func commandAfter(text string, programs []string) string {
	lead := toCommand.FindString(text)
	if text = text[len(lead):]; lead == "" {
		return ""
	}
	command := strings.NewReplacer("`", "", "'", "", `"`, "").Replace(quotedList.FindString(text))
	quoted := command != ""
	if !quoted {
		command = bareCommand(text)
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(command, ",", ""), " ")
	switch {
	case command == "" || isVersion.MatchString(command):
		return ""
	case slices.Contains(programs, first) || isProgram(first) && first != "server" && first != "manager":
		return command
	case !quoted:
		return ""
	case len(programs) == 1:
		return programs[0] + " " + command
	}
	return command
}

// commandBefore returns the last subcommand of a program that the flag's sentence
// quotes before it, or that opens the note, as in "pump drain: removed --x".
func commandBefore(text, program string) string {
	text = strings.ToLower(text)
	sentence := text[strings.LastIndex(text, ". ")+1:]
	if at := strings.LastIndex(sentence, "`"+program+" "); at >= 0 {
		return bareWords.FindString(sentence[at+1:])
	}
	if opening, _, ok := strings.Cut(text, ":"); ok && strings.HasPrefix(opening, program+" ") && bareCommand(opening) == opening {
		return opening
	}
	return ""
}

func bareCommand(text string) string {
	words := strings.Fields(bareWords.FindString(text))
	if end := slices.IndexFunc(words, func(w string) bool { return among(w, afterCommand) }); end >= 0 {
		words = words[:end]
	}
	return strings.Join(words, " ")
}
