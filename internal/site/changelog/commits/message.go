package commits

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"almanac/internal/site/gitrepo"
)

// Forge is what a message's meaning depends on.
type Forge struct {
	Owner  string // of the repository, whose branches are nobody's fork
	GitLab bool   // "#12" is an issue
}

// merges are the subjects that forges and merge bots write. One with no title has it in the body.
var merges = []*regexp.Regexp{
	regexp.MustCompile(`^Merge pull request #(?P<pr>\d{1,9})(?: in \S+)?(?: from (?P<branch>\S+))?`), // GitHub, Bitbucket Server
	regexp.MustCompile(`^Merge pull request '(?P<title>.*)' \(#(?P<pr>\d{1,9})\) from `),             // Gitea, Forgejo
	regexp.MustCompile(`^Merged in \S+ \(pull request #(?P<pr>\d{1,9})\)`),                           // Bitbucket
	regexp.MustCompile(`^Merged? (?:PR #?|#)(?P<pr>\d{1,9})(?::? (?P<title>[^#].*))?`),               // Azure DevOps, bors
	regexp.MustCompile(`^(?:Auto|Rollup) merge of #(?P<pr>\d{1,9}) - (?P<branch>[^,\s]+)`),           // homu
}

var (
	squashed      = regexp.MustCompile(` ?\(([#!])(\d{1,9})\)\.?$`)
	requestLine   = regexp.MustCompile(`(?m)^(?:See merge request \S*(?:!|/merge_requests/)|PR-URL: \S+/pull/)(\d{1,9})\s*$`)
	noteBlock     = regexp.MustCompile("(?ms)^ *```release-notes?(?::([\\w-]+))? *\n(.*?)^ *```")
	kindLine      = regexp.MustCompile(`(?m)^(?:/kind|Changelog:) +([\w-]+) *$`)
	breakingNote  = regexp.MustCompile(`(?m)^BREAKING[ -]CHANGES?:\s*((?:.+\n?)+)`)
	breakingTitle = regexp.MustCompile(`^\w+(?:\([^)]*\))?!: `)
	trailerLine   = regexp.MustCompile(`(?mi)^(?:[a-z]+(?:-[a-z]+)*-(?:by|id|revid)|cc): .*\n?|^\(cherry picked from .*\n?`)
	address       = regexp.MustCompile(`(?:mailto:)?<?[\pL\pN._%+\[\]-]*[\pL\pN_\]]@(?:[\pL\pN-]+\.)+\pL{2,}\b>?`)
	noReply       = regexp.MustCompile(`^(?:\d+\+)?([\w-]+(?:\[bot\])?)@users\.noreply\.github\.com$|^\d+-([\w.-]+)@users\.noreply\.gitlab\.com$`)
	botName       = regexp.MustCompile(`(?i)(?:\b|_|ro|depend[a-z]*|renovate)bot\b|^renovate|^github.actions`)
	choreTitle    = regexp.MustCompile(`(?i)\b(?:bumps?|updates?|upgrades?|deps|dependenc(?:y|ies)|pin|lock ?file|chore|autogen)\b`)
)

func isBot(name string) bool { return botName.MatchString(name) }

// isChore tells a bot's routine work from a fix that it only carried, or that closes a hole.
func isChore(title string) bool {
	return choreTitle.MatchString(title) && !strings.Contains(strings.ToLower(title), "[security]") && !strings.Contains(title, "CVE-")
}

// IsRoutine reports whether a change with this author and title is a bot's bump.
func IsRoutine(author, title string) bool { return isBot(author) && isChore(title) }

// read reads one commit's message.
func (f Forge) read(commit *gitrepo.Commit) *Change {
	subject, body, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(commit.Message, "\r\n", "\n")), "\n")
	c := &Change{Commit: commit, Title: strings.TrimSpace(subject), members: []*gitrepo.Commit{commit}}
	if !f.readMerge(c, body) && len(commit.Parents) < 2 {
		if m := noReply.FindStringSubmatch(commit.Email); m != nil {
			c.Handle = m[1] + m[2]
		}
		c.Routine = IsRoutine(commit.Author, c.Title)
	}
	// A bot quotes the release notes of what it bumps.
	if !c.Routine {
		c.readBody(body)
	}
	c.Title = withoutAddresses(c.Title)
	return c
}

// readMerge finds the PR and its title, and reports whether the commit's author only merged it.
func (f Forge) readMerge(c *Change, body string) bool {
	below, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	for _, form := range merges {
		if !strings.Contains(c.Title, "erge") {
			break
		}
		m := form.FindStringSubmatch(c.Title)
		if m == nil {
			continue
		}
		part := func(name string) string {
			if i := form.SubexpIndex(name); i > 0 {
				return m[i]
			}
			return ""
		}
		c.PR, _ = strconv.Atoi(part("pr"))
		c.Title, c.branch = cmp.Or(part("title"), strings.TrimSpace(trailerLine.ReplaceAllString(below, ""))), part("branch")
		if owner, name, ok := strings.Cut(strings.Replace(c.branch, ":", "/", 1), "/"); ok {
			if c.Routine = IsRoutine(name, c.Title); !strings.EqualFold(owner, f.Owner) {
				c.Handle = owner
			}
		}
		if len(c.Parents) < 2 {
			c.Title = cmp.Or(c.Title, c.branch)
		}
		return true
	}
	if strings.Contains(body, "See merge request ") || strings.Contains(body, "PR-URL: ") {
		if m := requestLine.FindStringSubmatch(body); m != nil {
			if c.PR, _ = strconv.Atoi(m[1]); strings.HasPrefix(c.Title, "Merge branch ") {
				c.Title = strings.TrimSpace(requestLine.ReplaceAllString(below, ""))
			}
			return false
		}
	}
	if m := squashed.FindStringSubmatch(c.Title); m != nil && (m[1] == "!") == f.GitLab {
		c.PR, _ = strconv.Atoi(m[2])
		c.Title = strings.TrimSuffix(c.Title, m[0])
	}
	return false
}

// readBody takes what a message says for the readers of release notes. The rest is for reviewers.
func (c *Change) readBody(body string) {
	clean := func(text string) string {
		return withoutAddresses(strings.TrimSpace(trailerLine.ReplaceAllString(text, "")))
	}
	if strings.Contains(body, "```release-note") {
		for _, m := range noteBlock.FindAllStringSubmatch(body, -1) {
			c.Notes = append(c.Notes, Note{clean(m[2]), m[1]})
		}
	}
	if strings.Contains(body, "/kind") || strings.Contains(body, "Changelog:") {
		if m := kindLine.FindStringSubmatch(body); m != nil {
			c.Kind = m[1]
		}
	}
	if strings.Contains(body, "BREAKING") {
		var texts []string
		for _, m := range breakingNote.FindAllStringSubmatch(body, -1) {
			texts = append(texts, clean(m[1]))
		}
		c.Breaking = strings.Join(texts, "\n\n")
	}
}

func withoutAddresses(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return address.ReplaceAllString(text, "(address left out)")
}
