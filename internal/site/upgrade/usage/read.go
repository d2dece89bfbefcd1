package usage

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"almanac/internal/site/decode"
	"almanac/internal/site/par"
	"almanac/internal/site/xslices"
)

// The limits on one check. The page has the same.
const (
	MaxBytes = 64 << 20 // of all files together
	MaxFiles = 20_000

	maxEmbedding = 4   // files inside files
	maxSearch    = 200 // lines in which to look for a word of a folded text
	longLine     = 4096
)

const isUnknown = "no object, query or command line that the site knows is in it"

// File is one of the user's files or, with Why, one that cannot be read.
type File struct {
	Name string
	Data []byte
	Why  string
}

// Use is one place where the files use something that has a rule or a note.
type Use struct {
	File  string
	Line  int
	Key   string
	Value string
	Name  string // of a field: "Service.spec.loadBalancerIP"
}

// Unread is a file or a part of one that was not checked.
type Unread struct {
	File string
	Line int // 0 for a whole file
	Why  string
}

// Tally counts what was checked.
type Tally struct {
	Files     int            `json:"files"`
	Objects   int            `json:"objects"`    // of known kinds, and values of known charts
	Commands  int            `json:"commands"`   // command lines, and settings of flags, of known programs
	GateLists int            `json:"gate_lists"` // outside a command line of a known program
	Queries   int            `json:"queries"`
	Unknown   map[string]int `json:"unknown_kinds"`

	sorts []string // of use, as a Reach has them
}

// Usage is what some files use, whatever the upgrade.
type Usage struct {
	Uses    []Use
	Unread  []Unread
	Checked Tally

	patches []string // the paths of files that are patches
}

// reader reads one document of a file, with all that is embedded in it.
type reader struct {
	*Rules
	Usage
	file   string
	lines  func() []string // of the file
	seen   map[Use]bool
	depth  int
	patch  bool // it is in a patch
	coded  bool // it is in a decoded text, whose words are not in the file
	budget int  // of steps, which aliases could otherwise multiply
}

// origin maps the lines of a text to those of its file.
type origin struct {
	line   int  // of the text's start
	folded bool // its line ends are not the file's
}

func (o origin) plus(lines int) origin {
	if !o.folded {
		o.line += lines
	}
	return o
}

// Read finds what files use. It may overwrite their data.
func (rules *Rules) Read(files []File) *Usage {
	all := &Usage{Checked: Tally{Unknown: map[string]int{}}}
	patches := map[string]bool{}
	jobs := slices.Concat(par.Map(files, rules.jobs)...)
	for _, u := range par.Map(jobs, func(job func() Usage) Usage { return job() }) {
		all.Uses, all.Unread = append(all.Uses, u.Uses...), append(all.Unread, u.Unread...)
		all.Checked.add(u.Checked)
		for _, file := range u.patches {
			patches[file] = true
		}
	}
	if all.Checked.Empty() && len(all.Unread) == 0 { // a check of nothing must not look like one that passed
		for _, f := range files {
			all.Unread = append(all.Unread, Unread{File: f.Name, Why: isUnknown})
		}
	}
	// A patch leaves out what it does not change.
	all.Uses = slices.DeleteFunc(all.Uses, func(u Use) bool { return strings.HasPrefix(u.Key, LacksKey) && patches[path.Clean(u.File)] })
	return all
}

// jobs cuts a file into documents, which can be read side by side.
func (rules *Rules) jobs(f File) []func() Usage {
	only := func(u Usage) func() Usage { return func() Usage { return u } }
	if f.Why != "" {
		return []func() Usage{only(Usage{Unread: []Unread{{File: f.Name, Why: f.Why}}})}
	}
	data, doubt, fault := decode.Text(f.Data)
	if fault != nil {
		return []func() Usage{only(Usage{Unread: []Unread{{f.Name, fault.Line, fault.What}}})}
	}
	text := string(bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" ")))
	lines := sync.OnceValue(func() []string { return strings.Split(text, "\n") })
	whole := Usage{Checked: Tally{Files: 1}}
	if doubt != nil {
		whole.Unread = []Unread{{f.Name, doubt.Line, doubt.What}}
	}
	jobs := []func() Usage{only(whole)}
	for _, d := range documents(f.Name, text, origin{line: 1}) {
		jobs = append(jobs, func() Usage {
			r := &reader{Rules: rules, file: f.Name, lines: lines, budget: 10_000 + 50*len(d.text)}
			r.top(d)
			return r.Usage
		})
	}
	return jobs
}

func (t *Tally) add(o Tally) {
	t.Files, t.Objects, t.Commands, t.Queries = t.Files+o.Files, t.Objects+o.Objects, t.Commands+o.Commands, t.Queries+o.Queries
	t.GateLists += o.GateLists
	for kind, n := range o.Unknown {
		t.Unknown[kind] += n
	}
	for _, sort := range o.sorts {
		t.met(sort)
	}
}

// met records that the files have a sort of use.
func (t *Tally) met(sort string) {
	t.sorts = xslices.AppendNew(t.sorts, sort)
}

// Empty reports whether nothing was checked.
func (t *Tally) Empty() bool { return t.Objects+t.Commands+t.GateLists+t.Queries == 0 }

// UnknownKinds returns the kinds that the site does not know, the commonest first.
func (t *Tally) UnknownKinds() []string {
	return slices.SortedFunc(maps.Keys(t.Unknown), func(a, b string) int { return cmp.Or(t.Unknown[b]-t.Unknown[a], cmp.Compare(a, b)) })
}

// top reads a document of the file itself, and owns up if nothing in it could be checked.
func (r *reader) top(d document) {
	r.document(d)
	switch t := r.Checked; {
	case r.budget < 0:
		r.skip(d.at, "its aliases repeat too much")
	case t.Empty() && len(t.Unknown)+len(r.Unread) == 0 && (d.form != scriptForm || !d.sure):
		r.skip(d.at, isUnknown)
	}
}

// spend reports whether the budget allows some more steps.
func (r *reader) spend(steps int) bool {
	r.budget -= steps
	return r.budget >= 0
}

// skip lists something as not checked.
func (r *reader) skip(at origin, why string) {
	r.Unread = append(r.Unread, Unread{r.file, at.line, why})
}

// use records a use, if anything is known of its key. The token is how the file spells it.
func (r *reader) use(u Use, at origin, token string) {
	if _, known := r.ByKey[u.Key]; !known {
		return
	}
	if u.File, u.Line = r.file, at.line; r.seen[u] {
		return
	}
	if r.seen == nil {
		r.seen = map[Use]bool{}
	}
	r.seen[u] = true
	if at.folded && !r.coded {
		u.Line = r.find(at.line, token)
	}
	r.Uses = append(r.Uses, u)
}

// find returns the first line from a start on that has a token, or else the start.
func (r *reader) find(start int, token string) int {
	lines := r.lines()
	for n := start; n <= min(len(lines), start+maxSearch) && len(lines[n-1]) < longLine; n++ {
		if strings.Contains(lines[n-1], token) {
			return n
		}
	}
	return start
}
