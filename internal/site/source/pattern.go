package source

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"almanac/internal/site/version"
)

const (
	placeholder = "{version}"
	// The lazy end leaves "-notes" in "1.2-notes.md" to a wildcard that follows.
	versionExpr = `([vV]?\d+(?:[.-]\d+)*(?:[-._]?(?i:alpha|beta|rc|pre|dev|post)(?:[-.]?\d+)*)?[0-9A-Za-z.+_-]*?|(?i:latest|unreleased))`
	// Before ".0" only numbers will do, or v{version}.0 would take v1.2.0-rc.0 for a release.
	numbersExpr = `([vV]?\d+(?:\.\d+)*)`

	maxAlternatives = 64
	maxDoubleStars  = 4
)

// pattern matches the paths below the fixed start of a source.
type pattern struct {
	alternatives []alternative
	kind         *kind
}

// alternative is a pattern with its braces multiplied out.
type alternative struct {
	segments []segment
	folder   bool // it stands for a folder's content, of which the key takes only some
}

// segment matches one element of a path; with no expression, it is "**".
type segment struct {
	expr *regexp.Regexp
	dot  bool // it matches hidden names
}

func hasMeta(s string) bool { return strings.ContainsAny(s, "*?[{") }

// compile reads a glob. The empty one stands for all that the key takes from a folder.
func compile(glob string, k *kind) (*pattern, error) {
	p := &pattern{kind: k}
	globs, err := multiply(glob)
	for _, glob := range globs {
		if strings.Count(glob, "**") > maxDoubleStars {
			return nil, fmt.Errorf("it has more than %d **", maxDoubleStars)
		}
		var segments []segment
		for part := range strings.FieldsFuncSeq(glob, func(r rune) bool { return r == '/' }) {
			s := segment{dot: part[0] == '.' || k.hidden}
			if part == ".." {
				return nil, errors.New(`it has ".." after a wildcard`)
			}
			if part != "**" {
				if s.expr, err = compileName(part); err != nil {
					return nil, err
				}
			}
			segments = append(segments, s)
		}
		if glob != "" && !strings.HasSuffix(glob, "/") {
			p.alternatives = append(p.alternatives, alternative{segments: segments})
		}
		if glob == "" || strings.HasSuffix(glob, "/") || strings.HasSuffix(glob, placeholder) {
			p.alternatives = append(p.alternatives, alternative{append(slices.Clip(segments), segment{dot: k.hidden}), true})
		}
	}
	return p, err
}

// multiply turns a{b,c} into ab and ac.
func multiply(glob string) ([]string, error) {
	done, todo := []string(nil), []string{strings.ReplaceAll(glob, placeholder, "\x00")}
	for ; len(todo) > 0; todo = todo[1:] {
		before, after, closed := strings.Cut(todo[0], "}")
		open := strings.LastIndexByte(before, '{')
		switch {
		case len(done)+len(todo) > maxAlternatives:
			return nil, fmt.Errorf("its braces give more than %d patterns", maxAlternatives)
		case !closed && open < 0:
			done = append(done, strings.ReplaceAll(todo[0], "\x00", placeholder))
		case !closed || open < 0:
			return nil, errors.New("its braces do not pair up")
		case !strings.Contains(before[open:], ","):
			return nil, fmt.Errorf("%s} is neither {version} nor a choice like {a,b}", before[open:])
		default:
			for choice := range strings.SplitSeq(before[open+1:], ",") {
				todo = append(todo, before[:open]+choice+after)
			}
		}
	}
	return done, nil
}

// compileName compiles the glob of a file's name or a tag. ".yaml" and ".yml" match each other.
func compileName(glob string) (*regexp.Regexp, error) {
	var expr strings.Builder
	for rest := norm.NFC.String(glob); rest != ""; {
		n, piece := 1, regexp.QuoteMeta(rest[:1])
		switch after, isVersion := strings.CutPrefix(rest, placeholder); {
		case isVersion && len(after) > 1 && after[0] == '.' && '0' <= after[1] && after[1] <= '9':
			n, piece = len(placeholder), numbersExpr
		case isVersion:
			n, piece = len(placeholder), versionExpr
		case rest == ".yaml" || rest == ".yml":
			n, piece = len(rest), `\.ya?ml`
		case rest[0] == '*':
			piece = ".*?"
		case rest[0] == '?':
			piece = "."
		case rest[0] == '[':
			if n = strings.IndexByte(rest, ']') + 1; n < 3 {
				return nil, errors.New(`a "[" is not closed`)
			}
			piece = strings.Replace(rest[:n], "[!", "[^", 1)
		}
		expr.WriteString(piece)
		rest = rest[n:]
	}
	compiled, err := regexp.Compile("(?s)^" + expr.String() + "$")
	if err != nil {
		return nil, errors.New("it is not a valid glob")
	}
	return compiled, nil
}

// matchName matches one name. Of several {version}, the one that says most counts.
func matchName(expr *regexp.Regexp, name, found string) (string, bool) {
	m := expr.FindStringSubmatch(norm.NFC.String(name))
	if m == nil {
		return "", false
	}
	for _, spelled := range m[1:] {
		if _, ok := version.Parse(spelled); !ok {
			return "", false
		}
		if len(spelled) > len(found) {
			found = spelled
		}
	}
	return found, true
}

// match reports whether a file matches, and what {version} stood for.
func (p *pattern) match(path string) (spelled string, ok bool) {
	names := strings.Split(path, "/")
	for _, a := range p.alternatives {
		if spelled, ok := matchSegments(a.segments, names, "", false); ok && (!a.folder || p.kind.takes(names[len(names)-1])) {
			return spelled, true
		}
	}
	return "", false
}

// enters reports whether a file below a folder could match.
func (p *pattern) enters(folder string) bool {
	names := strings.Split(folder, "/")
	return slices.ContainsFunc(p.alternatives, func(a alternative) bool {
		_, ok := matchSegments(a.segments, names, "", true)
		return ok
	})
}

func matchSegments(segments []segment, names []string, found string, folder bool) (string, bool) {
	if len(names) == 0 || len(segments) == 0 {
		return found, len(names) == 0 && folder == (len(segments) > 0)
	}
	s, name := segments[0], names[0]
	visible := (name[0] != '.' || s.dot) && name != ".git" && name != ".DS_Store"
	if s.expr != nil {
		if found, ok := matchName(s.expr, name, found); ok && visible {
			return matchSegments(segments[1:], names[1:], found, folder)
		}
		return "", false
	}
	if spelled, ok := matchSegments(segments[1:], names, found, folder); ok {
		return spelled, true
	}
	if !visible || name == "node_modules" && !s.dot {
		return "", false
	}
	if len(names) == 1 && len(segments) == 1 {
		return found, true
	}
	return matchSegments(segments, names[1:], found, folder)
}
