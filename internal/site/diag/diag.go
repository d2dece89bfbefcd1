// Package diag collects the problems that a build finds in its input, so that
// one run can report all of them as "file:line: what is wrong; what to do".
package diag

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Pos is a place in a source. Line is 0 when the whole file is meant.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string {
	if p.Line > 0 {
		return p.File + ":" + strconv.Itoa(p.Line)
	}
	return p.File
}

// Severity says what a problem means for the build.
type Severity int

// The severities, mildest first.
const (
	Info    Severity = iota // worth knowing; never fails a build
	Warning                 // the site is built; fails with --strict
	Error                   // nothing is written
)

// Problem is one message to the user.
type Problem struct {
	Pos      Pos
	Severity Severity
	What     string
	Fix      string
}

// String formats the problem as one line that is safe to print on a terminal.
func (p Problem) String() string {
	s := [...]string{"note: ", "warning: ", ""}[p.Severity] + p.What
	if p.Pos.File != "" {
		s = p.Pos.String() + ": " + s
	}
	if p.Fix != "" {
		s += "; " + p.Fix
	}
	return Printable(s)
}

// Printable spells out control and direction characters, so that text from the
// input cannot move the cursor, recolour a terminal or forge a line of a log.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// List gathers problems. Its zero value is ready, and it is safe for concurrent use.
type List struct {
	mu      sync.Mutex
	items   []Problem
	excused map[string]bool // revisions
}

// Add records problems.
func (l *List) Add(problems ...Problem) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.items = append(l.items, problems...)
}

// Info records something that the user may want to know.
func (l *List) Info(pos Pos, what, fix string) { l.Add(Problem{pos, Info, what, fix}) }

// Warn records a problem that the build works around.
func (l *List) Warn(pos Pos, what, fix string) { l.Add(Problem{pos, Warning, what, fix}) }

// Error records a problem that fails the build.
func (l *List) Error(pos Pos, what, fix string) { l.Add(Problem{pos, Error, what, fix}) }

// Escalate makes errors of some problems that the list has.
func (l *List) Escalate(problems ...Problem) {
	chosen := make(map[Problem]bool, len(problems))
	for _, p := range problems {
		chosen[p] = true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, p := range l.items {
		if chosen[p] {
			l.items[i].Severity = Error
		}
	}
}

// Excuse makes notes of the warnings, past and future, about the files of a revision
// that nobody can mend. Their names are the revision's, a colon and a path.
func (l *List) Excuse(revision string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.excused == nil {
		l.excused = map[string]bool{}
	}
	l.excused[revision] = true
}

// All returns each distinct problem once, ordered by place.
func (l *List) All() []Problem {
	l.mu.Lock()
	all := slices.Clone(l.items)
	for i, p := range all {
		for at, c := range p.Pos.File {
			if c == ':' && p.Severity == Warning && l.excused[p.Pos.File[:at]] {
				all[i].Severity = Info
			}
		}
	}
	l.mu.Unlock()
	slices.SortFunc(all, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.What, b.What), cmp.Compare(a.Fix, b.Fix))
	})
	return slices.Compact(all)
}

// Count returns the number of distinct problems of one severity.
func (l *List) Count(severity Severity) int {
	n := 0
	for _, p := range l.All() {
		if p.Severity == severity {
			n++
		}
	}
	return n
}

// Failed reports whether any problem is an error.
func (l *List) Failed() bool { return l.Count(Error) > 0 }

// String returns the problems, one on each line.
func (l *List) String() string {
	var b strings.Builder
	for _, p := range l.All() {
		b.WriteString(p.String() + "\n")
	}
	return b.String()
}

// Cause returns an error's text less its path, for a message that has that already.
func Cause(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return err.Error()
}
