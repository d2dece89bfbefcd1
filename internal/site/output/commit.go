package output

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"almanac/internal/site/diag"
)

// action is one sort of change to the site. None writes into a file, so a build
// that is killed between any two leaves only whole files.
type action uint8

const (
	moveIn  action = iota // to a name that is free
	replace               // swap with a file, which is then in the staging folder
	moveOut               // to the staging folder
	prune                 // remove a folder, if it is empty
	finish                // put the staged manifest in place
)

// step is an action on a path of the site and one of the staging folder.
type step struct {
	action       action
	path, staged string
}

// steps decides how the earlier site becomes the new one. What a page needs comes
// before the page and goes after it. It reports false if a stranger's file is in the way.
func (w *writer) steps(files []rendered) ([]step, bool) {
	listed := make([]listing, 0, len(files))
	var adds, replacements []step
	var obstacles []*rendered
	for i := range files {
		f := &files[i]
		if f.state != borrowed {
			listed = append(listed, listing{f.Path, f.sum})
		}
		if f.from == "" {
			continue
		}
		w.result.Written++
		if f.state == changed {
			replacements = append(replacements, step{replace, f.to, f.from})
		} else if len(adds) == 0 || adds[len(adds)-1].path != f.to { // files are sorted, so a folder's are together
			adds = append(adds, step{moveIn, f.to, f.from})
			if f.state == blocked {
				obstacles = append(obstacles, f)
			}
		}
	}
	text := formatManifest(listed)
	if len(listed) == len(files) {
		w.sealable = text
	}
	if w.result.Written == 0 && bytes.Equal(text, w.old.text) {
		return nil, true
	}

	s := sweeper{writer: w, site: cursor{root: w.root}, stale: maps.Clone(w.old.sums)}
	for _, l := range listed {
		delete(s.stale, l.path)
	}
	prunes := s.prunes()
	clears, ok := s.clear(obstacles)
	if !ok {
		return nil, false
	}
	dir, err := w.staging.open()
	if err == nil {
		err = dir.create(manifestName, text)
	}
	if err != nil {
		w.fail(manifestName, "cannot write", err)
		return nil, false
	}
	return slices.Concat(clears, adds, replacements, s.sweep(), prunes, []step{{finish, manifestName, manifestName}}), true
}

// sweeper decides what leaves the site.
type sweeper struct {
	*writer
	site  cursor
	stale map[string]uint64 // in the earlier site, not in the new one, and not yet dealt with
	moved int
}

func (s *sweeper) moveOut(path string) step {
	s.moved++
	return step{moveOut, path, "old" + strconv.Itoa(s.moved)}
}

// clear takes away what is in the way of new files, if all of it is stale files of Almanac's.
func (s *sweeper) clear(obstacles []*rendered) ([]step, bool) {
	var steps []step
	var found diag.List
	for _, f := range obstacles {
		err := filepath.WalkDir(s.path(f.to), func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			what := "Almanac did not write this file, and it"
			if entry.Type()&fs.ModeSymlink != 0 {
				what = "Almanac does not write through a symbolic link, and this one"
			} else if s.take(name) {
				return nil
			}
			found.Error(diag.Pos{File: name}, what+" is in the way of /"+f.Path, "move it away, or choose another --out")
			return fs.SkipAll
		})
		if err != nil {
			s.fail(f.to, "cannot read", err)
			return nil, false
		}
		steps = append(steps, s.moveOut(f.to))
	}
	addSome(s.problems, &found, diag.Pos{File: s.dir}, "files that Almanac did not write are in the way")
	return steps, !found.Failed()
}

// take reports whether a file on disk is a stale one of Almanac's, and counts it
// as removed. Where case is ignored, the manifest may spell its name otherwise.
func (s *sweeper) take(name string) bool {
	relative, err := filepath.Rel(s.dir, name)
	if err != nil {
		return false
	}
	path := s.old.spelling(filepath.ToSlash(relative))
	sum, stale := s.stale[path]
	if !stale || !sameFile(name, s.path(path)) || !s.site.holds(path, sum) {
		return false
	}
	delete(s.stale, path)
	s.result.Removed++
	return true
}

// sweep removes the stale files. One that has been changed is no longer Almanac's.
func (s *sweeper) sweep() (steps []step) {
	var found diag.List
	for _, path := range slices.Sorted(maps.Keys(s.stale)) {
		if s.site.holds(path, s.stale[path]) {
			steps = append(steps, s.moveOut(path))
			s.result.Removed++
		} else if _, err := os.Lstat(s.path(path)); err == nil {
			found.Info(diag.Pos{File: s.path(path)}, "this is no longer part of the site, but has been changed since Almanac wrote it, so it stays", "remove it if you do not need it")
		}
	}
	addSome(s.problems, &found, diag.Pos{File: s.dir}, "changed files stay")
	return steps
}

// prunes returns a step for each folder above a stale file, deepest first.
func (s *sweeper) prunes() (steps []step) {
	folders := map[string]bool{}
	for path := range s.stale {
		for dir := parentOf(path); dir != "" && !folders[dir]; dir = parentOf(dir) {
			folders[dir] = true
		}
	}
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(folders))) {
		steps = append(steps, step{action: prune, path: dir})
	}
	return steps
}

// apply takes the steps. If one fails, it takes back those before it.
func (w *writer) apply(steps []step) bool {
	site := cursor{root: w.root}
	for i, s := range steps {
		if err := w.do(&site, s); err != nil {
			w.fail(s.path, "cannot update", err)
			w.undo(steps[:i])
			return false
		}
	}
	return true
}

func (w *writer) do(site *cursor, s step) error {
	dir, name, err := site.seek(s.path)
	if s.action == prune {
		if err == nil {
			_ = removeFolder(dir.join(name)) // it stays if anything is left in it
		}
		return nil
	} else if err != nil {
		return err
	}
	site.forget()
	staged, live := w.staging.dir.join(s.staged), dir.join(name)
	switch s.action {
	case moveIn:
		return move(staged, live)
	case replace:
		return swap(staged, live)
	case moveOut:
		return move(live, staged)
	}
	return os.Rename(staged, live)
}

func (w *writer) undo(steps []step) {
	site := cursor{root: w.root}
	for _, s := range slices.Backward(steps) {
		var err error
		switch s.action {
		case moveIn:
			err = w.do(&site, step{moveOut, s.path, s.staged})
		case moveOut:
			if err = os.MkdirAll(w.path(parentOf(s.path)), 0o777); err == nil {
				err = w.do(&site, step{moveIn, s.path, s.staged})
			}
		case replace:
			err = w.do(&site, s)
		}
		if err != nil {
			w.staging.keep = true
			w.problems.Error(diag.Pos{File: w.path(s.path)}, "cannot put the earlier site back: "+cause(err), "the next build that succeeds mends it")
			return
		}
	}
}
