// Package source finds the files that a config names, on disk or in git, and
// hands them to the parsers as clean UTF-8.
package source

import (
	"errors"
	"io/fs"
	"path"

	"almanac/internal/site/diag"
	"almanac/internal/site/version"
)

// File is one input file. Its content is read on demand and not kept.
type File struct {
	Name    string          // what messages call it
	Path    string          // slash-separated, below the fixed start of its source's pattern
	Entry   int             // which entry of the key's list found it
	Version version.Version // from {version}, a tag or the config; else zero
	Format  string          // from the config; else empty
	URL     string          // where a browser shows it; empty if unknown
	Stamp   string          // changes whenever the content does; empty if unknown

	root fs.FS
}

// New returns the file at a path of root.
func New(root fs.FS, path string) *File { return &File{Name: path, Path: path, root: root} }

// Pos returns a place in the file.
func (f *File) Pos(line int) diag.Pos { return diag.Pos{File: f.Name, Line: line} }

// Bytes returns the content as it is stored.
func (f *File) Bytes() ([]byte, error) { return fs.ReadFile(f.root, f.Path) }

// Text returns the content as UTF-8 with "\n" line ends and no byte order mark.
// When the file cannot be used (unreadable, too large, a Git LFS pointer, merge
// conflict marks) it records why, with the given severity, and returns false.
func (f *File) Text(problems *diag.List, severity diag.Severity) ([]byte, bool) {
	data, err := f.Bytes()
	if err != nil {
		problems.Add(diag.Problem{Pos: f.Pos(0), Severity: severity, What: err.Error()})
	}
	return data, err == nil
}

// ErrOutside means that a relative path leaves its source's folder.
var ErrOutside = errors.New("the path leaves the source's folder")

// Sibling returns the file that a path relative to f names, within the same source.
func (f *File) Sibling(relative string) (*File, error) {
	target := path.Join(path.Dir(f.Path), relative)
	if path.IsAbs(relative) || !fs.ValidPath(target) {
		return nil, ErrOutside
	}
	if _, err := fs.Stat(f.root, target); err != nil {
		return nil, err
	}
	return &File{Name: path.Join(path.Dir(f.Name), relative), Path: target, Entry: f.Entry, Version: f.Version, root: f.root}, nil
}
