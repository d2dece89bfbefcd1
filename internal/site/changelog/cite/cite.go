// Package cite finds what a changelog's entry cites: pull requests, issues,
// commits, authors and SIGs, in the spellings of GitHub and GitLab.
package cite

import (
	"strconv"
	"strings"

	"almanac/internal/site/ascii"
	"almanac/internal/site/forge"
)

// Kind says what is cited.
type Kind uint8

// The kinds of citation.
const (
	PR      Kind = iota + 1 // a number in the project's repository, not known to be an issue
	Issue                   // an issue of the project's repository
	Foreign                 // a number in another repository or tracker
	Commit
	Author
)

// Cite is one citation.
type Cite struct {
	Kind   Kind
	Linked bool   // the source gives its URL
	Worded bool   // a link whose text is a part of the sentence
	Number int    // of a PR or issue
	Text   string // a handle, a short hash, or "owner/name#12"
	URL    string

	bareURL bool
}

// Own reports whether c is a number in the project's repository.
func (c Cite) Own() bool { return c.Kind == PR || c.Kind == Issue }

// Repo is the repository whose numbers are the project's own. The zero value is an unknown one.
type Repo struct {
	url, origin, path string
	gitLab            bool
}

// NewRepo returns the repository at a web URL, which may be empty.
func NewRepo(url string, stated forge.Kind) Repo {
	url = strings.TrimSuffix(strings.TrimRight(url, "/"), ".git")
	_, path, ok := splitURL(url)
	if !ok {
		return Repo{}
	}
	return Repo{url, strings.TrimSuffix(url, "/"+path), path, forge.At(url, stated).Kind == forge.GitLab}
}

// Name returns the last part of the repository's path.
func (r Repo) Name() string { return base(r.path) }

// Owner returns the first part of the repository's path.
func (r Repo) Owner() string {
	owner, _, _ := strings.Cut(r.path, "/")
	return owner
}

// Forge returns the repository's pages.
func (r Repo) Forge() forge.Repo {
	if r.gitLab {
		return forge.At(r.url, forge.GitLab)
	}
	return forge.At(r.url, forge.GitHub)
}

// Commit cites one of the project's commits by its whole hash.
func (r Repo) Commit(id string) Cite {
	return Cite{Kind: Commit, Text: id[:7], URL: r.page(r.url, "commit", id)}
}

// GitLab reports whether the repository numbers its issues and merge requests apart.
func (r Repo) GitLab() bool { return r.gitLab }

// IssueURL returns the address of one of the project's issues.
func (r Repo) IssueURL(number int) string {
	return r.page(r.url, "issues", strconv.Itoa(number))
}

func (r Repo) page(repo, section, id string) string {
	switch {
	case r.url == "":
		return ""
	case r.gitLab:
		return repo + "/-/" + section + "/" + id
	}
	return repo + "/" + section + "/" + id
}

func splitURL(url string) (host, path string, ok bool) {
	rest, ok := strings.CutPrefix(url, "https://")
	if !ok {
		rest, ok = strings.CutPrefix(url, "http://")
	}
	host, path, _ = strings.Cut(rest, "/")
	return host, path, ok && host != ""
}

// forgeLink is a URL of a page within a repository.
type forgeLink struct{ host, repo, section, id string }

// parseForgeLink reads a link to a repository whose path is own, or has an owner and a name.
func parseForgeLink(url, own string) (link forgeLink, ok bool) {
	host, path, ok := splitURL(url)
	if !ok {
		return link, false
	}
	for at, depth := 0, 0; depth < 8; depth++ {
		segment, rest, found := strings.Cut(path[at:], "/")
		if !found {
			break
		}
		switch segment {
		case "pull", "pulls", "issues", "merge_requests", "pull-requests", "pullrequest", "commit", "commits", "compare", "releases", "tags", "tree", "blob":
			if depth >= 2 || depth == 1 && strings.EqualFold(path[:at-1], own) {
				if end := strings.IndexAny(rest, "/#?"); end >= 0 {
					rest = rest[:end]
				}
				return forgeLink{host, strings.TrimSuffix(path[:at-1], "/-"), segment, rest}, true
			}
		}
		at += len(segment) + 1
	}
	return link, false
}

// fromURL reads the address of a PR, an issue or a commit. A link that shows only
// a number is the project's own under an earlier owner too.
func (r Repo) fromURL(url string, shortText bool) (Cite, bool) {
	link, ok := parseForgeLink(url, r.path)
	if !ok {
		return Cite{}, false
	}
	c := Cite{Kind: PR, Linked: true, Number: number(link.id), URL: url}
	sign := "#"
	switch link.section {
	case "commit", "commits":
		c.Kind, c.Number, c.Text = Commit, 0, link.id[:min(7, len(link.id))]
		return c, hex(link.id)
	case "issues":
		c.Kind = Issue
	case "merge_requests":
		sign = "!"
	case "pull", "pulls", "pull-requests", "pullrequest":
	default:
		return c, false
	}
	moved := shortText && strings.EqualFold(base(link.repo), base(r.path)) && strings.Count(link.repo, "/") == strings.Count(r.path, "/")
	if !strings.EqualFold(link.repo, r.path) && !moved {
		c.Kind, c.Text = Foreign, link.repo+sign+link.id
	}
	return c, c.Number > 0
}

