package output

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// hold is the lock on an output folder. The system lets go of it when the process dies.
type hold struct {
	lock *flock.Flock
	made []string // the folders that had to be made, deepest first
}

// acquire makes dir if need be, and waits until no other build holds it.
func acquire(ctx context.Context, dir string, waiting func()) (*hold, error) {
	h := &hold{made: missingFolders(dir)}
	for {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return h, err
		}
		if locked, err := h.try(dir); locked || err != nil {
			return h, err
		}
		h.made = nil // they are the other build's now
		if waiting != nil {
			waiting()
			waiting = nil
		}
		select {
		case <-ctx.Done():
			return h, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// try locks the folder itself, which leaves nothing in the site. Windows and
// NFS cannot do that, and get a lock file.
func (h *hold) try(dir string) (bool, error) {
	h.lock = flock.New(dir, flock.SetFlag(os.O_RDONLY))
	locked, err := h.lock.TryLock()
	if err != nil {
		name := filepath.Join(dir, lockName)
		if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
			return false, errors.New(lockName + " is not a plain file")
		}
		h.lock = flock.New(name, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		locked, err = h.lock.TryLock()
	}
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil // the other build failed, and removed the folder that it had made
	}
	if locked && !h.current() {
		return false, h.lock.Unlock()
	}
	return locked, err
}

// current reports whether what is locked still has its name.
func (h *hold) current() bool {
	held, err := h.lock.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(h.lock.Path())
	return err == nil && os.SameFile(held, named)
}

// release unlocks the folder, and removes it if it was made for a build that left it empty.
func (h *hold) release() {
	if h == nil {
		return
	}
	for _, dir := range h.made {
		_ = removeFolder(dir)
	}
	if h.lock != nil {
		_ = h.lock.Unlock()
	}
}

func missingFolders(dir string) (missing []string) {
	for dir = filepath.Clean(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}
