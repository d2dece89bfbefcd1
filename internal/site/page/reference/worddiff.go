package reference

import (
	"html/template"
	"strings"
)

const (
	contextWords = 6         // that are kept on each side of a change
	maxDiffCells = 1_000_000 // past it, all between the common ends counts as replaced
)

// run is a stretch of a diff: words that stayed, then words that went and came.
type run struct{ same, went, came []string }

// wordDiff marks the words that differ between two texts, and elides long stretches that do not.
func wordDiff(from, to string) template.HTML {
	var parts []string
	add := func(before string, words []string, after string) {
		if len(words) > 0 {
			parts = append(parts, before+escape(strings.Join(words, " "))+after)
		}
	}
	for i, r := range diffRuns(strings.Fields(from), strings.Fields(to)) {
		head, tail := contextWords, contextWords
		if i == 0 {
			head = 0
		}
		if len(r.went)+len(r.came) == 0 {
			tail = 0
		}
		if len(r.same) > head+tail+2 {
			add("", r.same[:head], "")
			parts = append(parts, "…")
			r.same = r.same[len(r.same)-tail:]
		}
		add("", r.same, "")
		add("<del>", r.went, "</del>")
		add("<ins>", r.came, "</ins>")
	}
	return template.HTML(strings.Join(parts, " "))
}

// diffRuns aligns two texts on their longest common subsequence. A word or two
// that match by chance inside a rewritten passage count as rewritten too.
func diffRuns(a, b []string) []run {
	var runs []run
	i, j := 0, 0 // the ends of the last match
	var kept []string
	for _, m := range matches(a, b) {
		const chance = 2
		if m.n <= chance && m.a > i && m.b > j && (m.a+m.n < len(a) || m.b+m.n < len(b)) && m.a-i+m.b-j > 2*chance {
			continue
		}
		if m.a > i || m.b > j {
			runs = append(runs, run{kept, a[i:m.a], b[j:m.b]})
		}
		kept, i, j = a[m.a:m.a+m.n], m.a+m.n, m.b+m.n
	}
	return append(runs, run{kept, a[i:], b[j:]})
}

// match is n equal words, from index a of one text and b of the other.
type match struct{ a, b, n int }

func matches(a, b []string) (found []match) {
	add := func(i, j, n int) {
		if last := len(found) - 1; last >= 0 && found[last].a+found[last].n == i && found[last].b+found[last].n == j {
			found[last].n += n
		} else if n > 0 {
			found = append(found, match{i, j, n})
		}
	}
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for end < min(len(a), len(b))-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	add(0, 0, start)
	if x, y := a[start:len(a)-end], b[start:len(b)-end]; len(x)*len(y) <= maxDiffCells {
		commonWords(x, y, func(i, j int) { add(start+i, start+j, 1) })
	}
	add(len(a)-end, len(b)-end, end)
	return found
}

func commonWords(a, b []string, yield func(i, j int)) {
	if len(a) == 0 || len(b) == 0 {
		return
	}
	width := len(b) + 1
	longest := make([]uint16, (len(a)+1)*width) // of a[i:] and b[j:]
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			if at := i*width + j; a[i] == b[j] {
				longest[at] = longest[at+width+1] + 1
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i] == b[j]:
			yield(i, j)
			i, j = i+1, j+1
		case longest[at+width] >= longest[at+1]:
			i++
		default:
			j++
		}
	}
}
