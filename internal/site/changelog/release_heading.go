package changelog

import (
	"path"
	"slices"
	"strings"
	"time"

	"almanac/internal/site/ascii"
	"almanac/internal/site/changelog/date"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
)

// claim is how plainly a heading says that it starts a release.
type claim uint8

const (
	titled claim = iota + 1 // "v1.2 Release Notes", which may be the title of a file or a stray
	named                   // "Widget 1.2"
	bare                    // "1.2.0", "Version 1.2.0 (date)"
)

// releaseHeading is a heading that could start a release.
type releaseHeading struct {
	version version.Version
	also    []version.Version // that have the same notes: "4.3.3 and 3.12.4"
	claim   claim
	product string
	date    date.Date
	name    string // what else it says: a code name or a summary
	linked  bool
	yanked  bool
	pending bool
}

// Words that decide what a version in a heading or a file's name means.
const (
	versionWords = "noteworthy version release released v ver tag new changes in what s whats"
	titleWords   = "notes note changelog changelogs change log history news announcing"
	// These make the version the object of a sentence: "Upgrading to 1.2".
	sentenceWords = "since from to before after with on and or than upgrade upgrading migrating migration update updated bump " +
		"downloads download issues support introduction included previous requires using vs for in of"
	preReleaseWords = "alpha beta rc pre preview dev next canary nightly snapshot final post"
	// These end a line of releases or a file's name: "1.2.x", "CHANGELOG-1.2.md".
	notVersionEndings = "x md markdown rst txt adoc html json yaml yml gz tgz xz bz2 zip"
)

// parseHeading reads a heading as a release's, whatever its level.
func parseHeading(markdown string) (h releaseHeading, ok bool) {
	if len(markdown) > maxTitle {
		return h, false
	}
	title := plainTitle(withoutTarget(markdown))
	h.linked = strings.Contains(markdown, "](") || strings.HasPrefix(markdown, "[")
	title = endOfRange(title)
	start, end, v := findVersion(title)
	// A date may come first, and must not be taken for a calendar version.
	if d, found := date.Find(title); found && (v.IsZero() || d.Start <= start && start < d.End) {
		rest := title[:d.Start] + " " + title[d.End:]
		if s, e, other := findVersion(rest); !other.IsZero() && !isDate(rest[s:e]) &&
			(!strings.Contains(d.Text, ".") || rest[s]|0x20 == 'v' || phrase(rest[:s]) == "version") {
			title, start, end, v, h.date = rest, s, e, other, d
		} else if iso, err := d.ISO(0); err == nil && !strings.Contains(d.Text, ".") && phrase(rest) == "" {
			// The date is all that names this release.
			v, ok = version.Parse(iso)
			return releaseHeading{version: v, claim: titled, date: d}, ok
		}
	}
	if v.IsZero() {
		h.version, h.claim = version.Unreleased, unreleasedClaim(phrase(title))
		return h, h.claim != 0
	}
	h.version = v
	return h, h.readPrefix(title[:start]) && h.readSuffix(title[end:])
}

// withoutTarget drops the address from a link of reStructuredText: `1.2.0 <https://…>`_.
func withoutTarget(title string) string {
	end := strings.Index(title, ">`_")
	start := strings.LastIndexByte(title[:max(end, 0)], '<')
	if start < 0 {
		return title
	}
	return title[:start] + "`" + strings.TrimLeft(title[end+len(">`_"):], "_")
}

