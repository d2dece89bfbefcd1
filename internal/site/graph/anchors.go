package graph

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
)

// OwnPRs returns the PRs of the note's trailer, as opposed to those that its text cites.
// It stops at the limit of what a note links to.
func (n *Note) OwnPRs() []int { return n.PRs[:min(n.Trailer, len(n.PRs), MaxLinks)] }

// setAnchors names the notes of one release. A PR's first note is "pr-N". Any
// other is named by its text, so it keeps its anchor when notes are added or moved.
func setAnchors(notes []*Note) {
	first, shared := make(map[string]*Note, len(notes)), map[string]bool{}
	for _, n := range notes {
		if n.Anchor = anchorStem(n); len(n.OwnPRs()) == 0 || first[n.Anchor] != nil {
			n.Anchor += "-" + textHash(n.Text)
		}
		if other := first[n.Anchor]; other == nil {
			first[n.Anchor] = n
		} else {
			shared[n.Anchor] = shared[n.Anchor] || other.Setting() != n.Setting()
		}
	}
	if len(shared) == 0 {
		return
	}
	// Equal texts are all told apart by what they stand under, and only then by their order.
	taken := make(map[string]int, len(notes))
	for _, n := range notes {
		if shared[n.Anchor] {
			n.Anchor = anchorStem(n) + "-" + textHash(n.Setting()+" "+n.Text)
		}
		if taken[n.Anchor]++; taken[n.Anchor] > 1 {
			n.Anchor += "-" + strconv.Itoa(taken[n.Anchor])
		}
	}
}

func anchorStem(n *Note) string {
	if own := n.OwnPRs(); len(own) > 0 {
		return "pr-" + strconv.Itoa(own[0])
	}
	return "note"
}

// Setting returns what tells a note from another of its release with the same text.
func (n *Note) Setting() string {
	s := cmp.Or(n.Headings, n.Section) + " " + string(n.Kind)
	if len(n.Refs) > 0 {
		s += " " + n.Refs[0].Text
	}
	return s
}

// textHash ignores spacing, so that rewrapping a note does not move it.
func textHash(text string) string {
	hash := fnv.New32a()
	for word := range strings.FieldsSeq(text) {
		hash.Write([]byte(word))
	}
	return fmt.Sprintf("%08x", hash.Sum32())
}
