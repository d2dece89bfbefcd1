package changelog

import "slices"

// tidy lists a release's notes, each once, and drops the sections that hold nothing.
func (r *Release) tidy() {
	seen := twins{}
	r.Notes = nil
	for _, s := range r.Sections {
		s.Blocks = slices.DeleteFunc(s.Blocks, func(block Block) bool {
			if block.Note == nil {
				return false
			}
			if first := seen.find(block.Note); first != nil {
				first.absorb(block.Note)
				return true
			}
			r.Notes = append(r.Notes, block.Note)
			return false
		})
	}
	var kept []*Section
	for _, s := range slices.Backward(r.Sections) {
		if len(s.Blocks) > 0 || s.Title != "" && len(kept) > 0 && kept[len(kept)-1].Depth > s.Depth {
			kept = append(kept, s)
		}
	}
	slices.Reverse(kept)
	r.Sections = kept
	r.Dependencies = distinct(r.Dependencies)
}

// twins finds the notes of a release that have the same PR and words. Most PRs
// have one note, whose words are then never compared.
type twins map[twinKey]*Note

type twinKey struct {
	pr   int
	text string
}

// find returns an earlier twin of n, or remembers n.
func (t twins) find(n *Note) *Note {
	key := twinKey{text: n.Text}
	if n.Trailer > 0 {
		key = twinKey{pr: n.PRs[0]}
		first, ok := t[key]
		if !ok {
			t[key] = n
			return nil
		}
		if first != nil {
			t[key], t[twinKey{key.pr, "=" + phrase(first.Text)}] = nil, first
		}
		key.text = "=" + phrase(n.Text)
	}
	if first := t[key]; first != nil {
		return first
	}
	t[key] = n
	return nil
}

func distinct[T comparable](list []T) []T {
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(item T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}