// endOfRange turns "Changes from 1.1 to 1.2" and "New features in 1.2 since 1.1" into "Changes in 1.2".
func endOfRange(title string) string {
	start, end, _ := findVersion(title)
	if strings.HasPrefix(title[end:], " since ") && strings.HasSuffix(title[:start], " in ") {
		if at, _, v := findVersion(title[end:]); !v.IsZero() && at == len(" since ") {
			return "Changes in " + title[start:end]
		}
	}
	if start < len("changes from") {
		return title
	}
	lead := " " + phrase(title[:start]) + " "
	joint, rest, _ := strings.Cut(strings.TrimSpace(title[end:]), " ")
	if !strings.Contains(lead, " changes from ") && !strings.Contains(lead, " changes between ") || !xstrings.Among(strings.ToLower(joint), "to and") {
		return title
	}
	if at, _, v := findVersion(rest); !v.IsZero() && len(words(rest[:at])) <= 2 {
		return "Changes in " + rest[at:]
	}
	return title
}

func isDate(s string) bool {
	d, ok := date.Find(s)
	return ok && d.Text == s
}

func unreleasedClaim(title string) claim {
	parts := strings.Fields(title)
	if slices.Contains(parts, "unreleased") && len(parts) <= 3 || title == "not yet released" {
		return bare
	}
	switch strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(title, " release"), " version"), " changes") {
	case "next", "vnext", "latest", "upcoming", "head", "master", "main", "in development", "development", "dev", "pending", "tbd":
		return named
	}
	return 0
}

// readPrefix reads what stands before the version.
func (h *releaseHeading) readPrefix(prefix string) bool {
	h.claim = bare
	var product []string
	all := words(prefix)
	for i, w := range all {
		switch {
		case xstrings.Among(w, titleWords):
			h.claim = titled
		case xstrings.Among(w, "for of in") && i > 0 && (xstrings.Among(all[i-1], titleWords) || xstrings.Among(all[i-1], "changes new")):
			h.claim = titled
		case w == "of" && i+1 < len(all) && all[i+1] == "changes":
			product = nil // "Overview of changes in 1.2"
		case xstrings.Among(w, sentenceWords):
			return false
		case !xstrings.Among(w, versionWords):
			product = append(product, w)
		}
	}
	if h.product = strings.Join(product, " "); h.product != "" {
		h.claim = min(h.claim, named)
	}
	return len(strings.Fields(prefix)) <= 6 && len(product) <= 6
}

// readSuffix reads what follows the version: a date, marks and a name.
func (h *releaseHeading) readSuffix(suffix string) bool {
	if d, ok := date.Find(suffix); ok && h.date.Text == "" {
		h.date, suffix = d, suffix[:d.Start]+" "+suffix[d.End:]
	}
	suffix = h.readFellows(suffix)
	others, isTitle := 0, false
	for _, w := range words(suffix) {
		switch {
		case xstrings.Among(w, "yanked retracted withdrawn revoked"):
			h.yanked = true
		case xstrings.Among(w, "unreleased tbc tbd tba upcoming pending xx"):
			h.pending = true
		case xstrings.Among(w, titleWords):
			isTitle = true
		case !xstrings.Among(w, "release released on date rtm"):
			others++
		}
	}
	suffix = strings.TrimLeft(suffix, " ]")
	if others == 0 {
		if isTitle {
			h.claim = titled
		}
		return true
	}
	h.name = strings.Trim(strings.NewReplacer("( )", "", "[ ]", "").Replace(suffix), " -–—:/|,")
	setOff := strings.IndexAny(suffix, `-–—:/|,(["“'~`) == 0
	if !setOff && h.date.Text == "" {
		return false
	}
	if h.date.Text == "" {
		h.claim = min(h.claim, named)
	}
	return true
}

// readFellows takes further versions off the start of a suffix, if "and" joins one.
// With only a slash, the second may be that of something else, unless it is spelled as a tag.
func (h *releaseHeading) readFellows(suffix string) string {
	var also []version.Version
	rest, joined := suffix, false
	for len(also) < maxNesting {
		start, end, v := findVersion(rest)
		joint := strings.TrimSpace(rest[:start])
		if v.IsZero() || !xstrings.Among(joint, "and & / ,") {
			break
		}
		also, rest, joined = append(also, v), rest[end:], joined || joint == "and" || joint == "&" || joint == "/" && rest[start] == 'v'
	}
	if !joined {
		return suffix
	}
	h.also = also
	return rest
}

