package output

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A manifest has these two lines around one line for each file, in path order:
// the XXH3 of its content in 16 hex digits, a space and its path.
const (
	manifestHead = "almanac manifest 1"
	manifestTail = "end"
	sumDigits    = 16
)

// manifest lists the files that Almanac wrote in a folder.
type manifest struct {
	sums map[string]uint64 // by path
	text []byte            // as it is on disk; nil if it is not

	foldOnce sync.Once
	folded   map[string]string
}

// damageError is a manifest that Almanac cannot have written.
type damageError struct {
	line int
	what string
}

func (e *damageError) Error() string { return e.what }

// readManifest returns an empty manifest if there is no such file.
func readManifest(dir *folder, name string) (*manifest, error) {
	info, err := os.Lstat(dir.join(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &manifest{sums: map[string]uint64{}}, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &damageError{0, "it is not a plain file"}
	}
	text, err := os.ReadFile(dir.join(name))
	if err != nil {
		return nil, err
	}
	return parseManifest(text)
}

// parseManifest accepts only paths that a plan could hold, so none leads out of the folder.
func parseManifest(text []byte) (*manifest, error) {
	// A site that is kept in git may come back with CRLF.
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"), "\n")
	if lines[0] != manifestHead {
		return nil, &damageError{1, "it does not start with " + strconv.Quote(manifestHead)}
	}
	last := len(lines) - 1
	if lines[last] != manifestTail {
		return nil, &damageError{len(lines), "it is cut short"}
	}
	m := &manifest{sums: make(map[string]uint64, last), text: text}
	for i, line := range lines[1:last] {
		digits, path, _ := strings.Cut(line, " ")
		sum, err := strconv.ParseUint(digits, 16, 64)
		if err != nil || len(digits) != sumDigits || badPath(path) != "" {
			return nil, &damageError{i + 2, "this is not a hash and a path within the site"}
		}
		m.sums[path] = sum
	}
	return m, nil
}

// listing is one line of a manifest.
type listing struct {
	path string
	sum  uint64
}

func (m *manifest) listings() []listing {
	listed := make([]listing, 0, len(m.sums))
	for _, path := range slices.Sorted(maps.Keys(m.sums)) {
		listed = append(listed, listing{path, m.sums[path]})
	}
	return listed
}

func formatManifest(listed []listing) []byte {
	text := append(make([]byte, 0, 64*len(listed)), manifestHead+"\n"...)
	var raw [8]byte
	for _, l := range listed {
		binary.BigEndian.PutUint64(raw[:], l.sum)
		text = append(hex.AppendEncode(text, raw[:]), ' ')
		text = append(append(text, l.path...), '\n')
	}
	return append(text, manifestTail+"\n"...)
}

// spelling returns the listed path that is the same as path but for case, or "".
func (m *manifest) spelling(path string) string {
	m.foldOnce.Do(func() {
		m.folded = make(map[string]string, len(m.sums))
		for _, l := range m.listings() {
			m.folded[fold(l.path)] = l.path
		}
	})
	return m.folded[fold(path)]
}
