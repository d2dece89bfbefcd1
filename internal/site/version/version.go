// Package version parses and orders the versions of releases and APIs.
package version

import (
	"cmp"
	"strconv"
	"strings"
)

type class uint8

const (
	none class = iota
	numbered
	latest
	unreleased
)

// Version is a semantic or calendar version. The zero value means "no version".
// Two spellings of one version (1.35 and v1.35.0) differ under ==; use Compare or Key.
type Version struct {
	name  string
	key   string
	pre   string
	nums  [4]int
	class class
	early bool // a pre-release by its source's word
	later bool // its suffix is a patch letter, as in 3.1c
}

var (
	// Latest is the version of API files that state none. It sorts after every number.
	Latest = Version{name: "latest", key: "latest", class: latest}
	// Unreleased holds the notes that are in no release yet. It sorts after all else.
	Unreleased = Version{name: "unreleased", key: "unreleased", class: unreleased}
)

const maxLength = 64

// Parse reads 1.2, v1.2.3, 1.2.3.4, v1.2.3-rc.1+build, 1.2rc1, 2024.01.15,
// 2024-01-15, "latest" and "unreleased". The name of a parsed version has only
// ASCII letters, digits and ".-+_", so it is safe in a path.
func Parse(s string) (Version, bool) {
	switch {
	case strings.EqualFold(s, Latest.name):
		return Latest, true
	case strings.EqualFold(s, Unreleased.name):
		return Unreleased, true
	case s != "" && (s[0] == 'v' || s[0] == 'V'):
		s = s[1:]
	}
	v := Version{name: "v" + s, class: numbered}
	rest, ok := v.readNumbers(s)
	if !ok || len(v.name) > maxLength || !validSuffix(rest) {
		return Version{}, false
	}
	v.name = strings.ReplaceAll(v.name[:len(v.name)-len(rest)], "_", ".") + rest
	rest, build, _ := strings.Cut(strings.ToLower(rest), "+")
	v.pre = spellStage(strings.TrimLeft(rest, "-._"))
	v.key = "v" + strconv.Itoa(v.nums[0]) + "." + strconv.Itoa(v.nums[1]) + "." + strconv.Itoa(v.nums[2])
	if v.nums[3] != 0 {
		v.key += "." + strconv.Itoa(v.nums[3])
	}
	if v.later = isPatchLetter(rest); v.later {
		v.key += v.pre
	} else if v.pre != "" {
		v.key += "-" + v.pre
	}
	if build != "" {
		v.key += "+" + build
	}
	return v, true
}

// spellStage gives one spelling to "beta1", "beta-1", "beta.1" and "b1", and none to a word for a final release.
func spellStage(suffix string) string {
	switch suffix {
	case "", "final", "ga", "release", "stable":
		return ""
	}
	for _, stage := range [...]string{"alpha", "beta", "rc"} {
		if stage != "rc" && suffix[0] == stage[0] && len(suffix) > 1 && digits(suffix[1:]) == len(suffix)-1 {
			return stage + "." + suffix[1:]
		}
		if rest, ok := strings.CutPrefix(suffix, stage); ok {
			if rest = strings.TrimLeft(rest, "-._"); digits(rest) > 0 {
				return stage + "." + rest
			}
		}
	}
	return suffix
}

// isPatchLetter accepts the suffixes "a" to "z" and then "za". An alpha has a number or a dot: 1.0a1, 1.0.a.
func isPatchLetter(suffix string) bool {
	if len(suffix) == 2 {
		suffix = strings.TrimPrefix(suffix, "z")
	}
	return len(suffix) == 1 && 'a' <= suffix[0] && suffix[0] <= 'z'
}

// MustParse is Parse for versions written in code.
func MustParse(s string) Version {
	v, ok := Parse(s)
	if !ok {
		panic("not a version: " + s)
	}
	return v
}

func (v *Version) readNumbers(s string) (rest string, ok bool) {
	separator := byte('.')
	if len(s) > 5 && digits(s) == 4 && s[4] == '-' && digits(s[5:]) > 0 {
		separator = '-'
	} else if hasUnderscores(s) {
		separator = '_'
	}
	for i := range v.nums {
		n := digits(s)
		if n == 0 || n > 14 {
			return "", false
		}
		v.nums[i], _ = strconv.Atoi(s[:n])
		s = s[n:]
		if i == len(v.nums)-1 || s == "" || s[0] != separator || digits(s[1:]) == 0 {
			break
		}
		s = s[1:]
	}
	return s, true
}

// hasUnderscores reports whether s starts as "8_9" does, the form that tags had under CVS.
func hasUnderscores(s string) bool {
	rest, ok := strings.CutPrefix(s[digits(s):], "_")
	return ok && digits(rest) > 0
}

