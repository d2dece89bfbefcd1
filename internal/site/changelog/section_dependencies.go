package changelog

import (
	"strings"

	"almanac/internal/site/ascii"
	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/xstrings"
)

// dependency reads a bullet of a list of dependencies, and reports whether it is
// all data. Moves that a sentence describes are recorded too.
func (b *builder) dependency(node outline.Node) bool {
	text := strings.Join(outline.Body(node.Lines), " ")
	if d, ok := parseDependency(b.resolve(text, node.Line), b.current().Title); ok {
		b.release.Dependencies = append(b.release.Dependencies, d)
		return true
	}
	for _, line := range node.Lines {
		if d, ok := bumpIn(strings.TrimLeft(line, " -*+")); ok {
			b.release.Dependencies = append(b.release.Dependencies, d)
		}
	}
	return false
}

// parseDependency reads "module: old → new", or "module: version" under "Added" or
// "Removed". The versions may be a link.
func parseDependency(text, section string) (d Dependency, ok bool) {
	module, versions, ok := strings.Cut(strings.TrimSpace(text), ": ")
	d.Module = strings.Trim(module, "`*")
	if !ok || d.Module == "" || strings.ContainsAny(d.Module, " []") {
		return d, false
	}
	versions = strings.TrimSpace(versions)
	if shown, url, size := cite.Link(versions); size == len(versions) {
		versions, d.URL = shown, url
	}
	switch parts := strings.Fields(strings.ReplaceAll(versions, "`", "")); {
	case len(parts) == 3 && xstrings.Among(parts[1], "→ -> => –> —> to"):
		d.From, d.To = parts[0], parts[2]
	case len(parts) == 1 && xstrings.HasPrefixFold(section, "remove"):
		d.From = parts[0]
	case len(parts) == 1 && (xstrings.HasPrefixFold(section, "add") || xstrings.HasPrefixFold(section, "new")):
		d.To = parts[0]
	default:
		return d, false
	}
	return d, true
}

// bumpIn reads the sentences that tools write for a move: "Bump module from 1.0 to
// 1.1" and "module bumped from 1.0 to 1.1".
func bumpIn(text string) (d Dependency, ok bool) {
	before, after, ok := strings.Cut(text[:min(len(text), maxTitle)], " from ")
	if !ok || !strings.Contains(before, "ump") {
		return d, false
	}
	left, right := strings.Fields(plainTitle(before)), strings.Fields(after)
	if len(left) < 2 || len(right) < 3 || right[1] != "to" {
		return d, false
	}
	switch verb, last := strings.ToLower(left[len(left)-2]), left[len(left)-1]; {
	case xstrings.Among(verb, "bump bumps bumped"):
		d.Module = last
	case last == "bumped" && len(left) == 2:
		d.Module = left[0]
	}
	d.Noted = true
	d.From, d.To = strings.Trim(right[0], "`"), strings.Trim(right[2], "`.,")
	return d, d.Module != "" && !strings.EqualFold(d.Module, "version") && strings.Contains(d.From+d.To, ".") && looksLikeVersion(d.From) && looksLikeVersion(d.To)
}

func looksLikeVersion(s string) bool {
	s = strings.TrimLeft(s, "v^~=")
	return s != "" && ascii.IsDigit(s[0])
}
