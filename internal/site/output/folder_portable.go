//go:build !linux || portable

package output

import (
	"errors"
	"io"
	"os"
)

// folder is a folder on disk.
type folder struct{ path string }

func openFolder(path string) (*folder, error) { return &folder{path}, nil }

func (f *folder) close() {}

// enter opens a folder in f, but not a link to one.
func (f *folder) enter(name string) (*folder, error) {
	info, err := os.Lstat(f.join(name))
	if err != nil {
		return nil, err
	}
	if info.Mode().Type() != os.ModeDir {
		return nil, errNotFolder
	}
	return &folder{f.join(name)}, nil
}

func (f *folder) mkdir(path string) error { return os.Mkdir(f.join(path), 0o777) }

// create writes a new file.
func (f *folder) create(path string, data []byte) error {
	file, err := os.OpenFile(f.join(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// read fills buf from the start of a file in f, but not through a link.
func (f *folder) read(name string, buf []byte) (int, error) {
	file, err := openPlain(f.join(name))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	n, err := io.ReadFull(file, buf)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return n, err
}

// move renames a file or a folder to a name that is free.
func move(from *folder, name string, to *folder, newName string) error {
	return movePath(from.join(name), to.join(newName))
}

// swap exchanges a staged file and one of the site.
func swap(staging *folder, staged string, site *folder, name string) error {
	return swapPaths(staging.join(staged), site.join(name))
}
