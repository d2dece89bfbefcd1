package changelog

import (
	"regexp"
	"strings"
)

const address = `[\w.%+\[\]-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}`

// Generators copy people's e-mail addresses from commits: into sign-offs, after a change, and into lists of contributors.
var (
	signature       = regexp.MustCompile(`(?i)(?:\w-by|author)[*_]*:|\(\pL[^()<>]* <` + address + `>\)\s*$`)
	signedAddress   = regexp.MustCompile(` ?(?:\\?<|&lt;)?(?:\[[^\[\]]*@[^\[\]]*\]\(mailto:[^()\s]*\)|` + address + `)(?:\\?>|&gt;)?|\[([^\[\]]*)\]\(mailto:[^()\s]*\)`)
	personalAddress = regexp.MustCompile(` ?<[^<>\s/]+@[^<>\s]+>|\[([^\[\]\n]*)\]\(mailto:[^()\s]*\)`)
)

// withoutSignedAddresses drops the addresses of "Signed-off-by" and the like, and of a closing "(Name <address>)".
func withoutSignedAddresses(text string) string {
	var kept strings.Builder
	kept.Grow(len(text))
	for line := range strings.Lines(text) {
		if mayHaveAddress(line) {
			if at := signature.FindStringIndex(line); at != nil {
				line = line[:at[0]] + signedAddress.ReplaceAllString(line[at[0]:], "$1")
			}
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// mayHaveAddress passes over the many lines whose only "@" starts a handle.
func mayHaveAddress(line string) bool {
	for {
		before, after, found := strings.Cut(line, "@")
		if !found || before != "" && strings.IndexByte(" ([", before[len(before)-1]) < 0 {
			return found
		}
		line = after
	}
}
