package compat

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/xstrings"
)

// terms compares the rarer keywords that hold schemas. Each is one more thing to
// satisfy, so it narrows when it comes, and with its schema, except under not and if.
func (w *walker) terms(old, v *view) {
	rest := slices.Clone(v.terms)
	var changed []api.Term
	for _, term := range old.terms {
		same := func(other api.Term) bool {
			return isSameTerm(term, other) && w.spend() && len(w.try(true, func(w *walker) { w.term(term, other) })) == 0
		}
		if i := slices.IndexFunc(rest, same); i < 0 {
			changed = append(changed, term)
		} else {
			if !w.trial {
				w.term(term, rest[i])
			}
			rest = slices.Delete(rest, i, i+1)
		}
	}
	for _, term := range changed {
		i := slices.IndexFunc(rest, func(other api.Term) bool { return isSameTerm(term, other) })
		if i < 0 || w.hasty {
			w.termMoved(term, old, v, api.Widens)
			continue
		}
		w.term(term, rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
	for _, term := range rest {
		w.termMoved(term, v, old, api.Narrows)
	}
}

func isSameTerm(a, b api.Term) bool { return a.Keyword == b.Keyword && a.Key == b.Key }

func termName(term api.Term) string { return strings.TrimSpace(term.Keyword + " " + term.Key) }

func (w *walker) term(old, term api.Term) {
	defer func(outer place) { w.place = outer }(w.place)
	w.shown = [2]*api.Schema{}
	side := func(i int) (value, value) { return valueOf(old.Parts[i]), valueOf(term.Parts[i]) }
	switch term.Keyword {
	case "dependentRequired":
	case "not", "if":
		w.strict = true
		for _, f := range w.try(false, func(w *walker) { w.values(side(0)) }) {
			label := strings.TrimSpace(term.Keyword+" "+strings.TrimPrefix(f.path, strings.Join(w.path, "."))) + ": "
			if f.what == api.ChangedRequired {
				label += "required "
			}
			word := func(side string) string {
				if side == "" {
					return ""
				}
				return label + xstrings.OneLine(side)
			}
			changed := finding{what: api.ChangedLimits, from: word(f.from), to: word(f.to), effect: eitherWay, unsure: eitherWay}
			if term.Keyword == "not" {
				changed.effect, changed.unsure = effectOf(f.effect&api.Widens != 0, f.effect&api.Narrows != 0), neitherWay
			}
			w.add(changed)
		}
		if from, to := side(0); !w.trial {
			w.othersOf(newView(w.old, from), newView(w.new, to))
		}
		for i, prefix := range []string{"then.", "else."}[:len(term.Parts)-1] {
			from, to := side(i + 1)
			w.within(prefix, from, to)
		}
	default:
		w.strict = w.strict || term.Keyword == "dependentSchemas" || term.Keyword == "contains"
		from, to := side(0)
		w.within(termName(term)+".", from, to)
	}
}

// termMoved is for a term that only one side has.
func (w *walker) termMoved(term api.Term, has, lacks *view, e api.Effect) {
	text := w.prefix + termName(term)
	if len(term.Parts) > 0 {
		text += ": " + newView(has.in, valueOf(term.Parts[0])).String()
	}
	f := finding{what: api.ChangedLimits, to: text, effect: e, values: "that fails “" + termName(term) + "”"}
	if e == api.Widens {
		f.from, f.to = text, ""
	}
	if !slices.Contains([]string{"not", "if", "contains", "dependentRequired"}, term.Keyword) {
		// It takes the place of what the other side says of the same items or entries.
		from, to := map[string]value{"prefixItems": lacks.items, "patternProperties": lacks.values}[term.Keyword], valueOf(term.Parts...)
		if term.Keyword == "patternProperties" && lacks.fact("additionalProperties") == "false" {
			from = value{{Schema: &api.Schema{Terms: []api.Term{{Keyword: "false"}}}}}
		}
		if e == api.Widens {
			from, to = to, from
		}
		f.effect = effects(w.try(false, func(w *walker) { w.strict = true; w.values(from, to) }))
	}
	w.add(f)
}
