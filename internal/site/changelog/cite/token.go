package cite

import "strings"

// maxToken is the longest link or bracketed group that can be a citation.
const maxToken = 4096

type connection uint8

const (
	notConnector connection = iota
	plain                   // "and", "in", "PR"
	credits                 // "by", "thanks": a person follows
	closes                  // "fixes", "issue": an issue follows
)

// connector classifies the words that may stand between citations.
func connector(word string) connection {
	if len(word) > 14 {
		return notConnector
	}
	switch strings.ToLower(strings.Trim(word, ":!.")) {
	case "and", "&", "in", "via", "pr", "prs", "mr", "pull", "merge", "request", "merge request", "pull request", "commit", "-", "–", "—", "/", "ref", "refs", "to":
		return plain
	case "by", "thanks", "contributed", "reported", "from", "author":
		return credits
	case "closes", "close", "fixes", "fix", "resolves", "issue", "issues":
		return closes
	}
	return notConnector
}

// closer returns the index of the bracket that matches s[0], or -1.
func closer(s string) int {
	open, shut, depth := s[0], pair(s[0]), 0
	for i := range min(len(s), maxToken) {
		switch s[i] {
		case open:
			depth++
		case shut:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// opener returns the index of the bracket that matches the last byte of s, or -1.
func opener(s string) int {
	shut, open, depth := s[len(s)-1], pair(s[len(s)-1]), 0
	for i := len(s) - 1; i >= max(0, len(s)-maxToken); i-- {
		switch s[i] {
		case shut:
			depth++
		case open:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func pair(bracket byte) byte { return ")(]["[strings.IndexByte("()[]", bracket)] }

// Link reads the Markdown link that s starts with; size is 0 if there is none.
func Link(s string) (text, url string, size int) {
	if !strings.HasPrefix(s, "[") {
		return "", "", 0
	}
	mid := closer(s)
	if mid < 0 || !strings.HasPrefix(s[mid+1:], "(") {
		return "", "", 0
	}
	end := closer(s[mid+1:])
	if end < 0 {
		return "", "", 0
	}
	return s[1:mid], s[mid+2 : mid+1+end], mid + end + 2
}

func separator(c byte) bool { return c == ' ' || c == '\n' || c == ',' || c == ';' || c == '\t' }

// firstToken returns the link, bracketed group or word that s starts with.
func firstToken(s string) string {
	if _, _, size := Link(s); size > 0 {
		return s[:size]
	}
	if s[0] == '(' || s[0] == '[' {
		if end := closer(s); end > 0 {
			return s[:end+1]
		}
	}
	end := 1
	for end < len(s) && !separator(s[end]) {
		end++
	}
	return s[:end]
}

// lastToken returns the link, bracketed group or word that s ends with.
func lastToken(s string) string {
	if c := s[len(s)-1]; (c == ')' || c == ']') && !strings.HasSuffix(s, "[bot]") {
		if start := opener(s); start >= 0 {
			if c == ')' && start > 0 && s[start-1] == ']' {
				if text := opener(s[:start]); text >= 0 {
					start = text
				}
			}
			return s[start:]
		}
	}
	start := len(s) - 1
	for start > 0 && !separator(s[start-1]) && len(s)-start < maxToken {
		start--
	}
	return s[start:]
}

// grouped reports whether a token is in brackets and is no link.
func grouped(token string) bool {
	if len(token) < 2 || token[0] != '(' && token[0] != '[' {
		return false
	}
	return closer(token) == len(token)-1
}

// single reads a token that is one citation and nothing else.
func (r Repo) single(token string) (Cite, bool) {
	if text, url, size := Link(token); size > 0 {
		c, ok := r.link(text, url)
		return c, ok && size == len(token) && (!c.Worded || c.Kind == Author)
	}
	return r.word(strings.TrimRight(token, ".:!"))
}

// maxGroups is how deep brackets may nest in a trailer.
const maxGroups = 3

// list adds to t the citations of a text that has nothing else but connectors.
func (r Repo) list(s string, t *Trailer, depth int) bool {
	after := notConnector
	for s != "" {
		if separator(s[0]) {
			s = s[1:]
			continue
		}
		token := firstToken(s)
		s = s[len(token):]
		c, ok := r.single(token)
		if !ok {
			c, ok = r.hash(token)
		}
		switch {
		case ok:
			if c.Kind == PR && after == closes {
				c.Kind = Issue
			}
			if c.Worded && len(t.Cites) == 0 && after != credits {
				return false // a link to a profile or an organisation, cited for its own sake
			}
			t.Cites = append(t.Cites, c)
		case grouped(token):
			if sigs := bracketedSIGs(token); sigs != nil {
				t.SIGs = append(t.SIGs, sigs...)
			} else if depth == maxGroups || !r.list(token[1:len(token)-1], t, depth+1) {
				return false
			}
		case connector(token) == notConnector:
			return false
		case !strings.EqualFold(token, "and") && !strings.EqualFold(token, "to"):
			after = connector(token)
		}
	}
	return true
}
