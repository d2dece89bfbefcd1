package compat

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
)

// fieldChoice is a fact such as "exactly one of a, b + c".
type fieldChoice struct {
	atLeast, atMost bool
	options         []string
}

func fieldChoices(v *view) (list []fieldChoice) {
	for _, text := range slices.Concat(v.all("oneOf"), v.all("anyOf")) {
		words, options, _ := strings.Cut(text, " one of ")
		c := fieldChoice{atLeast: words != "at most", atMost: words != "at least"}
		for option := range strings.SplitSeq(options, ", ") {
			c.options = append(c.options, strings.Join(slices.Sorted(strings.SplitSeq(option, " + ")), " + "))
		}
		list = append(list, c)
	}
	return list
}

func refusesByChoice(from, to *view) answer {
	known := fieldChoices(from)
	return yesIf(slices.ContainsFunc(fieldChoices(to), func(c fieldChoice) bool {
		isMet := slices.ContainsFunc(c.options, func(option string) bool { return from.required[option] }) ||
			slices.ContainsFunc(known, func(old fieldChoice) bool { return old.atLeast && eachHoldsOne(old.options, c.options) })
		possible := slices.DeleteFunc(slices.Clone(c.options), func(option string) bool { return from.fields[option] == nil && to.fields[option] != nil })
		isKept := len(possible) < 2 || slices.ContainsFunc(known, func(old fieldChoice) bool { return old.atMost && isSubset(possible, old.options) })
		return c.atLeast && !isMet || c.atMost && !isKept
	}))
}

// eachHoldsOne reports whether each of some options requires all the fields of one of the others.
func eachHoldsOne(options, others []string) bool {
	return !slices.ContainsFunc(without(options, others), func(option string) bool {
		return !slices.ContainsFunc(others, func(other string) bool { return isSubset(strings.Split(other, " + "), strings.Split(option, " + ")) })
	})
}

// semantics compares how Kubernetes merges a list or a map. A list that is merged
// by item refuses duplicates, and any change alters what an apply does.
func (w *walker) semantics(old, v *view) {
	for _, group := range [][]string{{"listType", "listMapKeys"}, {"mapType"}, {"patchStrategy", "patchMergeKey"}} {
		f := finding{what: api.ChangedLimits}
		f.from, f.to = w.factsChanged(old, v, group...)
		usual := map[string]string{"listType": "atomic", "mapType": "granular"}[group[0]]
		was, is := cmp.Or(old.fact(group[0]), usual), cmp.Or(v.fact(group[0]), usual)
		went, came := difference(strings.Split(old.fact(group[len(group)-1]), ", "), strings.Split(v.fact(group[len(group)-1]), ", "))
		switch {
		case was == is && (len(group) == 1 || len(went)+len(came) == 0):
			continue
		case (!w.implicit || usual == "") && (old.fact(group[0]) == "" || v.fact(group[0]) == ""):
			f.why = "in a built-in API, such a marker most often writes down what was so already"
		case group[0] == "listType":
			rank := func(listType string) int { return slices.Index([]string{"atomic", "set", "map"}, listType) }
			f.effect = effectOf(rank(is) > rank(was) || is == was && len(went) > 0, rank(is) < rank(was) || is == was && len(came) > 0)
			if f.values = "with an item or a key twice"; f.effect == api.Widens {
				f.also, f.why = api.Sent, "an apply merges the list in another way, and an item may stand twice"
			}
		default:
			f.also, f.why = api.Sent, "a patch or an apply merges it in another way"
		}
		w.add(f)
	}
}
