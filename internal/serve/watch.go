package serve

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	settle    = 15 * time.Millisecond  // saving a file is several events, this close together
	maxSettle = 300 * time.Millisecond // a stream of events delays a build no longer
	pollEvery = time.Second
)

// Unlimited is the Depth of a Root that is watched all the way down.
const Unlimited = -1

// Root is a folder to watch. It need not exist yet.
type Root struct {
	Dir   string
	Depth int // how many levels of folders below it are watched too
}

// Watcher waits for changes in folders. It watches folders and not files, so it
// outlasts an editor that saves by renaming. Where the system cannot watch them
// all, it wakes every second instead.
type Watcher struct {
	events  *fsnotify.Watcher // nil if the system has none to give
	polling bool
	missed  bool // a folder is newly watched, so a change in it may have gone unseen

	roots   []string
	folders map[string]fs.FileInfo // what each root and each watched name led to
}

// NewWatcher returns a watcher of no folders.
func NewWatcher() *Watcher {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return &Watcher{polling: true}
	}
	return &Watcher{events: events}
}

// Close stops watching.
func (w *Watcher) Close() {
	if w.events != nil {
		_ = w.events.Close()
	}
}

// Watch replaces the folders that are watched. Call it after each change, which may be a new folder.
func (w *Watcher) Watch(roots []Root) {
	if w.events == nil {
		return
	}
	wanted := map[string]bool{}
	seen := map[Root]bool{}
	w.roots = nil
	for _, root := range roots {
		if !seen[root] {
			seen[root] = true
			collect(root, wanted)
			w.roots = append(w.roots, root.Dir)
		}
	}
	folders := map[string]fs.FileInfo{}
	for _, dir := range slices.AppendSeq(slices.Clone(w.roots), maps.Keys(wanted)) {
		folders[dir], _ = os.Stat(dir) // nil for one that is missing
	}
	for _, dir := range w.events.WatchList() {
		if wanted[dir] && os.SameFile(folders[dir], w.folders[dir]) {
			delete(wanted, dir)
		} else {
			_ = w.events.Remove(dir) // it fails for a folder that is gone
		}
	}
	w.folders = folders
	for dir := range wanted {
		if err := w.events.Add(dir); err == nil {
			w.missed = true
		} else if !errors.Is(err, fs.ErrNotExist) {
			w.polling = true
		}
	}
}

// swapped reports whether a root is another folder than it was. A watch stays with its
// folder, and has no event for the renaming of one above it, or for a link that is moved.
func (w *Watcher) swapped() bool {
	return slices.ContainsFunc(w.roots, func(dir string) bool {
		now, _ := os.Stat(dir)
		return now != nil && !os.SameFile(now, w.folders[dir])
	})
}

// collect adds the folders of a root or, if it is missing, the nearest one above it.
// Links are resolved, since the system watches a folder under only one name.
func collect(root Root, folders map[string]bool) {
	dir, err := filepath.Abs(root.Dir)
	for err == nil && dir != filepath.Dir(dir) && !isFolder(dir) {
		dir, root.Depth = filepath.Dir(dir), 0
	}
	if dir, err = filepath.EvalSymlinks(dir); err == nil {
		descend(dir, root.Depth, folders)
	}
}

func descend(dir string, depth int, folders map[string]bool) {
	folders[dir] = true
	if depth == 0 {
		return
	}
	entries, _ := os.ReadDir(dir) // the build reports a folder that cannot be read
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != ".git" && entry.Name() != "node_modules" {
			descend(filepath.Join(dir, entry.Name()), depth-1, folders)
		}
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// Wait returns true when something may have changed, and false when ctx ends.
func (w *Watcher) Wait(ctx context.Context) bool {
	var events <-chan fsnotify.Event
	var failures <-chan error
	if w.events != nil {
		events, failures = w.events.Events, w.events.Errors
	}
	var due, latest <-chan time.Time
	if w.missed {
		w.missed, due = false, time.After(settle)
	} else if w.polling {
		due = time.After(pollEvery)
	}
	tick := time.Tick(pollEvery)
	for {
		select {
		case <-events:
		case <-tick:
			if !w.swapped() {
				continue
			}
		case err := <-failures:
			// After an overflow anything may have changed. After any other, changes may go unseen.
			w.polling = w.polling || !errors.Is(err, fsnotify.ErrEventOverflow)
		case <-due:
			return true
		case <-latest:
			return true
		case <-ctx.Done():
			return false
		}
		if due = time.After(settle); latest == nil {
			latest = time.After(maxSettle)
		}
	}
}
