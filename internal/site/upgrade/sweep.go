package upgrade

import "slices"

// sweep tries a rule on all upgrades. The rule's answer may change only where an
// end reaches one of the cuts, so one pair stands for each cell between them. It
// calls found for each distinct answer but the zero one, with its windows.
func sweep[A comparable](h *History, cuts []int, rule func(from, to int) A, found func(A, []Window)) {
	type result struct {
		answer A
		when   []Window
	}
	var none A
	var room [4]result
	results := room[:0]
	cuts = append(cuts, 0, len(h.Ends))
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i := 0; i+1 < len(cuts); i++ {
		for j := i + 1; j+1 < len(cuts); j++ {
			answer := rule(cuts[i], cuts[j])
			if answer == none {
				continue
			}
			k := slices.IndexFunc(results, func(r result) bool { return r.answer == answer })
			if k < 0 {
				k, results = len(results), append(results, result{answer: answer})
			}
			results[k].when = addWindow(results[k].when, Window{cuts[i], cuts[i+1], cuts[j], cuts[j+1]})
		}
	}
	for _, r := range results {
		found(r.answer, r.when)
	}
}

// addWindow appends a window, and merges it with those before it where they form one.
func addWindow(when []Window, w Window) []Window {
	for len(when) > 0 {
		switch last := when[len(when)-1]; {
		case last.FromMin == w.FromMin && last.FromMax == w.FromMax && last.ToMax == w.ToMin:
			w.ToMin = last.ToMin
		case last.ToMin == w.ToMin && last.ToMax == w.ToMax && last.FromMax == w.FromMin:
			w.FromMin = last.FromMin
		default:
			return append(when, w)
		}
		when = when[:len(when)-1]
	}
	return append(when, w)
}
