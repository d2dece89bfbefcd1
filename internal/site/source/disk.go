package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
)

// diskRoot is a folder on disk.
type diskRoot struct {
	dir   string // absolute
	name  string // as messages show it
	links *checkoutLinks
}

var errNotRegular = errors.New("it is not a regular file")

// Open opens a file through os.Root, which holds even if a symlink is swapped in later.
func (r *diskRoot) Open(name string) (fs.File, error) {
	f, err := os.OpenInRoot(r.dir, filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (r *diskRoot) stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(r.dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	info, err := root.Stat(filepath.FromSlash(name))
	if err != nil && diag.Cause(err) == "path escapes from parent" { // os does not export this error.
		err = ErrOutside
	}
	return info, err
}

func (r *diskRoot) describe(name string) (File, error) {
	f := File{Name: filepath.Join(r.name, filepath.FromSlash(name))}
	info, err := r.stat(name)
	if err == nil && !info.Mode().IsRegular() {
		err = errNotRegular
	}
	if err != nil {
		return f, err
	}
	f.URL = r.links.url(filepath.Join(r.dir, filepath.FromSlash(name)))
	// Where times are whole seconds, a fresh file could change again unseen.
	if t := info.ModTime(); t.Nanosecond() != 0 || time.Since(t).Abs() > 2*time.Second {
		f.Stamp = fmt.Sprintf("%d:%d@%d", inode(info), info.Size(), t.UnixNano())
	}
	return f, nil
}

// shortName returns a path relative to the working folder, if that is shorter.
func shortName(name string) string {
	wd, err := os.Getwd()
	if relative, relErr := filepath.Rel(wd, absolute(name)); err == nil && relErr == nil && len(relative) < len(name) {
		return relative
	}
	return name
}

func absolute(name string) string {
	if abs, err := filepath.Abs(name); err == nil {
		return abs
	}
	return name
}

// onDisk returns where a path of the config lies.
func (o *opener) onDisk(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(o.cfg.Dir, name)
}

// cutFixed splits a source's path into its fixed start and the rest. An element
// that looks like a glob is fixed if there is such a folder, as with "docs [old]".
func cutFixed(name string, isFolder func(string) bool) (fixed, rest string) {
	for rest = name; rest != ""; {
		element, after, more := strings.Cut(rest, "/")
		if (!more || hasMeta(element)) && !isFolder(fixed+element) {
			break
		}
		fixed, rest = fixed+element+"/", after
	}
	return path.Clean(fixed), rest
}

func (o *opener) openDisk(e *entry) {
	fixed, rest := cutFixed(e.Path, func(name string) bool {
		info, err := os.Stat(o.onDisk(name))
		return err == nil && info.IsDir()
	})
	dir := o.onDisk(fixed)
	r := &diskRoot{dir: absolute(dir), name: shortName(dir), links: o.links}
	e.folders = []string{nearestFolder(r.dir)}
	if o.leavesProject(fixed) {
		o.problems.Error(e.Pos, fixed+" is a symlink to a place outside the config's folder", "if that place is meant, write its own path")
		return
	}
	w := &walker{entry: e, root: r, fixed: fixed, problems: o.problems}
	if _, err := os.Lstat(filepath.Join(dir, rest)); err == nil && rest != "" {
		w.add(rest, "", diag.Error)
		return
	}
	var err error
	if w.pattern, err = compile(rest, e.kind); err != nil {
		e.badPattern(o.problems, e.Path, err)
		return
	}
	w.walk(".", nil)
	slices.SortFunc(e.files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	e.files = choose(e.Source, e.files, fileVersion)
	if rest == "" && e.kind.tree && e.folders[0] == r.dir {
		e.tree = r.dir
	} else if len(e.files) == 0 {
		o.missing(e, w.matched, rest)
	}
}

// leavesProject reports whether a path that seems to lie within the config's folder does not.
func (o *opener) leavesProject(name string) bool {
	project, err1 := filepath.EvalSymlinks(absolute(o.cfg.Dir))
	target, err2 := filepath.EvalSymlinks(absolute(o.onDisk(name)))
	relative, _ := filepath.Rel(project, target)
	return filepath.IsLocal(filepath.FromSlash(name)) && err1 == nil && err2 == nil && !filepath.IsLocal(relative)
}

// nearestFolder returns dir, or the folder in which it would appear.
func nearestFolder(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
	}
	return dir
}

func (o *opener) missing(e *entry, matched bool, rest string) {
	what, fix := e.kind.key+": no file matches "+e.Path, "check the path, which is relative to the config file"
	switch {
	case e.Optional:
		return
	case e.Format == config.Fragments: // A release takes them all away.
		o.problems.Info(e.Pos, what+", so no fragment waits for a release", "")
		return
	case matched:
		what, fix = e.kind.key+": every file that matches "+e.Path+" is left out", "check exclude, since and prereleases, and any other message about those files"
	case rest == "" && e.folders[0] == absolute(o.onDisk(e.Path)):
		what, fix = e.kind.key+": the folder "+e.Path+" has no file that ends in "+strings.Join(e.kind.endings, ", "), "name its files with a glob"
	case !hasMeta(e.Path):
		what = e.kind.key + ": " + e.Path + " does not exist"
		if near := similarName(o.onDisk(e.Path)); near != "" {
			fix = "did you mean " + path.Join(path.Dir(e.Path), near) + "?"
		}
	}
	o.problems.Error(e.Pos, what, fix)
}

// similarName returns a neighbour that differs from a missing file only in case or extension.
func similarName(file string) string {
	stem := func(name string) string { return norm.NFC.String(strings.TrimSuffix(name, filepath.Ext(name))) }
	neighbours, _ := os.ReadDir(filepath.Dir(file))
	for _, n := range neighbours {
		if strings.EqualFold(stem(n.Name()), stem(filepath.Base(file))) {
			return n.Name()
		}
	}
	return ""
}
