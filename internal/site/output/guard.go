package output

import (
	"os"
	"path/filepath"
)

// Within reports whether path is the folder dir or lies in it, however links
// and case spell the two. The path need not exist, but the folder must.
func Within(path, dir string) bool {
	outer, err := os.Stat(dir)
	if err != nil || !outer.IsDir() {
		return false
	}
	for path = Resolve(path); ; path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, outer) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}

// Resolve returns an absolute path with no link in it. What does not exist yet stays as it is spelt.
func Resolve(path string) string {
	path = filepath.Clean(path)
	if wd, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		// The system takes ".." from the real working folder, not from the link that led there.
		if wd, err = filepath.EvalSymlinks(wd); err == nil && filepath.VolumeName(path) == "" && !os.IsPathSeparator(path[0]) {
			path = filepath.Join(wd, path)
		} else if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Resolve(parent), filepath.Base(path))
	}
	return path
}
