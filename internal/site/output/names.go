package output

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"almanac/internal/site/diag"
)

const (
	maxName = 255 // bytes, on every common file system
	maxPath = 768 // bytes; macOS takes 1,024 for the output folder and the path together
)

// names checks the paths of a site: that every system can hold each, and that
// no two clash on any. Its zero value is ready, and it is safe for concurrent use.
type names struct {
	mu     sync.Mutex
	claims map[string]claim // by folded path
}

// claim is a file's need of a path: its own, or that of a folder above it.
type claim struct {
	file   *File
	length int // of the path within the file's
}

func (c claim) path() string { return c.file.Path[:c.length] }
func (c claim) folder() bool { return c.length < len(c.file.Path) }

// Check records every problem with the paths of a plan's files, less those of its groups.
func (p Plan) Check(problems *diag.List) bool { return new(names).claim(p.Files, problems) }

// claim adds files to the site. It reports whether all of their paths are good and free.
func (n *names) claim(files []File, problems *diag.List) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.claims == nil {
		n.claims = make(map[string]claim, 2*len(files))
	}
	ok := true
	for i := range files {
		f := &files[i]
		if why := badPath(f.Path); why != "" {
			problems.Error(diag.Pos{File: f.Origin}, fmt.Sprintf("the site cannot have a file named %q: %s", f.Path, why), "rename its source")
			ok = false
		} else if !n.take(f, problems) {
			ok = false
		}
	}
	return ok
}

// take claims a file's path, and its folders up to the first that is taken already.
func (n *names) take(f *File, problems *diag.List) bool {
	for c := (claim{f, len(f.Path)}); c.length > 0; c.length = strings.LastIndexByte(c.path(), '/') {
		key := fold(c.path())
		other, taken := n.claims[key]
		if !taken {
			n.claims[key] = c
			continue
		}
		if c.folder() && other.folder() && c.path() == other.path() {
			break
		}
		problems.Add(collision(c, other))
		return false
	}
	return true
}

// collision words a clash, the same whichever claim came first.
func collision(a, b claim) diag.Problem {
	if cmp.Or(cmp.Compare(a.file.Path, b.file.Path), cmp.Compare(a.file.Origin, b.file.Origin)) > 0 {
		a, b = b, a
	}
	theirs := cmp.Or(b.file.Origin, b.file.Path)
	what := fmt.Sprintf("this and %s both make /%s", theirs, a.path())
	switch {
	case a.folder() != b.folder():
		what = fmt.Sprintf("this makes /%s and %s makes /%s, but one name cannot be a file and a folder", a.file.Path, theirs, b.file.Path)
	case a.path() != b.path():
		what = fmt.Sprintf("this makes /%s and %s makes /%s, which are one name where case is ignored", a.path(), theirs, b.path())
	}
	return diag.Problem{Pos: diag.Pos{File: cmp.Or(a.file.Origin, a.file.Path)}, Severity: diag.Error, What: what, Fix: "rename or remove one of them"}
}

// fold returns one spelling for all paths that macOS or Windows takes for the same.
func fold(path string) string {
	for i := range len(path) {
		if path[i] >= utf8.RuneSelf {
			return strings.ToLower(strings.ToUpper(norm.NFC.String(path)))
		}
	}
	return strings.ToLower(path)
}

// badPath says why a site cannot have a file at a path, or returns "".
func badPath(path string) string {
	switch {
	case len(path) > maxPath:
		return fmt.Sprintf("it is longer than %d bytes", maxPath)
	case !utf8.ValidString(path):
		return "it is not UTF-8"
	case len(path) >= len(reserved) && strings.EqualFold(path[:len(reserved)], reserved):
		return "names that start with " + reserved + " are Almanac's own"
	}
	for _, r := range path {
		switch r {
		case '<', '>', ':', '"', '|', '?', '*', '\\':
			return fmt.Sprintf("Windows refuses %q in a name", r)
		case '#':
			return "Netlify refuses '#' in a name"
		}
		if (r < ' ' || r > '~') && unicode.IsControl(r) {
			return "it has a control character"
		}
	}
	for name := range strings.SplitSeq(path, "/") {
		if why := badName(name); why != "" {
			return why
		}
	}
	return ""
}

func badName(name string) string {
	switch {
	case name == "" || name == "." || name == "..":
		return "it is not a plain path within the site"
	case len(name) > maxName:
		return fmt.Sprintf("a name in it is longer than %d bytes", maxName)
	case name[len(name)-1] == '.' || name[len(name)-1] == ' ':
		return "Windows drops a final dot or space"
	case strings.EqualFold(name, ".git"):
		return "git would take it for a repository"
	case isDevice(name):
		return "Windows keeps that name for a device"
	}
	return ""
}

func isDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	if stem = strings.TrimRight(stem, " "); len(stem) < 3 || len(stem) > 7 {
		return false
	}
	switch stem = strings.ToLower(stem); stem[:3] {
	case "con":
		return stem == "con" || stem == "conin$" || stem == "conout$"
	case "prn", "aux", "nul":
		return len(stem) == 3
	case "com", "lpt":
		return utf8.RuneCountInString(stem) == 4 && strings.ContainsAny(stem[3:], "0123456789¹²³")
	}
	return false
}
