package usage

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"almanac/internal/site/diag"
)

// FileSort is what becomes of a file in a folder, going by its name.
type FileSort int

// The sorts of file.
const (
	Readable FileSort = iota
	Foreign           // listed as not checked
	Prose             // left out, since nothing runs it
)

var (
	proseName    = regexp.MustCompile(`(?i)\.(md|rst|adoc|txt|html|png|jpe?g|gif|svg|pdf)$|^(licen[cs]e|notice|readme|owners|copying)`)
	readableName = regexp.MustCompile(`(?i)\.(ya?ml|json|sh|bash|service|conf|env|rules?|alerts?|config)$|^[^.]*$`)
)

// Sort returns the sort of a file with a name.
func Sort(name string) FileSort {
	switch {
	case dataName.MatchString(name):
		return Readable
	case proseName.MatchString(name):
		return Prose
	case readableName.MatchString(name):
		return Readable
	}
	return Foreign
}

// Stdin is the path that stands for standard input, and its name in findings.
const Stdin = "-"

const isForeign = "files with this ending are not read"

// gatherer lists files before it reads any, so that too much is refused at once.
type gatherer struct {
	files []File
	seen  map[string]bool
	size  int64
}

// Gather reads the files that paths name. In a folder it passes over hidden folders, node_modules and prose.
func Gather(paths []string, stdin io.Reader) ([]File, error) {
	g := &gatherer{seen: map[string]bool{}}
	var missing []string
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil && path != Stdin {
			missing = append(missing, path+": "+diag.Cause(err))
		} else if err := g.path(path); err != nil {
			return nil, err
		}
	}
	if missing != nil {
		return nil, fmt.Errorf("%s; name a file, a folder, or - for standard input", strings.Join(missing, "; "))
	}
	room := int64(MaxBytes)
	for i := range g.files {
		f := &g.files[i]
		if f.Why != "" {
			continue
		}
		var err error
		if f.Data, err = readFile(f.Name, stdin, room+1); err != nil {
			f.Why = diag.Cause(err)
		}
		if room -= int64(len(f.Data)); room < 0 {
			return nil, tooLarge(f.Name)
		}
	}
	return g.files, nil
}

func readFile(name string, stdin io.Reader, limit int64) ([]byte, error) {
	if name == Stdin {
		return io.ReadAll(io.LimitReader(stdin, limit))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

func (g *gatherer) path(path string) error {
	if path == Stdin {
		return g.add(path, 0, "")
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return g.add(path, info.Size(), "")
	}
	return fs.WalkDir(os.DirFS(path), ".", func(below string, entry fs.DirEntry, err error) error {
		name := filepath.Join(path, below)
		switch {
		case err != nil:
			return g.add(name, 0, diag.Cause(err))
		case entry.IsDir() && below != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir() || Sort(entry.Name()) == Prose:
			return nil
		}
		switch info, err := os.Stat(name); {
		case err != nil:
			return g.add(name, 0, diag.Cause(err))
		case !info.Mode().IsRegular():
			return g.add(name, 0, "it is a link to a folder, or no regular file")
		case Sort(entry.Name()) == Foreign:
			return g.add(name, 0, isForeign)
		default:
			return g.add(name, info.Size(), "")
		}
	})
}

func (g *gatherer) add(name string, size int64, why string) error {
	if clean := filepath.Clean(name); !g.seen[clean] {
		g.seen[clean], g.size, g.files = true, g.size+size, append(g.files, File{Name: filepath.ToSlash(name), Why: why})
	}
	if len(g.files) > MaxFiles {
		return fmt.Errorf("%s: there are more than %d files; check them in parts", name, MaxFiles)
	}
	if g.size > MaxBytes {
		return tooLarge(name)
	}
	return nil
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: the files come to more than %d MB; check them in parts", name, MaxBytes>>20)
}
