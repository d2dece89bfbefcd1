package upgradepage

import (
	"bytes"
	"strings"
)

// numberMark stands for an item's PR number in a piece. No rendered text has it.
const numberMark = 0

// pieces holds each piece of text of a data file once. Most of an item's markup
// is the same in hundreds of others, and its text is often its pre-release's.
type pieces struct {
	all     []string
	indexes map[string]int
	scratch []byte
	lists   []int // the store of the lists that list returns
}

func newPieces(items int) *pieces {
	return &pieces{all: make([]string, 0, 2*items), indexes: make(map[string]int, 2*items), lists: make([]int, 0, 12*items)}
}

// index returns the place of a piece, and adds it if it is new.
func (p *pieces) index(piece string) int {
	i, ok := p.indexes[piece]
	if !ok {
		i = len(p.all)
		p.all, p.indexes[piece] = append(p.all, piece), i
	}
	return i
}

// indexBytes is index for bytes, which it copies only if they are new.
func (p *pieces) indexBytes(piece []byte) int {
	if i, ok := p.indexes[string(piece)]; ok {
		return i
	}
	return p.index(string(piece))
}

// list returns the pieces that fill adds.
func (p *pieces) list(fill func()) []int {
	start := len(p.lists)
	fill()
	return p.lists[start:len(p.lists):len(p.lists)]
}

// cutHTML cuts the markup of a note into its body and the elements around that.
func (p *pieces) cutHTML(html, body, number string) []int {
	return p.list(func() {
		before, after, ok := strings.Cut(html, body)
		if !ok || body == "" {
			p.lists = append(p.lists, p.index(html))
			return
		}
		p.addFrame(before, number)
		p.lists = append(p.lists, p.index(body))
		for element := range strings.SplitAfterSeq(after, "> ") {
			p.addFrame(element, number)
		}
	})
}

// cutText cuts a line of a checklist before its last brackets.
func (p *pieces) cutText(text []byte, number string) []int {
	return p.list(func() {
		end := max(0, bytes.LastIndex(text, []byte(" (")))
		p.lists = append(p.lists, p.indexBytes(text[:end]))
		p.addFrame(string(text[end:]), number)
	})
}

// addFrame adds a piece with the mark in place of a number, which may be empty.
func (p *pieces) addFrame(frame, number string) {
	p.scratch = p.scratch[:0]
	for number != "" {
		before, after, found := strings.Cut(frame, number)
		if !found {
			break
		}
		p.scratch, frame = append(append(p.scratch, before...), numberMark), after
	}
	p.scratch = append(p.scratch, frame...)
	p.lists = append(p.lists, p.indexBytes(p.scratch))
}