func base(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

// word reads a citation that is not a Markdown link: #12, !12, GH-12, owner/name#12,
// @handle or a URL.
func (r Repo) word(s string) (Cite, bool) {
	switch {
	case len(s) < 2:
		return Cite{}, false
	case s[0] == '@':
		return Cite{Kind: Author, Text: s[1:]}, handle(s[1:])
	case s[0] == '<' || strings.HasPrefix(s, "http"):
		c, ok := r.fromURL(strings.Trim(s, "<>"), false)
		c.bareURL = true
		return c, ok
	case len(s) == fullHash && hex(s):
		return r.hash(s)
	}
	at := strings.LastIndexAny(s, "#!-")
	if at < 0 {
		return Cite{}, false
	}
	prefix, c := strings.TrimSuffix(s[:at], `\`), Cite{Kind: PR, Number: number(s[at+1:])}
	if c.Number == 0 || s[at] == '-' && !strings.EqualFold(prefix, "gh") {
		return c, false
	}
	section := "merge_requests"
	if s[at] != '!' {
		if section = "issues"; r.gitLab {
			c.Kind = Issue
		}
	}
	switch {
	case prefix == "", strings.EqualFold(prefix, "gh"), strings.EqualFold(prefix, "pr"), strings.EqualFold(prefix, r.path):
	case strings.Contains(prefix, "/") && only(prefix, "-._/"):
		c.Kind, c.Text, c.URL = Foreign, s, r.page(r.origin+"/"+prefix, section, s[at+1:])
	default:
		return c, false
	}
	return c, true
}

// link reads [text](url). It is Worded unless the text just names the target.
func (r Repo) link(text, url string) (Cite, bool) {
	text = strings.ReplaceAll(strings.Trim(text, " `*\n"), `\`, "")
	url, _, _ = strings.Cut(strings.TrimSpace(url), " ")
	if strings.HasPrefix(text, "@") && handle(text[1:]) {
		return Cite{Kind: Author, Linked: true, Text: text[1:]}, true
	}
	shown, short := r.word(text[strings.LastIndexByte(text, ' ')+1:])
	if at := strings.LastIndexByte(text, ' '); at >= 0 && connector(text[:at]) == notConnector {
		short = false
	}
	if n := number(text); n > 0 {
		shown, short = Cite{Kind: PR, Number: n}, true
	}
	c, ok := r.fromURL(url, short && shown.Own())
	host, path, _ := splitURL(url)
	switch {
	case ok && c.Kind == Commit:
		c.Worded = !hex(text[strings.LastIndexByte(text, '@')+1:]) && text != "commit"
	case ok && c.Own() && short && shown.Own():
		// When text and address disagree, one has usually lost a digit.
		if len(strconv.Itoa(shown.Number)) >= len(strconv.Itoa(c.Number)) {
			c.Number = shown.Number
		}
	case ok:
		c.Worded = !short && !strings.HasSuffix(text, "#"+strconv.Itoa(c.Number)) && connector(text) == notConnector
	case short && shown.Own() && (strings.HasPrefix(host, "pr") || strings.HasPrefix(host, "issue")) && number(path) == shown.Number:
		shown.Linked = true // a project's short address, such as pr.example.com/12
		return shown, true
	case short && shown.Number > 0 && number(text) == 0:
		return Cite{Kind: Foreign, Linked: true, Text: text, URL: url}, true
	case strings.EqualFold(path, text) && handle(text) && (host == "github.com" || host == "gitlab.com"):
		return Cite{Kind: Author, Linked: true, Worded: true, Text: text}, true
	}
	return c, ok
}

// fullHash is the length of a commit's whole hash, which needs no brackets to be taken for one.
const fullHash = 40

// hash reads a commit's hash that stands without a link.
func (r Repo) hash(s string) (Cite, bool) {
	s = strings.Trim(s, "`")
	if !hex(s) || !strings.ContainsAny(s, "0123456789") || !strings.ContainsAny(s, "abcdef") {
		return Cite{}, false
	}
	return r.Commit(s), true
}

// number returns the value of a PR's number, or 0.
func number(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil || len(s) > 9 || s[0] < '1' {
		return 0
	}
	return n
}

func hex(s string) bool {
	return len(s) >= 7 && len(s) <= 64 && strings.Trim(s, "0123456789abcdef") == ""
}

// Person cites somebody by their handle, if it is one.
func Person(name string) (Cite, bool) { return Cite{Kind: Author, Text: name}, handle(name) }

func handle(s string) bool {
	s = strings.TrimSuffix(s, "[bot]")
	return s != "" && len(s) <= 64 && ascii.IsAlnum(s[0]) && only(s, "-_.")
}

// only reports whether s has nothing but ASCII letters, digits and the given marks.
func only(s, marks string) bool {
	for _, c := range []byte(s) {
		if !ascii.IsAlnum(c) && strings.IndexByte(marks, c) < 0 {
			return false
		}
	}
	return true
}
