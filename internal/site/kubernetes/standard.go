package kubernetes

import (
	"slices"

	"almanac/internal/site/api"
)

// standardFields names what every kind has, and so tells nothing of one.
var standardFields = []string{"apiVersion", "kind", "metadata"}

// Outline parts the indexes of a kind's fields into those that a reader comes for,
// spec first and status last, and the standard ones.
func Outline(t *api.Type) (main, standard []int) {
	for i, f := range t.Fields {
		if slices.Contains(standardFields, f.Name) {
			standard = append(standard, i)
		} else {
			main = append(main, i)
		}
	}
	place := map[string]int{"spec": -1, "status": 1}
	slices.SortStableFunc(main, func(i, j int) int { return place[t.Fields[i].Name] - place[t.Fields[j].Name] })
	return main, standard
}
