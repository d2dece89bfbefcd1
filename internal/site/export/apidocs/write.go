package apidocs

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"almanac/internal/site/diag"
)

// Write puts the pages into a folder that may hold the user's own files too. It removes
// the pages of an earlier run that are left over, and writes nothing if a file that it
// did not write is in the way.
func Write(dir string, pages map[string]string, problems *diag.List) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	earlier, err := earlierPages(root)
	if err != nil {
		return err
	}
	names, blocked := slices.Sorted(maps.Keys(pages)), false
	for _, name := range names {
		if _, err := root.Lstat(name); !errors.Is(err, fs.ErrNotExist) && earlier[name] == "" {
			problems.Error(diag.Pos{File: filepath.Join(dir, name)}, "a page of the reference goes here, and Almanac did not write what is there", "move it, or give --out a folder of its own")
			blocked = true
		}
	}
	if blocked {
		return nil
	}
	for _, name := range names {
		if earlier[name] != pages[name] {
			if err := errors.Join(root.MkdirAll(path.Dir(name), 0o777), root.WriteFile(name, []byte(pages[name]), 0o666)); err != nil {
				return err
			}
		}
	}
	for name := range earlier {
		if pages[name] == "" {
			if err := root.Remove(name); err != nil {
				return err
			}
			_ = root.Remove(path.Dir(name)) // only if that left it empty
		}
	}
	return nil
}

// earlierPages returns the text of each page that an earlier run left, with the line ends that it wrote.
func earlierPages(root *os.Root) (map[string]string, error) {
	pages := map[string]string{}
	err := fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || path.Ext(name) != ".md" {
			return err
		}
		data, err := root.ReadFile(name)
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		if bytes.HasPrefix(data, []byte(markOf(name))) {
			pages[name] = string(data)
		}
		return err
	})
	return pages, err
}
