package changelog

import (
	"slices"
	"strings"
	"unicode/utf8"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/xstrings"
)

// Limits on one entry.
const (
	maxNesting    = 8    // levels of bullets that are split into notes; deeper ones stay text
	maxGroupTitle = 160  // bytes of a group's title that each of its notes repeats
	maxListed     = 1000 // PRs, authors or other citations of one note
)

// entry is a bullet's text and trailer, before it is read as a note.
type entry struct {
	line    int
	text    string
	trailer cite.Trailer
	signed  bool   // the trailer is known to be whole, so a number that leads the text is only cited
	group   string // the titles of the bullets that it is nested in
	kind    Kind   // from such a title, if that only names a kind
}

// piece is an outline.Part with its trailer taken off.
type piece struct {
	outline.Part
	strongest cite.Strength // of the trailers that end its lines
	number    int           // the first that such a trailer cites
	signed    int           // how many are that strong
}

// entries turns a list item into one entry, or into several if its children cite their own PRs.
func (p *parser) entries(item []string, e entry, depth int) []entry {
	body := outline.Body(item)
	if len(body) == 1 {
		e.text, e.trailer = p.repo.CutTrailer(p.resolve(body[0], e.line))
		return []entry{e}
	}
	pieces := p.pieces(outline.Parts(body))
	title, trailer := p.cutTrailer(pieces[0].Lines, e.line)
	if len(pieces) > 1 && trailer.Strength() == cite.Signed && trailer.Cites[0].Linked {
		// Under a linked PR, numbers with no link are quoted by its author, often from another repository.
		rest := p.resolve(strings.Join(body[len(pieces[0].Lines):], "\n"), e.line)
		if cites := p.repo.Inline(rest); len(cites) > 0 && !slices.ContainsFunc(cites, func(c cite.Cite) bool { return c.Linked }) {
			e.text, e.trailer = strings.TrimSpace(title+"\n"+rest), trailer
			return []entry{e}
		}
	}
	kind, isKind := groupKind(title)
	if depth == maxNesting || len(pieces) == 1 || !isKind && !isGroup(pieces) {
		e.text, e.trailer = p.cutTrailer(body, e.line)
		return []entry{e}
	}
	child := entry{group: e.group, kind: e.kind}
	short, whole := groupTitle(title)
	if isKind {
		child.kind = kind
	} else if len(trailer.SIGs) == 0 && len(e.group) <= maxGroupTitle {
		child.group += short
	}
	var own []string     // what stays with the title
	var waiting []string // a child that lacks a trailer of its own
	var children []entry
	keepsTitle := !isKind && (!whole || child.group == e.group) || !trailer.Empty()
	for i, piece := range pieces {
		child.line = e.line + piece.Offset
		switch {
		case piece.Item && piece.signed == 0 && i+1 < len(pieces) && pieces[i+1].Item && p.endsWithSIGs(pieces[i+1].Lines):
			// The tool that writes SIGs signs each note, so this child is the start of the next.
			waiting = piece.Lines
		case piece.Item && waiting != nil:
			child.line -= len(waiting)
			child.text, child.trailer = p.cutTrailer(slices.Concat(outline.Body(waiting), piece.Lines), child.line)
			children, waiting = append(children, child), nil
			child.text, child.trailer = "", cite.Trailer{}
		case piece.Item && (piece.signed > 0 || trailer.Empty()):
			children = append(children, p.entries(piece.Lines, child, depth+1)...)
		case i > 0 && piece.signed > 0:
			child.text, child.trailer = p.cutTrailer(piece.Lines, child.line)
			children = append(children, child)
			child.text, child.trailer = "", cite.Trailer{}
		default:
			own = append(own, piece.Lines...)
			keepsTitle = keepsTitle || i > 0
		}
	}
	if !keepsTitle {
		return children
	}
	e.text, e.trailer = p.cutTrailer(own, e.line)
	return append([]entry{e}, children...)
}

func (p *parser) endsWithSIGs(lines []string) bool {
	_, t := p.repo.CutTrailer(lines[len(lines)-1])
	return t.Strength() == cite.Signed && len(t.SIGs) > 0
}

func (p *parser) pieces(parts []outline.Part) []piece {
	pieces := make([]piece, len(parts))
	for i, part := range parts {
		pc := piece{Part: part}
		for j, line := range part.Lines {
			if len(parts) == 1 {
				break
			}
			// A trailer may be wrapped.
			if j > 0 && strings.Count(line, ")") > strings.Count(line, "(") {
				line = part.Lines[j-1] + " " + line
			}
			_, t := p.repo.CutTrailer(line)
			if s := t.Strength(); s > pc.strongest {
				pc.strongest, pc.signed, pc.number = s, 1, t.Cites[0].Number
			} else if s == pc.strongest && s > cite.Unsigned {
				pc.signed++
			}
		}
		pieces[i] = pc
	}
	return pieces
}