// findVersion returns the first version in a text, and its place. A number with no
// dot counts only after "v", "version" or "release".
func findVersion(s string) (start, end int, v version.Version) {
	for i := 0; i < len(s); i++ {
		if !ascii.IsDigit(s[i]) {
			continue
		}
		start, end = i, i
		for end < len(s) && (ascii.IsAlnum(s[end]) || strings.IndexByte(".-+_", s[end]) >= 0) {
			end++
		}
		marked := i > 0 && s[i-1]|0x20 == 'v' && (i == 1 || !ascii.IsAlnum(s[i-2]))
		if marked {
			start--
		}
		name := strings.TrimRight(s[i:end], ".-+_")
		major := strings.TrimLeft(name, "0123456789")
		dotted := len(major) > 1 && major[0] == '.' && ascii.IsDigit(major[1])
		lead := strings.ToLower(strings.TrimSpace(s[:start]))
		if dotted || major == "" && (marked || lead == "version" || lead == "release") || len(name) == len(time.DateOnly) && name[4] == '-' && isDate(name) {
			end = i + len(name)
			pre, size := spacedPreRelease(s[end:])
			if v, ok := version.Parse(name + pre); ok && !xstrings.Among(strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")), notVersionEndings) {
				return start, end + size, v
			}
		}
		// Digits within a name, as in "k8s-v1.2", may have a version after them.
		for i+1 < len(s) && (ascii.IsDigit(s[i+1]) || s[i+1] == '.') {
			i++
		}
	}
	return 0, 0, version.Version{}
}

// spacedPreRelease reads the " RC 1" of "2.0 RC 1".
func spacedPreRelease(s string) (suffix string, size int) {
	for _, stage := range [...]string{"alpha", "beta", "rc", "pre"} {
		if !xstrings.HasPrefixFold(s, " "+stage) {
			continue
		}
		rest := s[len(stage)+1:]
		digits := strings.TrimLeft(rest, " .")
		n := len(digits) - len(strings.TrimLeft(digits, "0123456789"))
		switch {
		case n > 0 && n < 3:
			return "-" + stage + "." + digits[:n], len(s) - len(digits) + n
		case rest == "" || !ascii.IsAlnum(rest[0]) && (stage != "pre" || rest[0] != '-'):
			return "-" + stage, len(stage) + 1
		}
	}
	return "", 0
}

// pathVersion returns the version that a file's source or name gives it, or zero.
// "1.2-TEAM.md" and "upgrading-to-1.2.md" are about a release, and are not its notes.
func pathVersion(f *source.File) version.Version {
	if !f.Version.IsZero() && (!f.Version.IsPre() || isPreRelease(f.Version.String())) {
		return f.Version
	}
	name := path.Base(f.Path)
	if ext := path.Ext(name); ext != "" && !strings.ContainsAny(ext, "0123456789") {
		name = strings.TrimSuffix(name, ext)
	}
	if strings.EqualFold(name, "unreleased") {
		return version.Unreleased
	}
	for {
		at := strings.LastIndexAny(name, "-_. ")
		if at < 0 || !xstrings.Among(strings.ToLower(name[at+1:]), titleWords+" release changes releasenotes") {
			break
		}
		name = name[:at]
	}
	start, end, v := findVersion(name)
	var h releaseHeading
	if end < len(name) || v.IsPre() && !isPreRelease(v.String()) || !h.readPrefix(name[:start]) {
		return version.Version{}
	}
	return v
}

// isPreRelease reports whether a version's suffix is a stage, not some other word.
func isPreRelease(name string) bool {
	parts := words(name)
	last := parts[len(parts)-1]
	return strings.ContainsAny(last, "0123456789") || xstrings.Among(last, preReleaseWords)
}
