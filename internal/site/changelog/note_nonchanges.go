package changelog

import (
	"slices"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/xstrings"
)

// isNavigation reports whether a bullet is only a link to another part of the changelog.
func isNavigation(text string) bool {
	shown, url, size := cite.Link(text)
	if size == 0 || size < len(text) {
		return false
	}
	start, end, v := findVersion(shown[:min(len(shown), maxTitle)])
	return strings.HasPrefix(url, "#") || strings.HasSuffix(shown, ".md") && strings.Contains(url, shown) || !v.IsZero() && end-start == len(shown)
}

// isComponent reports whether a bullet only names an image, or links a product and its version to their release.
func isComponent(e entry) bool {
	if name, tag, ok := strings.Cut(e.text, ":"); ok && e.trailer.Empty() && strings.Contains(name, "/") && !strings.ContainsAny(e.text, " \n[") {
		return tag != ""
	}
	shown, url, size := cite.Link(e.text)
	if size < len(e.text) || !e.trailer.Empty() || !strings.Contains(url, "/releases/tag/") {
		return false
	}
	h, ok := parseHeading(shown)
	return ok && h.name == ""
}

// isRevision reports whether a bullet only labels a commit's hash: "start-sha: 0a1b2c3".
func isRevision(text string) bool {
	label, value, _ := strings.Cut(text, ":")
	value = strings.Trim(value, " *_`")
	return len(value) >= 7 && strings.Trim(value, "0123456789abcdef") == "" && strings.ContainsAny(value, "0123456789") && len(words(label)) <= 3 &&
		slices.ContainsFunc(words(label), func(w string) bool { return xstrings.Among(w, "sha sha1 sha256 commit hash rev revision") })
}
