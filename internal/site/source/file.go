// Package source finds the files that a config names, on disk or in git, and
// hands them to the parsers as clean UTF-8.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"almanac/internal/site/decode"
	"almanac/internal/site/diag"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/version"
)

// The largest files, in bytes.
const (
	MaxText = 64 << 20  // one that is parsed
	MaxFile = 256 << 20 // one that is copied
)

// File is one input file. Its content is read on demand and not kept.
type File struct {
	Name     string          // what messages call it
	Path     string          // slash-separated, below the fixed start of its source's pattern
	Entry    int             // which entry of the key's list found it
	Version  version.Version // from {version}, a tag or the config; else zero
	Format   string          // from the config; else empty
	Draft    bool            // likewise
	Packages []string        // from the config, for advisories
	URL      string          // where a browser shows it; empty if unknown
	Stamp    string          // changes whenever the content does; empty if unknown

	root     root
	siblings *siblingLog
}

// Edition returns the version that the file describes. One that states none is the newest.
func (f *File) Edition() version.Version { return cmp.Or(f.Version, version.Latest) }

// root is the folder of a source. No path or symlink leads out of it.
type root interface {
	fs.FS
	// describe returns a regular file with its Name, URL and Stamp.
	describe(path string) (File, error)
}

// plainRoot is a root that is neither on disk nor in git.
type plainRoot struct{ fs.FS }

func (r plainRoot) describe(path string) (File, error) {
	_, err := fs.Stat(r.FS, path)
	return File{Name: path}, err
}

// New returns the file at a path of root.
func New(root fs.FS, path string) *File { return &File{Name: path, Path: path, root: plainRoot{root}} }

// newFile returns the file at a path of an entry's root.
func (e *entry) newFile(r root, path string, v version.Version) (*File, error) {
	f, err := r.describe(path)
	f.Path, f.Entry, f.Version, f.Format, f.root, f.siblings = path, e.index, v, e.Format, r, new(siblingLog)
	f.Draft = e.Draft
	f.Packages = e.Packages
	return &f, err
}

// Pos returns a place in the file.
func (f *File) Pos(line int) diag.Pos { return diag.Pos{File: f.Name, Line: line} }

// Bytes returns the content as it is stored.
func (f *File) Bytes() ([]byte, error) { return f.read(MaxFile) }

type tooLarge int64

func (limit tooLarge) Error() string { return fmt.Sprintf("the file is larger than %d MB", limit>>20) }

func (f *File) read(limit int64) (data []byte, err error) {
	defer func() { f.siblings.noteRead(f.Path, data, err) }()
	file, err := f.root.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, tooLarge(limit)
	}
	buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if n, err := buf.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, err
	} else if n > limit {
		return nil, tooLarge(limit)
	}
	return buf.Bytes(), nil
}

// Text returns the content as UTF-8 with "\n" line ends and no byte order mark.
// When the file cannot be used (unreadable, too large, a Git LFS pointer, merge
// conflict marks, a failed download) it records why, with the given severity, and returns false.
func (f *File) Text(problems *diag.List, severity diag.Severity) ([]byte, bool) {
	text, ok := f.AnyText(problems, severity)
	if ok && decode.IsAnswer(text) && !f.isErrorPage() {
		problems.Add(diag.Problem{Pos: f.Pos(1), Severity: severity, What: "the file holds a server's error message", Fix: "get it again, or leave it out of the sources"})
		return nil, false
	}
	return text, ok
}

// isErrorPage reports whether the file is named as a site's own error page is: 404.html, 50x.md or error.html.
func (f *File) isErrorPage() bool { return errorPage.MatchString(f.Path) }

var errorPage = regexp.MustCompile(`(?i)(?:^|/)(?:[45][\dx]{2}|error|not-?found)(?:/_?index)?\.(?:md|markdown|html?)$`)

// AnyText is Text for a reader that has its own way with a failed download.
func (f *File) AnyText(problems *diag.List, severity diag.Severity) ([]byte, bool) {
	data, err := f.read(MaxText)
	var fault *decode.Fault
	var gitErr *gitrepo.Error
	switch {
	case errors.Is(err, tooLarge(MaxText)):
		fault = &decode.Fault{Line: 1, What: err.Error(), Fix: "split it into several files"}
	case errors.As(err, &gitErr):
		fault = &decode.Fault{What: gitErr.What, Fix: gitErr.Fix}
	case err != nil:
		fault = &decode.Fault{What: "cannot read the file: " + diag.Cause(err), Fix: "check that it is there and may be read"}
	default:
		var doubt *decode.Fault
		if data, doubt, fault = decode.Text(data); doubt != nil {
			problems.Add(doubt.Problem(f.Name, min(severity, diag.Warning)))
		}
	}
	if fault != nil {
		problems.Add(fault.Problem(f.Name, severity))
	}
	return data, fault == nil
}

// ErrOutside means that a relative path leaves its source's folder.
var ErrOutside = errors.New("the path leaves the source's folder")

// Sibling returns the file that a path relative to f names, within the same source.
func (f *File) Sibling(relative string) (*File, error) {
	relative = strings.ReplaceAll(relative, `\`, "/")
	target := path.Join(path.Dir(f.Path), relative)
	if path.IsAbs(relative) || !fs.ValidPath(target) || !filepath.IsLocal(target) || strings.Contains("/"+strings.ToLower(target)+"/", "/.git/") {
		return nil, ErrOutside
	}
	s, err := f.root.describe(target)
	f.siblings.add(target, s.Stamp)
	if err != nil {
		f.siblings.noteRead(target, nil, err)
		return nil, err
	}
	if _, plain := f.root.(plainRoot); plain {
		s.Name = path.Join(path.Dir(f.Name), relative)
	}
	s.Path, s.Entry, s.Version, s.root, s.siblings = target, f.Entry, f.Version, f.root, f.siblings
	return &s, nil
}
