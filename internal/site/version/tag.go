package version

import "strings"

// SplitTag splits a tag into what leads its version, such as "api/" or "widget-",
// and that version. It returns false if the tag has none.
func SplitTag(tag string) (prefix string, v Version, ok bool) {
	if v, ok := Parse(tag); ok {
		return "", v, v.IsNumbered()
	}
	for i := 1; i < len(tag); i++ {
		rest := strings.TrimLeft(tag[i:], "0123456789")
		if len(rest) == len(tag[i:]) || !strings.HasPrefix(rest, ".") && (!hasUnderscores(tag[i:]) || strings.Contains(tag, ".")) || strings.ContainsAny(tag[i-1:i], "0123456789.") {
			continue
		}
		if v, ok := Parse(tag[i:]); ok {
			if before := strings.TrimSuffix(tag[:i], "v"); strings.ContainsAny(before[max(0, len(before)-1):], "-_/@") {
				return before, v, true
			}
			return tag[:i], v, true
		}
	}
	return "", Version{}, false
}
