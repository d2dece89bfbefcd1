package cite

import (
	"slices"
	"strings"
	"unicode"

	"almanac/internal/site/ascii"
	"almanac/internal/site/changelog/outline"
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
	if inner, ok := strings.CutSuffix(rest, ")**"); ok && strings.Count(rest, "**") == 2 {
		if inner, t = r.CutTrailer(inner + ")"); !t.Empty() {
			return inner + "**", t
		}
	}
	// A name or a label after the number stays in the text: "Mend it !12 (Ada Example)", "Mend it (#12) **Paid plans**".
	if at := remarkStart(rest); at > 0 {
		if inner, t := r.cutPieces(rest[:at]); t.Strength() == Numbered || t.Strength() == Signed && rest[at+1] == '*' {
			return inner + rest[at:], t
		}
	}
	return r.cutPieces(rest)
}

const maxName = 40

// remarkStart returns the index of the space before a few last words in parentheses or
// in bold, if a citation may end there, or 0.
func remarkStart(s string) int {
	from := max(0, len(s)-maxName)
	for _, marks := range [...][2]string{{" (", ")"}, {" **", "**"}} {
		tail, closed := strings.CutSuffix(s[from:], marks[1])
		if at := strings.LastIndex(tail, marks[0]); closed && at > 0 && strings.IndexByte(")0123456789", tail[at-1]) >= 0 && isName(tail[at+len(marks[0]):]) {
			return from + at
		}
	}
	return 0
}

// isName reports whether a text is a few words of letters.
func isName(inner string) bool {
	return inner != "" && strings.Count(inner, " ") < 4 &&
		!strings.ContainsFunc(inner, func(c rune) bool { return !unicode.IsLetter(c) && !strings.ContainsRune(" .-'", c) })
}

func (r Repo) cutPieces(text string) (rest string, t Trailer) {
	rest = text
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
		if strings.HasSuffix(rest, ":") && len(piece.Cites) > 0 && !grouped(lastToken(s)) && !strings.HasPrefix(lastToken(rest), ":") { // not an :emoji:
			rest = strings.TrimSuffix(rest, ":")
		}
	}
	if stop && !t.Empty() && rest != "" && (ascii.IsAlnum(rest[len(rest)-1]) || rest[len(rest)-1] == '`' && !strings.HasSuffix(rest, "```")) {
		rest += "."
	}
	return rest, t
}

// trimJoint drops the comma or dash that joined a text to its trailer.
func trimJoint(s string) string {
	s = strings.TrimRight(s, " \n\t,")
	for _, dash := range [...]string{" --", " -", " –", " —"} {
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
	if start > 0 && ascii.IsAlnum(s[start-1]) && !strings.Contains(token, "](") {
		return 0, Trailer{}
	}
	piece.Cites = make([]Cite, 0, 2)
	if !r.list(token[1:len(token)-1], &piece, 1) || len(piece.Cites) == 0 {
		return start, r.attribution(s[:start], token)
	}
	if signed && found.Cites[0].Kind != Author && (piece.Strength() != Signed || !piece.Cites[0].Linked || len(found.SIGs) > 0) {
		return 0, Trailer{}
	}
	return start, piece
}

// attribution reads "(Ada Example @ada)" or a link to a profile, straight after a number.
func (r Repo) attribution(before, group string) Trailer {
	before, inner := strings.TrimRight(before, " \n"), strings.TrimSpace(group[1:len(group)-1])
	if before == "" || inner == "" || strings.Count(inner, " ") > 4 {
		return Trailer{}
	}
	author, isAuthor := r.single(lastToken(inner))
	if c, ok := r.single(lastToken(before)); !ok || c.Kind == Author || !isAuthor || author.Kind != Author {
		return Trailer{}
	}
	return Trailer{Cites: []Cite{author}}
}

// FindSigned returns the first "(#12, @ada)" within a text, outside code; end is 0 if there is none.
func (r Repo) FindSigned(text string) (start, end int, t Trailer) {
	if !strings.Contains(text, "@") {
		return 0, 0, t
	}
	var spans outline.Spans
	for i, tries := 0, 0; i < len(text) && tries < maxPieces; i++ {
		if text[i] == '`' {
			i = spans.Skip(text, i) - 1
		}
		if !strings.HasPrefix(text[i:], "(#") && !strings.HasPrefix(text[i:], "([#") {
			continue
		}
		tries++
		var found Trailer
		if size := closer(text[i:]); size > 0 && r.list(text[i+1:i+size], &found, 1) && found.Strength() == Signed {
			return i, i + size + 1, found
		}
	}
	return 0, 0, t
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
		if r.opensRun(before, s[len(before):at], token, isCite, next, found) {
			start = at
		}
	}
	if start < 0 || !r.list(s[start:], &piece, 1) {
		return 0, Trailer{}
	}
	return start, piece
}

// opensRun reports whether a trailer may start at token, given the text and the gap before it.
func (r Repo) opensRun(before, gap, token string, isCite bool, next Cite, found Trailer) bool {
	word := lastToken(before)
	previous, afterCite := r.single(word)
	switch {
	case afterCite && !strings.HasSuffix(word, "."):
		return next.Kind != Author && (previous.Kind == Author && (isCite || token == "in") || isCite && next.Linked && !previous.Linked && gap == " ")
	case strings.IndexByte(".!?)", before[len(before)-1]) >= 0 && !strings.HasSuffix(word, "e.g."), word == "-", word == "–", word == "—":
		// After a link to an issue, "and #2" goes on with the sentence.
		return isCite || !strings.EqualFold(token, "and") && !strings.EqualFold(token, "to") && !strings.EqualFold(token, "from") && token != "in"
	case !isCite && next.Kind == Author:
		return strings.EqualFold(token, "by") || strings.EqualFold(token, "thanks")
	case token == "in":
		// GitHub's generated line, less its author.
		return next.Kind == PR && next.bareURL && !governs(word) && !strings.HasSuffix(word, "ed")
	case !isCite:
		return connector(token) == closes && strings.ContainsAny(gap, ",;\n")
	case next.Kind == Author, slices.ContainsFunc(found.Cites, Cite.Own), !next.Linked && counts(before, next.Number):
		return false
	case next.Linked && !next.bareURL && strings.HasSuffix(word, ":"):
		return endsTitle(strings.TrimSuffix(before, ":"))
	case next.Linked && len(before) > len(word) && slices.Contains([]string{"issue", "issues", "bug", "PRs", "request", "fix"}, word):
		// These end a title as often as they introduce a number.
		rest := strings.TrimRight(before[:len(before)-len(word)], " \n")
		return rest != "" && !governs(lastToken(rest))
	}
	return !governs(word)
}

// endsTitle tells the colon of "Mend the pump: [GH-12](…)" from that of "See also: [#12](…)".
func endsTitle(s string) bool {
	sentence := strings.Fields(s[strings.LastIndex(s, ". ")+1:])
	if len(sentence) < 3 {
		return false
	}
	last := sentence[len(sentence)-1]
	return !governs(last) && !slices.Contains([]string{"details", "here", "info", "information", "related"}, strings.ToLower(last))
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
