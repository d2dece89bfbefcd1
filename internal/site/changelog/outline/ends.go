package outline

import (
	"slices"
	"strings"
)

// ends finds where fences and comments close, and remembers which never do, so
// that no part of the text is searched more than a few times.
type ends struct {
	fences    []int           // the lines that start with a fence
	unclosed  map[string]bool // marks that no later fence closes
	commentAt int             // the last "-->" found; -1 once there are no more
}

func (e *ends) index(lines []string) {
	e.unclosed = map[string]bool{}
	for i, line := range lines {
		if Indent(line) < 2 && FenceOf(line).Mark != "" {
			e.fences = append(e.fences, i)
		}
	}
}

// fence returns the line that closes the fence at line i, or -1.
func (e *ends) fence(lines []string, i int) int {
	open := FenceOf(lines[i])
	if e.unclosed[open.Mark] {
		return -1
	}
	heading := false
	for j := i + 1; j < len(lines); j++ {
		f := FenceOf(lines[j])
		if !strings.HasPrefix(f.Mark, open.Mark) {
			heading = heading || strings.HasPrefix(lines[j], "##") && strings.ContainsAny(lines[j], "0123456789")
			continue
		}
		// A fence that names a language opens the next block. So does a plain
		// one beyond a release's heading, if the fences do not pair up.
		at, _ := slices.BinarySearch(e.fences, i)
		if f.Info != "" && !strings.HasPrefix(f.Info, "(") || heading && (len(e.fences)-at)%2 == 1 {
			return -1
		}
		return j
	}
	e.unclosed[open.Mark] = true
	return -1
}

// comment returns the line that closes the comment at line i, or -1.
func (e *ends) comment(lines []string, i int) int {
	if e.commentAt < 0 || e.commentAt > i {
		return e.commentAt
	}
	for e.commentAt = i; e.commentAt < len(lines); e.commentAt++ {
		if strings.Contains(lines[e.commentAt], "-->") {
			return e.commentAt
		}
	}
	e.commentAt = -1
	return -1
}
