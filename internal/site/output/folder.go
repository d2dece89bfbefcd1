package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A folder is implemented twice: with descriptors on Linux, and with paths
// elsewhere or under the build tag "portable". This file holds what both use.

// join returns the system's name for a slash-separated path in the folder.
func (f *folder) join(path string) string { return filepath.Join(f.path, filepath.FromSlash(path)) }

// removeFolder removes an empty folder, and never a file or a link.
func removeFolder(name string) error {
	if info, err := os.Lstat(name); err != nil || !info.IsDir() {
		return err
	}
	return syscall.Rmdir(name)
}

// movePath renames a file or a folder to a name that is free.
func movePath(from, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fs.ErrExist
	}
	return os.Rename(from, to)
}

// swapPaths exchanges a staged file and one of the site. Where there are hard
// links, the site's name is never missing.
func swapPaths(staged, live string) error {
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
