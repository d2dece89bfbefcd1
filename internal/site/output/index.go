package output

import (
	"strings"
	"sync"
)

// Index finds a plan's files by path. It computes a group only when a path in
// it is first asked for, and is safe for concurrent use.
type Index struct {
	files  map[string]*File
	groups []lazyGroup
}

type lazyGroup struct {
	prefix string
	files  func() (map[string]*File, error)
}

// NewIndex returns the index of a plan.
func NewIndex(plan Plan) *Index {
	x := &Index{files: byPath(plan.Files)}
	for _, g := range plan.Groups {
		x.groups = append(x.groups, lazyGroup{g.Prefix, sync.OnceValues(func() (map[string]*File, error) {
			files, err := g.Files()
			return byPath(files), err
		})})
	}
	return x
}

// Find returns the file at a path, or nil. An error is that of the path's group.
func (x *Index) Find(path string) (*File, error) {
	if f := x.files[path]; f != nil {
		return f, nil
	}
	for _, g := range x.groups {
		if strings.HasPrefix(path, g.prefix) {
			if files, err := g.files(); err != nil || files[path] != nil {
				return files[path], err
			}
		}
	}
	return nil, nil
}

func byPath(files []File) map[string]*File {
	m := make(map[string]*File, len(files))
	for i := range files {
		m[files[i].Path] = &files[i]
	}
	return m
}
