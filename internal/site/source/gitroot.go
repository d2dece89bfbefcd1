package source

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"almanac/internal/site/gitrepo"
)

// maxLinkHops bounds a chain of symlinks in a commit.
const maxLinkHops = 8

// gitRoot is a folder in a commit.
type gitRoot struct {
	*gitOpener
	ref    gitrepo.Ref
	fixed  string // the folder, as the config names it
	opened bool   // its source's files are known; any other is fetched when it is asked for

	mu      sync.Mutex
	entries map[string]gitrepo.Entry // by path below the folder
	whole   bool                     // entries has all of them
}

// openRoot lists the part of a commit in which an entry's files can be, and
// returns the rest of its path.
func (g *gitOpener) openRoot(e *entry, rev revision) (r *gitRoot, rest string, err error) {
	r = &gitRoot{gitOpener: g, ref: rev.Ref, entries: map[string]gitrepo.Entry{}}
	r.fixed, rest = cutFixed(e.Path, func(name string) bool { return name == "." })
	wanted := []string{r.full(".")}
	if !hasMeta(rest) {
		wanted = []string{r.full(rest), r.full(otherYAML(rest))}
	}
	listed, err := g.repo.List(g.ctx, rev.ID, wanted...)
	if rest != "" && len(listed) > 0 && !hasMeta(rest) && strings.HasPrefix(listed[len(listed)-1].Path, r.full(rest)+"/") {
		r.fixed, rest = e.Path, ""
	}
	r.remember(listed)
	return r, rest, err
}

// full returns a path from the repository's root.
func (r *gitRoot) full(name string) string { return path.Join(r.repo.Prefix, r.fixed, name) }

func (r *gitRoot) remember(listed []gitrepo.Entry) {
	prefix := strings.TrimPrefix(r.full(".")+"/", "./")
	for _, e := range listed {
		// Git can be made to store a name like "..".
		if name, ok := strings.CutPrefix(e.Path, prefix); ok && fs.ValidPath(name) {
			r.entries[name] = e
		}
	}
}

func (r *gitRoot) names() []string { return slices.Sorted(maps.Keys(r.entries)) }

// extract returns where an entry's content is, fetching it if need be.
func (r *gitRoot) extract(e gitrepo.Entry, beside ...gitrepo.Entry) (file string, err error) {
	fetch := func() error {
		store, err := r.repo.Extract(r.ctx, append([]gitrepo.Entry{e}, beside...))
		file = store.Path(e)
		return err
	}
	if r.opened {
		err = r.repo.Locked(r.ctx, fetch)
	} else {
		err = fetch() // The opener holds the lock.
	}
	return file, err
}

// neighbours returns the files of one type in an entry's folder. An API that is
// split by $ref reads most of them, and a request for each would take minutes.
func (r *gitRoot) neighbours(e gitrepo.Entry) (beside []gitrepo.Entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, name := range r.names() {
		if other := r.entries[name]; path.Dir(other.Path) == path.Dir(e.Path) && path.Ext(other.Path) == path.Ext(e.Path) {
			beside = append(beside, other)
		}
	}
	return beside
}

// find returns the entry of a file, following symlinks within the folder.
func (r *gitRoot) find(name string) (gitrepo.Entry, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for range maxLinkHops {
		if _, known := r.entries[name]; !known && !r.whole {
			listed, err := r.repo.List(r.ctx, r.ref.ID, r.full("."))
			if err != nil {
				return gitrepo.Entry{}, err
			}
			r.whole = true
			r.remember(listed)
		}
		e, ok := r.entries[name]
		if !ok {
			return e, fs.ErrNotExist
		} else if !e.Link {
			return e, nil
		}
		file, err := r.extract(e)
		if err != nil {
			return e, err
		}
		target, err := New(os.DirFS(filepath.Dir(file)), e.ID).read(4096)
		if err != nil {
			return e, err
		}
		if name = path.Join(path.Dir(name), string(target)); path.IsAbs(string(target)) || !fs.ValidPath(name) {
			return e, ErrOutside
		}
	}
	return gitrepo.Entry{}, errNotRegular
}

func (r *gitRoot) describe(name string) (File, error) {
	f := File{Name: r.label + r.ref.Name + ":" + r.full(name)}
	e, err := r.find(name)
	if err == nil {
		f.URL, f.Stamp = forgeOf(r.cfg, r.page).File(r.ref.Name, e.Path), e.ID
	}
	return f, err
}

// Open opens a file's content in the cache.
func (r *gitRoot) Open(name string) (fs.File, error) {
	e, err := r.find(name)
	if err != nil {
		return nil, err
	}
	if !r.store.Has(e) {
		if _, err := r.extract(e, r.neighbours(e)...); err != nil {
			return nil, err
		}
	}
	return os.DirFS(string(r.store)).Open(e.ID)
}
