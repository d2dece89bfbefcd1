package output

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"almanac/internal/site/diag"
)

// What Almanac keeps for itself at the top of an output folder.
const (
	reserved     = ".almanac-"
	manifestName = reserved + "manifest"
	stagingName  = reserved + "staging"
	lockName     = reserved + "lock"
)

// Options say how a plan is written. Every field is optional.
type Options struct {
	// Waiting is called if another build holds the folder, before waiting for it.
	Waiting func()
	// Progress is called from any goroutine. The total grows as groups are computed.
	Progress func(done, total int)
	// Accept is asked when every file is rendered and the earlier site is still
	// whole. If it returns false, the earlier site stays.
	Accept func(files []Entry) bool
	// Inputs sums up all that the plan is made from, or returns "" if it cannot.
	// A folder that the same inputs were last written to is checked, not rendered.
	Inputs func() string
	// IsSite is asked of a folder with no manifest, such as one that was copied without its
	// hidden files. If it holds a site of Almanac's, the files at the plan's paths are replaced.
	IsSite func(folder fs.FS) bool
}

// Entry is a rendered file.
type Entry struct {
	Path string
	Size int64
}

// Result counts the files of a site, and what writing it changed.
type Result struct {
	Files, Pages     int
	Bytes            int64
	Written, Removed int
}

// Add counts one file of the site.
func (r *Result) Add(file Entry) {
	r.Files++
	r.Bytes += file.Size
	if strings.HasSuffix(file.Path, ".html") {
		r.Pages++
	}
}

// Write makes a folder hold the site of a plan, and reports whether it does.
// If not, the folder is as it was, and the reason is an error in problems, the
// end of ctx, or Accept's answer.
//
// Files that differ from those in the folder are first written to a staging
// folder inside it. Only when all are there, and nobody else's file is in their
// way, are they renamed into place: a whole new folder by one rename. The
// manifest lists what Almanac wrote, and nothing else is replaced or removed.
func Write(ctx context.Context, dir string, plan Plan, opts Options, problems *diag.List) (Result, bool) {
	w := &writer{dir: filepath.Clean(dir), opts: opts, problems: problems}
	defer w.close()
	steps, ok := w.prepare(ctx, plan)
	if ok = ok && w.apply(steps); ok {
		w.seal()
	}
	return w.result, ok
}

// writer is one build's hold on an output folder.
type writer struct {
	dir      string
	opts     Options
	problems *diag.List

	hold    *hold
	root    *folder
	old     *manifest
	adopted bool // the folder has an earlier site, but not its manifest
	staging staging
	result  Result
	// sealable is the new manifest, if it lists every file of the site.
	sealable []byte
}

// prepare does everything short of changing the earlier site, and returns the steps that will.
func (w *writer) prepare(ctx context.Context, plan Plan) ([]step, bool) {
	if !w.open(ctx) {
		return nil, false
	}
	if entries, ok := w.sealedFiles(); ok {
		return nil, w.accept(ctx, entries)
	}
	files, ok := w.stage(ctx, plan)
	if !ok {
		return nil, false
	}
	entries := make([]Entry, len(files))
	for i := range files {
		entries[i] = files[i].Entry
	}
	steps, ok := w.steps(files)
	return steps, ok && w.accept(ctx, entries)
}

func (w *writer) accept(ctx context.Context, entries []Entry) bool {
	for _, entry := range entries {
		w.result.Add(entry)
	}
	return (w.opts.Accept == nil || w.opts.Accept(entries)) && ctx.Err() == nil
}

// open locks the folder, reads its manifest and clears up after a build that was killed.
func (w *writer) open(ctx context.Context) bool {
	var err error
	if w.hold, err = acquire(ctx, w.dir, w.opts.Waiting); err != nil {
		w.fail("", "cannot use this as the output folder", err)
		return false
	}
	w.root = &folder{w.dir}
	w.staging.parent = w.root
	if w.old, err = readManifest(w.root, manifestName); err != nil {
		var damage *damageError
		if errors.As(err, &damage) {
			w.problems.Error(diag.Pos{File: w.path(manifestName), Line: damage.line},
				"the list of files that Almanac wrote is damaged: "+damage.what, "remove the earlier site and this file, or choose another --out")
		} else {
			w.fail(manifestName, "cannot read the list of files that Almanac wrote", err)
		}
		return false
	}
	if err := w.recoverKilled(); err != nil {
		w.fail(stagingName, "cannot clear up after an earlier build", err)
		return false
	}
	if w.adopted = w.old.text == nil && w.opts.IsSite != nil && w.opts.IsSite(os.DirFS(w.dir)); w.adopted {
		w.problems.Info(diag.Pos{File: w.dir}, "the earlier site has lost its "+manifestName+", so pages that are no longer part of it stay",
			"keep hidden files when you copy the folder, or empty it")
	}
	return true
}

// recoverKilled removes the staging folder of a killed build. If that build had begun to
// move files into place, its staged manifest tells which of them are Almanac's.
func (w *writer) recoverKilled() error {
	left, err := w.root.enter(stagingName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	// A manifest that does not parse was being written, so no file had moved yet.
	if staged, err := readManifest(left, manifestName); err == nil && len(staged.sums) > 0 {
		at := cursor{root: w.root}
		for path, sum := range staged.sums {
			if old, ok := w.old.sums[path]; (!ok || old != sum) && at.holds(path, sum) {
				w.old.sums[path] = sum
			}
		}
		const mended = "mended"
		w.old.text = formatManifest(w.old.listings())
		_ = os.Remove(left.join(mended)) // there only if this was killed before
		if err := left.create(mended, w.old.text); err != nil {
			return err
		}
		if err := os.Rename(left.join(mended), w.path(manifestName)); err != nil {
			return err
		}
	}
	return os.RemoveAll(left.path)
}

func (w *writer) close() {
	if err := w.staging.remove(); err != nil {
		w.problems.Info(diag.Pos{File: w.path(stagingName)}, "cannot remove this folder: "+cause(err), "remove it before you publish the site")
	}
	w.hold.release()
}

// path returns a file of the site as the user would name it.
func (w *writer) path(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

// fail records an error of the file system.
func (w *writer) fail(name, what string, err error) {
	fix := "put that right, or choose another --out"
	switch {
	case errors.Is(err, context.Canceled):
		return
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		fix = "free some space on the disk and build again"
	case errors.Is(err, fs.ErrPermission):
		fix = "allow yourself to write there, or choose another --out"
	}
	w.problems.Error(diag.Pos{File: w.path(name)}, what+": "+cause(err), fix)
}

// cause returns an error without the operation and paths that package os puts around it.
func cause(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return errno.Error()
	}
	return err.Error()
}
