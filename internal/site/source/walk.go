package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"almanac/internal/site/diag"
)

// maxLinkedFolders bounds a walk, since symlinks to folders can multiply without looping.
const maxLinkedFolders = 1000

// walker finds the files of one source on disk.
type walker struct {
	*entry
	root     *diskRoot
	fixed    string
	pattern  *pattern
	problems *diag.List

	matched bool // some file matched, even if it was then left out
	linked  int
}

// walk looks through a folder, given the folders above it.
func (w *walker) walk(folder string, above []fs.FileInfo) {
	dir := filepath.Join(w.root.dir, filepath.FromSlash(folder))
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() || slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return
	}
	children, err := os.ReadDir(dir)
	if err != nil {
		w.problems.Error(w.pos(folder), "cannot read the folder: "+diag.Cause(err), "allow it to be read, or exclude it")
	}
	if folder != "." && slices.ContainsFunc(children, func(c fs.DirEntry) bool { return c.Name() == outputMark }) {
		return
	}
	for _, child := range children {
		name := path.Join(folder, child.Name())
		if child.IsDir() || child.Type()&fs.ModeSymlink != 0 && isFolder(filepath.Join(dir, child.Name())) {
			if w.pattern.enters(name) && !w.excludes(path.Join(w.fixed, name)) && (child.IsDir() || w.mayFollow(name)) {
				w.walk(name, append(above, info))
			}
		} else if spelled, ok := w.pattern.match(name); ok {
			if w.matched = true; !w.excludes(path.Join(w.fixed, name)) {
				w.add(name, spelled, diag.Warning)
			}
		}
	}
}

// outputMark is the list of its own files that a build leaves in its output.
const outputMark = ".almanac-manifest"

// IsBuiltSite reports whether a folder is a build's output, whose files must not become the next build's sources.
func IsBuiltSite(root fs.FS, folder string) bool {
	_, err := fs.Stat(root, path.Join(folder, outputMark))
	return err == nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (w *walker) pos(name string) diag.Pos {
	return diag.Pos{File: filepath.Join(w.root.name, filepath.FromSlash(name))}
}

func (w *walker) mayFollow(link string) bool {
	if _, err := w.root.stat(link); err != nil {
		w.problems.Add(unusable(w.pos(link), err, diag.Warning))
		return false
	}
	if w.linked++; w.linked == maxLinkedFolders+1 {
		w.problems.Error(w.Pos, fmt.Sprintf("%s leads through more than %d symlinks to folders", w.Path, maxLinkedFolders), "exclude them")
	}
	return w.linked <= maxLinkedFolders
}

func (w *walker) add(name, spelled string, severity diag.Severity) {
	f, err := w.newFile(w.root, name, w.version(spelled))
	if err != nil {
		w.problems.Add(unusable(f.Pos(0), err, severity))
		return
	}
	w.files = append(w.files, f)
	if dir := filepath.Join(w.root.dir, filepath.FromSlash(path.Dir(name))); dir != w.folders[len(w.folders)-1] {
		w.folders = append(w.folders, dir)
	}
}

// unusable says why a file that a source names is not read.
func unusable(pos diag.Pos, err error, severity diag.Severity) diag.Problem {
	p := diag.Problem{Pos: pos, Severity: severity, What: "not read: " + diag.Cause(err), Fix: "mend it, or exclude it"}
	switch {
	case errors.Is(err, ErrOutside):
		p.What, p.Fix = "not read: the symlink is absolute or leads out of its source's folder", "list its target as a source, or exclude it"
	case errors.Is(err, fs.ErrNotExist):
		p.What = "not read: the symlink leads to nothing"
	}
	return p
}
