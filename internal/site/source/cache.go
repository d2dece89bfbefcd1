package source

import (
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
		stamp = append(stamp, f.Name+"\x00"+f.Stamp+"\x00"+f.Version.String()+"\x00"+f.Format+"\x00"...)
	}
	c.mu.Lock()
	entry, ok := c.entries[key]
	c.mu.Unlock()
	if !ok || entry.stamp != string(stamp) {
		var found diag.List
		entry = cached{stamp: string(stamp), value: parse(&found)}
		entry.problems = found.All()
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
