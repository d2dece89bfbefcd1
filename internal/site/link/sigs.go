package link

import (
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/spelling"
)

// A sigFinder leads each label, however it is typed, to one SIG.
type sigFinder struct {
	l     *linker
	known []*graph.Thing // from sigs.yaml
	found map[string]*graph.Thing
}

func (l *linker) newSIGFinder() *sigFinder {
	f := &sigFinder{l: l, found: map[string]*graph.Thing{}}
	for _, t := range l.Things[graph.SIG] {
		if t.SIG != nil {
			f.known = append(f.known, t)
		}
	}
	return f
}

// find returns the SIG of a label. One that is near no listed SIG is a SIG of
// its own, since old notes name SIGs that have been dissolved.
func (f *sigFinder) find(label string) *graph.Thing {
	t, ok := f.found[label]
	if !ok && label != "" {
		if t = f.l.Thing(graph.SIG, label); t == nil {
			t = f.nearest(label)
		}
		if t == nil {
			t = f.l.Add(graph.SIG, label)
			t.Name = "SIG " + titleOf(label)
		}
		f.found[label] = t
	}
	return t
}

// nearest returns the one listed SIG that a label is a slip of the pen for, or nil.
func (f *sigFinder) nearest(label string) (best *graph.Thing) {
	typed := squash(strings.TrimPrefix(strings.ToLower(label), "sig-"))
	least := min(len(typed)/4, 3) + 1
	for _, t := range f.known {
		if typed == "" || t.Key == "" || typed[0] != t.Key[0] {
			continue // slips are seldom in the first letter
		}
		d := min(spelling.Distance(typed, squash(t.Key)), spelling.Distance(typed, squash(t.SIG.Name)))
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
