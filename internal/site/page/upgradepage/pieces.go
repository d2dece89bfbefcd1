package upgradepage

import (
	"strconv"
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
	lists   []int // the store of the lists that cut returns
}

func newPieces(items int) *pieces {
	return &pieces{all: make([]string, 0, 2*items), indexes: make(map[string]int, 2*items), lists: make([]int, 0, 8*items)}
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

// cut returns the pieces that make up a text: its body, and what stands around that.
func (p *pieces) cut(text, body string, pr int) []int {
	start := len(p.lists)
	if before, after, ok := strings.Cut(text, body); ok && body != "" && pr > 0 {
		number := strconv.Itoa(pr)
		p.addFrame(before, number)
		p.lists = append(p.lists, p.index(body))
		p.addFrame(after, number)
	} else {
		p.lists = append(p.lists, p.index(text))
	}
	return p.lists[start:len(p.lists):len(p.lists)]
}

// addFrame adds a piece for each of the elements in a row, less the number.
func (p *pieces) addFrame(frame, number string) {
	for element := range strings.SplitAfterSeq(frame, "> ") {
		p.scratch = p.scratch[:0]
		for found := true; found; {
			var before string
			before, element, found = strings.Cut(element, number)
			if p.scratch = append(p.scratch, before...); found {
				p.scratch = append(p.scratch, numberMark)
			}
		}
		if i, ok := p.indexes[string(p.scratch)]; ok {
			p.lists = append(p.lists, i)
		} else if len(p.scratch) > 0 {
			p.lists = append(p.lists, p.index(string(p.scratch)))
		}
	}
}
