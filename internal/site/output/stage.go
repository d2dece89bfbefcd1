package output

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

// state is how a rendered file stands to what the output folder has at its path.
type state uint8

const (
	unchanged state = iota // Almanac's file, with the same content
	borrowed               // someone else's file with the same content, which stays theirs
	changed                // Almanac's file, with other content
	added                  // nothing is there
	blocked                // something else is there, or where one of its folders should be
)

// rendered is a file of the new site.
type rendered struct {
	Entry
	sum   uint64
	state state
	// A staged file gets into place by renaming from, in the staging folder, to
	// to, in the site. They name the file itself, or the highest folder above it
	// that the site lacks.
	from, to string
}

// staging is the folder where files wait. It is made on first use, so a build
// that changes nothing writes nothing.
type staging struct {
	parent *folder
	once   sync.Once
	dir    *folder
	err    error
	keep   bool // the next build needs it, to mend the site
}

func (s *staging) open() (*folder, error) {
	s.once.Do(func() {
		// Private, so that a web server on the output folder shows nothing unfinished.
		if s.err = os.Mkdir(s.parent.join(stagingName), 0o700); s.err == nil {
			s.dir, s.err = s.parent.enter(stagingName)
		}
	})
	return s.dir, s.err
}

func (s *staging) remove() error {
	if s.dir == nil || s.keep {
		return nil
	}
	return os.RemoveAll(s.dir.path)
}

// stage renders every file, and writes those that differ to the staging folder.
func (w *writer) stage(ctx context.Context, plan Plan) ([]rendered, bool) {
	var mu sync.Mutex
	var stagers []*stager
	var failure sync.Once // a full disk fails every worker, and gets one message
	ok := Render(ctx, plan, func() Visitor {
		mu.Lock()
		defer mu.Unlock()
		s := &stager{writer: w, site: cursor{root: w.root}, own: strconv.Itoa(len(stagers)) + "/"}
		stagers = append(stagers, s)
		return func(f *File, data []byte) bool {
			err := s.stage(f, data)
			if err != nil {
				failure.Do(func() { w.fail(f.Path, "cannot write", err) })
			}
			return err == nil
		}
	}, w.opts.Progress, w.problems)

	parts := make([][]rendered, len(stagers))
	for i, s := range stagers {
		parts[i] = s.files
	}
	files := slices.Concat(parts...)
	slices.SortFunc(files, func(a, b rendered) int { return strings.Compare(a.Path, b.Path) })
	return files, ok
}

// stager is one worker's part of staging.
type stager struct {
	*writer
	site    cursor
	own     string // its own folder in the staging folder
	made    string // the folder that it made last
	scratch []byte
	files   []rendered
}

// newFolders is where the staging folder holds folders that the site lacks, at their paths.
const newFolders = "new/"

func (s *stager) stage(f *File, data []byte) error {
	r := rendered{Entry: Entry{f.Path, int64(len(data))}, sum: xxh3.Hash(data)}
	var err error
	if r.state, r.to, err = s.compare(f.Path, data); err != nil {
		return err
	}
	switch {
	case r.state == unchanged || r.state == borrowed:
	case r.to == f.Path:
		// Its folder is in the site, and making another here would cost more than the file.
		r.from = s.own + strconv.Itoa(len(s.files))
		err = s.create(r.from, data)
	default:
		staged := newFolders + f.Path
		r.from = staged[:len(newFolders)+len(r.to)]
		err = s.create(staged, data)
	}
	s.files = append(s.files, r)
	return err
}

// compare returns a file's state, and the path at which the site has to change for it.
func (s *stager) compare(path string, data []byte) (state, string, error) {
	dir, name, err := s.site.seek(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return added, name, nil
	case errors.Is(err, errNotFolder):
		return blocked, name, nil
	case err != nil:
		return 0, "", err
	}
	_, ours := s.old.sums[path]
	ours = ours || s.adopted
	// Comparing with the file, not the manifest, mends whatever has happened to it.
	s.scratch = slices.Grow(s.scratch[:0], len(data)+1)[:len(data)+1]
	if n, err := dir.read(name, s.scratch); err == nil && string(s.scratch[:n]) == string(data) {
		if ours {
			return unchanged, path, nil
		} else if s.old.spelling(path) == "" {
			return borrowed, path, nil
		}
	}
	info, err := os.Lstat(dir.join(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return added, path, nil
	case err == nil && ours && info.Mode().IsRegular():
		return changed, path, nil
	}
	return blocked, path, err
}

// create writes a file in the staging folder.
func (s *stager) create(path string, data []byte) error {
	dir, err := s.staging.open()
	if err != nil {
		return err
	}
	if parent := parentOf(path); parent != s.made {
		if err := mkdirAll(dir, parent); err != nil {
			return err
		}
		s.made = parent
	}
	return dir.create(path, data)
}

// mkdirAll starts at the deepest folder, whose parent nearly always exists.
func mkdirAll(dir *folder, path string) error {
	err := dir.mkdir(path)
	if errors.Is(err, fs.ErrNotExist) && parentOf(path) != "" {
		if err = mkdirAll(dir, parentOf(path)); err == nil {
			err = dir.mkdir(path)
		}
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// parentOf returns the folder of a slash-separated path, or "" at the top.
func parentOf(path string) string { return path[:max(0, strings.LastIndexByte(path, '/'))] }
