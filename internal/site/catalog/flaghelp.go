package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// readHelp reads what a program prints for --help. The libraries differ in detail, but
// all give a flag a line that starts with its names, and indent the rest of its help.
func readHelp(text string) (flags []*listedFlag) {
	text = strings.ReplaceAll(text, "\t", "        ")
	var open []*listedFlag // the names of the entry that is being read
	var help strings.Builder
	indent, nameColumn, examples, twoDashes := 0, -1, false, false
	columns := map[int]bool{} // in which long names have stood
	finish := func() {
		said, value := cutDefault(strings.TrimSpace(help.String()))
		for _, flag := range open {
			flag.Help, flag.Default = said, cmp.Or(value, flag.Default)
		}
		flags, open, nameColumn = append(flags, open...), nil, -1
		help.Reset()
	}
	for line := range strings.Lines(text) {
		if len(flags) > maxEntries {
			return flags
		}
		content := strings.TrimSpace(line)
		column := len(line) - len(strings.TrimLeft(line, " "))
		if content == "" {
			if open == nil {
				nameColumn = -1
			}
			continue
		}
		if !examples && (nameColumn < 0 || column <= nameColumn) {
			if entry, rest := readEntry(content, columns[column+len(shortName.FindString(content))]); entry != nil {
				finish()
				open, indent, nameColumn = entry, column, column
				if !strings.HasPrefix(content, "--") {
					nameColumn += max(len("-x, "), len(shortName.FindString(content)))
				}
				columns[nameColumn] = true
				twoDashes = twoDashes || strings.Contains(content[:len(content)-len(rest)], "--")
				help.WriteString(rest)
				continue
			}
		}
		switch lower := strings.ToLower(content); {
		case open != nil && column > indent:
			help.WriteString(separator(content) + content)
		case column == 0 || open != nil || strings.HasSuffix(content, ":") && !strings.HasPrefix(content, "#"):
			finish()
			examples = strings.HasPrefix(lower, "example")
			if strings.HasPrefix(lower, "usage: ") {
				nameColumn = len("usage:") // what is indented further is the rest of the synopsis
			}
		}
	}
	finish()
	// Where no name has two dashes, a single letter is a name like any other.
	if twoDashes {
		flags = slices.DeleteFunc(flags, func(f *listedFlag) bool { return f.name == "" })
	}
	for _, flag := range flags {
		if flag.name == "" {
			flag.name, flag.Short = flag.Short, ""
		}
	}
	return flags
}

// separator keeps the lines of a list, such as "Name=true|false (BETA)", and joins those that were only wrapped.
func separator(line string) string {
	if word, _, _ := strings.Cut(line, " "); word == "-" || word == "*" || strings.Contains(word, "=true|false") {
		return "\n"
	}
	return " "
}

var (
	shortName = regexp.MustCompile(`^-[^\s,-]{1,3}, +`)
	// crowded matches an entry whose names fill their column, so that one space parts them from the help.
	crowded = regexp.MustCompile(`^((?:-\w, )?--[\w.-]+(?:\[?=[^\s"']+| <[^>]*>| [A-Z_]{2,})?) (\pL\S* .*)`)
)

// readEntry reads a line that starts a flag's entry, and returns the start of its help too. Only a line
// that is aligned with an entry above can be told from a sentence that happens to start with a flag.
func readEntry(line string, aligned bool) (flags []*listedFlag, help string) {
	if line[0] != '-' || strings.HasSuffix(line, ` \`) {
		return nil, ""
	}
	if short := shortName.FindString(line); short != "" {
		switch rest := line[len(short):]; {
		case short[2] == ',' && isName("a"+short[1:2], ""):
			line = short[:len("-x, ")] + rest
		case strings.HasPrefix(rest, "--"): // after a form such as "-#" or "-nv"
			line = rest
		}
	}
	names, help, _ := strings.Cut(line, "  ")
	if before, after, ok := strings.Cut(line+" ", ": "); ok && len(before) < len(names) && strings.Contains(before, "=") {
		names, help = before, after // "--all=false: help"
	} else if m := crowded.FindStringSubmatch(names[:min(len(names), maxText)]); m != nil && (aligned || strings.HasSuffix(m[1], ">")) {
		names, help = m[1], line[len(m[1]):]
	}
	return readNames(names), strings.TrimSpace(help)
}

// flagName matches a name where one may start: "-o FILE, --output=FILE", "-o|--output", "--[no-]colour".
var flagName = regexp.MustCompile(`(?:^|[,|/] ?| )(--?)(?:\[no-\])?([A-Za-z0-9?][\w.-]*)`)

// readNames reads the names of a flag and what stands after them: its type, a placeholder or its default.
// It returns a flag for each long name, one with no name for a letter alone, and nil for a sentence.
func readNames(text string) (flags []*listedFlag) {
	if len(text) > maxText {
		return nil
	}
	var shared ProgramFlag
	var names []string
	head := text
	if at := strings.IndexAny(text, `="'`); at >= 0 {
		head = text[:at] // a default may have dashes of its own
	}
	matches := flagName.FindAllStringSubmatchIndex(head, maxAliases)
	if len(matches) == 0 || matches[0][0] != 0 {
		return nil
	}
	for i, m := range matches {
		if i > 0 && len(strings.Fields(text[matches[i-1][1]:m[0]])) > 3 {
			return nil
		}
		switch name := strings.TrimRight(text[m[4]:m[5]], "."); {
		case len(name) == 1 && m[3]-m[2] == 1:
			shared.Short = name
		case len(name) <= maxName && (m[3]-m[2] == 2 || isName(name, "-_.")):
			names = append(names, name)
		}
	}
	rest := strings.TrimSpace(strings.Trim(text[matches[len(matches)-1][1]:], ". "))
	value, stated := strings.CutPrefix(rest, "=")
	switch {
	case rest == "" || rest == ">":
	case rest[0] == '\'' || stated && !isPlaceholderValue(value):
		shared.Default = value
	case strings.Count(rest, " ") > 0 && !strings.ContainsAny(rest, "<[{=") && rest != strings.ToUpper(rest):
		return nil
	default:
		shared.Type = value
	}
	if names == nil && shared.Short != "" {
		names = []string{""}
	}
	for _, name := range names {
		flags = append(flags, &listedFlag{name: name, ProgramFlag: shared})
	}
	return flags
}

// isPlaceholderValue tells the FILE of --output=FILE from the default of --output=out.txt.
func isPlaceholderValue(value string) bool {
	return strings.HasPrefix(value, "<") || strings.HasPrefix(value, "{") || isName(value, "-_[],.=:+?") && value == strings.ToUpper(value) ||
		strings.Index(value, "[") > 0 && strings.HasSuffix(value, "]") // "key[=value]"
}

// statedDefault matches `(default "x")`, "(default: x)" and "[default: x]" at the end of a help text,
// or before the remarks that libraries add there.
var statedDefault = regexp.MustCompile(`\s*(?:\(default:? (.*?)\)|\[default: (.*?)\])((?:\s*\(DEPRECATED.*\)|\s*\[[^\[\]]*\])*)$`)

func cutDefault(help string) (rest, value string) {
	at := max(strings.LastIndex(help, "(default"), strings.LastIndex(help, "[default:"))
	if at < 0 || len(help)-at > maxText {
		return help, ""
	}
	m := statedDefault.FindStringSubmatch(help[at:])
	if m == nil || strings.HasPrefix(m[1], "is ") || strings.HasPrefix(m[1], "to ") {
		return help, ""
	}
	return strings.TrimSpace(help[:at]) + m[3], m[1] + m[2]
}
