package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/spelling"
)

// addDeclaredGates makes things of the gates that texts name, the most often named first.
// A long name that is one letter off a gate's is a slip of the pen, and leads to that gate.
func (l *linker) addDeclaredGates(names []string) {
	const longName = 16
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	similar := map[string][]*graph.Thing{} // by the start or the end of the name: one slip leaves one of them whole
	halves := func(key string) []string {
		return []string{key[:longName/2-1] + "*", "*" + key[len(key)-longName/2+1:]}
	}
	file := func(t *graph.Thing) {
		if len(t.Key) >= longName {
			for _, half := range halves(t.Key) {
				similar[half] = append(similar[half], t)
			}
		}
	}
	for _, t := range l.Things[graph.Gate] {
		file(t)
	}
	for _, name := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		if l.Thing(graph.Gate, name) != nil {
			continue
		}
		key := strings.ToLower(name)
		var near []*graph.Thing
		if len(key) >= longName && !strings.ContainsAny(key, "0123456789") {
			near = slices.Concat(similar[halves(key)[0]], similar[halves(key)[1]])
			near = near[:min(len(near), maxSimilar)]
		}
		if i := slices.IndexFunc(near, func(t *graph.Thing) bool {
			return isSlip(key, t.Key) && (t.Gate != nil || counts[t.Name] >= counts[name])
		}); i >= 0 {
			l.Alias(near[i], key)
		} else {
			file(l.Add(graph.Gate, name))
		}
	}
}

// maxSimilar bounds the gates that a new name is compared with.
const maxSimilar = 100

// isSlip reports whether a letter is missing, extra or swapped. Another letter makes another name.
func isSlip(a, b string) bool {
	letters := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	return max(len(a)-len(b), len(b)-len(a)) <= 1 && spelling.Distance(a, b) == 1 && (len(a) != len(b) || slices.Equal(letters(a), letters(b)))
}
