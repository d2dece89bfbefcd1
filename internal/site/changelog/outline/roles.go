package outline

import (
	"regexp"
	"slices"
	"strings"
)

// citingRoles are the Sphinx and MyST roles that cite a number or a person, with what leads each.
var citingRoles = map[string]string{
	"pr": "#", "pull": "#", "issue": "#", "gh": "#", "ghissue": "#", "ghpull": "#", "mr": "!",
	"user": "@", "ghuser": "@", "cve": "CVE-", "ghsa": "GHSA-", "pep": "PEP ", "rfc": "RFC ",
}

// wordRoles name a part of the documentation or mark up words. Any other role names code.
var wordRoles = strings.Fields("abbr dfn emphasis guilabel menuselection strong sub sup")

// role matches :name:, :domain:name: or {name} at the end of a text.
var role = regexp.MustCompile(`(?:^|[^\w:$])(:(?:[a-z+]+:){0,2}([a-z][a-z_-]+):|\{(?:[a-z]+:)?([a-z][a-z_-]+)\})$`)

// restructured rewrites the code span text[start:end] if it is a link, `words <url>`_,
// or a role such as :issue:`12`. Nothing before from is part of it.
func (l *Links) restructured(text string, from, start, end int) (newStart, newEnd int, with string) {
	if end-start < 3 || text[start] != '`' || text[start+1] == '`' {
		return start, end, ""
	}
	inner := text[start+1 : end-1]
	words, target, hasTarget := strings.Cut(inner, "<")
	if hasTarget = hasTarget && strings.HasSuffix(inner, ">"); !hasTarget {
		words, target = inner, inner
	}
	words, target = strings.TrimSpace(words), strings.TrimSuffix(target, ">")
	if strings.HasPrefix(text[end:], "_") {
		url := target
		if !hasTarget || !strings.Contains(url, "://") {
			url = l.use(strings.TrimSuffix(target, "_"))
		}
		if words == "" {
			words = url
		}
		if url != "" {
			return start, end + leading(text[end:], "_"), "[" + words + "](" + url + ")"
		}
	}
	if start == from || text[start-1] != ':' && text[start-1] != '}' {
		return start, end, ""
	}
	m := role.FindStringSubmatch(text[max(from, start-40):start])
	switch {
	case m == nil:
		return start, end, ""
	case citingRoles[m[2]+m[3]] != "":
		with = l.cited(m[2]+m[3], target)
	case slices.Contains(wordRoles, m[2]+m[3]):
		with = inner
	default:
		with = "`" + strings.TrimLeft(words, "~.!") + "`"
	}
	return start - len(m[1]), end, with
}

// cited spells out a role's list of numbers or names.
func (l *Links) cited(role, list string) string {
	prefix := citingRoles[role]
	items := strings.Split(list, ",")
	for i, item := range items {
		item = strings.TrimLeft(strings.TrimPrefix(strings.TrimSpace(item), prefix), "#!@")
		url := ""
		switch items[i] = prefix + item; {
		case strings.Contains(item, "/"): // of another repository
			items[i] = item
		case role == "ghsa" && strings.Trim(item, "abcdefghijklmnopqrstuvwxyz0123456789-") == "":
			if url = l.Repo.Page("security/advisories/" + items[i]); url == "" {
				url = "https://github.com/advisories/" + items[i]
			}
		case strings.HasSuffix(role, "issue") && item != "" && leading(item, "0123456789") == len(item):
			url = l.Repo.Number(item, true)
		}
		if url != "" {
			items[i] = "[" + items[i] + "](" + url + ")"
		}
	}
	return strings.Join(items, ", ")
}

// named resolves a reference of one word, "Python_", whose underscore is at text[i].
func (l *Links) named(text string, from, i int) (start int, link string) {
	if i+1 < len(text) && strings.IndexByte(" \n.,;:)", text[i+1]) < 0 {
		return i, ""
	}
	from = max(from, i-maxLabel)
	start = from + strings.LastIndexAny(text[from:i], " \n(") + 1
	if url := l.use(text[start:i]); url != "" {
		return start, "[" + text[start:i] + "](" + url + ")"
	}
	return i, ""
}

// use returns the address that a name was defined as, within the budget, or "".
func (l *Links) use(name string) string {
	url := l.urls[linkKey(name)]
	if l.budget -= len(url); l.budget < 0 {
		return ""
	}
	return url
}