// isGroup reports whether an item's children are changes of their own. They are
// not if the only trailer is the title's or the very last, which covers them all.
func isGroup(pieces []piece) bool {
	best, count, last := cite.Unsigned, 0, 0
	for i, pc := range pieces {
		if pc.strongest > best {
			best, count = pc.strongest, 0
		}
		if pc.strongest == best && pc.signed > 0 {
			count, last = count+pc.signed, i
		}
	}
	if count == 2 && best == cite.Signed && last == len(pieces)-1 && pieces[0].number == pieces[last].number {
		return false // Its author signed the title, and a tool signed the whole.
	}
	return last > 0 && (count > 1 || last < len(pieces)-1 && pieces[last].Item)
}

// groupKind reads a bullet that only names a kind, such as "Bug fixes:" or "2 minor features".
func groupKind(title string) (Kind, bool) {
	if len(title) > maxTag {
		return "", false
	}
	all := words(strings.TrimLeft(title, "0123456789"))
	kind, pure := kindOf(all)
	return kind, pure && kind != "" && (len(all) <= 2 || len(all) == 3 && xstrings.Among(all[0], "major minor")) && !slices.Contains(all, "breaking")
}

// groupTitle returns the start of a title, ready to stand before a child's text,
// and whether that is all of the title.
func groupTitle(title string) (short string, whole bool) {
	short = xstrings.OneLine(title)
	whole = len(short) <= maxGroupTitle && !strings.Contains(title, "\n\n")
	if !whole {
		first, _, _ := strings.Cut(title, "\n\n")
		short, _, _ = strings.Cut(xstrings.OneLine(first), ". ")
		if len(short) > maxGroupTitle {
			short = plainTitle(short)
		}
		if len(short) > maxGroupTitle {
			end := maxGroupTitle
			for !utf8.RuneStart(short[end]) && end > 1 {
				end--
			}
			short = short[:max(strings.LastIndexByte(short[:end], ' '), 0)] + " …"
		}
	}
	switch short = strings.TrimRight(short, ".: "); {
	case short == "" || strings.Contains(short, "```"):
		return "", short == "" && whole
	case strings.HasSuffix(short, ":**"):
		return short + " ", whole
	}
	return short + ": ", whole
}

// cutTrailer finds the trailer of several lines: at their end, or else at the end
// of a line, as when details follow a title.
func (p *parser) cutTrailer(lines []string, line int) (string, cite.Trailer) {
	whole := p.resolve(strings.TrimSpace(strings.Join(lines, "\n")), line)
	text, trailer := p.repo.CutTrailer(whole)
	if trailer.Strength() == cite.Signed {
		return text, trailer
	}
	var code outline.Code
	for start, tries := 0, 0; tries < maxListed; tries++ {
		size := strings.IndexByte(whole[start:], '\n')
		if size < 0 {
			break
		}
		end := start + size
		if !code.Step(whole[start:end]) && size > 0 {
			from := max(0, start-maxTitle)
			title := whole[from:end]
			if start == 0 && strings.HasSuffix(title, ")):") { // conventional-changelog, before a commit's body
				title = title[:len(title)-1]
			}
			rest, t := p.repo.CutTrailer(title)
			if s := t.Strength(); s > trailer.Strength() && (s == cite.Signed || endsBlock(whole[end+1:])) {
				return whole[:from] + rest + whole[end:], t
			}
		}
		start = end + 1
	}
	return text, trailer
}

// endsBlock reports whether the line before next ended its paragraph.
func endsBlock(next string) bool {
	next = strings.TrimLeft(next, " ")
	return next == "" || strings.IndexByte("\n-*+`>", next[0]) >= 0 || 'A' <= next[0] && next[0] <= 'Z'
}

// unjoin looks for a trailer within each entry's text. If the entry has no other,
// that is its own. If another entry follows it, a line break or bullet was lost.
func (p *parser) unjoin(entries []entry) []entry {
	if len(entries) == 1 && !strings.Contains(entries[0].text, "@") {
		return entries
	}
	var all []entry
	for _, e := range entries {
		for range maxNesting {
			start, end, inner := p.repo.FindSigned(e.text)
			before, after := strings.TrimRight(e.text[:start], " \n"), e.text[end:]
			next, isBullet := strings.CutPrefix(strings.TrimLeft(after, " "), "* ")
			if end > 0 && e.trailer.Strength() != cite.Signed {
				if isBullet {
					after = "\n\n" + next
				} else if strings.HasSuffix(before, ".") {
					after = strings.TrimPrefix(after, ".")
				}
				e.text, e.trailer = before+after, inner.Join(e.trailer)
			} else if end > 0 && inner.Cites[0].Linked && (isBullet || inner.Cites[0].Number != e.trailer.Cites[0].Number && len(next) > 1 && next[0] == '\n' && 'A' <= next[1] && next[1] <= 'Z') {
				first := e
				first.text, first.trailer = before, inner
				all = append(all, first)
				e.line += strings.Count(e.text[:end+1], "\n")
				e.text = strings.TrimSpace(next)
				continue
			}
			break
		}
		all = append(all, e)
	}
	return all
}
