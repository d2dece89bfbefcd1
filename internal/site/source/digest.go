package source

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/par"
)

// unsteady is the hash of a file that was not the same each time it was read.
const unsteady = "unsteady"

// noteRead records the hash of what reading a path gave.
func (l *siblingLog) noteRead(path string, data []byte, err error) {
	if l == nil {
		return
	}
	sum := fmt.Sprint(xxh3.Hash128(data), err)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.sums == nil {
		l.sums = map[string]string{}
	}
	if earlier, ok := l.sums[path]; ok && earlier != sum {
		sum = unsteady
	}
	l.sums[path] = sum
}

func (l *siblingLog) sum(path string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sums[path]
}

// Digest sums up the name and content of each file of the set, and of each that has
// been looked for from one. It reads those that nobody has read yet. It returns ""
// if a file has changed between two reads.
func (s *Set) Digest() string {
	hash := sha256.New()
	for _, files := range [][]*File{s.Changelogs, s.API, s.Dates, s.SIGs, s.KEPs, s.Gates, s.Metrics, s.Flags, s.Advisories, s.Support, s.Pages, s.Static, s.Templates, s.Links, s.Logo, s.CSS} {
		lines := par.Map(files, (*File).digest)
		if slices.Contains(lines, "") {
			return ""
		}
		fmt.Fprintf(hash, "%q\n", lines)
	}
	fmt.Fprintf(hash, "%q %q", s.TagDates, s.History.Digest())
	return string(hash.Sum(nil))
}

func (f *File) digest() string {
	if f.siblings == nil {
		return ""
	}
	var line strings.Builder
	fmt.Fprintf(&line, "%q %d %s %q %q", f.Name, f.Entry, f.Version, f.Format, f.URL)
	for _, path := range append(slices.Sorted(maps.Keys(f.siblings.all())), f.Path) {
		if f.siblings.sum(path) == "" {
			_, _ = (&File{Path: path, root: f.root, siblings: f.siblings}).Bytes() // an error is part of the hash
		}
		sum := f.siblings.sum(path)
		if sum == unsteady {
			return ""
		}
		fmt.Fprintf(&line, " %q %q", path, sum)
	}
	return line.String()
}
