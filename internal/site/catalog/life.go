package catalog

import (
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// When is the version of a change, as exactly as a source tells it.
type When struct {
	Version version.Version // the first known to have the change
	After   version.Version // the last known to lack it, or zero where the source dates the change itself
}

// What is a change between two lists.
type What string

// The changes.
const (
	Added        What = "added"
	Deprecated   What = "deprecated"
	NewDefault   What = "default"
	NewType      What = "type"
	NewStability What = "stability"
	Unlisted     What = "unlisted" // it left the list, and may only be hidden
	Removed      What = "removed"
)

// Event is a change to a flag or a metric.
type Event struct {
	When
	What     What
	From, To string // the values that a NewDefault, NewType or NewStability changes
}

// Life is what the lists of several versions say of a flag or a metric.
type Life struct {
	First, Last version.Version // the oldest and the newest list that has it
	Events      []Event         // oldest first; what the oldest list has was never Added
}

// Gone returns the event by which it left the lists for good, or nil.
func (l *Life) Gone() *Event {
	if n := len(l.Events); n > 0 && l.Events[n-1].leaves() {
		return &l.Events[n-1]
	}
	return nil
}

func (e *Event) leaves() bool { return e.What == Unlisted || e.What == Removed }

// Reach is the versions that a source describes.
type Reach struct {
	Name       string            // of the program, for a list of flags
	Versions   []version.Version // oldest first; version.Latest for a list that states none
	Copies     []version.Version // those left out of Versions because their page only repeats the one before
	Dated      bool              // its entries date themselves, so it has no gap
	NoRemovals bool              // it is a single list of gates, which a removed gate just leaves
}

// First returns the oldest version, or zero without the source.
func (r Reach) First() version.Version {
	if len(r.Versions) == 0 {
		return version.Version{}
	}
	return r.Versions[0]
}

// Last returns the newest version, or zero without the source.
func (r Reach) Last() version.Version {
	if len(r.Versions) == 0 {
		return version.Version{}
	}
	return r.Versions[len(r.Versions)-1]
}

// Has reports whether the source describes the line of a version.
func (r Reach) Has(v version.Version) bool {
	if r.Dated {
		return version.Compare(v.Line(), r.Last()) <= 0
	}
	_, found := slices.BinarySearchFunc(r.Versions, v, func(listed, v version.Version) int {
		if listed.SameLine(v) {
			return 0
		}
		return version.Compare(listed, v)
	})
	return found
}

// An edition is the list of one version, by lower-case name.
type edition[T any] struct {
	version version.Version
	items   map[string]T
	unread  map[string]bool // what other versions have in a file that cannot be read in this one
}

// editions joins the lists of each version, oldest first. The first entry of a name wins.
type editions[T any] []*edition[T]

func (all *editions[T]) add(v version.Version, name string, item T) {
	i, found := slices.BinarySearchFunc(*all, v, func(e *edition[T], v version.Version) int { return version.Compare(e.version, v) })
	if !found {
		*all = slices.Insert(*all, i, &edition[T]{v, map[string]T{}, map[string]bool{}})
	}
	key := strings.ToLower(name)
	if _, taken := (*all)[i].items[key]; !taken {
		(*all)[i].items[key] = item
	}
}

// markUnread keeps what a damaged file should have had from seeming to come or go. Lists has the entries of each file.
func (all editions[T]) markUnread(files []*source.File, lists [][]T, name func(T) string) {
	twins, listOf := source.NewEditions(files), map[*source.File][]T{}
	for i, f := range files {
		listOf[f] = lists[i]
	}
	for _, f := range files {
		if len(listOf[f]) > 0 {
			continue
		}
		at := slices.IndexFunc(all, func(e *edition[T]) bool { return version.Compare(e.version, f.Edition()) == 0 })
		if at < 0 {
			continue // The whole version is a gap.
		}
		for _, twin := range twins.Near(f) {
			for _, item := range listOf[twin] {
				all[at].unread[strings.ToLower(name(item))] = true
			}
		}
	}
}

func (all editions[T]) versions() (versions []version.Version) {
	for _, e := range all {
		versions = append(versions, e.version)
	}
	return versions
}

// keys returns the lower-case names of all editions, sorted.
func (all editions[T]) keys() []string {
	keys := map[string]bool{}
	for _, e := range all {
		for key := range e.items {
			keys[key] = true
		}
	}
	return slices.Sorted(maps.Keys(keys))
}

// follow traces a name through the editions, and returns its newest entry. Each leaving is
// an Unlisted. Changes gives the events, less their versions, between two entries. An edition
// that lacks the name is passed over if it could not have had it, by silent, which may be nil.
func (all editions[T]) follow(key string, changes func(old, next T) []Event, silent func(last T, e *edition[T]) bool) (life Life, newest T) {
	var previous version.Version
	listed := false
	for _, e := range all {
		if item, has := e.items[key]; has {
			newest = item // so that silent can judge the editions before the first that has it
			break
		}
	}
	for _, e := range all {
		item, has := e.items[key]
		if !has && (e.unread[key] || silent != nil && silent(newest, e)) {
			continue
		}
		var events []Event
		switch {
		case has && !listed && !previous.IsZero():
			events = []Event{{What: Added}}
		case !has && listed:
			events = []Event{{What: Unlisted}}
		}
		if has && listed {
			events = changes(newest, item)
		}
		for _, event := range events {
			event.When = When{e.version, previous}
			life.Events = append(life.Events, event)
		}
		if has {
			if newest, life.Last = item, e.version; life.First.IsZero() {
				life.First = e.version
			}
		}
		listed, previous = has, e.version
	}
	return life, newest
}