func validSuffix(s string) bool {
	if s == "" {
		return true
	}
	lower := strings.ToLower(s)
	if lower == ".x" || lower[0] == 'v' && digits(s[1:]) > 0 || strings.ContainsAny(s[len(s)-1:], ".-+_") || strings.Contains(s, "..") {
		return false
	}
	return strings.Trim(lower, "abcdefghijklmnopqrstuvwxyz0123456789.-+_") == "" && (s[0] != '.' || digits(s[1:]) == 0)
}

func digits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

// String returns the version as its source spells it, with a leading "v".
func (v Version) String() string { return v.name }

// Key returns the same string for every spelling of one version: "v1.35.0".
func (v Version) Key() string { return v.key }

// IsZero reports whether v is no version at all.
func (v Version) IsZero() bool { return v.class == none }

// IsNumbered reports whether v is neither zero, Latest nor Unreleased.
func (v Version) IsNumbered() bool { return v.class == numbered }

// IsPre reports whether v is a pre-release, such as v1.2.0-rc.1.
func (v Version) IsPre() bool { return v.early || v.hasPreSuffix() }

func (v Version) hasPreSuffix() bool {
	return v.pre != "" && !v.later && !strings.HasPrefix(v.pre, "post")
}

// AsPre returns v as a pre-release, whatever its suffix. Its name, key and order stay.
func (v Version) AsPre() Version {
	v.early = true
	return v
}

// Major returns the first number.
func (v Version) Major() int { return v.nums[0] }

// Minor returns the second number.
func (v Version) Minor() int { return v.nums[1] }

// Patch returns the third number.
func (v Version) Patch() int { return v.nums[2] }

// Line returns the release line: v1.30 for v1.30.2, and v24.04 for v24.04.1. Latest
// and Unreleased are their own lines.
func (v Version) Line() Version {
	if v.class != numbered {
		return v
	}
	key := "v" + strconv.Itoa(v.nums[0]) + "." + strconv.Itoa(v.nums[1])
	name := key
	if major := 1 + digits(v.name[1:]); major < len(v.name) {
		if minor := v.name[major+1:][:digits(v.name[major+1:])]; strings.HasPrefix(minor, "0") && len(minor) > 1 && (v.name[major] == '.' || v.nums[1] > 0) {
			name = v.name[:major] + "." + minor
		}
	}
	return Version{name: name, key: key + ".0", nums: [4]int{v.nums[0], v.nums[1]}, class: numbered}
}

// SameLine reports whether both versions belong to one release line.
func (v Version) SameLine(o Version) bool {
	return v.class == o.class && v.nums[0] == o.nums[0] && v.nums[1] == o.nums[1]
}

// SameNumbers reports whether the versions differ at most in their suffix, as a
// pre-release and its final release do.
func (v Version) SameNumbers(o Version) bool { return v.class == o.class && v.nums == o.nums }

// Compare orders versions, oldest first. It returns 0 only for equal keys.
func Compare(a, b Version) int {
	if a.class != b.class {
		return cmp.Compare(a.class, b.class)
	}
	for i := range a.nums {
		if a.nums[i] != b.nums[i] {
			return cmp.Compare(a.nums[i], b.nums[i])
		}
	}
	if a.key == b.key {
		return 0
	}
	return cmp.Or(cmp.Compare(a.stage(), b.stage()), compareSuffix(a.pre, b.pre), compareSuffix(a.build(), b.build()), cmp.Compare(a.key, b.key))
}

// build returns what follows a "+". SemVer gives it no order, but a vendor counts its builds there.
func (v Version) build() string {
	_, build, _ := strings.Cut(v.key, "+")
	return build
}

// stage puts pre-releases before the final release, and post-releases after it.
func (v Version) stage() int {
	switch {
	case v.hasPreSuffix():
		return 0
	case v.pre == "":
		return 1
	}
	return 2
}

// compareSuffix compares runs of digits as numbers, so that rc10 follows rc9.
func compareSuffix(a, b string) int {
	for a != "" && b != "" {
		var x, y string
		x, a = cutRun(a)
		y, b = cutRun(b)
		if digits(x) > 0 && digits(y) > 0 {
			x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
			if len(x) != len(y) {
				return cmp.Compare(len(x), len(y))
			}
		}
		if x != y {
			return cmp.Compare(x, y)
		}
	}
	return cmp.Compare(len(a), len(b))
}

func cutRun(s string) (run, rest string) {
	n := digits(s)
	if n == 0 {
		if n = strings.IndexAny(s, "0123456789.-_"); n < 0 {
			n = len(s)
		}
	}
	return s[:n], strings.TrimLeft(s[n:], ".-_")
}
