package source

import (
	"fmt"
	"maps"
	"sync"

	"almanac/internal/site/diag"
)

// Cache keeps what was parsed from files between the builds of one process, so
// that serve parses only what changed. A nil *Cache keeps nothing.
type Cache struct {
	mu      sync.Mutex
	entries map[string]cached
}

type cached struct {
	stamp    string
	value    any
	problems []diag.Problem
	siblings []map[string]string // for each file, the stamps of those that were reached from it
}

// siblingLog records the files that were looked for from one file, as by a $ref.
type siblingLog struct {
	mu     sync.Mutex
	stamps map[string]string // by path
	sums   map[string]string // likewise, of those that were read, the file itself among them
}

func (l *siblingLog) add(path, stamp string) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stamps == nil {
		l.stamps = map[string]string{}
	}
	l.stamps[path] = stamp
}

func (l *siblingLog) all() map[string]string {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.stamps)
}

// siblingsChanged reports whether any file that the parse looked for has changed, come or gone.
func (c cached) siblingsChanged(files []*File) bool {
	for i, stamps := range c.siblings {
		for path, stamp := range stamps {
			if now, err := files[i].root.describe(path); now.Stamp != stamp || err == nil && stamp == "" {
				return true
			}
		}
	}
	return false
}

// Cached returns parse's earlier result, and repeats its problems, if none of
// the files changed since it was stored under key. Callers must not modify the result.
func Cached[T any](c *Cache, key string, files []*File, problems *diag.List, parse func(*diag.List) T) T {
	if c == nil {
		return parse(problems)
	}
	var stamp []byte
	for _, f := range files {
		if f.Stamp == "" {
			return parse(problems)
		}
		stamp = fmt.Appendf(stamp, "%q %q %d %s %q %q %s\n", f.Name, f.Path, f.Entry, f.Version, f.Format, f.URL, f.Stamp)
	}
	c.mu.Lock()
	entry, ok := c.entries[key]
	c.mu.Unlock()
	if !ok || entry.stamp != string(stamp) || entry.siblingsChanged(files) {
		var found diag.List
		entry = cached{stamp: string(stamp), value: parse(&found)}
		entry.problems = found.All()
		for _, f := range files {
			entry.siblings = append(entry.siblings, f.siblings.all())
		}
		c.mu.Lock()
		if c.entries == nil {
			c.entries = map[string]cached{}
		}
		c.entries[key] = entry
		c.mu.Unlock()
	}
	problems.Add(entry.problems...)
	value, _ := entry.value.(T)
	return value
}
