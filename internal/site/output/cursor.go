package output

import (
	"errors"
	"io"
	"os"
	"strings"

	"github.com/zeebo/xxh3"
)

// errNotFolder is a file or a symbolic link where a folder is needed.
var errNotFolder = errors.New("not a folder")

// cursor reaches into the output folder without following a symbolic link. It
// remembers the folders of the last path, since the next one shares most of them.
type cursor struct {
	root *folder
	open []level

	// The last folder that could not be entered. In a new site, thousands of files lie under it.
	dead    string
	deadErr error
}

type level struct {
	prefix string // its path and a slash
	dir    *folder
}

// seek returns the folder that holds path, valid until the next call, and the name
// in it. On an error, the name is the path of the folder that it could not enter.
func (c *cursor) seek(path string) (dir *folder, name string, err error) {
	if c.dead != "" && strings.HasPrefix(path, c.dead) {
		return nil, path[:len(c.dead)-1], c.deadErr
	}
	for len(c.open) > 0 && !strings.HasPrefix(path, c.open[len(c.open)-1].prefix) {
		c.open = c.open[:len(c.open)-1]
	}
	at := level{dir: c.root}
	if len(c.open) > 0 {
		at = c.open[len(c.open)-1]
	}
	for {
		name, _, more := strings.Cut(path[len(at.prefix):], "/")
		if !more {
			return at.dir, name, nil
		}
		at.prefix = path[:len(at.prefix)+len(name)+1]
		if at.dir, err = at.dir.enter(name); err != nil {
			c.dead, c.deadErr = at.prefix, err
			return nil, path[:len(c.dead)-1], err
		}
		c.open = append(c.open, at)
	}
}

// forget is for a caller that is about to change the site.
func (c *cursor) forget() { c.dead = "" }

// readAll returns the content of a file, in buf if that is large enough.
func (c *cursor) readAll(path string, buf []byte) ([]byte, error) {
	dir, name, err := c.seek(path)
	for err == nil {
		var n int
		if n, err = dir.read(name, buf); err == nil && n < len(buf) {
			return buf[:n], nil
		}
		buf = make([]byte, 4*len(buf))
	}
	return nil, err
}

// holds reports whether path is a plain file whose content has a hash.
func (c *cursor) holds(path string, sum uint64) bool {
	dir, name, err := c.seek(path)
	if err != nil {
		return false
	}
	f, err := openPlain(dir.join(name))
	if err != nil {
		return false
	}
	defer f.Close()
	hash := xxh3.New()
	_, err = io.Copy(hash, f)
	return err == nil && hash.Sum64() == sum
}

// openPlain opens a file for reading, unless it is a link, a folder or a device.
func openPlain(name string) (*os.File, error) {
	info, err := os.Lstat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a plain file")
	}
	return os.Open(name)
}
