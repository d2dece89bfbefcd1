// Package english words numbers and lists, for pages and messages.
package english

import (
	"fmt"
	"strconv"
	"strings"
)

// Number formats a count with commas between the thousands.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count formats a count with its noun: "1 note", "1,200 notes".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Number(n) + " " + many
}

// And joins names as "a, b and c".
func And(names []string) string { return series(names, " and ") }

// Or joins names as "a, b or c".
func Or(names []string) string { return series(names, " or ") }

func series(names []string, conjunction string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + conjunction + names[last]
	}
	return strings.Join(names, "")
}

// Some joins names as "a, b, c" or, past the most that it may show, as "a, b and 7 more".
func Some(names []string, most int) string {
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + Number(len(names)-most) + " more"
	}
	return strings.Join(names, ", ")
}

// Several names a few things for a message: "tag v1", "tags v1, v2" or "9 tags (v1, v2, v3, … v9)".
func Several(noun string, names []string) string {
	switch n := len(names); {
	case n == 1:
		return noun + " " + names[0]
	case n <= 6:
		return noun + "s " + strings.Join(names, ", ")
	default:
		return fmt.Sprintf("%d %ss (%s, … %s)", n, noun, strings.Join(names[:3], ", "), names[n-1])
	}
}
