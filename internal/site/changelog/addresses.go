package changelog

import (
	"regexp"
	"strings"
)

// Generators copy people's e-mail addresses from commits: into sign-offs, and into lists of contributors.
var (
	signedAddress   = regexp.MustCompile(`((?:-[bB]y|Author): [^<\n]*?) ?<[^<>\s]+@[^<>\s]+>`)
	personalAddress = regexp.MustCompile(` ?<[^<>\s/]+@[^<>\s]+>|\[([^\[\]\n]*)\]\(mailto:[^()\s]*\)`)
)

// withoutSignedAddresses drops the addresses of "Signed-off-by" and the like.
func withoutSignedAddresses(text string) string {
	if !strings.Contains(text, "-by: ") && !strings.Contains(text, "-By: ") && !strings.Contains(text, "Author: ") {
		return text
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.Contains(line, "<") && strings.Contains(line, "@") {
			line = signedAddress.ReplaceAllString(line, "$1")
		}
		kept.WriteString(line)
	}
	return kept.String()
}
