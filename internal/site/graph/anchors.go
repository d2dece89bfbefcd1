package graph

import (
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
)

// OwnPRs returns the PRs of the note's trailer, as opposed to those that its text cites.
func (n *Note) OwnPRs() []int { return n.PRs[:min(n.Trailer, len(n.PRs))] }

// setAnchors names the notes of one release. A PR's first note is "pr-N". Any
// other is named by its text, so it keeps its anchor when notes are added.
func setAnchors(notes []*Note) {
	taken := make(map[string]int, len(notes))
	for _, n := range notes {
		anchor, stem := "", "note"
		if own := n.OwnPRs(); len(own) > 0 {
			anchor = "pr-" + strconv.Itoa(own[0])
			stem = anchor
		}
		if anchor == "" || taken[anchor] > 0 {
			anchor = stem + "-" + textHash(n.Text)
		}
		// Equal texts are told apart by where they stand, and only then by their order.
		if taken[anchor] > 0 {
			anchor = stem + "-" + textHash(n.Section+" "+strings.Join(n.Areas, " ")+" "+n.Text)
		}
		if taken[anchor]++; taken[anchor] > 1 {
			anchor += "-" + strconv.Itoa(taken[anchor])
		}
		n.Anchor = anchor
	}
}

// textHash ignores spacing, so that rewrapping a note does not move it.
func textHash(text string) string {
	hash := fnv.New32a()
	for word := range strings.FieldsSeq(text) {
		hash.Write([]byte(word))
	}
	return fmt.Sprintf("%08x", hash.Sum32())
}
