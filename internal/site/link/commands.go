package link

import (
	"slices"
	"strings"

	"almanac/internal/site/link/scan"
	"almanac/internal/site/xstrings"
)

// A flag that goes from one command often stays in others. This file reads which command a note means.

// afterCommand is words that end a command that is written without code marks.
const afterCommand = nouns + links + ". commands subcommand subcommands binary invocations component config configuration or but to in on of for from with " +
	"since because that which it will itself entirely too instead after before when if so "

// commandOf returns the programs whose flag a word is, and the same in the note's words.
func (r *reader) commandOf(p phrase, i int) (programs []string, command string) {
	token := p[i].token
	if first, _ := p.list(i); p[first].item {
		token = p[p[first].lead].token // the lead-in names the program
	}
	programs = r.programsOf(token)
	command = r.commandAfter(p, i, programs)
	if first, _, _ := strings.Cut(command, " "); scan.Lookup(r.l.names.programs, first) != "" {
		if own := scan.Lookup(r.l.names.programs, first); !slices.Contains(programs, own) {
			programs = []string{own}
		}
		if first == command {
			command = ""
		}
	}
	if len(programs) == 1 && command == "" {
		command = r.commandBefore(p, i, programs[0])
	}
	if command == "" {
		command = strings.Join(programs, " and ")
	}
	return programs, command
}

// commandAfter reads "and --y flags are deprecated for `pump drain`" after a flag.
func (r *reader) commandAfter(p phrase, at int, programs []string) string {
	i := at + 1
	for i < min(len(p), at+maxReach) && (p[i].thing != nil || xstrings.Among(p[i].text, nouns+adjectives+links+"removed dropped deleted deprecated no longer supported ")) {
		i++
	}
	if !xstrings.Among(p.text(i), " from for in of on under ") {
		return ""
	}
	for i++; xstrings.Among(p.text(i), " the command commands subcommand subcommands "); {
		i++
	}
	var commands []string
	for p.text(i) != "." && len(commands) < 8 {
		command, next := r.commandAt(p, i)
		if command == "" || len(commands) > 0 && r.Tokens[p[i].token].Span == 0 {
			break
		}
		if !p[i].program && len(programs) == 1 && len(commands) == 0 {
			command = programs[0] + " " + command
		}
		if commands, i = append(commands, command), next; xstrings.Among(p.text(i), " and or ") {
			i++
		} else if !p[i-1].comma {
			break
		}
	}
	return strings.Join(commands, " and ")
}

// commandAt returns the command that starts at a word, or "", and the word after it. It is
// a code span of lower-case words, or a program with the words that follow it.
func (r *reader) commandAt(p phrase, i int) (command string, next int) {
	first := r.Tokens[p[i].token]
	isWord := func(j int) bool {
		token := r.At(p.at(j).token)
		return p.text(j) != "." && p[j].thing == nil && token.Class == scan.Word && token.Has(scan.Lower) && !token.Has(scan.InnerUpper|scan.Dot)
	}
	if !isWord(i) || first.Span == 0 && !p[i].program || !p[i].program && first.Has(scan.Capital) {
		return "", i
	}
	for next = i + 1; next < i+6 && isWord(next) && r.Tokens[p[next].token].Span == first.Span; next++ {
		if gap := r.Between(p[next].token); first.Span == 0 && (strings.TrimSpace(gap) != "" || xstrings.Among(p[next].text, afterCommand)) {
			break
		}
	}
	if program := r.programAt(p[next-1].token); program != "" && p[i].program && r.programAt(p[i].token) == "" {
		return program, next // "API server"
	}
	return xstrings.OneLine(strings.ToLower(r.Source[first.Start:r.Tokens[p[next-1].token].End])), next
}

// commandBefore returns the last subcommand of a program that the flag's sentence
// quotes before it, or that opens the note, as in "pump drain: removed --x".
func (r *reader) commandBefore(p phrase, at int, program string) string {
	first, _ := p.list(at)
	if p[first].item {
		at = p[first].lead + 1
	}
	from, _ := p.sentence(at - 1)
	for i := at - 1; i >= max(from, 0); i-- {
		if p[i].text != program {
			continue
		}
		// Without code marks, the words after a program are its subcommand only in "pump drain --x" or "pump drain flags".
		command, next := r.commandAt(p, i)
		if r.Tokens[p[i].token].Span != 0 || next == i+2 && !strings.HasSuffix(command, "ed") && !xstrings.Among(p.text(i+1), removals+deprecations+adjectives) && (next == at || xstrings.Among(p.text(next), " flag flags ")) {
			if command != program {
				return command
			}
		}
	}
	if command, next := r.commandAt(p, 0); p[0].text == program && p.at(next-1).colon && command != program {
		return command
	}
	return ""
}
