package source

import (
	"bytes"
	"slices"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/version"
)

// Editions has the versions of each file, oldest first, by its path less the version.
type Editions map[string][]*File

// NewEditions groups the files of one key.
func NewEditions(files []*File) Editions {
	all := Editions{}
	for _, f := range files {
		all[f.bareName()] = append(all[f.bareName()], f)
	}
	for _, twins := range all {
		slices.SortStableFunc(twins, func(a, b *File) int {
			return version.Compare(a.Edition(), b.Edition())
		})
	}
	return all
}

func (f *File) bareName() string {
	return strings.ReplaceAll(f.Path, strings.TrimPrefix(f.Version.String(), "v"), "")
}

// Near returns a file as it is in the nearest other versions, the older ones first.
func (all Editions) Near(f *File) []*File {
	const reach = 5 // files in each direction
	twins := all[f.bareName()]
	at := slices.Index(twins, f)
	if at < 0 {
		return nil
	}
	near := slices.Clone(twins[max(0, at-reach):at])
	slices.Reverse(near)
	near = append(near, twins[at+1:min(len(twins), at+1+reach)]...)
	return slices.DeleteFunc(near, func(twin *File) bool { return twin.Version == f.Version })
}

// IsCutShort reports whether a file's text stops in the middle of a line that goes on in a version
// near it. YAML and plain text are still valid when they are cut, and what they lack would count as removed.
func (all Editions) IsCutShort(f *File, text []byte) bool {
	const context = 3 // lines
	if len(text) == 0 || strings.IndexByte("\n}]", text[len(text)-1]) >= 0 {
		return false
	}
	start := len(text)
	for range context {
		start = max(0, bytes.LastIndexByte(text[:start], '\n'))
	}
	return slices.ContainsFunc(all.Near(f), func(twin *File) bool {
		whole, _ := twin.AnyText(new(diag.List), diag.Info) // Its own reader reports what is wrong with it.
		at := bytes.LastIndex(whole, text[start:])
		if at < 0 {
			return false
		}
		restOfLine, further, _ := bytes.Cut(whole[at+len(text)-start:], []byte("\n"))
		return len(restOfLine) > 0 && len(bytes.TrimSpace(further)) > 0 && len(whole)-len(text) > len(further)/2
	})
}
