package changelog

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/site/xslices"
)

// tidy lists a release's notes, each once, and drops the sections that hold nothing.
func (r *Release) tidy() {
	seen := twins{}
	r.Notes = nil
	var titles []string
	for _, s := range r.Sections {
		titles = append(titles[:min(s.Depth-1, len(titles))], s.Title)
		headings := strings.Join(titles, "\n")
		s.Blocks = slices.DeleteFunc(s.Blocks, func(block Block) bool {
			if block.Note == nil {
				return false
			}
			block.Note.Headings = headings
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
	r.Dependencies = xslices.Distinct(r.Dependencies)
}

// twins finds the notes that a release lists twice: those with the same words and the
// same PR or commit or, if they cite neither, the same headings and kind. Most PRs have
// one note, whose words are then never compared.
type twins map[twinKey]*Note

type twinKey struct {
	pr          int
	place, text string
	kind        Kind
}

// find returns an earlier twin of n, or remembers n.
func (t twins) find(n *Note) *Note {
	var key twinKey
	switch {
	case n.Trailer > 0:
		key.pr = n.PRs[0]
		first, ok := t[key]
		if !ok {
			t[key] = n
			return nil
		}
		if first != nil {
			t[key], t[twinKey{pr: key.pr, text: "=" + gist(first.Text)}] = nil, first
		}
		key.text = "=" + gist(n.Text)
	case len(n.Refs) > 0:
		key = twinKey{place: n.Refs[0].Text, text: gist(n.Text)}
	default:
		key = twinKey{place: n.Headings, text: n.Text, kind: n.Kind}
	}
	if first := t[key]; first != nil {
		return first
	}
	t[key] = n
	return nil
}

// gist returns a text less what cannot change its meaning: its spacing, its opening capital,
// and the quotes and stops around its words. Other case and signs can: -v and -V, < and >.
func gist(text string) string {
	if first, size := utf8.DecodeRuneInString(text); len(text) > size && unicode.IsLower(rune(text[size])) {
		text = string(unicode.ToLower(first)) + text[size:]
	}
	all := strings.Fields(strings.ReplaceAll(text, "`", ""))
	for i, word := range all {
		all[i] = cmp.Or(strings.TrimRight(strings.TrimLeft(word, `"'“‘`), `"'”’.,:;`), word)
	}
	return strings.Join(all, " ")
}
