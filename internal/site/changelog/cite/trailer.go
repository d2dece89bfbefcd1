package cite

import (
	"slices"
	"strings"
)

// Trailer is what an entry says of its own origin, before or after its text.
type Trailer struct {
	Cites []Cite
	SIGs  []string // labels
}

// Strength says how surely a trailer ends an entry.
type Strength uint8

// The strengths.
const (
	Unsigned Strength = iota
	Numbered          // a number or a commit
	Signed            // a number and an author
)

// Strength rates the trailer.
func (t Trailer) Strength() Strength {
	var numbered, author bool
	for _, c := range t.Cites {
		author = author || c.Kind == Author
		numbered = numbered || c.Kind != Author
	}
	switch {
	case numbered && author:
		return Signed
	case numbered:
		return Numbered
	}
	return Unsigned
}

// Empty reports whether the trailer cites nothing.
func (t Trailer) Empty() bool { return len(t.Cites) == 0 && len(t.SIGs) == 0 }

// Join returns the citations of t, then those of u.
func (t Trailer) Join(u Trailer) Trailer {
	if u.Empty() {
		return t
	}
	return Trailer{append(slices.Clip(t.Cites), u.Cites...), append(slices.Clip(t.SIGs), u.SIGs...)}
}

// maxPieces is how many groups and runs of citations a trailer may have.
const maxPieces = 12

// CutTrailer takes the citations off the end of an entry. A trailer that the
// entry quotes before its own, as a cherry-pick does, stays in the text.
func (r Repo) CutTrailer(text string) (rest string, t Trailer) {
	rest = strings.TrimRight(text, " \n\t")
	stop := strings.HasSuffix(rest, ".")
	for range maxPieces {
		s := strings.TrimRight(rest, " \n.")
		if s == "" {
			break
		}
		start, piece := r.lastPiece(s, t)
		if piece.Empty() {
			break
		}
		rest, t = trimJoint(s[:start]), piece.Join(t)
	}
	if stop && !t.Empty() && rest != "" && (alphanumeric(rest[len(rest)-1]) || rest[len(rest)-1] == '`' && !strings.HasSuffix(rest, "```")) {
		rest += "."
	}
	return rest, t
}

// trimJoint drops the comma or dash that joined a text to its trailer.
func trimJoint(s string) string {
	s = strings.TrimRight(s, " \n\t,")
	for _, dash := range [...]string{" -", " –", " —"} {
		s = strings.TrimSuffix(s, dash)
	}
	return strings.TrimRight(s, " \n")
}

// lastPiece reads the last part of s, if it extends the trailer found so far.
func (r Repo) lastPiece(s string, found Trailer) (start int, piece Trailer) {
	token := lastToken(s)
	start = len(s) - len(token)
	if found.Empty() {
		if at, sigs := suffixSIGs(s, token); sigs != nil {
			return at, Trailer{SIGs: sigs}
		}
	}
	signed := found.Strength() == Signed
	if !grouped(token) {
		if signed {
			return 0, Trailer{}
		}
		return r.bareRun(s, found)
	}
	// "f(#1)" and "a[#1]" are code.
	if start > 0 && alphanumeric(s[start-1]) && !strings.Contains(token, "](") {
		return 0, Trailer{}
	}
	piece.Cites = make([]Cite, 0, 2)
	if !r.list(token[1:len(token)-1], &piece, 1) || len(piece.Cites) == 0 {
		return 0, Trailer{}
	}
	if signed && found.Cites[0].Kind != Author && (piece.Strength() != Signed || !piece.Cites[0].Linked || len(found.SIGs) > 0) {
		return 0, Trailer{}
	}
	return start, piece
}

// maxRun is how many words a run of citations without brackets may have.
const maxRun = 40

// bareRun reads citations that end s without brackets, unless they are part of its sentence.
func (r Repo) bareRun(s string, found Trailer) (start int, piece Trailer) {
	start = -1
	cited := false
	next := Cite{} // the nearest citation to the right
	before := s
	for range maxRun {
		token := lastToken(before)
		c, isCite := r.single(token)
		if !isCite && (!cited || connector(token) == notConnector) || cited && strings.HasSuffix(token, ".") && !isCite {
			break
		}
		at := len(before) - len(token)
		if before = strings.TrimRight(before[:at], " \n\t,;"); before == "" {
			break
		}
		if isCite {
			cited, next = true, c
		}
		if opensRun(before, s[len(before):at], token, isCite, next, found) {
			start = at
		}
	}
	if start < 0 || !r.list(s[start:], &piece, 1) {
		return 0, Trailer{}
	}
	return start, piece
}

// opensRun reports whether a trailer may start at token, given the text and the gap before it.
func opensRun(before, gap, token string, isCite bool, next Cite, found Trailer) bool {
	word := lastToken(before)
	switch {
	case strings.IndexByte(".!?)", before[len(before)-1]) >= 0 && !strings.HasSuffix(word, "e.g."), word == "-", word == "–", word == "—":
		// After a link to an issue, "and #2" goes on with the sentence.
		return isCite || !strings.EqualFold(token, "and") && !strings.EqualFold(token, "to") && !strings.EqualFold(token, "from") && token != "in"
	case !isCite && next.Kind == Author:
		return strings.EqualFold(token, "by") || strings.EqualFold(token, "thanks")
	case !isCite:
		return connector(token) == closes && strings.ContainsAny(gap, ",;\n")
	case next.Kind == Author, slices.ContainsFunc(found.Cites, Cite.Own):
		return false
	}
	return !governs(word)
}

// governs reports whether a citation after this word is the word's object.
func governs(word string) bool {
	if connector(word) != notConnector || strings.HasSuffix(word, ":") || strings.ContainsAny(word[:1], "#!") {
		return true
	}
	switch strings.ToLower(word) {
	case "revert", "reverts", "reverted", "reverting", "see", "also", "of", "for", "with", "on", "at", "or", "since", "after",
		"before", "than", "as", "per", "like", "is", "was", "fixed", "backport", "backports", "cherry-pick", "pick", "bug", "supersedes":
		return true
	}
	return false
}

// CutLead takes the citations off the start of an entry, where changesets and
// others put them: "[#12](url) [`abc1234`](url) Thanks [@a](url)! - Text".
func (r Repo) CutLead(text string) (rest string, t Trailer) {
	end := 0
	for at := 0; at < min(len(text), maxToken); {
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
	for _, dash := range [...]string{"- ", "– ", "— "} {
		rest = strings.TrimPrefix(rest, dash)
	}
	// "#12 broke the build" is a sentence about #12.
	if end == 0 || rest == "" || len(t.Cites) == 1 && !t.Cites[0].Linked && len(rest) == len(text)-end-1 &&
		text[end] == ' ' && alphanumeric(text[end-1]) && 'a' <= rest[0] && rest[0] <= 'z' {
		return text, Trailer{}
	}
	return strings.TrimLeft(rest, " \n"), t
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

func (r Repo) leadPiece(token, after string, later bool, piece *Trailer) bool {
	if grouped(token) {
		return r.list(token[1:len(token)-1], piece, 1) && len(piece.Cites) > 0
	}
	c, ok := r.single(token)
	if !ok && (strings.HasSuffix(token, ":") || strings.HasPrefix(after, " - ") || len(token) == 40) {
		c, ok = r.hash(strings.TrimSuffix(token, ":"))
	}
	if !ok || c.Kind == Author && !later || c.Kind == Foreign && !later {
		return false
	}
	piece.Cites = []Cite{c}
	return true
}
