//go:build !portable

package output

import (
	"errors"

	"golang.org/x/sys/unix"
)

// folder is an open folder. Package os would add five system calls to each
// file, trying to add it to the network poller.
type folder struct {
	path string
	fd   int
}

const folderFlags = unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC

func openFolder(path string) (*folder, error) {
	fd, err := retry(func() (int, error) { return unix.Open(path, folderFlags, 0) })
	if err != nil {
		return nil, err
	}
	return &folder{path, fd}, nil
}

func (f *folder) close() { _ = unix.Close(f.fd) }

func (f *folder) open(path string, flags int) (int, error) {
	return retry(func() (int, error) { return unix.Openat(f.fd, path, flags|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0o666) })
}

// enter opens a folder in f, but not a link to one.
func (f *folder) enter(name string) (*folder, error) {
	fd, err := f.open(name, folderFlags)
	if errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP) {
		return nil, errNotFolder
	} else if err != nil {
		return nil, err
	}
	return &folder{f.path + "/" + name, fd}, nil
}

func (f *folder) mkdir(path string) error {
	_, err := retry(func() (int, error) { return 0, unix.Mkdirat(f.fd, path, 0o777) })
	return err
}

// create writes a new file.
func (f *folder) create(path string, data []byte) error {
	fd, err := f.open(path, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL)
	if err != nil {
		return err
	}
	for len(data) > 0 && err == nil {
		var n int
		n, err = retry(func() (int, error) { return unix.Write(fd, data) })
		data = data[max(n, 0):]
	}
	return errors.Join(err, unix.Close(fd))
}

// read fills buf from the start of a file in f, but not through a link.
func (f *folder) read(name string, buf []byte) (int, error) {
	fd, err := f.open(name, unix.O_RDONLY|unix.O_NONBLOCK) // or a named pipe would hang it
	if err != nil {
		return 0, err
	}
	defer unix.Close(fd)
	return retry(func() (int, error) { return unix.Pread(fd, buf, 0) })
}

// move renames a file or a folder to a name that is free.
func move(from *folder, name string, to *folder, newName string) error {
	err := unix.Renameat2(from.fd, name, to.fd, newName, unix.RENAME_NOREPLACE)
	if unsupported(err) {
		return movePath(from.join(name), to.join(newName))
	}
	return err
}

// swap exchanges a staged file and one of the site.
func swap(staging *folder, staged string, site *folder, name string) error {
	err := unix.Renameat2(staging.fd, staged, site.fd, name, unix.RENAME_EXCHANGE)
	if unsupported(err) {
		return swapPaths(staging.join(staged), site.join(name))
	}
	return err
}

// unsupported reports whether a file system or a sandbox lacks renameat2's flags.
func unsupported(err error) bool {
	return errors.Is(err, unix.EINVAL) || errors.Is(err, unix.EPERM) || errors.Is(err, errors.ErrUnsupported)
}

// retry repeats a call that a signal interrupted, which happens on network and FUSE file systems.
func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
