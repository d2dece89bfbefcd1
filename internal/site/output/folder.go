package output

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// folder is a folder on disk.
type folder struct{ path string }

// join returns the system's name for a slash-separated path in the folder.
func (f *folder) join(path string) string { return filepath.Join(f.path, filepath.FromSlash(path)) }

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
	// O_NONBLOCK means nothing to a plain file, but without it package os makes four more system calls.
	file, err := os.OpenFile(f.join(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o666)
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

// removeFolder removes an empty folder, and never a file or a link.
func removeFolder(name string) error {
	if info, err := os.Lstat(name); err != nil || !info.IsDir() {
		return err
	}
	return syscall.Rmdir(name)
}

// move renames a file or a folder to a name that is free.
func move(from, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fs.ErrExist
	}
	return os.Rename(from, to)
}

// swap exchanges a staged file and one of the site. Where there are hard
// links, the site's name is never missing.
func swap(staged, live string) error {
	spare := staged + ".old"
	if os.Link(live, spare) != nil {
		if err := os.Rename(live, spare); err != nil {
			return err
		}
	}
	if err := os.Rename(staged, live); err != nil {
		_ = os.Rename(spare, live) // the first error is the one to report
		return err
	}
	return os.Rename(spare, staged)
}

// sameFile reports whether two names, or the links that they are, lead to one file.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
