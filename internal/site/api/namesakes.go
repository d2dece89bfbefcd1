package api

import (
	"slices"
	"strings"
)

// markNamesakes chooses, among types whose keys differ only by case, those whose
// pages need another address. The one that came first keeps the plain one, and one
// that had to give way never takes it, so no new version moves a page.
func (h *History) markNamesakes() {
	gaveWay := map[*TypeHistory]bool{}
	for _, a := range slices.Backward(h.Versions) {
		taken := make(map[string]bool, len(a.Types))
		for _, old := range []bool{true, false} {
			for _, t := range a.Types {
				if old == (a.Previous != nil && t.History.In(a.Previous) != nil) {
					folded := strings.ToLower(t.History.Key)
					if t.Namesake = gaveWay[t.History] || taken[folded]; t.Namesake {
						gaveWay[t.History] = true
					} else {
						taken[folded] = true
					}
				}
			}
		}
	}
}
