package cite

import (
	"regexp"
	"strconv"
	"strings"

	"almanac/internal/site/ascii"
	"almanac/internal/site/changelog/outline"
)

// maxBrackets is how many brackets of one text may turn out to open no link.
// Beyond that, a link is read as plain words.
const maxBrackets = 50

// Inline returns the project's own numbers that a text cites outside code.
func (r Repo) Inline(text string) (cites []Cite) {
	if !strings.ContainsAny(text, "#!") && !strings.Contains(text, "://") && !strings.Contains(text, "GH-") {
		return nil
	}
	var spans outline.Spans
	brackets := 0
	for i := 0; i < len(text); {
		var c Cite
		ok, end := false, i+1
		switch b := text[i]; {
		case b == '`':
			end = spans.Skip(text, i)
		case b == '[' && brackets < maxBrackets:
			if words, url, size := Link(text[i:]); size > 0 {
				c, ok = r.link(words, url)
				end = i + size
			} else {
				brackets++
			}
		case ascii.IsAlnum(b) || b == '#' || b == '!' && r.gitLab || b == '&':
			for end < len(text) && (ascii.IsAlnum(text[end]) || strings.IndexByte("#!/:.-_?=&%", text[end]) >= 0) {
				end++
			}
			c, ok = r.word(strings.TrimRight(text[i:end], ".:!?-_/"))
			ok = ok && (c.Linked || !counts(text[:i], c.Number))
		}
		if ok && c.Own() {
			cites = append(cites, c)
		}
		i = end
	}
	return cites
}

// counts reports whether a number after this text numbers something other than a PR.
func counts(before string, number int) bool {
	before = strings.TrimRight(before[max(0, len(before)-80):], " ")
	word := before[strings.LastIndexAny(before, " \n([")+1:]
	switch strings.ToLower(word) {
	case "kep", "gep", "pep", "rfc", "pkcs", "step", "option", "item", "color", "colour", "case", "part", "rule", "line":
		return true
	}
	if digits := len(strconv.Itoa(number)); (digits == 3 || digits == 6) && colourBefore.MatchString(before) {
		return true
	}
	return otherTracker.MatchString(before) && !ownTracker.MatchString(before)
}

var (
	colourBefore = regexp.MustCompile(`(?i)\b(?:colou?r|background|foreground|fill|stroke)s?\b[^.(]* (?:to|from|is|now|of|be)$|(?:colou?r|background|fill|stroke):$`)
	// A tracker goes by its name, or by its initials at the start of brackets: "(LP: #12, #13)".
	otherTracker = regexp.MustCompile(`(?:(?i:\b(?:lp|launchpad|debian|ubuntu|gentoo|fedora|bugzilla|bz|rhbz|bsc|boo|bpo|trac|redmine|jira|sourceforge|savannah|mantis|` +
		`coverity|oss-fuzz|hackerone|zendesk|chromium|webkit))|[(\[][A-Z]{2,4})(?i: (?:bug|issue|ticket))?:?(?: #\d+,)*$`)
	ownTracker = regexp.MustCompile(`\b(?:PRS?|MRS?|GH|GL|FIX|BUG|SEE|REFS?|VIA|AND)(?i: (?:bug|issue|ticket))?:?(?: #\d+,)*$`)
)

// Votes counts, for each repository's URL, the evidence that a changelog is its own.
type Votes map[string]int

// Count adds the evidence of a text. Links in headings and links that show a bare
// number weigh most; a module's compare link in a list of dependencies weighs nothing.
func (v Votes) Count(text string) {
	for line := range strings.Lines(text) {
		heading := line[0] == '#' || line[0] == '[' && strings.Contains(line, "]: ") || strings.Contains(line[:min(len(line), 20)], "Full Changelog")
		for {
			at := strings.Index(line, "http")
			if at < 0 {
				break
			}
			before := line[:at]
			line = line[at:]
			end := strings.IndexAny(line, " \n)>]\"")
			if end < 0 {
				end = len(line)
			}
			if link, ok := parseForgeLink(line[:end], ""); ok && only(link.host+link.repo, "-._/:") {
				v["https://"+link.host+"/"+link.repo] += weight(link, before, heading)
			}
			line = line[end:]
		}
	}
}

func weight(link forgeLink, before string, heading bool) int {
	text := ""
	if words, ok := strings.CutSuffix(before, "]("); ok {
		text = strings.Trim(words[strings.LastIndexByte(words, '[')+1:], "`")
	}
	switch link.section {
	case "blob":
		return 0
	case "compare", "releases", "tags", "tree":
		if heading {
			return decisive
		}
		return 0
	}
	switch {
	case heading, number(strings.TrimLeft(text, "#!")) > 0, hex(text), strings.HasSuffix(before, " in ") && strings.Contains(before, "@"):
		return decisive
	case strings.Contains(text, "#"):
		return 0 // spelled out, as another repository's numbers are
	}
	return 1
}

// decisive is the least evidence that names a repository.
const decisive = 3

// Winner returns the repository that has most of the evidence, or "". Owners
// change, so repositories of one name count together.
func (v Votes) Winner() string {
	total, byName := 0, map[string]int{}
	for url, n := range v {
		total += n
		byName[strings.ToLower(base(url))] += n
	}
	best := ""
	for url, n := range v {
		if share := byName[strings.ToLower(base(url))]; share >= decisive && 2*share > total &&
			(best == "" || n > v[best] || n == v[best] && url < best) {
			best = url
		}
	}
	return best
}
