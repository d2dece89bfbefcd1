package graph

import (
	"strings"
)

// fewSIGs is how many SIGs a note may have and still be the work of each.
const fewSIGs = 2

// Owns reports whether a note is a SIG's (or an area's) own work: it has the label and
// few others, or it is about a KEP or gate that the SIG owns. Any other note of
// Thing.Notes merely carries the label, which bots add for every folder that a PR touches.
func (t *Thing) Owns(n *Note) bool {
	labels, labelled, feature := 0, false, false
	for _, other := range n.Things {
		switch other.Type {
		case t.Type:
			labels++
			labelled = labelled || other == t
		case KEP, Gate:
			feature = feature || t.Type == SIG && other.OwningSIG() == t
		}
	}
	return labelled && (labels <= fewSIGs || feature)
}

// OwningSIG returns the SIG that owns a KEP, or all the KEPs of a gate, or nil.
func (t *Thing) OwningSIG() (owner *Thing) {
	for _, other := range t.Related {
		if other.Type == SIG {
			if owner != nil {
				return nil
			}
			owner = other
		}
	}
	return owner
}

// A sigFinder leads each label, however it is typed, to one SIG.
type sigFinder struct {
	g     *Graph
	known []*Thing // from sigs.yaml
	found map[string]*Thing
}

func (g *Graph) newSIGFinder() *sigFinder {
	f := &sigFinder{g: g, found: map[string]*Thing{}}
	for _, t := range g.Things[SIG] {
		if t.SIG != nil {
			f.known = append(f.known, t)
		}
	}
	return f
}

// find returns the SIG of a label. One that is near no listed SIG is a SIG of
// its own, since old notes name SIGs that have been dissolved.
func (f *sigFinder) find(label string) *Thing {
	t, ok := f.found[label]
	if !ok && label != "" {
		if t = f.g.Thing(SIG, label); t == nil {
			t = f.nearest(label)
		}
		if t == nil {
			t = f.g.add(SIG, label, "")
			t.Name = "SIG " + titleOf(label)
		}
		f.found[label] = t
	}
	return t
}

// nearest returns the one listed SIG that a label is a slip of the pen for, or nil.
func (f *sigFinder) nearest(label string) (best *Thing) {
	typed := squash(strings.TrimPrefix(strings.ToLower(label), "sig-"))
	least := min(len(typed)/4, 3) + 1
	for _, t := range f.known {
		if typed == "" || t.Key == "" || typed[0] != t.Key[0] {
			continue // slips are seldom in the first letter
		}
		d := min(distance(typed, squash(t.Key)), distance(typed, squash(t.SIG.Name)))
		if key := squash(t.Key); d > 1 && sameStem(typed, key) {
			d = 1
		}
		if d < least {
			best, least = t, d
		} else if d == least {
			best = nil
		}
	}
	return best
}

// sameStem reports whether two labels differ only in their ending: "networking", "scheduler".
func sameStem(a, b string) bool {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n >= 4 && len(a)-n <= 3 && len(b)-n <= 3 && (n >= 7 || n == len(a) || n == len(b))
}

// squash keeps only the letters and digits of a name, in lower case.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' || r == '.' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// titleOf guesses a SIG's name from its label. Very short words are acronyms.
func titleOf(label string) string {
	words := strings.Split(label, "-")
	for i, word := range words {
		if len(word) <= 3 && (len(words) == 1 || word == "api") {
			words[i] = strings.ToUpper(word)
		} else if word != "" && word[0] < 0x80 {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, " ")
}
