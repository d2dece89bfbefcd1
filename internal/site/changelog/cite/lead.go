package cite

import (
	"strings"

	"almanac/internal/site/ascii"
)

// CutLead takes the citations off the start of an entry, where changesets and
// others put them: "[#12](url) [`abc1234`](url) Thanks [@a](url)! - Text".
func (r Repo) CutLead(text string) (rest string, t Trailer) {
	end := 0
	for at := len(text) - len(strings.TrimPrefix(text, `\`)); at < min(len(text), maxToken); {
		if separator(text[at]) || at > 0 && (text[at] == '!' || text[at] == ':') && !startsWithDigit(text[at+1:]) {
			at++
			continue
		}
		token := firstToken(text[at:])
		at += len(token)
		if end > 0 && strings.EqualFold(token, "thanks") {
			continue
		}
		var piece Trailer
		if !r.leadPiece(token, text[at:], end > 0, &piece) {
			break
		}
		t, end = t.Join(piece), at
	}
	rest = strings.TrimLeft(text[end:], " !:")
	for _, dash := range [...]string{"- ", "– ", "— ", "⁃ "} {
		rest = strings.TrimPrefix(rest, dash)
	}
	// "#12 broke the build" is a sentence about #12.
	if end == 0 || rest == "" || len(t.Cites) == 1 && !t.Cites[0].Linked && len(rest) == len(text)-end-1 &&
		text[end] == ' ' && ascii.IsAlnum(text[end-1]) && 'a' <= rest[0] && rest[0] <= 'z' {
		return text, Trailer{}
	}
	return strings.TrimLeft(rest, " \n"), t
}

// startsWithScope reports whether a word and a colon come next, as in " Fix: text".
func startsWithScope(s string) bool {
	word, _, _ := strings.Cut(strings.TrimPrefix(s, " "), " ")
	return strings.HasSuffix(word, ":")
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

func (r Repo) leadPiece(token, after string, later bool, piece *Trailer) bool {
	if token == "[]()" { // a template's link, never filled in
		return true
	}
	if grouped(token) {
		return r.list(token[1:len(token)-1], piece, 1) && len(piece.Cites) > 0
	}
	c, ok := r.single(token)
	if !ok && (strings.HasSuffix(token, ":") || strings.HasPrefix(after, " - ") || len(token) == fullHash || startsWithScope(after)) {
		c, ok = r.hash(strings.TrimSuffix(token, ":"))
	}
	if !ok || c.Kind == Author && !later || c.Kind == Foreign && !later {
		return false
	}
	piece.Cites = []Cite{c}
	return true
}
