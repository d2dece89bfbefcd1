package route

import (
	"fmt"
	"hash/fnv"
	"strings"
)

const maxSegment = 100

// Segment turns any name into one lower-case path element that every host and
// file system accepts. A name that is one already stays as it is. Any other gets
// a hash of itself, so that two names stay two paths whatever else the site has.
func Segment(name string) string {
	name = strings.ToLower(name)
	if safeSegment(name) {
		return name
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !isAlphanumeric(r) })
	readable := strings.Join(words, "-")
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return strings.TrimPrefix(fmt.Sprintf("%s-%08x", readable[:min(len(readable), maxSegment-20)], hash.Sum32()), "-")
}

// Path applies Segment to each element of a slash-separated name.
func Path(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parts[i] = Segment(part)
	}
	return strings.Join(parts, "/")
}

func safeSegment(s string) bool {
	// Hosts hide names that start with a dot, Windows drops a final one, and a
	// folder named like a file of its parent could not be made.
	if s == "" || len(s) > maxSegment || s[0] == '.' || s[len(s)-1] == '.' || s == "index.html" || s == "feed.xml" {
		return false
	}
	for _, r := range s {
		if !isAlphanumeric(r) && !strings.ContainsRune("-._+", r) {
			return false
		}
	}
	return !isDevice(s)
}

// isDevice reports whether Windows keeps the name for a device.
func isDevice(s string) bool {
	stem, _, _ := strings.Cut(s, ".")
	switch stem {
	case "con", "prn", "aux", "nul":
		return true
	}
	return len(stem) == 4 && (stem[:3] == "com" || stem[:3] == "lpt") && '0' <= stem[3] && stem[3] <= '9'
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// Anchor turns a name into an id that needs no escaping in a URL or an attribute.
// It keeps the case, and spells any unusual byte as "~" and two hex digits.
// It never has "--", which marks the ids of a page's own parts.
func Anchor(name string) string {
	unusual := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune("-._$/:@", r) }
	if !strings.ContainsFunc(name, unusual) && !strings.Contains(name, "--") {
		return name
	}
	var b strings.Builder
	for i, c := range []byte(name) {
		if unusual(rune(c)) || c == '-' && i > 0 && name[i-1] == '-' {
			fmt.Fprintf(&b, "~%02x", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// Fragment returns a link to an anchor of the same page. A template would take what stands before a colon for a scheme.
func Fragment(anchor string) string { return "#" + strings.ReplaceAll(anchor, ":", "%3A") }
