package catalog

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// Flag is a name that one or more programs take on their command lines.
type Flag struct {
	Name     string         // without dashes
	Programs []*ProgramFlag // sorted by name
}

// ProgramFlag is a flag of one program, as the newest list that has it describes it.
type ProgramFlag struct {
	Program     string
	Short       string // its one-letter form, without the dash
	Type        string // or the placeholder for its value
	Default     string
	Help        string // plain text
	Deprecation string // the part of Help that calls it deprecated
	Printed     bool   // the program itself printed it, so that no default means none
	Life
}

// A listedFlag is a flag in one file.
type listedFlag struct {
	name string
	ProgramFlag
}

// A flagList is what one file holds.
type flagList struct {
	program string
	flags   []*listedFlag
	page    xxh3.Uint128 // the hash of a reference page; zero for a program's own output
}

func loadFlags(files []*source.File, cache *source.Cache, problems *diag.List) (flags []*Flag, reach []Reach) {
	lists := parseEach("flags", files, cache, problems, parseFlags)
	programs, copies := map[string]editions[*listedFlag]{}, map[string][]version.Version{}
	previous := map[string]xxh3.Uint128{}
	for _, i := range oldestFirst(files) {
		list, v := lists[i], files[i].Edition()
		if len(list.flags) == 0 {
			continue // an unreadable list removes nothing
		}
		// A page that nobody regenerated says nothing of the newer version.
		if list.page != (xxh3.Uint128{}) && list.page == previous[list.program] {
			copies[list.program] = append(copies[list.program], v)
			continue
		}
		all := programs[list.program]
		for _, flag := range list.flags {
			all.add(v, flag.name, flag)
		}
		programs[list.program], previous[list.program] = all, list.page
	}
	byKey := map[string]*Flag{}
	for _, program := range slices.Sorted(maps.Keys(programs)) {
		all := programs[program]
		reach = append(reach, Reach{Name: program, Versions: all.versions(), Copies: copies[program]})
		for _, key := range all.keys() {
			name, flag := followFlag(all, key)
			if flag.Program = program; byKey[key] == nil {
				byKey[key] = &Flag{Name: name}
			}
			byKey[key].Programs = append(byKey[key].Programs, flag)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		flags = append(flags, byKey[key])
	}
	return flags, reach
}

func followFlag(all editions[*listedFlag], key string) (name string, flag *ProgramFlag) {
	life, newest := all.follow(key, flagChanges, nil)
	flag = new(newest.ProgramFlag)
	flag.Life = life
	// To prefer a config file is not to announce a removal.
	said := strings.ToLower(flag.Deprecation)
	if gone := flag.Gone(); gone != nil && said != "" && (strings.Contains(said, "remov") || !strings.Contains(said, "config file")) {
		gone.What = Removed
	}
	return newest.name, flag
}

func flagChanges(old, next *listedFlag) (events []Event) {
	// Pages lose and regain their defaults with the tools that make them.
	known := old.Default != "" && next.Default != "" || old.Printed && next.Printed
	if known && plainDefault(old.Default) != plainDefault(next.Default) {
		events = append(events, Event{What: NewDefault, From: old.Default, To: next.Default})
	}
	if old.Deprecation == "" && next.Deprecation != "" {
		events = append(events, Event{What: Deprecated})
	}
	return events
}

// plainDefault returns the same text for the spellings of one value: 1m and 1m0s, [a,b] and "b, a".
func plainDefault(value string) string {
	if d, err := time.ParseDuration(value); err == nil {
		value = d.String()
	}
	items := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("[]\"'`\\, ", r) })
	slices.Sort(items)
	if plain := strings.Join(items, ","); !slices.Contains([]string{"false", "0s", "<none>"}, plain) {
		return plain
	}
	return ""
}

func parseFlags(f *source.File, data []byte, problems *diag.List) flagList {
	text, list := asTyped.Replace(string(data)), flagList{program: programName(f)}
	if slices.Contains(pageEndings, strings.ToLower(path.Ext(f.Path))) || strings.Contains(text, "</td>") {
		list.flags, list.page = readFlagPage(text), xxh3.Hash128(data)
	}
	// Generators name the page of "tool run" tool_run.md.
	if spaced := strings.ReplaceAll(list.program, "_", " "); strings.Contains(text, spaced) {
		list.program = spaced
	}
	if len(list.flags) == 0 {
		list.flags, list.page = readHelp(text), xxh3.Uint128{}
		for _, flag := range list.flags {
			flag.Printed = true
		}
	}
	if len(list.flags) == 0 {
		noEntries(f, "no flag is here", "the file should hold a program's --help output, or a reference page with a table of flags", problems)
	}
	list.flags = bounded(f, list.flags, "flags", problems)
	for _, flag := range list.flags {
		flag.Help = clip(strings.TrimSpace(flag.Help))
		flag.Type, flag.Default = clip(flag.Type), clip(unquote(flag.Default))
		flag.Deprecation = deprecationIn(flag.Help)
	}
	return list
}

// asTyped undoes what a web page or man does to the spaces and hyphens of help.
var asTyped = strings.NewReplacer("\u00a0", " ", "\u2010", "-", "\u2011", "-", "\u2212", "-")

var pageEndings = []string{".md", ".markdown", ".mdx", ".html", ".htm"}

// programName returns a file's name less its ending and version or, if that leaves none, its folder's.
func programName(f *source.File) string {
	name := path.Base(f.Path)
	if ending := path.Ext(name); slices.Contains(pageEndings, strings.ToLower(ending)) || slices.Contains([]string{".txt", ".help", ".out"}, strings.ToLower(ending)) {
		name = strings.TrimSuffix(name, ending)
	}
	if v := f.Version.String(); f.Version.IsNumbered() {
		name = strings.Trim(strings.NewReplacer(v, "", v[1:], "").Replace(name), "-_. ")
	}
	return cmp.Or(name, path.Base(path.Dir(strings.ReplaceAll(f.Name, `\`, "/"))))
}

// deprecation finds where a help text calls its own flag deprecated, and not one of its values.
var deprecation = regexp.MustCompile(`^(?i:deprecated)\b|[(\[](?i:deprecated)(?:[:,;)\]]| (?:in|since)\b)|\bDEPRECATED[:.,]|\. Deprecated[:.,;]|` +
	`(?i:\bthis (?:flag|option|parameter|argument) (?:is|has been) (?:now )?deprecated)`)

func deprecationIn(help string) string {
	if !strings.Contains(help, "eprecated") && !strings.Contains(help, "EPRECATED") {
		return ""
	}
	at := deprecation.FindStringIndex(help)
	if at == nil {
		return ""
	}
	said := strings.TrimPrefix(help[at[0]:], ". ")
	if said[0] == '(' && strings.HasSuffix(said, ")") {
		return said[1 : len(said)-1]
	}
	return said
}

func unquote(value string) string {
	value = strings.TrimSpace(value)
	for len(value) > 1 && strings.ContainsRune("\"'`", rune(value[0])) && strings.IndexByte(value[1:], value[0]) == len(value)-2 {
		value = value[1 : len(value)-1]
	}
	return value
}
