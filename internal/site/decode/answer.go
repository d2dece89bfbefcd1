package decode

import (
	"bytes"
	"regexp"
	"sync"
)

const (
	longestAnswer = 1000 // bytes of one in plain text or JSON

	statusWords = `(?:(?:page |file )?not found|bad request|invalid request|unauthorized|forbidden|access denied|too many requests|` +
		`internal server error|bad gateway|service (?:temporarily )?unavailable|gateway time-?out)`
	statusLine = `(?:error:? *|HTTP\S* +)?(?:[45]\d\d\W{1,3})?` + statusWords
)

var answers = sync.OnceValues(func() (short, page *regexp.Regexp) {
	return regexp.MustCompile(`(?i)^(?:` + statusLine + `\W*$|(?:HTTP\S* +)?[45]\d\d\W{1,3}` + statusWords + `\n|error code: \d+$|` +
			`\{\s*"(?:message|error)"\s*:\s*"|\{\s*"errors"\s*:\s*\[|\{\s*"error"\s*:\s*\{\s*"(?:code|message)"|<\?xml[^>]*>\s*<Error>)`),
		regexp.MustCompile(`(?is)^(?:<!doctype html|<html).*<title>\s*` + statusLine + `\s*(?:<|[·|–-]|&middot;)`)
})

// IsAnswer reports whether a text is what a failed download leaves: a status
// line, an API's complaint, or a web page with a status for its title.
func IsAnswer(text []byte) bool {
	const head = 64 << 10 // of a web page, in which it has its title
	text = bytes.TrimSpace(text)
	tagged := bytes.HasPrefix(text, []byte("<"))
	if !tagged && len(text) > longestAnswer {
		return false
	}
	short, page := answers()
	return len(text) <= longestAnswer && short.Match(text) || tagged && page.Match(text[:min(len(text), head)])
}
